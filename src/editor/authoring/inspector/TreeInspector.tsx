import { Fragment, type ReactNode, useRef } from "react";
import type { Address } from "../../../analysis/editing/address.ts";
import { setKeys } from "../../../analysis/editing/address.ts";
import { pathOf } from "../../../analysis/editing/graphs.ts";
import { type KindWith, TREE_KINDS, type TreeKindKey } from "../../../compiler/graph/tree-kinds.ts";
import type { GraphNode, TreeKind, TreeNode } from "../../../compiler/graph/types.ts";
import { kindChanges, kindsFor } from "../../../edits/trees.ts";
import { edit, useDocument } from "../../project/document/store.ts";
import { topicOfTreeKind } from "../../shell/help/topics.ts";
import { t } from "../../text/text.ts";
import { Select } from "../fields/Select.tsx";
import { ClaimRows } from "./rows/ClaimRows.tsx";
import { CodeRow } from "./rows/CodeRow.tsx";
import { eventItems } from "./rows/items.ts";
import { ChoiceRow, NamesRow, SwitchRow } from "./rows/key-rows.tsx";
import { Leftovers } from "./rows/Leftovers.tsx";
import { NameInput } from "./rows/NameInput.tsx";
import { fieldAt, Row } from "./rows/Row.tsx";
import { isScored } from "./StateInspector.tsx";
import { LinkRows } from "./sections/LinkRows.tsx";
import { ContextSection, NotesSection } from "./sections/node-sections.tsx";
import { ChildrenSection } from "./sections/OrderSections.tsx";

function ItemRow({ node }: { node: TreeNode }): ReactNode {
  const field = fieldAt({ of: { node: node.id, path: [] }, name: "each" });
  const file = useDocument((state) => pathOf(state.file, state.graph));
  return (
    <Row {...field}>
      <NameInput label={field.label} named={{ kind: "context", name: node.each ?? "", file, owner: node.id }} />
    </Row>
  );
}

function rowFor(of: Address, node: TreeNode, key: TreeKindKey): ReactNode {
  switch (key) {
    case "reactive":
      return <SwitchRow of={of} name="tree.reactive" />;
    case "select":
      return <ChoiceRow of={of} name="select" choices={["first", "utility", "random"]} />;
    case "until":
      return <ChoiceRow of={of} name="until" choices={["no", "success", "failure"]} />;
    case "need":
      return <CodeRow of={of} name={key} placeholder={t("inspector.all")} />;
    case "count":
      return <CodeRow of={of} name={key} placeholder={t("inspector.endless")} />;
    case "when":
      return <CodeRow of={of} name={`${node.kind as KindWith<"when">}.when`} required />;
    case "event":
      return <NamesRow of={of} name="event" open items={eventItems} placeholder={t("input.nothing")} />;
    case "follow":
      return (node.task !== undefined || node.follow) && <SwitchRow of={of} name="follow" />;
    case "seconds":
      if (node.event !== undefined)
        return (
          <CodeRow of={of} name="eventWait.seconds" unit={t("inspector.seconds")} placeholder={t("inspector.never")} />
        );
      return (
        <CodeRow of={of} name={`${node.kind as KindWith<"seconds">}.seconds`} required unit={t("inspector.seconds")} />
      );
    case "enter":
    case "update":
    case "exit":
    case "task":
    case "finishWhen":
      return <CodeRow of={of} name={key} />;
    case "each":
      return <ItemRow node={node} />;
    case "in":
      return <CodeRow of={of} name="in" required />;
    case "link":
      return <LinkRows node={node} />;
    case "args":
    case "outputs":
    case "links":
      // The link's rows have them.
      return null;
    case "claim":
      return <ClaimRows of={of} required />;
    default:
      return key satisfies never;
  }
}

export function TreeInspector({ node, parent }: { node: TreeNode; parent: GraphNode | undefined }): ReactNode {
  const of = { node: node.id, path: [] };
  const kind = { ...fieldAt({ of, name: "kind" }), help: t(`canvas.kind.${node.kind}.help`) };
  const choices = [...new Set([...kindsFor(node), node.kind])].map((value) => ({
    value,
    label: t(`canvas.kind.${value}`),
  }));
  // While the node stays selected, going back to a kind brings back what that kind had.
  const dropped = useRef<Partial<TreeNode>>({});
  const changeKind = (chosen: TreeKind): void => {
    const earlier = dropped.current.id === node.id ? dropped.current : {};
    dropped.current = {
      ...earlier,
      ...Object.fromEntries(TREE_KINDS[node.kind].keys.map((key) => [key, node[key]])),
      id: node.id,
    };
    edit((graph) => setKeys(graph, of, kindChanges(node, chosen, dropped.current)));
  };
  return (
    <>
      <div className="section-body">
        <Leftovers of={of} also={["child", "children"]} />
        <Row {...kind} topic={topicOfTreeKind(node.kind)}>
          <Select {...kind} value={node.kind} choices={choices} onChange={(chosen) => changeKind(chosen)} />
        </Row>
        {(isScored(parent) || node.score !== undefined) && <CodeRow of={of} name="score" placeholder="1" />}
        {TREE_KINDS[node.kind].keys.map((key) => (
          <Fragment key={key}>{rowFor(of, node, key)}</Fragment>
        ))}
      </div>
      <ChildrenSection node={node} />
      <ContextSection of={of} />
      <NotesSection of={of} />
    </>
  );
}
