import "./checker.css";
import type { ReactNode } from "react";
import type { Exploration } from "../../../analysis/checker/check.ts";
import { useProblems } from "../../project/document/problems.ts";
import { useDocument } from "../../project/document/store.ts";
import { isEnabled } from "../../shell/commands/command.ts";
import { t } from "../../text/text.ts";
import { Button } from "../../ui/Button.tsx";
import { checkerCommands } from "./commands.ts";
import { cancelAsked, useFindings } from "./findings.ts";

export function Working({ progress, onCancel }: { progress: number; onCancel: () => void }): ReactNode {
  return (
    <>
      <progress aria-label={t("checker.working")} value={progress} />
      <Button onClick={onCancel}>{t("checker.cancel")}</Button>
    </>
  );
}

function summary(explorations: readonly Exploration[]): string {
  const count = explorations.reduce((sum, { situations }) => sum + situations, 0);
  const doubts = [...new Set(explorations.flatMap((each) => each.doubts))].map((doubt) => t(`checker.doubt.${doubt}`));
  return doubts.length === 0
    ? t("checker.exhaustive", { count })
    : t("checker.partial", { count, doubts: doubts.join(t("checker.and")) });
}

/** What became of the invariants that nothing broke, in any variant. The broken ones are among the findings. */
function invariantSummary(explorations: readonly Exploration[]): string {
  const outcomes = explorations.flatMap(({ invariants = [] }) => invariants);
  const names = [...new Set(outcomes.map(({ name }) => name))];
  const has = (name: string, fits: (outcome: (typeof outcomes)[number]) => boolean): boolean =>
    outcomes.some((each) => each.name === name && fits(each));
  const unbroken = names.filter((name) => !has(name, ({ isBroken }) => isBroken));
  const doubtful = unbroken.filter((name) => has(name, ({ doubts }) => doubts.length > 0));
  const sure = unbroken.filter((name) => !doubtful.includes(name));
  return [
    sure.length > 0 && t("invariants.proved", { names: sure.join(", ") }),
    doubtful.length > 0 && t("invariants.unproved", { names: doubtful.join(", ") }),
  ]
    .filter(Boolean)
    .join(" ");
}

export function ExploreBar(): ReactNode {
  const { progress, explorations } = useFindings();
  // Whether a command applies follows these.
  useDocument((state) => state.selection);
  useProblems((state) => state.all);
  const { explore, cover, getHere } = checkerCommands;
  return (
    <div className="checker-bar">
      {progress !== undefined ? (
        <Working progress={progress} onCancel={cancelAsked} />
      ) : (
        [explore, cover, getHere].map((each) => (
          <Button key={each.id} icon={each.icon} disabled={!isEnabled(each)} onClick={each.run}>
            {t(each.label)}
          </Button>
        ))
      )}
      <span role="status">
        {explorations && progress === undefined && `${summary(explorations)} ${invariantSummary(explorations)}`.trim()}
      </span>
    </div>
  );
}
