import { type ReactNode, useState } from "react";
import type { State, Transition } from "../../../compiler/graph/types.ts";
import { nodeName } from "../../../edits/nodes.ts";
import {
  alwaysWins,
  changeTransition,
  changeTransitionSource,
  nextTransitionRef,
  setAlwaysWins,
  type TransitionRef,
} from "../../../edits/transitions.ts";
import { transitionSelection } from "../../project/document/selection.ts";
import { edit, useDocument } from "../../project/document/store.ts";
import { t } from "../../text/text.ts";
import { PickButton, Picker } from "../fields/Picker.tsx";
import { Select } from "../fields/Select.tsx";
import { Switch } from "../fields/Switch.tsx";
import { CodeRow } from "./rows/CodeRow.tsx";
import { eventItems, nodeItems } from "./rows/items.ts";
import { ChoiceRow, NamesRow, NumberRow, SwitchRow, TextRow } from "./rows/key-rows.tsx";
import { Leftovers } from "./rows/Leftovers.tsx";
import { fieldAt, Row, wordsFor } from "./rows/Row.tsx";
import { NotesSection } from "./sections/node-sections.tsx";
import { TransitionOrder } from "./sections/OrderSections.tsx";
import { Section } from "./sections/Section.tsx";

const TRIGGERS = ["tick", "event", "done", "success", "failure", "immediate"] as const;

/** One menu for `on` and `event`, which exclude each other. */
function TriggerRows({ transition, node, index }: TransitionRef & { transition: Transition }): ReactNode {
  const of = { node, path: ["transitions", index] };
  const field = fieldAt({ of, name: "on" });
  // Between choosing "on an event" and picking one, the file has nothing to show for it.
  const [awaitsEvent, setAwaitsEvent] = useState(false);
  const trigger =
    transition.event !== undefined || (awaitsEvent && !transition.on) ? "event" : (transition.on ?? "tick");
  const choose = (chosen: (typeof TRIGGERS)[number]): void => {
    setAwaitsEvent(chosen === "event");
    const changes =
      chosen === "event"
        ? { on: undefined }
        : { event: undefined, delay: undefined, on: chosen === "tick" ? undefined : chosen };
    edit((graph) => changeTransition(graph, { node, index }, changes));
  };
  return (
    <>
      <Row {...field}>
        <Select
          {...field}
          value={trigger}
          choices={TRIGGERS.map((value) => ({ value, label: t(`choice.on.${value}`) }))}
          onChange={choose}
        />
      </Row>
      {trigger === "event" && (
        <NamesRow of={of} name="event" open items={eventItems} placeholder={t("inspector.choose")} />
      )}
    </>
  );
}

export function TransitionInspector({ state, index }: { state: State; index: number }): ReactNode {
  const ref = { node: state.id, index };
  const of = { node: state.id, path: ["transitions", index] };
  const transition = state.transitions![index]!;
  const wins = useDocument(({ graph }) => alwaysWins(graph, ref));
  const from = wordsFor("from");
  const winning = wordsFor("alwaysWins");
  const seconds = { unit: t("inspector.seconds"), placeholder: t("inspector.inSeconds") };
  const moveTo = (source: string): void => {
    if (source === state.id) return;
    const select = transitionSelection(nextTransitionRef(useDocument.getState().graph, source));
    edit((graph) => changeTransitionSource(graph, ref, source), { select });
  };
  return (
    <>
      <div className="section-body">
        <Row {...from}>
          <Picker
            label={from.label}
            items={nodeItems}
            onPick={moveTo}
            trigger={<PickButton {...from}>{nodeName(state)}</PickButton>}
          />
        </Row>
        <NamesRow
          of={of}
          name="to"
          items={nodeItems}
          placeholder={t(transition.event ? "inspector.stays" : "inspector.choose")}
        />
        <Leftovers of={of} />
        <TriggerRows {...ref} transition={transition} />
        <CodeRow of={of} name="transition.when" placeholder={t("inspector.always")} />
        <CodeRow of={of} name="transition.do" />
        <Row {...winning}>
          <Switch {...winning} value={wins} onChange={(on) => edit((graph) => setAlwaysWins(graph, ref, on))} />
        </Row>
      </div>
      <Section name="timing" of={of} keys={["delay", "after", "for", "every"]}>
        {(transition.event ?? transition.delay) !== undefined && (
          <CodeRow of={of} name="transition.delay" {...seconds} />
        )}
        <CodeRow of={of} name="transition.after" {...seconds} />
        <CodeRow of={of} name="transition.for" {...seconds} />
        <CodeRow of={of} name="transition.every" {...seconds} />
      </Section>
      <Section
        name="order"
        of={of}
        keys={["priority", "force"]}
        startsOpen={state.transitions!.length > 1 || undefined}
      >
        <TransitionOrder state={state} current={index} />
        <NumberRow of={of} name="priority" placeholder="0" />
        <SwitchRow of={of} name="force" />
      </Section>
      <NotesSection of={of} />
      <Section name="advanced" of={of} keys={["reenter", "history", "id"]}>
        <SwitchRow of={of} name="reenter" />
        <ChoiceRow of={of} name="transition.history" choices={["own", "shallow", "deep", "none"]} />
        <TextRow of={of} name="transition.id" />
      </Section>
    </>
  );
}
