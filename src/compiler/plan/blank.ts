// Plan nodes with what can be read straight off the file. Code, targets and slots are filled in later.
// Each is one literal: an object this wide that is spread or added to is much slower, both to make and to read.
import type { Place } from "../graph/problem.ts";
import type { State, TreeNode } from "../graph/types.ts";
import { listOf } from "../graph/values.ts";
import type { PlanState, PlanTree } from "./plan.ts";

export interface Identity {
  index: number;
  id: string;
  place: Place;
}

export function blankState({ index, id, place }: Identity, written: State, parent: PlanState | undefined): PlanState {
  return {
    kind: "state",
    index,
    last: index,
    id,
    place,
    written,
    parent,
    children: [],
    isRoot: parent === undefined || parent.isLink,
    isLink: false,
    parallel: written.parallel ?? false,
    select: written.select ?? "first",
    reactive: written.reactive ?? false,
    initial: [],
    history: written.history,
    next: written.next ?? "search",
    final: written.final,
    context: undefined,
    score: undefined,
    canEnter: undefined,
    canExit: undefined,
    finishWhen: undefined,
    claim: undefined,
    cooldown: undefined,
    cooldownFrom: written.cooldownFrom ?? "enter",
    tags: written.tags ?? [],
    init: [],
    enter: [],
    sense: [],
    update: [],
    frame: [],
    exit: [],
    timers: [],
    listeners: [],
    tree: undefined,
    treeNodes: [],
    eventWaits: [],
    transitions: [],
    checked: [],
    immediate: [],
    onEvent: [],
    holders: [],
    delays: [],
    entryClocks: [],
    lane: -1,
    historySlot: -1,
    keepsPrevious: false,
    previousSlot: -1,
  };
}

export function blankTree(
  { index, id, place }: Identity,
  written: TreeNode,
  state: PlanState,
  parent?: PlanTree,
): PlanTree {
  return {
    kind: written.kind,
    index,
    last: index,
    id,
    place,
    written,
    parent,
    children: [],
    state,
    select: written.select ?? "first",
    reactive: written.reactive ?? false,
    until: written.until,
    each: undefined,
    context: undefined,
    score: undefined,
    when: undefined,
    amount: undefined,
    task: undefined,
    follow: written.follow ?? false,
    events: listOf(written.event),
    finishWhen: undefined,
    claim: undefined,
    enter: [],
    update: [],
    exit: [],
    runningSlot: -1,
    dataSlot: -1,
    markSlot: -1,
    taskSlot: -1,
    argumentSlots: [],
  };
}
