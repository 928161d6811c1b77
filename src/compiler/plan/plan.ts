// A graph with its links expanded, its names resolved and its nodes numbered. Agents share it and never change it.
import type { Place } from "../graph/problem.ts";
import { TREE_KINDS } from "../graph/tree-kinds.ts";
import type { GraphNode, Invariant, Result, Select, State, Transition, TreeKind } from "../graph/types.ts";
import type { Type } from "../graph/value-types.ts";
import type {
  Cache,
  Claim,
  Clock,
  Expression,
  HostCall,
  HostFunction,
  ObjectField,
  OwnerQuestion,
  Statement,
  Variable,
} from "../language/code.ts";

/** The context variables that a node sees: its own, then those further out. */
export interface ContextChain {
  /** A variable. For a link's parameter it is the argument that stands for it, and for an output the caller's variable. */
  entries: ReadonlyMap<string, Expression>;
  outer: ContextChain | undefined;
}

interface NodeBase {
  /** Its position in document order, so that its descendants are those up to `last`. */
  index: number;
  last: number;
  /** With the ids of the links above it: `Heavy/Windup`. */
  id: string;
  place: Place;
  written: GraphNode;
  context: ContextChain | undefined;
  score: Expression | undefined;
  select: Select;
  reactive: boolean;
  enter: Statement[];
  update: Statement[];
  exit: Statement[];
  finishWhen: Expression | undefined;
  claim: PlanClaim | undefined;
}

/** A node's use of a claim. */
export interface PlanClaim extends Claim {
  key: Expression | undefined;
  /** The variable that gets the key. */
  as: Variable | undefined;
  /** Where among the agent's other values the key is kept while the claim is held. Without a key, `true` is. */
  slot: number;
}

export interface PlanState extends NodeBase {
  kind: "state";
  parent: PlanState | undefined;
  children: PlanState[];
  /** The root of its own file, which the transitions of that file never leave. */
  isRoot: boolean;
  isLink: boolean;
  parallel: boolean;
  initial: PlanState[];
  history: State["history"];
  next: NonNullable<State["next"]>;
  final: Result | undefined;
  canEnter: Expression | undefined;
  canExit: Expression | undefined;
  cooldown: Clock | undefined;
  cooldownFrom: NonNullable<State["cooldownFrom"]>;
  tags: readonly string[];
  init: Statement[];
  frame: Statement[];
  sense: Statement[];
  timers: PlanTimer[];
  listeners: PlanListener[];
  /** For a `task`, an action made for it. */
  tree: PlanTree | undefined;
  treeNodes: PlanTree[];
  /** Those of its tree nodes that wait for an event. */
  eventWaits: PlanTree[];

  /** In listed order. The lists after it are parts of it, in rank order. */
  transitions: PlanTransition[];
  checked: PlanTransition[];
  immediate: PlanTransition[];
  onEvent: PlanTransition[];
  holders: PlanTransition[];
  /** Those of its transitions that have one. */
  delays: PlanDelay[];
  /** The clocks that start on entry, after the cooldown, in that order. */
  entryClocks: Clock[];

  /** The first of the words that it has while it is active; see slots.ts. */
  lane: number;
  /** The word that remembers its last child, if history can ask for that; else -1. */
  historySlot: number;
  /** Some code reads its `previousState`. */
  keepsPrevious: boolean;
  /** Where among the agent's other values that is kept, or -1. */
  previousSlot: number;
}

export interface PlanTimer extends Clock {
  index: number;
  repeats: boolean;
  do: Statement[];
}

export interface PlanListener {
  index: number;
  events: readonly string[];
  do: Statement[];
}

export interface PlanTransition {
  source: PlanState;
  /** Its index in the file's list. */
  index: number;
  priority: number;
  /** Its place among all the plan's transitions; the lowest is tried first. */
  rank: number;
  trigger: NonNullable<Transition["on"]> | "event";
  events: readonly string[];
  targets: PlanState[];
  domain: PlanState | undefined;
  /** It counts as having arrived while its targets are active. */
  arrives: boolean;
  when: Expression | undefined;
  after: Clock | undefined;
  every: Clock | undefined;
  for: Clock | undefined;
  delay: PlanDelay | undefined;
  force: boolean;
  history: Transition["history"];
  do: Statement[];
}

/** A transition with a `delay` acts as two. Its clock is stopped unless it is armed. */
export interface PlanDelay {
  clock: Clock;
  /** What its event is offered to: the transition without its targets and its `do`. */
  arming: PlanTransition;
  /** What a check tries once the clock is due: the transition as a polled one, without its `when` and `after`. */
  due: PlanTransition;
  /** Where among the agent's other values the event that armed it is kept. */
  eventSlot: number;
}

