// The lines that a scenario's steps are made of.

import { Check, CircleDashed, Plus, X } from "lucide-react";
import type { ReactNode } from "react";
import { setIn } from "../../../analysis/editing/address.ts";
import { withEntry } from "../../../analysis/editing/records.ts";
import { calledName } from "../../../analysis/names/code.ts";
import { declaredIn } from "../../../analysis/names/declared.ts";
import { knownObjects } from "../../../analysis/names/object-types.ts";
import type { Failure } from "../../../analysis/scenarios/verdict.ts";
import type { Graph, Literal, ObjectFields, OtherHolders, ValueType } from "../../../compiler/graph/types.ts";
import { defaultValue, parseType } from "../../../compiler/graph/value-types.ts";
import { own } from "../../../compiler/graph/values.ts";
import { fieldsOfObject } from "../../../edits/object-types.ts";
import { OthersInput } from "../../authoring/fields/OthersInput.tsx";
import { Picker } from "../../authoring/fields/Picker.tsx";
import { Select } from "../../authoring/fields/Select.tsx";
import { UNDOABLE } from "../../authoring/fields/undoable.ts";
import { ValueInput } from "../../authoring/fields/ValueInput.tsx";
import { t } from "../../text/text.ts";
import { Button, IconButton } from "../../ui/Button.tsx";
import { useVerdicts } from "./verdicts.ts";

export type StepValues = Record<string, Literal> | undefined;

export function Line({
  name,
  onRemove,
  children,
}: {
  name: string;
  onRemove?: () => void;
  children?: ReactNode;
}): ReactNode {
  return (
    <div className="scenario-line">
      <span className="truncate" title={name}>
        {name}
      </span>
      <div>{children}</div>
      {onRemove && <IconButton small icon={X} label={t("input.remove", { name })} onClick={onRemove} />}
    </div>
  );
}

/** A button that adds a line. With `names`, it first asks which. */
export function Adder({
  label,
  names,
  onAdd,
}: {
  label: string;
  names?: string[];
  onAdd: (name: string) => void;
}): ReactNode {
  const button = (
    <Button look="plain" icon={Plus} onClick={names ? undefined : () => onAdd("")}>
      {label}
    </Button>
  );
  if (!names) return button;
  return (
    names.length > 0 && (
      <Picker label={label} trigger={button} items={() => names.map((value) => ({ value }))} onPick={onAdd} />
    )
  );
}

/** A table of names and values, such as a step's `set`. */
export interface ValueTable {
  values: StepValues;
  /** What may be named. A function that returns nothing has no type. */
  types: ReadonlyMap<string, ValueType | "task" | undefined>;
  onChange: (values: StepValues) => void;
  /** Its names are those of host functions. */
  isHost?: boolean;
}

export function variableTypes(file: Graph, withConstants: boolean): ValueTable["types"] {
  const variables = declaredIn(file, "blackboard").filter(({ declaration }) => withConstants || !declaration.const);
  return new Map(variables.map(({ name, declaration }) => [name, declaration.type]));
}

export function hostTypes(file: Graph): ValueTable["types"] {
  return new Map(declaredIn(file, "host").map(({ name, declaration }) => [name, declaration.returns]));
}

/** An `objects` as one table, with names such as `wolf.hp`. It offers the fields of each object that the file names. */
export function objectTable(
  file: Graph,
  objects: ObjectFields | undefined,
  onChange: (objects: ObjectFields | undefined) => void,
): ValueTable {
  const flat = <T,>(name: string, fields: Iterable<[string, T]>): [string, T][] =>
    Array.from(fields, ([field, each]) => [`${name}.${field}`, each]);
  const values = Object.entries(objects ?? {}).flatMap(([name, fields]) => flat(name, Object.entries(fields)));
  const types = knownObjects(file).flatMap((name) => flat(name, fieldsOfObject(file, name, own(objects, name) ?? {})));
  const nested = (changed: StepValues): ObjectFields | undefined =>
    Object.entries(changed ?? {}).reduce<ObjectFields | undefined>((rest, [key, value]) => {
      const dot = key.lastIndexOf(".");
      return setIn(rest, [key.slice(0, dot), key.slice(dot + 1)], value);
    }, undefined);
  return {
    values: Object.fromEntries(values),
    types: new Map(types),
    onChange: (changed) => onChange(nested(changed)),
  };
}

