// The lasting work of actions: started once, polled each tick, and either ended or cancelled.
import { NUMBER } from "../graph/value-types.ts";
import { INT, type Value } from "../ir/ir.ts";
import { and, apply, choose, is, not, type Operand, op, or, toValue } from "../ir/values.ts";
import { FAILURE, NONE, RUNNING, SUCCESS } from "../plan/outcome.ts";
import type { PlanTree } from "../plan/plan.ts";
import { scopeAt } from "./hooks.ts";
import { ENDING, type Lowering } from "./lowering.ts";
import { attempt, evaluateAll } from "./scope.ts";
import { runPreview } from "./statements.ts";
import { keepParts, type Parts, partsOf, whole } from "./variables.ts";

export function cancelTask(code: Lowering, node: PlanTree): void {
  code.if(not(is("isNone", code.memory.task(node).handle)), () =>
    code.library("cancelTask", [], { node, place: code.place({ node, hook: "task" }) }),
  );
}

/** As `==`, except that NaN is the same as NaN, or it would restart a task in every tick. */
function isSame(before: Value, now: Value): Value {
  const { kind } = now.type;
  if (kind === "list" || kind === "map") return is("same", before, now);
  return or(op(before, "==", now), and(kind === "number", is("isNaN", before), is("isNaN", now)));
}

/** Starts it, unless it is running. If its arguments throw, the action fails, which cancels a task with `follow`. */
function start(code: Lowering, node: PlanTree, isStarting: Operand): void {
  const scope = scopeAt(code, { node, hook: "task" }, FAILURE);
  const { handle, args } = code.memory.task(node);
  const isIdle = is("isNone", handle);
  const begin = (given: readonly Parts[]): void => {
    for (const [at, parts] of given.entries()) code.set(args[at]!, whole(parts));
    code.library("startTask", [], { node });
  };
  if (!node.follow) {
    code.if(isIdle, () => begin(evaluateAll(scope, node.task!.args)));
    return;
  }
  const now = evaluateAll(scope, node.task!.args).map((parts) => keepParts(code, "argument", parts));
  code.if(and(not(isStarting), not(isIdle)), () => {
    const same = now.flatMap((parts, at) =>
      partsOf(code, toValue(args[at]!)).map((part, axis) => isSame(part, parts[axis]!)),
    );
    code.if(not(and(...same)), () => cancelTask(code, node));
  });
  code.if(isIdle, () => begin(now));
}

function poll(code: Lowering, node: PlanTree): Value {
  const task = node.task!;
  return code.run("poll", node, { returns: INT }, () => {
    const scope = scopeAt(code, { node, hook: "task" }, FAILURE);
    const args = code.memory.task(node).args.map((field) => toValue(field));
    code.if(code.answers(task.host, args, scope.place), () =>
      code.return(attempt(scope, "pollTask", [], { node, host: task.host, returns: INT })[0]),
    );
    code.returnIf(!task.preview, SUCCESS);
    code.set(code.given("taskTime"), apply("taskTime", NUMBER, [], { node }));
    runPreview(
      scope,
      node,
      task,
      args.map((value) => partsOf(code, value)),
    );
    return choose(op(ENDING, "==", NONE), RUNNING, ENDING);
  });
}

/** Returns from the action's procedure. */
export function runTask(code: Lowering, node: PlanTree, isStarting: Operand): void {
  start(code, node, isStarting);
  const outcome = code.keep("outcome", poll(code, node));
  code.returnIf(op(outcome, "==", RUNNING), RUNNING);
  code.library("endTask", [], { node });
  // As constants, so that what the node above does with each is settled as the code is made.
  code.returnIf(op(outcome, "==", SUCCESS), SUCCESS);
  code.return(FAILURE);
}
