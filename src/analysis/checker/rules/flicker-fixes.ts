// Edits that may end a flicker. Each is only a guess until it has been tried.
import type { State } from "../../../compiler/graph/types.ts";
import type { Expression } from "../../../compiler/language/code.ts";
import { operandsOf, partsOf } from "../../../compiler/language/walk.ts";
import { contains, type PlanState, type PlanTransition } from "../../../compiler/plan/plan.ts";
import type { Loop } from "../../explorer/loops.ts";
import { not, type Unknown, unknownsOf } from "../../logic/formula.ts";
import { mayHold, type Range, tidy } from "../../logic/solve.ts";
import { fromUnknown, known } from "../../logic/terms.ts";
import type { Model } from "../../model/model.ts";
import { spelt } from "../describe-formula.ts";
import { type Fix, fixOn } from "../fixes.ts";

const SETTLING_SECONDS = 0.5;
/** Each trial is a check of the whole graph. */
const MOST_OF_A_KIND = 3;

/** A condition that helps the loop round. */
interface Gate {
  target: PlanState | PlanTransition;
  key: "when" | "finishWhen" | "canEnter";
  condition: Expression;
  text: string;
}

function gatesOf({ transitions, states }: Loop): Gate[] {
  const gate = (target: Gate["target"], key: Gate["key"], condition?: Expression, text?: string): Gate[] =>
    condition && text !== undefined ? [{ target, key, condition, text }] : [];
  return [
    ...transitions.flatMap((each) =>
      gate(each, "when", each.when, (each.source.written as State).transitions![each.index]!.when),
    ),
    ...states.flatMap((each) =>
      (["finishWhen", "canEnter"] as const).flatMap((key) => gate(each, key, each[key], (each.written as State)[key])),
    ),
  ];
}

/** Moves the threshold of a condition past the far end of the range. */
function gaps(model: Model, { target, key, condition, text: old }: Gate, ranges: ReadonlyMap<Unknown, Range>): Fix[] {
  const formula = model.formula(condition);
  return unknownsOf(formula).flatMap((unknown) => {
    const range = [...ranges].find(([each]) => spelt(each) === unknown.label)?.[1];
    if (
      !range ||
      unknown.type.kind !== "number" ||
      !Number.isFinite(range.high - range.low) ||
      range.high === unknown.max
    )
      return [];
    const { low, high } = range;
    if (mayHold(formula, not(model.terms.compare(">=", fromUnknown(unknown), known(low))))) return [];
    if ((low === unknown.min && !range.lowOpen) || unknown.label.includes("…")) return [];
    const edge = tidy(high + (Math.max(high - low, Math.abs(high) / 5) || 1));
    const bound = unknown.max === undefined || edge < unknown.max ? edge : tidy((high + unknown.max) / 2);
    if (!mayHold(formula, model.terms.compare(">", fromUnknown(unknown), known(bound)))) return [];
    const text = withBound(old, condition, low, bound) ?? `(${old}) && ${unknown.label} > ${bound}`;
    return fixOn(target, "gap", { [key]: text }, { values: { text } });
  });
}

/** The text with its threshold replaced, if that is written in it just once. */
function withBound(text: string, condition: Expression, old: number, bound: number): string | undefined {
  const own = (part: Expression): Expression[] =>
    part.op === "chain" || part.op === "not" ? operandsOf(part).flatMap(own) : [part];
  const [literal, ...others] = own(condition).filter((part) => part.op === "constant" && part.value === old);
  const isPlain = [...partsOf(condition)].every((part) => part.op !== "chain" || part.type.kind === "boolean");
  return literal && others.length === 0 && isPlain
    ? `${text.slice(0, literal.start)}${bound}${text.slice(literal.end)}`
    : undefined;
}

/** Keeps a state from being left for as long as the condition that led into it holds. */
function stays(gates: readonly Gate[], { states }: Loop): Fix[] {
  const entering = (state: PlanState): Gate | undefined =>
    gates.find(({ target, key }) =>
      "source" in target
        ? target.targets.some((each) => contains(state, each))
        : target === state && key === "canEnter",
    );
  // Later states tend to be the more urgent ones, which are the ones to stay in.
  return states.toReversed().flatMap((state) => {
    const way = entering(state);
    const exit = gates.find(({ target, key }) =>
      "source" in target ? contains(state, target.source) : target === state && key === "finishWhen",
    );
    if (!way || !exit || way === exit) return [];
    const own = /\|\||\bor\b|\?/.test(exit.text) ? `(${exit.text})` : exit.text;
    const keys = { [exit.key]: `${own} && !(${way.text})` };
    return fixOn(exit.target, "unless", keys, { values: { text: way.text }, isFallback: true });
  });
}

export function flickerFixes(model: Model, loop: Loop, ranges: ReadonlyMap<Unknown, Range>): Fix[] {
  const gates = gatesOf(loop);
  // The clock of a `for` is sure to start again only if its source is entered again.
  const polled = loop.transitions.findLast(
    ({ trigger, source, domain }) => trigger === "tick" && !contains(source, domain!),
  );
  return [
    ...gates.flatMap((gate) => gaps(model, gate, ranges)).slice(0, MOST_OF_A_KIND),
    ...(polled ? fixOn(polled, "for", { for: SETTLING_SECONDS }, { values: { seconds: SETTLING_SECONDS } }) : []),
    ...stays(gates, loop).slice(0, MOST_OF_A_KIND),
  ];
}
