import { Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useShallow } from "zustand/react/shallow";
import { setIn } from "../../../analysis/editing/address.ts";
import { declarationsOf, mapGraphs } from "../../../analysis/editing/graphs.ts";
import { patch } from "../../../analysis/editing/records.ts";
import { layerSetting } from "../../../analysis/editing/variants.ts";
import type { Declared } from "../../../analysis/names/declared.ts";
import { resolveLink } from "../../../compiler/graph/paths.ts";
import type { Graph, Literal, VariableDeclaration, VariantChoice } from "../../../compiler/graph/types.ts";
import { defaultValue, parseType } from "../../../compiler/graph/value-types.ts";
import { listOf, own } from "../../../compiler/graph/values.ts";
import { addDeclaration } from "../../authoring/inspector/binding.ts";
import { ProblemDot } from "../../authoring/inspector/sections/OrderSections.tsx";
import { usePickedVariable } from "../../authoring/inspector/VariableInspector.tsx";
import { trailTo } from "../../project/document/links.ts";
import { editFile, endGesture, useDocument, useVariant } from "../../project/document/store.ts";
import { stemOf } from "../../project/folder/paths.ts";
import { openPath } from "../../project/open.ts";
import { useWorkspace } from "../../project/workspace.ts";
import { inspect, inspectInFile } from "../../shell/panels/focus.ts";
import { t, typeLabel } from "../../text/text.ts";
import { clickHandler, IconButton, Tooltip } from "../../ui/Button.tsx";
import { valueText } from "../narration/names.ts";
import { roundRunValue } from "../narration/numbers.ts";
import { session, useRun, useSession } from "../run/current.ts";
import { VariableHistory } from "../timeline/VariableHistory.tsx";
import { Name, Section } from "./Section.tsx";
import { ValueRow } from "./ValueRow.tsx";

/** Changes a value where the run takes it from: the variant if one sets it, else the declaration. What a base or
 * another file says is left as it is, and the last of the chosen variants overrides it. */
function tune(
  file: Graph,
  choice: VariantChoice | undefined,
  { name, declaration, carrier }: Declared<VariableDeclaration>,
  value: Literal,
): Graph {
  if (layerSetting(file, choice, name)) {
    return setIn(file, ["variants", listOf(choice).at(-1)!, "values", name], value);
  }
  // Other graphs keep the default of a shared file: this one declares the variable again.
  const isTaken = declarationsOf(file).homeOf("blackboard", name) !== undefined;
  return mapGraphs(file, (graph, path) => {
    if (path !== (isTaken ? undefined : carrier)) return graph;
    const written = own(graph.blackboard, name) ?? { type: declaration.type };
    return setIn(graph, ["blackboard", name], patch(written, { default: value }));
  });
}

interface VariableProps {
  variable: Declared<VariableDeclaration>;
}

/** Opens a variable's declaration in the inspector, in the file that has it. */
function showDeclaration({ name, carrier }: Declared<VariableDeclaration>): void {
  const path = ["blackboard", name];
  const { file, graph } = useDocument.getState();
  // Inside a link, that graph's own declaration is the one to edit.
  if (own(graph.blackboard, name)) inspect({ path });
  else if (carrier === undefined || trailTo(file, carrier)) inspectInFile({ file: carrier, path });
  else if (openPath(resolveLink(useWorkspace.getState().path, carrier))) inspect({ path });
}

function VariableName({ variable, note }: VariableProps & { note?: string }): ReactNode {
  return <Name text={variable.name} note={note ?? variable.declaration.note} place={() => showDeclaration(variable)} />;
}

const startOf = ({ type, default: start }: VariableDeclaration): Literal => start ?? defaultValue(parseType(type));

/** Its type, its default, and the file that declares it unless that is the open one. */
function Details({ variable: { name, declaration, carrier } }: VariableProps): ReactNode {
  const start = startOf(declaration);
  const variant = useVariant((chosen) => chosen.name);
  // A tuning value is its default, unless a variant sets it.
  const showsStart = useDocument(({ file }) => !declaration.const || !!layerSetting(file, variant, name));
  const isEmpty = Array.isArray(start) && start.length === 0;
  const details = [
    typeLabel(declaration.type),
    declaration.const && t("inspector.tuning"),
    declaration.shared && t("inspector.shared"),
    showsStart && t("controls.default", { value: isEmpty ? t("controls.noItems") : valueText(start) }),
    carrier !== undefined && t("shared.from", { name: stemOf(carrier) }),
  ];
  const text = details.filter(Boolean).join(" · ");
  return (
    <p className="variable-details" title={text}>
      <span className="truncate">{text}</span>
      {carrier === undefined && <ProblemDot at={{ path: ["blackboard", name] }} />}
    </p>
  );
}

