// Every place where a file writes a name. Finding uses and renaming both start here.

import { heldNames, holdingIn } from "../../compiler/editing/held-names.ts";
import { walkNodes } from "../../compiler/graph/nodes.ts";
import { resolveLink } from "../../compiler/graph/paths.ts";
import type { Path, Place } from "../../compiler/graph/problem.ts";
import { blanksIn, sentencesIn } from "../../compiler/graph/says.ts";
import { typeUses } from "../../compiler/graph/type-uses.ts";
import type { Graph } from "../../compiler/graph/types.ts";
import { usedFiles } from "../../compiler/graph/uses.ts";
import { OWNER_NAME } from "../../compiler/language/code.ts";
import { valueAt, valueIn } from "../editing/address.ts";
import { declarationsOf, graphsOf } from "../editing/graphs.ts";
import { filesBehind, replacementsIn } from "../editing/links.ts";
import { calledName, matchPaths } from "./code.ts";
import { codeMentions } from "./code-mentions.ts";
import { contextEntry, eventMentions, isDefined, type Mention, type Named, namedKey, parameterOwner } from "./names.ts";
import { fieldValuePaths, holdersOfValues, objectPaths, objectValues } from "./object-types.ts";
import { fileSymbols } from "./scope.ts";

const STEP = "scenarios.*.steps.*";

/** Where names are keys. The first pattern of each kind is where it is declared. */
const KEYED: readonly [Named["kind"], ...string[]][] = [
  [
    "variable",
    "blackboard.*",
    "variants.*.values.*",
    "scenarios.*.blackboard.*",
    `${STEP}.set.*`,
    `${STEP}.expect.blackboard.*`,
  ],
  ["field", "events.*.payload.*", `${STEP}.send.*.payload.*`],
  ["host", "host.*", "scenarios.*.host.*", `${STEP}.host.*`],
  ["event", "events.*"],
  ["condition", "conditions.*"],
  ["curve", "curves.*"],
  ["query", "queries.*"],
  ["parameter", "queries.*.params.*"],
  ["variant", "variants.*"],
  ["invariant", "invariants.*"],
  ["type", "types.*"],
  ["claim", "claims.*", "scenarios.*.others.*", `${STEP}.others.*`],
  ["parameter", "host.*.params.*"],
  ["parameter", "conditions.*.params.*"],
];

/** Where the list form of a payload or of parameters declares names. */
const LISTED: readonly [Named["kind"], string][] = [
  ["field", "events.*.payload.*.name"],
  ["parameter", "host.*.params.*.name"],
  ["parameter", "conditions.*.params.*.name"],
  ["parameter", "queries.*.params.*.name"],
];

const VARIANT_NAMES = ["scenarios.*.variant", "scene.characters.*.variant", "variants.*.extends"].flatMap((path) => [
  path,
  `${path}.*`,
]);

/** Where a node's values are names. */
const IN_NODES: readonly [Named["kind"], ...string[]][] = [
  ["claim", "claim", "claim.name"],
  ["tag", "tags.*"],
];

const EVENTS_IN_NODES = ["transitions.*.event", "listen.*.event", "event"].flatMap((path) => [path, `${path}.*`]);

function keyMentions(kind: Named["kind"], place: Place, declares: boolean): Mention[] {
  const key = String(place.path.at(-1));
  const rest = { place, isKey: true, declares };
  if (kind === "event") return eventMentions(key, rest);
  const name = kind === "host" && !declares ? key.split("(")[0]!.trimEnd() : key;
  const file =
    isDefined(kind) || kind === "variant" || kind === "invariant" || kind === "parameter" ? place.file : undefined;
  const owner = kind === "parameter" ? parameterOwner(place.path) : undefined;
  return [{ ...rest, named: { kind, name, file, owner }, suffix: key.slice(name.length) }];
}

function textsAt(holder: unknown, patterns: readonly string[]): [Path, string][] {
  return patterns
    .flatMap((pattern) => matchPaths(holder, pattern))
    .map((path): [Path, unknown] => [path, valueIn(holder, path)])
    .filter((entry): entry is [Path, string] => typeof entry[1] === "string");
}

/** The names in a query that are neither keys nor code: its candidate's, and those of its scores' curves. */
function queryMentions(graph: Graph, file: string | undefined): Mention[] {
  const candidates = textsAt(graph, ["queries.*.each"]).map(([path, name]): Mention => {
    return {
      named: { kind: "parameter", name, file, owner: parameterOwner(path) },
      place: { file, path },
      declares: true,
    };
  });
  const curves = textsAt(graph, ["queries.*.scores.*.curve"]).map(
    ([path, name]): Mention => ({ named: { kind: "curve", name, file }, place: { file, path } }),
  );
  return [...candidates, ...curves];
}

