// Each team is a squad. A character whose graph disagrees with its team on a shared variable's type has another squad.

import { printType } from "../compiler/graph/value-types.ts";
import type { Variable } from "../compiler/language/code.ts";
import type { Squad, SquadSnapshot } from "../runtime/api.ts";
import type { SavedShared } from "../runtime/saving/format.ts";
import { createSquad } from "../runtime/squad.ts";
import type { Cast, CastPart } from "./cast.ts";
import { MONSTERS, present } from "./scene.ts";

/** By the key of each squad. */
export type SavedTeams = Map<string, SquadSnapshot>;

/** The type of each shared variable, as a file spells it. */
type SharedTypes = Map<string, string>;

const typesOf = ({ shared }: CastPart): SharedTypes => new Map(shared.map(({ name, type }) => [name, printType(type)]));

/** The first shared variable that has another type in the team. */
export function disagreement(team: SharedTypes, { shared }: CastPart): Variable | undefined {
  return shared.find(({ name, type }) => team.has(name) && team.get(name) !== printType(type));
}

/** The first character in the scene to declare a variable decides. One that is summoned may join any team. */
export function typesOfTeam({ scene, parts }: Pick<Cast, "scene" | "parts">, team: string): SharedTypes {
  const types: SharedTypes = new Map();
  const characters = present(scene.characters);
  const members = characters.filter((each) => !each.reserve && (each.team ?? MONSTERS) === team);
  for (const { id } of [...members, ...characters.filter((each) => each.reserve && (each.team ?? team) === team)]) {
    const part = parts.get(id);
    if (part && !disagreement(types, part)) for (const [name, type] of typesOf(part)) types.set(name, type);
  }
  return types;
}

/** An edit may have given a saved variable another type, and it then starts again from its default. */
function fitted(saved: SquadSnapshot, types: SharedTypes): SquadSnapshot {
  const variables = (saved.variables as SavedShared[]).filter(({ name, type }) => (types.get(name) ?? type) === type);
  return { ...saved, variables };
}

export class Teams {
  private readonly cast: Cast;
  private readonly saved: SavedTeams;
  private readonly types = new Map<string, SharedTypes>();
  private readonly squads = new Map<string, Squad>();

  constructor(cast: Cast, saved: SavedTeams = new Map()) {
    this.cast = cast;
    this.saved = saved;
  }

  squadFor(team: string, part: CastPart): Squad {
    const types = this.types.get(team) ?? typesOfTeam(this.cast, team);
    this.types.set(team, types);
    const isApart = disagreement(types, part) !== undefined;
    const key = JSON.stringify(isApart ? [team, part.key] : [team]);
    const saved = this.saved.get(key);
    const squad = this.squads.get(key) ?? createSquad(saved && fitted(saved, isApart ? typesOf(part) : types));
    this.squads.set(key, squad);
    return squad;
  }

  /** A squad that has no members yet keeps what was saved of it. */
  save(): SavedTeams {
    return new Map([...this.saved, ...Array.from(this.squads, ([key, squad]) => [key, squad.snapshot()] as const)]);
  }
}
