// The nodes that the newer editor's runtimes, behavior3-ts and behavior3lua, have built in.
import type { Amount, Result } from "../../compiler/graph/types.ts";
import { defaultValue, parseType } from "../../compiler/graph/value-types.ts";
import { quote } from "../../compiler/language/tokens.ts";
import { CONTROLS } from "../btcpp/controls.ts";
import { hostCall, unset } from "../btcpp/leaves.ts";
import type { BuiltIn, Site } from "../btcpp/site.ts";
import { convert, unify } from "../btcpp/types.ts";
import {
  condition,
  constant,
  type Draft,
  noting,
  race,
  remembering,
  run,
  selector,
  sequence,
  spell,
} from "../trees/draft.ts";
import { durationIn } from "../trees/durations.ts";

const COMPARISONS = { gt: ">", ge: ">=", eq: "==", lt: "<", le: "<=" };

/** Older files give a loop several children, which run in turn whatever their results. */
function body(site: Site): Draft {
  const children = site.children(1, Infinity);
  return children.length === 1
    ? children[0]!
    : sequence(...children.map((child): Draft => ({ kind: "succeed", child })));
}

/** A decorator runs only its first child. */
function only(site: Site): Draft {
  const [first, ...extra] = site.children(1, Infinity);
  return extra.length === 0 ? first! : sequence(first!, ...extra.map((child) => ({ ...child, disabled: true })));
}

/** A number that is either the node's input or one of its arguments. */
function amount(site: Site, ...keys: string[]): Amount | undefined {
  const given = ["input", ...keys].filter((key) => site.text(key));
  return given[0] === undefined ? undefined : site.setting<number>(given[0], 0);
}

function seconds(site: Site): Amount {
  const settings = site.rest();
  const input = amount(site);
  if (input !== undefined) site.warn("tree-assumed-seconds", { key: "input", found: input });
  const time = input ?? durationIn(site.node.type, settings, site.warn);
  if (time === undefined) site.warn("tree-no-setting", { key: "time", used: 0 });
  return time ?? 0;
}

const wait: BuiltIn = (site) => {
  const [time, spread] = [seconds(site), site.setting<number>("random", 0)];
  const written = Number(site.node.attributes.get("time"));
  const scale = typeof time === "number" && written > 0 ? time / written : 1;
  const range = typeof spread === "number" ? Number((spread * scale).toPrecision(12)) : spread;
  return { kind: "wait", seconds: spread === 0 ? time : `${time} + (random() - 0.5) * ${range}` };
};

const repeat: BuiltIn = (site) => {
  const count = amount(site, "count");
  if (count === undefined) return { kind: "repeat", until: "failure", child: body(site) };
  if (count !== 1) site.warn("tree-loop");
  const rounds: Draft = { kind: "repeat", count, until: "failure", child: body(site) };
  return typeof count === "number" && count > 0 ? rounds : selector(condition(`${count} <= 0`), rounds);
};

/** Succeeds once its child gives `until`. */
function retry(until: Result): BuiltIn {
  return (site) => {
    const count = amount(site, "count", "maxLoop");
    const child: Draft = until === "success" ? only(site) : { kind: "invert", child: only(site) };
    return { kind: "repeat", ...(count && { count }), until: "success", child };
  };
}

const forEach: BuiltIn = (site) => {
  const [list, item] = [site.value("input"), site.target("output")];
  const index = site.target("output2");
  if (!list.slot || !item)
    return sequence(site.withoutEntry(list.slot ? "output" : "input"), { ...body(site), disabled: true });
  site.scope.survey.lists.push([list.slot, item.slot]);
  index?.slot.hint("number", true);
  const each = site.variable("item");
  const fits = list.type === `${item.type}[]`;
  if (!fits && site.scope.survey.isComplete) site.refuseSetting("input", "[]");
  const child = sequence(run(fits ? `${item.code} = ${each}` : "", index ? `${index.code}++` : ""), body(site));
  const loop: Draft = fits ? { kind: "each", each, in: list.code, child } : sequence({ ...child, disabled: true });
  return index ? sequence(run(`${index.code} = -1`), loop) : loop;
};

const switchOf: BuiltIn = (site) => {
  const chosen = site.variable("chosen");
  const cases = site.node.children.filter(({ isDisabled }) => !isDisabled).map((each) => site.pair(each));
  const tests = cases.map(([test], at) => sequence(test, run(`${chosen} = ${at + 1}`)));
  const branches = cases.map(([, child], at): Draft => ({ kind: "guard", when: `${chosen} == ${at + 1}`, child }));
  return remembering({ [chosen]: 0 }, sequence(selector(...tests), selector(...branches)));
};

const once: BuiltIn = (site) => {
  const ran = site.variable("ran");
  const first = noting(body(site), `${ran} = true`, `${ran} = true`);
  return remembering({ [ran]: false }, sequence(condition(`!${ran}`), first));
};