export interface PlanTree extends NodeBase {
  kind: TreeKind;
  state: PlanState;
  parent: PlanTree | undefined;
  /** A decorator or a link has one, or none if that is disabled. */
  children: PlanTree[];
  when: Expression | undefined;
  /** Its `seconds`, `count` or `need`. */
  amount: Expression | undefined;
  until: Result | undefined;
  /** For an `each`: its `in`, the item, and where among the agent's other values the list is kept. Its data is the position in that. */
  each: { list: Expression; item: Variable; slot: number } | undefined;
  task: HostCall<Statement[]> | undefined;
  follow: boolean;
  /** The events that end a wait. */
  events: readonly string[];

  /** A word that is not 0 while it runs: for a composite, one more than the position of the running child. */
  runningSlot: number;
  /** Two slots for what its kind remembers, or -1. */
  dataSlot: number;
  /** A slot for what its parent remembers about it, or -1. */
  markSlot: number;
  /** Where among the agent's other values its running task is kept, or -1. */
  taskSlot: number;
  /** Where the arguments of that are kept, each as a variable of its type would be. */
  argumentSlots: number[];
}

export type PlanNode = PlanState | PlanTree;

export interface PlanEvent {
  payload: { name: string; type: Type }[];
  buffer: Expression | undefined;
}

/** A rule of the designer's. One that is written with `always` has no `when`. */
export interface PlanInvariant {
  /** With the prefix of the link that it is declared in. */
  name: string;
  place: Place;
  written: Invariant;
  /** The top node of its graph. It is tested only while that is active. */
  node: PlanNode;
  when: Expression | undefined;
  /** Its `always` or its `then`. */
  holds: Expression;
  within: Expression | undefined;
}

export interface Plan {
  /** Only tools read them, and nothing else in the plan depends on them. Absent if there are none. */
  invariants?: PlanInvariant[];
  /** That of the main file, which decides what keys its scenarios may have. */
  version: number;
  /** The variants that were applied, in order. */
  variants: string[];
  checkFirst: boolean;
  root: PlanState;
  nodes: PlanNode[];
  states: PlanState[];
  byId: ReadonlyMap<string, PlanNode>;
  disabled: ReadonlySet<string>;
  /** The graph names files that this plan does not run: another variant's, or those of links that were replaced. */
  hasOtherLinks?: true;
  blackboard: ReadonlyMap<string, Variable>;
  /** The blackboard, then every context. */
  variables: Variable[];
  flags: Variable[];
  shared: Variable[];
  caches: Cache[];
  events: ReadonlyMap<string, PlanEvent>;
  fields: ReadonlyMap<string, Type>;
  hosts: HostFunction[];
  /** Those of shared files that nothing here calls. A game may supply them, and a scenario may answer for them. */
  spareHosts?: HostFunction[];
  claims: Claim[];
  /** The declared types, each with its fields. */
  types: ReadonlyMap<string, ReadonlyMap<string, ObjectField>>;
  /** The fields of all of them, by their `index`. */
  objectFields: ObjectField[];
  owner: OwnerQuestion | undefined;
  /** The states that have an `init`. */
  initialised: PlanState[];
  hasChecked: boolean;
  hasImmediate: boolean;
  hasSense: boolean;
  hasReactive: boolean;
  /** Its code reads `fromState` or `toState`. */
  readsChange: boolean;
  /** Its code has a `raise`. */
  raises: boolean;
  /** Its code may ask whether a tree node is running. */
  readsTrees: boolean;
  /** One past the last lane. */
  lanesEnd: number;
  /** How many numbers, and how many other values, make up an agent. */
  numberSlots: number;
  valueSlots: number;
}

/** Whether `inner` is `outer` or lies inside it. */
export function contains(outer: PlanNode, inner: PlanNode): boolean {
  return outer.index <= inner.index && inner.index <= outer.last;
}

/** Whether `inner` lies strictly inside `outer`. */
export function isBelow(outer: PlanNode, inner: PlanNode): boolean {
  return outer.index < inner.index && inner.index <= outer.last;
}

export function stateOf(node: PlanNode): PlanState {
  return node.kind === "state" ? node : node.state;
}

/** The top node of the graph that declares a named condition or a query, whose name has the prefix of its link. */
export function declaringRoot(plan: Plan, name: string): PlanNode | undefined {
  const cut = name.lastIndexOf("/");
  return cut < 0 ? plan.root : plan.byId.get(name.slice(0, cut))?.children[0];
}

