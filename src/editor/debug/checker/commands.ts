import { ChartNoAxesGantt, ListChecks, Route, Telescope } from "lucide-react";
import { freshName } from "../../../analysis/editing/records.ts";
import { useProblems, worstSeverity } from "../../project/document/problems.ts";
import { runPrefix, useDocument } from "../../project/document/store.ts";
import { type Command, command } from "../../shell/commands/command.ts";
import { t } from "../../text/text.ts";
import { notify } from "../../ui/notices.ts";
import { showTab } from "../../ui/panels.ts";
import { changeScenarios, openScenario } from "../scenarios/actions.ts";
import { asked, explore, setProgress } from "./findings.ts";

function cover(): void {
  asked.start("cover", {
    onProgress: setProgress,
    onDone(covering) {
      setProgress(undefined);
      if (!covering) return;
      const { scenarios, covered, total } = covering;
      const stepsOf = ({ name: _, ...scenario }: (typeof scenarios)[number]): string => JSON.stringify(scenario);
      const known = new Set(useDocument.getState().file.scenarios?.map(stepsOf));
      const added = scenarios.filter((each) => !known.has(stepsOf(each)));
      const names = (useDocument.getState().file.scenarios ?? []).map(({ name = "" }) => name);
      for (const each of added) {
        each.name = freshName(t("checker.reaches", { name: each.name! }), names);
        names.push(each.name);
      }
      if (added.length > 0) changeScenarios((list) => [...list, ...added]);
      showTab("scenarios");
      notify({
        title: t("checker.added", { count: added.length }),
        details: [t("checker.covered", { covered, total })],
      });
    },
  });
}

function getHere(id: string): void {
  asked.start("reach", {
    node: runPrefix(useDocument.getState()) + id,
    onProgress: setProgress,
    onDone(scenario) {
      setProgress(undefined);
      if (scenario) openScenario(scenario, undefined);
      else notify({ title: t("finding.not-found", { name: `"${id}"` }) });
    },
  });
}

/** Each shows its progress in the Problems panel, and needs a graph that loads. */
function asking(work: () => void): (() => void) | false {
  return (
    worstSeverity(useProblems.getState().all) !== "error" &&
    (() => {
      showTab("problems");
      setProgress(0);
      work();
    })
  );
}

export const checkerCommands = {
  explore: command({ label: "checker.explore", icon: Telescope }, () => asking(explore)),
  cover: command({ label: "checker.cover", icon: ListChecks }, () => asking(cover)),
  getHere: command({ label: "checker.getHere", icon: Route }, () => {
    const [id, ...others] = useDocument.getState().selection.nodes;
    return id !== undefined && others.length === 0 && asking(() => getHere(id));
  }),
  balance: command({ label: "balance.show", icon: ChartNoAxesGantt }, () => () => showTab("balance")),
} satisfies Record<string, Command>;
