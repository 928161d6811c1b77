// Puts a new parent round some sibling states, with the keys that make it run them as their old parent did.

import { lineage, setKeys } from "../analysis/editing/address.ts";
import { declarationsOf } from "../analysis/editing/graphs.ts";
import { type Changes, patch } from "../analysis/editing/records.ts";
import { oneOrList } from "../common/lists.ts";
import { nodeIds } from "../compiler/graph/nodes.ts";
import type { Graph, State } from "../compiler/graph/types.ts";
import { listOf } from "../compiler/graph/values.ts";
import { checkEveryUse } from "./equivalence/chart.ts";
import { anyCondition, bestScore } from "./equivalence/choices.ts";
import { ownRead } from "./equivalence/code.ts";
import { nestingRefusal } from "./equivalence/nesting.ts";
import { firstThatKeeps, type Refusal, type Tidied } from "./equivalence/refusal.ts";
import { mapDisabled } from "./variants.ts";

/** The keys of the group, and those of its parent that change. */
interface Way {
  group: Changes<State>;
  parent?: Changes<State>;
}

/** By the parent's `next`, the likeliest first. */
const NEXT_IN_GROUP = {
  stay: ["stay"],
  sequence: ["sequence"],
  cycle: ["sequence", "cycle", undefined],
  search: [undefined, "sequence", "cycle"],
} as const;

function scoring(parent: State, members: readonly State[]): Way {
  const { select = "first" } = parent;
  if (select === "first") return { group: {} };
  if (members.length === parent.children!.length) return { group: { select }, parent: { select: undefined } };
  if (members.length === 1)
    return { group: { score: members[0]!.score, children: [patch(members[0]!, { score: undefined })] } };
  const total = members.map(({ score = 1 }) => (typeof score === "number" ? score : `(${score})`)).join(" + ");
  const score = select === "utility" ? bestScore(members) : total;
  return { group: { select, score: score === 1 ? undefined : score } };
}

function waysToGroup(parent: State, members: readonly State[]): Way[] {
  const inside = new Set(members.flatMap((member) => [...nodeIds(member)]));
  const initial = (isInside: boolean) => oneOrList(listOf(parent.initial).filter((id) => inside.has(id) === isInside));
  if (parent.parallel)
    return [{ group: { parallel: true, initial: initial(true) }, parent: { initial: initial(false) } }];

  const scored = scoring(parent, members);
  const isLast = parent.children!.at(-1) === members.at(-1) && scored.group.score === undefined;
  const present = members.filter(({ disabled }) => !disabled);
  const keys: Changes<State> = {
    ...scored.group,
    reactive: parent.reactive || undefined,
    canEnter: parent.reactive && !isLast ? anyCondition(present) || undefined : undefined,
    history: parent.history === "shallow" && members.length > 1 ? "shallow" : undefined,
  };
  const starts = [...new Set([undefined, initial(true)])];
  return NEXT_IN_GROUP[parent.next ?? "search"].flatMap((next) =>
    starts.map((start) => ({ group: { ...keys, next, initial: start }, parent: scored.parent })),
  );
}

/** A score that the group takes over is worked out where the member's context cannot be seen. */
function scoreRefusal(graph: Graph, members: readonly State[], { group }: Way): Refusal | undefined {
  for (const member of group.score === undefined ? [] : members) {
    const name = ownRead(graph, member, [member.score]);
    if (name !== undefined) return { reason: "context", node: member.id, name };
  }
  return undefined;
}

/** The group, with the id `id`, goes where the first of the states was in the order. */
export function group(file: Graph, graph: Graph, ids: readonly string[], id: string): Tidied {
  const parent = lineage(graph, ids[0])[1] as State;
  const members = parent.children!.filter((child) => ids.includes(child.id));
  // A group with no member left would be a state to stand in.
  const isEmptied = (off: readonly string[]): boolean =>
    members.every((each) => each.disabled || off.includes(each.id));
  const disabled = isEmptied([]) || undefined;
  const followed = mapDisabled(graph, (off) => (!disabled && isEmptied(off) ? [...off, id] : off));

  return firstThatKeeps(waysToGroup(parent, members), (way) => {
    const { children: inside = members, ...keys } = way.group;
    const added = patch<State>({ id }, { ...keys, disabled, children: inside });
    const children = parent.children!.flatMap((child) =>
      child === members[0] ? added : members.includes(child) ? [] : child,
    );
    const grouped = setKeys(followed, { node: parent.id, path: [] }, { ...way.parent, children });
    const refusal =
      scoreRefusal(declarationsOf(file, graph).graph, members, way) ??
      checkEveryUse(file, graph, grouped, ({ before, after, prefix }) =>
        nestingRefusal(after, before, prefix + id, true),
      );
    return { graph: grouped, refusal };
  });
}
