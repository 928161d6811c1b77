import "./Scenarios.css";
import { Pencil, ShieldPlus, Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import { DEFAULT_DT } from "../../../analysis/scenarios/play.ts";
import type { Scenario } from "../../../compiler/graph/types.ts";
import { useDocument } from "../../project/document/store.ts";
import { CommandButton } from "../../shell/commands/CommandControls.tsx";
import { failureLines } from "../../text/failures.ts";
import { t } from "../../text/text.ts";
import { Button, clickHandler, IconButton } from "../../ui/Button.tsx";
import { LongList } from "../../ui/LongList.tsx";
import { changeScenarios, openScenario, scenarioCommands, scenarioName, useEditing } from "./actions.ts";
import { addInvariant, InvariantRow, useBreaches } from "./Invariants.tsx";
import { useFailure, VerdictIcon } from "./parts.tsx";
import { ScenarioEditor } from "./ScenarioEditor.tsx";
import { useVerdicts } from "./verdicts.ts";

function summary({ steps, dt: usual = DEFAULT_DT }: Scenario): string {
  const seconds = steps.reduce((sum, { ticks = 1, dt = usual }) => sum + ticks * dt, 0);
  return t("scenarios.summary", { steps: t("scenarios.steps", { count: steps.length }), seconds: seconds.toFixed(1) });
}

function Row({ scenario, index }: { scenario: Scenario; index: number }): ReactNode {
  const failure = useFailure(index);
  const verdict = useVerdicts(({ verdicts, stale }) =>
    stale || !verdicts[index] ? "pending" : failure ? "failed" : "passed",
  );
  const name = scenarioName(scenario, index);
  const detail = failure ? failureLines(failure).join(" · ") : summary(scenario);
  return (
    <div className="scenario-row" data-verdict={verdict}>
      <button
        type="button"
        className="debug-row"
        title={t("scenarios.open", { name })}
        onClick={clickHandler(() => openScenario(scenario, failure))}
      >
        <VerdictIcon index={index} />
        <span className="truncate">{name}</span>
        <span className="truncate faint" title={detail} data-failed={failure !== undefined}>
          {detail}
        </span>
      </button>
      <IconButton
        small
        icon={Pencil}
        label={t("scenarios.edit", { name })}
        onClick={() => useEditing.setState({ index })}
      />
      <IconButton
        small
        icon={Trash2}
        label={t("scenarios.delete", { name })}
        onClick={() => changeScenarios((list) => list.toSpliced(index, 1))}
      />
    </div>
  );
}

export function Scenarios(): ReactNode {
  const declared = Object.keys(useDocument(({ file }) => file.invariants) ?? {});
  // Those of linked graphs are listed once they are broken.
  const invariants = new Set([...declared, ...useBreaches().map(({ name }) => name)]);
  const scenarios = useDocument(({ file }) => file.scenarios) ?? [];
  const { keep, write } = scenarioCommands;
  return (
    <>
      <div className="scenario-tools">
        <Button icon={keep.icon} onClick={keep.run}>
          {t(keep.label)}
        </Button>
        <CommandButton command={write} />
        <Button icon={ShieldPlus} onClick={addInvariant}>
          {t("inspector.add.invariants")}
        </Button>
      </div>
      <LongList
        label={t("tabs.scenarios")}
        items={[...invariants, ...scenarios.entries()]}
        keyOf={(item) => (typeof item === "string" ? `invariant ${item}` : item[0])}
        empty={t("scenarios.empty")}
      >
        {(item) =>
          typeof item === "string" ? <InvariantRow name={item} /> : <Row index={item[0]} scenario={item[1]} />
        }
      </LongList>
      <ScenarioEditor />
    </>
  );
}

/** How many scenarios fail, so that a change that breaks one is seen from any tab. */
export function FailureBadge(): ReactNode {
  const failed = useVerdicts(({ verdicts }) => verdicts.filter(({ passed }) => !passed).length);
  return (
    failed > 0 && (
      <span className="numeric" data-severity="error">
        {failed}
      </span>
    )
  );
}
