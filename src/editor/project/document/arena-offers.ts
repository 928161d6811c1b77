// The arena's host functions, events and types, for a graph that plays in a scene and has not declared them yet.

import { declarationsOf } from "../../../analysis/editing/graphs.ts";
import { patch } from "../../../analysis/editing/records.ts";
import { declaredIn, knownEvents } from "../../../analysis/names/declared.ts";
import type { HostOffers } from "../../../analysis/names/scope.ts";
import { ARENA_EVENTS, ARENA_HOST, type ArenaFunctionName, declarationOf } from "../../../arena/host.ts";
import { ARENA_TYPE_NAMES, typeDeclaration } from "../../../arena/objects.ts";
import { presentationOf, USUAL_ARGUMENTS } from "../../../arena/sentences.ts";
import { listParameters } from "../../../compiler/graph/parameters.ts";
import { resolveLink } from "../../../compiler/graph/paths.ts";
import type {
  EventDeclaration,
  Graph,
  HostDeclaration,
  PayloadField,
  ValueType,
} from "../../../compiler/graph/types.ts";
import { declaredName, parseType } from "../../../compiler/graph/value-types.ts";
import { isRecord, own } from "../../../compiler/graph/values.ts";
import { declareHost } from "../../../edits/declare.ts";
import { t } from "../../text/text.ts";
import { useWorkspace } from "../workspace.ts";

/** Whether the open file has a scene, or a character in another file's scene runs it. */
function playsInArena(file: Graph): boolean {
  const { files, path } = useWorkspace.getState();
  const castsIt = (home: string, scene: unknown): boolean =>
    isRecord(scene) &&
    Array.isArray(scene.characters) &&
    scene.characters.some((each) => typeof each?.graph === "string" && resolveLink(home, each.graph) === path);
  return file.scene !== undefined || [...files].some(([home, { graph }]) => castsIt(home, graph?.scene));
}

/** A graph's characters are of its owner's type, whatever that is called. */
function inFile(file: Graph, type: ValueType): ValueType {
  const { owner } = declarationsOf(file).graph;
  return typeof owner === "string" ? type.replace(/^Actor/, () => owner) : type;
}

/** Declares the arena's types among these. With the type of characters comes `self`. */
function withTypes(graph: Graph, file: Graph, used: readonly ValueType[]): Graph {
  const names = used.map((type) => declaredName(parseType(type)));
  const wanted = ARENA_TYPE_NAMES.filter((name) => names.includes(name));
  if (wanted.length === 0) return graph;
  const { graph: whole, homeOf } = declarationsOf(file, graph);
  const added = wanted
    .filter((name) => homeOf("types", name) === undefined)
    .map((name) => [
      name,
      own(graph.types, name) ?? own(file.types, name) ?? { ...typeDeclaration(name), note: t(`arena.type.${name}`) },
    ]);
  const owner = whole.owner === undefined ? wanted.find((name) => name === "Actor") : graph.owner;
  return patch(graph, {
    types: added.length > 0 ? { ...graph.types, ...Object.fromEntries(added) } : graph.types,
    owner,
  });
}

function offeredFunctions(file: Graph): Map<string, HostDeclaration> {
  const offer = (name: ArenaFunctionName): HostDeclaration => {
    const { params, returns } = declarationOf(ARENA_HOST[name]);
    // A patrol has no end, and nor has an empty preview.
    const preview = name === "patrol" ? "" : undefined;
    return {
      params: listParameters(params).map((param) => ({ ...param, ...own(USUAL_ARGUMENTS, param.name) })),
      returns: returns && inFile(file, returns),
      preview,
      ...presentationOf(name),
      note: t(`arena.host.${name}`),
    };
  };
  return new Map((Object.keys(ARENA_HOST) as ArenaFunctionName[]).map((name) => [name, offer(name)]));
}

export function hostOffers(file: Graph): HostOffers | undefined {
  if (!playsInArena(file)) return undefined;
  const functions = offeredFunctions(file);
  const actor = inFile(file, "Actor");
  return {
    functions,
    self: declarationsOf(file).graph.owner === undefined ? { type: actor, note: t("arena.self") } : undefined,
    declare(graph, name) {
      const declaration = functions.get(name);
      if (!declaration) return withTypes(graph, file, [actor]);
      const used = [declaration.returns ?? [], ARENA_HOST[name as ArenaFunctionName].needsTypes ? actor : []];
      return declareHost(withTypes(graph, file, used.flat()), name, declaration);
    },
    usualArgument: (host, parameter) => (own(ARENA_HOST, host) ? own(USUAL_ARGUMENTS, parameter)?.default : undefined),
  };
}

function offeredEvents(file: Graph): Map<string, EventDeclaration> {
  const declared = declaredIn(file, "events");
  const fields = declared.flatMap(({ declaration }) => listParameters(declaration.payload));
  const names = playsInArena(file) ? (Object.keys(ARENA_EVENTS) as (keyof typeof ARENA_EVENTS)[]) : [];
  // A field has one type throughout a graph, and a character may be held as any type of object.
  const fitted = ({ name, type }: PayloadField): PayloadField | undefined => {
    const known = fields.find((each) => each.name === name)?.type ?? inFile(file, type);
    return parseType(known).kind === parseType(type).kind ? { name, type: known } : undefined;
  };
  return new Map(
    names.flatMap((name) => {
      const event: EventDeclaration = ARENA_EVENTS[name];
      const payload = listParameters(event.payload).map(fitted);
      if (!payload.every((field) => field !== undefined) || declared.some((each) => each.name === name)) return [];
      return [[name, { ...(event.payload && { payload }), note: t(`arena.event.${name}`) }] as const];
    }),
  );
}

/** The events that a graph could wait for: its own, and then the arena's. */
export function eventsOnOffer(file: Graph): Map<string, EventDeclaration> {
  const known = knownEvents(file).map(({ name, declaration }) => [name, declaration] as const);
  return new Map([...known, ...offeredEvents(file)]);
}

/** Declares those of the arena's events that a graph of the file waits for, so that their fields are there to use. */
export function withArenaEvents(graph: Graph, file: Graph): Graph {
  const awaited = new Set(knownEvents(graph).map(({ name }) => name));
  const added = [...offeredEvents(file)].filter(([name]) => awaited.has(name));
  if (added.length === 0) return graph;
  const used = added.flatMap(([, { payload }]) => listParameters(payload).map(({ type }) => type));
  return { ...withTypes(graph, file, used), events: { ...graph.events, ...Object.fromEntries(added) } };
}
