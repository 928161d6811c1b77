import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { type Command, Option } from "commander";
import { Coverage } from "../../analysis/coverage/coverage.ts";
import { choiceName, sameChoice } from "../../analysis/editing/variants.ts";
import { scenarioPlayer } from "../../analysis/scenarios/play.ts";
import { misspeltScenarios } from "../../analysis/scenarios/problems.ts";
import { describeFailure } from "../../analysis/scenarios/verdict.ts";
import type { Place } from "../../compiler/graph/problem.ts";
import type { Graph, State, VariantChoice } from "../../compiler/graph/types.ts";
import { isShared } from "../../compiler/graph/uses.ts";
import { listOf } from "../../compiler/graph/values.ts";
import { compile } from "../../compiler/plan/compile.ts";
import type { Plan } from "../../compiler/plan/plan.ts";
import type { Engine } from "../../conformance/engines/engine.ts";
import { ENGINES } from "../../conformance/engines/registry.ts";
import { type ScenarioCase, scenarioCase } from "../../conformance/scenario.ts";
import { GRAPH_SUFFIX } from "../../formats/statewood/folder.ts";
import type { NodeOrTransition } from "../../runtime/trace.ts";
import { findGraphFiles, identity } from "../disk.ts";
import { openGraphFile } from "../foreign-file.ts";
import type { GraphFile } from "../graph-file.ts";
import { junitReport, type Suite, type TestCase } from "../junit.ts";
import { type EncodingOption, encodingOption, variantOption } from "../options.ts";
import { count, describeError, EXIT, print, Refusal, tell } from "../output.ts";
import { findEngine, playOn } from "./test-on.ts";

interface TestOptions extends EncodingOption {
  variant?: VariantChoice;
  coverage?: boolean;
  junit?: string;
  on?: string;
}

interface Played extends TestCase {
  /** For one that has passed: what an engine has to do too, and how a failure there is introduced. */
  again?: { record(): ScenarioCase; introduce(step: number | undefined): string };
}

interface Tested extends Suite {
  cases: Played[];
  /** The lines about coverage. */
  notes: string[];
}

function playAll(file: GraphFile, graph: Graph, variant: VariantChoice | undefined, coverage?: Coverage): Played[] {
  const play = scenarioPlayer(graph, { links: file.links, coverage });
  return (graph.scenarios ?? []).flatMap((scenario, index): Played | [] => {
    if (variant !== undefined && !sameChoice(scenario.variant, variant)) return [];
    const started = performance.now();
    const verdict = play(index);
    const played = { name: scenario.name || `scenario ${index + 1}`, seconds: (performance.now() - started) / 1000 };
    const introduce = (step = 0, place: Place = { path: ["scenarios", index, "steps", step] }): string =>
      `${file.where(place)}: scenario ${scenario.name ? `"${scenario.name}"` : index + 1}`;
    if (verdict.passed)
      return { ...played, again: { record: () => scenarioCase(graph, index, file.links), introduce } };
    const written = verdict.problems.find(({ place }) => place.path[0] === "scenarios")?.place;
    const [heading, ...details] = describeFailure(verdict);
    const lines = [`${introduce(verdict.step, written)} ${heading}`, ...details];
    tell(lines);
    return { ...played, fault: { kind: "failure", lines } };
  });
}

function describeCoverage(coverage: Coverage, plan: Plan): string[] {
  const name = ({ node, transition }: NodeOrTransition): string => {
    if (transition === undefined) return node;
    const targets = listOf((plan.byId.get(node)!.written as State).transitions![transition]!.to);
    return `${node} › transition ${transition + 1}${targets.length > 0 ? ` (to ${targets.join(", ")})` : ""}`;
  };
  const { states, transitions, treeNodes } = coverage.tallies(plan);
  const kinds = [
    { ...states, noun: "state", verb: "entered" },
    { ...transitions, noun: "transition", verb: "taken" },
    { ...treeNodes, noun: "tree node", verb: "run" },
  ].filter(({ total }) => total > 0);
  return [
    `reached ${kinds.map(({ total, missed, noun }) => `${total - missed.length} of ${count(total, noun)}`).join(", ")}`,
    ...kinds.flatMap(({ missed, verb }) => missed.map((each) => `never ${verb}: ${name(each)}`)),
  ].map((line) => `      ${line}`);
}

function unplayable(path: string, message: string): Tested {
  return { path, notes: [], cases: [{ name: "loads", seconds: 0, fault: { kind: "error", lines: [message] } }] };
}

