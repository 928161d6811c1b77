import { parse } from "node:path";
import type { Command } from "commander";
import { describeBreach } from "../../analysis/invariants/describe.ts";
import { testInvariants, withInvariantsOf } from "../../analysis/replay/breaches.ts";
import { type Divergence, divergenceAt, endOf } from "../../analysis/replay/divergence.ts";
import { errorsIn } from "../../analysis/replay/fitting-invariants.ts";
import { divergencesIn, Player } from "../../analysis/replay/player.ts";
import { boundIn, variablesLostIn } from "../../analysis/replay/renamed-inputs.ts";
import { type SpawnGap, spawnGaps } from "../../analysis/replay/respawn.ts";
import { withEdition } from "../../analysis/replay/splice.ts";
import { type Difference, firstDifference } from "../../analysis/replay/survey.ts";
import { scenarioFromTrace, type TraceScenario } from "../../analysis/scenarios/from-trace.ts";
import { playScenario } from "../../analysis/scenarios/play.ts";
import { describeFailure, showValue } from "../../analysis/scenarios/verdict.ts";
import { GraphError } from "../../compiler/graph/problem.ts";
import type { Graph } from "../../compiler/graph/types.ts";
import { listOf } from "../../compiler/graph/values.ts";
import { withVersion } from "../../compiler/graph/versions.ts";
import { compile } from "../../compiler/plan/compile.ts";
import { describeFileCause } from "../../formats/statewood/problems.ts";
import { DAMAGE_TEXTS } from "../../formats/trace/damage.ts";
import { type Damage, marksTrace, readTrace } from "../../formats/trace/read.ts";
import { planOf, programOf } from "../../runtime/inspect.ts";
import { load } from "../../runtime/load.ts";
import { editionOf } from "../../runtime/recording/keyframe.ts";
import type { Edition, Recording } from "../../runtime/recording/recording.ts";
import { readBytes } from "../disk.ts";
import { openGraphFile } from "../foreign-file.ts";
import type { GraphFile } from "../graph-file.ts";
import { type EncodingOption, encodingOption } from "../options.ts";
import { count, EXIT, print, Refusal, tell } from "../output.ts";
import { textView } from "./run.ts";

interface ReplayOptions extends EncodingOption {
  graph?: string;
  member?: string;
  toScenario?: boolean;
}

/** One agent's run. Only a squad's members have names. */
interface Run {
  name?: string;
  recording: Recording;
  divergences: readonly Divergence[];
}

interface Comparison extends Run {
  replayed: Recording;
  difference: Difference | undefined;
  /** The trace's variables that the graph lacks. */
  lost?: string[];
}

const lastEdition = ({ pieces }: Recording): Edition => pieces.at(-1)!.edition;
const about = ({ name }: Run, line: string): string => (name === undefined ? line : `${name}: ${line}`);
const span = ({ start, end }: Recording): string =>
  `${count(end.tick - start.tick, "tick")}, from ${start.tick} to ${end.tick}`;

function describeDamage(damage: Damage): string {
  if (damage.code === "not-text") return describeFileCause(damage.problem);
  const values = { ...damage, detail: "problem" in damage && damage.problem.message };
  const text = DAMAGE_TEXTS[damage.code].replace(/\{(\w+)\}/g, (_, key) => Reflect.get(values, key));
  return "member" in damage ? `${damage.member}: ${text}` : text;
}

function describeDivergence(divergence: Divergence, recording: Recording): string {
  const sign =
    divergence.cause === "checksum"
      ? "the agent is not in the state that the game recorded"
      : divergence.cause === "missing"
        ? `the graph asks ${divergence.name}, and the trace has no answer`
        : `the trace has an answer from ${divergence.name} that the graph does not ask for`;
  const next =
    divergence.to === Infinity ? "No keyframe follows" : `It picks up from the keyframe after tick ${divergence.to}`;
  return (
    `the replay diverges from the game at tick ${divergence.tick}: ${sign}. ` +
    `Ticks ${divergence.from} to ${endOf(divergence, recording)} are not known. ${next}. ` +
    "If the file was not changed, build the game again with this version of statewood."
  );
}

