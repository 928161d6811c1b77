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
import { durationIn } from "./durations.ts";
import type { Forest } from "./forest.ts";
import { nearestKind } from "./guesses.ts";
import { inLanes } from "./lanes.ts";
import { TREE_MESSAGES } from "./messages.ts";
import { pruned } from "./prune.ts";

const SHARED_MESSAGES = { ...CONVERT_MESSAGES, ...TREE_MESSAGES };

const LANES_NOTE =
  "Ticks its children from the first in every tick. They stand side by side so that a task which ends at once does not interrupt a later one.";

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

/** The topmost nodes of the file in a draft. */
function namesIn({ name, child, children = child ? [child] : [] }: Draft): string[] {
  return name === undefined ? children.flatMap(namesIn) : [name];
}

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
    const lanes = this.forest.hasLanes && core.reactive ? inLanes(this.forest, core) : undefined;
    if (lanes) {
      delete core.reactive;
      Object.assign(core, lanes.draft, { context: { ...core.context, ...lanes.draft.context } });
      addNote(core, LANES_NOTE);
    }
    if ((lanes?.parts ?? [core]).some((part) => (part === core || !part.name) && this.forest.restarts(part)))
      warn("tree-restarts");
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
    const { forest } = this;
    const extent = { count: 1, height: 1 };

    function identify(draft: Draft, depth: number, above: string): TreeNode {
      const { name, position, child, children, ...keys } = draft;
      const linked = forest.extents.get(forest.linked.get(keys.link!)!);
      extent.count += 1 + (linked?.count ?? 0);
      extent.height = Math.max(extent.height, depth + (linked?.height ?? 0));
      checkLimits(extent.count, extent.height, source);
      // What is said of a part that holds the user's nodes has to lead to those.
      const held = namesIn(draft);
      const made = held.length === 0 ? keys.kind : `${held.length === 1 ? held[0] : above} (${keys.kind})`;
      const node: TreeNode = { id: ids.claim(asId(name ?? made)), ...keys };
      if (keys.finishWhen === "false") node.silence = { "never-true": "It runs until it is interrupted." };
      if (name !== undefined && node.id !== name) node.label ??= name;
      if (position) layout.set(node.id, position);
      if (child) node.child = identify(child, depth + 1, name ?? above);
      if (children) node.children = children.map((each) => identify(each, depth + 1, name ?? above));
      return node;
    }
    root.tree = identify(pruned(forest, tree ?? constant("failure")), 2, source.name);

    this.forest.tell(this.problems);
    const graph: Graph = {
      statewood: 1,
      name: source.name,
      ...(this.blackboard.size > 0 && { blackboard: Object.fromEntries(this.blackboard) }),
      ...(this.hosts.size > 0 && { host: Object.fromEntries(this.hosts) }),
      root,
      ...(layout.size > 0 && { layout: Object.fromEntries(layout) }),
    };
    // A link runs the tree without its root state.
    forest.extents.set(graph, { count: extent.count - 1, height: extent.height - 1 });
    return graph;
  }
}

/** A custom node with children. Its settings are kept in its note. */
export function customNode(
  type: string,
  settings: readonly (readonly [string, string])[],
  children: Draft[],
  warn: Warn,
): Draft {
  const draft = nearestKind(type, children, () => durationIn(type, settings, warn));
  warn("tree-custom", { kind: draft.kind });
  return settings.length > 0 ? { ...draft, note: settings.map((pair) => pair.join(" = ")).join("\n") } : draft;
}
