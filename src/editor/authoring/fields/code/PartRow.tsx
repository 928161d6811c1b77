import { Variable, X } from "lucide-react";
import type { ReactNode } from "react";
import type { CodeScope, ListedSymbol } from "../../../../analysis/names/scope.ts";
import { fromLiteral, literalType } from "../../../../compiler/graph/value-types.ts";
import { literalCode } from "../../../../edits/declare.ts";
import { type TextKey, t } from "../../../text/text.ts";
import { IconButton } from "../../../ui/Button.tsx";
import { PickButton, Picker, type PickerItem } from "../Picker.tsx";
import { Select } from "../Select.tsx";
import { ValueInput } from "../ValueInput.tsx";
import { CodeText } from "./CodeText.tsx";
import { describeSymbol } from "./completions.ts";
import {
  blankValue,
  callsGiving,
  newPart,
  operatorsFor,
  type Part,
  parametersOf,
  readLiteral,
  subjectsOf,
  suits,
  type Wanted,
} from "./parts.ts";

/** A call and a variable may share a name, so a call is listed with its brackets. */
function spelling(name: string, params: unknown): string {
  return params ? `${name}()` : name;
}

function itemFor(symbol: ListedSymbol, value: string): PickerItem {
  return { value, detail: t(`builder.origin.${symbol.origin}`), note: describeSymbol(symbol) };
}

export function subjectItems(scope: CodeScope): PickerItem[] {
  return subjectsOf(scope).map((symbol) => itemFor(symbol, spelling(symbol.name, symbol.params)));
}

export function partFor(scope: CodeScope, picked: string): Part {
  return newPart(scope, subjectsOf(scope).find(({ name, params }) => spelling(name, params) === picked)!);
}

interface OperandProps {
  scope: CodeScope;
  param: Wanted & { name: string };
  code: string;
  onChange: (code: string) => void;
}

/** A fixed value, or a name that has one of the right type. */
function Operand({ scope, param, code, onChange }: OperandProps): ReactNode {
  const literal = readLiteral(code);
  const type =
    literal === undefined
      ? undefined
      : param.type && fromLiteral(param.type, literal) !== undefined
        ? param.type
        : literalType(literal);
  const sources = (): PickerItem[] => [
    { value: blankValue(scope, param), label: t("builder.fixed") },
    ...[...scope.values.values()]
      .filter((symbol) => suits(param, symbol.type))
      .map((symbol) => itemFor(symbol, symbol.name)),
    ...callsGiving(scope, param.type).map(({ symbol, code }) => itemFor(symbol, code)),
    ...[...scope.fields].filter(([, each]) => suits(param, each)).map(([name]) => ({ value: `event.${name}` })),
  ];
  const label = t("builder.source", { name: param.name });
  return (
    <span className="part-operand">
      {type && type.kind !== "ref" ? (
        <ValueInput
          type={type}
          value={literal}
          options={param.options}
          label={param.name}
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
  const symbol = subjectsOf(scope).find(({ name, params }) => spelling(name, params) === spelling(subject, args));
  const type = symbol?.type;
  const label = t("builder.subject", { number });
  const operatorLabel = t(scope.goal.kind === "statements" ? "builder.change" : "builder.test", { number });
  const choices =
    value === undefined
      ? [
          { value: undefined, label: t("builder.true") },
          { value: "!", label: t("builder.false") },
        ]
      : operatorsFor(scope, type).map((each) => ({ value: each, label: t(`builder.${each}` as TextKey) }));
  const params = parametersOf(scope, subject, args?.[0]);
  const setArgument = (position: number, code: string): void => {
    const changed = args!.with(position, code);
    // Another event has another payload.
    const payload =
      (subject === "raise" || subject === "tell") && position === 0 && parametersOf(scope, subject, code).slice(1);
    onChange({ ...part, args: payload ? [code, ...payload.map((param) => blankValue(scope, param))] : changed });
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
        {!opaque && (value !== undefined || scope.goal.kind === "boolean") && (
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
            param={{ name: t("builder.value", { number }), type, options: symbol?.options }}
            onChange={(code) => onChange({ ...part, value: code })}
          />
        )}
        <IconButton small icon={X} label={t("input.remove", { name: label })} onClick={() => onChange(undefined)} />
      </div>
      {args && symbol?.note && <p className="part-note">{symbol.note}</p>}
      {Array.from(args?.entries() ?? [], ([position, code]) => {
        const param = params[position] ?? { name: t("builder.value", { number: position + 1 }) };
        return (
          <div key={position} className="part-argument">
            <span className="truncate faint">{param.name}</span>
            <Operand
              scope={scope}
              code={code}
              param={subject === "log" ? { name: param.name } : param}
              onChange={(changed) => setArgument(position, changed)}
            />
          </div>
        );
      })}
    </li>
  );
}
