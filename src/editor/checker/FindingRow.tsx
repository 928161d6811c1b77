import "./checker.css";
import { BellOff, Play } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Finding } from "../../analysis/checker/finding.ts";
import { applyFix, silence } from "../../analysis/checker/fixes.ts";
import { TextInput } from "../fields/TextInput.tsx";
import { HelpLink } from "../help/HelpLink.tsx";
import { topicOfFinding } from "../help/topics.ts";
import { inspectInFile } from "../panels/focus.ts";
import { editFile } from "../project/document/store.ts";
import { openScenario } from "../scenarios/actions.ts";
import { findingCause, problemPlace } from "../text/problems.ts";
import { t } from "../text/text.ts";
import { Button, IconButton } from "../ui/Button.tsx";
import { SEVERITY_ICONS } from "../ui/severity.ts";
import { useFindings } from "./findings.ts";

function Silencer({ finding: { place, code, silenced } }: { finding: Finding }): ReactNode {
  const [isAsking, setAsking] = useState(false);
  const { node, file } = place;
  if (node === undefined || file !== undefined) return null;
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

export function FindingRow({ finding }: { finding: Finding }): ReactNode {
  const stale = useFindings((state) => state.stale);
  const { place, scenario, fixes = [], silenced, code } = finding;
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
        {scenario && (
          <Button icon={Play} onClick={() => openScenario(scenario, undefined)}>
            {t("checker.showMe")}
          </Button>
        )}
        {!silenced &&
          fixes.map((fix) => (
            <Button key={fix.kind} onClick={() => editFile((graph) => applyFix(graph, fix))}>
              {t(`finding.fix.${fix.kind}`, fix.values)}
            </Button>
          ))}
        {severity !== "info" && <Silencer finding={finding} />}
      </fieldset>
      <HelpLink topic={topicOfFinding(code)} />
    </div>
  );
}
