// Behaviour trees. `tickNode` and `abort` own starting and ending, so no kind can forget to clean up.

import { FAILURE, NONE, type Outcome, outcomeOf, RUNNING, SUCCESS } from "../../compiler/plan/outcome.ts";
import type { PlanTree } from "../../compiler/plan/plan.ts";
import { HEARD } from "../../compiler/plan/slots.ts";
import { giveClaimBack, takeClaim, testClaim } from "./claims.ts";
import { hasPassed, setClock, timeLeft } from "./clocks.ts";
import { evaluate } from "./evaluate.ts";
import { traceWrite } from "./execute.ts";
import type { ExecutionContext } from "./execution-context.ts";
import { callBound, gameOf, THREW } from "./game-calls.ts";
import { attempt, measure, perform, test } from "./hooks.ts";
import { countTurn } from "./loops.ts";
import { setWord, word, write } from "./memory.ts";
import { statusOf } from "./model.ts";
import { pick, scoreOf } from "./select.ts";
import { cancelTask, followTask, pollTask } from "./tasks.ts";

type Kind = (exec: ExecutionContext, node: PlanTree, starting: boolean) => Outcome;

export function tickNode(exec: ExecutionContext, node: PlanTree): Outcome {
  const starting = word(exec, node.runningSlot) === 0;
  if (starting) setWord(exec, node.runningSlot, 1);
  const outcome = tickKind(exec, node, starting);
  if (outcome !== RUNNING) stop(exec, node, node.kind !== "sequence" && node.kind !== "selector");
  if (exec.traced) {
    const status = statusOf(outcome);
    exec.emit({
      type: "tree",
      node: node.id,
      status,
      ...(node.kind === "wait" && node.amount && timeLeft(exec, node.dataSlot)),
    });
  }
  return outcome;
}

function stop(exec: ExecutionContext, node: PlanTree, childMayRun = true): void {
  for (let at = node.children.length - 1; childMayRun && at >= 0; at--) abort(exec, node.children[at]!);
  if (node.kind === "action") {
    if (node.task) cancelTask(exec, node);
    perform(exec, node.exit, node, "exit");
    if (exec.program.bound) callBound(exec, node, "exit", "");
  } else if (node.claim) giveClaimBack(exec, node);
  if (node.each) {
    // An agent must not keep alive the objects that it has done with.
    exec.values[exec.valueBase + node.each.slot] = undefined;
    write(exec, node.each.item, node.each.item.initial);
  }
  setWord(exec, node.runningSlot, 0);
}

/** Does nothing to a node that is not running. */
export function abort(exec: ExecutionContext, node: PlanTree): void {
  if (word(exec, node.runningSlot) === 0) return;
  stop(exec, node);
  if (exec.traced) exec.emit({ type: "tree", node: node.id, status: "aborted" });
}

/** Before lasting work starts, what it displaces is aborted, innermost composite first. */
function abortPreempted(exec: ExecutionContext): void {
  for (let at = exec.preempted.length - 1; at >= 0; at--) abort(exec, exec.preempted[at]!);
}

/** A sequence goes on after a success, a selector after a failure. */
function inOrder(exec: ExecutionContext, node: PlanTree, starting: boolean, goesOn: Outcome): Outcome {
  const { children, reactive } = node;
  const position = word(exec, node.runningSlot) - 1;
  const running = starting ? undefined : children[position];
  for (let at = reactive ? 0 : position; at < children.length; at++) {
    const preempts = running !== undefined && at < position;
    if (preempts) exec.preempted.push(running);
    const outcome = tickNode(exec, children[at]!);
    if (preempts) exec.preempted.pop();
    if (outcome === goesOn) continue;
    if (preempts) abort(exec, running);
    setWord(exec, node.runningSlot, at + 1);
    return outcome;
  }
  return goesOn;
}

