import { Plus, Trash2, X } from "lucide-react";
import { Dialog } from "radix-ui";
import { Fragment, type ReactNode, useMemo } from "react";
import { type Changes, patch, unlessEmpty, withEntry } from "../../../analysis/editing/records.ts";
import { asChoice, variantNames } from "../../../analysis/editing/variants.ts";
import { isLiteral } from "../../../analysis/scenarios/cues.ts";
import { DEFAULT_DT, DEFAULT_SEED } from "../../../analysis/scenarios/play.ts";
import type { Failure } from "../../../analysis/scenarios/verdict.ts";
import type { Graph, Scenario, ScenarioStep } from "../../../compiler/graph/types.ts";
import { listOf } from "../../../compiler/graph/values.ts";
import { compile } from "../../../compiler/plan/compile.ts";
import { NamesInput } from "../../authoring/fields/NamesInput.tsx";
import { NumberInput } from "../../authoring/fields/NumberInput.tsx";
import { TextInput } from "../../authoring/fields/TextInput.tsx";
import { UNDOABLE } from "../../authoring/fields/undoable.ts";
import { useBehaviour } from "../../project/document/behaviour.ts";
import { endGesture } from "../../project/document/store.ts";
import { failureLines } from "../../text/failures.ts";
import { t } from "../../text/text.ts";
import { Button, IconButton } from "../../ui/Button.tsx";
import { session, useSession } from "../run/current.ts";
import { changeScenarios, scenarioName, useEditing } from "./actions.ts";
import {
  hostTypes,
  OthersAdder,
  OthersLines,
  objectTable,
  TableAdder,
  TableLines,
  useFailure,
  type ValueTable,
  VerdictIcon,
  variableTypes,
} from "./parts.tsx";
import { Expected, Given, type NodeIds } from "./StepCells.tsx";

interface PartProps {
  file: Graph;
  scenario: Scenario;
  change: (changes: Changes<Scenario>) => void;
}

/** The step, expecting what the agent really did. */
function accepting(step: ScenarioStep, { mismatches }: Failure): ScenarioStep {
  let expect = step.expect ?? {};
  for (const { key, name, actual } of mismatches) {
    if (key === "active" || key === "inactive") {
      const other = key === "active" ? "inactive" : "active";
      const rest = unlessEmpty(expect[key]!.filter((id) => id !== name));
      expect = patch(expect, { [key]: rest, [other]: [...new Set([...(expect[other] ?? []), name!])] });
      continue;
    }
    const literal = isLiteral(actual) ? actual : undefined;
    expect = patch(expect, { [key]: name === undefined ? literal : withEntry(expect.blackboard, name, literal) });
  }
  return { ...step, expect };
}

function Settings({ file, scenario, change }: PartProps): ReactNode {
  const variants = variantNames(file, scenario.variant);
  const number = (key: "seed" | "dt", usual: number): ReactNode => (
    <div>
      <span>{t(`scenarios.${key}`)}</span>
      <NumberInput
        label={t(`scenarios.${key}`)}
        placeholder={String(Number(usual.toPrecision(3)))}
        value={scenario[key]}
        {...UNDOABLE}
        onChange={(value) => change({ [key]: key === "seed" ? Math.round(value) : Math.max(0, value) })}
        onClear={() => change({ [key]: undefined })}
      />
    </div>
  );
  return (
    <div className="scenario-settings">
      {number("dt", DEFAULT_DT)}
      {number("seed", DEFAULT_SEED)}
      {variants.length > 0 && (
        <div>
          <span>{t("scenarios.variant")}</span>
          <NamesInput
            label={t("scenarios.variant")}
            items={() => variants.map((value) => ({ value }))}
            placeholder={t("scenarios.noVariant")}
            value={listOf(scenario.variant)}
            onChange={(names) => change({ variant: asChoice(names) })}
          />
        </div>
      )}
    </div>
  );
}

function Start({ file, scenario, change }: PartProps): ReactNode {
  const values: ValueTable = {
    values: scenario.blackboard,
    types: variableTypes(file, true),
    onChange: (blackboard) => change({ blackboard }),
  };
  const answers: ValueTable = {
    values: scenario.host,
    types: hostTypes(file),
    isHost: true,
    onChange: (host) => change({ host }),
  };
  const objects = objectTable(file, scenario.objects, (values) => change({ objects: values }));
  return (
    <tr>
      <th scope="row">{t("scenarios.start")}</th>
      <td>
        <TableLines {...values} />
        <TableLines {...answers} />
        <TableLines {...objects} />
        <OthersLines file={file} others={scenario.others} onChange={change} />
        <div className="scenario-adders">
          <TableAdder label={t("scenarios.add.set")} {...values} />
          <TableAdder label={t("scenarios.add.host")} {...answers} />
          <TableAdder label={t("scenarios.add.field")} {...objects} />
          <OthersAdder file={file} others={scenario.others} onChange={change} />
        </div>
      </td>
      <td colSpan={3} />
    </tr>
  );
}