function readRuns(path: string, { encoding, member }: ReplayOptions): { runs: Run[]; isDamaged: boolean } {
  const bytes = readBytes(path);
  const { recording, members, damage } = readTrace(bytes, encoding);
  if (!recording && !marksTrace(bytes))
    throw new Refusal(
      `${path} is not a trace: it has no "statewoodTrace". Give a file that keepTrace or the editor wrote.`,
    );
  tell(damage.map((each) => `${path}${"line" in each ? `:${each.line}` : ""}: error: ${describeDamage(each)}`));
  const all: Omit<Run, "divergences">[] = members ?? (recording ? [{ recording }] : []);
  const runs = all
    .filter(({ name }) => member === undefined || name === member)
    .map((run) => ({ ...run, divergences: divergencesIn(run.recording) }));
  if (recording && runs.length === 0) {
    const known = members
      ? `Its members are ${members.map(({ name }) => `"${name}"`).join(", ")}.`
      : "It is of one agent.";
    throw new Refusal(`${path} has no member "${member}". ${known}`);
  }
  const astray = runs.flatMap((run) =>
    run.divergences.map((each) => about(run, describeDivergence(each, run.recording))),
  );
  tell(astray.map((line) => `${path}: error: ${line}`));
  return { runs, isDamaged: damage.length + astray.length > 0 };
}

function breachLines(recording: Recording, divergences: readonly Divergence[] = []): string[] {
  const { breaches, untested } = testInvariants(recording);
  return [
    ...breaches.flatMap((breach) => (divergenceAt(divergences, breach.tick) ? [] : describeBreach(breach, showValue))),
    ...Array.from(
      untested,
      ([name, { count: ticks, first, question }]) =>
        `invariant ${JSON.stringify(name)} is not tested in ${count(ticks, "tick")}, first at tick ${first}: the trace has no answer from ${question}`,
    ),
    ...errorsIn(lastEdition(recording)).map(({ message }) => `not tested, for an error: ${message}`),
  ];
}

/** The first tick, the last, and each in which something changed. */
function runLines(run: Run): string[] {
  const { recording, divergences } = run;
  const view = textView(recording.end.tick, "0");
  const player = new Player(recording);
  const lines = [about(run, span(recording))];
  let states: string | undefined;
  do {
    const { tick, agent, entries } = player;
    const astray = divergenceAt(divergences, tick);
    if (astray?.from === tick)
      lines.push(`ticks ${tick} to ${endOf(astray, recording)} are left out: the replay diverges`);
    if (astray) {
      states = undefined;
      continue;
    }
    const log = entries.flatMap((entry) =>
      entry.type === "log" ? entry.text : entry.type === "error" ? `error: ${entry.message}` : [],
    );
    const shown = view(tick, agent, log);
    const now = shown[0]!.replace(/^ *\d+/, "");
    const isQuiet = shown.length === 1 && now === states && tick < recording.end.tick;
    if (!isQuiet) lines.push(...shown);
    // Asked again, the view has no changes left to list.
    states = view(tick, agent, [])[0]!.replace(/^ *\d+/, "");
  } while (player.next());
  return [...lines, ...breachLines(recording, divergences)];
}

/** A squad may mix graphs, and a file stands for just one of them. */
function runsOf(runs: readonly Run[], { name, root }: Graph, path: string): readonly Run[] {
  const graphOf = ({ recording }: Run): Graph => lastEdition(recording).graph;
  if (new Set(runs.map((run) => JSON.stringify(graphOf(run)))).size === 1) return runs;
  const rootIds = [root.id, ...(root.formerly ?? [])];
  const own = runs.filter((run) => graphOf(run).name === name && rootIds.includes(graphOf(run).root.id));
  if (own.length > 0) return own;
  throw new Refusal(
    `no member of the squad ran a graph with the name and the root of ${path}. Choose one with --member.`,
  );
}

