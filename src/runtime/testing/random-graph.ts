// Valid graphs that use every feature. Each state and action logs `+Id` when it is entered and `-Id` when it exits.
import { walkNodes } from "../../compiler/graph/nodes.ts";
import type { Graph, State, Transition, TreeNode } from "../../compiler/graph/types.ts";
import { Dice } from "./dice.ts";
import { DECLARATIONS, RandomCode } from "./random-code.ts";
import { DECISION_DECLARATIONS, RandomDecisions, TAGS } from "./random-decisions.ts";

const COMPOSITES = ["sequence", "selector", "parallel"] as const;
const DECORATORS = ["invert", "succeed", "fail", "repeat", "guard", "timeout", "cooldown"] as const;

class GraphMaker<Code extends RandomCode = RandomCode> {
  protected readonly dice: Dice;
  protected readonly code: Code;
  private readonly prefix: string;
  private readonly mayLink: boolean;
  private count = 0;

  constructor(dice: Dice, code: Code, prefix: string, mayLink: boolean) {
    this.dice = dice;
    this.code = code;
    this.prefix = prefix;
    this.mayLink = mayLink;
  }

  protected treeId(): string {
    return `${this.prefix}n${this.count++}`;
  }

  private logged(id: string): { enter: string; exit: string } {
    const { dice, code } = this;
    const more = (): string => (dice.chance(0.3) ? `; ${code.statements()}` : "");
    return { enter: `log('+${id}')${more()}`, exit: `log('-${id}')${more()}` };
  }

  protected leaf(id: string): TreeNode {
    const { dice, code } = this;
    if (dice.chance(0.25)) return { id, kind: "condition", when: code.condition() };
    if (dice.chance(0.25)) return { id, kind: "wait", seconds: code.seconds() };
    if (this.mayLink && dice.chance(0.08))
      return { id, kind: "link", link: "tree.statewood.json", args: { far: code.number(1) } };
    const lasting = dice.pick([{}, { task: code.task() }, { finishWhen: code.condition() }]);
    return { id, kind: "action", ...this.logged(id), update: dice.maybe(0.5, () => code.statements()), ...lasting };
  }

  tree(depth: number): TreeNode {
    const { dice, code } = this;
    const id = this.treeId();
    if (depth === 0 || dice.chance(0.2)) return this.leaf(id);
    if (dice.chance(0.35)) {
      const kind = dice.pick(DECORATORS);
      const child = { ...this.tree(depth - 1), disabled: dice.maybe(0.03, () => true) };
      if (kind === "guard") return { id, kind, when: code.condition(), child };
      if (kind === "timeout" || kind === "cooldown") return { id, kind, seconds: code.seconds(), child };
      if (kind !== "repeat") return { id, kind, child };
      return {
        id,
        kind,
        child,
        count: dice.pick([undefined, 2, "b"]),
        until: dice.pick([undefined, "success", "failure"] as const),
      };
    }
    const kind = dice.pick(COMPOSITES);
    const children = dice.several(1, 3, () => this.tree(depth - 1));
    if (kind === "parallel") return { id, kind, children, need: dice.pick([undefined, 1, "a"]) };
    if (kind === "sequence" || dice.chance(0.6)) return { id, kind, children, reactive: dice.chance(0.5) };
    const scored = children.map((child) => ({ ...child, score: dice.maybe(0.7, () => code.number(1)) }));
    return { id, kind, select: dice.pick(["utility", "random"] as const), children: scored };
  }

  private parentKeys(depth: number): Partial<State> {
    const { dice } = this;
    const children = dice.several(2, 3, () => this.state(depth - 1));
    const inside = children.flatMap((child) => statesIn(child));
    const shared = {
      children,
      history: dice.pick([undefined, undefined, "shallow", "deep"] as const),
      initial: dice.maybe(0.25, () => dice.pick(inside).id),
    };
    if (dice.chance(0.2)) return { ...shared, parallel: true };
    const select = dice.pick([undefined, undefined, "utility", "random"] as const);
    const next = dice.pick([undefined, undefined, "cycle", "sequence", "stay"] as const);
    return { ...shared, select, next, reactive: select !== "random" && dice.chance(0.2) };
  }

  protected work(): Partial<State> {
    const { dice, code } = this;
    if (dice.chance(0.2)) return { tree: this.tree(3) };
    return dice.chance(0.1) ? { task: code.task() } : {};
  }

  state(depth: number, isRoot = false): State {
    const { dice, code } = this;
    const id = `${this.prefix}S${this.count++}`;
    const statements = (probability: number, decides = !isRoot): string | undefined =>
      dice.maybe(probability, () => code.statements(decides));
    const condition = (probability: number): string | undefined =>
      dice.maybe(isRoot ? 0 : probability, () => code.condition());
    const link = { link: "part.statewood.json", args: { far: code.number(0) } };
    const isParent = isRoot || (depth > 0 && dice.chance(0.45));
    return {
      id,
      ...this.logged(id),
      context: dice.maybe(0.1, () => ({ mood: 1 })),
      init: statements(0.1),
      sense: statements(0.1, false),
      update: statements(0.5),
      frame: statements(0.1),
      canEnter: condition(0.2),
      canExit: condition(0.12),
      finishWhen: condition(0.25),
      score: dice.maybe(0.3, () => code.number(1)),
      cooldown: dice.maybe(0.1, () => code.seconds()),
      timers: dice.maybe(0.2, () => [
        { [dice.pick(["after", "every"])]: code.seconds(), do: code.statements(!isRoot) },
      ]),
      listen: dice.maybe(0.15, () => [{ event: dice.pick(code.events), do: code.statements(false) }]),
      final: dice.maybe(isRoot ? 0 : 0.03, () => dice.pick(["success", "failure"] as const)),
      ...(!isRoot && this.work()),
      ...(isParent ? this.parentKeys(depth) : this.mayLink && dice.chance(0.08) ? link : {}),
    };
  }

