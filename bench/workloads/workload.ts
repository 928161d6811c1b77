import { walkNodes } from "../../src/compiler/graph/nodes.ts";
import { type Agent, type Graph, type Host, type LoadOptions, load } from "../../src/runtime/index.ts";

export const DT = 1 / 64;
const WORK = /work \+= (\d+)/g;

/** Some number of characters with one AI. */
export interface Crowd {
  tick(): void;
  /** The work that they have done, which depends on every decision that they made. */
  checksum(): number;
}

export type Contender = (count: number) => Crowd;

/** The game's side of a character. */
export interface Owner {
  work: number;
  progress: number;
}

/** One AI, written for statewood and for each of the others. */
export interface Workload {
  name: string;
  /** Its work is done by statements `work += n`, which the variant with host calls turns into `act(n)`. */
  graph: Omit<Graph, "statewood"> & Partial<Graph>;
  host?: Host<Owner>;
  /** Starting values, which put the characters out of step with each other. */
  values(index: number): Record<string, number>;
  /** The event that a character gets before a tick, if any. */
  event?(index: number, tick: number): string | undefined;
  byHand: Contender;
  peers?: Record<string, Contender>;
}

export function numbers(...names: string[]): NonNullable<Graph["blackboard"]> {
  return Object.fromEntries(names.map((name) => [name, { type: "number" }]));
}

export function many<T>(count: number, make: (index: number) => T): T[] {
  return Array.from({ length: count }, (_, index) => make(index));
}

/** A number below `limit` that looks random, so that the processor cannot learn the order of the characters' states. */
export function scatter(index: number, limit: number): number {
  const mixed = Math.imul(index + limit, 0x9e3779b1);
  return (Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b) >>> 8) % limit;
}

export function total(characters: readonly { work: number }[]): number {
  return characters.reduce((sum, each, index) => sum + each.work * ((index % 7) + 1), 0);
}

export interface Manner {
  /** What does the work: a host function, its preview, or code that is bound to each node. */
  through?: "host" | "previews" | "bind";
  interpret?: boolean;
  /** Agents outside a group, each ticked by a call of its own. */
  oneByOne?: boolean;
  /** The size of each of many groups. */
  squads?: number;
}

function loadBound(workload: Workload, graph: Graph): ReturnType<typeof load<Owner>> {
  const bind: NonNullable<LoadOptions<Owner>["bind"]> = {};
  for (const { node } of walkNodes(graph.root)) {
    node.update = node.update?.replace(WORK, (_, digits) => {
      const amount = Number(digits);
      bind[node.id] = {
        update(_dt, ctx) {
          ctx.owner.work += amount;
        },
      };
      return "";
    });
  }
  return load<Owner>(JSON.stringify(graph), { host: workload.host, bind });
}

export function loadWorkload(workload: Workload, { through, interpret }: Manner = {}): ReturnType<typeof load<Owner>> {
  const graph: Graph = { statewood: 1, ...workload.graph };
  if (!through) return load<Owner>(graph, { host: workload.host, interpret });
  if (through === "bind") return loadBound(workload, structuredClone(graph));
  const text = JSON.parse(JSON.stringify(graph).replace(WORK, "act($1)")) as Graph;
  text.host = { ...graph.host, act: { params: { amount: "number" }, preview: "work += amount" } };
  if (through === "previews") return load<Owner>(text, { host: workload.host, previews: true });
  const host: Host<Owner> = {
    ...workload.host,
    act: (ctx, amount) => {
      ctx.owner.work += amount;
    },
  };
  return load<Owner>(text, { host, interpret });
}

export function statewood(workload: Workload, manner: Manner = {}): Contender {
  return (count) => {
    const loaded = loadWorkload(workload, manner);
    const { squads = count } = manner;
    const groups = many(count / squads, () => loaded.group());
    const owners = many(count, () => ({ work: 0, progress: 0 }));
    const agents: Agent<Owner>[] = owners.map((owner, index) =>
      (manner.oneByOne ? loaded : groups[Math.floor(index / squads)]!).spawn({
        owner,
        blackboard: workload.values(index),
      }),
    );
    const { event } = workload;
    let ticks = 0;
    return {
      tick() {
        for (let index = 0; event && index < count; index++) {
          const name = event(index, ticks);
          if (name) agents[index]!.send(name);
        }
        ticks++;
        if (manner.oneByOne) for (const agent of agents) agent.tick(DT);
        else for (const group of groups) group.tick(DT);
      },
      checksum: () => total(agents.map(({ owner, blackboard }) => ({ work: owner.work + blackboard.work }))),
    };
  };
}
