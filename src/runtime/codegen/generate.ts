// Turns a plan into JavaScript that does what the interpreter would.
import { type CodeFactory, SUPPORT } from "../engine/support.ts";
import type { Plan, PlanState } from "../plan/plan.ts";
import { perform } from "./hooks.ts";
import { move } from "./moves.ts";
import { select, selectAmong } from "./selection.ts";
import { join, Source, when } from "./source.ts";
import { matchesEvent, step } from "./steps.ts";
import { tickAll } from "./tick.ts";

/** The body of a `CodeFactory` whose parameters are `support` and `program`. */
export function generate(plan: Plan): string {
  const source = new Source(plan);
  const parents = plan.states.filter((state) => state.children.length > 0 && !state.parallel);
  const byIndex = (name: string, states: readonly PlanState[], call: (state: PlanState) => string): string => {
    const table = source.table(
      states,
      states.map((state) => call(state).split("(")[0]!),
    );
    return source.define(name, () => `return ${table}[index]?.(a,n,b,excluded)`, "a,n,b,index,excluded");
  };
  const listen = (state: PlanState): string =>
    join(state.listeners, (each) =>
      when(matchesEvent(each.events), perform(source, each.do, [state, "do", "listen", each.index])),
    );
  const parts = [
    source.define("tickAll", () => tickAll(source), "current,agents,home,dt"),
    ...(["checked", "immediate", "onEvent"] as const).map((kind) => source.define(kind, () => step(source, kind))),
    source.define("listen", () => source.walk(plan.root, { name: "listen", visit: listen })),
    byIndex("select", plan.states.slice(1), (state) => select(source, state)),
    byIndex("selectAmong", parents, (state) => selectAmong(source, state)),
    byIndex("move", parents, (state) => move(source, state)),
  ];
  return `"use strict";const{${Object.keys(SUPPORT)}}=support;const{plan}=program,{nodes}=plan,logs=program.onLog!==undefined;const chosen=new Int32Array(plan.lanesEnd),taken=[];var run,count;
${source.finish()}
return{isBusy:false,chosen,${parts}}`;
}

/** A content security policy reports each attempt, so one refusal is enough. */
let isForbidden = false;

/** Nothing where the platform forbids it, or the graph is too large for it. */
export function buildCode(plan: Plan): CodeFactory | undefined {
  try {
    return isForbidden ? undefined : (new Function("support", "program", generate(plan)) as CodeFactory);
  } catch (error) {
    if (error instanceof SyntaxError) throw error;
    isForbidden = !(error instanceof RangeError);
    return undefined;
  }
}
