import { type Command, InvalidArgumentError, Option } from "commander";
import { DEFAULT_DT, DEFAULT_SEED } from "../../analysis/scenarios/play.ts";
import { showValue } from "../../analysis/scenarios/verdict.ts";
import type { Problem } from "../../compiler/graph/problem.ts";
import type { VariantChoice } from "../../compiler/graph/types.ts";
import { type Agent, load } from "../../runtime/index.ts";
import { openGraphFile } from "../foreign-file.ts";
import { type EncodingOption, encodingOption, variantOption } from "../options.ts";
import { EXIT, print } from "../output.ts";

/** Ticks between writes. A write for each would be most of the work. */
const BATCH_TICKS = 256;

interface RunOptions extends EncodingOption {
  ticks: number;
  dt: number;
  seed: number;
  variant?: VariantChoice;
  json?: boolean;
}

/** Gives the lines for one tick, or for the spawn, which is tick 0. Takes from `log` what it shows. */
type View = (tick: number, agent: Agent, log: string[]) => string[];

function wholeNumber(text: string): number {
  if (/^\d+$/.test(text) && Number.isSafeInteger(Number(text))) return Number(text);
  throw new InvalidArgumentError("Give a whole number, 0 or more.");
}

function seed(text: string): number {
  if (/^-?\d+$/.test(text) && Number.isSafeInteger(Number(text))) return Number(text);
  throw new InvalidArgumentError("Give a whole number.");
}

function seconds(text: string): number {
  const [, top, bottom = "1"] = /^([\d.][\d.e+-]*)(?:\/([\d.]+))?$/i.exec(text) ?? [];
  const value = Number(top) / Number(bottom);
  if (Number.isFinite(value)) return value;
  throw new InvalidArgumentError("Give seconds, 0 or more, like 0.1 or 1/60.");
}

/** JSON has no spelling for these numbers, and `null` would hide which one it was. */
function nameOddNumbers(_key: string, value: unknown): unknown {
  return typeof value === "number" && !Number.isFinite(value) ? String(value) : value;
}

const jsonView: View = (tick, { leaves, blackboard }, log) =>
  tick === 0
    ? []
    : [JSON.stringify({ tick, leaves, blackboard: { ...blackboard }, log: log.splice(0) }, nameOddNumbers)];

/** A line a tick with the active states and the variables that changed, then what was logged. */
export function textView(lastTick: number, first = "spawn"): View {
  const shown = new Map<string, string>();
  const width = Math.max("spawn".length, String(lastTick).length);
  return (tick, agent, log) => {
    const changes: string[] = [];
    for (const [name, value] of Object.entries(agent.blackboard)) {
      const text = showValue(value);
      if (shown.get(name) !== text) changes.push(`${name}=${text}`);
      shown.set(name, text);
    }
    const states = agent.status === "running" ? agent.leaves.join(", ") : `(ended with ${agent.status})`;
    const heading = [String(tick || first).padStart(width), states, ...changes].join("  ");
    return [heading, ...log.splice(0).map((line) => `${" ".repeat(width)}  | ${line}`)];
  };
}

async function run(path: string, { ticks, dt, seed, variant, json, encoding }: RunOptions): Promise<number> {
  const file = openGraphFile(path, encoding);
  const graph = file.check({ variant });
  if (!graph) return EXIT.failed;

  const log: string[] = [];
  const errors: Problem[] = [];
  const agent = load(graph, {
    links: file.links,
    variant,
    previews: true,
    onLog: (text) => log.push(text),
    onError: (error) => errors.push(error.problem),
  }).spawn({ seed });

  const view = json ? jsonView : textView(ticks);
  const batch = [view(0, agent, log)];
  // A program that asked for N lines gets N; a person need not read the same last line again and again.
  for (let tick = 1; tick <= ticks && errors.length === 0 && (json || agent.status === "running"); tick++) {
    agent.tick(dt);
    batch.push(view(tick, agent, log));
    if (batch.length === BATCH_TICKS && !(await print(batch.splice(0).flat()))) break;
  }
  await print(batch.flat());
  file.report(errors);
  return errors.length > 0 ? EXIT.failed : EXIT.fine;
}

export function addRunCommand(program: Command): void {
  program
    .command("run")
    .description("run one agent, with host functions on their previews, and print each tick")
    .argument("<file>", "a graph file")
    .requiredOption("--ticks <n>", "how many ticks to run", wholeNumber)
    .addOption(new Option("--dt <seconds>", "the length of a tick").argParser(seconds).default(DEFAULT_DT, "1/60"))
    .option("--seed <n>", "the seed of the agent's random numbers", seed, DEFAULT_SEED)
    .addOption(variantOption("run this variant of the graph"))
    .option("--json", "print a line of JSON a tick: {tick, leaves, blackboard, log}")
    .addOption(encodingOption())
    .action(async (path: string, options: RunOptions) => {
      process.exitCode = await run(path, options);
    });
}
