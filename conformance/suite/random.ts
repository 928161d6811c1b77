// Random graphs in a random game, recorded on the interpreter. The seed also picks what sort of game it is.
import type { Type } from "../../src/compiler/graph/value-types.ts";
import { compile } from "../../src/compiler/plan/compile.ts";
import type { Plan } from "../../src/compiler/plan/plan.ts";
import type { Case, CaseGraph, Input, Placing, Question, Step, Value } from "../../src/conformance/case.ts";
import { Player, toJson } from "../../src/conformance/player.ts";
import { claimInName } from "../../src/runtime/claim-keys.ts";
import { Dice } from "../../src/runtime/testing/dice.ts";
import { EVENTS } from "../../src/runtime/testing/random-code.ts";
import { ACTORS } from "../../src/runtime/testing/random-decisions.ts";
import { randomGraph, versionFor } from "../../src/runtime/testing/random-graph.ts";

const TURNS = 24;
/** A graph that loops can make thousands of rows in a tick. */
const ENOUGH_ROWS = 4000;
const NUMBERS = [0, 1, 2, 3, 4, 1, 2, 1 / 3, -2.5, Number.NaN, Infinity, -0];
const STATUSES = ["running", "running", "running", "success", "failure"];
const HOOKS = {
  state: ["canEnter", "canExit", "enter", "update", "exit"],
  action: ["enter", "update", "exit"],
} as const;

class RandomGame {
  readonly graph: CaseGraph;
  readonly player: Player;
  private readonly dice: Dice;
  private readonly plan: Plan;
  private readonly throwing: number;
  private readonly placings = new Map<string, Placing>();
  private readonly isGroup: boolean;
  private readonly spread: number;
  private actors = [...ACTORS];
  /** Calls that game code may still queue in this turn, or it could go on for ever. */
  private queueable = 0;

  constructor(seed: number, withBoundCode: boolean) {
    const dice = new Dice(seed + 1e6);
    const graph = randomGraph(seed, versionFor(seed));
    this.dice = dice;
    this.plan = compile(graph).plan!;
    this.throwing = seed % 2 ? 0.1 : 0;
    this.isGroup = seed % 3 === 0;
    this.spread = seed % 9 === 0 ? 2 : 1;
    this.graph = { graph, ...(seed % 7 === 6 && { previews: true }), ...(withBoundCode && { bound: this.bound() }) };
    this.player = new Player([this.graph], (question) => this.answer(question));

    const hasSquad = seed % 5 < 2;
    if (this.isGroup) this.player.do(["group", "g", 0]);
    if (hasSquad) this.player.do(["squad", "s"]);
    for (const name of this.isGroup || hasSquad ? ["a", "b"] : ["a"]) {
      const placing = {
        ...(this.isGroup && { group: "g" }),
        ...(hasSquad && { squad: "s" }),
        ...(this.plan.owner && !this.graph.previews && { owner: { ref: `owner of ${name}` } }),
      };
      this.placings.set(name, placing);
      const blackboard = dice.chance(0.3) ? { blackboard: { limit: 2, b: 1 } } : {};
      const start = dice.chance(0.1) ? { start: dice.pick(this.plan.states).id } : {};
      this.player.do(["spawn", name, 0, { ...placing, seed: dice.between(-9, 2 ** 31 - 1), ...blackboard, ...start }]);
      if (dice.chance(0.3)) this.player.do(["listen", name]);
    }
  }

  private bound(): CaseGraph["bound"] {
    const entries = this.plan.nodes.flatMap(({ id, kind }) => {
      const hooks = kind === "state" || kind === "action" ? HOOKS[kind].filter(() => this.dice.chance(0.4)) : [];
      return hooks.length > 0 && this.dice.chance(0.4) ? [[id, hooks]] : [];
    });
    return Object.fromEntries(entries);
  }

  /** Without a game, an object is its name. */
  private actor(): Value {
    const name = this.dice.pick(this.actors);
    return this.graph.previews ? name : { ref: name };
  }

  private value(type: Type): Value {
    const { dice } = this;
    if (type.kind === "number") return dice.between(0, 4);
    if (type.kind === "vector") return [dice.between(0, 4) / 2, dice.between(0, 1), 0];
    if (type.kind === "ref") return dice.chance(0.15) ? null : this.actor();
    return type.kind === "list" ? dice.several(0, 3, () => this.value(type.element)) : dice.chance(0.6);
  }

  private *effects(agent: string): Generator<Step> {
    const { dice } = this;
    if (dice.chance(0.15)) yield ["set", agent, "a", dice.between(0, 4)];
    if (dice.chance(0.08)) yield ["send", agent, "go"];
    if (dice.chance(0.04)) yield ["raise", "go"];
    if (dice.chance(0.04)) yield ["random"];
    if (dice.chance(0.04)) yield ["after", dice.pick([0, 0.1, 0.3]), "hit", { damage: 1 }];
    if (dice.chance(0.03)) yield ["end", dice.pick(["success", "failure"] as const)];
    if (dice.chance(0.04) && this.queueable-- > 0) yield this.move(agent);
  }

