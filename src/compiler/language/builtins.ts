import type { ValueType } from "../graph/types.ts";

export interface Signature {
  params: readonly { name: string; type: ValueType }[];
  /** How many arguments have to be given, if not all. */
  least?: number;
  /** The last parameter may be repeated. */
  variadic?: boolean;
}

export const BUILTIN_VALUES = {
  dt: "number",
  time: "number",
  tick: "number",
  stateTime: "number",
  stateTicks: "number",
  taskTime: "number",
  fromState: "string",
  toState: "string",
} as const satisfies Record<string, ValueType>;

function takes(type: ValueType, names: string, returns: ValueType = "number"): Signature & { returns: ValueType } {
  return { params: names ? names.split(" ").map((name) => ({ name, type })) : [], returns };
}

export const BUILTIN_FUNCTIONS = {
  abs: takes("number", "x"),
  min: { ...takes("number", "a b"), least: 1, variadic: true },
  max: { ...takes("number", "a b"), least: 1, variadic: true },
  clamp: takes("number", "x low high"),
  floor: takes("number", "x"),
  ceil: takes("number", "x"),
  round: takes("number", "x"),
  sqrt: takes("number", "x"),
  pow: takes("number", "x power"),
  vec: { ...takes("number", "x y z", "vector"), least: 2 },
  /** Also takes any list. */
  length: takes("vector", "vectorOrList"),
  distance: takes("vector", "a b"),
  random: takes("number", ""),
  chance: takes("number", "p", "boolean"),
  active: takes("string", "id", "boolean"),
};

/** Calls that give no value. `log` takes values of any type, and `raise` its event's payload. */
export const BUILTIN_STATEMENTS = {
  log: { ...takes("string", "value"), least: 0, variadic: true },
  raise: takes("string", "event"),
  finish: takes("string", ""),
  fail: takes("string", ""),
} satisfies Record<string, Signature>;
