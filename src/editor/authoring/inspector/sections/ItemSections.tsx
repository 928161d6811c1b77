// A state's timers and listeners.

import { X } from "lucide-react";
import type { ReactNode } from "react";
import { type Address, addressKey, below, setKeys } from "../../../../analysis/editing/address.ts";
import { knownEvents } from "../../../../analysis/names/declared.ts";
import type { State, Timer } from "../../../../compiler/graph/types.ts";
import { freshItemId } from "../../../../edits/transitions.ts";
import { identityAt } from "../../../project/document/identity.ts";
import { edit, useDocument } from "../../../project/document/store.ts";
import { t } from "../../../text/text.ts";
import { IconButton } from "../../../ui/Button.tsx";
import { Switch } from "../../fields/Switch.tsx";
import { write } from "../binding.ts";
import { CodeRow } from "../rows/CodeRow.tsx";
import { eventItems } from "../rows/items.ts";
import { NamesRow, TextRow } from "../rows/key-rows.tsx";
import { Leftovers } from "../rows/Leftovers.tsx";
import { Problems, Row, wordsFor } from "../rows/Row.tsx";
import { focusField } from "./NamedSection.tsx";
import { Section } from "./Section.tsx";

interface ItemSectionProps<T> {
  state: State;
  list: "timers" | "listen";
  items: readonly T[];
  create: () => T;
  fields: (at: Address, item: T) => ReactNode;
}

function ItemSection<T>({ state, list, items, create, fields }: ItemSectionProps<T>): ReactNode {
  const of = { node: state.id, path: [] };
  const run = (): void => {
    write(below(of, list, items.length), create());
    focusField(below(of, list, items.length));
  };
  return (
    <Section name={list} of={of} keys={[list]} add={{ label: t(`inspector.add.${list}`), run }}>
      {Array.from(items.entries(), ([position, item]) => {
        const at = below(of, list, position);
        const name = t(`inspector.item.${list}`, { number: position + 1 });
        return (
          <fieldset key={identityAt(at)} className="entry" data-open aria-label={name}>
            <div className="item-head">
              {name}
              <IconButton small icon={X} label={t("input.remove", { name })} onClick={() => write(at, undefined)} />
            </div>
            <div className="entry-body" data-at={addressKey(at)}>
              {fields(at, item)}
              <CodeRow of={at} name="item.do" required />
              <TextRow of={at} name="note" />
              <Leftovers of={at} also={["id"]} />
            </div>
          </fieldset>
        );
      })}
      <Problems at={below(of, list)} exactly />
    </Section>
  );
}

function timerFields(of: Address, { after, every }: Timer): ReactNode {
  const repeats = every !== undefined;
  const words = wordsFor("timer.repeats");
  const seconds = every ?? after ?? 1;
  const setRepeats = (on: boolean): void =>
    edit((graph) => setKeys(graph, of, { after: on ? undefined : seconds, every: on ? seconds : undefined }));
  return (
    <>
      {(!repeats || after !== undefined) && (
        <CodeRow of={of} name="timer.after" required unit={t("inspector.seconds")} />
      )}
      {repeats && <CodeRow of={of} name="timer.every" required unit={t("inspector.seconds")} />}
      <Row {...words}>
        <Switch {...words} value={repeats} onChange={setRepeats} />
      </Row>
    </>
  );
}

export function TimersSection({ state }: { state: State }): ReactNode {
  const timers = state.timers ?? [];
  return (
    <ItemSection
      state={state}
      list="timers"
      items={timers}
      create={() => ({ id: freshItemId(timers), after: 1, do: "" })}
      fields={timerFields}
    />
  );
}

export function ListenersSection({ state }: { state: State }): ReactNode {
  return (
    <ItemSection
      state={state}
      list="listen"
      items={state.listen ?? []}
      create={() => ({ event: knownEvents(useDocument.getState().file)[0]?.name ?? "*", do: "" })}
      fields={(of) => <NamesRow of={of} name="event" open items={eventItems} placeholder={t("inspector.choose")} />}
    />
  );
}
