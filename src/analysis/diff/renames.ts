// Where `formerly` does not say what was renamed, likeness finds the candidates, and this tells which are beyond doubt.

import { groupBy } from "../../common/lists.ts";
import type { Graph } from "../../compiler/graph/types.ts";
import { isShared } from "../../compiler/graph/uses.ts";
import { isRecord, listOf } from "../../compiler/graph/values.ts";
import { withoutFormerNames } from "../editing/former-names.ts";
import { isDefined } from "../names/names.ts";
import { flatten, type Nodes } from "./flatten.ts";
import { type Passage, passagesIn } from "./passages.ts";
import { renamedDeclarations, tableOf } from "./renamed-declarations.ts";
import { MOST_ROUNDS, type Renames, renamedNodes, withNodeNames } from "./renamed-nodes.ts";
import { entryName, KINDS, type Respelling, respell, respellAll } from "./respell.ts";
import { statedRenames } from "./stated-renames.ts";
import { dig, fingerprint, sameAt, targetsOf, without } from "./values.ts";

export interface Rename {
  from: string;
  to: string;
  /** If not, one thing may have been removed and a similar one added. */
  isCertain: boolean;
}

/**
 * How a declaration that `before` already calls by its new name compares with the one in `after`. It is certainly the
 * same if it says the same, and each use that could follow did. `none` means that nothing connects the two.
 */
function judgeDeclaration(
  before: Graph,
  after: Graph,
  { table, to }: Respelling,
  renamed: ReadonlySet<string | undefined>,
  nodes: Nodes,
): "certain" | "likely" | "none" {
  const usesIn = (graph: Graph): Passage[] =>
    [...passagesIn(graph).values()]
      .flat()
      .filter(({ mentions }) => mentions.some(({ named }) => named.kind === KINDS[table] && entryName(named) === to));
  const [was, now] = [before, after].map((graph) => tableOf(graph, table)[to]);
  const isSame = sameAt(was, now, [table, to]);
  const olds = usesIn(before);
  // These are nothing but their definition, so an equal one is as good under any name.
  if (isSame && (isDefined(KINDS[table]) || table === "variants")) return "certain";

  const fields = groupBy(usesIn(after), ({ field }) => field);
  const followed = olds.filter(({ field }) => fields.has(field));
  // What a shared file declares is used in other files.
  if (followed.length === 0) return isSame && isShared(after) && olds.length === 0 ? "likely" : "none";
  const isLeftBehind = ({ field, place: { file, node } }: Passage): boolean =>
    !fields.has(field) && file === undefined && node !== undefined && nodes.has(node);
  // A use in a node that was renamed too proves nothing, since each guess would rest on the other.
  const isProof = ({ key, place }: Passage): boolean => !renamed.has(place.node) && passagesIn(after).has(key);
  return isSame && followed.some(isProof) && !olds.some(isLeftBehind) ? "certain" : "likely";
}

/** All that is true of some nodes, each fact with the other nodes that it involves. */
function factsOf(nodes: Nodes, wanted: ReadonlySet<string>): Map<string, Map<string, readonly string[]>> {
  const facts = new Map([...wanted].map((key) => [key, new Map<string, readonly string[]>()]));
  for (const { key, own, below } of nodes.values()) {
    const mine = facts.get(key);
    for (const child of below) mine?.set(`holds ${child}`, [child]);
    for (const transition of Array.isArray(own.transitions) ? own.transitions.filter(isRecord) : []) {
      const targets = targetsOf(transition);
      mine?.set(`leaves by ${fingerprint(transition)}`, targets);
      for (const target of targets) facts.get(target)?.set(`from ${key} by ${fingerprint(transition)}`, [key]);
    }
    for (const first of listOf(own.initial as string | undefined)) {
      mine?.set(`starts with ${first}`, [first]);
      facts.get(first)?.set(`starts ${key}`, [key]);
    }
    for (const [each, value] of Object.entries(mine ? without(own, "id", "kind", "transitions", "initial") : {}))
      mine?.set(`${each} is ${fingerprint(value)}`, []);
  }
  return facts;
}

/** Of the nodes that `before` already calls by their new names, those that lost nothing, and kept more than they gained. */
function certainNodes(before: Graph, after: Graph, news: Nodes, renamed: ReadonlySet<string>): Set<string> {
  const olds = flatten(before);
  const [oldFacts, newFacts] = [factsOf(olds, renamed), factsOf(news, renamed)];
  const certain = new Set<string>();
  const isKnown = (key: string): boolean => !renamed.has(key) || certain.has(key);
  const isCertain = (key: string): boolean => {
    if (key === before.root.id && key === after.root.id) return true;
    const [had, has] = [oldFacts.get(key)!, newFacts.get(key)!];
    // What involved a node that was removed has gone for that reason.
    if ([...had].some(([fact, others]) => !has.has(fact) && others.every((other) => news.has(other)))) return false;
    const kept = [...had].filter(([fact]) => has.has(fact));
    const proofs = kept.filter(([, others]) => others.every(isKnown));
    const hasStayed = olds.get(key)?.parent === news.get(key)?.parent;
    if (!hasStayed && proofs.every(([, others]) => others.length === 0)) return false;
    const isDrawnAlike = ["x", "y"].every(
      (axis) => (dig(before.layout, key, axis) ?? Number.NaN) === dig(after.layout, key, axis),
    );
    return proofs.length + Number(isDrawnAlike) > has.size - kept.length;
  };
  for (let round = 0, known = -1; round < MOST_ROUNDS && certain.size > known; round++) {
    known = certain.size;
    for (const key of renamed) if (isKnown(key) || isCertain(key)) certain.add(key);
  }
  return certain;
}

interface Found {
  declarations: (Respelling & Rename)[];
  nodes: Rename[];
}

function guessRenames(before: Graph, after: Graph): Found {
  const candidates = renamedDeclarations(before, after);
  const respelled = candidates.reduce(respell, before);
  const renames: Renames = renamedNodes(respelled, after);
  if (candidates.length + renames.size === 0) return { declarations: [], nodes: [] };

  const [assumed, news, renamed] = [withNodeNames(respelled, renames), flatten(after), new Set(renames.values())];
  const declarations = candidates.flatMap((each) => {
    const verdict = judgeDeclaration(assumed, after, each, renamed, news);
    return verdict === "none" ? [] : [{ ...each, isCertain: verdict === "certain" }];
  });
  const proven = declarations.filter(({ isCertain }) => isCertain).reduce(respell, before);
  const certain = certainNodes(withNodeNames(proven, renames), after, news, renamed);
  return { declarations, nodes: Array.from(renames, ([from, to]) => ({ from, to, isCertain: certain.has(to) })) };
}

export function findRenames(before: Graph, after: Graph): Found {
  const nodes = statedRenames(before, after, "node");
  const variables = Array.from(statedRenames(before, after, "variable"), ([from, to]) => ({
    table: "blackboard" as const,
    from,
    to,
    isCertain: true,
  }));
  const followed = withNodeNames(respellAll(before, variables), nodes);
  const guessed = guessRenames(withoutFormerNames(followed), withoutFormerNames(after));
  return {
    declarations: [...variables, ...guessed.declarations],
    nodes: [...Array.from(nodes, ([from, to]) => ({ from, to, isCertain: true })), ...guessed.nodes],
  };
}
