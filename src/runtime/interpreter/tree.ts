// Behaviour trees. `tickNode` and `abort` own starting and ending, so no kind can forget to clean up.

import type { PlanTree } from "../../compiler/plan/plan.ts";
import { hasPassed, setClock, timeLeft } from "./clocks.ts";
import type { ExecutionContext } from "./execution-context.ts";
import { callBound, gameOf, THREW } from "./game-calls.ts";
import { measure, perform, test } from "./hooks.ts";
import { setWord, word } from "./memory.ts";
import { FAILURE, NONE, type Outcome, outcomeOf, RUNNING, SUCCESS, statusOf } from "./model.ts";
import { pick, scoreOf } from "./select.ts";
import { cancelTask, pollTask } from "./tasks.ts";

type Kind = (run: ExecutionContext, node: PlanTree, starting: boolean) => Outcome;

export function tickNode(run: ExecutionContext, node: PlanTree): Outcome {
  const starting = word(run, node.runningSlot) === 0;
  if (starting) setWord(run, node.runningSlot, 1);
  const outcome = tickKind(run, node, starting);
  if (outcome !== RUNNING) stop(run, node, node.kind !== "sequence" && node.kind !== "selector");
  if (run.traced) {
    const status = statusOf(outcome);
    run.emit({ type: "tree", node: node.id, status, ...(node.kind === "wait" && timeLeft(run, node.dataSlot)) });
  }
  return outcome;
}

function stop(run: ExecutionContext, node: PlanTree, childMayRun = true): void {
  for (let at = node.children.length - 1; childMayRun && at >= 0; at--) abort(run, node.children[at]!);
  if (node.kind === "action") {
    if (node.task) cancelTask(run, node);
    perform(run, node.exit, node, "exit");
    if (run.program.bound) callBound(run, node, "exit", "");
  }
  setWord(run, node.runningSlot, 0);
}

/** Does nothing to a node that is not running. */
export function abort(run: ExecutionContext, node: PlanTree): void {
  if (word(run, node.runningSlot) === 0) return;
  stop(run, node);
  if (run.traced) run.emit({ type: "tree", node: node.id, status: "aborted" });
}

/** Before lasting work starts, what it displaces is aborted, innermost composite first. */
function abortPreempted(run: ExecutionContext): void {
  for (let at = run.preempted.length - 1; at >= 0; at--) abort(run, run.preempted[at]!);
}

/** A sequence goes on after a success, a selector after a failure. */
function inOrder(run: ExecutionContext, node: PlanTree, starting: boolean, goesOn: Outcome): Outcome {
  const { children, reactive } = node;
  const position = word(run, node.runningSlot) - 1;
  const running = starting ? undefined : children[position];
  for (let at = reactive ? 0 : position; at < children.length; at++) {
    const preempts = running !== undefined && at < position;
    if (preempts) run.preempted.push(running);
    const outcome = tickNode(run, children[at]!);
    if (preempts) run.preempted.pop();
    if (outcome === goesOn) continue;
    if (preempts) abort(run, running);
    setWord(run, node.runningSlot, at + 1);
    return outcome;
  }
  return goesOn;
}

/** Each child's mark is its score, until it has been picked. */
function byScore(run: ExecutionContext, node: PlanTree, starting: boolean): Outcome {
  const { numbers, base } = run;
  const { children } = node;
  if (starting) for (const child of children) numbers[base + child.markSlot] = scoreOf(run, child);
  let child = starting ? undefined : children[word(run, node.runningSlot) - 1];
  for (;;) {
    child ??=
      children[
        pick(
          run,
          node.select,
          children.map((each) => numbers[base + each.markSlot]!),
        )
      ];
    if (!child) return FAILURE;
    numbers[base + child.markSlot] = 0;
    setWord(run, node.runningSlot, children.indexOf(child) + 1);
    const outcome = tickNode(run, child);
    if (outcome !== FAILURE) return outcome;
    child = undefined;
  }
}

/** Each child's mark is its result, once it has ended. */
const parallel: Kind = (run, node, starting) => {
  const { numbers, base } = run;
  const { children } = node;
  if (starting) {
    for (const child of children) numbers[base + child.markSlot] = NONE;
    numbers[base + node.dataSlot] = node.amount
      ? Math.max(1, Math.ceil(measure(run, node.amount, node, "need")) || 1)
      : Infinity;
  }
  const need = Math.min(numbers[base + node.dataSlot]!, children.length);
  const counts = [0, 0, 0];
  for (const child of children) counts[numbers[base + child.markSlot]!]!++;
  const verdict = (): Outcome =>
    counts[SUCCESS]! >= need ? SUCCESS : counts[FAILURE]! > children.length - need ? FAILURE : RUNNING;
  for (const child of children) {
    if (numbers[base + child.markSlot] !== NONE) continue;
    const outcome = tickNode(run, child);
    if (outcome === RUNNING) continue;
    numbers[base + child.markSlot] = outcome;
    counts[outcome]!++;
    if (verdict() !== RUNNING) break;
  }
  return verdict();
};

