// The nodes of behavior3js.
import type { Amount, Result } from "../../compiler/graph/types.ts";
import { excerpt } from "../convert/report.ts";
import {
  after,
  condition,
  constant,
  type Draft,
  race,
  recording,
  remembering,
  run,
  sequence,
  toSeconds,
  waitUntil,
} from "../trees/draft.ts";
import { durationIn } from "../trees/durations.ts";
import type { Warn } from "../trees/sheet.ts";
import type { Node } from "./document.ts";
import type { BEHAVIOR3_MESSAGES } from "./messages.ts";

export type Code = keyof typeof BEHAVIOR3_MESSAGES;

interface Site {
  node: Node;
  children: Draft[];
  warn: Warn<Code>;
  /** A free name for a context variable. */
  variable(name: string): string;
}

export interface BuiltIn {
  /** How many children it runs. */
  takes: number;
  build(site: Site): Draft;
}

/** `usual` is the library's own default, if it has one. */
function setting({ node, warn }: Site, key: string, usual?: number): number {
  const given = node.properties.get(key) ?? "";
  const value = typeof given === "string" && given.trim() !== "" ? Number(given) : given;
  if (Number.isFinite(value)) return value as number;
  const used = usual ?? 0;
  if (given !== "") warn("tree-bad-setting", { key, found: excerpt(JSON.stringify(given)), used });
  else if (usual === undefined) warn("tree-no-setting", { key, used });
  return used;
}

/** The library's own key is in milliseconds. Forks and ports of it have many others. */
function seconds(site: Site, key: string): Amount {
  const { node, warn } = site;
  return (
    (Number(node.properties.get(key)) ? undefined : durationIn(node.type, node.properties, warn)) ??
    toSeconds(Math.max(0, setting(site, key)))
  );
}

function composite(kind: "sequence" | "selector", reactive: boolean): BuiltIn {
  return { takes: Infinity, build: ({ children }) => ({ kind, ...(reactive && { reactive }), children }) };
}

function leaf(build: BuiltIn["build"]): BuiltIn {
  return { takes: 0, build };
}

function error({ warn }: Site): Draft {
  warn("b3-error");
  return constant("failure");
}

function decorator(build: (child: Draft, site: Site) => Draft): BuiltIn {
  return {
    takes: 1,
    build(site) {
      if (site.children[0]) return build(site.children[0], site);
      site.warn("tree-no-child");
      return error(site);
    },
  };
}

function repeater(until?: Result): BuiltIn {
  return decorator((child, site) => {
    const count = Math.ceil(setting(site, "maxLoop", -1));
    if (count === 0) {
      const idle: Draft = { kind: "sequence", children: [{ ...child, disabled: true }] };
      if (until) idle.children!.push(error(site));
      return idle;
    }
    if (count !== 1) site.warn("tree-loop");
    if (until || count < 0) return { kind: "repeat", ...(count > 0 && { count }), ...(until && { until }), child };
    const last = site.variable("succeeded");
    const rounds: Draft = { kind: "repeat", count, child: recording(child, last) };
    return remembering({ [last]: false }, sequence(rounds, condition(last)));
  });
}

const limiter = decorator((child, site) => {
  const count = setting(site, "maxLoop");
  const runs = site.variable("runs");
  site.warn("b3-limiter", { count });
  const counted = after(child, `${runs}++`, `${runs}++`);
  return remembering({ [runs]: 0 }, { kind: "guard", when: `${runs} < ${count}`, child: counted });
});

/** Unlike a `timeout`, it ticks its child before it looks at the clock. */
const maxTime = decorator((child, site) => {
  const [deadline, succeeded] = [site.variable("deadline"), site.variable("succeeded")];
  return remembering(
    { [deadline]: 0, [succeeded]: false },
    sequence(
      run(`${deadline} = time + ${seconds(site, "maxTime")}`),
      race([recording(child, succeeded), waitUntil(`time > ${deadline}`)]),
      condition(`${succeeded} && time <= ${deadline}`),
    ),
  );
});

export const BUILT_INS: ReadonlyMap<string, BuiltIn> = new Map([
  ["Sequence", composite("sequence", true)],
  ["Priority", composite("selector", true)],
  ["MemSequence", composite("sequence", false)],
  ["MemPriority", composite("selector", false)],
  ["Inverter", decorator((child) => ({ kind: "invert", child }))],
  ["Repeater", repeater()],
  ["RepeatUntilFailure", repeater("failure")],
  ["RepeatUntilSuccess", repeater("success")],
  ["Limiter", limiter],
  ["MaxTime", maxTime],
  ["Succeeder", leaf(() => constant("success"))],
  ["Failer", leaf(() => constant("failure"))],
  ["Runner", leaf(() => ({ kind: "action", finishWhen: "false" }))],
  ["Error", leaf(error)],
  ["Wait", leaf((site) => ({ kind: "wait", seconds: seconds(site, "milliseconds") }))],
]);
