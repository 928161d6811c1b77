// A node's claim: testing it changes nothing, and it is held from the node's start to its end.
import { BOOLEAN, NUMBER } from "../graph/value-types.ts";
import type { IrType, Scratch, Value } from "../ir/ir.ts";
import { apply, choose, constant, is, none, not, type Operand, op } from "../ir/values.ts";
import type { PlanNode, PlanState } from "../plan/plan.ts";
import { claimKey } from "./expressions.ts";
import { hook, scopeAt } from "./hooks.ts";
import type { Lowering } from "./lowering.ts";
import { laneNumber } from "./memory.ts";
import { evaluateOne } from "./scope.ts";
import { partsOf, writeVariable } from "./variables.ts";

function keyType({ claim }: PlanNode): IrType {
  return { kind: "key", of: claim!.key?.type };
}

/** None if it throws. */
export function keyOf(code: Lowering, node: PlanNode): Value {
  const returns = keyType(node);
  const fallback = constant(null, returns);
  return hook(code, { node, hook: "claim" }, { returns, fallback }, (scope) => claimKey(scope, node.claim!.key));
}

/** The key for which the node would get a place, or none. */
export function testClaim(code: Lowering, node: PlanNode): Value {
  const { name, limit } = node.claim!;
  const returns = keyType(node);
  const refused = constant(null, returns);
  return code.run("test claim of", node, { returns }, () => {
    const key = code.keep("key", keyOf(code, node));
    code.returnIf(is("isNone", key), refused);
    const scope = scopeAt(code, { node, hook: "claim" }, refused);
    const most = code.keep("limit", evaluateOne(scope, limit));
    const others = code.library("othersHolding", [key], { name, returns: NUMBER, place: scope.place });
    return choose(op(others, "<", most), key, refused);
  });
}

/** What the selection under way found for a state's claim. A forced one does not test it. */
export function selectedClaim(code: Lowering, state: PlanState): { key: Scratch; isTested: Scratch } {
  const lane = laneNumber(state.lane);
  return { key: code.scratch(`key ${lane}`, keyType(state)), isTested: code.scratch(`key ${lane} is tested`, BOOLEAN) };
}

/** Counts the agent among the holders, or takes one such count back. The node's own record does not change. */
export function reserve(code: Lowering, node: PlanNode, key: Operand, isReserved: boolean): void {
  code.library(isReserved ? "hold" : "release", [key], { name: node.claim!.name });
}

/** Holds it, whatever the limit says, and gives the key to the variable of `as`. */
export function takeClaim(code: Lowering, node: PlanNode, given: Operand): void {
  const { as: variable, key: written } = node.claim!;
  const key = code.keep("key", given);
  code.set(code.memory.heldKey(node), key);
  reserve(code, node, key, true);
  if (!variable) return;
  // A key that threw is none, which only an object's variable can hold.
  code.if(variable.type.kind === "ref" || not(is("isNone", key)), () =>
    writeVariable(code, variable, partsOf(code, apply("fromKey", written?.type ?? BOOLEAN, [key]))),
  );
}

export function giveClaimBack(code: Lowering, node: PlanNode): void {
  const held = code.memory.heldKey(node);
  reserve(code, node, held, false);
  code.set(held, none(held.type));
}
