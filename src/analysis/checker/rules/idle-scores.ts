// Scores that give every candidate of a query the same, and so never change its winner.
import { groupBy } from "../../../common/lists.ts";
import type { Expression, QueryCode } from "../../../compiler/language/code.ts";
import { operandsOf, partsOf } from "../../../compiler/language/walk.ts";
import { declaringRoot } from "../../../compiler/plan/plan.ts";
import { onCurve } from "../../../runtime/operators.ts";
import type { Term } from "../../logic/formula.ts";
import { mayHold } from "../../logic/solve.ts";
import { fromUnknown, known } from "../../logic/terms.ts";
import { translate } from "../../logic/translate.ts";
import type { Model } from "../../model/model.ts";
import type { Draft, FindingKey } from "../finding.ts";

type Reading = Extract<Expression, { op: "query" }>;
type Score = QueryCode["scores"][number];

/** What is inside a named condition or another query has parameters of its own. */
function readsParameter(expression: Expression, index: number): boolean {
  if (expression.op === "parameter") return expression.index === index;
  if (expression.op === "linkArgument") return false;
  const inner = expression.op === "condition" || expression.op === "query" ? expression.args : operandsOf(expression);
  return inner.some((each) => readsParameter(each, index));
}

/** The game may answer each call differently. */
function mayDiffer({ args }: Reading, expression: Expression): boolean {
  return (
    readsParameter(expression, args.length) ||
    [...partsOf(expression)].some(({ op }) => op === "random" || op === "host")
  );
}

/** What a text of the query means, whatever its arguments and its candidate are. */
function meaningOf(model: Model, { query, args }: Reading, expression: Expression): Term {
  const types = [...args.map(({ type }) => type), query.itemType];
  return translate(
    model,
    expression,
    types.map((type, at) => fromUnknown({ label: `#${at}`, type, source: "interpreter" })),
  );
}

/** The height of a curve, if that is the same for every value that can reach it. */
function levelOf(model: Model, value: Term, points: NonNullable<Score["curve"]>): number | undefined {
  const may = (operator: "<" | ">", x: number): boolean => mayHold(model.terms.compare(operator, value, known(x)));
  // A point counts if the value can be on one of the pieces that meet there.
  const reached = points.filter(
    (_, at) => (at === 0 || may(">", points[at - 1]![0])) && (at === points.length - 1 || may("<", points[at + 1]![0])),
  );
  return reached.every(([, y]) => y === reached[0]![1]) ? reached[0]?.[1] : undefined;
}

function whyIdle(model: Model, reading: Reading, { value, curve, weight }: Score): FindingKey | undefined {
  const weighing = weight && meaningOf(model, reading, weight);
  if (weighing?.kind === "known" && weighing.value === 0) return "idle-score.weight";
  const measured = meaningOf(model, reading, value);
  const isAlike = !mayDiffer(reading, value);
  const fixed = measured.kind === "known" ? (measured.value as number) : undefined;
  const level = fixed === undefined ? curve && levelOf(model, measured, curve) : curve ? onCurve(curve, fixed) : fixed;
  if ((level === undefined && !isAlike) || Number.isNaN(level)) return undefined;
  if (level !== 0 && weight && mayDiffer(reading, weight)) return undefined;
  // A factor that all share can still rule all out, or change how much the bonus counts.
  const { isProduct, keep } = reading.query;
  if (isProduct && !(level === 1 || (level !== undefined && level > 0 && !keep))) return undefined;
  return isAlike ? "idle-score" : "idle-score.curve";
}

export function idleScoreFindings(model: Model): Draft[] {
  const parts = new Set<Expression>();
  for (const { expression } of model.expressions) partsOf(expression, parts);
  const all = [...parts].filter((part) => part.op === "query");
  return [...groupBy(all, ({ query }) => query.name)].flatMap(([name, readings]) => {
    const at = declaringRoot(model.plan, name)!;
    // A query can mean something else in each place that reads it.
    const meanings = [...new Map(readings.map((reading) => [reading.query, reading])).values()];
    return meanings[0]!.query.scores.flatMap((_, index): Draft[] => {
      const [key, ...others] = meanings.map((reading) => whyIdle(model, reading, reading.query.scores[index]!));
      if (!key || others.includes(undefined)) return [];
      const path = ["queries", name.slice(name.lastIndexOf("/") + 1), "scores", index];
      // It still moves the total, which the graph may compare with something.
      const isInfo = key !== "idle-score.weight" && readings.some(({ form }) => form === "scoreOf");
      return [{ key, at, place: { file: at.place.file, path: [] }, path, values: {}, isInfo, isSwitchedOff: true }];
    });
  });
}
