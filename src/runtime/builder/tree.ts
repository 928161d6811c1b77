import { refuse } from "../../compiler/graph/report.ts";
import type { ClaimUse, Result, Select, TreeKind, TreeNode } from "../../compiler/graph/types.ts";
import type { Binding } from "../api.ts";
import type { Draft } from "./draft.ts";
import type { Arguments, Condition, Known, NodeOptions, Quantity, Statements, TypedCall, Work } from "./types.ts";

/** Adds the nodes below another. */
export type Below<S extends Known> = (tree: TreeBuilder<S>) => unknown;

/** The keys of an action, with a function allowed wherever an expression is. */
export interface ActionOptions<S extends Known> extends NodeOptions<S> {
  /** Runs when it starts. */
  enter?: Statements<S>;
  /** Runs in each of its ticks. */
  update?: Statements<S>;
  /** Runs when it ends or is aborted. */
  exit?: Statements<S>;
  /** Lasting work, with whose result it ends. */
  task?: Work<S>;
  /** The task starts again whenever its arguments change. */
  follow?: boolean;
  /** It runs until this is true. */
  finishWhen?: Condition<S>;
  /** A class, an object or a function to bind to it. */
  bind?: Binding<S["owner"]>;
}

function draftNodes<S extends Known>(below: Below<S>): Draft[] {
  const nodes: Draft[] = [];
  below(new TreeBuilder(nodes));
  return nodes;
}

/** Where there is room for one node, several run in sequence. */
export function draftOneNode<S extends Known>(below: Below<S>, holder: string): Draft {
  const children = draftNodes(below);
  if (children.length === 0) refuse("missing-key", { path: [holder] }, { name: "child" });
  return children.length === 1 ? children[0]! : { kind: "sequence", children };
}

/** Each method adds one behaviour-tree node, after those already added. */
export class TreeBuilder<S extends Known = Known> implements Record<TreeKind, unknown> {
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

  /** Runs its children in order until one fails. */
  sequence(children: Below<S>, options?: NodeOptions<S> & { reactive?: boolean }): this {
    return this.composite("sequence", children, options);
  }

  /** Runs its children until one succeeds. */
  selector(children: Below<S>, options?: NodeOptions<S> & { reactive?: boolean; select?: Select }): this {
    return this.composite("selector", children, options);
  }

  /** Runs its children together until `need` of them have succeeded. */
  parallel(children: Below<S>, options?: NodeOptions<S> & { need?: Quantity<S> }): this {
    return this.composite("parallel", children, options);
  }

  /** Turns its child's success into failure, and its failure into success. */
  invert(child: Below<S>, options?: NodeOptions<S>): this {
    return this.decorator("invert", child, options);
  }

  /** Holds a claim while its child runs, and fails if there is no place. */
  claim(claim: string | ClaimUse, child: Below<S>, options?: NodeOptions<S>): this {
    return this.decorator("claim", child, { ...options, claim });
  }

  /** Succeeds however its child ends. */
  succeed(child: Below<S>, options?: NodeOptions<S>): this {
    return this.decorator("succeed", child, options);
  }

  /** Fails however its child ends. */
  fail(child: Below<S>, options?: NodeOptions<S>): this {
    return this.decorator("fail", child, options);
  }

  /** Runs its child again and again: for ever, `count` times, or `until` a result. */
  repeat(child: Below<S>, options?: NodeOptions<S> & { count?: Quantity<S>; until?: Result }): this {
    return this.decorator("repeat", child, options);
  }

  /** Runs its child for each item of a list, until it fails. The code below calls the item `name`. */
  each(name: string, list: string | TypedCall<S>, child: Below<S>, options?: NodeOptions<S>): this {
    return this.decorator("each", child, { ...options, each: name, in: list });
  }

  /** Runs its child while a condition holds, and otherwise fails. */
  guard(when: Condition<S>, child: Below<S>, options?: NodeOptions<S>): this {
    return this.decorator("guard", child, { ...options, when });
  }

  /** Aborts its child and fails once the seconds have passed. */
  timeout(seconds: Quantity<S>, child: Below<S>, options?: NodeOptions<S>): this {
    return this.decorator("timeout", child, { ...options, seconds });
  }

  /** Fails for that many seconds after its child has ended. */
  cooldown(seconds: Quantity<S>, child: Below<S>, options?: NodeOptions<S>): this {
    return this.decorator("cooldown", child, { ...options, seconds });
  }

  /** Succeeds if a condition holds, and otherwise fails. */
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

  /** Succeeds once the seconds have passed. */
  wait(seconds: Quantity<S>, options?: NodeOptions<S>): this {
    return this.add("wait", { ...options, seconds });
  }

  /** Succeeds once the event has come. With `seconds`, it fails if they pass first. */
  waitFor(event: string | string[], options?: NodeOptions<S> & { seconds?: Quantity<S> }): this {
    return this.add("wait", { ...options, event });
  }

  /** Runs the tree of another graph, by its path. */
  link(link: string, options?: NodeOptions<S> & Pick<TreeNode, "outputs" | "links"> & { args?: Arguments<S> }): this {
    return this.add("link", { ...options, link });
  }
}
