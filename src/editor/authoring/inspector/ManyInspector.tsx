import type { ReactNode } from "react";
import { type Address, below, setAt, valueAt } from "../../../analysis/editing/address.ts";
import { findState } from "../../../edits/nodes.ts";
import type { Selection } from "../../project/document/selection.ts";
import { type EditOptions, edit, useDocument } from "../../project/document/store.ts";
import { t } from "../../text/text.ts";
import { colourSelection, disabledPlaces } from "../canvas/arrange-commands.ts";
import { entryOf } from "../canvas/geometry/layout.ts";
import { Swatches } from "../canvas/Swatches.tsx";
import { ExpressionField } from "../fields/code/ExpressionField.tsx";
import { useTypedCode } from "../fields/code/use-typed-code.ts";
import { NumberInput } from "../fields/NumberInput.tsx";
import { Switch } from "../fields/Switch.tsx";
import { UNDOABLE } from "../fields/undoable.ts";
import { type FieldName, keyOf, Row, wordsFor } from "./rows/Row.tsx";

const MIXED = Symbol("mixed");
const STATE_CODE = ["canEnter", "enter", "update", "exit", "canExit"] as const;
const TRANSITION_CODE = ["transition.when", "transition.do"] as const;

interface SharedProps {
  /** The same key of each selected thing. */
  places: Address[];
  name: FieldName;
}

function useShared(places: Address[]): unknown {
  return useDocument(({ graph }) => {
    const values = new Set(places.map((at) => valueAt(graph, at)));
    return values.size > 1 ? MIXED : [...values][0];
  });
}

function writeAll(places: Address[], value: unknown, options?: EditOptions): void {
  edit((graph) => places.reduce((rest, at) => setAt(rest, at, value), graph), options);
}

function SharedSwitch({ places, name }: SharedProps): ReactNode {
  const value = useShared(places) === true;
  return (
    <Row {...wordsFor(name)}>
      <Switch {...wordsFor(name)} value={value} onChange={(on) => writeAll(places, on || undefined)} />
    </Row>
  );
}

function SharedCode({ places, name }: SharedProps): ReactNode {
  const value = useShared(places);
  const typed = useTypedCode(typeof value === "string" ? value : "", (code) => writeAll(places, code || undefined));
  return (
    <Row {...wordsFor(name)} stacked>
      <ExpressionField
        {...wordsFor(name)}
        {...typed}
        at={places[0]!}
        placeholder={value === MIXED ? t("edit.mixed") : undefined}
      />
    </Row>
  );
}

function SharedNumber({ places, name }: SharedProps): ReactNode {
  const value = useShared(places);
  const write = (number?: number): void => writeAll(places, number, { coalesce: `many:${name}` });
  return (
    <Row {...wordsFor(name)}>
      <NumberInput
        {...wordsFor(name)}
        {...UNDOABLE}
        value={typeof value === "number" ? value : undefined}
        placeholder={value === MIXED ? t("edit.mixed") : "0"}
        onChange={write}
        onClear={write}
      />
    </Row>
  );
}

function SharedColour({ nodes }: Pick<Selection, "nodes">): ReactNode {
  const colour = useDocument(({ graph }) => {
    const colours = new Set(nodes.map((id) => entryOf(graph, id).color));
    return colours.size > 1 ? MIXED : [...colours][0];
  });
  return (
    <Row label={t("edit.colour")} help={t("edit.colour.help")}>
      <Swatches value={colour} onChange={colourSelection} />
    </Row>
  );
}

/** The fields that everything selected has. Typing in one sets it for all. */
export function ManyInspector({ selection: { nodes, transitions } }: { selection: Selection }): ReactNode {
  const onlyStates = useDocument(({ graph }) => transitions.length === 0 && nodes.every((id) => findState(graph, id)));
  const holders: Address[] = [
    ...nodes.map((node) => ({ node, path: [] })),
    ...transitions.map(({ node, index }) => ({ node, path: ["transitions", index] })),
  ];
  const field = (name: FieldName): SharedProps => ({ name, places: holders.map((at) => below(at, keyOf(name))) });
  const code = onlyStates ? STATE_CODE : nodes.length === 0 ? TRANSITION_CODE : [];
  return (
    <div className="section-body">
      {code.map((name) => (
        <SharedCode key={name} {...field(name)} />
      ))}
      {nodes.length === 0 && <SharedNumber {...field("priority")} />}
      {nodes.length === 0 && <SharedSwitch {...field("force")} />}
      {nodes.length > 0 && <SharedColour nodes={nodes} />}
      <SharedSwitch name="disabled" places={disabledPlaces()} />
    </div>
  );
}
