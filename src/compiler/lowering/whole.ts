// All that an engine without the interpreter needs of a plan. docs/libraries.md says when each entry is called.
import { BOOLEAN } from "../graph/value-types.ts";
import type { Body } from "../ir/builder.ts";
import { type Buffer, INT, type IrType, type Module, type Procedure, type Scratch, type Value } from "../ir/ir.ts";
import { eachStatement, eachValue } from "../ir/walk.ts";
import { STOPPED } from "../plan/mode.ts";
import { clocksOf, type Plan, type PlanNode } from "../plan/plan.ts";
import { finishState } from "./active.ts";
import { end, exitState } from "./change.ts";
import { keyOf, takeClaim } from "./claims.ts";
import { perform, startClock } from "./hooks.ts";
import { moduleOf } from "./lower.ts";
import { Lowering, type LoweringOptions } from "./lowering.ts";
import { goTo, resume, start } from "./start.ts";
import { type Tables, tablesOf } from "./tables.ts";
import { performInEach, tick } from "./tick.ts";
import { abort } from "./tree.ts";

export type Entry =
  | "tick"
  | "frame"
  | "start"
  | "goTo"
  | "finish"
  | "stop"
  | "abortNode"
  | "exitState"
  | "startClock"
  | "takeClaim"
  | "initState"
  | "resume";

function scratchOf(procedures: readonly Procedure[]): Pick<Module, "scratch" | "buffers"> {
  const [scratch, buffers] = [new Set<Scratch>(), new Set<Buffer>()];
  for (const { body } of procedures) {
    eachStatement(body, (each) => {
      if (each.op === "set" && each.to.storage === "scratch") scratch.add(each.to);
      if (each.op === "setElement") buffers.add(each.buffer);
    });
    eachValue(body, (each) => {
      if (each.op === "read" && each.from.storage === "scratch") scratch.add(each.from);
      if (each.op === "element") buffers.add(each.buffer);
    });
  }
  return { scratch: Array.from(scratch), buffers: Array.from(buffers) };
}

export function lowerWhole(plan: Plan, options: LoweringOptions): Module<Entry> & { tables: Tables } {
  const code = new Lowering(plan, options, true);
  const { nodes, states } = plan;
  const entry = (name: string, parameters: Record<string, IrType>, body: Body, returns?: IrType): Procedure =>
    code.entry(name, parameters, returns, (...given) => {
      code.set(code.turns, 0);
      return body(...given);
    });
  const withNode = <Node extends PlanNode>(index: Value, among: readonly Node[], write: (node: Node) => void): void =>
    code.switch(index, among, (node) => node.index, write);
  const claiming = nodes.filter(({ claim }) => claim);
  const treeNodes = states.flatMap((state) => state.treeNodes);
  const module = moduleOf<Entry>(code, {
    tick: code.entry("tick", {}, undefined, () => tick(code)),
    frame: entry("frame", {}, () => performInEach(code, "frame")),
    start: entry("start", { first: INT }, (first) => start(code, first)),
    goTo: entry("go to", { state: INT, force: BOOLEAN }, (state, force) => goTo(code, state, force), INT),
    finish: entry("finish", { state: INT, outcome: INT }, (index, outcome) =>
      withNode(index, states, (state) => finishState(code, state, outcome)),
    ),
    stop: entry("stop", {}, () => end(code, STOPPED)),
    abortNode: entry("abort node", { node: INT }, (index) => withNode(index, treeNodes, (node) => abort(code, node))),
    exitState: entry("exit state", { state: INT }, (index) =>
      withNode(index, states, (state) => exitState(code, state)),
    ),
    startClock: entry("start clock", { state: INT, position: INT }, (index, position) =>
      withNode(index, states, (state) =>
        code.switch(
          position,
          clocksOf(state),
          (_, at) => at,
          (clock) => startClock(code, clock, state),
        ),
      ),
    ),
    takeClaim: entry("take claim", { node: INT }, (index) =>
      withNode(index, claiming, (node) => takeClaim(code, node, keyOf(code, node))),
    ),
    initState: entry("init state", { state: INT }, (index) =>
      withNode(index, plan.initialised, (node) => perform(code, node.init, { node, hook: "init" })),
    ),
    resume: entry("resume", {}, () => resume(code)),
  });
  return { ...module, ...scratchOf(module.procedures), tables: tablesOf(plan, code.memory, code.places) };
}
