// Compiles the keys of states and tree nodes.
import type { State, TreeNode } from "../graph/types.ts";
import { listOf } from "../graph/values.ts";
import { compileClaim } from "./claims.ts";
import { type Compiler, NodeCode } from "./compiler.ts";
import { isBelow, type PlanNode, type PlanState, type PlanTree } from "./plan.ts";
import { findTargets } from "./targets.ts";
import { clockMakers, compileTransitions } from "./transitions.ts";

/** Warns of a key that only qualifies another, which is not there. */
function checkQualifier<Keys>(code: NodeCode, written: Keys, name: keyof Keys & string, of: keyof Keys & string): void {
  if (written[name] && written[of] === undefined) code.compiler.report.add("ignored-key", code.at(name), { name });
}

function compileTimers(code: NodeCode, state: PlanState, written: State): void {
  const clocksOf = clockMakers(code, "timers");
  written.timers?.forEach((timer, index) => {
    const repeats = timer.every !== undefined;
    code.forbid(repeats && timer.after !== undefined, "after", "every", "timers", index);
    const key = repeats ? "every" : "after";
    const clock = clocksOf(index, timer.id, timer.do)(key, timer[key]);
    const statements = code.statements(timer.do, "timers", index, "do");
    if (clock) state.timers.push({ ...clock, index, repeats, do: statements });
    else code.compiler.report.add("needs-either", code.at("timers", index), { first: "after", second: "every" });
  });
}

function compileState(code: NodeCode, state: PlanState, written: State): void {
  const { report } = code.compiler;
  code.forbid(written.reactive && written.parallel, "reactive", "parallel");
  code.forbid(written.reactive && written.select === "random", "reactive", "select: random");
  code.forbid(written.tree && written.task !== undefined, "task", "tree");
  code.forbid(written.link !== undefined && written.children?.length, "link", "children");
  for (const first of ["args", "outputs", "links"] as const)
    if (written[first] && written.link === undefined)
      report.add("needs-key", code.at(first), { first, second: "link" });
  checkQualifier(code, written, "cooldownFrom", "cooldown");

  state.initial = findTargets(code, written.initial, code.at("initial"));
  for (const outside of state.initial.filter((target) => !isBelow(state, target))) {
    report.add("not-inside", code.at("initial"), { name: outside.written.id });
  }
  const entering = code.beforeEntry();
  state.canEnter = entering.condition(written.canEnter, "canEnter");
  state.score = entering.amount(written.score, "score");
  state.canExit = code.condition(written.canExit, "canExit");
  const seconds = code.amount(written.cooldown, "cooldown");
  state.cooldown = seconds && { key: "cooldown", position: "cooldown", hook: "cooldown", seconds, slot: -1 };
  for (const hook of ["init", "frame", "sense"] as const) state[hook] = code.statements(written[hook], hook);

  written.listen?.forEach((listener, index) => {
    state.listeners.push({
      index,
      events: listOf(listener.event),
      do: code.statements(listener.do, "listen", index, "do"),
    });
  });
  compileTimers(code, state, written);
  compileTransitions(code, state);
  const transitionClocks = state.transitions.flatMap(({ after, every }) => [after, every]);
  state.entryClocks = [...state.timers, ...transitionClocks.filter((clock) => clock !== undefined)];
}

function compileWait(code: NodeCode, node: PlanTree, written: TreeNode): void {
  if (node.events.length > 0) node.state.eventWaits.push(node);
  else if (written.seconds === undefined) {
    const { report } = code.compiler;
    if (code.instance.file.graph.statewood < 2) report.add("missing-key", code.at(), { name: "seconds" });
    else report.add("needs-either", code.at(), { first: "seconds", second: "event" });
  }
}

function compileTree(code: NodeCode, node: PlanTree, written: TreeNode): void {
  code.forbid(node.reactive && node.select !== "first", "reactive", "select");
  code.forbid(written.task !== undefined && written.finishWhen !== undefined, "task", "finishWhen");
  const most = written.children?.length ?? 0;
  if (typeof written.need === "number" && written.need > most) {
    code.compiler.report.add("too-large", code.at("need"), { found: written.need, limit: most });
  }
  if (node.kind === "wait") compileWait(code, node, written);
  node.score = code.amount(written.score, "score");
  node.when = code.condition(written.when, "when");
  node.task = code.task(written.task);
  for (const key of ["seconds", "count", "need"] as const) node.amount ??= code.amount(written[key], key);
}

export function compileNode(compiler: Compiler, node: PlanNode): void {
  const code = new NodeCode(compiler, node);
  const { written } = node;
  for (const hook of ["enter", "update", "exit"] as const) node[hook] = code.statements(written[hook], hook);
  node.finishWhen = code.condition(written.finishWhen, "finishWhen");
  checkQualifier(code, written, "follow", "task");
  if (written.claim !== undefined) node.claim = compileClaim(code, written.claim);
  if (node.kind === "state") compileState(code, node, written);
  else compileTree(code, node, written as TreeNode);
}