/** The blanks of sentences. A graph's own stand for entries of its root's context. */
function blankMentions(graph: Graph, file: string | undefined): Mention[] {
  const holders: Path[] = [[], ...["host.*", "conditions.*", "queries.*"].flatMap((each) => matchPaths(graph, each))];
  return holders.flatMap((holder) =>
    sentencesIn(valueIn(graph, [...holder, "says"])).flatMap(([path, sentence]) =>
      blanksIn(sentence).map(({ name, start, end }): Mention => {
        const named: Named =
          holder.length === 0
            ? contextEntry(graph, file, graph.root.id, name)
            : { kind: "parameter", name, file, owner: parameterOwner(holder) };
        return { named, place: { file, path: [...holder, ...path], start, end } };
      }),
    ),
  );
}

/** A shared file is read with each graph that uses it. */
const lastInData = new WeakMap<object, { file: string | undefined; mentions: Mention[] }>();

function dataMentions(graph: Graph, file: string | undefined): Mention[] {
  const known = lastInData.get(graph);
  if (!known || known.file !== file) lastInData.set(graph, { file, mentions: findInData(graph, file) });
  return lastInData.get(graph)!.mentions;
}

function findInData(graph: Graph, file: string | undefined): Mention[] {
  const keys = KEYED.flatMap(([kind, ...patterns]) =>
    patterns.flatMap((pattern, index) =>
      matchPaths(graph, pattern)
        .filter((path) => typeof path.at(-1) === "string")
        .flatMap((path) => keyMentions(kind, { file, path }, index === 0)),
    ),
  );
  const listed = LISTED.flatMap(([kind, pattern]) =>
    textsAt(graph, [pattern])
      .filter(([path]) => typeof path.at(-2) === "number")
      .map(([path, name]): Mention => {
        const named = kind === "field" ? { kind, name } : { kind, name, file, owner: parameterOwner(path) };
        return { named, place: { file, path }, declares: true };
      }),
  );
  const heard = [...walkNodes(graph.root)].flatMap(({ node }) =>
    textsAt(node, EVENTS_IN_NODES).flatMap(([path, name]) =>
      eventMentions(name, { place: { file, node: node.id, path } }),
    ),
  );
  const held = [...walkNodes(graph.root)].flatMap(({ node }) =>
    IN_NODES.flatMap(([kind, ...patterns]) =>
      textsAt(node, patterns).map(
        ([path, name]): Mention => ({ named: { kind, name }, place: { file, node: node.id, path } }),
      ),
    ),
  );
  const sent = textsAt(graph, [`${STEP}.send.*`, `${STEP}.send.*.name`]).flatMap(([path, name]) =>
    eventMentions(name, { place: { file, path } }),
  );
  const called = textsAt(graph, [`${STEP}.expect.calls.*`]).map(([path, call]): Mention => {
    const name = calledName(call);
    const start = call.indexOf(name);
    return { named: { kind: "host", name }, place: { file, path, start, end: start + name.length } };
  });
  // A character that names another graph uses that one's names.
  const isOwn = (path: Path): boolean => path[0] !== "scene" || !valueIn(graph, [...path.slice(0, 3), "graph"]);
  const values = matchPaths(graph, "scene.characters.*.values.*")
    .filter(isOwn)
    .flatMap((path) => keyMentions("variable", { file, path }, false));
  const variants = textsAt(graph, VARIANT_NAMES)
    .filter(([path]) => isOwn(path))
    .map(([path, name]): Mention => ({ named: { kind: "variant", name, file }, place: { file, path } }));
  return [...keys, ...listed, ...heard, ...held, ...sent, ...called, ...values, ...variants];
}

/** The context variables that variants set. An id may lead through links, to another file's node. */
function variantContextMentions(graphs: ReadonlyMap<string | undefined, Graph>, file: string | undefined): Mention[] {
  const graph = graphs.get(file)!;
  return matchPaths(graph, "variants.*.context.*.*").flatMap((path) => {
    const ids = String(path[3]).split("/");
    const node = ids.pop()!;
    const inVariant = (id: string): string | undefined => {
      const link = valueIn(graph, [...path.slice(0, 2), "links", id]);
      return typeof link === "string" ? resolveLink(file, link) : undefined;
    };
    const homes = [file, ...filesBehind(graphs, file, ids, inVariant)];
    if (homes.length <= ids.length) return [];
    const home = homes.at(-1);
    const holder = graphs.get(home);
    return holder
      ? { named: contextEntry(holder, home, node, String(path[4])), place: { file, path }, isKey: true }
      : [];
  });
}

/** The uses of declared types, and the names of objects and fields wherever those are keys. */
function objectMentions(graph: Graph, file: string | undefined, holdersAt: (path: Path) => string[]): Mention[] {
  const uses = typeUses(graph).map(({ node, path, written, name }): Mention => {
    const start = written.indexOf(name, written.indexOf("<") + 1);
    return { named: { kind: "type", name }, place: { file, node, path, start, end: start + name.length } };
  });
  const member = (path: Path, owner: string, declares: boolean): Mention => {
    return {
      named: { kind: "member", name: String(path.at(-1)), owner },
      place: { file, path },
      isKey: true,
      declares,
    };
  };
  return [
    ...uses,
    // A claim's key is given as text, which for an object is its name.
    ...[...objectPaths(graph), ...["scenarios.*", STEP].flatMap((each) => matchPaths(graph, `${each}.others.*.*`))].map(
      (path): Mention => {
        const named: Named = { kind: "object", name: String(path.at(-1)) };
        return { named, place: { file, path }, isKey: true, declares: path.length === 2 && named.name !== OWNER_NAME };
      },
    ),
    ...matchPaths(graph, "types.*.fields.*").map((path) => member(path, String(path[1]), true)),
    ...fieldValuePaths(graph).flatMap((path) => holdersAt(path).map((owner) => member(path, owner, false))),
  ];
}