function compare(run: Run, file: GraphFile, graph: Graph): Comparison {
  const { variant } = lastEdition(run.recording);
  const { plan, variants } = compile(graph, { links: file.links, variant });
  const missing = plan ? undefined : listOf(variant).find((name) => !variants.includes(name));
  if (missing !== undefined)
    throw new Refusal(
      `the trace was played in the variant "${missing}", which ${file.path} does not have. Add that variant, or give another file.`,
    );
  const loaded = load(graph, {
    links: file.links,
    variant,
    previews: true,
    interpret: true,
  });
  const edition = { ...editionOf(programOf(loaded)), variant, bound: boundIn(planOf(loaded), run.recording) };
  const replayed = withEdition(run.recording, edition);
  return {
    ...run,
    replayed,
    difference: firstDifference(replayed, run.recording),
    lost: variablesLostIn(planOf(loaded), run.recording),
  };
}

function describeGap(gap: SpawnGap): string {
  const lost = "Not compared: the first values of variables, the first states, and what entering them does.";
  switch (gap.code) {
    case "late":
      return `the trace starts at tick ${gap.tick}, after the spawn. ${lost}`;
    case "unlike":
      return `the trace lacks what the game answered or did at the spawn. ${lost}`;
    case "previewed":
      return `a trace has no answers from the spawn, so previews answered there for: ${gap.names}.`;
    case "written":
      return `the game had set these before the trace began, so their first values are not compared: ${gap.names}.`;
  }
}

const SUBJECTS = {
  states: "the active states",
  actions: "the tree's actions",
  status: "the status",
  log: "the log",
  calls: "the calls of the game",
};

function comparisonLines(comparison: Comparison, path: string): string[] {
  const { recording, replayed, difference } = comparison;
  const side = (found: Difference, which: "before" | "after"): string =>
    found.what === "variable"
      ? showValue(found[which])
      : found[which].map(found.what === "log" ? showValue : String).join(", ") || "(none)";
  const verdict = difference
    ? [
        `tick ${difference.tick} is the first that differs, in ${difference.what === "variable" ? difference.name : SUBJECTS[difference.what]}`,
        `  in the trace: ${side(difference, "before")}`,
        `  on ${path}: ${side(difference, "after")}`,
      ]
    : [`no difference on ${path} in ${span(recording)}`];
  const under = (heading: string, lines: string[]): string[] =>
    lines.length > 0 ? [heading, ...lines.map((line) => `  ${line}`)] : [];
  return [
    about(comparison, verdict[0]!),
    ...verdict.slice(1),
    ...under(
      "in the trace:",
      breachLines(withInvariantsOf(recording, lastEdition(replayed).graph), comparison.divergences),
    ),
    ...under(`on ${path}:`, breachLines(replayed)),
  ];
}

const UNSPOKEN: Record<string, string> = {
  context: "the game's writes to a context",
  threw: "a host function that throws",
  hook: "what bound code does",
  end: "ctx.finish() or ctx.fail() in a host function",
  swap: "a swap",
};

/** All that the scenario does not carry, or does not guard. */
function caveats(made: TraceScenario, { recording, difference }: Comparison, hasGraph: boolean): string[] {
  const { from, isMidRun, leftOut, faithful, failsAt } = made;
  return [
    isMidRun &&
      `a scenario starts at a spawn, so this one spawns an agent with the blackboard of tick ${from}${from === recording.start.tick ? ", where the trace starts" : ""}. ` +
        "It cannot carry the states, timers, context or random numbers of that tick.",
    ...Array.from(
      leftOut,
      ([kind, tick]) =>
        `a scenario cannot carry ${UNSPOKEN[kind] ?? `${kind}()`}, which the trace first has at tick ${tick}.`,
    ),
    !faithful && "the scenario ends in other states than the replay does.",
    !hasGraph &&
      "the scenario expects what the trace's own graph did. To guard a mend, give the mended file with --graph.",
    hasGraph &&
      !difference &&
      "the file plays this trace as its own graph did, so the trace has no difference for the scenario to guard.",
    difference &&
      failsAt === undefined &&
      `the scenario does not reach the difference at tick ${difference.tick}, so it does not guard the mend.`,
  ].filter((line) => typeof line === "string");
}

