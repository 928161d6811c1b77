// What a game, the server and the editor say to each other. docs/live-protocol.md describes it message by message.
import type { Problem } from "../compiler/graph/problem.ts";
import type { AgentStatus } from "../compiler/graph/types.ts";
import { isRecord, own } from "../compiler/graph/values.ts";

export const PROTOCOL_VERSION = 1;
export const USUAL_PORT = 4170;
export const GAME_PATH = "/live";
export const EDITOR_PATH = "/api/live";
/** The code with which the server closes on a game whose first message is not a `hello` that it understands. */
export const BAD_HELLO = 4000;
export const MOST_LISTED = 200;

export interface GameInfo {
  game: number;
  name: string;
  control: boolean;
}

export interface ListedAgent {
  name: string;
  path: string;
  status: AgentStatus;
  /** Absent if the game has only generated code for it, so that it cannot be watched. */
  graph?: number;
}

/** From an editor to a game. */
export type EditorRequest =
  | { type: "list"; query: string; limit: number }
  | { type: "describe"; graph: number }
  | { type: "watch"; watch: number; agent: string }
  | { type: "unwatch" | "left" | "pause" | "resume" | "step" }
  | { type: "set"; name: string; value: unknown }
  | { type: "send"; name: string; payload: Record<string, unknown> }
  | { type: "edit"; graph: number; source: object };

/** From a game to an editor. */
export type GameReport =
  | { type: "agents"; total: number; agents: ListedAgent[]; graphs: number[] }
  | { type: "graph"; graph: number; source: object }
  | { type: "edition"; watch: number; graph: number; edition: object }
  | {
      type: "piece";
      watch: number;
      tick: number;
      time: number;
      snapshot: object;
      standing?: unknown;
      inputs: unknown[];
    }
  | { type: "inputs"; watch: number; inputs: unknown[] }
  | { type: "missing"; watch: number }
  | { type: "refused"; request: string; graph?: number; code?: string; message: string; problems: readonly Problem[] };

type FieldKind = "string" | "number" | "boolean" | "object" | "list";
type Shapes<Message extends { type: string }> = Record<Message["type"], Record<string, FieldKind>>;

export const HELLO = { hello: { protocol: "number", name: "string", control: "boolean" } } as const;

export const REQUESTS: Shapes<EditorRequest> = {
  list: { query: "string", limit: "number" },
  describe: { graph: "number" },
  watch: { watch: "number", agent: "string" },
  unwatch: {},
  left: {},
  pause: {},
  resume: {},
  step: {},
  set: { name: "string" },
  send: { name: "string", payload: "object" },
  edit: { graph: "number", source: "object" },
};

export const REPORTS: Shapes<GameReport> = {
  agents: { total: "number", agents: "list", graphs: "list" },
  graph: { graph: "number", source: "object" },
  edition: { watch: "number", graph: "number", edition: "object" },
  piece: { watch: "number", tick: "number", time: "number", snapshot: "object", inputs: "list" },
  inputs: { watch: "number", inputs: "list" },
  missing: { watch: "number" },
  refused: { request: "string", message: "string", problems: "list" },
};

function isOfKind(value: unknown, kind: FieldKind): boolean {
  if (kind === "list") return Array.isArray(value);
  return kind === "object" ? isRecord(value) : typeof value === kind;
}

/** Nothing for a message that is malformed, or of a type that `shapes` lacks. Fields that it lacks are let through. */
export function readMessage<Message>(
  text: unknown,
  shapes: Record<string, Record<string, FieldKind>>,
): Message | undefined {
  let message: unknown;
  try {
    message = JSON.parse(String(text));
  } catch {
    return undefined;
  }
  if (!isRecord(message) || typeof message.type !== "string") return undefined;
  const shape = own(shapes, message.type);
  const fits = shape && Object.entries(shape).every(([field, kind]) => isOfKind(message[field], kind));
  return fits ? (message as Message) : undefined;
}
