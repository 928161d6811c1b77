import { expect } from "vitest";
import { isError } from "../../../common/errors.ts";
import type { Literal } from "../../../compiler/graph/types.ts";
import { compile } from "../../../compiler/plan/compile.ts";
import type { Agent } from "../../../runtime/api.ts";
import { load } from "../../../runtime/load.ts";
import { asOneGraph } from "../../convert/run.ts";
import type { Imported } from "../../convert/types.ts";

export interface Game {
  /** For each leaf, what it answers time after time: R, S or F. The last goes on for ever, and none means S. */
  answers?: Record<string, string>;
  /** Blackboard values to set before a tick, by its number from 1. */
  set?: Record<number, Record<string, Literal>>;
  ticks?: number;
}

const STATUSES: Record<string, string> = { R: "running", S: "success", F: "failure" };

export function codes({ problems }: Imported): string[] {
  return problems.map(({ code }) => code);
}

/** Ticks of 0.1 s with `|` between them. Each lists the leaves that ran, `~` for one cancelled, and any result. */
export function play(imported: Imported, { answers = {}, set = {}, ticks = 8 }: Game = {}): string {
  expect(imported.problems.filter(isError)).toEqual([]);
  const counts = new Map<string, number>();
  let seen: string[] = [];
  function answer(name: string, args: unknown[]): string {
    const count = counts.get(name) ?? 0;
    counts.set(name, count + 1);
    seen.push(args.length > 0 ? `${name}(${args.join(",")})` : name);
    const script = answers[name] ?? "S";
    return STATUSES[script[count] ?? script.at(-1)!]!;
  }
  const declared = [imported.graph!, ...imported.linked!.values()].flatMap((graph) => Object.entries(graph.host ?? {}));
  const host = declared.map(([name, { returns }]) => [
    name,
    returns === "task"
      ? { update: (_: unknown, ...args: unknown[]) => answer(name, args), cancel: () => seen.push(`~${name}`) }
      : (_: unknown, ...args: unknown[]) => answer(name, args) === "success",
  ]);
  const agent: Agent = load(asOneGraph(imported.graph!, imported.linked), { host: Object.fromEntries(host) }).spawn();
  const lines: string[] = [];
  for (let tick = 1; tick <= ticks && agent.status === "running"; tick++) {
    seen = [];
    Object.assign(agent.blackboard, set[tick]);
    agent.tick(0.1);
    lines.push([...seen, ...(agent.status === "running" ? [] : [agent.status])].join(" "));
  }
  return lines.join("|");
}

/** Every graph of an import, called or not, has to load without a word and run on previews. */
export function expectToRun({ graph, linked, problems }: Imported): void {
  expect(problems.filter(({ severity, place }) => severity === "error" || !place.line)).toEqual([]);
  for (const each of [graph!, ...linked!.values()]) {
    const links = (path: string): unknown => linked!.get(path);
    expect(compile(each, { links }).problems).toEqual([]);
    const agent = load(each, { links, previews: true }).spawn();
    for (let tick = 0; tick < 20; tick++) agent.tick(0.1);
  }
}
