import { Code, ListPlus } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Address } from "../../../../analysis/editing/address.ts";
import { goalAt } from "../../../../analysis/names/scope.ts";
import type { Amount } from "../../../../compiler/graph/types.ts";
import type { Goal } from "../../../../compiler/language/binder.ts";
import { useGuardResult, useNamedResult, useTransitionResult } from "../../../debug/run/hooks.ts";
import { describeResult, ResultIcon } from "../../../debug/run/ResultIcon.tsx";
import type { GuardKey, LastResult } from "../../../debug/run/results.ts";
import { useDocument } from "../../../project/document/store.ts";
import { useWording } from "../../../sentences/voice.ts";
import { TOPICS } from "../../../shell/help/topics.ts";
import { t } from "../../../text/text.ts";
import { IconButton } from "../../../ui/Button.tsx";
import { ExpressionField } from "../../fields/code/ExpressionField.tsx";
import { useTypedCode } from "../../fields/code/use-typed-code.ts";
import { readNumber } from "../../fields/NumberInput.tsx";
import { adjust, useValue, write } from "../binding.ts";
import { Form, FormButton, hasForm } from "../form/Form.tsx";
import { WideButton } from "../form/WideButton.tsx";
import { type Field, type FieldProps, fieldAt, Problems, Row } from "./Row.tsx";

function Result({ result }: { result: LastResult }): ReactNode {
  return (
    <span className="row-result">
      <span className="truncate">{describeResult(result)}</span>
      <ResultIcon result={result} />
    </span>
  );
}

function GuardResult({ node, guard }: { node: string; guard: GuardKey }): ReactNode {
  return <Result result={useGuardResult(node, guard)} />;
}

function TransitionResult(transition: { node: string; index: number }): ReactNode {
  return <Result result={useTransitionResult(transition)} />;
}

function NamedResult({ name }: { name: string }): ReactNode {
  return <Result result={useNamedResult(name)} />;
}

function resultAt({ at: { node, path } }: Field): ReactNode {
  const [key, item] = path;
  if (node === undefined) return key === "conditions" && <NamedResult name={String(item)} />;
  if (key === "transitions") return <TransitionResult node={node} index={item as number} />;
  return key !== "args" && <GuardResult node={node} guard={key as GuardKey} />;
}

interface CodeOptions {
  placeholder?: string;
  /** The key has to be there, so clearing the field leaves it empty. */
  required?: boolean;
  /** Shown inside the box, after the code. */
  unit?: string;
  /** It is one test in a list of them, so its form offers no second. */
  single?: boolean;
  /** In place of writing the value at its key. */
  onWrite?: (value: Amount | undefined) => void;
}

function useGoalKind(at: Address): Goal["kind"] {
  return useDocument(({ file, graph }) => goalAt(file, graph, at).kind);
}

const isLong = (kind: Goal["kind"]): boolean => kind === "boolean" || kind === "statements" || kind === "task";

/** Code that is written to the graph when the typing ends, whether it has problems or not. */
export function CodeInput({ required, unit, single, onWrite, ...field }: Field & CodeOptions): ReactNode {
  const { at, label } = field;
  const code = String(useValue<Amount | boolean>(at) ?? "");
  const kind = useGoalKind(at);
  const takesNumber = at.path[0] === "args" || (kind === "number" && at.path.at(-1) !== "preview");
  const stored = (text: string): Amount | undefined => {
    if (text.trim() === "") return required ? "" : undefined;
    return (takesNumber ? readNumber(text) : undefined) ?? text;
  };
  const apply = (text: string): void => (onWrite ? onWrite(stored(text)) : write(at, stored(text)));
  const typed = useTypedCode(code, apply);
  const { showsCode } = useWording();
  const [isTyping, setTyping] = useState(false);
  const form = { at, kind, label, code, onChange: (text: string) => adjust(at, stored(text)) };
  const isFormed = isLong(kind) && !showsCode && hasForm(kind, code);
  if (isFormed && !isTyping) {
    const toCode = (
      <IconButton small icon={Code} label={t("builder.asCode", { name: label })} onClick={() => setTyping(true)} />
    );
    return (
      <div className="form-field">
        <Form {...form} single={single} placeholder={field.placeholder} aside={toCode} />
        <Problems at={at} />
      </div>
    );
  }
  const toForm = (): void => {
    typed.onCommit(typed.value);
    setTyping(false);
  };
  return (
    <ExpressionField {...field} {...typed} autoFocus={isTyping}>
      {kind === "statements" && code !== "" && <WideButton {...{ at, label, code, apply }} />}
      {isFormed ? (
        <IconButton small icon={ListPlus} label={t("builder.open", { name: label })} onClick={toForm} />
      ) : (
        isLong(kind) && <FormButton {...form} />
      )}
      {unit && typed.value !== "" && <span className="code-unit">{unit}</span>}
    </ExpressionField>
  );
}

export function CodeField({ stacked, ...input }: Field & CodeOptions & { stacked?: boolean }): ReactNode {
  const { at, label, help } = input;
  const isWritten = (useValue(at) ?? "") !== "";
  const kind = useGoalKind(at);
  return (
    <Row
      {...{ at, label, help }}
      quiet
      topic={TOPICS.expressions}
      stacked={stacked ?? (isLong(kind) || at.path.at(-1) === "preview")}
      aside={kind === "boolean" && isWritten && resultAt(input)}
    >
      <CodeInput {...input} />
    </Row>
  );
}

export function CodeRow({ of, name, ...options }: FieldProps & CodeOptions): ReactNode {
  return <CodeField {...fieldAt({ of, name })} {...options} />;
}
