import { ChevronRight, Table2 } from "lucide-react";
import type { ReactNode } from "react";
import { TOP } from "../../../analysis/editing/address.ts";
import { declarationsOf } from "../../../analysis/editing/graphs.ts";
import { longCondition } from "../../../analysis/names/code.ts";
import { knownEvents } from "../../../analysis/names/declared.ts";
import { listParameters } from "../../../compiler/graph/parameters.ts";
import type {
  ClaimDeclaration,
  Curve,
  EventDeclaration,
  HostDeclaration,
  NamedCondition,
  Query,
  VariableDeclaration,
  Variant,
  WrittenParameters,
} from "../../../compiler/graph/types.ts";
import { listOf } from "../../../compiler/graph/values.ts";
import { nodeName } from "../../../edits/nodes.ts";
import { nodeSelection } from "../../project/document/selection.ts";
import { chooseVariant, select, useDocument, useIsShared, useVariant } from "../../project/document/store.ts";
import { nameUntitledFile } from "../../project/operations.ts";
import { t, typeLabel } from "../../text/text.ts";
import { Button } from "../../ui/Button.tsx";
import { showTab } from "../../ui/panels.ts";
import { CodeText } from "../fields/code/CodeText.tsx";
import { CurveThumbnail } from "../fields/curve/CurveLine.tsx";
import { write } from "./binding.ts";
import { ChoiceRow, TextRow } from "./rows/key-rows.tsx";
import { Leftovers } from "./rows/Leftovers.tsx";
import { Row, wordsFor } from "./rows/Row.tsx";
import { SaysRows } from "./rows/SaysRows.tsx";
import { CurveFields } from "./sections/curve-fields.tsx";
import { ClaimFields, ConditionFields, EventFields, HostFields, VariableFields } from "./sections/declarations.tsx";
import { InvariantsSection } from "./sections/InvariantsSection.tsx";
import { focusField, NamedSection } from "./sections/NamedSection.tsx";
import { ObjectsSection, TypesSection } from "./sections/object-sections.tsx";
import { QueryFields } from "./sections/QueryFields.tsx";
import { Section } from "./sections/Section.tsx";
import { TagsSection } from "./sections/TagsSection.tsx";
import { UsesSection } from "./sections/UsesSection.tsx";
import { VariantFields } from "./sections/VariantFields.tsx";

function joined(...parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join(" · ");
}

function describeVariable({ type, const: isConst, shared }: VariableDeclaration): string {
  return joined(isConst && t("inspector.tuning"), shared && t("inspector.shared"), typeLabel(type));
}

function describeParameters(written: WrittenParameters | undefined): string {
  return listParameters(written)
    .map(({ name }) => name)
    .join(", ");
}

function describeHost({ params, returns }: HostDeclaration): string {
  return joined(describeParameters(params), returns && typeLabel(returns));
}

function describeVariant({ extends: bases, values = {}, context = {}, disabled = [], links = {} }: Variant): string {
  const changed = [values, links, ...Object.values(context)].flatMap((table) => Object.keys(table));
  const differences = t("inspector.differences", { count: changed.length + disabled.length });
  return [...listOf(bases), differences].join(" + ");
}

/** Events that are listened for without a declaration. A click declares one, so that it can be renamed or given a payload. */
function UndeclaredEvents(): ReactNode {
  const file = useDocument((state) => state.file);
  const events = useDocument((state) => declarationsOf(state.file, state.graph).graph.events) ?? {};
  const declare = (name: string): void => {
    write({ path: ["events", name] }, {});
    focusField({ path: ["events", name] });
  };
  return knownEvents(file)
    .filter(({ name, carrier }) => carrier === undefined && !Object.hasOwn({ ...file.events, ...events }, name))
    .map(({ name }) => (
      <button
        key={name}
        type="button"
        className="list-row"
        data-help={t("inspector.undeclaredHelp")}
        onClick={() => declare(name)}
      >
        <span className="list-name truncate">{name}</span>
        <span className="list-detail truncate">{t("inspector.undeclared")}</span>
      </button>
    ));
}