const TASK_ANSWERS = ["running", "success", "failure", null] as const;

export function TableLines({ values, types, onChange, isHost }: ValueTable): ReactNode {
  return Object.entries(values ?? {}).map(([key, value]) => {
    const type = types.get(isHost ? calledName(key) : key);
    const name = isHost && !key.includes("(") ? `${key}()` : key;
    const change = (changed: Literal | undefined): void => onChange(withEntry(values, key, changed));
    const label = (answer: (typeof TASK_ANSWERS)[number]): string =>
      t(answer ? `scenarios.status.${answer}` : "scenarios.preview");
    return (
      <Line key={key} name={name} onRemove={() => change(undefined)}>
        {type === "task" ? (
          <Select<Literal>
            label={name}
            value={value}
            choices={TASK_ANSWERS.map((each) => ({ value: each, label: label(each) }))}
            onChange={change}
          />
        ) : value === null && parseType(type!).kind !== "ref" ? (
          type && <span className="faint">{label(null)}</span>
        ) : (
          type && <ValueInput label={name} type={parseType(type)} value={value} {...UNDOABLE} onChange={change} />
        )}
      </Line>
    );
  });
}

export function TableAdder({ label, values, types, onChange }: ValueTable & { label: string }): ReactNode {
  const add = (name: string): void => {
    const type = types.get(name);
    onChange(
      withEntry(values, name, type === "task" ? "success" : type ? (defaultValue(parseType(type)) as Literal) : null),
    );
  };
  return (
    <Adder label={label} names={[...types.keys()].filter((name) => !Object.hasOwn(values ?? {}, name))} onAdd={add} />
  );
}

interface OthersTable {
  file: Graph;
  others: OtherHolders | undefined;
  onChange: (changes: { others: OtherHolders | undefined }) => void;
}

export function OthersLines({ file, others, onChange }: OthersTable): ReactNode {
  return Object.entries(others ?? {}).map(([claim, counts]) => {
    const change = (changed: typeof counts | undefined): void =>
      onChange({ others: withEntry(others, claim, changed) });
    return (
      <Line key={claim} name={t("others.line", { claim })} onRemove={() => change(undefined)}>
        <OthersInput file={file} claim={claim} value={counts} onChange={change} />
      </Line>
    );
  });
}

export function OthersAdder({ file, others, onChange }: OthersTable): ReactNode {
  const names = declaredIn(file, "claims").flatMap(({ name }) => (Object.hasOwn(others ?? {}, name) ? [] : name));
  return (
    <Adder
      label={t("others.add")}
      names={names}
      onAdd={(name) => onChange({ others: withEntry<OtherHolders[string]>(others, name, 1) })}
    />
  );
}

const ICONS = { passed: Check, failed: X, pending: CircleDashed };

export function useFailure(index: number): Failure | undefined {
  const verdict = useVerdicts(({ verdicts }) => verdicts[index]);
  return verdict?.passed === false ? verdict : undefined;
}

export function VerdictIcon({ index, spelt }: { index: number; spelt?: boolean }): ReactNode {
  const verdict = useVerdicts(({ verdicts }) => verdicts[index]);
  const kind = verdict ? (verdict.passed ? "passed" : "failed") : "pending";
  const Icon = ICONS[kind];
  const text = t(`scenarios.${kind}`);
  return (
    <span className="verdict-icon" role="img" aria-label={text} data-kind={kind}>
      <Icon size={13} strokeWidth={2.6} />
      {spelt && text}
    </span>
  );
}
