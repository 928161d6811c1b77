// The two lists whose order is behaviour: a state's transitions, and a node's children.
import { ArrowRight } from "lucide-react";
import type { ReactNode } from "react";
import type { Address } from "../../../../analysis/editing/address.ts";
import { moveItem } from "../../../../analysis/editing/records.ts";
import type { GraphNode, State, Transition } from "../../../../compiler/graph/types.ts";
import { listOf } from "../../../../compiler/graph/values.ts";
import { findState, nodeName } from "../../../../edits/nodes.ts";
import {
  addTransition,
  nextTransitionRef,
  rankedIndices,
  reorderTransition,
  type TransitionRef,
} from "../../../../edits/transitions.ts";
import { useTransitionResult } from "../../../debug/run/hooks.ts";
import { ResultIcon } from "../../../debug/run/ResultIcon.tsx";
import { useProblemsAt, worstSeverity } from "../../../project/document/problems.ts";
import { nodeSelection, transitionSelection } from "../../../project/document/selection.ts";
import { edit, reveal, select, useDocument } from "../../../project/document/store.ts";
import { inspect } from "../../../shell/panels/focus.ts";
import { t } from "../../../text/text.ts";
import { CodeText } from "../../fields/code/CodeText.tsx";
import { write } from "../binding.ts";
import { Problems } from "../rows/Row.tsx";
import { Section } from "./Section.tsx";
import { SortableList } from "./SortableList.tsx";

export function ProblemDot({ at }: { at: Address }): ReactNode {
  const severity = worstSeverity(useProblemsAt(at.node, at.path));
  return severity && <span className="problem-dot" data-severity={severity} />;
}

function targetNames({ to }: Transition): string {
  const { graph } = useDocument.getState();
  return (
    listOf(to)
      .map((id) => nodeName(findState(graph, id) ?? { id }))
      .join(", ") || t("inspector.stays")
  );
}

function TransitionSummary({ transition, node, index }: TransitionRef & { transition: Transition }): ReactNode {
  const { label, event, on, when, after } = transition;
  const result = useTransitionResult({ node, index });
  const trigger = event
    ? t("canvas.onEvent", { event: listOf(event).join(", ") })
    : on && on !== "tick"
      ? t(`canvas.on.${on}`)
      : undefined;
  const timing =
    after === undefined ? t("canvas.always") : t("canvas.after", { time: t("canvas.seconds", { amount: after }) });
  const words = label ?? trigger ?? (when ? undefined : timing);
  return (
    <>
      <ArrowRight size={12} className="faint" />
      <span className="list-name truncate">{targetNames(transition)}</span>
      <span className="list-detail truncate">{words ?? <CodeText code={when!} />}</span>
      <ProblemDot at={{ node, path: ["transitions", index] }} />
      <ResultIcon result={result} />
    </>
  );
}

/** `current` is the position in the file of the one that is selected. */
export function TransitionOrder({ state, current }: { state: State; current?: number }): ReactNode {
  const node = state.id;
  const ranked = rankedIndices(state);
  const items = ranked.map((index) => {
    const transition = state.transitions![index]!;
    return {
      key: String(index),
      name: targetNames(transition),
      current: index === current,
      disabled: transition.disabled,
      content: <TransitionSummary {...{ transition, node, index }} />,
      onOpen: () => reveal(transitionSelection({ node, index })),
    };
  });
  const onMove = (from: number, to: number): void => {
    const selection =
      current === undefined
        ? undefined
        : transitionSelection({ node, index: moveItem(ranked, from, to).indexOf(current) });
    edit((graph) => reorderTransition(graph, { node, index: ranked[from]! }, ranked[to]!), { select: selection });
  };
  return <SortableList items={items} onMove={onMove} />;
}

export function TransitionsSection({ state }: { state: State }): ReactNode {
  const run = (): void => {
    const { index } = nextTransitionRef(useDocument.getState().graph, state.id);
    edit((graph) => addTransition(graph, state.id, {}));
    inspect({ node: state.id, path: ["transitions", index, "to"] });
  };
  return (
    <Section
      name="transitions"
      of={{ node: state.id, path: [] }}
      keys={["transitions"]}
      add={{ label: t("inspector.addTransition"), run }}
    >
      <TransitionOrder state={state} />
      <Problems at={{ node: state.id, path: ["transitions"] }} exactly />
    </Section>
  );
}

export function ChildrenSection({ node }: { node: GraphNode }): ReactNode {
  const children: GraphNode[] = node.children ?? [];
  if (children.length === 0) return null;
  const items = children.map((child) => {
    const code = (child as State).canEnter ?? child.score;
    return {
      key: child.id,
      name: nodeName(child),
      disabled: child.disabled,
      onOpen: () => select(nodeSelection(child.id)),
      content: (
        <>
          <span className="list-name truncate">{nodeName(child)}</span>
          <span className="list-detail truncate">{code !== undefined && <CodeText code={String(code)} />}</span>
          <ProblemDot at={{ node: child.id, path: [] }} />
        </>
      ),
    };
  });
  return (
    <Section name="children" of={{ node: node.id, path: [] }} keys={["children"]}>
      <SortableList
        items={items}
        onMove={(from, to) => write({ node: node.id, path: ["children"] }, moveItem(children, from, to))}
      />
    </Section>
  );
}
