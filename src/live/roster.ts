// The game's agents, found afresh whenever they are asked for, so that spawning and ticking cost nothing more.
import type { Agent } from "../runtime/api.ts";
import type { Body } from "../runtime/engine/model.ts";
import { LiveAgent } from "../runtime/game/agent.ts";
import { LiveGroup } from "../runtime/game/group.ts";
import { StandIns } from "../runtime/recording/stand-ins.ts";
import type { AgentSource, AttachOptions } from "./options.ts";

/** What one key of the game's object holds at the moment. */
export interface Squad {
  key: string;
  group: LiveGroup | undefined;
  agents: readonly Body[];
}

export class Roster {
  private readonly sources: Record<string, AgentSource>;
  private readonly names: StandIns;
  private key = "";

  constructor(sources: Record<string, AgentSource>, nameAgent: AttachOptions["nameAgent"]) {
    this.sources = sources;
    this.names = new StandIns((agent: Agent) => {
      const name = nameAgent?.(agent) ?? agent.owner?.name;
      return typeof name === "string" && name !== "" ? name : this.key;
    });
  }

  squads(): Squad[] {
    return Object.entries(this.sources).map(([key, source]) => {
      const held = (typeof source === "function" ? source() : source) ?? [];
      if (held instanceof LiveGroup) return { key, group: held, agents: held.agents };
      const agents = held instanceof LiveAgent ? [held] : Array.from(held as Iterable<unknown>);
      if (agents.every((agent) => agent instanceof LiveAgent)) return { key, group: undefined, agents };
      throw new TypeError(`attach: "${key}" holds something that is not an agent of this copy of statewood.`);
    });
  }

  /** An agent keeps the name that it is first given, and no other ever has it. */
  nameOf(agent: Body, { key }: Squad): string {
    this.key = key;
    return this.names.replace("ref", agent) as string;
  }

  find(name: string, squads: readonly Squad[]): Body | undefined {
    for (const squad of squads) {
      const found = squad.agents.find((agent) => this.nameOf(agent, squad) === name);
      if (found) return found;
    }
    return undefined;
  }
}
