import { type ReactNode, useState } from "react";
import { setKeys } from "../../../analysis/editing/address.ts";
import type { GraphNode, State } from "../../../compiler/graph/types.ts";
import { CHILDREN_MODES, type ChildrenMode, childrenModes, modeChanges } from "../../../edits/children-mode.ts";
import { edit } from "../../project/document/store.ts";
import { TOPICS } from "../../shell/help/topics.ts";
import { t } from "../../text/text.ts";
import { Menu, MenuItem } from "../../ui/Menu.tsx";
import { PickButton } from "../fields/Picker.tsx";
import { ClaimRows } from "./rows/ClaimRows.tsx";
import { CodeRow } from "./rows/CodeRow.tsx";
import { nodeItems, tagItems } from "./rows/items.ts";
import { ChoiceRow, NamesRow, SwitchRow } from "./rows/key-rows.tsx";
import { Leftovers } from "./rows/Leftovers.tsx";
import { Row, wordsFor } from "./rows/Row.tsx";
import { ListenersSection, TimersSection } from "./sections/ItemSections.tsx";
import { LinkRows } from "./sections/LinkRows.tsx";
import { ContextSection, NotesSection } from "./sections/node-sections.tsx";
import { ChildrenSection, TransitionsSection } from "./sections/OrderSections.tsx";
import { Section } from "./sections/Section.tsx";

function ChildrenRun({ state }: { state: State }): ReactNode {
  const words = wordsFor("childrenRun");
  const modes = childrenModes(state);
  const choose = (mode: ChildrenMode): void =>
    edit((graph) => setKeys(graph, { node: state.id, path: [] }, modeChanges(mode)));
  const trigger = <PickButton {...words}>{modes.map((mode) => t(`inspector.mode.${mode}`)).join(", ")}</PickButton>;
  return (
    <Row {...words} topic={TOPICS.childrenRun}>
      <Menu trigger={trigger} align="end">
        {(Object.keys(CHILDREN_MODES) as ChildrenMode[]).map((mode) => (
          <MenuItem
            key={mode}
            label={t(`inspector.mode.${mode}`)}
            help={t(`inspector.mode.${mode}.help`)}
            checked={modes.includes(mode)}
            onSelect={() => choose(mode)}
          />
        ))}
      </Menu>
    </Row>
  );
}

export function isScored(parent: GraphNode | undefined): boolean {
  return parent?.select === "utility" || parent?.select === "random";
}

export function StateInspector({ state, parent }: { state: State; parent: GraphNode | undefined }): ReactNode {
  const of = { node: state.id, path: [] };
  const isParent = !!state.children?.length;
  const scored = isScored(parent);
  const score = <CodeRow of={of} name="score" placeholder="1" />;
  const initial = (
    <NamesRow
      of={of}
      name="initial"
      items={() => nodeItems({ inside: state.id })}
      placeholder={t("inspector.firstThatCan")}
    />
  );
  // Settled when the state is selected, so that the section does not jump from under the pointer.
  const [linkLeads] = useState(state.link !== undefined);
  const link = (
    <Section name="link" of={of} keys={["link", "args", "outputs", "links"]}>
      <LinkRows node={state} />
    </Section>
  );
  const rawKeys = [
    "select",
    "next",
    "reactive",
    "parallel",
    ...(scored ? [] : ["score"]),
    ...(isParent ? [] : ["initial"]),
  ];
  return (
    <>
      {linkLeads && link}
      <div className="section-body">
        <Leftovers of={of} also={["tree", "children"]} />
        {isParent && <ChildrenRun state={state} />}
        {isParent && initial}
        {scored && score}
        <CodeRow of={of} name="canEnter" placeholder={t("inspector.always")} />
        <ClaimRows of={of} />
        <CodeRow of={of} name="task" />
        {(state.task !== undefined || state.follow) && <SwitchRow of={of} name="follow" />}
        <CodeRow of={of} name="enter" />
        <CodeRow of={of} name="update" />
        <CodeRow of={of} name="exit" />
        <NamesRow of={of} name="tags" open alwaysList items={tagItems} placeholder={t("input.nothing")} />
      </div>
      <TransitionsSection state={state} />
      <ChildrenSection node={state} />
      <Section name="finishing" of={of} keys={["finishWhen", "final"]}>
        <CodeRow of={of} name="finishWhen" />
        <ChoiceRow of={of} name="final" choices={["no", "success", "failure"]} />
      </Section>
      <Section name="limits" of={of} keys={["canExit", "cooldown", "cooldownFrom", "history"]}>
        <CodeRow of={of} name="canExit" placeholder={t("inspector.always")} />
        <CodeRow of={of} name="cooldown" unit={t("inspector.seconds")} placeholder={t("inspector.inSeconds")} />
        {(state.cooldown !== undefined || state.cooldownFrom) && (
          <ChoiceRow of={of} name="cooldownFrom" choices={["enter", "exit", "success"]} />
        )}
        <ChoiceRow of={of} name="history" choices={["no", "shallow", "deep"]} />
      </Section>
      <Section name="hooks" of={of} keys={["sense", "init", "frame"]}>
        <CodeRow of={of} name="sense" />
        <CodeRow of={of} name="init" />
        <CodeRow of={of} name="frame" />
      </Section>
      <TimersSection state={state} />
      <ListenersSection state={state} />
      <ContextSection of={of} />
      {!linkLeads && (!isParent || state.link !== undefined || state.args || state.outputs || state.links) && link}
      <NotesSection of={of} />
      <Section name="advanced" of={of} keys={rawKeys} startsOpen={false}>
        <ChoiceRow of={of} name="select" choices={["first", "utility", "random"]} />
        <ChoiceRow of={of} name="next" choices={["search", "cycle", "sequence", "stay"]} />
        <SwitchRow of={of} name="reactive" />
        <SwitchRow of={of} name="parallel" />
        {!scored && score}
        {!isParent && initial}
      </Section>
    </>
  );
}
