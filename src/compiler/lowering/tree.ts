// Behaviour trees. `tickNode` and `abort` own starting and ending, so no kind can forget to clean up.
import { TREE_KINDS } from "../graph/tree-kinds.ts";
import { INT, type Value } from "../ir/ir.ts";
import { none, op, TRUE } from "../ir/values.ts";
import { RUNNING } from "../plan/outcome.ts";
import { lasts, type PlanTree } from "../plan/plan.ts";
import { giveClaimBack } from "./claims.ts";
import { callBound, perform } from "./hooks.ts";
import type { Lowering } from "./lowering.ts";
import { cancelTask } from "./tasks.ts";
import { KINDS, type Ticking } from "./tree-kinds.ts";
import { constantParts, writeVariable } from "./variables.ts";

function mayLast(code: Lowering, node: PlanTree): boolean {
  return code.once(`lasts ${node.index}`, () => lasts(node, (each) => code.mayBeBound(each)));
}

/** One that runs only for the length of a call is not noted as running, unless something may ask. */
function isNoted(code: Lowering, node: PlanTree): boolean {
  return mayLast(code, node) || node.markSlot >= 0 || code.plan.readsTrees;
}

/** With `mayStillRun`, a child or a task may have to be cut short. */
function stop(code: Lowering, node: PlanTree, mayStillRun: boolean): void {
  const { memory } = code;
  const { children, each } = node;
  if (mayStillRun) for (const child of [...children].reverse()) abort(code, child);
  if (node.kind === "action") {
    if (node.task && mayStillRun) cancelTask(code, node);
    perform(code, node.exit, { node, hook: "exit" });
    code.if(code.isBound(node), () => callBound(code, node, "exit", ""));
  } else if (node.claim) giveClaimBack(code, node);
  if (each) {
    // An agent must not keep alive the objects that it has done with.
    code.set(memory.items(node), none(each.list.type));
    writeVariable(code, each.item, constantParts(code, each.item.type, each.item.initial));
  }
  if (isNoted(code, node)) code.set(memory.running(node), 0);
}

/** Does nothing to a node that is not running. */
export function abort(code: Lowering, node: PlanTree): void {
  if (!mayLast(code, node)) return;
  code.if(op(code.memory.running(node), "!=", 0), () =>
    code.run("abort", node, { isCold: true }, () => stop(code, node, true)),
  );
}

/** Gives its outcome. */
export function tickNode(code: Lowering, node: PlanTree): Value {
  return code.run("tick", node, { returns: INT }, () => {
    const running = code.memory.running(node);
    const doesLast = mayLast(code, node);
    const starting = doesLast ? code.keep("starting", op(running, "==", 0)) : TRUE;
    if (isNoted(code, node)) code.if(starting, () => code.set(running, 1));
    const ticked = code.run(
      `% ${node.kind}`,
      node,
      { returns: INT, args: doesLast ? { starting } : {} },
      (given = TRUE) => {
        const ticking: Ticking = { code, node, starting: given, tickNode, abort, mayLast };
        return KINDS[node.kind](ticking);
      },
    );
    const outcome = code.keep("outcome", ticked);
    const { interrupts, refuses } = TREE_KINDS[node.kind];
    const endsEarly = node.follow || node.update.length > 0 || code.mayBeBound(node);
    code.if(!doesLast || op(outcome, "!=", RUNNING), () => stop(code, node, interrupts ?? refuses ?? endsEarly));
    return outcome;
  });
}
