// The field for one value, and those for the arguments of a call.
import { ChevronDown } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { ListedParameter } from "../../../../analysis/names/scope.ts";
import { fromLiteral, literalType, UNKNOWN } from "../../../../compiler/graph/value-types.ts";
import type { Goal } from "../../../../compiler/language/binder.ts";
import { isName } from "../../../../compiler/language/tokens.ts";
import { literalCode } from "../../../../edits/declare.ts";
import { endGesture } from "../../../project/document/store.ts";
import { unitText } from "../../../sentences/say.ts";
import { wordFor } from "../../../sentences/words.ts";
import { t } from "../../../text/text.ts";
import { IconButton } from "../../../ui/Button.tsx";
import { CodeText } from "../../fields/code/CodeText.tsx";
import { ExpressionField } from "../../fields/code/ExpressionField.tsx";
import { blankValue, parametersOf, readLiteral, valueOffers, type Wanted } from "../../fields/code/offers.ts";
import { useTypedCode } from "../../fields/code/use-typed-code.ts";
import { PickButton, Picker, type PickerItem } from "../../fields/Picker.tsx";
import { ValueInput } from "../../fields/ValueInput.tsx";
import { type Editing, editing, settle, useFormPlace } from "./context.ts";
import { readCall } from "./slots.ts";

export function FormRow({ name, children }: { name: string; children: ReactNode }): ReactNode {
  return (
    <div className="form-row">
      <span className="truncate" title={name}>
        {name}
      </span>
      {children}
    </div>
  );
}

interface TypedProps extends Editing {
  label: string;
  goal: Goal;
  autoFocus?: boolean;
  onEnd?: () => void;
}

/** A part of the code that is typed. Clearing it changes nothing, since the code round it needs something there. */
export function TypedPart({ code, onChange, goal, onEnd, ...field }: TypedProps): ReactNode {
  const { at } = useFormPlace();
  const typed = useTypedCode(code, (text) => text.trim() !== "" && settle(onChange, text.trim()));
  const commit = (text: string): void => {
    typed.onCommit(text);
    onEnd?.();
  };
  return <ExpressionField {...field} {...typed} at={at} part={goal} onCommit={typed.onCommit} onLeave={commit} />;
}

interface ValueProps extends Editing {
  /** What is written beside it, and what it is called if that is not enough to tell it from others. */
  name: string;
  label?: string;
  wanted: Wanted;
  /** In place of whatever gives a value of that type. */
  offers?: () => PickerItem[];
}

const TYPE_IT = "";

/** A fixed value, a variable, a call or any expression. */
export function ValueField({ name, label = name, wanted, offers, code, onChange }: ValueProps): ReactNode {
  const { scope } = useFormPlace();
  const [isTyping, setTyping] = useState(false);
  const literal = readLiteral(code);
  const fits = literal !== undefined && wanted.type && fromLiteral(wanted.type, literal) !== undefined;
  const type = fits ? wanted.type : literal === undefined ? undefined : literalType(literal);
  const isFixed = type !== undefined && type.kind !== "ref";
  const isPicked = !isFixed && (literal === null || code.split(".").every(isName) || !!readCall(code));
  const source = t("builder.source", { name: label });
  const picker = {
    label: source,
    items: (): PickerItem[] => [
      ...(offers?.() ?? valueOffers(scope(), wanted)),
      { value: TYPE_IT, label: t("builder.typeIt"), group: t("builder.group.other") },
    ],
    onPick(picked: string): void {
      setTyping(picked === TYPE_IT);
      if (picked !== TYPE_IT) settle(onChange, picked);
    },
  };
  const { min, max, options, unit } = wanted;
  const control =
    isFixed && !isTyping ? (
      <>
        <ValueInput
          {...{ type, label, min, max, options }}
          value={literal}
          onChange={(value) => onChange(literalCode(value))}
          onEnd={endGesture}
        />
        {unit && <span className="form-unit">{unitText(unit)}</span>}
      </>
    ) : (
      <TypedPart
        {...{ label, code, onChange }}
        goal={wanted.type ?? UNKNOWN}
        autoFocus={isTyping}
        onEnd={() => setTyping(false)}
      />
    );
  return (
    <>
      <FormRow name={name}>
        {isPicked && !isTyping ? (
          <Picker
            {...picker}
            trigger={
              <PickButton label={source}>
                <CodeText code={code} />
              </PickButton>
            }
          />
        ) : (
          <span className="form-control">
            {control}
            <Picker {...picker} trigger={<IconButton small icon={ChevronDown} label={source} />} />
          </span>
        )}
      </FormRow>
      {isPicked && !isTyping && (
        <div className="form-inner">
          <Arguments code={code} onChange={onChange} />
        </div>
      )}
    </>
  );
}

const SENDS_EVENT = ["raise", "tell"];

/** A field for each parameter of a call, also for those that it leaves out. Nothing if the code is no call. */
export function Arguments({ code, onChange }: Editing): ReactNode {
  const { scope } = useFormPlace();
  const call = readCall(code);
  if (!call) return null;
  const { name, args } = call;
  const isBuiltin = scope().calls.get(name)?.origin === "builtin";
  const params = parametersOf(scope(), name, args[0]?.code);
  const blanks = (list: ListedParameter[]): string[] => list.map((param) => blankValue(scope(), param));
  const fieldFor = (at: number): Editing => {
    // Another event has another payload.
    if (at === 0 && isBuiltin && SENDS_EVENT.includes(name)) {
      const payload = (event: string): string[] => blanks(parametersOf(scope(), name, event).slice(1));
      return {
        code: args[0]?.code ?? "''",
        onChange: (event) => onChange(`${name}(${[event, ...payload(event)].join(", ")})`),
      };
    }
    if (args[at]) return editing(args[at], onChange);
    const skipped = blanks(params.slice(args.length, at));
    return { code: blankValue(scope(), params[at]!), onChange: (value) => onChange(call.extend([...skipped, value])) };
  };
  // A built-in function has no defaults to show for what it leaves out.
  const count = isBuiltin ? args.length : Math.max(args.length, params.length);
  return [...Array(count).keys()].map((at) => {
    const param = isBuiltin && name === "log" ? undefined : params[at];
    const label = param ? wordFor(param.name) : t("builder.value", { number: at + 1 });
    return <ValueField key={at} name={label} wanted={param ?? {}} {...fieldFor(at)} />;
  });
}