  private *answer(question: Question): Generator<Input> {
    const { dice, plan } = this;
    const name = question[0] === "field" ? question[1] : question[2];
    const returns = [...plan.hosts, ...plan.objectFields].find((each) => each.name === name)?.returns;
    if (claimInName(name) !== undefined) return yield ["return", dice.pick([0, 0, 0, 1])];
    if (question[0] === "ask" && dice.chance(0.8)) return yield ["preview"];
    if (question[0] === "task" || (question[0] === "call" && !returns)) yield* this.effects(question[1]);
    if (dice.chance(this.throwing)) return yield ["throw"];
    if (question[0] === "hook") {
      const hook = question[3];
      if (hook.startsWith("can")) return yield ["return", dice.chance(0.8)];
      return yield hook === "update" ? ["return", dice.pick(STATUSES)] : ["return"];
    }
    if (!returns || (question[0] === "task" && question[3] !== "update")) return yield ["return"];
    yield ["return", returns === "task" ? dice.pick(STATUSES) : this.value(returns)];
  }

  private move(agent: string): Step {
    const { dice } = this;
    const { id } = dice.pick(this.plan.states);
    if (dice.chance(0.6)) return ["goTo", agent, id, dice.chance(0.3)];
    if (dice.chance(0.6))
      return ["finish", agent, dice.chance(0.5) ? id : null, dice.pick(["success", "failure"] as const)];
    return dice.chance(0.3) ? ["tick", agent, 0.1] : [dice.pick(["reset", "reset", "stop"] as const), agent];
  }

  private *inputs(agent: string): Generator<Step> {
    const { dice, plan } = this;
    const { status, paused } = this.player.agents.get(agent)!;
    if (dice.chance(0.3)) yield ["set", agent, "a", toJson(dice.pick(NUMBERS))];
    if (dice.chance(0.2)) yield ["set", agent, "on", dice.chance(0.5)];
    if (dice.chance(0.1)) yield ["set", agent, dice.pick(["bell", "alarm"]), true];
    if (dice.chance(0.1)) yield ["set", agent, "target", dice.pick([null, "player", this.actor()])];
    if (dice.chance(0.35)) yield ["send", agent, dice.pick(EVENTS), { damage: dice.between(0, 3) }];
    if (dice.chance(0.25)) yield ["send", agent, dice.pick(EVENTS)];
    if (plan.owner && dice.chance(0.25)) yield ["set", agent, "foe", this.value(plan.owner.returns)];
    if (plan.owner && dice.chance(0.15)) yield ["send", agent, "spotted", { who: this.actor() }];
    if (dice.chance(0.1)) yield ["frame", agent, 0.01];
    if (dice.chance(0.08)) yield this.move(agent);
    if (dice.chance(paused ? 0.6 : 0.02)) yield [paused ? "resume" : "pause", agent];
    if (status !== "running" && dice.chance(0.5)) yield ["reset", agent];
  }

  /** Another agent takes over from a snapshot, under the same name. */
  private saveAndLoad(agent: string): void {
    const { player } = this;
    const saved = player.do(["snapshot", agent]);
    player.do(this.isGroup ? ["remove", "g", agent] : ["stop", agent]);
    player.do(["restore", agent, 0, this.placings.get(agent)!, saved]);
  }

  turn(): void {
    const { dice, player } = this;
    const names = [...this.placings.keys()];
    const dt = dice.pick([0.1, 0.1, 1 / 60, 0.05, 0, 0.7]);
    this.queueable = 2;
    for (const name of names) for (const step of this.inputs(name)) player.do(step);
    if (!this.graph.previews && dice.chance(0.05)) {
      const gone = dice.pick(this.actors);
      player.do(["destroy", gone]);
      this.actors = this.actors.map((name) => (name === gone ? `${name}'s heir` : name));
    }
    if (this.isGroup && dice.chance(0.1)) player.do(["sendGroup", "g", dice.pick(EVENTS)]);
    if (this.isGroup && dice.chance(0.1)) player.do(["frameGroup", "g", 0.01]);
    if (this.isGroup) player.do(["tickGroup", "g", dt, this.spread, names.filter(() => dice.chance(0.05))]);
    else for (const name of names) player.do(["tick", name, dt]);
    if (dice.chance(0.25)) player.do(["look", dice.pick(names)]);
    if (dice.chance(0.06)) this.saveAndLoad(dice.pick(names));
  }

  end(): void {
    for (const name of this.placings.keys()) this.player.do(["snapshot", name]);
    if (this.placings.get("a")!.squad) this.player.do(["snapshotSquad", "s"]);
  }
}

export function randomCase(seed: number, withBoundCode = false): Case {
  const game = new RandomGame(seed, withBoundCode);
  for (let turn = 0; turn < TURNS && game.player.rows.length < ENOUGH_ROWS; turn++) game.turn();
  game.end();
  return { name: `seed ${seed}`, graphs: [game.graph], rows: game.player.rows };
}
