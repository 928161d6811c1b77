// What an engine's library knows of a graph: enough to name states, reach variables, and save and restore an agent.
// A node is named by its index, and a field by its id. What a node lacks is left out.
import { TREE_KINDS } from "../graph/tree-kinds.ts";
import { printType } from "../graph/value-types.ts";
import type { CodePlace, Field } from "../ir/ir.ts";
import type { Clock, Variable } from "../language/code.ts";
import { eventCodesOf } from "../plan/event-codes.ts";
import { clocksOf, lasts, type Plan, type PlanNode, type PlanState, type PlanTree, sortOf } from "../plan/plan.ts";
import { cooldownSlot } from "../plan/slots.ts";
import type { ClockFields, Memory } from "./memory.ts";

interface ClockRow {
  due: number;
  length: number;
}

interface StateClockRow extends ClockRow, Pick<Clock, "key" | "position" | "hook"> {
  /** For a `delay`: the field of the event that armed it, and the events that can. */
  armedBy?: number;
  events?: readonly string[];
}

interface VariableRow extends Pick<Variable, "name" | "node" | "initial" | "isConst" | "isItem" | "formerly"> {
  type: string;
  /** Its own fields, three for a vector. For a shared flag they are the counts that `Memory.seen` gives. */
  fields: number[];
  given?: number;
  /** Its index among the plan's shared variables. */
  shared?: number;
}

interface NodeRow {
  id: string;
  /** As they are written, without the prefix of a link. */
  formerly?: readonly string[];
  /** -1 for the root, and for the top of a tree. */
  parent: number;
  last: number;
  children: number[];
  cooldown?: ClockRow;
  claim?: { name: string; held: number; keyType?: string; as?: string };
}

interface StateRow extends NodeRow {
  kind: "state";
  parallel: boolean;
  isLink: boolean;
  tags: readonly string[];
  lane: number;
  ticks: number;
  enteredAt: number;
  history?: number;
  previous?: number;
  /** In the order of a snapshot. The entry `startClock` takes a position in this. */
  clocks: StateClockRow[];
  treeNodes: number[];
}

interface TreeRow extends NodeRow {
  kind: PlanTree["kind"];
  /** As a snapshot gives it. Empty if the node always ends within its tick, so that no saved node fits it. */
  sort: string;
  state: number;
  running: number;
  /** As a snapshot lists them. */
  data?: number[];
  mark?: number;
  events: readonly string[];
  /** `item` is an index into `variables`. */
  each?: { items: number; type: string; item: number };
  task?: { host: number; handle: number; startedAt: number; args: number[] };
}

export interface Tables {
  time: number;
  ticks: number;
  seed: number;
  mode: number;
  random: number;
  /** The fields that hold the active states, which gives them in document order. */
  lanes: number[];
  nodes: (StateRow | TreeRow)[];
  /** The blackboard, then every context. */
  variables: VariableRow[];
  caches: { key: string; clock: ClockRow; result: VariableRow; totals?: number }[];
  /** See `eventCode`. With "*" among them, the graph can handle any event. */
  eventCodes: [name: string, code: number][];
  events: { name: string; payload: string[]; isBuffered: boolean }[];
  payloadFields: { name: string; type: string }[];
  hosts: { name: string; params: { name: string; type: string }[]; returns?: string; isOptional: boolean }[];
  places: (Omit<CodePlace, "node"> & { node: number })[];
}

const idOf = ({ id }: Field): number => id;
const indexOf = ({ index }: PlanNode): number => index;
const clockRow = ({ due, length }: ClockFields): ClockRow => ({ due: due.id, length: length.id });

function variableRow(memory: Memory, variable: Variable): VariableRow {
  const { name, node, type, initial, isConst, isItem, formerly, shared, givenSlot } = variable;
  const row = { name, node, type: printType(type), initial, isConst, isItem, formerly };
  if (shared >= 0) return { ...row, shared, fields: type.kind === "flag" ? memory.seen(variable).map(idOf) : [] };
  const fields = memory.variable(variable).map(idOf);
  return { ...row, fields, given: givenSlot < 0 ? undefined : memory.given(variable).id };
}

