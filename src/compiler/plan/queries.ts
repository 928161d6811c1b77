// Checks the points of curves, and compiles the many texts of a query into one expression.
import type { Path, Place } from "../graph/problem.ts";
import type { Report } from "../graph/report.ts";
import type { Amount, Curve, Query, QueryScore } from "../graph/types.ts";
import { BOOLEAN, commonType, isAssignable, NUMBER, printType, type Type, UNKNOWN } from "../graph/value-types.ts";
import type { Parameter } from "../language/builtins.ts";
import { itemsOf } from "../language/check-collections.ts";
import type { Expression, QueryCode } from "../language/code.ts";
import { checkDeclaredName } from "./declarations.ts";
import type { Definition } from "./definitions.ts";
import type { Site } from "./site.ts";

/** Makes the site for one key of a definition, where code sees `more` after the definition's own parameters. */
export type SiteAt = (path: Path, more?: readonly Parameter[]) => Site;

/** A copy of the points, so that a later change to the graph's object does not reach the plan. */
export function readCurve(written: Curve, place: Place, report: Pick<Report, "add">): Curve {
  if (written.length === 0) report.add("curve-empty", place);
  written.forEach((point, index) => {
    const at = { ...place, path: [...place.path, index] };
    const earlier = written[index - 1]?.[0];
    if ((point as readonly number[]).length !== 2) report.add("curve-point", at);
    else if (earlier !== undefined && point[0] <= earlier)
      report.add("curve-not-rising", at, { found: point[0], earlier });
  });
  return written.map(([x, y]) => [x, y]);
}

/** A report whose problems count against the site of their own path. */
function reportAt(siteAt: SiteAt): Pick<Report, "add"> {
  return { add: (code, { path }, values) => siteAt(path).report(code, undefined, values) };
}

function curveOf({ curve }: QueryScore, path: Path, siteAt: SiteAt): Curve | undefined {
  if (typeof curve !== "string") return curve && readCurve(curve, { path }, reportAt(siteAt));
  const site = siteAt(path);
  const named = site.condition(curve);
  if (named?.origin === "curve") return named.points;
  site.report("unknown-curve", undefined, { name: curve }, () => Object.keys(site.instance.file.graph.curves ?? {}));
  return undefined;
}

/** The expression that reads the query's winner, without arguments. */
export function compileQuery(
  { name, instance, params, cache }: Definition,
  written: Query,
  siteAt: SiteAt,
): Expression {
  const { each, keep, every } = written;
  const report = reportAt(siteAt);
  checkDeclaredName(each, { path: ["each"] }, report);
  if (params.some((param) => param.name === each)) report.add("duplicate-name", { path: ["each"] }, { name: each });

  const listing = siteAt(["in"]);
  const whole = { start: 0, end: written.in.length };
  const { list: candidates, type: itemType } = itemsOf(listing, listing.expression(written.in, UNKNOWN), whole);

  const perCandidate = (text: Amount, type: Type, ...path: Path): Expression =>
    siteAt(path, [{ name: each, type: itemType }]).expression(text, type);

  function keptItem(text: string): Expression {
    const path = ["keep", "item"];
    const item = siteAt(path).expression(text, UNKNOWN);
    // They are only compared, so either may be the wider type.
    if (!isAssignable(item.type, itemType) && !commonType(item.type, itemType))
      report.add("type-mismatch", { path }, { expected: printType(itemType), found: printType(item.type) });
    return item;
  }

  const isProduct = written.combine === "product";
  const query: QueryCode = {
    name: instance.prefix + name,
    itemType,
    candidates,
    where: (written.where ?? []).flatMap((test, at) => perCandidate(test, BOOLEAN, "where", at)),
    scores: (written.scores ?? []).flatMap((score, at) => {
      const { value, weight } = score;
      if (isProduct && weight !== undefined) report.add("weight-in-product", { path: ["scores", at, "weight"] });
      return {
        value: perCandidate(value, NUMBER, "scores", at, "value"),
        curve: curveOf(score, ["scores", at, "curve"], siteAt),
        weight: weight === undefined ? undefined : perCandidate(weight, NUMBER, "scores", at, "weight"),
      };
    }),
    isProduct,
    keep: keep && { item: keptItem(keep.item), bonus: perCandidate(keep.bonus, NUMBER, "keep", "bonus") },
    every: cache && { seconds: siteAt(["every"]).expression(every!, NUMBER), cache },
  };
  return { op: "query", query, args: [], form: "winner", type: itemType };
}
