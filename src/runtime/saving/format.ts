// A snapshot, key for key, as docs/snapshots.md specifies it. Everything goes by id or name, so that it still means something after an edit.

import {
  anything,
  boolean,
  number,
  type ObjectShape,
  result,
  type Shape,
  status,
  text,
  whole,
} from "../../compiler/graph/basic-shapes.ts";
import type { Phrase } from "../../compiler/graph/phrases.ts";
import { type ProblemValues, quote } from "../../compiler/graph/problem.ts";
import { Report, refuse } from "../../compiler/graph/report.ts";
import { ShapeChecker } from "../../compiler/graph/shape.ts";
import type { AgentStatus, GraphNode, Result, ValueType } from "../../compiler/graph/types.ts";
import { parsePrintedType, VALUE_TYPES } from "../../compiler/graph/value-types.ts";
import { isRecord } from "../../compiler/graph/values.ts";
import type { RestoreOptions } from "../api.ts";
import type { Reused } from "./formerly.ts";
import { decodeValue, isSavedNumber, type SavedNumber } from "./values.ts";

export const SNAPSHOT_VERSION = 1;
export const SQUAD_VERSION = 1;

export interface SavedValue {
  name: string;
  type: ValueType;
  value: unknown;
  /** The node whose context it is in. */
  node?: string;
  /** For a shared flag: the group's count of settings, and the count up to which this agent has cleared it. */
  counts?: number[];
  /** It held a game object that nothing saved. */
  lost?: boolean;
}

/** A variable in a squad's snapshot. A flag's second count is the highest that any member has cleared. */
export interface SavedShared extends SavedValue {
  const?: boolean;
  /** It has been given a value, so an edit of its default does not change it. */
  given?: boolean;
}

/** A claim that a state or a tree node holds. */
export interface SavedClaim {
  node: string;
  name: string;
  key?: SavedValue;
  /** The variable that was given the key. */
  as?: string;
}

export interface PackedData {
  data?: unknown;
  /** The parts of `data` that JSON cannot hold, or that are the game's objects. */
  held?: SavedValue[];
}

/** A field of a bound instance that has no `save`. */
export interface SavedField extends PackedData {
  name: string;
  /** It still held the object that the constructor had put there. */
  constructed?: boolean;
}

/** How an agent's graph differs from the one that it was spawned from. */
export interface MountedNodes {
  /** The ids of the graph's own nodes that were unmounted. */
  removed: string[];
  /** In document order. */
  added: { parent: string; index: number; node: GraphNode }[];
  links: Record<string, unknown>;
  /** The names in the `host` of each mount, by the id of its node. */
  brought: { id: string; names: string[] }[];
}

export interface SavedClock {
  key: string;
  position?: string;
  due: SavedNumber;
  length: SavedNumber;
  /** For a `delay`: the event that armed its transition. */
  event?: SavedEvent;
}

export interface SavedState {
  id: string;
  enteredAt: number;
  ticks: number;
  result?: Result;
  clocks: SavedClock[];
  /** Its `previousState`, if the graph reads that. */
  previous?: string;
}

export interface SavedTask extends PackedData {
  name: string;
  args: SavedValue[];
  startedAt: number;
  result?: Result;
  /** It was waiting for a promise, which no snapshot can keep. */
  awaited?: boolean;
}

/** A tree node that is running. */
export interface SavedNode {
  id: string;
  sort: string;
  state: string;
  parent?: string;
  /** One more than the position of its running child. */
  position: number;
  /** It is a wait whose event has been delivered. */
  heard?: boolean;
  data?: SavedNumber[];
  marks?: { id: string; value: SavedNumber }[];
  task?: SavedTask;
  /** The list that an `each` is going through. Its `data` is the position in that. */
  items?: SavedValue;
}

export interface SavedEvent {
  name: string;
  payload: SavedValue[];
  until?: SavedNumber;
  /** The graph that it was saved from could handle it. */
  heard?: boolean;
}