/** Text that meets `event.name` by way of variables. Other text that those hold, such as `'none'`, is no event. */
function heldEventMentions(graphs: ReadonlyMap<string | undefined, Graph>, whole: Graph, others: Mention[]): Mention[] {
  const holding = holdingIn(whole, "event");
  const events = new Set(others.flatMap(({ named }) => (named.kind === "event" ? named.name : [])));
  const mentions = [...graphs].flatMap(([file, graph]) =>
    heldNames(graph, holding).flatMap(({ name, ...at }) => {
      const mark = at.start === undefined ? undefined : (String(valueAt(graph, at))[at.start] as "'");
      return eventMentions(name, { place: { ...at, file }, mark });
    }),
  );
  return mentions.filter(({ named }) => events.has(named.name));
}

/** The table and the entry that declare something which stops at a link's edge, and which a shared file can pass on. */
function entryOf({ kind, name, owner }: Named): Path | undefined {
  if (kind === "parameter") return [owner!.slice(0, owner!.indexOf("/")), owner!.slice(owner!.indexOf("/") + 1)];
  const table = kind === "variant" ? "variants" : isDefined(kind) && KEYED.find(([each]) => each === kind)![1];
  return table ? [table.split(".")[0]!, name] : undefined;
}

/**
 * What a graph takes from a shared file is named by that file. Where several of the files that it sees declare one
 * name, each spot means all of those declarations, so that they are renamed together. A variant applies in linked files too.
 */
function withSharedHomes(mentions: Mention[], graphs: ReadonlyMap<string | undefined, Graph>): Mention[] {
  const visibleFrom = new Map<string | undefined, Set<string | undefined>>();
  for (const [path, graph] of graphs) {
    const seen = [...usedFiles(graph, path, (each) => graphs.get(each)).keys(), path];
    if (seen.length > 1) visibleFrom.set(path, new Set(seen));
  }
  if (graphs.size === 1) return mentions;
  return mentions.flatMap((mention) => {
    const { named, declares } = mention;
    const entry = entryOf(named);
    if (!entry) return mention;
    const declaresIt = (path: string | undefined): boolean => valueIn(graphs.get(path), entry) !== undefined;
    const viewers = declares ? [...visibleFrom.values()] : [visibleFrom.get(named.file) ?? new Set<string>()];
    const seen = new Set(
      named.kind === "variant" ? graphs.keys() : viewers.flatMap((each) => (each.has(named.file) ? [...each] : [])),
    );
    const homes = [...seen].filter(declaresIt);
    return homes.length === 0 ? mention : homes.map((file) => ({ ...mention, named: { ...named, file } }));
  });
}

export function spotKey({ place: { file, node, path, start }, isKey }: Mention): string {
  return JSON.stringify([file, node, path, start, isKey]);
}

/** A name being typed is checked against the same file at each keystroke. */
const lastFound = new WeakMap<Graph, { path: string | undefined; mentions: readonly Mention[] }>();

/** `path` is the file's own, if it lies in a folder. A spot is listed once for each thing that it can mean. */
export function mentionsIn(file: Graph, path?: string): readonly Mention[] {
  const known = lastFound.get(file);
  if (known && known.path === path) return known.mentions;
  const graphs = graphsOf(file, path);
  const shared = fileSymbols(file);
  const holdersAt = holdersOfValues(file);
  const replacements = replacementsIn(graphs);
  const written = [...graphs].flatMap(([at, graph]) => [
    ...codeMentions(graph, at, shared, declarationsOf(file, graph, path), replacements),
    ...dataMentions(graph, at),
    ...objectMentions(graph, at, holdersAt),
    ...queryMentions(graph, at),
    ...blankMentions(graph, at),
    ...variantContextMentions(graphs, at),
  ]);
  const mentions = withSharedHomes(written, graphs);
  for (const { name, place, mark } of objectValues(file, path))
    mentions.push({
      named: { kind: "object", name },
      place,
      mark,
      isKey: mark !== undefined && typeof place.path.at(-1) === "string",
    });
  mentions.push(...heldEventMentions(graphs, file, mentions));
  lastFound.set(file, { path, mentions });
  return mentions;
}

export function distinctSpots(mentions: readonly Mention[]): Mention[] {
  return [...new Map(mentions.map((mention) => [spotKey(mention), mention])).values()];
}

/** The places that use something, leaving out its declarations unless they are asked for. */
export function findUses(file: Graph, named: Named, path?: string, withDeclarations = false): Place[] {
  const key = namedKey(named);
  const uses = mentionsIn(file, path).filter(
    (each) => each.named.name === named.name && (withDeclarations || !each.declares) && namedKey(each.named) === key,
  );
  return distinctSpots(uses).map(({ place }) => place);
}
