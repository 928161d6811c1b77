import { FlaskConical, Plus } from "lucide-react";
import { create } from "zustand";
import { freshName, patch, unlessEmpty } from "../../../analysis/editing/records.ts";
import { inputsBetween } from "../../../analysis/replay/splice.ts";
import { type Turn, withAnswersOf } from "../../../analysis/scenarios/cues.ts";
import { scenarioFromRun, tickOfDifference } from "../../../analysis/scenarios/from-run.ts";
import { playScenario } from "../../../analysis/scenarios/play.ts";
import { scenarioInputs } from "../../../analysis/scenarios/to-inputs.ts";
import type { Failure } from "../../../analysis/scenarios/verdict.ts";
import { isError } from "../../../common/errors.ts";
import { GraphError } from "../../../compiler/graph/problem.ts";
import type { Graph, Scenario } from "../../../compiler/graph/types.ts";
import { compile } from "../../../compiler/plan/compile.ts";
import { toFile } from "../../../edits/set-aside.ts";
import { runNodeName } from "../../project/document/links.ts";
import { type EditOptions, editFile, useDocument } from "../../project/document/store.ts";
import type { Command } from "../../shell/commands/command.ts";
import { failureLines } from "../../text/failures.ts";
import { problemMessage } from "../../text/problems.ts";
import { t } from "../../text/text.ts";
import { notify } from "../../ui/notices.ts";
import { showTab } from "../../ui/panels.ts";
import { askAboutInvariant } from "../narration/question.ts";
import { session } from "../run/current.ts";
import { recordedRun, replayTicks } from "../run/queries.ts";
import { playInputs } from "../run/replays.ts";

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

/** The graph that the run had before it was edited and, after a replay, what it asked of the game then. */
function beforeTheEdit(): { graph: Graph; turns: readonly Turn[] } | undefined {
  const { run, comparison } = session.state;
  const earlier = comparison?.cause === "edit" ? comparison.before : run;
  const piece = earlier?.recording.pieces.findLast(({ edition }) => !session.loader.isCurrent(edition));
  if (!earlier || !piece) return undefined;
  const turns = earlier === run ? [] : inputsBetween(earlier.recording, 0, comparison!.tick ?? 0).turns;
  return { graph: piece.edition.graph, turns };
}

/** Keeps the run from its start to the displayed tick, or on to where an edit first makes a difference. */
export function keepRun(): void {
  const { tick, last, comparison } = session.state;
  const earlier = beforeTheEdit();
  const { spawn, variant, standing, turns: recorded } = recordedRun(session, 0, earlier ? last : tick);
  const title = t("scenarios.cannotKeep");
  unlessRefused(title, () => {
    const file = toFile(useDocument.getState().file);
    const compiled = compile(file, { variant });
    if (!compiled.plan) throw new GraphError(compiled.problems);
    if (!spawn) return notify({ tone: "error", title, details: [t("scenarios.noStart")] });
    const inputs = { spawn, variant, standing, turns: withAnswersOf(recorded, earlier?.turns ?? []) };
    const unmended = earlier && compile(earlier.graph, { variant });
    const differsAt = unmended && tickOfDifference(compiled, unmended, inputs);
    const end = Math.max(tick, differsAt ?? 0);
    const [played] = replayTicks(session, end, end);
    const run = { ...inputs, end: { tick: end, leaves: played?.agent.leaves ?? [] } };
    const { scenario, faithful } = scenarioFromRun(compiled, run, differsAt === undefined ? undefined : unmended);
    const verdict = playScenario({ ...file, scenarios: [scenario] }, 0);
    // A run that breaks an invariant is worth keeping: it fails until the graph is mended.
    if (!verdict.passed && !verdict.breaches) return notify({ tone: "error", title, details: failureLines(verdict) });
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
    else if (end > tick) notify({ title: t("scenarios.keptOn", { tick: end }), details: [t("scenarios.keptOn.why")] });
    else if (comparison?.difference && differsAt === undefined)
      notify({ title: t("scenarios.passesBoth"), details: [t("scenarios.passesBoth.why")] });
  });
}

/** Makes a scenario the run, paused at a tick or else at its end. `then` is called once that is displayed. */
export function showScenario(scenario: Scenario, tick: number | undefined, then?: () => void): void {
  unlessRefused(t("scenarios.cannotOpen"), () => {
    const { plan, problems } = compile(toFile(useDocument.getState().file), { variant: scenario.variant });
    if (!plan) throw new GraphError(problems);
    playInputs(session, { ...scenarioInputs(plan, scenario), tick }, then);
  });
}

/** Makes a scenario the run, paused where it failed or else at its end. */
export function openScenario(scenario: Scenario, failure: Failure | undefined): void {
  unlessRefused(t("scenarios.cannotOpen"), () => {
    if (failure && failure.step === undefined) throw new GraphError(failure.problems);
    showScenario(scenario, failure?.tick, () => {
      if (!failure) return;
      if (failure.breaches) return askAboutInvariant(failure.breaches[0]!.name);
      const [heading = "", ...details] = failureLines(failure);
      session.setMarkers("scenario", [{ tick: failure.tick, label: details.join(" "), tone: "failure" }]);
      notify({ title: heading, details });
    });
  });
}

export const scenarioCommands = {
  keep: { id: "keepScenario", label: "scenarios.keep", icon: FlaskConical, run: keepRun },
  write: {
    id: "writeScenario",
    label: "scenarios.new",
    icon: Plus,
    run: () => {
      showTab("scenarios");
      writeScenario();
    },
  },
} satisfies Record<string, Command>;