/** Each child's mark is its score, until it has been picked. */
function byScore(exec: ExecutionContext, node: PlanTree, starting: boolean): Outcome {
  const { numbers, base } = exec;
  const { children } = node;
  if (starting) for (const child of children) numbers[base + child.markSlot] = scoreOf(exec, child);
  let child = starting ? undefined : children[word(exec, node.runningSlot) - 1];
  for (;;) {
    child ??=
      children[
        pick(
          exec,
          node.select,
          children.map((each) => numbers[base + each.markSlot]!),
        )
      ];
    if (!child) return FAILURE;
    numbers[base + child.markSlot] = 0;
    setWord(exec, node.runningSlot, children.indexOf(child) + 1);
    const outcome = tickNode(exec, child);
    if (outcome !== FAILURE) return outcome;
    child = undefined;
  }
}

/** Each child's mark is its result, once it has ended. */
const parallel: Kind = (exec, node, starting) => {
  const { numbers, base } = exec;
  const { children } = node;
  if (starting) {
    for (const child of children) numbers[base + child.markSlot] = NONE;
    numbers[base + node.dataSlot] = node.amount
      ? Math.max(1, Math.ceil(measure(exec, node.amount, node, "need")) || 1)
      : Infinity;
  }
  const need = Math.min(numbers[base + node.dataSlot]!, children.length);
  const counts = [0, 0, 0];
  for (const child of children) counts[numbers[base + child.markSlot]!]!++;
  const verdict = (): Outcome =>
    counts[SUCCESS]! >= need ? SUCCESS : counts[FAILURE]! > children.length - need ? FAILURE : RUNNING;
  for (const child of children) {
    if (numbers[base + child.markSlot] !== NONE) continue;
    const outcome = tickNode(exec, child);
    if (outcome === RUNNING) continue;
    numbers[base + child.markSlot] = outcome;
    counts[outcome]!++;
    if (verdict() !== RUNNING) break;
  }
  return verdict();
};

/** A child that is disabled counts as failing. */
function tickChild(exec: ExecutionContext, { children }: PlanTree): Outcome {
  return children.length > 0 ? tickNode(exec, children[0]!) : FAILURE;
}

function turning(exec: ExecutionContext, node: PlanTree, success: Outcome, failure: Outcome): Outcome {
  const outcome = tickChild(exec, node);
  return outcome === RUNNING ? RUNNING : outcome === SUCCESS ? success : failure;
}

/** Its data is the number of runs that are left. */
const repeat: Kind = (exec, node, starting) => {
  const left = exec.base + node.dataSlot;
  if (starting) exec.numbers[left] = node.amount ? measure(exec, node.amount, node, "count") : Infinity;
  const outcome = tickChild(exec, node);
  if (outcome === RUNNING || outcome === outcomeOf(node.until)) return outcome;
  if (--exec.numbers[left]! > 0) return RUNNING;
  return node.until ? outcome : SUCCESS;
};

/** Its data is the position of the item that its child is on. */
const each: Kind = (exec, node, starting) => {
  const { list, slot } = node.each!;
  const position = exec.base + node.dataSlot;
  if (starting) {
    exec.values[exec.valueBase + slot] = attempt(exec, node, "in", () => evaluate(exec, list));
    exec.numbers[position] = 0;
  }
  const items = exec.values[exec.valueBase + slot] as readonly unknown[] | undefined;
  if (!items) return FAILURE;
  for (let isNew = starting; exec.numbers[position]! < items.length; exec.numbers[position]!++, isNew = true) {
    if (isNew && !attempt(exec, node, "in", () => takeItem(exec, node, items[exec.numbers[position]!]))) return FAILURE;
    const outcome = tickChild(exec, node);
    if (outcome !== SUCCESS) return outcome;
  }
  return SUCCESS;
};

function takeItem(exec: ExecutionContext, node: PlanTree, value: unknown): true {
  const { item } = node.each!;
  countTurn(exec);
  write(exec, item, value);
  if (exec.traced) traceWrite(exec, item, value);
  return true;
}

