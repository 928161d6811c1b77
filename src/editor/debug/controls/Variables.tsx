import type { ReactNode } from "react";
import { useShallow } from "zustand/react/shallow";
import { setIn } from "../../../analysis/editing/address.ts";
import { declarationsOf, mapGraphs } from "../../../analysis/editing/graphs.ts";
import { patch } from "../../../analysis/editing/records.ts";
import { layerSetting } from "../../../analysis/editing/variants.ts";
import type { Declared } from "../../../analysis/names/declared.ts";
import type { Graph, Literal, VariableDeclaration, VariantChoice } from "../../../compiler/graph/types.ts";
import { defaultValue, parseType } from "../../../compiler/graph/value-types.ts";
import { listOf, own } from "../../../compiler/graph/values.ts";
import { editFile, endGesture, useDocument, useVariant } from "../../project/document/store.ts";

import { t } from "../../text/text.ts";

import { roundRunValue } from "../narration/numbers.ts";
import { askAboutVariable } from "../narration/question.ts";
import { session, useRun, useSession } from "../run/current.ts";
import { useIsChosen, VariableHistory } from "../timeline/VariableHistory.tsx";
import { Name } from "./Section.tsx";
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

function VariableName({
  variable: { name, declaration, carrier },
  note,
}: VariableProps & { note?: string }): ReactNode {
  const place = { file: carrier, path: ["blackboard", name] };
  const onClick = useIsChosen(name) ? () => askAboutVariable(name) : undefined;
  return <Name text={name} note={note ?? declaration.note} place={place} onClick={onClick} />;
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
export function LiveVariable({ variable }: VariableProps): ReactNode {
  const { name, declaration } = variable;
  const value = useRun(useShallow((run) => rounded(run.blackboard.get(name))));
  // The run has no such variable while the graph that declares it has errors.
  const isRunning = value !== undefined;
  const obeys = useSession(({ can }) => can.control);
  return (
    <fieldset disabled={!isRunning || !obeys} inert={!isRunning}>
      <ValueRow
        name={
          <>
            <VariableName variable={variable} />
            <VariableHistory name={name} type={declaration.type} />
          </>
        }
        label={name}
        declaration={declaration}
        value={
          isRunning
            ? withRoundedEntries(declaration.type, value)
            : (declaration.default ?? defaultValue(parseType(declaration.type)))
        }
        onChange={(next) => session.setVariable(name, next)}
      />
    </fieldset>
  );
}

/** A `const` variable, whose value is in the file. */
export function TunedVariable({ variable }: VariableProps): ReactNode {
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
      value={ofVariant ?? declaration.default ?? defaultValue(parseType(declaration.type))}
      onChange={(next) => editFile((file) => tune(file, variant, variable, next), { coalesce: `tune ${name}` })}
      onEnd={endGesture}
    />
  );
}
