// Well-typed expressions and statements over the declarations that every random graph has.
import type { Graph } from "../../compiler/graph/types.ts";
import type { Dice } from "./dice.ts";

export const EVENTS = ["go", "hit", "hit.fire", "press"];

export const DECLARATIONS = {
  blackboard: {
    a: { type: "number" },
    b: { type: "number", default: 2 },
    limit: { type: "number", default: 3, const: true },
    on: { type: "boolean" },
    bell: { type: "flag" },
    word: { type: "string" },
    spot: { type: "vector", default: [1, 2] },
    target: { type: "ref" },
    steps: { type: "number[]", default: [3, 1, 4, 1] },
    squad: { type: "number", shared: true },
    alarm: { type: "flag", shared: true },
  },
  events: { hit: { payload: { damage: "number" } }, press: { buffer: 0.3 } },
  host: {
    sees: { params: { range: "number" }, returns: "boolean", preview: "a < range" },
    gauge: { returns: "number", preview: "b" },
    where: { returns: "vector", preview: "spot * 2" },
    act: { params: { n: "number" }, preview: "b = n % 4" },
    walk: { params: { far: "number" }, returns: "task", preview: "if (taskTime >= far / 10) { finish() }" },
  },
  conditions: {
    low: "a < 2",
    late: "stateTime > 0.25",
    over: { when: "a + b > n", params: { n: "number" } },
    costly: { when: "sees(2)", every: 0.25 },
  },
} satisfies Partial<Graph>;

export class RandomCode {
  /** The ids that `active(…)` may name. */
  ids: readonly string[] = [];
  readonly events: readonly string[] = EVENTS;
  protected readonly dice: Dice;

  constructor(dice: Dice) {
    this.dice = dice;
  }

  protected oneOf(depth: number, simple: readonly string[], compound: readonly (() => string)[]): string {
    return depth > 0 && this.dice.chance(0.55) ? this.dice.pick(compound)() : this.dice.pick(simple);
  }

  number(depth = 2): string {
    const part = (): string => this.number(depth - 1);
    return this.oneOf(
      depth,
      [
        "a",
        "b",
        "a",
        "b",
        "0",
        "1",
        "2",
        "3",
        "limit",
        "mood",
        "squad",
        "stateTicks",
        "stateTime",
        "event.damage",
        "gauge()",
        "tick % 3",
      ],
      [
        () => `(${part()} ${this.dice.pick(["+", "-", "*", "%", "/"])} ${part()})`,
        () => `${this.dice.pick(["min", "max"])}(${part()}, ${part()})`,
        () => `floor(random() * ${part()})`,
        () => `clamp(${part()}, 0, 3)`,
        () => `steps[${part()}]`,
        () => `(${this.condition(depth - 1)} ? ${part()} : -${this.dice.pick(["a", "dt", "time"])})`,
        () =>
          this.dice.pick([
            `${this.vector(depth - 1)}.y`,
            `distance(spot, ${this.vector(depth - 1)})`,
            "length(spot)",
            "length(steps)",
          ]),
      ],
    );
  }

  vector(depth = 1): string {
    return this.oneOf(
      depth,
      ["spot", "where()"],
      [
        () => `vec(${this.number(0)}, ${this.number(0)})`,
        () => `(spot ${this.dice.pick(["+", "-"])} ${this.vector(depth - 1)} * 0.5)`,
      ],
    );
  }

  condition(depth = 2): string {
    const comparison = (): string =>
      `${this.number(depth - 1)} ${this.dice.pick(["<", ">", "<=", ">=", "==", "!="])} ${this.number(0)}`;
    return this.oneOf(
      depth,
      [
        "on",
        "!on",
        "bell",
        "alarm",
        "low",
        "late",
        "costly",
        "over(3)",
        "chance(0.5)",
        "sees(2)",
        "a > 1",
        "true",
        "word == 'x'",
        "target != null",
      ],
      [
        comparison,
        comparison,
        () => `(${this.condition(depth - 1)} ${this.dice.pick(["&&", "||"])} ${this.condition(depth - 1)})`,
        () => `!(${this.condition(depth - 1)})`,
        () => (this.ids.length > 0 ? `active('${this.dice.pick(this.ids)}')` : `spot == ${this.vector(0)}`),
      ],
    );
  }

  seconds(): number | string {
    return this.dice.pick([0, 0.1, 0.2, 0.3, 0.5, "0.1 + random() * 0.3", "b / 10", "gauge() / 10"]);
  }

  task(): string {
    return `walk(${this.number(0)})`;
  }

  /** `decides` allows `raise`, `finish` and `fail`. */
  statements(decides = true, depth = 1): string {
    const plain = [
      () => "a = (a + 1) % 5",
      () => `b = ${this.number()}`,
      () => this.dice.pick(["mood++", "squad += 1", "on = !on", "bell = true", "alarm = true", "bell = false"]),
      () =>
        this.dice.pick([`spot = ${this.vector()}`, "spot.x = a", "word = fromState + toState", "word = event.name"]),
      () => `act(${this.number(1)})`,
      () => `log(${this.number(1)}, word)`,
    ];
    const deciding = [
      () => this.dice.pick(["finish()", "fail()", "if (chance(0.3)) { finish() }"]),
      () => `if (chance(0.3)) { raise(${this.dice.pick(["'go'", "'hit', 2", "'press'"])}) }`,
    ];
    const branch = (): string =>
      `if (${this.condition(1)}) { ${this.statements(decides, 0)} } else { ${this.statements(decides, 0)} }`;
    const choices = [...plain, ...(decides ? deciding : []), ...(depth > 0 ? [branch] : [])];
    return this.dice.several(1, 2, () => this.dice.pick(choices)()).join("; ");
  }
}