export type Saved = {
  statewoodSnapshot: number;
  status: AgentStatus;
  paused: boolean;
  time: number;
  ticks: number;
  seed: number;
  random: number;
  variables: SavedValue[];
  /** The active states, in document order. */
  states: SavedState[];
  running: SavedNode[];
  history: { id: string; child: string }[];
  /** Their keys are ids. */
  cooldowns: SavedClock[];
  /** The results of named conditions with `every`. For such a query: its candidates, best first, and their totals. */
  caches: { clock: SavedClock; result: SavedValue; totals?: SavedNumber[] }[];
  events: SavedEvent[];
  raised: SavedEvent[];
  instances: { id: string; saved?: unknown; fields?: SavedField[]; hasPrivate?: boolean; isLossy?: boolean }[];
  /** The events that `ctx.after` will send, in order, each with the node that asked. */
  delayed?: { node: string; state: string; due: number; event: SavedEvent }[];
  /** The nodes that had given `ctx.after` or `ctx.onExit` a function that no task gives again. */
  callbacks?: { node: string; name: string }[];
  /** A hash of its graph's ids and variables. If that is the same at a restore, nothing has been renamed since. */
  names?: number;
  reused?: readonly Reused[];
  /** Those that the graph was loaded with. Absent from the snapshots of release 1.0. */
  variants?: string[];
  /** With the names of the host functions and the ids of the bound code that came with them. */
  mounts?: MountedNodes & { host: string[]; bind: string[] };
  claims?: SavedClaim[];
  /** How it was spawned. */
  given: SavedValue[];
  start?: string;
  /** While its group spreads ticks: the seconds that it has yet to be ticked for, the group's rotation, and its calls to sit out. */
  spread?: { owed: number; turn: number; wait?: number };
};

function shape(required: Record<string, Shape>, optional: Record<string, Shape> = {}): ObjectShape {
  return { keys: { ...required, ...optional }, required: Object.keys(required) };
}

const seconds: Shape = { ...number, min: 0 };
const anyNumber: Shape = { expected: "a-number", fits: isSavedNumber };
const value = shape(
  {
    name: text,
    type: {
      choices: VALUE_TYPES,
      other: { ...text, fits: (given) => typeof given === "string" && parsePrintedType(given).kind !== "unknown" },
    },
    value: anything,
  },
  { node: text, counts: { list: number }, lost: boolean },
);
const values = { list: value };
const event = shape({ name: text, payload: values }, { until: anyNumber, heard: boolean });
const clock = shape({ key: text, due: anyNumber, length: anyNumber }, { position: text, event });
const events = { list: event };
const names = { list: text };
const packed = { data: anything, held: values };
const field = shape({ name: text }, { ...packed, constructed: boolean });
// The nodes and the links are checked when they are compiled.
const node: Shape = { expected: "a-node", fits: (given) => isRecord(given) && typeof given.id === "string" };
const added = { list: shape({ parent: text, index: whole, node }) };
const mounts = shape({
  removed: names,
  added,
  links: { map: anything },
  brought: { list: shape({ id: text, names }) },
  host: names,
  bind: names,
});
const task = shape({ name: text, args: values, startedAt: seconds }, { result, awaited: boolean, ...packed });
const running = shape(
  { id: text, sort: text, state: text, position: { ...whole, min: 1 } },
  {
    parent: text,
    heard: boolean,
    data: { list: anyNumber },
    marks: { list: shape({ id: text, value: anyNumber }) },
    items: value,
    task,
  },
);

export const SNAPSHOT = shape(
  {
    statewoodSnapshot: { ...whole, min: 1 },
    status,
    paused: boolean,
    time: seconds,
    ticks: whole,
    seed: number,
    random: number,
    variables: values,
    states: {
      list: shape({ id: text, enteredAt: seconds, ticks: whole, clocks: { list: clock } }, { result, previous: text }),
    },
    running: { list: running },
    history: { list: shape({ id: text, child: text }) },
    cooldowns: { list: clock },
    caches: { list: shape({ clock, result: value }, { totals: { list: anyNumber } }) },
    events,
    raised: events,
    instances: {
      list: shape({ id: text }, { saved: anything, fields: { list: field }, hasPrivate: boolean, isLossy: boolean }),
    },
    given: values,
  },
  {
    start: text,
    spread: shape({ owed: seconds, turn: whole }, { wait: whole }),
    delayed: { list: shape({ node: text, state: text, due: seconds, event }) },
    callbacks: { list: shape({ node: text, name: text }) },
    claims: { list: shape({ node: text, name: text }, { key: value, as: text }) },
    variants: names,
    names: number,
    reused: { list: shape({ name: text, heir: text }) },
    mounts,
  },
);