function RootRow(): ReactNode {
  const id = useDocument((state) => state.graph.root.id);
  const name = useDocument((state) => nodeName(state.graph.root));
  const words = wordsFor("root");
  return (
    <Row {...words}>
      <button
        type="button"
        className="input pick-button"
        aria-label={words.label}
        onClick={() => select(nodeSelection(id))}
      >
        <span className="truncate">{name}</span>
        <ChevronRight size={12} />
      </button>
    </Row>
  );
}

function followVariant(from: string, to: string): void {
  chooseVariant(listOf(useVariant.getState().name).map((name) => (name === from ? to : name)));
}

export function GraphInspector(): ReactNode {
  const hasVariants = useDocument((state) => state.graph.variants !== undefined);
  const isShared = useIsShared();
  return (
    <>
      <div className="section-body">
        {isShared && <p className="section-empty">{t("shared.help")}</p>}
        <TextRow of={TOP} name="graph.name" onEnd={nameUntitledFile} />
        {!isShared && <RootRow />}
        <TextRow of={TOP} name="note" />
        <Leftovers of={TOP} also={["statewood", "root", "graphs", "scenarios"]} />
      </div>
      <UsesSection />
      {/* A graph lists its variables beside their values, among the controls of the run. */}
      {isShared && (
        <NamedSection<VariableDeclaration>
          of={TOP}
          table="blackboard"
          named={(name) => ({ kind: "variable", name })}
          summary={describeVariable}
          Fields={VariableFields}
        />
      )}
      <NamedSection<string | NamedCondition>
        of={TOP}
        table="conditions"
        named={(name, file) => ({ kind: "condition", name, file })}
        summary={(value) => <CodeText code={longCondition(value).when} />}
        Fields={ConditionFields}
      />
      <NamedSection<Query>
        of={TOP}
        table="queries"
        named={(name, file) => ({ kind: "query", name, file })}
        summary={(query) => <CodeText code={query.in} />}
        Fields={QueryFields}
      />
      <NamedSection<Curve>
        of={TOP}
        table="curves"
        named={(name, file) => ({ kind: "curve", name, file })}
        summary={(curve) => <CurveThumbnail curve={curve} />}
        Fields={CurveFields}
      />
      <NamedSection<EventDeclaration>
        of={TOP}
        table="events"
        named={(name) => ({ kind: "event", name })}
        summary={({ payload }) => describeParameters(payload)}
        Fields={EventFields}
      >
        <UndeclaredEvents />
      </NamedSection>
      <NamedSection<HostDeclaration>
        of={TOP}
        table="host"
        named={(name) => ({ kind: "host", name })}
        summary={describeHost}
        Fields={HostFields}
      />
      <TypesSection />
      <ObjectsSection />
      <NamedSection<ClaimDeclaration>
        of={TOP}
        table="claims"
        named={(name) => ({ kind: "claim", name })}
        summary={({ limit }) => t("inspector.atOnce", { limit })}
        Fields={ClaimFields}
      />
      <TagsSection />
      <NamedSection<Variant>
        of={TOP}
        table="variants"
        named={(name, file) => ({ kind: "variant", name, file })}
        summary={describeVariant}
        Fields={VariantFields}
        onRenamed={followVariant}
      >
        {hasVariants && !isShared && (
          <Button look="plain" icon={Table2} onClick={() => showTab("variants")}>
            {t("inspector.compare")}
          </Button>
        )}
      </NamedSection>
      {!isShared && <InvariantsSection />}
      {!isShared && (
        <Section name="library" of={TOP} keys={["says", "category"]}>
          <SaysRows of={TOP} />
        </Section>
      )}
      {!isShared && (
        <Section name="advanced" of={TOP} keys={["order"]}>
          <ChoiceRow of={TOP} name="order" choices={["update-first", "check-first"]} />
        </Section>
      )}
    </>
  );
}
