// Steps and tests as lists of sentences, each of which unfolds into its fields.
import { Plus, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { BOOLEAN } from "../../../../compiler/graph/value-types.ts";
import type { Goal } from "../../../../compiler/language/binder.ts";
import { Sentence } from "../../../sentences/Sentence.tsx";
import { sayText } from "../../../sentences/say.ts";
import { type TextKey, t } from "../../../text/text.ts";
import { Button, IconButton } from "../../../ui/Button.tsx";
import { describeValue, startOffers, variableOffers } from "../../fields/code/offers.ts";
import { Picker } from "../../fields/Picker.tsx";
import { Select } from "../../fields/Select.tsx";
import { Switch } from "../../fields/Switch.tsx";
import { SortableList } from "../sections/SortableList.tsx";
import { type Editing, editing, settle, useFormPlace } from "./context.ts";
import {
  type Joiner,
  type List,
  type Relation,
  readCall,
  readStep,
  readSteps,
  readSwitch,
  readTest,
  readTests,
} from "./slots.ts";
import { Arguments, FormRow, TypedPart, ValueField } from "./ValueField.tsx";

export interface ListProps extends Editing {
  /** Drawn at the end of the last line. */
  aside?: ReactNode;
  /** What having none means. */
  placeholder?: string;
  /** It takes one item, and then offers no more. */
  single?: boolean;
}

interface ItemView {
  sentence: string;
  isOff?: boolean;
  control?: ReactNode;
  fields: ReactNode;
}

interface ItemsProps extends ListProps {
  list: List;
  goal: Goal;
  addLabel: string;
  view(item: Editing, number: number): ItemView;
}

function Items({ list, goal, addLabel, single, view, onChange, aside, placeholder }: ItemsProps): ReactNode {
  const { scope } = useFormPlace();
  const count = list.items.length;
  const isFull = single && count === 1;
  const [open, setOpen] = useState(count === 1 ? 0 : undefined);
  // The palette adds from outside, and what is new should show its blanks.
  const [known, setKnown] = useState(count);
  if (known !== count) {
    setKnown(count);
    if (count > known) setOpen(count - 1);
  }
  const change = (code: string, opened?: number): void => {
    setOpen(opened);
    settle(onChange, code);
  };
  const items = list.items.map((slot, at) => {
    const { sentence, isOff, control, fields } = view(editing(slot, onChange), at + 1);
    const name = sayText(sentence);
    const isOpen = open === at;
    const content = (
      <>
        <button
          type="button"
          className="form-sentence"
          aria-expanded={isOpen}
          onClick={() => setOpen(isOpen ? undefined : at)}
        >
          <Sentence code={sentence} />
        </button>
        {control}
        {isFull && aside}
        <IconButton small icon={X} label={t("input.remove", { name })} onClick={() => change(list.remove(at))} />
      </>
    );
    const body = isOpen && <div className="form-fields">{fields}</div>;
    return { key: String(at), name, disabled: isOff, fixed: count === 1, content, body };
  });
  return (
    <>
      {count > 0 && (
        <SortableList
          items={items}
          onMove={(from, to) => change(list.move(from, to), open === from ? to : undefined)}
        />
      )}
      {!isFull && (
        <div className="form-foot">
          <Picker
            label={addLabel}
            items={() => startOffers({ ...scope(), goal })}
            onPick={(code) => change(list.add(code))}
            trigger={
              <Button look="plain" icon={Plus}>
                {addLabel}
              </Button>
            }
          />
          <span className="truncate faint">{count === 0 && placeholder}</span>
          {aside}
        </div>
      )}
    </>
  );
}

interface RelationProps extends Pick<Editing, "onChange"> {
  relation: Relation;
  number: number;
  assigns?: boolean;
}

function RelationFields({ relation, number, assigns, onChange }: RelationProps): ReactNode {
  const { scope } = useFormPlace();
  const wanted = describeValue(scope(), relation.subject.code);
  const isNumber = wanted.type?.kind === "number";
  const usual = assigns
    ? ["=", ...(isNumber ? ["+=", "-=", "*=", "/="] : [])]
    : isNumber
      ? ["<", "<=", "==", "!=", ">=", ">"]
      : ["==", "!="];
  const operators = [...new Set([...usual, relation.operator.code])];
  return (
    <>
      <ValueField
        name={t(assigns ? "builder.row.variable" : "builder.row.subject")}
        label={t("builder.subject", { number })}
        wanted={{ type: wanted.type }}
        offers={assigns ? () => variableOffers(scope()) : undefined}
        {...editing(relation.subject, onChange)}
      />
      {operators.length > 1 && (
        <FormRow name={t(assigns ? "builder.row.change" : "builder.row.test")}>
          <Select
            label={t(assigns ? "builder.change" : "builder.test", { number })}
            value={relation.operator.code}
            choices={operators.map((value) => ({ value, label: t(`builder.${value}` as TextKey) }))}
            onChange={(chosen) => settle(onChange, relation.operator.with(chosen))}
          />
        </FormRow>
      )}
      <ValueField
        name={t("word.value")}
        label={t("builder.value", { number })}
        wanted={wanted}
        {...editing(relation.value, onChange)}
      />
    </>
  );
}

function TestFields({ code, onChange, number }: Editing & { number: number }): ReactNode {
  const { scope } = useFormPlace();
  const test = readTest(code);
  if (test.kind === "group") return <TestList {...{ code, onChange }} />;
  if (test.kind === "relation") return <RelationFields relation={test} {...{ number, onChange }} />;
  const subject = editing(test.subject, onChange);
  const { type = BOOLEAN } = describeValue(scope(), subject.code);
  const choices = [
    { value: "", label: t("builder.true") },
    { value: "not", label: t("builder.false") },
  ];
  return (
    <>
      {readCall(subject.code) ? (
        <Arguments {...subject} />
      ) : (
        <ValueField
          name={t("builder.row.subject")}
          label={t("builder.subject", { number })}
          wanted={{ type }}
          {...subject}
        />
      )}
      {type.kind === "boolean" && (
        <FormRow name={t("builder.row.test")}>
          <Select
            label={t("builder.test", { number })}
            value={test.denial.code}
            choices={choices}
            onChange={(chosen) => settle(onChange, test.denial.with(chosen))}
          />
        </FormRow>
      )}
    </>
  );
}

export function TestList(props: ListProps): ReactNode {
  const list = readTests(props.code)!;
  const joiners = [
    { value: "&&", label: t("builder.all") },
    { value: "||", label: t("builder.any") },
  ] as const;
  return (
    <div className="form-list">
      {list.items.length > 1 && (
        <Select<Joiner>
          label={t("builder.match")}
          value={list.joiner}
          choices={joiners}
          onChange={(chosen) => settle(props.onChange, list.withJoiner(chosen))}
        />
      )}
      <Items
        {...props}
        list={list}
        goal={BOOLEAN}
        addLabel={t("builder.addCondition")}
        view={(item, number) => ({ sentence: item.code, fields: <TestFields {...item} number={number} /> })}
      />
    </div>
  );
}

const STATEMENTS: Goal = { kind: "statements" };

function StepFields({ code, onChange, number }: Editing & { number: number }): ReactNode {
  const step = readStep(code);
  if (step.kind === "call") return <Arguments {...{ code, onChange }} />;
  if (step.kind === "relation") return <RelationFields assigns relation={step} {...{ number, onChange }} />;
  if (step.kind === "code")
    return <TypedPart label={t("builder.subject", { number })} goal={STATEMENTS} {...{ code, onChange }} />;
  return (
    <>
      {Array.from(step.branches.entries(), ([at, { test, body }]) => (
        <div key={at}>
          <h4>{t(at === 0 ? "builder.row.if" : "builder.row.elseIf")}</h4>
          <TestList {...editing(test, onChange)} />
          <h4>{t("builder.row.then")}</h4>
          <StepList {...editing(body, onChange)} />
        </div>
      ))}
      <div>
        <h4>{t("builder.row.else")}</h4>
        <StepList {...editing(step.otherwise, onChange)} />
      </div>
    </>
  );
}

function stepView({ code, onChange }: Editing, number: number): ItemView {
  const { isOn, step, toggled } = readSwitch(code);
  const label = t("builder.switch", { name: sayText(step.code) });
  return {
    sentence: step.code,
    isOff: !isOn,
    control: toggled && <Switch label={label} value={isOn} onChange={() => settle(onChange, toggled)} />,
    fields: <StepFields {...editing(step, onChange)} number={number} />,
  };
}

export function StepList(props: ListProps): ReactNode {
  return (
    <div className="form-list">
      <Items
        {...props}
        list={readSteps(props.code)!}
        goal={STATEMENTS}
        addLabel={t("builder.addAction")}
        view={stepView}
      />
    </div>
  );
}

/** A list of one task, or of none. */
export function TaskList(props: ListProps): ReactNode {
  const list = readTests(props.code)!;
  return (
    <div className="form-list">
      <Items
        {...props}
        list={list}
        goal={{ kind: "task" }}
        addLabel={t("builder.chooseTask")}
        single
        view={(item) => ({ sentence: item.code, fields: <Arguments {...item} /> })}
      />
    </div>
  );
}
