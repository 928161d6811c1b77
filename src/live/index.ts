// The entry point `statewood/live`. A game that does not import it ships none of it.

import { refuse } from "../compiler/graph/report.ts";
import { isRecord } from "../compiler/graph/values.ts";
import { checkOptions, refuseType } from "../runtime/agents/arguments.ts";
import { isAgent, isGroup } from "../runtime/inspect.ts";
import { LiveAttachment } from "./attachment.ts";
import type { AgentSource, Attachment, AttachOptions } from "./options.ts";
import { USUAL_PORT } from "./protocol.ts";

export type { AgentSource, Attachment, AttachOptions };

const OPTIONS = ["name", "port", "control", "onPause", "nameAgent", "nameRef", "onError", "WebSocket"];

/** Offers a game's agents to `statewood edit`, now or whenever that is started. */
export function attach(agents: Record<string, AgentSource>, options: AttachOptions = {}): Attachment {
  checkOptions(options, OPTIONS);
  const { port = USUAL_PORT, WebSocket = globalThis.WebSocket } = options;
  const expected = "named-agents";
  if (!isRecord(agents)) refuseType({ path: ["agents"] }, expected, agents);
  if (isAgent(agents) || isGroup(agents)) refuse("wrong-type", { path: ["agents"] }, { expected, found: "bare-agent" });
  for (const [key, source] of Object.entries(agents as Record<string, unknown>)) {
    if (isRecord(source) && !("tick" in source || Symbol.iterator in source))
      refuseType({ path: ["agents", key] }, "agent-source", source);
  }
  if (!Number.isInteger(port) || port < 1 || port > 65535) refuseType({ path: ["port"] }, "a-port", port);
  if (typeof WebSocket !== "function") refuseType({ path: ["WebSocket"] }, "a-class", WebSocket);
  return new LiveAttachment(agents, { ...options, port, WebSocket });
}
