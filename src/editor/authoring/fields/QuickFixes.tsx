import "./fields.css";
import { type ReactNode, useState } from "react";
import { graphsOf, mapGraphs } from "../../../analysis/editing/graphs.ts";
import type { Problem } from "../../../compiler/graph/problem.ts";
import type { Graph } from "../../../compiler/graph/types.ts";
import { usedFiles } from "../../../compiler/graph/uses.ts";
import type { FixKind, QuickFix } from "../../../edits/code-fixes.ts";
import { applyFix, quickFixes } from "../../../edits/quick-fixes.ts";
import { declaringIn } from "../../../edits/share.ts";
import { hostOffers } from "../../project/document/arena-offers.ts";
import { editFile, useDocument } from "../../project/document/store.ts";
import { stemOf } from "../../project/folder/paths.ts";
import { fixText } from "../../text/key-labels.ts";
import { t } from "../../text/text.ts";

/** The text of a field, which need not be in the document yet. */
export interface Draft {
  code: string;
  onChange: (code: string) => void;
}

/** The fixes that declare a new name, which a shared file could hold. */
const DECLARING: readonly FixKind[] = [
  "declareVariable",
  "declareHost",
  "declareTask",
  "declareOffered",
  "declareType",
  "declareCurve",
  "declareQuery",
  "declareClaim",
];

function FixButton({ text, onPress }: { text: string; onPress: () => void }): ReactNode {
  return (
    <button
      type="button"
      className="quick-fix truncate"
      // The field keeps the focus, so that typing can go on.
      onMouseDown={(event) => event.preventDefault()}
      onClick={(event) => {
        event.stopPropagation();
        onPress();
      }}
    >
      {text}
    </button>
  );
}

/** A button for each way to mend a problem. One that declares a name asks where, if a shared file could take it. */
export function QuickFixes({ problem, draft }: { problem: Problem; draft?: Draft }): ReactNode {
  const file = useDocument((state) => state.file);
  const [asking, setAsking] = useState<string>();
  const path = problem.place.file;
  const graphs = graphsOf(file);
  const graph = graphs.get(path);
  const options = { code: draft?.code, offers: hostOffers(file), actionName: t("canvas.kind.action") };
  const fixes = graph ? quickFixes(file, graph, problem, options) : [];
  if (fixes.length === 0) return null;
  const fixed = (current: Graph, fix: QuickFix): Graph =>
    mapGraphs(current, (each, at) => (at === path ? applyFix(each, problem, fix) : each));
  const homesFor = (fix: QuickFix): string[] => {
    const used = DECLARING.includes(fix.label.kind) ? usedFiles(graph!, path, (each) => graphs.get(each)).keys() : [];
    return [...used].filter((home) => declaringIn(file, fixed(file, fix), path, home));
  };
  const apply = (fix: QuickFix, home?: string): void => {
    setAsking(undefined);
    if (draft && "code" in fix) draft.onChange(fix.code);
    else if (home === undefined) editFile((current) => fixed(current, fix));
    else editFile((current) => declaringIn(current, fixed(current, fix), path, home) ?? current);
  };
  const press = (fix: QuickFix): void => {
    const text = fixText(fix.label);
    if (homesFor(fix).length === 0) apply(fix);
    else setAsking(text === asking ? undefined : text);
  };
  const asked = fixes.find(({ label }) => fixText(label) === asking);
  return (
    <span className="quick-fixes">
      {(asked ? [asked] : fixes).map((fix) => (
        <FixButton key={fixText(fix.label)} text={fixText(fix.label) + (asked ? "…" : "")} onPress={() => press(fix)} />
      ))}
      {asked && <FixButton text={t("shared.here")} onPress={() => apply(asked)} />}
      {asked &&
        homesFor(asked).map((home) => (
          <FixButton key={home} text={t("shared.in", { name: stemOf(home) })} onPress={() => apply(asked, home)} />
        ))}
    </span>
  );
}
