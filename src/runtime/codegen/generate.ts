// Turns a plan into JavaScript that does what the interpreter would.

import type { Plan, PlanState } from "../../compiler/plan/plan.ts";
import { type CodeFactory, SUPPORT } from "../interpreter/support.ts";
import { perform } from "./hooks.ts";
import { CodeWriter } from "./source.ts";
import { matchesEvent, step } from "./steps.ts";
import { join, when } from "./text.ts";
import { tickRows } from "./tick.ts";

export const FACTORY_PARAMETERS = "support, run, fixed, hosts, apart";

/** The body of a `CodeFactory`. */
export function generate(plan: Plan): string {
  const source = new CodeWriter(plan);
  const listen = (state: PlanState): string =>
    join(state.listeners, (each) =>
      when(matchesEvent(each.events), perform(source, each.do, [state, "do", "listen", each.index])),
    );
  const parts = [
    source.define("tickRows", () => tickRows(source), "first,end,dt"),
    ...(["immediate", "onEvent"] as const).map((kind) =>
      source.define(kind, () => `${step(source, kind)}return false`),
    ),
    source.define("listen", () => source.walk(plan.root, listen)),
  ];
  return `"use strict";const{${Object.keys(SUPPORT)}}=support;const{program,plan,standing}=run,{nodes}=plan,logs=program.onLog!==undefined;const chosen=new Int32Array(plan.lanesEnd),taken=[];var count;
${source.finish()}
return{exec:run,apart,chosen,${parts}}`;
}

/** A content security policy reports each attempt, so one refusal is enough. */
let isForbidden = false;
let copies = 0;

/** Nothing where the platform forbids it, or the graph needs the interpreter or is too large. */
export function buildCode(plan: Plan): CodeFactory | undefined {
  try {
    if (isForbidden || plan.needsInterpreter) return undefined;
    // A JIT compiler shares what it has learnt between equal texts, and then specialises neither.
    return new Function(FACTORY_PARAMETERS, `${generate(plan)}//${copies++}`) as CodeFactory;
  } catch (error) {
    if (error instanceof SyntaxError) throw error;
    isForbidden = !(error instanceof RangeError);
    return undefined;
  }
}
