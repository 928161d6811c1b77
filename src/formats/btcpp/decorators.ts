// The built-in nodes that have one child.
import type { Result, ValueType } from "../../compiler/graph/types.ts";
import {
  after,
  condition,
  constant,
  type Draft,
  during,
  not,
  noting,
  opposite,
  remembering,
  run,
  sequence,
  spell,
  toSeconds,
  unless,
  waitUntil,
} from "../trees/draft.ts";
import { equal } from "./controls.ts";
import type { Node } from "./document.ts";
import type { BuiltIn, Site } from "./site.ts";
import { convert, parseAs } from "./types.ts";

/** A count or a number of seconds that no game reaches. */
const ENDLESS = "1e15";

/** The child of a node that makes `result` of it, and so can pass on no other in place of SKIPPED. */
function childEndingAs(site: Site, result: Result): Draft {
  return site.child(site.skip === result ? result : undefined);
}

/** Whether anything below a node could change the entry. */
function mayWrite({ children }: Node, entry: string): boolean {
  return children.some(
    (child) =>
      child.callee || [...child.attributes.values()].some((text) => text.includes(entry)) || mayWrite(child, entry),
  );
}

/** A loop that reads its count again after each round. */
function counting(site: Site, count: string, until: Result, child: Draft): Draft {
  const [rounds, stopped] = [site.variable("rounds"), site.variable("stopped")];
  const isOver = `${rounds} >= ${count} && ${count} != -1`;
  const [goOn, stop] = [`${rounds}++`, `${stopped} = true`];
  const round = sequence(
    until === "success" ? noting(child, stop, goOn) : noting(child, goOn, stop),
    condition(`${stopped} || ${isOver}`),
  );
  const all = unless(isOver, "success", { kind: "repeat", until: "success", child: round });
  const verdict = condition(until === "success" ? stopped : not(stopped));
  return remembering(
    { [rounds]: 0, [stopped]: false },
    sequence(run(`${rounds} = 0`, `${stopped} = false`), all, verdict),
  );
}

function loop(key: string, until: Result): BuiltIn {
  return (site) => {
    const count = site.setting<number>(key, 1, false);
    const child = childEndingAs(site, until);
    if (count !== 0 && count !== 1) site.warn("tree-loop");
    if (typeof count === "number") {
      if (count <= 0 && count !== -1) return unless("true", opposite(until), child);
      return { kind: "repeat", ...(count > 0 && { count }), until, child };
    }
    if (mayWrite(site.node, site.text(key)!.replace(/[${}@\s]/g, ""))) return counting(site, count, until, child);
    const rounds: Draft = { kind: "repeat", count: `${count} == -1 ? ${ENDLESS} : ${count}`, until, child };
    return unless(`${count} <= 0 && ${count} != -1`, opposite(until), rounds);
  };
}

const timeout: BuiltIn = (site) => {
  const limit = site.milliseconds("msec");
  const child = site.child(site.skip);
  if (limit === 0) return sequence(child);
  const seconds = typeof limit === "number" ? toSeconds(limit) : `${limit} > 0 ? ${toSeconds(limit)} : ${ENDLESS}`;
  return { kind: "timeout", seconds, child };
};

const runOnce: BuiltIn = (site) => {
  const thenSkip = site.setting<boolean>("then_skip", true);
  const [ran, succeeded] = [site.variable("ran"), site.variable("succeeded")];
  if (typeof thenSkip === "string") site.refuseSetting("then_skip", true);
  if (thenSkip !== false) {
    const once = after(site.child(undefined), `${ran} = true`, `${ran} = true`);
    return remembering({ [ran]: false }, unless(ran, site.skipped(), once));
  }
  const once = noting(site.child(undefined), `${ran} = true; ${succeeded} = true`, `${ran} = true`);
  return remembering(
    { [ran]: false, [succeeded]: false },
    sequence(unless(ran, "success", once), condition(succeeded)),
  );
};

function resultOf(site: Site, status: string): Result {
  return status === "SKIPPED" ? site.skipped() : status === "SUCCESS" ? "success" : "failure";
}

