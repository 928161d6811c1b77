// What version 2 adds to random code: objects, lists, maps, loops, curves, queries and squads.

import type { ClaimUse, Curve, Graph, Query } from "../../compiler/graph/types.ts";
import { type AgentState, type SquadState, squadOf } from "../interpreter/model.ts";
import { DECLARATIONS, EVENTS, RandomCode } from "./random-code.ts";

export const ACTORS = ["wolf", "bear", "crow"];
export const TAGS = ["busy", "stunned"];
/** The most places that each claim ever has. */
export const LIMITS: Record<string, number> = { attack: 1, flank: 2, hide: 1, lane: 1 };

export const DECISION_DECLARATIONS = {
  ...DECLARATIONS,
  types: {
    Actor: { fields: { hp: "number", awake: "boolean", position: "vector", rival: "Actor", friends: "Actor[]" } },
  },
  owner: "Actor",
  objects: {
    self: { hp: 2, friends: ["wolf", "bear"] },
    wolf: { hp: 3, awake: true, position: [2, 0], rival: "bear" },
    bear: { hp: 1, position: [0, 1], friends: ["crow"] },
  },
  blackboard: {
    ...DECLARATIONS.blackboard,
    foe: { type: "Actor" },
    shelter: { type: "Actor" },
    known: { type: "Actor[]" },
    trail: { type: "vector[]" },
    hate: { type: "map<Actor, number>" },
    marks: { type: "map<string, vector>", default: [["home", [1, 1]]] },
    blame: { type: "map<Actor, boolean>", shared: true },
    leader: { type: "Actor", shared: true },
  },
  events: { ...DECLARATIONS.events, spotted: { payload: { who: "Actor" } } },
  host: {
    ...DECLARATIONS.host,
    around: { params: { range: "number" }, returns: "Actor[]", preview: "append(self.friends, foe)" },
    chase: { params: { prey: "Actor", goal: "vector" }, returns: "task", preview: "if (taskTime >= 0.3) { finish() }" },
  },
  claims: {
    attack: { limit: 1 },
    flank: { limit: "squad % 2 == 0 ? limit - 1 : 1" },
    hide: { limit: 1 },
    lane: { limit: 1 },
  },
} satisfies Partial<Graph>;

export class RandomDecisions extends RandomCode {
  override readonly events = [...EVENTS, "spotted"];
  /** The names that loops, `let`, queries and `each` nodes have given to actors, at the place being written. */
  private readonly locals: string[] = [];
  /** The reads of the queries that are written so far, so that none reads itself. */
  private readonly reads: (() => string)[] = [];

  /** What `write` gives while a new name stands for an actor. */
  withActor<T>(write: (name: string) => T): T {
    const name = `e${this.locals.length}`;
    this.locals.push(name);
    const written = write(name);
    this.locals.pop();
    return written;
  }

  private loop(name: string, depth: number, body: (item: string) => string): string {
    const list = this.actors(depth - 1);
    return this.withActor((item) => `${name}(${item} in ${this.dice.chance(0.15) ? "hate" : list}, ${body(item)})`);
  }

  private test(item: string): string {
    const tests = [`${item}.hp > 1`, `${item}.awake`, `${item} != foe`, `!blame[${item}]`];
    return this.dice.chance(0.7) ? this.dice.pick(tests) : this.condition(0);
  }

  private measure(item: string): string {
    const measures = [`${item}.hp`, `hate[${item}]`, `distance(spot, ${item}.position)`, `1 / ${item}.hp - 1`];
    return this.dice.chance(0.7) ? this.dice.pick(measures) : this.number(0);
  }

  /** One form of reading a query, or `otherwise` before there is one. */
  private query(form: string, otherwise: string): string {
    if (this.reads.length === 0) return otherwise;
    const read = this.dice.pick(this.reads)();
    return form ? `${form}(${read})` : read;
  }

  actor(depth = 1): string {
    if (this.locals.length > 0 && this.dice.chance(0.6)) return this.dice.pick(this.locals);
    return this.oneOf(
      depth,
      ["foe", "foe", "self", "leader", "shelter", "event.who"],
      [
        () => `${this.actor(depth - 1)}.rival`,
        () => `${this.actors(depth - 1)}[${this.dice.between(0, 1)}]`,
        () => this.loop("best", depth, (item) => this.measure(item)),
        () => this.query("", "foe"),
        () => this.query("", "foe"),
      ],
    );
  }

  actors(depth = 1): string {
    return this.oneOf(
      depth,
      ["around(2)", "around(3)", "known", "foe.friends"],
      [
        () => `[${this.actor(0)}, ${this.actor(0)}]`,
        () => `${this.dice.pick(["append", "without"])}(${this.actors(depth - 1)}, ${this.actor(0)})`,
        () => `reverse(${this.actors(depth - 1)})`,
        () => this.loop("filter", depth, (item) => this.test(item)),
        () => this.query("ranked", "known"),
      ],
    );
  }

  override number(depth = 2): string {
    if (this.dice.chance(0.7)) return super.number(depth);
    const part = (): string => this.number(depth - 1);
    return this.oneOf(
      depth,
      ["foe.hp", "self.hp", "hate[foe]", "length(known)", "length(hate)", "falloff(a)"],
      [
        () => `${this.actor(depth - 1)}.hp`,
        () => this.loop("count", depth, (item) => this.test(item)),
        () => this.loop("sum", depth, (item) => this.measure(item)),
        () => this.query("scoreOf", "a"),
        () => `falloff(${part()})`,
        ...["sign", "sin", "cos", "exp"].map((name) => () => `${name}(${part()})`),
        () => this.dice.pick([`atan2(${part()}, b)`, `lerp(a, b, ${part()})`]),
        () => `${this.dice.pick(["dot", "angle"])}(spot, ${this.vector(depth - 1)})`,
      ],
    );
  }

