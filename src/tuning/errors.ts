// The errors of a folder's graphs: those that hide what a graph declares, and those that an edit would bring.
import { isError } from "../common/errors.ts";
import { resolveLink } from "../compiler/graph/paths.ts";
import type { Problem } from "../compiler/graph/problem.ts";
import { type CompileOptions, compile, compileEveryVariant } from "../compiler/plan/compile.ts";
import type { SheetProblem } from "./problems.ts";
import { graphName, type Sheet } from "./sheet.ts";
import type { Change } from "./tune.ts";

const BAD_USES = ["missing-shared", "uses-graph", "uses-cycle", "uses-too-deep", "uses-disagree", "redeclared"];

/** With such an error, the sheet cannot know which variables a graph has, or what they inherit. */
export const isBadUse = ({ code }: Problem): boolean => BAD_USES.includes(code);

export function optionsAt(path: string, find: Sheet["find"]): CompileOptions {
  return { links: (link) => find(resolveLink(path, link)), orShared: true };
}

export function problemsAsDrawn(path: string, find: Sheet["find"]): Problem[] {
  return compile(find(path), optionsAt(path, find)).problems;
}

/** An error stays the same one when only the values that it quotes change. */
function errorsOf(path: string, find: Sheet["find"]): Map<string, Problem> {
  const errors = new Map<string, Problem>();
  for (const { problems } of compileEveryVariant(find(path)!, optionsAt(path, find)))
    for (const each of problems.filter(isError))
      errors.set(JSON.stringify([each.code, each.place, each.values.name, each.values.key]), each);
  return errors;
}

/** The change that an error of the graph at `path` says most about: by its variable, its variant, and then its file. */
function culpritOf({ place, values }: Problem, path: string, changes: readonly Change[]): Change {
  const names = [...place.path, values.name];
  const variant = place.path[0] === "variants" ? place.path[1] : undefined;
  const file = place.file === undefined ? path : resolveLink(path, place.file);
  const weight = (change: Change): number =>
    (names.includes(change.cell?.column ?? "variant") ? 4 : 0) +
    (change.variant === variant ? 2 : 0) +
    (change.path === file ? 1 : 0);
  return changes.reduce((best, change) => (weight(change) > weight(best) ? change : best));
}

/** One problem for each cell that gives any graph, as drawn or as a variant, an error that it did not have. */
export function newErrors(sheet: Sheet, after: Sheet["find"], changes: readonly Change[]): SheetProblem[] {
  const byFile = new Map<string, Change[]>();
  for (const change of changes) byFile.set(change.path, [...(byFile.get(change.path) ?? []), change]);
  const blamed = new Map<Change, SheetProblem>();
  for (const path of sheet.paths) {
    const reaching = [...sheet.scopeOf(path).files].flatMap((file) => byFile.get(file) ?? []);
    const errors = reaching.length > 0 ? errorsOf(path, after) : undefined;
    if (!errors?.size) continue;
    const old = errorsOf(path, sheet.find);
    for (const [key, cause] of errors) {
      if (old.has(key)) continue;
      const change = culpritOf(cause, path, reaching);
      const at = { row: change.line, column: change.cell?.column ?? "variant" };
      if (!blamed.has(change))
        blamed.set(change, { code: "breaks-graph", values: { graph: graphName(path) }, cause, ...at });
    }
  }
  return [...blamed.values()];
}