/** Expressions are JavaScript's or Lua's, which differ from scripts only in a few spellings. */
function formula(site: Site, key = "value"): string {
  const words: Record<string, string> = { and: "&&", or: "||", not: "!", "~=": "!=", "===": "==", "!==": "!=" };
  return (site.text(key) ?? "").replace(/'[^']*'|"[^"]*"|\b(?:and|or|not)\b|~=|[=!]==/g, (word) => words[word] ?? word);
}

function inputName(site: Site): string | undefined {
  return site.text("input")?.slice(1, -1);
}

const compare: BuiltIn = (site) => {
  const [input, value] = [inputName(site), formula(site)];
  const [key, operator] = Object.entries(COMPARISONS).find(([each]) => site.text(each)) ?? [];
  return key ? condition(site.translate(`(${input ?? value}) ${operator} ${site.text(key)}`, true)) : hostCall(site);
};

function assigning(value: (site: Site) => string): BuiltIn {
  return (site) => {
    const output = site.text("output")?.slice(1, -1);
    return output ? run(site.translate(`${output} := ${value(site)}`, false)) : site.withoutEntry("output");
  };
}

function clear(site: Site): Draft {
  const target = site.target("output");
  return target ? run(unset(site, target)) : site.withoutEntry("output");
}

const letOf: BuiltIn = (site) => {
  const key = ["input", "value"].find((each) => site.text(each));
  if (!key) return clear(site);
  const [value, target] = [site.value(key), site.target("output")];
  if (!target) return site.withoutEntry("output");
  unify(target, value);
  return run(`${target.code} = ${convert(value, target.type)?.code}`);
};

function isSet(operator: string): BuiltIn {
  return (site) => {
    const { code, type } = site.value("input");
    const blank = defaultValue(parseType(type));
    if (type !== "ref") site.warn("bt-never-null", { key: code, used: Array.isArray(blank) ? "[]" : spell(blank) });
    return condition(Array.isArray(blank) ? `length(${code}) ${operator} 0` : `${code} ${operator} ${spell(blank)}`);
  };
}

const log: BuiltIn = (site) => {
  site.text("level");
  const parts = site.rest().map(([key, text]) => (key.startsWith("input") ? site.value(key).code : quote(text)));
  return run(`log(${parts.join(", ")})`);
};

function ending(kind: "succeed" | "fail"): BuiltIn {
  return (site) =>
    site.node.children.length > 0 ? { kind, child: body(site) } : constant(kind === "fail" ? "failure" : "success");
}

const forever: Draft = { kind: "action", finishWhen: "false" };

/** Its children run later, outside the tree's own flow. */
const detached: BuiltIn = (site) => {
  site.warn("bt-detached");
  const note = site
    .rest()
    .map(([key, text]) => `${key} = ${text}`)
    .join("\n");
  return {
    ...sequence(...site.children(0, Infinity).map((child) => ({ ...child, disabled: true }))),
    ...(note && { note }),
  };
};

const SPELLINGS: readonly (readonly [names: string, build: BuiltIn])[] = [
  ["Sequence", CONTROLS.Sequence!],
  ["Selector", CONTROLS.Fallback!],
  ["IfElse", CONTROLS.IfThenElse!],
  [
    "Parallel",
    (site) => ({ kind: "parallel", children: site.children(1, Infinity).map((child) => ({ kind: "succeed", child })) }),
  ],
  ["Race", (site) => race(site.children(1, Infinity))],
  ["Switch", switchOf],
  ["Invert Inverter Not", (site) => ({ kind: "invert", child: only(site) })],
  ["AlwaysSuccess JustSuccess", ending("succeed")],
  ["AlwaysFail AlwaysFailure JustFailure", ending("fail")],
  ["AlwaysRunning", (site) => sequence(ending("succeed")(site), { ...forever })],
  ["Once", once],
  ["Repeat Loop", repeat],
  ["RepeatUntilSuccess RetryUntilSuccess", retry("success")],
  ["RepeatUntilFail RepeatUntilFailure RetryUntilFailure", retry("failure")],
  ["ForEach Foreach", forEach],
  ["Timeout", (site) => ({ kind: "timeout", seconds: seconds(site), child: only(site) })],
  ["Listen Delay", detached],
  ["Wait", wait],
  ["WaitForEvent", (site) => (site.text("event") ? { kind: "wait", event: site.text("event") } : { ...forever })],
  ["Check", (site) => condition(site.translate(formula(site) || "false", true))],
  ["Cmp", compare],
  ["Calculate", assigning(formula)],
  ["Let", letOf],
  ["Clear", clear],
  ["IsNull", isSet("==")],
  ["NotNull", isSet("!=")],
  ["Log", log],
  [
    "Now",
    (site) => {
      const target = site.target("output");
      target?.slot.hint("number", true);
      return target?.type === "number" ? run(`${target.code} = time`) : site.withoutEntry("output");
    },
  ],
];

export const NESTED_BUILT_INS: ReadonlyMap<string, BuiltIn> = new Map(
  SPELLINGS.flatMap(([names, build]) => names.split(" ").map((name) => [name, build] as const)),
);
