// Makes a snapshot: the agent's own state, and as much of what game code holds for it as JSON can keep.
import type { SnapshotOptions } from "../api.ts";
import { isActive } from "../engine/active.ts";
import { operate } from "../engine/calls.ts";
import type { Body, Callback, RunningTask } from "../engine/model.ts";
import type { Run } from "../engine/run.ts";
import { taskOf } from "../engine/tasks.ts";
import { refuse } from "../graph/report.ts";
import type { PlanNode, PlanTree } from "../plan/plan.ts";
import { describeEvent, takeStock } from "./capture.ts";
import { packFields } from "./fields.ts";
import { fieldValuesIn, type Saved, type SavedValue, valuesIn } from "./format.ts";
import { packData } from "./game-data.ts";
import { copyJson, encodeValue } from "./values.ts";

/** Whether game code is called after a restore that can register it again: the task that did, or the node's `restore`. */
function isRenewed(agent: Body, { node, ctx }: Omit<Callback, "call">): boolean {
  const task = ctx as RunningTask | undefined;
  // A swap gives a context its new node, but not the callbacks that it has registered.
  const current = task?.at ?? agent.plan.byId.get(node.id);
  if (!current) return false;
  const isRunning =
    current.kind === "action" && current.task && isActive(agent, current) && taskOf(agent, current) === task;
  const restarts =
    isRunning && (typeof task!.work === "object" || task!.phase === "awaited" || task!.phase === "restarting");
  return restarts || agent.extras!.instances?.get(current)?.behaviour.restore !== undefined;
}

/** Returns the nodes that wait for a delayed call which will be lost. */
function saveCallbacks(agent: Body, saved: Saved): Set<PlanNode> {
  const delayed: NonNullable<Saved["delayed"]> = [];
  const lost = { after: new Set<PlanNode>(), onExit: new Set<PlanNode>() };
  for (const [state, owned] of agent.extras?.owned ?? []) {
    for (const each of owned.delayed.list()) {
      const { node, due, event } = each;
      if (event) delayed.push({ node: node.id, state: state.id, due, event: describeEvent(agent.plan, event) });
      else if (!isRenewed(agent, each)) lost.after.add(node);
    }
    for (const each of owned.cleanUps) if (!isRenewed(agent, each)) lost.onExit.add(each.node);
  }
  const callbacks = Object.entries(lost).flatMap(([name, nodes]) =>
    Array.from(nodes, ({ id }) => ({ node: id, name })),
  );
  if (delayed.length > 0) saved.delayed = delayed;
  if (callbacks.length > 0) saved.callbacks = callbacks;
  return lost.after;
}

function saveGameData(agent: Body, saved: Saved): void {
  const held = valuesIn(saved).flatMap(({ type, value }) => (type === "ref" ? [value] : type === "ref[]" ? value : []));
  const refs = new Set(held);
  const { byId } = agent.plan;
  for (const { id, task } of saved.running) {
    if (!task) continue;
    const node = byId.get(id)!;
    const ctx = taskOf(agent, (node.kind === "state" ? node.tree : node) as PlanTree)!;
    const expected = "notes that JSON can hold, with game objects as instances of classes or as ids";
    const packed =
      packData(task.data, "ctx.data", { node: id, ctx, refs }) ??
      refuse("wrong-type", { node: id, path: ["ctx.data"] }, { expected, found: "plain objects that hold each other" });
    delete task.data;
    Object.assign(task, packed, (ctx.phase === "awaited" || ctx.phase === "restarting") && { awaited: true });
  }
  for (const [{ id }, { behaviour, ctx, given }] of agent.extras?.instances ?? []) {
    const json = copyJson(behaviour.save?.(ctx));
    // An object that is bound as it is serves every agent, so its fields are not this one's.
    const fields = behaviour.save || behaviour === given ? [] : packFields(behaviour, { node: id, ctx, refs });
    saved.instances.push({ id, ...(json !== undefined && { saved: json }), ...(fields.length > 0 && { fields }) });
  }
}

function encodeValues(saved: Saved, { saveRef }: SnapshotOptions): void {
  const inFields = new Set(fieldValuesIn(saved));
  function save(ref: unknown, each: SavedValue): unknown {
    try {
      return copyJson(saveRef?.(ref));
    } catch (thrown) {
      // The game never offered a field to `saveRef`, which need not know its kind. A restore reports it as lost.
      if (inFields.has(each)) return undefined;
      throw thrown;
    }
  }
  for (const each of valuesIn(saved)) {
    each.value = encodeValue(each.type, each.value, (ref) => {
      const json = save(ref, each);
      if (json === undefined) each.lost = true;
      return json;
    });
  }
}

function reportUnsaved(run: Run, waiting: ReadonlySet<PlanNode>): void {
  for (const node of waiting) {
    run.at(node, "after");
    run.report("unsaved-call", {});
  }
}

export function takeSnapshot(agent: Body, options: SnapshotOptions): Saved {
  const saved = takeStock(agent);
  const { mounts } = agent.extras ?? {};
  const waiting = saveCallbacks(agent, saved);
  saveGameData(agent, saved);
  encodeValues(saved, options);
  saved.variants = [...agent.plan.variants];
  if (mounts) saved.mounts = copyJson(mounts.saved) as Saved["mounts"];
  if (waiting.size > 0) operate(agent, reportUnsaved, waiting);
  return saved;
}