/** Short enough to read while it changes. */
function rounded(value: unknown): unknown {
  if (Array.isArray(value)) return value.map((item) => (typeof item === "number" ? rounded(item) : item));
  if (typeof value !== "number") return value;
  return roundRunValue(value, Math.abs(value) < 10 ? 3 : 4);
}

/** A map's numbers are rounded only as it is drawn, since a selector must not make new entries each time. */
function withRoundedEntries(type: string, value: unknown): unknown {
  if (parseType(type).kind !== "map" || !Array.isArray(value) || !value.every(Array.isArray)) return value;
  return (value as [unknown, unknown][]).map(([key, held]) => [key, rounded(held)]);
}

/** A variable of the run. */
function LiveVariable({ variable }: VariableProps): ReactNode {
  const { name, declaration } = variable;
  const value = useRun(useShallow((run) => rounded(run.blackboard.get(name))));
  // The run has no such variable while the graph that declares it has errors.
  const isRunning = value !== undefined;
  const obeys = useSession(({ can }) => can.control);
  return (
    <ValueRow
      name={
        <>
          <VariableName variable={variable} />
          {isRunning && <VariableHistory name={name} type={declaration.type} />}
        </>
      }
      label={name}
      declaration={declaration}
      disabled={!isRunning || !obeys}
      value={isRunning ? withRoundedEntries(declaration.type, value) : startOf(declaration)}
      onChange={(next) => session.setVariable(name, next)}
    />
  );
}

/** A `const` variable, whose value is in the file. */
function TunedVariable({ variable }: VariableProps): ReactNode {
  const { name, declaration } = variable;
  const variant = useVariant((chosen) => chosen.name);
  const layer = useDocument(({ file }) => layerSetting(file, variant, name));
  const ofVariant = own(layer?.variant.values, name);
  const note = layer && t("controls.tuning.inVariant", { name: layer.name });
  return (
    <ValueRow
      name={<VariableName variable={variable} note={note} />}
      label={name}
      declaration={declaration}
      value={ofVariant ?? startOf(declaration)}
      onChange={(next) => editFile((file) => tune(file, variant, variable, next), { coalesce: `tune ${name}` })}
      onEnd={endGesture}
    />
  );
}

/** The one list of variables: first those that change in a run, then those for tuning. */
export function Blackboard({ variables }: { variables: readonly Declared<VariableDeclaration>[] }): ReactNode {
  const [wantsTuning, setWantsTuning] = useState(false);
  const picked = usePickedVariable();
  const tuned = variables.filter(({ declaration }) => declaration.const);
  const onlyTuning = wantsTuning && tuned.length > 0;
  const listed = onlyTuning ? tuned : [...variables.filter(({ declaration }) => !declaration.const), ...tuned];
  const add = (): void => {
    setWantsTuning(false);
    addDeclaration("blackboard");
  };
  const tools = (
    <>
      {tuned.length > 0 && (
        <Tooltip text={t("controls.tuning.help")}>
          <button
            type="button"
            className="filter-chip"
            aria-pressed={onlyTuning}
            onClick={clickHandler(() => setWantsTuning(!onlyTuning))}
          >
            {t("controls.tuning")}
          </button>
        </Tooltip>
      )}
      <IconButton small icon={Plus} label={t("inspector.add.blackboard")} onClick={add} />
    </>
  );
  return (
    <Section name="blackboard" tools={tools}>
      {listed.length === 0 && <p className="pane-empty">{t("controls.blackboard.empty")}</p>}
      {listed.map((variable) => (
        <div key={variable.name} className="variable" data-picked={variable.name === picked}>
          {variable.declaration.const ? <TunedVariable variable={variable} /> : <LiveVariable variable={variable} />}
          <Details variable={variable} />
        </div>
      ))}
    </Section>
  );
}
