// The entry point `statewood/live`. A game that does not import it ships none of it.

import { refuse } from "../compiler/graph/report.ts";
import { isRecord } from "../compiler/graph/values.ts";
import { LiveAgent } from "../runtime/agents/agent.ts";
import { checkOptions, refuseType } from "../runtime/agents/arguments.ts";
import { LiveGroup } from "../runtime/agents/group.ts";
import { LiveAttachment } from "./attachment.ts";
import type { AgentSource, Attachment, AttachOptions } from "./options.ts";
import { USUAL_PORT } from "./protocol.ts";

export type { AgentSource, Attachment, AttachOptions };

const OPTIONS = ["name", "port", "control", "onPause", "nameAgent", "nameRef", "onError", "WebSocket"];

/** Offers a game's agents to `statewood edit`, now or whenever that is started. */
export function attach(agents: Record<string, AgentSource>, options: AttachOptions = {}): Attachment {
  checkOptions(options, OPTIONS);
  const { port = USUAL_PORT, WebSocket = globalThis.WebSocket } = options;
  const expected = "an object of agents and groups, such as { guards }";
  if (!isRecord(agents)) refuseType({ path: ["agents"] }, expected, agents);
  if (agents instanceof LiveAgent || agents instanceof LiveGroup)
    refuse("wrong-type", { path: ["agents"] }, { expected, found: "one without the { }" });
  for (const [key, source] of Object.entries(agents as Record<string, unknown>)) {
    if (isRecord(source) && !("tick" in source || Symbol.iterator in source))
      refuseType({ path: ["agents", key] }, "an agent, a group, a list of agents or a function that gives one", source);
  }
  if (!Number.isInteger(port) || port < 1 || port > 65535)
    refuseType({ path: ["port"] }, "a whole number from 1 to 65535", port);
  if (typeof WebSocket !== "function") refuseType({ path: ["WebSocket"] }, "a class", WebSocket);
  return new LiveAttachment(agents, { ...options, port, WebSocket });
}
