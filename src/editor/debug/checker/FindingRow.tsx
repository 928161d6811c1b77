import "./checker.css";
import { BellOff, LocateFixed, Play } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Finding } from "../../../analysis/checker/finding.ts";
import { applyFix, type Fix, silence } from "../../../analysis/checker/fixes.ts";
import { findNode } from "../../../compiler/graph/nodes.ts";
import type { State } from "../../../compiler/graph/types.ts";
import { TextInput } from "../../authoring/fields/TextInput.tsx";
import { revealRunNode } from "../../project/document/links.ts";
import { editFile, useDocument } from "../../project/document/store.ts";
import { sayValues } from "../../sentences/facts.ts";
import { sayText } from "../../sentences/say.ts";
import { HelpLink } from "../../shell/help/HelpLink.tsx";
import { topicOfFinding } from "../../shell/help/topics.ts";
import { inspectInFile } from "../../shell/panels/focus.ts";
import { findingCause, problemPlace } from "../../text/problems.ts";
import { t } from "../../text/text.ts";
import { Button, IconButton } from "../../ui/Button.tsx";
import { SEVERITY_ICONS } from "../../ui/notices.ts";
import { showTab } from "../../ui/panels.ts";
import { askAboutInvariant } from "../narration/question.ts";
import { showScenario } from "../scenarios/actions.ts";
import { useFindings } from "./findings.ts";
import { useTriedFixes } from "./tried-fixes.ts";

function Silencer({ finding }: { finding: Finding }): ReactNode {
  const { place, code, silenced } = finding;
  const [isAsking, setAsking] = useState(false);
  // An invariant is in no node, and is silenced on the root.
  const node = place.node ?? (code === "broken-invariant" ? finding.node : undefined);
  if (node === undefined || place.file !== undefined) return null;
  if (silenced)
    return (
      <Button look="plain" onClick={() => editFile((graph) => silence(graph, silenced.node, code, undefined))}>
        {t("checker.unsilence")}
      </Button>
    );
  if (!isAsking)
    return <IconButton small icon={BellOff} label={t("checker.silence")} onClick={() => setAsking(true)} />;
  const onEnd = (reason: string): void => {
    setAsking(false);
    if (reason.trim()) editFile((graph) => silence(graph, node, code, reason.trim()));
  };
  return (
    <span className="finding-reason" ref={(holder) => holder?.querySelector("input")?.focus()}>
      <TextInput label={t("checker.reason")} placeholder={t("checker.reason")} value="" onEnd={onEnd} />
    </span>
  );
}

/** Plays up to the tick of the fault, and selects what has it. A fault that is an absence can only be pointed at. */
function showMe({ scenario, tick, node, place, code, values }: Finding): void {
  const [list, index] = place.path;
  const select = (): void => {
    revealRunNode(node!, list === "transitions" ? (index as number) : undefined);
    showTab("why");
  };
  const explain = code === "broken-invariant" ? () => askAboutInvariant(String(values.name)) : select;
  if (scenario) showScenario(scenario, tick, explain);
  else inspectInFile(place);
}

function mend(fix: Fix): void {
  editFile((graph) => applyFix(graph, fix));
  if (!fix.add) return;
  // Only the designer knows what should set a new transition off.
  const { transitions } = findNode(useDocument.getState().file, fix.node) as State;
  inspectInFile({ node: fix.node, path: ["transitions", transitions!.length - 1] });
}

export function FindingRow({ finding }: { finding: Finding }): ReactNode {
  const stale = useFindings((state) => state.stale);
  const fixes = useTriedFixes(finding);
  const { place, scenario, silenced, code } = finding;
  const severity = silenced ? "silenced" : finding.severity;
  const Icon = SEVERITY_ICONS[severity];
  return (
    <div className="problem finding">
      <button type="button" className="debug-row" onClick={() => inspectInFile(place)}>
        <Icon size={13} role="img" aria-label={t(`problems.${severity}`)} data-severity={severity} />
        <span>
          <strong>{problemPlace(place)}</strong>{" "}
          {silenced ? t("checker.silencedAs", { code, reason: silenced.reason }) : findingCause(finding)}
        </span>
      </button>
      {/* A fix goes by position, so it must not be applied to a graph that has changed since. */}
      <fieldset className="finding-actions" disabled={stale}>
        {(scenario || (severity === "warning" && place.node !== undefined)) && (
          <Button icon={scenario ? Play : LocateFixed} onClick={() => showMe(finding)}>
            {t("checker.showMe")}
          </Button>
        )}
        {!fixes && <span className="faint">{t("checker.trying")}</span>}
        {fixes?.map((fix) => (
          <Button key={fix.kind} onClick={() => mend(fix)}>
            <span className="truncate">
              {t(`finding.fix.${fix.kind}`, { ...sayValues(fix.values ?? {}), text: sayText(fix.values?.text ?? "") })}
            </span>
          </Button>
        ))}
        {severity !== "info" && <Silencer finding={finding} />}
      </fieldset>
      <HelpLink topic={topicOfFinding(code)} />
    </div>
  );
}