function startTimer(exec: ExecutionContext, node: PlanTree): void {
  setClock(exec, node.dataSlot, measure(exec, node.amount!, node, "seconds"));
}

const wait: Kind = (exec, node, starting) => {
  if (starting) {
    abortPreempted(exec);
    if (node.amount) startTimer(exec, node);
    else setClock(exec, node.dataSlot, Infinity);
  }
  if (word(exec, node.runningSlot) === HEARD) return SUCCESS;
  if (!hasPassed(exec, node.dataSlot)) return RUNNING;
  return node.events.length > 0 ? FAILURE : SUCCESS;
};

const cooldown: Kind = (exec, node) => {
  if (!hasPassed(exec, node.dataSlot)) {
    if (exec.traced)
      exec.emit({ type: "refusal", node: node.id, reason: "cooldown", ...timeLeft(exec, node.dataSlot) });
    return FAILURE;
  }
  const outcome = tickChild(exec, node);
  if (outcome !== RUNNING) startTimer(exec, node);
  return outcome;
};

const claim: Kind = (exec, node, starting) => {
  if (starting) {
    const key = testClaim(exec, node);
    if (key === null) {
      if (exec.traced) exec.emit({ type: "refusal", node: node.id, reason: "claim" });
      return FAILURE;
    }
    takeClaim(exec, node, key);
  }
  return tickChild(exec, node);
};

const action: Kind = (exec, node, starting) => {
  const isBound = exec.program.bound?.has(node) === true;
  if (starting && ((isBound && gameOf(exec).startAction(exec.agent, node)) || node.task || node.finishWhen))
    abortPreempted(exec);
  exec.ending = NONE;
  if (starting && !perform(exec, node.enter, node, "enter")) return FAILURE;
  if (starting && isBound && callBound(exec, node, "enter", "") === THREW) return FAILURE;
  if (node.update.length > 0 && !perform(exec, node.update, node, "update")) return FAILURE;
  const answer = isBound ? callBound(exec, node, "update", exec.dt) : undefined;
  if (answer === THREW) return FAILURE;
  const ending = exec.ending || (answer === false ? FAILURE : outcomeOf(answer));
  if (ending !== NONE && ending !== RUNNING) return ending;
  if (node.task) return node.follow && !starting ? followTask(exec, node) : pollTask(exec, node, starting);
  if (node.finishWhen) return test(exec, node.finishWhen, node, "finishWhen") ? SUCCESS : RUNNING;
  return ending || SUCCESS;
};

/** The commonest kinds come first, since the cases are tried in order. */
function tickKind(exec: ExecutionContext, node: PlanTree, starting: boolean): Outcome {
  switch (node.kind) {
    case "action":
      return action(exec, node, starting);
    case "condition":
      return test(exec, node.when!, node, "when") ? SUCCESS : FAILURE;
    case "sequence":
      return inOrder(exec, node, starting, SUCCESS);
    case "selector":
      return node.select === "first" ? inOrder(exec, node, starting, FAILURE) : byScore(exec, node, starting);
    case "repeat":
      return repeat(exec, node, starting);
    case "each":
      return each(exec, node, starting);
    case "parallel":
      return parallel(exec, node, starting);
    case "invert":
      return turning(exec, node, FAILURE, SUCCESS);
    case "succeed":
      return turning(exec, node, SUCCESS, SUCCESS);
    case "fail":
      return turning(exec, node, FAILURE, FAILURE);
    case "link":
      return tickChild(exec, node);
    case "guard":
      return test(exec, node.when!, node, "when") ? tickChild(exec, node) : FAILURE;
    case "timeout":
      if (starting) startTimer(exec, node);
      return hasPassed(exec, node.dataSlot) ? FAILURE : tickChild(exec, node);
    case "cooldown":
      return cooldown(exec, node, starting);
    case "claim":
      return claim(exec, node, starting);
    case "wait":
      return wait(exec, node, starting);
  }
}
