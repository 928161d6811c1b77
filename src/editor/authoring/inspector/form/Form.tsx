import "./form.css";
import { ListPlus } from "lucide-react";
import { Popover } from "radix-ui";
import { type ReactNode, useMemo } from "react";
import { type Address, addressKey } from "../../../../analysis/editing/address.ts";
import { type CodeScope, scopeAt } from "../../../../analysis/names/scope.ts";
import type { Goal } from "../../../../compiler/language/binder.ts";
import { hostOffers } from "../../../project/document/arena-offers.ts";
import { useBehaviour } from "../../../project/document/behaviour.ts";
import { edit, useDocument } from "../../../project/document/store.ts";
import { useVoice } from "../../../sentences/voice.ts";
import { t } from "../../../text/text.ts";
import { IconButton } from "../../../ui/Button.tsx";
import { declareCalled } from "../../fields/code/offers.ts";
import { FormContext } from "./context.ts";
import { type ListProps, StepList, TaskList, TestList } from "./lists.tsx";
import { readSteps, readTests } from "./slots.ts";

export interface FormProps extends ListProps {
  at: Address;
  kind: Goal["kind"];
  label: string;
}

/** Half-typed code has no form. */
export function hasForm(kind: Goal["kind"], code: string): boolean {
  return (kind === "statements" ? readSteps(code) : readTests(code)) !== undefined;
}

/** A condition, statements or a task as sentences with a field for each blank. */
export function Form({ at, kind, label, onChange, ...list }: FormProps): ReactNode {
  const behaviour = useBehaviour("file");
  const key = addressKey(at);
  useVoice();
  // biome-ignore lint/correctness/useExhaustiveDependencies: the key stands for `at`, and the scope follows the file.
  const place = useMemo(() => {
    let scope: CodeScope | undefined;
    const find = (): CodeScope => {
      const { file, graph } = useDocument.getState();
      scope ??= scopeAt(file, graph, at, hostOffers(file));
      return scope;
    };
    return { at, scope: find };
  }, [behaviour, key]);
  const change = (code: string): void => {
    edit((graph) => declareCalled(graph, place.scope(), code), { coalesce: key });
    onChange(code);
  };
  const List = kind === "statements" ? StepList : kind === "task" ? TaskList : TestList;
  return (
    <fieldset className="form" aria-label={label}>
      <FormContext value={place}>
        <List {...list} onChange={change} />
      </FormContext>
    </fieldset>
  );
}

/** A button that opens the form beside a field of code. */
export function FormButton(form: FormProps): ReactNode {
  const { label, kind, code } = form;
  return (
    <Popover.Root>
      <Popover.Trigger asChild>
        <IconButton small icon={ListPlus} label={t("builder.open", { name: label })} />
      </Popover.Trigger>
      <Popover.Portal>
        <Popover.Content className="menu builder" aria-label={label} align="end" sideOffset={8} collisionPadding={8}>
          <h3>{label}</h3>
          {hasForm(kind, code) ? <Form {...form} /> : <p className="faint">{t("builder.unreadable")}</p>}
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}
