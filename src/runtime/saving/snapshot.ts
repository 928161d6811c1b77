// Makes a snapshot: the agent's own state, and as much of what game code holds for it as JSON can keep.

import { refuse } from "../../compiler/graph/report.ts";
import { parsePrintedType, refsIn } from "../../compiler/graph/value-types.ts";
import type { PlanNode, PlanTree } from "../../compiler/plan/plan.ts";
import type { SnapshotOptions } from "../api.ts";
import { isActive } from "../interpreter/active.ts";
import { operate } from "../interpreter/calls.ts";
import type { ExecutionContext } from "../interpreter/execution-context.ts";
import { canHandle } from "../interpreter/inbox.ts";
import type { AgentState, Callback, RunningTask } from "../interpreter/model.ts";
import { taskOf } from "../interpreter/tasks.ts";
import { captureState, describeEvent } from "./capture.ts";
import { hasPrivateFields, packFields } from "./fields.ts";
import { fieldValuesIn, type Saved, type SavedValue, valuesIn } from "./format.ts";
import { lineageOf } from "./formerly.ts";
import { Packer } from "./game-data.ts";
import { hashOfNames } from "./renames.ts";
import { copyJson, encodeValue, isMangledByJson } from "./values.ts";

/** The node that registered a callback. A swap gives a context its new node, but not the context's callbacks. */
function nodeOf({ plan }: AgentState, { node, ctx }: Omit<Callback, "call">): PlanNode {
  return (ctx as RunningTask | undefined)?.at ?? plan.byId.get(node.id) ?? node;
}

/** Whether the task that registered it is resumed or started again after a restore. */
function isOfTask(agent: AgentState, callback: Omit<Callback, "call">): boolean {
  const node = nodeOf(agent, callback);
  const task = node.kind === "action" && node.task && isActive(agent, node) ? taskOf(agent, node) : undefined;
  if (!task || task !== callback.ctx) return false;
  return typeof task.work === "object" || task.phase === "awaited" || task.phase === "restarting";
}

/** Returns the nodes that wait for a delayed call which nothing can bring back. */
function saveCallbacks(agent: AgentState, saved: Saved): Set<PlanNode> {
  const delayed: NonNullable<Saved["delayed"]> = [];
  const lost = { after: new Set<PlanNode>(), onExit: new Set<PlanNode>() };
  for (const [state, owned] of agent.extras?.owned ?? []) {
    for (const each of owned.delayed.list()) {
      const { node, due, event } = each;
      if (event) delayed.push({ node: node.id, state: state.id, due, event: describeEvent(agent.plan, event) });
      else if (!isOfTask(agent, each)) lost.after.add(nodeOf(agent, each));
    }
    for (const each of owned.cleanUps) if (!isOfTask(agent, each)) lost.onExit.add(nodeOf(agent, each));
  }
  const callbacks = Object.entries(lost).flatMap(([name, nodes]) =>
    Array.from(nodes, ({ id }) => ({ node: id, name })),
  );
  if (delayed.length > 0) saved.delayed = delayed;
  if (callbacks.length > 0) saved.callbacks = callbacks;
  return new Set([...lost.after].filter((node) => !agent.extras!.instances?.get(node)?.behaviour.restore));
}

function saveGameData(agent: AgentState, saved: Saved): void {
  const held = valuesIn(saved).flatMap(({ type, value }) => refsIn(parsePrintedType(type), value));
  const refs = new Set(held);
  const { byId } = agent.plan;
  for (const { id, task } of saved.running) {
    if (!task) continue;
    const node = byId.get(id)!;
    const ctx = taskOf(agent, (node.kind === "state" ? node.tree : node) as PlanTree)!;
    const expected = "json-notes";
    const { data } = task;
    delete task.data;
    if (!new Packer(id, ctx, refs, false).pack(data, "ctx.data", task))
      refuse("wrong-type", { node: id, path: ["ctx.data"] }, { expected, found: "cyclic-objects" });
    if (ctx.phase === "awaited" || ctx.phase === "restarting") task.awaited = true;
  }
  for (const [{ id }, { behaviour, ctx, given }] of agent.extras?.instances ?? []) {
    const own = behaviour.save?.(ctx);
    const json = copyJson(own);
    // An object that is bound as it is serves every agent, so its fields are not this one's.
    const keepsFields = !behaviour.save && behaviour !== given;
    const fields = keepsFields ? packFields(behaviour, id, ctx, refs) : [];
    saved.instances.push({
      id,
      ...(json !== undefined && { saved: json }),
      ...(isMangledByJson(own) && { isLossy: true }),
      ...(fields.length > 0 && { fields }),
      ...(keepsFields && hasPrivateFields(behaviour) && { hasPrivate: true }),
    });
  }
}

/** Turns its value into JSON, and notes if an object could not be saved. */
export function encodeSaved(each: SavedValue, saveRef: (ref: unknown) => unknown): void {
  each.value = encodeValue(parsePrintedType(each.type), each.value, (ref) => {
    const json = copyJson(saveRef(ref));
    if (json === undefined) each.lost = true;
    return json;
  });
}

function encodeValues(saved: Saved, { saveRef }: SnapshotOptions): void {
  const inFields = new Set(fieldValuesIn(saved));
  function offer(ref: unknown): unknown {
    try {
      return copyJson(saveRef?.(ref));
    } catch {
      // The game never offered a field to `saveRef`, which need not know its kind. A restore reports it as lost.
      return undefined;
    }
  }
  for (const each of valuesIn(saved)) encodeSaved(each, inFields.has(each) ? offer : (ref) => saveRef?.(ref));
}

function reportUnsaved(exec: ExecutionContext, waiting: ReadonlySet<PlanNode>): void {
  for (const node of waiting) {
    exec.at(node, "after");
    exec.report("unsaved-call", {});
  }
}

export function takeSnapshot(agent: AgentState, options: SnapshotOptions): Saved {
  const saved = captureState(agent);
  const { mounts } = agent.extras ?? {};
  const waiting = saveCallbacks(agent, saved);
  saveGameData(agent, saved);
  encodeValues(saved, options);
  saved.variants = [...agent.plan.variants];
  saved.names = hashOfNames((mounts?.base ?? agent.groupState.program).plan);
  const { reused } = lineageOf(agent.plan);
  if (reused.length > 0) saved.reused = reused.map((each) => ({ ...each }));
  for (const event of [...saved.events, ...(saved.delayed ?? []).map((each) => each.event)]) {
    if (canHandle(agent.groupState.program, event.name)) event.heard = true;
  }
  if (mounts) saved.mounts = copyJson(mounts.saved) as Saved["mounts"];
  if (waiting.size > 0) operate(agent, reportUnsaved, waiting);
  return saved;
}
