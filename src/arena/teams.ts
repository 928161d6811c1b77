// Gives the characters of one team that run one graph a single value of each `shared` variable, as a game's group has.
// They are not a real group, since one agent's recording has to hold its mates' writes among its inputs.

import { printType } from "../compiler/graph/value-types.ts";
import { type SharedCell, sharedCellsOf } from "../runtime/inspect.ts";
import { sameValue } from "../runtime/recording/inputs.ts";
import { type Actor, ifTaken } from "./actor.ts";
import type { Body } from "./body.ts";
import type { CastPart } from "./cast.ts";

interface SharedWrite {
  /** An edit may since have given the variable another. */
  type: string;
  value: unknown;
  /** Counts the writes of all teams. */
  number: number;
  /** The character that wrote it. */
  by: string;
}

export interface SavedTeams {
  writes: number;
  /** By team, the last write to each variable. */
  latest: Map<string, Map<string, SharedWrite>>;
  /** By character, the last write that it has been told of. */
  heard: Map<string, number>;
  /** By character, the last write of a mate's to each variable that it has been told of. */
  told: Map<string, Map<string, SharedWrite>>;
}

const teamOf = ({ team }: Body, { key }: CastPart): string => key + team;

export class TeamVariables {
  readonly state: SavedTeams;

  constructor(saved?: SavedTeams) {
    this.state = structuredClone(saved) ?? { writes: 0, latest: new Map(), heard: new Map(), told: new Map() };
  }

  /** What a newcomer's spawn starts from. It hears nothing of a flag that was set before it came. */
  valuesFor(body: Body, part: CastPart): CastPart["values"] {
    const latest = this.state.latest.get(teamOf(body, part));
    const known = part.shared.filter(
      ({ name, type }) => type.kind !== "flag" && latest?.get(name)?.type === printType(type),
    );
    return Object.fromEntries(known.map(({ name }) => [name, latest!.get(name)!.value]));
  }

  /** Passes on what an actor was given at its spawn, or wrote in it. */
  join(actor: Actor): void {
    this.tellOf(actor, ({ given }) => given);
  }

  /** Tells an actor what its mates have written, lets it act, and passes on what it wrote. */
  around(actor: Actor, act: () => void): void {
    const { agent, body, part } = actor;
    if (part.shared.length === 0) {
      act();
      return;
    }
    const heard = this.state.heard.get(body.id) ?? 0;
    const latest = this.state.latest.get(teamOf(body, part));
    for (const { name } of part.shared) {
      const write = latest?.get(name);
      if (!write || write.number <= heard) continue;
      ifTaken(() => Reflect.set(agent.blackboard, name, write.value));
      const { told } = this.state;
      told.set(body.id, (told.get(body.id) ?? new Map()).set(name, write));
    }
    // A flag can be set and used up within one tick, which only its cell's count shows.
    const before = sharedCellsOf(agent).map(({ value }) => value);
    act();
    this.tellOf(actor, ({ value }, at) => !Object.is(value, before[at]));
  }

  /** The mate whose write gave a character's variable that value. */
  mateWhoWrote(who: string, name: string, value: unknown): string | undefined {
    const write = this.state.told.get(who)?.get(name);
    return write && sameValue(write.value, value) ? write.by : undefined;
  }

  private tellOf({ agent, body, part }: Actor, isWritten: (cell: SharedCell, at: number) => boolean): void {
    const { state } = this;
    const team = teamOf(body, part);
    for (const [at, cell] of sharedCellsOf(agent).entries()) {
      if (!isWritten(cell, at)) continue;
      const value = cell.type.kind === "flag" ? (cell.value as number) > 0 : cell.value;
      const latest = state.latest.get(team) ?? new Map<string, SharedWrite>();
      const { name } = part.shared[at]!;
      state.latest.set(
        team,
        latest.set(name, { type: printType(cell.type), value, number: ++state.writes, by: body.id }),
      );
      // A flag is also written by being used up, which hides nothing of who had set it.
      if (cell.type.kind !== "flag") state.told.get(body.id)?.delete(name);
    }
    state.heard.set(body.id, state.writes);
  }
}
