// XState's own functions, as the plain objects that stand for them. Version 4's JSON has the same.
import { isRecord } from "../../../compiler/graph/values.ts";
import type { Version } from "../version.ts";

type Creator = readonly [keys: string, version?: Version];

/** For each, the keys that its arguments go under. `…` spreads one. */
const CREATORS: Record<string, Creator> = {
  assign: ["assignment"],
  raise: ["event …"],
  cancel: ["sendId"],
  log: ["value label"],
  sendTo: [""],
  sendParent: [""],
  forwardTo: [""],
  stop: [""],
  send: ["event …", "4"],
  choose: ["conds", "4"],
  pure: ["", "4"],
  respond: ["", "4"],
  escalate: ["", "4"],
  sendUpdate: ["", "4"],
  enqueueActions: ["collect", "5"],
  emit: ["", "5"],
  spawnChild: ["", "5"],
  stopChild: ["", "5"],
  and: ["guards", "5"],
  or: ["guards", "5"],
  not: ["guard", "5"],
  stateIn: ["stateValue", "5"],
};

export function isCreator(name: string): boolean {
  return Object.hasOwn(CREATORS, name);
}

export function versionOfCreator(name: string): Version | undefined {
  return CREATORS[name]![1];
}

export function create(name: string, args: readonly unknown[]): object {
  const keys = CREATORS[name]![0].split(" ").filter(Boolean);
  const parts = keys.map((key, at) => (key !== "…" ? { [key]: args[at] } : isRecord(args[at]) ? args[at] : {}));
  return Object.assign({}, ...parts, { type: `xstate.${name}` });
}
