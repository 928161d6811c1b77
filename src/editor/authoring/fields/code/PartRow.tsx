import { Variable, X } from "lucide-react";
import type { ReactNode } from "react";
import type { ValueType } from "../../../../compiler/graph/types.ts";
import { fromLiteral, parseType, writtenType } from "../../../../compiler/graph/value-types.ts";
import { literalCode } from "../../../../edits/declare.ts";
import { type TextKey, t } from "../../../text/text.ts";
import { IconButton } from "../../../ui/Button.tsx";
import { parametersOf } from "../../refactor/expectation.ts";
import type { CodeScope, Entry, Slot } from "../../refactor/scope.ts";
import { PickButton, Picker, type PickerItem } from "../Picker.tsx";
import { Select } from "../Select.tsx";
import { ValueInput } from "../ValueInput.tsx";
import { CodeText } from "./CodeText.tsx";
import { describeEntry } from "./completions.ts";
import { blankValue, callsGiving, newPart, operatorsFor, type Part, readLiteral, subjectsOf } from "./parts.ts";

/** A call and a variable may share a name, so a call is listed with its brackets. */
function spelling(name: string, params: unknown): string {
  return params ? `${name}()` : name;
}

function itemFor(entry: Entry, value: string): PickerItem {
  return { value, detail: t(`builder.origin.${entry.origin}`), note: describeEntry(entry) };
}

export function subjectItems(scope: CodeScope): PickerItem[] {
  return subjectsOf(scope).map((entry) => itemFor(entry, spelling(entry.name, entry.params)));
}

export function partFor(scope: CodeScope, picked: string): Part {
  return newPart(scope, subjectsOf(scope).find(({ name, params }) => spelling(name, params) === picked)!);
}

interface OperandProps {
  scope: CodeScope;
  slot: Slot;
  code: string;
  onChange: (code: string) => void;
}

/** A fixed value, or a name that has one of the right type. */
function Operand({ scope, slot, code, onChange }: OperandProps): ReactNode {
  const literal = readLiteral(code);
  const type =
    literal === undefined
      ? undefined
      : slot.type && fromLiteral(parseType(slot.type), literal) !== undefined
        ? slot.type
        : writtenType(literal);
  const sources = (): PickerItem[] => [
    { value: blankValue(scope, slot), label: t("builder.fixed") },
    ...[...scope.values.values()]
      .filter((entry) => !slot.type || entry.type === slot.type)
      .map((entry) => itemFor(entry, entry.name)),
    ...callsGiving(scope, slot.type).map(({ entry, code }) => itemFor(entry, code)),
    ...[...scope.fields]
      .filter(([, each]) => !slot.type || each === slot.type)
      .map(([name]) => ({ value: `event.${name}` })),
  ];
  const label = t("builder.source", { name: slot.name });
  return (
    <span className="part-operand">
      {type && type !== "ref" ? (
        <ValueInput
          type={parseType(type)}
          value={literal}
          options={slot.options}
          label={slot.name}
          onChange={(value) => onChange(literalCode(value))}
        />
      ) : (
        <span className="input part-code">
          <CodeText code={code} />
        </span>
      )}
      <Picker
        label={label}
        items={sources}
        onPick={onChange}
        trigger={<IconButton small icon={Variable} label={label} />}
      />
    </span>
  );
}

interface PartRowProps {
  scope: CodeScope;
  part: Part;
  number: number;
  /** `undefined` removes the row. */
  onChange: (part: Part | undefined) => void;
}

export function PartRow({ scope, part, number, onChange }: PartRowProps): ReactNode {
  const { subject, args, operator, value, opaque } = part;
  const entry = subjectsOf(scope).find(({ name, params }) => spelling(name, params) === spelling(subject, args));
  const type = entry?.type as ValueType | undefined;
  const label = t("builder.subject", { number });
  const operatorLabel = t(scope.kind === "statements" ? "builder.change" : "builder.test", { number });
  const choices =
    value === undefined
      ? [
          { value: undefined, label: t("builder.true") },
          { value: "!", label: t("builder.false") },
        ]
      : operatorsFor(scope, type).map((each) => ({ value: each, label: t(`builder.${each}` as TextKey) }));
  const slots = parametersOf(scope, subject, args?.[0]);
  const setArgument = (position: number, code: string): void => {
    const changed = args!.with(position, code);
    // Another event has another payload.
    const payload = subject === "raise" && position === 0 && parametersOf(scope, subject, code).slice(1);
    onChange({ ...part, args: payload ? [code, ...payload.map((slot) => blankValue(scope, slot))] : changed });
  };
  return (
    <li className="part">
      <div className="part-line">
        <Picker
          label={label}
          items={() => subjectItems(scope)}
          onPick={(picked) => onChange(partFor(scope, picked))}
          trigger={
            <PickButton label={label}>
              <CodeText code={spelling(subject, args)} />
            </PickButton>
          }
        />
        {!opaque && (value !== undefined || scope.kind === "boolean") && (
          <Select<string | undefined>
            label={operatorLabel}
            value={operator}
            choices={choices}
            onChange={(chosen) => onChange({ ...part, operator: chosen })}
          />
        )}
        {value !== undefined && (
          <Operand
            scope={scope}
            code={value}
            slot={{ name: t("builder.value", { number }), type, options: entry?.options }}
            onChange={(code) => onChange({ ...part, value: code })}
          />
        )}
        <IconButton small icon={X} label={t("input.remove", { name: label })} onClick={() => onChange(undefined)} />
      </div>
      {args && entry?.note && <p className="part-note">{entry.note}</p>}
      {Array.from(args?.entries() ?? [], ([position, code]) => {
        const slot = slots[position] ?? { name: t("builder.value", { number: position + 1 }) };
        return (
          <div key={position} className="part-argument">
            <span className="truncate faint">{slot.name}</span>
            <Operand
              scope={scope}
              code={code}
              slot={subject === "log" ? { name: slot.name } : slot}
              onChange={(changed) => setArgument(position, changed)}
            />
          </div>
        );
      })}
    </li>
  );
}
