import type { Literal } from "../graph/types.ts";
import { BOOLEAN, listType, NUMBER, STRING, type Type, UNKNOWN, VECTOR } from "../graph/value-types.ts";

export interface Parameter {
  name: string;
  type: Type;
  /** Its usual values. */
  options?: readonly Literal[];
  /** The value that it gets from a call that leaves it out. */
  default?: unknown;
  /** It takes the name of an event or a claim or the id of a node, so text that is given to it follows a rename; or a tag. */
  names?: "event" | "node" | "claim" | "tag";
}

export interface Signature {
  params: readonly Parameter[];
  /** How many arguments have to be given, if not all those without a default. */
  least?: number;
  /** The last parameter may be repeated. */
  variadic?: boolean;
}

export const CURVE_PARAMETERS: readonly Parameter[] = [{ name: "x", type: NUMBER }];

export const BUILTIN_VALUES = {
  dt: NUMBER,
  time: NUMBER,
  tick: NUMBER,
  stateTime: NUMBER,
  stateTicks: NUMBER,
  taskTime: NUMBER,
  fromState: STRING,
  toState: STRING,
  previousState: STRING,
} as const satisfies Record<string, Type>;

function takes(type: Type, names: string, returns: Type = NUMBER): Signature & { returns: Type } {
  return { params: names ? names.split(" ").map((name) => ({ name, type })) : [], returns };
}

/** These take and give types that follow from their list, which check-collections.ts works out. */
export const LIST_FUNCTIONS = {
  append: takes(UNKNOWN, "list item", UNKNOWN),
  without: takes(UNKNOWN, "list item", UNKNOWN),
  reverse: takes(UNKNOWN, "list", UNKNOWN),
  contains: takes(UNKNOWN, "list item", BOOLEAN),
};

function loops(name: string, type: Type, returns: Type): Signature & { returns: Type } {
  return {
    params: [
      { name: "e in list", type: UNKNOWN },
      { name, type },
    ],
    returns,
  };
}

export const LOOP_FUNCTIONS = {
  any: loops("test", BOOLEAN, BOOLEAN),
  all: loops("test", BOOLEAN, BOOLEAN),
  count: loops("test", BOOLEAN, NUMBER),
  filter: loops("test", BOOLEAN, UNKNOWN),
  sum: loops("number", NUMBER, NUMBER),
  best: loops("score", NUMBER, UNKNOWN),
};

export const BUILTIN_FUNCTIONS = {
  abs: takes(NUMBER, "x"),
  min: { ...takes(NUMBER, "a b"), least: 1, variadic: true },
  max: { ...takes(NUMBER, "a b"), least: 1, variadic: true },
  clamp: takes(NUMBER, "x low high"),
  floor: takes(NUMBER, "x"),
  ceil: takes(NUMBER, "x"),
  round: takes(NUMBER, "x"),
  sqrt: takes(NUMBER, "x"),
  pow: takes(NUMBER, "x power"),
  vec: { ...takes(NUMBER, "x y z", VECTOR), least: 2 },
  /** Also takes any list or map. */
  length: takes(VECTOR, "vectorOrList"),
  distance: takes(VECTOR, "a b"),
  dot: takes(VECTOR, "a b"),
  angle: takes(VECTOR, "a b"),
  normalize: takes(VECTOR, "vector", VECTOR),
  /** Also goes between two vectors. */
  lerp: takes(NUMBER, "a b t"),
  sign: takes(NUMBER, "x"),
  sin: takes(NUMBER, "radians"),
  cos: takes(NUMBER, "radians"),
  atan2: takes(NUMBER, "y x"),
  exp: takes(NUMBER, "x"),
  ...LIST_FUNCTIONS,
  ...LOOP_FUNCTIONS,
  random: takes(NUMBER, ""),
  chance: takes(NUMBER, "p", BOOLEAN),
  active: { params: [{ name: "id", type: STRING, names: "node" }] as Signature["params"], returns: BOOLEAN },
  tagged: { params: [{ name: "tag", type: STRING, names: "tag" }] as Signature["params"], returns: BOOLEAN },
  taken: {
    params: [
      { name: "claim", type: STRING, names: "claim" },
      { name: "key", type: UNKNOWN },
    ] as Signature["params"],
    least: 1,
    returns: BOOLEAN,
  },
  found: takes(UNKNOWN, "query", BOOLEAN),
  scoreOf: takes(UNKNOWN, "query"),
  /** A list of the query's candidates. */
  ranked: takes(UNKNOWN, "query", listType(UNKNOWN)),
};

/** Calls that give no value. `log` takes values of any type, and `raise` and `tell` their event's payload. */
export const BUILTIN_STATEMENTS = {
  log: { ...takes(STRING, "value"), least: 0, variadic: true },
  raise: { params: [{ name: "event", type: STRING, names: "event" }] },
  tell: { params: [{ name: "event", type: STRING, names: "event" }] },
  finish: takes(STRING, ""),
  fail: takes(STRING, ""),
} satisfies Record<string, Signature>;
