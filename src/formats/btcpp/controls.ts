// The built-in nodes that have several children.
import type { Amount, Result } from "../../compiler/graph/types.ts";
import {
  condition,
  type Draft,
  not,
  noting,
  race,
  recording,
  remembering,
  run,
  selector,
  sequence,
} from "../trees/draft.ts";
import type { BuiltIn, Site } from "./site.ts";
import { alike, comparison, type Value } from "./types.ts";

function inTurn(goesOn: Result, manner?: "reactive" | "async"): BuiltIn {
  return (site) => {
    if (manner === "async") site.warn("bt-async");
    const kind = goesOn === "success" ? "sequence" : "selector";
    return { kind, ...(manner === "reactive" && { reactive: true }), children: site.series(goesOn) };
  };
}

/** A sequence that goes on from the child that failed. Version 4 keeps its place through a halt too. */
const withMemory: BuiltIn = (site) => {
  const children = site.series("success");
  if (children.length < 2) return { kind: "sequence", children };
  const done = site.variable("done");
  const passed = (at: number): Draft => condition(`${done} > ${at}`);
  if (site.scope.survey.version > 3) {
    if (site.scope.survey.watched.has(site.node)) site.warn("bt-async");
    const steps = children.map((child, at) => {
      const step = sequence(child, run(`${done} = ${(at + 1) % children.length}`));
      return at === children.length - 1 ? step : selector(passed(at), step);
    });
    return remembering({ [done]: 0 }, { kind: "sequence", children: steps });
  }
  const failedAt = site.variable("failedAt");
  const steps = children.map((child, at) => selector(passed(at), child, run(`${failedAt} = ${at}`, "fail()")));
  const start = run(`${done} = ${failedAt}`, `${failedAt} = 0`);
  return remembering({ [done]: 0, [failedAt]: 0 }, { kind: "sequence", children: [start, ...steps] });
};

/** A negative threshold counts back from all the children. */
function threshold(site: Site, keys: readonly string[], usual: number): Amount {
  const all = site.node.children.length;
  const key = keys.find((each) => site.node.attributes.has(each)) ?? keys[0]!;
  const given = site.setting(key, usual);
  if (typeof given === "string") return `(${given} < 0 ? ${all + 1} + ${given} : ${given})`;
  const count = Math.ceil(given < 0 ? all + 1 + given : given);
  const used = Math.min(Math.max(count, 1), all);
  if (used !== count) site.refuseSetting(key, used);
  return used;
}

/** Two children can be cancelled together by a third that decides the result, or by something above. */
function sideBySide(site: Site, endsEarly: boolean): Draft[] {
  const { survey, sheet } = site.scope;
  const children = site.children(1, Infinity);
  const canBeCut = (endsEarly && children.length > 2) || survey.watched.has(site.node);
  if (canBeCut && children.filter((child) => sheet.forest.hasTask(child)).length > 1) site.warn("bt-halt-order");
  return children;
}

const parallel: BuiltIn = (site) => {
  const children = sideBySide(site, true);
  const all = children.length;
  const need = threshold(site, ["success_count", "success_threshold", "threshold"], -1);
  // While it was called `threshold`, a parallel failed only once it could no longer succeed.
  const most = threshold(site, ["failure_count", "failure_threshold"], site.node.attributes.has("threshold") ? -1 : 1);
  if (need === all) return { kind: "parallel", children };
  if (typeof need === "number" && typeof most === "number" && most > all - need) {
    return { kind: "parallel", need, children };
  }
  const [successes, failures] = [site.variable("successes"), site.variable("failures")];
  const isHopeless = typeof need === "number" && typeof most === "number" ? "" : ` || ${failures} > ${all} - ${need}`;
  const isDecided = `${successes} >= ${need} || ${failures} >= ${most}${isHopeless}`;
  const counted = children.map((child) =>
    sequence(noting(child, `${successes}++`, `${failures}++`), {
      ...condition(isDecided),
      silence: { "never-true": "Every child has the same test." },
    }),
  );
  return remembering(
    { [successes]: 0, [failures]: 0 },
    sequence(run(`${successes} = 0`, `${failures} = 0`), race(counted), condition(`${successes} >= ${need}`)),
  );
};

const parallelAll: BuiltIn = (site) => {
  const failures = site.variable("failures");
  const children = sideBySide(site, false).map((child) => noting(child, "", `${failures}++`));
  const verdict = condition(`${failures} < ${threshold(site, ["max_failures"], 1)}`);
  return remembering({ [failures]: 0 }, sequence(run(`${failures} = 0`), { kind: "parallel", children }, verdict));
};

/** A branch that fails must not lead on to the next, so each is guarded by the choice that was made. */
function branching(choose: Draft, branches: [when: string, child: Draft][], isReactive: boolean): Draft {
  const reactive = isReactive ? { reactive: true } : {};
  const children = branches.map(([when, child]): Draft => ({ kind: "guard", when, child }));
  return { ...sequence(choose, { kind: "selector", ...reactive, children }), ...reactive };
}

function ifThenElse(isReactive: boolean): BuiltIn {
  return (site) => {
    site.expect(2, 3);
    const [test, then] = [site.plainBranch(0), site.branch(1, site.skip)];
    if (site.node.children.length === 2) return { ...sequence(test, then), ...(isReactive && { reactive: true }) };
    const holds = site.variable("holds");
    const branches: [string, Draft][] = [
      [holds, then],
      [not(holds), site.branch(2, site.skip)],
    ];
    return remembering({ [holds]: false }, branching(recording(test, holds), branches, isReactive));
  };
}

/** A condition for two ports being equal. Values that cannot be of one type never are. */
export function equal(a: Value, b: Value): string {
  const pair = alike(a, b);
  return pair ? comparison(pair[0], "==", pair[1]) : "false";
}

function switchOf(cases: number): BuiltIn {
  return (site) => {
    site.expect(cases + 1, cases + 1);
    const chosen = site.variable("chosen");
    const variable = site.value("variable");
    let choice = String(cases + 1);
    for (let at = cases; at > 0; at--) {
      const key = `case_${at}`;
      if (site.text(key)) choice = `${equal(variable, site.value(key))} ? ${at} : ${choice}`;
    }
    const branches = site.node.children.map((_, at): [string, Draft] => [
      `${chosen} == ${at + 1}`,
      site.branch(at, site.skip),
    ]);
    return remembering({ [chosen]: 0 }, branching(run(`${chosen} = ${choice}`), branches, true));
  };
}

const tryCatch: BuiltIn = (site) => {
  site.expect(2, Infinity);
  if (site.setting<boolean>("catch_on_halt", false) !== false) site.warn("bt-catch-on-halt");
  const { children } = site.node;
  const attempt: Draft = { kind: "sequence", children: site.series("success", children.slice(0, -1)) };
  return selector(attempt, { kind: "fail", child: site.plainBranch(children.length - 1) });
};

export const CONTROLS: Record<string, BuiltIn> = {
  Sequence: inTurn("success"),
  Fallback: inTurn("failure"),
  ReactiveSequence: inTurn("success", "reactive"),
  ReactiveFallback: inTurn("failure", "reactive"),
  AsyncSequence: inTurn("success", "async"),
  AsyncFallback: inTurn("failure", "async"),
  SequenceStar: withMemory,
  SequenceWithMemory: withMemory,
  Parallel: parallel,
  ParallelAll: parallelAll,
  IfThenElse: ifThenElse(false),
  WhileDoElse: ifThenElse(true),
  TryCatch: tryCatch,
  ...Object.fromEntries([2, 3, 4, 5, 6].map((cases) => [`Switch${cases}`, switchOf(cases)])),
};