/** A function, so that a game without squads does not ship it. */
export function squadShape(): Shape {
  const sharedValue = { ...value, keys: { ...value.keys, const: boolean, given: boolean } };
  return shape({ statewoodSquad: { ...whole, min: 1 }, variables: { list: sharedValue } });
}

function damaged(detail: Phrase, values?: ProblemValues): never {
  refuse("bad-snapshot", { path: [] }, { detail, ...values });
}

export function fieldValuesIn({ instances }: Saved): SavedValue[] {
  return instances.flatMap(({ fields = [] }) => fields.flatMap(({ held = [] }) => held));
}

export function valuesIn(saved: Saved): SavedValue[] {
  return [
    ...saved.variables,
    ...saved.given,
    ...(saved.claims ?? []).flatMap(({ key }) => key ?? []),
    ...saved.caches.map((cache) => cache.result),
    ...saved.running.flatMap(({ task }) => (task ? [...task.args, ...(task.held ?? [])] : [])),
    ...saved.running.flatMap(({ items }) => items ?? []),
    ...[...saved.events, ...saved.raised].flatMap(({ payload }) => payload),
    ...saved.states.flatMap(({ clocks }) => clocks.flatMap(({ event }) => event?.payload ?? [])),
    ...(saved.delayed ?? []).flatMap((each) => each.event.payload),
    ...fieldValuesIn(saved),
  ];
}

function parse(given: unknown): unknown {
  try {
    return typeof given === "string" ? JSON.parse(given) : given;
  } catch {
    return damaged("snapshot-not-json");
  }
}

type RestoreRef = RestoreOptions["restoreRef"];

function checkedCopy(given: unknown, mark: string, limit: number, whole: Shape, unmarked: Phrase): unknown {
  const snapshot = parse(given);
  const version = isRecord(snapshot) ? snapshot[mark] : undefined;
  if (typeof version !== "number") damaged(unmarked);
  if (version > limit) refuse("newer-version", { path: ["snapshot"] }, { version, limit });
  const report = new Report();
  const saved = new ShapeChecker(report).sound(snapshot, whole, { path: [] });
  const error = report.problems.find((each) => each.severity === "error");
  if (error) damaged(error.place.path.length > 0 ? "snapshot-part" : "snapshot-top", quote(error, error.place));
  return saved;
}

function decodeAll(values: readonly SavedValue[], restoreRef: RestoreRef): void {
  for (const each of values) {
    each.value = decodeValue(parsePrintedType(each.type), each.value, (ref) => {
      each.lost ||= !restoreRef;
      return restoreRef?.(ref);
    });
    if (each.value === undefined) damaged("snapshot-value", { name: each.name, type: each.type });
  }
}

/** A checked copy of a snapshot, with its values as an agent holds them. */
export function readSnapshot(given: unknown, restoreRef: RestoreRef): Saved {
  const saved = checkedCopy(given, "statewoodSnapshot", SNAPSHOT_VERSION, SNAPSHOT, "snapshot-unmarked") as Saved;
  if ((saved.status === "running") !== saved.states.length > 0) damaged("snapshot-status");
  decodeAll(valuesIn(saved), restoreRef);
  return saved;
}

/** Likewise, the variables in a squad's snapshot. */
export function readSquadSnapshot(given: unknown, restoreRef: RestoreRef): SavedShared[] {
  const saved = checkedCopy(given, "statewoodSquad", SQUAD_VERSION, squadShape(), "squad-unmarked");
  const { variables } = saved as { variables: SavedShared[] };
  decodeAll(variables, restoreRef);
  return variables;
}