const precondition: BuiltIn = (site) => {
  const [when, otherwise, child] = [site.test("if"), site.status("else", "FAILURE"), site.child(site.skip)];
  if (otherwise === "RUNNING") return sequence(waitUntil(when), child);
  return resultOf(site, otherwise) === "failure"
    ? sequence(condition(when), child)
    : unless(not(when), "success", child);
};

function blackboardCheck(type: ValueType): BuiltIn {
  return (site) => {
    const [a, b] = ["value_A", "value_B"].map((key) => {
      const value = site.value(key);
      value.slot?.hint(type, type !== "string");
      return value.slot ? value : (convert(value, type) ?? value);
    });
    const [when, otherwise] = [equal(a!, b!), site.status("return_on_mismatch", "FAILURE")];
    const child = site.child(site.skip);
    if (otherwise === "RUNNING") return { ...sequence(waitUntil(when), child), reactive: true };
    return during(when, resultOf(site, otherwise), child);
  };
}

/** Runs its child once for each item, a tick apart, until the child fails. */
function loopOver(type: "number" | "string" | "boolean"): BuiltIn {
  return (site) => {
    const listType = type === "string" ? "string[]" : "number[]";
    const [each, queue, target] = [site.variable("item"), site.value("queue"), site.target("value")];
    queue.slot?.hint(listType, true);
    target?.slot.hint(type, true);
    let list: string | undefined = queue.code;
    if (queue.slot && queue.type === listType) site.warn("bt-queue", { key: list });
    else {
      const items = (queue.text ? queue.text.split(";").filter(Boolean) : []).map((item) => parseAs(item, type));
      const isSound = !queue.slot && !items.includes(undefined);
      if (!isSound) site.refuseSetting("queue", "[]");
      const spelt = items.map((item) => spell(type === "string" ? item! : Number(item)));
      list = isSound && items.length > 0 ? `[${spelt.join(", ")}]` : undefined;
    }
    const item = convert({ code: each, type: type === "string" ? type : "number" }, target?.type ?? type);
    if (!item) site.refuseSetting("value", "''");
    const take = target && item ? [run(`${target.code} = ${item.code}`)] : [];
    // A `repeat` runs its child at most once a tick.
    const pause: Draft = { kind: "repeat", label: "next tick", count: 2, child: run() };
    const child = site.absorbing("success");
    const rounds: Draft = list
      ? { kind: "each", each, in: list, child: sequence(...take, child, pause) }
      : sequence({ ...child, disabled: true });
    const ifEmpty = site.status("if_empty", "SUCCESS");
    if (ifEmpty === "SUCCESS") return rounds;
    return sequence(rounds, ifEmpty === "RUNNING" ? waitUntil("false") : constant(resultOf(site, ifEmpty)));
  };
}

export const DECORATORS: Record<string, BuiltIn> = {
  Inverter: (site) => ({ kind: "invert", child: site.child(site.skip && opposite(site.skip)) }),
  ForceSuccess: (site) => ({ kind: "succeed", child: childEndingAs(site, "success") }),
  ForceFailure: (site) => ({ kind: "fail", child: childEndingAs(site, "failure") }),
  Repeat: loop("num_cycles", "failure"),
  RetryUntilSuccessful: loop("num_attempts", "success"),
  RetryUntilSuccesful: loop("num_attempts", "success"),
  KeepRunningUntilFailure: (site) => ({ kind: "repeat", until: "failure", child: site.absorbing("success") }),
  Timeout: timeout,
  Delay: (site) =>
    sequence({ kind: "wait", seconds: toSeconds(site.milliseconds("delay_msec")) }, site.child(site.skip)),
  RunOnce: runOnce,
  Precondition: precondition,
  BlackboardCheckInt: blackboardCheck("number"),
  BlackboardCheckDouble: blackboardCheck("number"),
  BlackboardCheckString: blackboardCheck("string"),
  BlackboardCheckBool: blackboardCheck("boolean"),
  LoopInt: loopOver("number"),
  LoopDouble: loopOver("number"),
  LoopString: loopOver("string"),
  LoopBool: loopOver("boolean"),
};
