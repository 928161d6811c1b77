// Sound random graphs, and the six faults to plant in them, each spelt in several ways.

import type { Graph, State } from "../../../compiler/graph/types.ts";
import { Dice } from "../../../runtime/testing/dice.ts";
import { statesIn } from "../../../runtime/testing/random-graph.ts";

type Comparison = "<" | ">";

class Planter {
  readonly graph: Graph = { statewood: 1, blackboard: {}, conditions: {}, host: {}, root: { id: "Root" } };
  readonly dice: Dice;
  private count = 0;

  constructor(seed: number) {
    this.dice = new Dice(seed);
  }

  name(prefix: string): string {
    return `${prefix}${this.count++}`;
  }

  /** A new number for the game to set: a variable, a host function, or a distance. */
  input(): string {
    const name = this.name("v");
    const kind = this.dice.between(0, 4);
    if (kind === 0) this.graph.host![name] = { returns: "number" };
    else this.graph.blackboard![name] = { type: kind === 1 ? "vector" : "number" };
    return kind === 0 ? `${name}()` : kind === 1 ? `distance(${name}, vec(1, 2))` : name;
  }

  test(input: string, op: Comparison, bound: number): string {
    const other = op === "<" ? ">" : "<";
    const named = (text: string): string => {
      const name = this.name("c");
      this.graph.conditions![name] = text;
      return name;
    };
    return this.dice.pick([
      () => `${input} ${op} ${bound}`,
      () => `${bound} ${other} ${input}`,
      () => `!(${input} ${other}= ${bound})`,
      () => `${input} * 2 - 1 ${op} ${bound * 2 - 1}`,
      () => named(`not (${bound} ${op}= ${input})`),
      () => {
        const name = this.name("k");
        this.graph.blackboard![name] = { type: "number", const: true, default: bound };
        return `${input} ${op} ${name}`;
      },
    ])();
  }

  /** A ring of states that wait, react to events, or keep a proper gap. Some are rings themselves. */
  ring(size: number, depth: number): State[] {
    const { dice } = this;
    const states = Array.from({ length: size }, (): State => ({ id: this.name("S") }));
    for (const [at, state] of states.entries()) {
      const to = states[(at + 1) % size]!.id;
      const isSlow = at === size - 1 || dice.chance(0.5);
      const slow = dice.pick([{ after: dice.between(1, 3) }, { event: this.name("e") }]);
      state.transitions = [{ to, ...(isSlow ? slow : { when: this.test(this.input(), ">", 4) }) }];
      if (depth > 0 && dice.chance(0.3)) {
        state.transitions = [{ to, event: this.name("e") }];
        state.children = dice.chance(0.4) ? this.pair(3, 5) : this.ring(dice.between(2, 4), depth - 1);
      }
    }
    return states;
  }

  pair(enterUnder: number, leaveOver: number): State[] {
    const [far, near, input] = [this.name("S"), this.name("S"), this.input()];
    return [
      { id: far, transitions: [{ to: near, when: this.test(input, "<", enterUnder) }] },
      { id: near, transitions: [{ to: far, when: this.test(input, ">", leaveOver) }] },
    ];
  }
}

/** Each fills a leaf of a sound graph, and gives the ids on which the finding may be reported. */
const FAULTS = {
  flicker(planter: Planter, host: State): string[] {
    const { dice } = planter;
    const input = planter.input();
    const kind = dice.between(0, 2);
    const ids = dice.several(2, kind === 1 ? 7 : 2, () => planter.name("F"));
    if (kind === 0) host.children = planter.pair(3, 2);
    else if (kind === 1) {
      host.children = ids.map((id, at) => ({
        id,
        transitions: [
          {
            to: ids[(at + 1) % ids.length],
            when: at % 2 ? planter.test(input, ">", 2) : planter.test(at ? planter.input() : input, "<", 3),
          },
        ],
      }));
    } else {
      host.children = [
        { id: ids[0]!, canEnter: planter.test(input, "<", 3), finishWhen: planter.test(input, ">", 2) },
        { id: ids[1]!, finishWhen: planter.test(input, "<", 3) },
      ];
    }
    return host.children.map(({ id }) => id);
  },
  shadowed(planter: Planter, host: State): string[] {
    const [input, from, winner, loser] = [planter.input(), planter.name("F"), planter.name("F"), planter.name("F")];
    const wide = { to: winner, when: planter.test(input, "<", 8) };
    const narrow = { to: loser, when: `${planter.test(input, "<", 3)} && ${planter.test(planter.input(), ">", 1)}` };
    const fromAny = planter.dice.chance(0.5);
    host.children = [{ id: from, transitions: fromAny ? [narrow] : [wide, narrow] }, { id: winner }, { id: loser }];
    if (fromAny) host.transitions!.push({ ...wide, priority: 1 });
    return [from];
  },
  unreachable(planter: Planter, host: State): string[] {
    const island = planter.ring(planter.dice.between(2, 3), 0);
    host.children = [...planter.ring(2, 0), ...island];
    return island.map(({ id }) => id);
  },
  "never-true"(planter: Planter, host: State): string[] {
    const [input, name] = [planter.input(), planter.name("v")];
    const kind = planter.dice.between(0, 2);
    planter.graph.blackboard![name] =
      kind === 1
        ? { type: "number", min: 0, max: 10 }
        : { type: "string", default: "calm", options: ["calm", "angry"] };
    const contradiction = `${planter.test(input, "<", 3)} and ${planter.test(input, ">", 5)}`;
    const when = kind === 0 ? contradiction : kind === 1 ? planter.test(name, ">", 10) : `${name} == 'angery'`;
    host.transitions!.push({ to: host.id, when });
    return [host.id];
  },
  locked(planter: Planter, host: State): string[] {
    const input = planter.input();
    if (planter.dice.chance(0.5)) host.canExit = `${planter.test(input, "<", 3)} && ${planter.test(input, ">", 5)}`;
    else Object.assign(host, { context: { done: false }, canExit: "done" });
    return [host.id];
  },
  starved(planter: Planter, host: State): string[] {
    host.children = planter.dice.several(3, 3, () => ({ id: planter.name("F"), finishWhen: "stateTime > 0.1" }));
    host.children[2]!.canEnter = planter.dice.maybe(0.5, () => planter.test(planter.input(), "<", 3));
    return [host.children[2]!.id];
  },
};

export type Fault = keyof typeof FAULTS;
export const FAULT_CODES = Object.keys(FAULTS) as Fault[];

/** Without a fault, the graph is sound. `size` is the number of top-level states. */
export function plantedGraph(seed: number, fault?: Fault, size?: number): { graph: Graph; nodes: string[] } {
  const planter = new Planter(seed);
  const { graph, dice } = planter;
  graph.root.children = planter.ring(size ?? dice.between(2, 8), 2);
  if (!fault) return { graph, nodes: [] };
  const host = dice.pick(statesIn(graph.root).filter(({ children }) => !children));
  host.transitions = host.transitions!.map(({ to }) => ({ to, event: planter.name("e") }));
  return { graph, nodes: FAULTS[fault](planter, host) };
}
