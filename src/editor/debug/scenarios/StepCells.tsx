// The two sides of a step: what is done to the agent, and what is expected of it.

import type { ReactNode } from "react";
import { type Changes, patch, unlessEmpty } from "../../../analysis/editing/records.ts";
import { knownEvents } from "../../../analysis/names/declared.ts";
import { listParameters } from "../../../compiler/graph/parameters.ts";
import type { Graph, ScenarioStep } from "../../../compiler/graph/types.ts";
import { NamesInput } from "../../authoring/fields/NamesInput.tsx";
import { Select } from "../../authoring/fields/Select.tsx";
import { TextInput } from "../../authoring/fields/TextInput.tsx";
import { UNDOABLE } from "../../authoring/fields/undoable.ts";
import { t } from "../../text/text.ts";
import {
  Adder,
  hostTypes,
  Line,
  OthersAdder,
  OthersLines,
  objectTable,
  TableAdder,
  TableLines,
  type ValueTable,
  variableTypes,
} from "./parts.tsx";

interface CellProps {
  file: Graph;
  step: ScenarioStep;
  onChange: (changes: Changes<ScenarioStep>) => void;
}

export function Given({ file, step, onChange }: CellProps): ReactNode {
  const { send = [] } = step;
  const events = knownEvents(file);
  const set: ValueTable = {
    values: step.set,
    types: variableTypes(file, false),
    onChange: (values) => onChange({ set: values }),
  };
  const host: ValueTable = {
    values: step.host,
    types: hostTypes(file),
    isHost: true,
    onChange: (values) => onChange({ host: values }),
  };
  const objects = objectTable(file, step.objects, (values) => onChange({ objects: values }));
  const payloads = send.map((event, at): ValueTable & { name: string } => {
    const { name, payload } = typeof event === "string" ? { name: event, payload: undefined } : event;
    const fields = listParameters(events.find((each) => each.name === name)?.declaration.payload);
    const types = new Map(fields.map((field) => [field.name, field.type]));
    return {
      name,
      types,
      values: payload,
      onChange: (values) => onChange({ send: send.with(at, values ? { name, payload: values } : name) }),
    };
  });
  return (
    <td>
      <TableLines {...set} />
      <TableLines {...host} />
      <TableLines {...objects} />
      <OthersLines file={file} others={step.others} onChange={onChange} />
      {Array.from(payloads.entries(), ([at, payload]) => (
        <div key={at} className="scenario-event">
          <Line
            name={`${t("scenarios.add.send")} ${payload.name}`}
            onRemove={() => onChange({ send: unlessEmpty(send.toSpliced(at, 1)) })}
          >
            <TableAdder label={t("scenarios.add.blackboard")} {...payload} />
          </Line>
          <TableLines {...payload} />
        </div>
      ))}
      {step.stop && <Line name={t("scenarios.stops")} onRemove={() => onChange({ stop: undefined })} />}
      <div className="scenario-adders">
        <TableAdder label={t("scenarios.add.set")} {...set} />
        <Adder
          label={t("scenarios.add.send")}
          names={events.map(({ name }) => name)}
          onAdd={(name) => onChange({ send: [...send, name] })}
        />
        <TableAdder label={t("scenarios.add.host")} {...host} />
        <TableAdder label={t("scenarios.add.field")} {...objects} />
        <OthersAdder file={file} others={step.others} onChange={onChange} />
        {!step.stop && <Adder label={t("scenarios.add.stop")} onAdd={() => onChange({ stop: true })} />}
      </div>
    </td>
  );
}

const STATUSES = ["running", "success", "failure", "stopped"] as const;

const NODE_LISTS = ["active", "inactive"] as const;

export interface NodeIds {
  /** In document order, which is the order that a scenario has to list them in. */
  leafIds: string[];
  nodeIds: string[];
}

export function Expected({ file, step, onChange, leafIds, nodeIds }: CellProps & NodeIds): ReactNode {
  const { expect = {} } = step;
  const { leaves, calls, log, status } = expect;
  const actions = [...hostTypes(file)].flatMap(([name, type]) => (type === undefined || type === "task" ? name : []));
  const change = (changes: Changes<typeof expect>): void => {
    const changed = patch(expect, changes);
    onChange({ expect: Object.keys(changed).length > 0 ? changed : undefined });
  };
  const values: ValueTable = {
    values: expect.blackboard,
    types: variableTypes(file, true),
    onChange: (blackboard) => change({ blackboard }),
  };
  return (
    <td>
      {leaves && (
        <Line name={t("scenarios.leaves")}>
          <NamesInput
            label={t("scenarios.leaves")}
            placeholder={t("scenarios.noLeaves")}
            value={leaves}
            items={() => leafIds.map((value) => ({ value }))}
            onChange={(names) =>
              change({ leaves: unlessEmpty(names.toSorted((a, b) => leafIds.indexOf(a) - leafIds.indexOf(b))) })
            }
          />
        </Line>
      )}
      {NODE_LISTS.map(
        (key) =>
          expect[key] && (
            <Line key={key} name={t(`scenarios.${key}`)}>
              <NamesInput
                label={t(`scenarios.${key}`)}
                placeholder={t("scenarios.noLeaves")}
                value={expect[key]}
                items={() => nodeIds.map((value) => ({ value }))}
                onChange={(names) => change({ [key]: unlessEmpty(names) })}
              />
            </Line>
          ),
      )}
      <TableLines {...values} />
      {calls && (
        <Line name={t("scenarios.calls")} onRemove={() => change({ calls: undefined })}>
          <TextInput
            multiline
            label={t("scenarios.calls")}
            placeholder={t("scenarios.noLog")}
            value={calls.join("\n")}
            {...UNDOABLE}
            onChange={(text) => change({ calls: text === "" ? [] : text.split("\n") })}
          />
        </Line>
      )}
      {log && (
        <Line name={t("scenarios.log")} onRemove={() => change({ log: undefined })}>
          <TextInput
            multiline
            label={t("scenarios.log")}
            placeholder={t("scenarios.noLog")}
            value={log.join("\n")}
            {...UNDOABLE}
            onChange={(text) => change({ log: text === "" ? [] : text.split("\n") })}
          />
        </Line>
      )}
      {status && (
        <Line name={t("scenarios.status")} onRemove={() => change({ status: undefined })}>
          <Select
            label={t("scenarios.status")}
            value={status}
            choices={STATUSES.map((value) => ({ value, label: t(`scenarios.status.${value}`) }))}
            onChange={(value) => change({ status: value })}
          />
        </Line>
      )}
      <div className="scenario-adders">
        {!leaves && (
          <Adder label={t("scenarios.add.leaves")} names={leafIds} onAdd={(id) => change({ leaves: [id] })} />
        )}
        {NODE_LISTS.filter((key) => !expect[key]).map((key) => (
          <Adder key={key} label={t(`scenarios.${key}`)} names={nodeIds} onAdd={(id) => change({ [key]: [id] })} />
        ))}
        <TableAdder label={t("scenarios.add.blackboard")} {...values} />
        {!calls && actions.length > 0 && <Adder label={t("scenarios.calls")} onAdd={() => change({ calls: [] })} />}
        {!log && <Adder label={t("scenarios.add.log")} onAdd={() => change({ log: [] })} />}
        {!status && <Adder label={t("scenarios.add.status")} onAdd={() => change({ status: "running" })} />}
      </div>
    </td>
  );
}