function nodeRow(memory: Memory, node: PlanNode): NodeRow {
  const { id, written, parent, last, children, claim } = node;
  return {
    id,
    formerly: written.formerly,
    parent: parent?.index ?? -1,
    last,
    children: children.map(indexOf),
    cooldown: cooldownSlot(node) === undefined ? undefined : clockRow(memory.cooldown(node)),
    claim: claim && {
      name: claim.name,
      held: memory.heldKey(node).id,
      keyType: claim.key && printType(claim.key.type),
      as: claim.as?.name,
    },
  };
}

function stateRow(memory: Memory, state: PlanState): StateRow {
  const { parallel, isLink, tags, delays, lane } = state;
  const clock = ({ key, position, hook, slot }: Clock): StateClockRow => ({
    key,
    position,
    hook,
    ...clockRow(memory.clock(slot)),
  });
  return {
    ...nodeRow(memory, state),
    kind: "state",
    parallel,
    isLink,
    tags,
    lane: memory.lane(lane).id,
    ticks: memory.stateTicks(lane).id,
    enteredAt: memory.enteredAt(state).id,
    history: state.historySlot < 0 ? undefined : memory.history(state).id,
    previous: state.previousSlot < 0 ? undefined : memory.previous(state).id,
    clocks: [
      ...clocksOf(state).map(clock),
      ...delays.map((each) => ({ ...clock(each.clock), armedBy: memory.armedBy(each).id, events: each.arming.events })),
    ],
    treeNodes: state.treeNodes.map(indexOf),
  };
}

function treeRow(memory: Memory, node: PlanTree, variables: ReadonlyMap<Variable, number>): TreeRow {
  const { kind, events, each, task } = node;
  const keeps = TREE_KINDS[kind].memory;
  const timer = keeps === "timer" ? memory.clock(node.dataSlot) : undefined;
  return {
    ...nodeRow(memory, node),
    kind,
    sort: lasts(node, () => false) ? sortOf(node) : "",
    state: node.state.index,
    running: memory.running(node).id,
    data: timer ? [timer.due.id, timer.length.id] : keeps === "numbers" ? [memory.data(node).id] : undefined,
    mark: node.markSlot < 0 ? undefined : memory.mark(node).id,
    events,
    each: each && { items: memory.items(node).id, type: printType(each.list.type), item: variables.get(each.item)! },
    task: task && {
      host: task.host.index,
      handle: memory.task(node).handle.id,
      startedAt: memory.taskStartedAt(node).id,
      args: memory.task(node).args.map(idOf),
    },
  };
}

/** This adds to `memory` the fields that no code uses. */
export function tablesOf(plan: Plan, memory: Memory, places: readonly CodePlace[]): Tables {
  const variables = new Map(plan.variables.map((variable, at) => [variable, at]));
  return {
    time: memory.time.id,
    ticks: memory.ticks.id,
    seed: memory.seed.id,
    mode: memory.mode.id,
    random: memory.random.id,
    lanes: Array.from(new Set(plan.states.map(({ lane }) => lane)))
      .sort((a, b) => a - b)
      .map((lane) => memory.lane(lane).id),
    nodes: plan.nodes.map((node) =>
      node.kind === "state" ? stateRow(memory, node) : treeRow(memory, node, variables),
    ),
    variables: plan.variables.map((variable) => variableRow(memory, variable)),
    caches: plan.caches.map(({ key, slot, result, totals }) => ({
      key,
      clock: clockRow(memory.lastingClock(key, slot)),
      result: variableRow(memory, result),
      totals: totals && memory.variable(totals)[0]!.id,
    })),
    eventCodes: Array.from(eventCodesOf(plan)),
    events: Array.from(plan.events, ([name, { payload, buffer }]) => ({
      name,
      payload: payload.map((field) => field.name),
      isBuffered: buffer !== undefined,
    })),
    payloadFields: Array.from(plan.fields, ([name, type]) => ({ name, type: printType(type) })),
    hosts: plan.hosts.map(({ name, params, returns, isOptional = false }) => ({
      name,
      params: params.map((param) => ({ name: param.name, type: printType(param.type) })),
      returns: typeof returns === "object" ? printType(returns) : returns,
      isOptional,
    })),
    places: places.map(({ node, ...rest }) => ({ ...rest, node: node.index })),
  };
}