  override vector(depth = 1): string {
    if (this.dice.chance(0.6)) return super.vector(depth);
    return this.oneOf(
      depth,
      ["foe.position", "marks[word]", "trail[0]"],
      [
        () => `normalize(${this.vector(depth - 1)})`,
        () => `(${this.vector(depth - 1)} / (${this.number(0)}))`,
        () => `lerp(spot, ${this.vector(depth - 1)}, 0.25)`,
      ],
    );
  }

  override condition(depth = 2): string {
    const { dice } = this;
    if (dice.chance(0.7)) return super.condition(depth);
    return this.oneOf(
      depth,
      [
        "foe.awake",
        "foe != leader",
        "!taken('attack')",
        "!taken('hide', foe)",
        ...TAGS.map((tag) => `!tagged('${tag}')`),
      ],
      [
        () => this.loop(dice.pick(["any", "all"]), depth, (item) => this.test(item)),
        () => `contains(${dice.pick(["hate", "blame", this.actors(depth - 1)])}, ${this.actor(0)})`,
        () => this.query("found", "on"),
        () => (this.ids.length > 0 ? `previousState != '${dice.pick(this.ids)}'` : "previousState != word"),
      ],
    );
  }

  override task(): string {
    return this.dice.chance(0.5) ? super.task() : `chase(${this.actor(0)}, ${this.vector(0)})`;
  }

  override statements(decides = true, depth = 1): string {
    const { dice } = this;
    if (dice.chance(0.55)) return super.statements(decides, depth);
    const plain = [
      () => `${dice.pick(["foe", "foe", "leader", "target"])} = ${this.actor()}`,
      () => `known = length(known) > 4 ? [] : ${this.actors()}`,
      () => `trail = length(trail) > 2 ? [] : append(trail, ${this.vector()})`,
      () => `hate[${this.actor()}] ${dice.pick(["+=", "-=", "="])} ${this.number(1)}`,
      () => dice.pick([`blame[${this.actor(0)}] = on`, `hate = without(hate, foe)`, `marks[word] = ${this.vector()}`]),
      () => `if (chance(0.5)) { tell(${dice.pick(["'go'", "'press'", "'hit', a", `'spotted', ${this.actor(0)}`])}) }`,
      () => `log(previousState, ${this.number(1)}, length(trail))`,
    ];
    const block = (head: (name: string) => string): string =>
      this.withActor((name) => `${head(name)} ${this.statements(decides, 0)}; log(${name}.hp) }`);
    const nested = [
      (list = this.actors()) => block((name) => `for (${name} in ${list}) {`),
      (actor = this.actor()) => block((name) => `if (${super.condition(0)}) { let ${name} = ${actor};`),
    ];
    return dice.pick([...plain, ...(depth > 0 ? nested : [])])();
  }

  claim(): string | ClaimUse {
    const { dice } = this;
    if (dice.chance(0.5)) return dice.pick(["attack", "flank"]);
    if (dice.chance(0.3)) return { name: "lane", key: dice.pick(["a % 2", "gauge()"]), as: dice.maybe(0.5, () => "b") };
    const key = dice.chance(0.5) ? this.query("", "foe") : this.actor();
    return { name: "hide", key, as: dice.maybe(0.7, () => "shelter") };
  }

  private curve(): Curve {
    const heights = this.dice.several(2, 4, () => this.dice.between(-1, 6) / 4);
    const first = this.dice.between(-2, 0);
    return heights.map((y, at) => [first + at * 2 + this.dice.between(0, 3) / 2, y]);
  }

  private choice(list: string): Query {
    const { dice } = this;
    const combine = dice.maybe(0.3, () => "product" as const);
    const keep = dice.maybe(0.5, () => ({ item: "foe", bonus: dice.pick([0.25, "b / 2"]) }));
    return this.withActor((each) => ({
      each,
      in: list,
      where: dice.several(0, 2, () => this.test(each)),
      scores: dice.several(0, 3, () => ({
        value: this.measure(each),
        curve: dice.pick([undefined, "falloff", this.curve()]),
        weight: combine ? undefined : dice.pick([undefined, 2, -1, "b"]),
      })),
      combine,
      keep,
    }));
  }

  /** A file's own curves and queries, which the code that is written afterwards reads. */
  choices(): Pick<Graph, "curves" | "queries"> {
    const { dice } = this;
    const recent: Query = {
      each: "e",
      in: "around(3)",
      where: ["e.hp > 0"],
      scores: [{ value: "e.hp + far + random()" }],
      every: dice.pick([0.25, 1, "b / 10"]),
    };
    this.reads.push(() => "recent");
    const within = { ...this.choice("around(reach)"), params: { reach: "number" } };
    this.reads.push(() => `within(${dice.pick(["2", "a", "gauge()"])})`);
    const quarry = this.choice(this.actors());
    this.reads.push(() => "quarry");
    return { curves: { falloff: this.curve() }, queries: { recent, within, quarry } };
  }
}

/** The squad's own count of holders, which a test compares with what its members hold. */
export function countedClaims(member: AgentState): SquadState["claims"] {
  return squadOf(member)!.claims;
}
