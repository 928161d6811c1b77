import { create } from "zustand";
import { freshName, patch, unlessEmpty } from "../../analysis/editing/records.ts";
import { scenarioFromRun } from "../../analysis/scenarios/from-run.ts";
import { playScenario } from "../../analysis/scenarios/play.ts";
import { scenarioInputs } from "../../analysis/scenarios/to-inputs.ts";
import type { Failure } from "../../analysis/scenarios/verdict.ts";
import { isError } from "../../common/errors.ts";
import { GraphError } from "../../runtime/graph/problem.ts";
import type { Scenario } from "../../runtime/graph/types.ts";
import { compile } from "../../runtime/plan/compile.ts";
import { runNodeName } from "../project/document/links.ts";
import { toFile } from "../project/document/set-aside.ts";
import { type EditOptions, editFile, useDocument } from "../project/document/store.ts";
import { playInputs } from "../simulation/replays.ts";
import { setMarkers, useTimeline } from "../simulation/timeline-store.ts";
import { currentSource, recordedRun } from "../simulation/travel.ts";
import { failureLines } from "../text/failures.ts";
import { problemMessage } from "../text/problems.ts";
import { t } from "../text/text.ts";
import { notify } from "../ui/notices.ts";
import { showTab } from "../ui/panels.ts";

/** The position of the scenario that is being edited. */
export const useEditing = create<{ index: number | undefined }>(() => ({ index: undefined }));

export function scenarioName({ name }: Scenario, index: number): string {
  return name || t("scenarios.unnamed", { number: index + 1 });
}

export function changeScenarios(change: (list: Scenario[]) => Scenario[], options?: EditOptions): void {
  editFile((file) => patch(file, { scenarios: unlessEmpty(change(file.scenarios ?? [])) }), options);
}

export function writeScenario(): void {
  changeScenarios((list) => [...list, { steps: [{}] }]);
  useEditing.setState({ index: useDocument.getState().file.scenarios!.length - 1 });
}

function unlessRefused(title: string, work: () => void): void {
  try {
    work();
  } catch (error) {
    if (!(error instanceof GraphError)) throw error;
    const errors = error.problems.filter(isError);
    notify({ tone: "error", title, details: errors.slice(0, 3).map(problemMessage) });
  }
}

/** Keeps the run, from its start to the tick on show. */
export function keepRun(): void {
  const { tick } = useTimeline.getState();
  const { spawn, ...inputs } = recordedRun(0, tick);
  const leaves = currentSource()?.agent.leaves ?? [];
  const title = t("scenarios.cannotKeep");
  unlessRefused(title, () => {
    const file = toFile(useDocument.getState().file);
    const compiled = compile(file, { variant: inputs.variant });
    if (!compiled.plan) throw new GraphError(compiled.problems);
    if (!spawn) return notify({ tone: "error", title, details: [t("scenarios.noStart")] });
    const { scenario, faithful } = scenarioFromRun(compiled, { ...inputs, spawn, end: { tick, leaves } });
    const verdict = playScenario({ ...file, scenarios: [scenario] }, 0);
    if (!verdict.passed) return notify({ tone: "error", title, details: failureLines(verdict) });
    const names = scenario.steps
      .at(-1)!
      .expect!.leaves!.map((id) => runNodeName(file, id))
      .join(", ");
    const taken = (file.scenarios ?? []).map(({ name = "" }) => name);
    changeScenarios((list) => [
      ...list,
      { name: names ? freshName(t("scenarios.endsIn", { names }), taken) : undefined, ...scenario },
    ]);
    showTab("scenarios");
    if (!faithful) notify({ title: t("scenarios.differs"), details: [t("scenarios.differs.why")] });
  });
}

/** Makes a scenario the run, paused where it failed or else at its end. */
export function openScenario(scenario: Scenario, failure: Failure | undefined): void {
  unlessRefused(t("scenarios.cannotOpen"), () => {
    const { plan, problems } = compile(toFile(useDocument.getState().file), { variant: scenario.variant });
    if (!plan) throw new GraphError(problems);
    if (failure && failure.step === undefined) throw new GraphError(failure.problems);
    const [heading = "", ...details] = failure ? failureLines(failure) : [];
    playInputs({ ...scenarioInputs(plan, scenario), tick: failure?.tick }, () => {
      if (!failure) return;
      setMarkers("scenario", [{ tick: failure.tick, label: details.join(" "), tone: "failure" }]);
      notify({ title: heading, details });
    });
  });
}