/** A child that is disabled counts as failing. */
function tickChild(run: ExecutionContext, { children }: PlanTree): Outcome {
  return children.length > 0 ? tickNode(run, children[0]!) : FAILURE;
}

function turning(run: ExecutionContext, node: PlanTree, success: Outcome, failure: Outcome): Outcome {
  const outcome = tickChild(run, node);
  return outcome === RUNNING ? RUNNING : outcome === SUCCESS ? success : failure;
}

/** Its data is the number of runs that are left. */
const repeat: Kind = (run, node, starting) => {
  const left = run.base + node.dataSlot;
  if (starting) run.numbers[left] = node.amount ? measure(run, node.amount, node, "count") : Infinity;
  const outcome = tickChild(run, node);
  if (outcome === RUNNING || outcome === outcomeOf(node.until)) return outcome;
  if (--run.numbers[left]! > 0) return RUNNING;
  return node.until ? outcome : SUCCESS;
};

function startTimer(run: ExecutionContext, node: PlanTree): void {
  setClock(run, node.dataSlot, measure(run, node.amount!, node, "seconds"));
}

const cooldown: Kind = (run, node) => {
  if (!hasPassed(run, node.dataSlot)) {
    if (run.traced) run.emit({ type: "refusal", node: node.id, reason: "cooldown", ...timeLeft(run, node.dataSlot) });
    return FAILURE;
  }
  const outcome = tickChild(run, node);
  if (outcome !== RUNNING) startTimer(run, node);
  return outcome;
};

const action: Kind = (run, node, starting) => {
  const isBound = run.program.bound?.has(node) === true;
  if (starting && ((isBound && gameOf(run).startAction(run.agent, node)) || node.task || node.finishWhen))
    abortPreempted(run);
  run.ending = NONE;
  if (starting && !perform(run, node.enter, node, "enter")) return FAILURE;
  if (starting && isBound && callBound(run, node, "enter", "") === THREW) return FAILURE;
  if (node.update.length > 0 && !perform(run, node.update, node, "update")) return FAILURE;
  const answer = isBound ? callBound(run, node, "update", run.dt) : undefined;
  if (answer === THREW) return FAILURE;
  const ending = run.ending || (answer === false ? FAILURE : outcomeOf(answer));
  if (ending !== NONE && ending !== RUNNING) return ending;
  if (node.task) return pollTask(run, node, starting);
  if (node.finishWhen) return test(run, node.finishWhen, node, "finishWhen") ? SUCCESS : RUNNING;
  return ending || SUCCESS;
};

/** The commonest kinds come first, since the cases are tried in order. */
function tickKind(run: ExecutionContext, node: PlanTree, starting: boolean): Outcome {
  switch (node.kind) {
    case "action":
      return action(run, node, starting);
    case "condition":
      return test(run, node.when!, node, "when") ? SUCCESS : FAILURE;
    case "sequence":
      return inOrder(run, node, starting, SUCCESS);
    case "selector":
      return node.select === "first" ? inOrder(run, node, starting, FAILURE) : byScore(run, node, starting);
    case "repeat":
      return repeat(run, node, starting);
    case "parallel":
      return parallel(run, node, starting);
    case "invert":
      return turning(run, node, FAILURE, SUCCESS);
    case "succeed":
      return turning(run, node, SUCCESS, SUCCESS);
    case "fail":
      return turning(run, node, FAILURE, FAILURE);
    case "link":
      return tickChild(run, node);
    case "guard":
      return test(run, node.when!, node, "when") ? tickChild(run, node) : FAILURE;
    case "timeout":
      if (starting) startTimer(run, node);
      return hasPassed(run, node.dataSlot) ? FAILURE : tickChild(run, node);
    case "cooldown":
      return cooldown(run, node, starting);
    case "wait":
      if (starting) {
        abortPreempted(run);
        startTimer(run, node);
      }
      return hasPassed(run, node.dataSlot) ? SUCCESS : RUNNING;
  }
}
