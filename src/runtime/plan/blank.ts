// Plan nodes with what can be read straight off the file. Code, targets and slots are filled in later.
import type { Place } from "../graph/problem.ts";
import type { GraphNode, State, TreeNode } from "../graph/types.ts";
import type { PlanNode, PlanState, PlanTree } from "./plan.ts";

export interface Identity {
  index: number;
  id: string;
  place: Place;
}

type Common = Omit<Pick<PlanNode, keyof PlanNode>, "kind" | "parent" | "children">;

function common({ index, id, place }: Identity, written: GraphNode): Common {
  return {
    index,
    last: index,
    id,
    place,
    written,
    context: undefined,
    score: undefined,
    select: written.select ?? "first",
    reactive: written.reactive ?? false,
    enter: [],
    update: [],
    exit: [],
    finishWhen: undefined,
  };
}

export function blankState(identity: Identity, written: State, parent: PlanState | undefined): PlanState {
  return Object.assign(common(identity, written), {
    kind: "state",
    parent,
    children: [],
    isRoot: parent === undefined || parent.isLink,
    isLink: false,
    parallel: written.parallel ?? false,
    initial: [],
    history: written.history,
    next: written.next ?? "search",
    final: written.final,
    canEnter: undefined,
    canExit: undefined,
    cooldown: undefined,
    init: [],
    frame: [],
    sense: [],
    timers: [],
    listeners: [],
    tree: undefined,
    treeNodes: [],
    transitions: [],
    checked: [],
    immediate: [],
    onEvent: [],
    holders: [],
    entryClocks: [],
    lane: -1,
    historySlot: -1,
  } satisfies Omit<PlanState, keyof Common>);
}

export function blankTree(identity: Identity, written: TreeNode, state: PlanState, parent?: PlanTree): PlanTree {
  return Object.assign(common(identity, written), {
    kind: written.kind,
    state,
    parent,
    children: [],
    when: undefined,
    amount: undefined,
    until: written.until,
    task: undefined,
    runningSlot: -1,
    dataSlot: -1,
    markSlot: -1,
    taskSlot: -1,
  } satisfies Omit<PlanTree, keyof Common>);
}
