// A node's claim: testing it changes nothing, and it is held from the node's start to its end.

import { toValue } from "../../compiler/graph/value-types.ts";
import type { PlanClaim, PlanNode } from "../../compiler/plan/plan.ts";
import { keyId } from "../claim-keys.ts";
import type { Reading } from "../trace.ts";
import { activeStates } from "./active.ts";
import { evaluate } from "./evaluate.ts";
import { traceWrite } from "./execute.ts";
import type { ExecutionContext } from "./execution-context.ts";
import { askSquad } from "./game-calls.ts";
import { write } from "./memory.ts";
import type { AgentState, MemoryRow } from "./model.ts";
import { rememberedRankings, rememberRankings } from "./queries.ts";
import { addHold, dropHold } from "./squad.ts";

/** What a node that has no `key` keeps in its place. */
export const NO_KEY = true;

/** The id of the one set of places that a claim has when it is used without a key is `undefined`. */
function idOf({ key: expression }: PlanClaim, key: unknown): unknown {
  return expression && keyId(expression.type, key);
}

/** What the node holds its claim for. It is `null` after a forced entry with no key, and `undefined` if it holds none. */
export function heldKey({ values, valueBase }: MemoryRow, claim: PlanClaim): unknown {
  return values[valueBase + claim.slot];
}

/** `null` if it throws. */
export function keyOf(exec: ExecutionContext, node: PlanNode, readings?: Reading[]): unknown {
  const { key } = node.claim!;
  exec.at(node, "claim");
  exec.readings = readings;
  exec.rankings = exec.traced ? [] : undefined;
  try {
    const value = key ? evaluate(exec, key) : NO_KEY;
    if (exec.rankings) rememberRankings(exec.agent, node, exec.rankings);
    return value;
  } catch (thrown) {
    exec.caught(thrown);
    return null;
  } finally {
    exec.readings = exec.rankings = undefined;
  }
}

/** The key for which the node would get a place, or `null` if it would get none. */
export function testClaim(exec: ExecutionContext, node: PlanNode): unknown {
  const claim = node.claim!;
  const readings = exec.traced ? [] : undefined;
  const key = keyOf(exec, node, readings);
  if (key === null) {
    if (readings) exec.emit({ type: "claim", node: node.id, name: claim.name, status: "noKey", readings });
    return null;
  }
  try {
    exec.at(node, "claim");
    const limit = evaluate(exec, claim.limit) as number;
    const id = idOf(claim, key);
    const holders = askSquad(exec, claim.name, id);
    const status = holders.count < limit ? "free" : "full";
    if (readings)
      exec.emit({ type: "claim", node: node.id, name: claim.name, status, key: id, limit, holders, readings });
    return status === "free" ? key : null;
  } catch (thrown) {
    exec.caught(thrown);
    if (readings)
      exec.emit({ type: "claim", node: node.id, name: claim.name, status: "full", limit: 0, holders: { count: 0 } });
    return null;
  }
}

/** Counts the agent among the holders, or takes one such count back. The node's own record does not change. */
export function reserve({ agent }: { agent: AgentState }, claim: PlanClaim, key: unknown, isReserved: boolean): void {
  (isReserved ? addHold : dropHold)(agent, claim.name, idOf(claim, key));
}

/** Whatever the limit says. */
export function holdClaim(exec: ExecutionContext, claim: PlanClaim, key: unknown): void {
  exec.values[exec.valueBase + claim.slot] = key;
  reserve(exec, claim, key, true);
}

/** Holds it, and gives the key to the variable of `as`. */
export function takeClaim(exec: ExecutionContext, node: PlanNode, key: unknown = keyOf(exec, node)): void {
  const claim = node.claim!;
  const { as: variable, name } = claim;
  holdClaim(exec, claim, key);
  if (exec.traced && key !== null)
    exec.emit({ type: "claim", node: node.id, name, status: "taken", key: idOf(claim, key) });
  // A key that threw is null, which only an object's variable can hold.
  if (!variable || toValue(variable.type, key) === undefined) return;
  write(exec, variable, key);
  exec.at(node, "claim");
  if (exec.traced) traceWrite(exec, variable, key, rememberedRankings(exec.agent, node));
}

export function giveClaimBack(exec: ExecutionContext, node: PlanNode): void {
  const claim = node.claim!;
  const key = heldKey(exec, claim);
  exec.values[exec.valueBase + claim.slot] = undefined;
  if (key === undefined || key === null) return;
  reserve(exec, claim, key, false);
  if (exec.traced)
    exec.emit({ type: "claim", node: node.id, name: claim.name, status: "givenBack", key: idOf(claim, key) });
}

/** The active states and running tree nodes that hold a claim, in document order. */
export function claimingNodes(memory: MemoryRow): PlanNode[] {
  if (memory.plan.claims.length === 0) return [];
  return activeStates(memory)
    .flatMap((state): PlanNode[] => [state, ...state.treeNodes])
    .filter(({ claim }) => claim && heldKey(memory, claim) !== undefined);
}
