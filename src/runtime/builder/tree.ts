import type { Binding } from "../api.ts";
import { refuse } from "../graph/report.ts";
import type { Result, Select, TreeKind } from "../graph/types.ts";
import type { Draft } from "./draft.ts";
import type { Arguments, Condition, NodeOptions, Quantity, Setting, Statements, Work } from "./types.ts";

/** Adds the nodes below another. */
export type Below<S extends Setting> = (tree: TreeBuilder<S>) => unknown;

export interface ActionOptions<S extends Setting> extends NodeOptions<S> {
  enter?: Statements<S>;
  update?: Statements<S>;
  exit?: Statements<S>;
  task?: Work<S>;
  finishWhen?: Condition<S>;
  bind?: Binding<S["owner"]>;
}

export function draftNodes<S extends Setting>(below: Below<S>): Draft[] {
  const nodes: Draft[] = [];
  below(new TreeBuilder(nodes));
  return nodes;
}

/** Where there is room for one node, several run in sequence. */
export function draftOneNode<S extends Setting>(below: Below<S>, holder: string): Draft {
  const children = draftNodes(below);
  if (children.length === 0) refuse("missing-key", { path: [holder] }, { name: "child" });
  return children.length === 1 ? children[0]! : { kind: "sequence", children };
}

/** Each method adds one behaviour-tree node, after those already added. */
export class TreeBuilder<S extends Setting = Setting> {
  private readonly nodes: Draft[];

  /** @internal */
  constructor(nodes: Draft[]) {
    this.nodes = nodes;
  }

  private add(kind: TreeKind, keys: object): this {
    this.nodes.push({ kind, ...keys });
    return this;
  }

  private composite(kind: TreeKind, below: Below<S>, options: object = {}): this {
    return this.add(kind, { ...options, children: draftNodes(below) });
  }

  private decorator(kind: TreeKind, below: Below<S>, options: object = {}): this {
    return this.add(kind, { ...options, child: draftOneNode(below, kind) });
  }

  sequence(children: Below<S>, options?: NodeOptions<S> & { reactive?: boolean }): this {
    return this.composite("sequence", children, options);
  }

  selector(children: Below<S>, options?: NodeOptions<S> & { reactive?: boolean; select?: Select }): this {
    return this.composite("selector", children, options);
  }

  parallel(children: Below<S>, options?: NodeOptions<S> & { need?: Quantity<S> }): this {
    return this.composite("parallel", children, options);
  }

  invert(child: Below<S>, options?: NodeOptions<S>): this {
    return this.decorator("invert", child, options);
  }

  succeed(child: Below<S>, options?: NodeOptions<S>): this {
    return this.decorator("succeed", child, options);
  }

  fail(child: Below<S>, options?: NodeOptions<S>): this {
    return this.decorator("fail", child, options);
  }

  repeat(child: Below<S>, options?: NodeOptions<S> & { count?: Quantity<S>; until?: Result }): this {
    return this.decorator("repeat", child, options);
  }

  guard(when: Condition<S>, child: Below<S>, options?: NodeOptions<S>): this {
    return this.decorator("guard", child, { ...options, when });
  }

  timeout(seconds: Quantity<S>, child: Below<S>, options?: NodeOptions<S>): this {
    return this.decorator("timeout", child, { ...options, seconds });
  }

  cooldown(seconds: Quantity<S>, child: Below<S>, options?: NodeOptions<S>): this {
    return this.decorator("cooldown", child, { ...options, seconds });
  }

  condition(when: Condition<S>, options?: NodeOptions<S>): this {
    return this.add("condition", { ...options, when });
  }

  /** Statements alone are the action's `update`; an async function is its task. */
  action(action: Statements<S> | ActionOptions<S>): this {
    const key = action.constructor.name === "AsyncFunction" ? "task" : "update";
    return this.add("action", typeof action === "object" ? action : { [key]: action });
  }

  /** An action that runs a task. */
  task(task: Work<S>, options?: ActionOptions<S>): this {
    return this.add("action", { ...options, task });
  }

  wait(seconds: Quantity<S>, options?: NodeOptions<S>): this {
    return this.add("wait", { ...options, seconds });
  }

  link(link: string, options?: NodeOptions<S> & { args?: Arguments<S> }): this {
    return this.add("link", { ...options, link });
  }
}