/** A file that cannot be played at all is told of, and the other files still get their turn. */
function testFile(path: string, { variant, coverage: isCovered, encoding }: TestOptions): Tested {
  try {
    const file = openGraphFile(path, encoding);
    const graph = file.check({});
    if (!graph) return unplayable(path, `${path} has errors. "statewood check" lists them.`);
    const [misspelt] = misspeltScenarios(graph);
    if (misspelt) throw new Refusal(`${file.where(misspelt.place)}: ${misspelt.message}`);
    const coverage = isCovered ? new Coverage() : undefined;
    const cases = playAll(file, graph, variant, coverage);
    const plan = coverage && compile(graph, { links: file.links, variant }).plan;
    return { path, cases, notes: coverage && plan ? describeCoverage(coverage, plan) : [] };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    tell([`error: ${error.message}`]);
    return unplayable(path, error.message);
  }
}

async function playAgain(engine: Engine, suites: readonly Tested[]): Promise<void> {
  const passed = suites.flatMap(({ cases }) => cases.filter(({ again }) => again));
  const departures = await playOn(
    engine,
    passed.map(({ again }) => again!.record()),
  );
  for (const [at, played] of passed.entries()) {
    const departure = departures[at];
    if (!departure) continue;
    const [heading, ...details] = departure.lines;
    played.fault = { kind: "failure", lines: [`${played.again!.introduce(departure.step)} ${heading}`, ...details] };
    tell(played.fault.lines);
  }
}

function tally(cases: readonly TestCase[]): { failed: number; broken: number; text: string } {
  const failed = cases.filter(({ fault }) => fault?.kind === "failure").length;
  const broken = cases.filter(({ fault }) => fault?.kind === "error").length;
  const played = count(cases.length - broken, "scenario");
  const text =
    failed > 0 ? `${failed} of ${played} failed` : cases.length > broken ? `${played} passed` : "no scenarios";
  return { failed, broken, text };
}

function saveReport(path: string, suites: readonly Suite[]): void {
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, junitReport(suites));
  } catch (error) {
    throw new Refusal(`cannot write ${path}: ${describeError(error)}.`);
  }
}

function isSharedFile(path: string, { encoding }: TestOptions): boolean {
  try {
    const { graph } = openGraphFile(path, encoding);
    // One with scenarios is more likely a graph that has lost its root.
    return graph !== undefined && isShared(graph) && graph.scenarios === undefined;
  } catch (error) {
    if (error instanceof Refusal) return false;
    throw error;
  }
}

async function test(paths: string[], options: TestOptions): Promise<number> {
  // `--junit a.statewood.json b.statewood.json` is an easy slip, and would overwrite a graph.
  if (options.junit?.toLowerCase().endsWith(".json"))
    throw new Refusal(`--junit takes the XML file to write, not ${options.junit}. Try --junit report.xml.`);
  const named = new Set(paths.map(identity));
  // A shared file has no scenarios, and each graph that uses it reports its errors.
  const files = findGraphFiles(paths).filter(
    (path) => (paths.length === 1 && named.has(identity(path))) || !isSharedFile(path, options),
  );
  if (files.length === 0) throw new Refusal(`there are no *${GRAPH_SUFFIX} files in ${paths.join(", ")}.`);

  const engine = options.on === undefined ? undefined : findEngine(options.on);
  // An engine is slow to start, so it gets all the files at once.
  const early = engine ? files.map((path) => testFile(path, options)) : [];
  if (engine) await playAgain(engine, early);

  const suites: Suite[] = [];
  for (const [at, path] of files.entries()) {
    const tested = early[at] ?? testFile(path, options);
    suites.push(tested);
    const { failed, broken, text } = tally(tested.cases);
    await print([
      `${failed + broken === 0 ? "ok  " : "FAIL"}  ${path}: ${broken ? "has errors" : text}`,
      ...tested.notes,
    ]);
  }
  const all = suites.flatMap(({ cases }) => cases);
  if (options.variant !== undefined && all.length === 0) {
    throw new Refusal(`no scenario is for the variant "${choiceName(options.variant)}". Check its spelling.`);
  }
  if (options.junit !== undefined) saveReport(options.junit, suites);
  const { failed, broken, text } = tally(all);
  const errors = broken > 0 ? `, ${broken} with errors` : "";
  if (files.length > 1) await print(["", `${count(files.length, "file")}${errors}: ${text}`]);
  return failed + broken > 0 ? EXIT.failed : EXIT.fine;
}

export function addTestCommand(program: Command): void {
  program
    .command("test")
    .description("play the scenarios of graphs")
    .argument("<paths...>", `graph files, or folders to search for *${GRAPH_SUFFIX}`)
    .addOption(variantOption("play only the scenarios that are for this variant"))
    .addOption(
      new Option("--on <engine>", "also build the graphs, and play the scenarios in this engine").choices(
        ENGINES.map(({ name }) => name),
      ),
    )
    .option("--coverage", "name the states, transitions and tree nodes that no scenario reaches")
    .option("--junit <file>", "also write the results as JUnit XML")
    .addOption(encodingOption())
    .action(async (paths: string[], options: TestOptions) => {
      process.exitCode = await test(paths, options);
    });
}
