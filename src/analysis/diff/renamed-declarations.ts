import type { Graph } from "../../compiler/graph/types.ts";
import { isRecord } from "../../compiler/graph/values.ts";
import { isUnambiguous, namedIn, type Respelling, respell, TABLES, type Table, usingTexts } from "./respell.ts";
import { dig, type Keys, sameAt } from "./values.ts";

/** Each removed name is tried against each added one. Past this many pairs, they stay removals and additions. */
const MOST_PAIRS = 2500;

export function tableOf(graph: Graph, table: Table): Keys {
  if (table !== "fields") return isRecord(graph[table]) ? graph[table] : {};
  const fields = Object.entries(tableOf(graph, "types")).flatMap(([owner, declaration]) =>
    Object.entries(dig(declaration, "fields") ?? {}).map(([name, type]) => [`${owner}.${name}`, { type }]),
  );
  return Object.fromEntries(fields);
}

function renamedIn(table: Table, before: Graph, after: Graph): Respelling[] {
  const [olds, news] = [tableOf(before, table), tableOf(after, table)];
  const gone = Object.keys(olds).filter((name) => !Object.hasOwn(news, name));
  const come = Object.keys(news).filter((name) => !Object.hasOwn(olds, name));
  if (gone.length * come.length === 0 || gone.length * come.length > MOST_PAIRS) return [];
  const [oldTexts, newTexts] = [usingTexts(before, table), usingTexts(after, table)];
  const lost = [...oldTexts].filter(([text]) => !newTexts.has(text));

  const evidence = (respelling: Respelling): number => {
    const { from, to } = respelling;
    if (["type", "returns"].some((key) => dig(olds, from, key) !== dig(news, to, key))) return 0;
    if (namedIn(table, from).owner !== namedIn(table, to).owner) return 0;
    const followed = lost.filter(([, respelt]) => newTexts.has(respelt(respelling))).length;
    // A bare type is what every new declaration looks like.
    const isDistinctive = Object.keys(olds[from] ?? {}).some((key) => key !== "type");
    return followed + (isDistinctive && sameAt(olds[from], news[to], [table, to]) ? 0.5 : 0);
  };
  const ranked = gone
    .flatMap((from) => come.map((to) => ({ table, from, to })))
    .map((respelling) => ({ respelling, score: evidence(respelling) }))
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score);

  const found: Respelling[] = [];
  for (const { respelling } of ranked) {
    const { from, to } = respelling;
    const isFree = found.every((other) => other.from !== from && other.to !== to);
    if (isFree && isUnambiguous(before, table, from) && isUnambiguous(after, table, to)) found.push(respelling);
  }
  return found;
}

/** The declarations that seem to have another name: those whose uses followed, or that are otherwise just as they were. */
export function renamedDeclarations(before: Graph, after: Graph): Respelling[] {
  // A field is known by its type's name, and a declaration by its type.
  const types = renamedIn("types", before, after);
  const retyped = types.reduce(respell, before);
  return [...types, ...TABLES.flatMap((table) => (table === "types" ? [] : renamedIn(table, retyped, after)))];
}