function FailureRow({ failure, onAccept }: { failure: Failure; onAccept?: () => void }): ReactNode {
  return (
    <tr className="scenario-failure">
      <td colSpan={5}>
        <div role="status">
          <p>{failureLines(failure).slice(1).join("\n")}</p>
          {failure.mismatches.length > 0 && <Button onClick={onAccept}>{t("scenarios.accept")}</Button>}
        </div>
      </td>
    </tr>
  );
}

function StepTable({ failure, ...props }: PartProps & { failure: Failure | undefined }): ReactNode {
  const { file, scenario, change } = props;
  const { steps, variant } = scenario;
  // The graph that last ran has no errors, even while this scenario is half written.
  const root = useSession(({ edition }) => edition?.graph.root);
  const ids = useMemo((): NodeIds => {
    const plan = root && compile(session.state.edition?.graph, { variant }).plan;
    const leaves = plan?.states.filter(({ children }) => children.length === 0) ?? [];
    return { leafIds: leaves.map(({ id }) => id), nodeIds: [...(plan?.byId.keys() ?? [])] };
  }, [root, variant]);
  return (
    <table>
      <thead>
        <tr>
          <td />
          <th scope="col">{t("scenarios.given")}</th>
          <th scope="col">{t("scenarios.ticks")}</th>
          <th scope="col">{t("scenarios.expected")}</th>
          <td />
        </tr>
      </thead>
      <tbody>
        <Start {...props} />
        {failure && failure.step === undefined && <FailureRow failure={failure} />}
        {Array.from(steps.entries(), ([at, step]) => {
          const onChange = (changes: Changes<ScenarioStep>): void =>
            change({ steps: steps.with(at, patch(step, changes)) });
          return (
            <Fragment key={at}>
              <tr aria-label={t("scenarios.step", { number: at + 1 })}>
                <th scope="row" title={step.note}>
                  {at + 1}
                </th>
                <Given {...{ file, step, onChange }} />
                <td>
                  <NumberInput
                    label={t("scenarios.ticks")}
                    value={step.ticks ?? 1}
                    {...UNDOABLE}
                    onChange={(ticks) => onChange({ ticks: ticks === 1 ? undefined : Math.max(0, Math.round(ticks)) })}
                  />
                </td>
                <Expected {...{ file, step, onChange, ...ids }} />
                <td>
                  <IconButton
                    small
                    icon={Plus}
                    label={t("scenarios.insertStep", { number: at + 1 })}
                    onClick={() => change({ steps: steps.toSpliced(at, 0, {}) })}
                  />
                  <IconButton
                    small
                    icon={Trash2}
                    label={t("scenarios.deleteStep", { number: at + 1 })}
                    onClick={() => change({ steps: steps.toSpliced(at, 1) })}
                  />
                </td>
              </tr>
              {failure?.step === at && (
                <FailureRow failure={failure} onAccept={() => onChange(accepting(step, failure))} />
              )}
            </Fragment>
          );
        })}
      </tbody>
    </table>
  );
}

function Form({ file, scenario, index }: Omit<PartProps, "change"> & { index: number }): ReactNode {
  const failure = useFailure(index);
  const change = (changes: Changes<Scenario>): void => {
    // Typing in one field is one undo step; each other change is its own.
    const coalesce = document.activeElement?.matches("input, textarea") ? `scenario ${index}` : undefined;
    changeScenarios((list) => list.with(index, patch(list[index]!, changes)), { coalesce });
  };
  return (
    <>
      <header>
        <Dialog.Title>{t("scenarios.editor")}</Dialog.Title>
        <TextInput
          label={t("scenarios.name")}
          placeholder={scenarioName({ steps: [] }, index)}
          value={scenario.name ?? ""}
          {...UNDOABLE}
          onChange={(name) => change({ name: name || undefined })}
        />
        <VerdictIcon index={index} spelt />
        <Dialog.Close asChild>
          <IconButton icon={X} label={t("scenarios.close")} />
        </Dialog.Close>
      </header>
      <div className="scenario-steps">
        <StepTable {...{ file, scenario, change, failure }} />
      </div>
      <footer>
        <Button icon={Plus} onClick={() => change({ steps: [...scenario.steps, {}] })}>
          {t("scenarios.addStep")}
        </Button>
        <Settings {...{ file, scenario, change }} />
      </footer>
    </>
  );
}

function close(): void {
  endGesture();
  useEditing.setState({ index: undefined });
}

export function ScenarioEditor(): ReactNode {
  const file = useBehaviour("file");
  const { index } = useEditing();
  const scenario = file.scenarios?.[index ?? -1];
  if (index === undefined || !scenario) return null;
  return (
    <Dialog.Root open onOpenChange={close}>
      <Dialog.Portal>
        <Dialog.Overlay className="scenario-scrim" />
        <Dialog.Content className="scenario-editor" aria-describedby={undefined}>
          <Form {...{ file, scenario, index }} />
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  );
}