async function printScenario(path: string, comparison: Comparison, hasGraph: boolean): Promise<boolean> {
  const made = scenarioFromTrace(comparison.recording, comparison.replayed);
  const name = about(comparison, parse(path).name.replace(/\.trace$/, ""));
  const scenario = { name, ...made.scenario };
  const { graph } = lastEdition(comparison.replayed);
  const verdict = playScenario({ ...withVersion(graph), scenarios: [scenario] }, 0);
  await print(JSON.stringify(scenario, null, 2).split("\n"));
  tell(caveats(made, comparison, hasGraph).map((line) => `${path}: note: ${line}`));
  if (!verdict.passed) tell([`${path}: the scenario fails on this graph:`, ...describeFailure(verdict)]);
  return verdict.passed || !hasGraph;
}

async function play(
  path: string,
  runs: readonly Run[],
  file: GraphFile | undefined,
  toScenario = false,
): Promise<boolean> {
  if (!file) {
    const { recording } = runs[0]!;
    if (!toScenario) return print(runs.flatMap(runLines)).then(() => true);
    const replayed = withEdition(recording, lastEdition(recording));
    return printScenario(path, { ...runs[0]!, replayed, difference: undefined }, false);
  }
  const graph = file.check({});
  if (!graph) return false;
  const tickOf = ({ difference }: Comparison): number => difference?.tick ?? Number.MAX_SAFE_INTEGER;
  const comparisons = runsOf(runs, graph, file.path)
    .map((run) => compare(run, file, graph))
    .sort((a, b) => tickOf(a) - tickOf(b));
  const lost = new Set(comparisons.flatMap((each) => each.lost ?? []));
  if (lost.size > 0)
    tell([
      `${path}: note: ${file.path} lacks these variables, so they are not compared and the game's writes to them are left out: ${[...lost].join(", ")}. If one was renamed, list its old name under "formerly".`,
    ]);
  if (toScenario) return printScenario(path, comparisons[0]!, true);
  await print(comparisons.flatMap((each) => comparisonLines(each, file.path)));
  tell(
    comparisons.flatMap((each) =>
      spawnGaps(each.recording, each.replayed).map((gap) => `${path}: note: ${about(each, describeGap(gap))}`),
    ),
  );
  return !comparisons[0]!.difference;
}

async function replay(path: string, options: ReplayOptions): Promise<number> {
  const { runs, isDamaged } = readRuns(path, options);
  if (runs.length === 0) return EXIT.failed;
  const file = options.graph === undefined ? undefined : openGraphFile(options.graph, options.encoding);
  try {
    return (await play(path, runs, file, options.toScenario)) && !isDamaged ? EXIT.fine : EXIT.failed;
  } catch (error) {
    if (!(error instanceof GraphError)) throw error;
    if (file) file.report(error.problems);
    else tell(error.problems.map(({ message }) => `${path}: error: ${message}`));
    return EXIT.failed;
  }
}

export function addReplayCommand(program: Command): void {
  program
    .command("replay")
    .description("play a trace, and print each change and each broken invariant")
    .argument("<trace>", "a file from keepTrace or the editor")
    .option("--graph <file>", "play the same inputs on this graph, and exit with 1 at the first tick that differs")
    .option("--to-scenario", "print the run as a scenario, for --graph if that is given")
    .option("--member <name>", "only this member of a squad")
    .addOption(encodingOption())
    .action(async (path: string, options: ReplayOptions) => {
      process.exitCode = await replay(path, options);
    });
}
