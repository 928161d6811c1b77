// Rounds the run's numbers for display, but never so far that one seems to contradict a comparison in the graph.

import { codeOf } from "../../../analysis/model/code.ts";
import { roundFaithfully } from "../../../common/numbers.ts";
import { partsOf } from "../../../compiler/language/walk.ts";
import type { Plan } from "../../../compiler/plan/plan.ts";
import { planOf } from "../../../runtime/inspect.ts";
import type { Reading, TraceEntry } from "../../../runtime/trace.ts";
import { session, useRun } from "../run/current.ts";

function numbersAmong(values: Iterable<unknown>): number[] {
  return [...new Set(values)].filter((value) => typeof value === "number");
}

function constantsOf({ nodes }: Plan): number[] {
  const parts = nodes.flatMap((node) => codeOf(node).expressions.flatMap(({ expression }) => [...partsOf(expression)]));
  const numbers = numbersAmong(parts.map((part) => part.op === "constant" && part.value));
  // A minus sign is an operator, and no part of the constant.
  return [...numbers, ...numbers.map((each) => -each)];
}

function valuesRead(readings: readonly Reading[]): unknown[] {
  return readings.flatMap(({ value, named }) => [value, ...valuesRead(named?.readings ?? [])]);
}

function numbersRead(entries: readonly TraceEntry[]): number[] {
  return numbersAmong(entries.flatMap((entry) => ("readings" in entry ? valuesRead(entry.readings ?? []) : [])));
}

/** Every displayed variable asks in every frame, and the lists change far less often. */
const lists = new WeakMap<object, number[]>();

function listed<From extends object>(from: From | undefined, list: (from: From) => number[]): number[] {
  if (!from) return [];
  if (!lists.has(from)) lists.set(from, list(from));
  return lists.get(from)!;
}

/** What a number may be compared with: the graph's constants, the variables, and what the tick's conditions worked out. */
function landmarksOf(value: number): number[] {
  const agent = session.source?.agent;
  const plan = agent && planOf(agent);
  const held = listed(useRun.getState().blackboard, (blackboard) => numbersAmong(blackboard.values()));
  // The number itself is among these, and what equals it is rounded alike.
  const others = held.concat(listed(session.state.entries, numbersRead)).filter((each) => each !== value);
  return listed(plan, constantsOf).concat(others);
}

/** To that many significant digits, or as many more as the comparisons need. */
export function roundRunValue(value: number, digits: number): number {
  if (Number.isInteger(value)) return value;
  const wholeDigits = Math.floor(Math.log10(Math.abs(value))) + 1;
  return roundFaithfully(value, Math.max(0, digits - wholeDigits), landmarksOf(value));
}