export function findContext(chain: ContextChain | undefined, name: string): Expression | undefined {
  return chain && (chain.entries.get(name) ?? findContext(chain.outer, name));
}

export function contextNames(chain: ContextChain | undefined): string[] {
  return chain ? [...chain.entries.keys(), ...contextNames(chain.outer)] : [];
}

/** What an export calls a disabled node, so that players cannot read its id and a game may still name it. */
export function hiddenId(id: string): string {
  // FNV-1a, with 64 bits so that no two ids of a graph meet.
  let hash = BigInt("0xcbf29ce484222325");
  for (const letter of id) hash = BigInt.asUintN(64, (hash ^ BigInt(letter.codePointAt(0)!)) * BigInt("0x100000001b3"));
  return `#${hash.toString(16).padStart(16, "0")}`;
}

/** Whether the id is that of a disabled node, or of one inside a disabled link. */
export function isDisabled(disabled: ReadonlySet<string>, id: string): boolean {
  if (disabled.size === 0) return false;
  const cut = id.lastIndexOf("/") + 1;
  if (disabled.has(id) || disabled.has(id.slice(0, cut) + hiddenId(id.slice(cut)))) return true;
  return cut > 0 && isDisabled(disabled, id.slice(0, cut - 1));
}

/** `"hit"` also matches `"hit.fire"`, and `"*"` matches all. */
export function matchesEvent(patterns: readonly string[], name: string): boolean {
  return patterns.some(
    (pattern) => pattern === name || pattern === "*" || (name.startsWith(pattern) && name[pattern.length] === "."),
  );
}

/** The names of the events that a state's listeners, transitions and waits are for. */
export function eventPatternsOf({ onEvent, listeners, eventWaits }: PlanState): string[] {
  return [...onEvent, ...listeners, ...eventWaits].flatMap(({ events }) => events);
}

/** The transitions that could hold a state against this move, in rank order. Without a transition, all outrank it. */
export function possibleHolders(domain: PlanState, against: PlanTransition | undefined): PlanTransition[] {
  const holders: PlanTransition[] = [];
  for (let state: PlanState | undefined = domain; state; state = state.parent) {
    for (const holder of state.holders) {
      const { targets, rank } = holder;
      const isExempt = against && (against.rank <= rank || targets.some((held) => contains(held, against.source)));
      if (!isExempt && targets.some((held) => isBelow(domain, held))) holders.push(holder);
    }
  }
  return holders.sort((a, b) => a.rank - b.rank);
}

/** The state below which a search stays, when a child of this one has finished. */
export function searchTop(state: PlanState): PlanState {
  const { isRoot, parent } = state;
  return isRoot || parent!.parallel || parent!.next === "stay" || parent!.next === "sequence"
    ? state
    : searchTop(parent!);
}

/** The ids from the root down to the state. */
export function pathTo(state: PlanState): string[] {
  return state.parent ? [...pathTo(state.parent), state.id] : [state.id];
}

export function declaredHosts({ hosts, spareHosts = [] }: Plan): HostFunction[] {
  return [...hosts, ...spareHosts];
}

/** Two nodes of one sort keep the same things in their slots. */
export function sortOf({ kind, select, task, events, amount }: PlanTree): string {
  if (events.length > 0) return amount ? "timed wait for an event" : "wait for an event";
  return task ? `task ${task.host.name}` : select === "first" ? kind : "scored selector";
}

export function clocksOf(state: PlanState): Clock[] {
  return [...state.entryClocks, ...state.transitions.flatMap((transition) => transition.for ?? [])];
}

export function isCompletion(trigger: PlanTransition["trigger"]): boolean {
  return trigger === "done" || trigger === "success" || trigger === "failure";
}

/** The child of the state that leads to one of the targets. */
export function childTowards(state: PlanState, { targets }: { targets: readonly PlanState[] }): PlanState | undefined {
  let child = targets.find((target) => isBelow(state, target));
  while (child && child.parent !== state) child = child.parent;
  return child;
}

/** Whether a tree node can still be running when a tick has ended. Code that is bound to an action can make it so. */
export function lasts(node: PlanTree, isBound: (node: PlanTree) => boolean): boolean {
  const byItself = TREE_KINDS[node.kind].lasts ?? node.task ?? node.finishWhen;
  return byItself !== undefined || isBound(node) || node.children.some((child) => lasts(child, isBound));
}
