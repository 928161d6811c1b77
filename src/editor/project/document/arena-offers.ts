// The arena's host functions and events, for a graph that has a scene and has not declared them yet.

import { declaredIn, knownEvents } from "../../../analysis/names/declared.ts";
import type { HostOffers } from "../../../analysis/names/scope.ts";
import { ARENA_EVENTS, ARENA_HOST, type ArenaFunctionName, declarationOf } from "../../../arena/host.ts";
import { listParameters } from "../../../compiler/graph/parameters.ts";
import type { EventDeclaration, Graph, HostDeclaration } from "../../../compiler/graph/types.ts";
import { own } from "../../../compiler/graph/values.ts";
import { t } from "../../text/text.ts";

function offeredFunctions(file: Graph): Map<string, HostDeclaration> {
  const names = file.scene === undefined ? [] : (Object.keys(ARENA_HOST) as ArenaFunctionName[]);
  const offer = (name: ArenaFunctionName): HostDeclaration => ({
    ...declarationOf(ARENA_HOST[name]),
    // A patrol has no end, and nor has an empty preview.
    ...(name === "patrol" && { preview: "" }),
    note: t(`arena.host.${name}`),
  });
  return new Map(names.map((name) => [name, offer(name)]));
}

/** Values that do something in the starter scene, where a speed or a range of 0 would not. */
const USUAL_ARGUMENTS = {
  speed: 3,
  range: 6,
  angle: 90,
  radius: 8,
  within: 1,
  until: 8,
  reach: 2,
  damage: 10,
  seconds: 1,
};

export function hostOffers(file: Graph): HostOffers {
  return {
    functions: offeredFunctions(file),
    usualArgument: (host, parameter) =>
      file.scene !== undefined && own(ARENA_HOST, host) ? own(USUAL_ARGUMENTS, parameter) : undefined,
  };
}

function offeredEvents(file: Graph): Map<string, EventDeclaration> {
  const declared = declaredIn(file, "events");
  const fields = declared.flatMap(({ declaration }) => listParameters(declaration.payload));
  const names = file.scene === undefined ? [] : (Object.keys(ARENA_EVENTS) as (keyof typeof ARENA_EVENTS)[]);
  return new Map(
    names.flatMap((name) => {
      const event: EventDeclaration = ARENA_EVENTS[name];
      // A field has one type throughout a graph.
      const clashes = listParameters(event.payload).some((offered) =>
        fields.some(({ name, type }) => name === offered.name && type !== offered.type),
      );
      const isTaken = clashes || declared.some((each) => each.name === name);
      return isTaken ? [] : [[name, { ...event, note: t(`arena.event.${name}`) }] as const];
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
  return added.length === 0 ? graph : { ...graph, events: { ...graph.events, ...Object.fromEntries(added) } };
}
