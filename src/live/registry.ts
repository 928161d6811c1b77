// The game's agents, found afresh whenever they are asked for, so that spawning and ticking cost nothing more.

import type { Agent, Group } from "../runtime/api.ts";
import { isAgent, isGroup, membersOf } from "../runtime/inspect.ts";
import type { AgentSource, AttachOptions } from "./options.ts";

/** What one key of the game's object holds at the moment. */
export interface AgentList {
  key: string;
  group: Group | undefined;
  agents: readonly Agent[];
}

/** A game may give each agent that it ever spawns a name of its own. Past this many, they are numbered instead. */
const MOST_STEMS = 20_000;

export function isAmong(agent: Agent, lists: readonly AgentList[]): boolean {
  return lists.some(({ agents }) => agents.includes(agent));
}

export class AgentRegistry {
  private readonly sources: Record<string, AgentSource>;
  private readonly nameAgent: AttachOptions["nameAgent"];
  private readonly names = new WeakMap<Agent, string>();
  private readonly sought = new WeakSet<Agent>();
  private readonly stems = new Map<string, { first: WeakRef<Agent>; count: number }>();
  private uncounted = 0;

  constructor(sources: Record<string, AgentSource>, nameAgent: AttachOptions["nameAgent"]) {
    this.sources = sources;
    this.nameAgent = nameAgent;
  }

  lists(): AgentList[] {
    return Object.entries(this.sources).map(([key, source]) => {
      const held = (typeof source === "function" ? source() : source) ?? [];
      if (isGroup(held)) return { key, group: held, agents: membersOf(held) };
      const agents = isAgent(held) ? [held] : Array.from(held as Iterable<unknown>);
      if (agents.every(isAgent)) return { key, group: undefined, agents };
      throw new TypeError(`attach: "${key}" holds something that is not an agent of this copy of statewood.`);
    });
  }

  /** Each agent with its name, which it keeps and no other has. Only those that are reached are named. */
  *named(lists: readonly AgentList[]): Generator<[Agent, string]> {
    for (const { key, agents } of lists) {
      for (const agent of agents) {
        if (!this.names.has(agent)) this.names.set(agent, this.invent(agent, key, lists));
        yield [agent, this.names.get(agent)!];
      }
    }
  }

  /** The name of any agent that is listed. Naming all up to it is done only once for each. */
  nameOf(wanted: Agent): string | undefined {
    if (!this.names.has(wanted) && !this.sought.has(wanted)) {
      for (const [agent] of this.named(this.lists())) if (agent === wanted) break;
      this.sought.add(wanted);
    }
    return this.names.get(wanted);
  }

  find(wanted: string, lists: readonly AgentList[]): Agent | undefined {
    for (const [agent, name] of this.named(lists)) if (name === wanted) return agent;
    return undefined;
  }

  private invent(agent: Agent, key: string, lists: readonly AgentList[]): string {
    const given = this.nameAgent?.(agent) ?? agent.owner?.name;
    const stem = typeof given === "string" && given !== "" ? given : key;
    const used = this.stems.get(stem);
    if (!used && this.stems.size >= MOST_STEMS) return `${stem} ##${++this.uncounted}`;
    const first = used?.first.deref();
    if (used && (used.count > 1 || (first && isAmong(first, lists)))) return `${stem} #${++used.count}`;
    // A character that is one of a kind has its name again when its level restarts, and so is watched again.
    if (first) this.names.delete(first);
    this.stems.set(stem, { first: new WeakRef(agent), count: 1 });
    return stem;
  }
}