  protected trigger(): Transition {
    const { dice, code } = this;
    if (dice.chance(0.25)) return { event: dice.pick([...code.events, "*"]) };
    if (dice.chance(0.2)) return { on: dice.pick(["done", "success", "failure"] as const) };
    if (dice.chance(0.08)) return { on: "immediate", when: `chance(0.3) && ${code.condition(1)}` };
    return {
      when: code.condition(),
      every: dice.maybe(0.15, () => code.seconds()),
      for: dice.maybe(0.15, () => code.seconds()),
    };
  }

  protected transition(source: State, states: readonly State[]): Transition {
    const { dice, code } = this;
    const target = dice.pick(dice.chance(0.4) ? statesIn(source) : states);
    const trigger = this.trigger();
    const regions =
      target.parallel && dice.chance(0.5) && target.children!.map((region) => dice.pick(statesIn(region)).id);
    return {
      to: trigger.event && dice.chance(0.2) ? undefined : regions || target.id,
      when: dice.maybe(0.4, () => code.condition()),
      after: dice.maybe(0.2, () => code.seconds()),
      priority: dice.maybe(0.2, () => dice.between(-1, 2)),
      force: dice.maybe(0.15, () => true),
      reenter: dice.maybe(0.1, () => true),
      history: dice.maybe(0.1, () => dice.pick(["shallow", "deep", "none"] as const)),
      do: dice.maybe(0.25, () => code.statements()),
      ...trigger,
    };
  }

  machine(depth: number): State {
    const root = { ...this.state(depth, true), context: { mood: 0, far: 1 } };
    const states = statesIn(root);
    this.code.ids = states.map(({ id }) => id);
    for (const state of states) state.transitions = this.dice.several(0, 2, () => this.transition(state, states));
    return root;
  }
}

/** Adds the keys and the tree kinds of version 2. */
class DecisionMaker extends GraphMaker<RandomDecisions> {
  private following<Node extends State | TreeNode>(node: Node): Node {
    return node.task && this.dice.chance(0.5) ? { ...node, follow: true } : node;
  }

  /** More states have a tree, since there are more kinds of node to reach. */
  protected override work(): Partial<State> {
    return this.dice.chance(0.15) ? { tree: this.tree(2) } : super.work();
  }

  protected override leaf(id: string): TreeNode {
    const { dice, code } = this;
    if (dice.chance(0.85)) return this.following(super.leaf(id));
    return { id, kind: "wait", event: dice.pick(code.events), seconds: dice.maybe(0.6, () => code.seconds()) };
  }

  override tree(depth: number): TreeNode {
    const { dice, code } = this;
    if (depth === 0 || dice.chance(0.75)) return super.tree(depth);
    const id = this.treeId();
    if (dice.chance(0.5)) return { id, kind: "claim", claim: code.claim(), child: this.tree(depth - 1) };
    const list = code.actors();
    return code.withActor((each) => ({ id, kind: "each", each, in: list, child: this.tree(depth - 1) }));
  }

  override state(depth: number, isRoot = false): State {
    const { dice, code } = this;
    const state = this.following(super.state(depth, isRoot));
    if (isRoot) return state;
    return {
      ...state,
      ...(dice.chance(0.15) && {
        cooldown: code.seconds(),
        cooldownFrom: dice.pick(["enter", "exit", "success"] as const),
      }),
      claim: dice.maybe(0.3, () => code.claim()),
      tags: dice.maybe(0.25, () => TAGS.slice(dice.between(0, 1))),
    };
  }

  protected override transition(source: State, states: readonly State[]): Transition {
    const made = super.transition(source, states);
    return made.event && made.to && this.dice.chance(0.5) ? { ...made, delay: this.code.seconds() } : made;
  }
}

export function statesIn(root: State): State[] {
  return Array.from(walkNodes(root), ({ node }) => node).filter((node) => !("kind" in node));
}

export function randomGraph(seed: number, version: Graph["statewood"] = 1): Graph {
  const dice = new Dice(seed);
  function file(prefix: string, rootOf: (maker: GraphMaker) => State): Graph {
    const mayLink = prefix === "";
    if (version === 1)
      return {
        statewood: 1,
        ...DECLARATIONS,
        root: rootOf(new GraphMaker(dice, new RandomCode(dice), prefix, mayLink)),
      };
    const code = new RandomDecisions(dice);
    const choices = code.choices();
    return {
      statewood: 2,
      ...DECISION_DECLARATIONS,
      ...choices,
      root: rootOf(new DecisionMaker(dice, code, prefix, mayLink)),
    };
  }
  const order = dice.pick([undefined, undefined, "check-first"] as const);
  const graph: Graph = {
    ...file("", (maker) => maker.machine(dice.between(1, 3))),
    order,
    graphs: {
      "part.statewood.json": file("p", (maker) => maker.machine(1)),
      "tree.statewood.json": file("t", (maker) => ({ id: "Tree", context: { mood: 0, far: 1 }, tree: maker.tree(2) })),
    },
  };
  return JSON.parse(JSON.stringify(graph));
}

/** For a property that holds of both versions. Odd seeds have a game that throws, so each version gets both kinds. */
export function versionFor(seed: number): Graph["statewood"] {
  return seed % 4 < 2 ? 2 : 1;
}
