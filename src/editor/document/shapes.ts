// The shape that the editor's views rely on, key by key. The checker, not this, says what is wrong with a file.
import { TREE_KINDS } from "../../runtime/graph/tree-kinds.ts";
import { VALUE_TYPES } from "../../runtime/graph/values.ts";
import { isRecord } from "./records.ts";

export type Test = (value: unknown) => boolean;

export interface ObjectShape {
  keys: Record<string, Shape>;
  /** The keys that must be there, each with what stands in for it. */
  required?: Record<string, unknown>;
  /** A shorter spelling that is not an object. */
  or?: Test;
  isNode?: boolean;
}

export type Shape = Test | ObjectShape | { list: Shape } | { record: Shape };

const text: Test = (value) => typeof value === "string";
const number: Test = (value) => typeof value === "number";
const flag: Test = (value) => typeof value === "boolean";
const amount: Test = (value) => text(value) || number(value);
const names: Test = (value) => text(value) || (Array.isArray(value) && value.every(text));
const literal: Test = (value) => (Array.isArray(value) ? value.every(literal) : !isRecord(value));

function oneOf(...choices: readonly unknown[]): Test {
  return (value) => choices.includes(value);
}

function all(shape: Shape, ...keys: string[]): Record<string, Shape> {
  return Object.fromEntries(keys.map((key) => [key, shape]));
}

const type = oneOf(...VALUE_TYPES);
const result = oneOf("success", "failure");
const params: Shape = {
  record: { keys: { type, options: { list: literal } }, required: { type: "number" }, or: type },
};

const nodeKeys: Record<string, Shape> = {
  ...all(text, "label", "note", "enter", "update", "exit", "task", "finishWhen", "link"),
  ...all(flag, "disabled", "reactive"),
  id: (value) => text(value) && value !== "",
  context: { record: literal },
  score: amount,
  select: oneOf("first", "utility", "random"),
  args: { record: (value) => amount(value) || flag(value) },
};

const treeNode: ObjectShape = {
  isNode: true,
  required: { id: "?", kind: "action" },
  keys: {
    ...nodeKeys,
    ...all(amount, "need", "count", "seconds"),
    ...all(oneOf(), "transitions", "tree", "timers", "listen", "initial"),
    kind: oneOf(...Object.keys(TREE_KINDS)),
    until: result,
    when: text,
  },
};
Object.assign(treeNode.keys, { children: { list: treeNode }, child: treeNode });

const transition: ObjectShape = {
  keys: {
    ...all(text, "id", "when", "do", "label", "note"),
    ...all(names, "to", "event"),
    ...all(amount, "after", "every", "for"),
    ...all(flag, "force", "reenter", "disabled"),
    on: oneOf("tick", "done", "success", "failure", "immediate"),
    priority: number,
    history: oneOf("shallow", "deep", "none"),
  },
};

const state: ObjectShape = {
  isNode: true,
  required: { id: "?" },
  keys: {
    ...nodeKeys,
    ...all(text, "canEnter", "canExit", "init", "frame", "sense"),
    ...all(oneOf(), "kind", "child"),
    parallel: flag,
    initial: names,
    history: oneOf("shallow", "deep"),
    next: oneOf("search", "cycle", "sequence", "stay"),
    cooldown: amount,
    timers: {
      list: { keys: { ...all(text, "id", "do", "note"), after: amount, every: amount }, required: { do: "" } },
    },
    listen: { list: { keys: { event: names, do: text, note: text }, required: { event: [], do: "" } } },
    tree: treeNode,
    final: result,
    transitions: { list: transition },
  },
};
state.keys.children = { list: state };

const variable: ObjectShape = {
  required: { type: "number" },
  keys: {
    type,
    default: literal,
    min: number,
    max: number,
    options: { list: literal },
    const: flag,
    shared: flag,
    note: text,
  },
};

export const GRAPH_SHAPE: ObjectShape = {
  required: { root: { id: "Root" } },
  keys: {
    name: text,
    note: text,
    order: oneOf("update-first", "check-first"),
    blackboard: { record: variable },
    events: { record: { keys: { payload: { record: type }, buffer: amount, note: text } } },
    host: { record: { keys: { params, returns: oneOf(...VALUE_TYPES, "task"), preview: text, note: text } } },
    conditions: {
      record: { keys: { when: text, params, every: amount, note: text }, required: { when: "" }, or: text },
    },
    root: state,
    variants: {
      record: { keys: { values: { record: literal }, disabled: { list: text }, links: { record: text }, note: text } },
    },
    layout: { record: { keys: { ...all(number, "x", "y", "width", "height"), collapsed: flag, color: text } } },
  },
};
GRAPH_SHAPE.keys.graphs = { record: GRAPH_SHAPE };
