// Code that one side wrote can merge cleanly, load, and yet mean something else beside the other side's declarations.
import { groupBy } from "../../common/lists.ts";
import { PARAMETER_KEYS } from "../../compiler/graph/parameters.ts";
import type { Graph } from "../../compiler/graph/types.ts";
import { isRecord } from "../../compiler/graph/values.ts";
import { flatten } from "../diff/flatten.ts";
import { newPassages, type Passage, passagesIn } from "../diff/passages.ts";
import { KINDS } from "../diff/respell.ts";
import { dig, same, spelledOut } from "../diff/values.ts";
import { graphsOf } from "../editing/graphs.ts";
import { mentionsIn } from "../names/mentions.ts";
import { isDefined, type Mention, type Named, namedKey } from "../names/names.ts";
import { type Conflict, otherSide, SIDES, type Side, type Versions } from "./conflict.ts";

/** The names of the parameters of each host function, named condition, query and event, by `namedKey`. */
function signaturesIn(file: Graph): Map<string, string[]> {
  const signatures = new Map<string, string[]>();
  for (const [path, graph] of graphsOf(file)) {
    for (const table of ["host", "conditions", "queries", "events"] as const) {
      for (const [name, declaration] of Object.entries(graph[table] ?? {})) {
        const key = namedKey({ kind: KINDS[table], name, file: isDefined(KINDS[table]) ? path : undefined });
        const written = spelledOut(dig(declaration, PARAMETER_KEYS[table]), [table, name, PARAMETER_KEYS[table]]);
        if (!signatures.has(key)) signatures.set(key, isRecord(written) ? Object.keys(written) : []);
      }
    }
  }
  return signatures;
}

/** Whether values are given by position here: in a call, in `raise`, or in a scenario's `canSee(8)`. */
function takesArguments({ named, place, isKey, suffix }: Mention, text: string): boolean {
  if (isKey) return named.kind === "host" && suffix !== "";
  return named.kind !== "event" || /raise\s*\(\s*$/.test(text.slice(0, place.start ?? 0));
}

/** All that decides what a name stands for and what it takes. Comparing this is far quicker than reading all the code. */
function scopesIn(file: Graph): unknown {
  const scopes = Array.from(graphsOf(file).values(), (graph) => {
    const nodes = [...flatten(graph).values()];
    const nesting =
      nodes.some(({ own }) => own.context ?? own.each) &&
      nodes.map(({ key, parent, own }) => [key, parent, own.context, own.each]);
    const candidates = Object.values(graph.queries ?? {}).map((query) => dig(query, "each"));
    return [Object.keys({ ...graph.blackboard, ...graph.curves }), candidates, nesting];
  });
  return [scopes, [...signaturesIn(file)]];
}

function misreadings(versions: Versions<Graph>, merged: Graph, by: Side): Conflict[] {
  if (same(scopesIn(versions[by]), scopesIn(merged))) return [];
  const [others, results] = [passagesIn(versions[otherSide(by)]), passagesIn(merged)];
  const [written, current] = [signaturesIn(versions[by]), signaturesIn(merged)];
  const declared = new Set(mentionsIn(merged).flatMap(({ named, declares }) => (declares ? [namedKey(named)] : [])));
  const olderCalls = groupBy(
    [...passagesIn(versions.base).values()]
      .flat()
      .flatMap(({ key, text, mentions }) =>
        mentions
          .filter((each) => current.has(namedKey(each.named)) && takesArguments(each, text))
          .map(({ named }) => ({ key, named })),
      ),
    ({ named }) => namedKey(named),
  );
  const unchanged = new Set(
    [...olderCalls].filter(([, calls]) => calls.every(({ key }) => others.has(key))).map(([named]) => named),
  );
  /** A parameter has only been renamed if it is where it was, and the calls that there were needed no change. */
  const isRenaming = (named: Named, was: string[], now: string[]): boolean =>
    unchanged.has(namedKey(named)) &&
    was.length === now.length &&
    was.every((name, at) => name === now[at] || !(now.includes(name) || was.includes(now[at]!)));

  const check = (passage: Passage): Conflict[] => {
    const result = results.get(passage.key)?.at(-1);
    const { place } = result ?? passage;
    const meanings = new Set(result?.mentions.map((each) => `${each.place.start} ${namedKey(each.named)}`));
    const found = new Map<string, Conflict>();
    for (const mention of passage.mentions) {
      const { named } = mention;
      const [key, name] = [namedKey(named), named.name];
      const [was, now] = [written.get(key), current.get(key)];
      const isHidden =
        (declared.has(key) || named.kind === "builtin") && !meanings.has(`${mention.place.start} ${key}`);
      if (result && isHidden) found.set(name, { kind: "hidden", by, place, name });
      else if (was && now && !same(was, now) && takesArguments(mention, passage.text) && !isRenaming(named, was, now))
        found.set(name, { kind: "call", by, place, name, was, now });
    }
    return [...found.values()];
  };
  // What the other side removed, but a conflict has kept, was not brought up to date either.
  const kept = [...passagesIn(versions[by])].filter(([key]) => results.has(key) && !others.has(key));
  const passages = [...newPassages(versions.base, versions[by]), ...kept.map(([, all]) => all[0]!)];
  return [...new Map(passages.map((passage) => [passage.key, passage])).values()].flatMap(check);
}

/** The calls whose parameters, and the names whose meaning, are not what they were for the side that wrote them. */
export function changedMeanings(versions: Versions<Graph>, merged: Graph): Conflict[] {
  return SIDES.flatMap((side) => misreadings(versions, merged, side));
}
