// A broken invariant in words.
import { describeCause } from "../../compiler/graph/problem.ts";
import { toMicroseconds } from "../../compiler/plan/time.ts";
import type { Reading } from "../../runtime/trace.ts";
import type { Breach } from "./watch.ts";

const MOST_VALUES = 8;

/** The innermost parts of a condition with their values, each once, and a call before its arguments. */
export function valuesRead(text: string, readings: readonly Reading[]): [code: string, value: unknown][] {
  const isInnermost = (outer: Reading): boolean =>
    !readings.some((inner) => inner !== outer && outer.start <= inner.start && inner.end <= outer.end);
  const isCall = ({ start, end }: Reading): boolean =>
    /^(?!not\b)[\p{L}_$][\p{L}\p{N}_$.]*(\(.*\))?$/su.test(text.slice(start, end));
  const shown = readings.filter((each) => isInnermost(each) || isCall(each)).sort((a, b) => a.start - b.start);
  return [...new Map(shown.map(({ start, end, value }) => [text.slice(start, end), value]))].slice(0, MOST_VALUES);
}

/** In English, a line at a time. `show` spells a value. */
export function describeBreach(breach: Breach, show: (value: unknown) => string): string[] {
  const { name, written, since, readings, problem, tick } = breach;
  const heading = `invariant ${JSON.stringify(name)} is broken at tick ${tick}`;
  if (problem) return [heading, `  ${describeCause(problem)}`];
  const values = (text: string, seen: readonly Reading[]): string[] => {
    const pairs = valuesRead(text, seen).map(([code, value]) => `${code} = ${show(value)}`);
    return pairs.length > 0 ? [`    with ${pairs.join(", ")}`] : [];
  };
  if (!since) return [heading, `  always ${written.always}: false`, ...values(written.always!, readings)];
  const late = since.tick === tick ? "false" : `still false ${toMicroseconds(breach.time - since.time)} s later`;
  return [
    heading,
    `  when ${written.when}: true at tick ${since.tick}`,
    ...values(written.when!, since.readings),
    `  then ${written.then}: ${late}`,
    ...values(written.then!, readings),
  ];
}
