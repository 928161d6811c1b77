// The context variables of the nodes that are active in the displayed tick.

import type { ReactNode } from "react";
import { useShallow } from "zustand/react/shallow";
import { printType } from "../../../compiler/graph/value-types.ts";
import type { Variable } from "../../../compiler/language/code.ts";
import { planOf } from "../../../runtime/inspect.ts";
import { revealRunNode } from "../../project/document/links.ts";
import { session, useRun, useSession } from "../run/current.ts";
import type { RunState } from "../run/display.ts";
import { lastWrite } from "../run/queries.ts";
import { nameOf, shortValue } from "../timeline/describe.ts";
import { VariableHistory } from "../timeline/VariableHistory.tsx";
import { Section } from "./Section.tsx";

function variablesInUse({ activity, trees }: RunState): Variable[] {
  const agent = session.source?.agent;
  const variables = agent ? planOf(agent).variables : [];
  return variables.filter(({ node }) => node !== undefined && (activity.has(node) || trees.get(node)?.fresh));
}

function displayedValue(variable: Variable, run: RunState): unknown {
  const { name, node, initial } = variable;
  if (!variablesInUse(run).includes(variable)) return initial;
  const { entries, index = Infinity } = session.state;
  // The agent stands at the end of the tick, which may be past the displayed step.
  const isAhead = entries.some(
    (entry, at) => at > index && entry.type === "write" && entry.holder === node && entry.name === name,
  );
  // An item is not in the context of its own node, and is gone from the agent once that has ended.
  return isAhead || variable.isItem
    ? (lastWrite(session, name, node) ?? { value: initial }).value
    : session.source!.agent.context(node!)[name];
}

function ContextValue({ variable }: { variable: Variable }): ReactNode {
  const { name, node, type } = variable;
  // A step within a tick may change the value and nothing else.
  useSession(({ index }) => index);
  const value = useRun((run) => shortValue(displayedValue(variable, run)));
  return (
    <div className="control-row context-value">
      <button type="button" className="control-name truncate" onClick={() => revealRunNode(node!)}>
        {name} <span className="faint">· {nameOf(node!)}</span>
      </button>
      <VariableHistory name={name} holder={node} type={printType(type)} />
      <span className="numeric truncate">{value}</span>
    </div>
  );
}

export function ContextValues(): ReactNode {
  const variables = useRun(useShallow(variablesInUse));
  if (variables.length === 0) return null;
  return (
    <Section name="context">
      {variables.map((variable) => (
        <ContextValue key={`${variable.node}/${variable.name}`} variable={variable} />
      ))}
    </Section>
  );
}
