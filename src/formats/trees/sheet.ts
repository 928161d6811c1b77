import type { Problem, ProblemValues } from "../../compiler/graph/problem.ts";
import type {
  Graph,
  HostDeclaration,
  NodeLayout,
  State,
  TreeNode,
  ValueType,
  VariableDeclaration,
} from "../../compiler/graph/types.ts";
import { checkLimits } from "../convert/guards.ts";
import { CONVERT_MESSAGES } from "../convert/messages.ts";
import { asId, asName, Names } from "../convert/names.ts";
import { addNote, type Noted, Reporter, type Where } from "../convert/report.ts";
import type { SourceNode, SourceTree } from "./calls.ts";
import { condition, constant, type Draft } from "./draft.ts";
import type { Forest } from "./forest.ts";
import { nearestKind } from "./guesses.ts";
import { TREE_MESSAGES } from "./messages.ts";

const SHARED_MESSAGES = { ...CONVERT_MESSAGES, ...TREE_MESSAGES };

/** What a custom leaf asks of the game. */
export interface Call {
  type: string;
  isCondition: boolean;
  note?: string;
  args: { name: string; type: ValueType; code: string }[];
}

/** Warns of one node, whose type is the message's `name` unless `values` has another. */
export type Warn<Code extends string = never> = (
  code: Code | keyof typeof SHARED_MESSAGES,
  values?: ProblemValues,
) => void;

/** One graph in the making. */
export class Sheet<Code extends string> {
  readonly blackboard = new Map<string, VariableDeclaration>();
  readonly forest: Forest;
  private readonly hosts = new Map<string, HostDeclaration>();
  private readonly problems: Problem[] = [];
  private readonly report: Reporter<Code | keyof typeof SHARED_MESSAGES>;

  constructor(forest: Forest, messages: Readonly<Record<Code, string>>) {
    this.forest = forest;
    this.report = new Reporter({ ...SHARED_MESSAGES, ...messages }, this.problems);
  }

  warner(where: Where, name: string, owner: Noted): Warn<Code> {
    return (code, values) => this.report.warn(code, where, { name, ...values }, owner);
  }

  /** Converts one node of the file. Warnings are noted on `core`, which stands for it; `whole` may wrap that. */
  node(source: SourceNode, build: (warn: Warn<Code>) => { core: Draft; whole?: Draft }): Draft {
    checkLimits(++this.forest.count, 0, source);
    const noted: Noted = {};
    const warn = this.warner(source, source.type, noted);
    const { core, whole = core } = build(warn);
    if (this.forest.restarts(core)) warn("tree-restarts");
    if (noted.note) addNote(core, noted.note);
    return whole;
  }

  call({ type, isCondition, note, args }: Call, warn: Warn): Draft {
    const names = new Names();
    const params = Object.fromEntries(args.map((arg) => [names.claim(asName(arg.name)), arg.type]));
    const returns = isCondition ? "boolean" : "task";
    const name = this.declare(type, { ...(args.length > 0 && { params }), returns, ...(note && { note }) }, warn);
    const code = `${name}(${args.map((arg) => arg.code).join(", ")})`;
    return isCondition ? condition(code) : { kind: "action", task: code };
  }

  /** Returns the function's name. */
  declare(type: string, declaration: HostDeclaration, warn: Warn): string {
    const host = this.forest.host(type, declaration);
    if (host.name !== type) {
      warn(host.isOverload ? "tree-overloaded" : "import-renamed", { name: type, renamed: host.name });
    }
    this.hosts.set(host.name, host.declaration);
    return host.name;
  }

  /** `top` has the root state's other keys. Without a `tree`, the graph fails. */
  graph(source: SourceTree, tree: Draft | undefined, top: Omit<State, "id">): Graph {
    const ids = new Names();
    const root: State = { id: ids.claim(asId(source.name)), ...top };
    if (!tree) this.warner(source, source.name, root)("tree-empty");
    const layout = new Map<string, NodeLayout>();
    let count = 1;

    function identify({ name, position, child, children, ...keys }: Draft, depth: number): TreeNode {
      checkLimits(++count, depth, source);
      const node: TreeNode = { id: ids.claim(asId(name ?? keys.kind)), ...keys };
      if (name !== undefined && node.id !== name) node.label ??= name;
      if (position) layout.set(node.id, position);
      if (child) node.child = identify(child, depth + 1);
      if (children) node.children = children.map((each) => identify(each, depth + 1));
      return node;
    }
    root.tree = identify(tree ?? constant("failure"), 2);

    this.forest.tell(this.problems);
    return {
      statewood: 1,
      name: source.name,
      ...(this.blackboard.size > 0 && { blackboard: Object.fromEntries(this.blackboard) }),
      ...(this.hosts.size > 0 && { host: Object.fromEntries(this.hosts) }),
      root,
      ...(layout.size > 0 && { layout: Object.fromEntries(layout) }),
    };
  }
}

/** A custom node with children. Its settings are lines for its note. */
export function customNode(type: string, settings: readonly string[], children: Draft[], warn: Warn): Draft {
  const draft = nearestKind(type, children);
  warn("tree-custom", { kind: draft.kind });
  return settings.length > 0 ? { ...draft, note: settings.join("\n") } : draft;
}
