// Turns a plan into procedures that do what the interpreter would.
import { inline } from "../ir/inline.ts";
import type { Module, Procedure } from "../ir/ir.ts";
import { tidy } from "../ir/tidy.ts";
import { reachedFrom } from "../ir/walk.ts";
import type { Plan } from "../plan/plan.ts";
import { Lowering, type LoweringOptions } from "./lowering.ts";
import { tick } from "./tick.ts";

export type Procedures<Entry extends string> = Omit<Module<Entry>, "scratch" | "buffers">;

export function moduleOf<Entry extends string>(
  code: Lowering,
  entries: Record<Entry | "tick", Procedure>,
): Procedures<Entry | "tick"> {
  const roots: Procedure[] = Object.values(entries);
  inline(roots, entries.tick, code.options.inline);
  const procedures = Array.from(reachedFrom(roots).keys());
  tidy(procedures);
  return { entries, procedures, fields: code.memory.fields, places: code.places };
}

/** The tick alone, for a library that has the interpreter to do the rest. */
export function lowerTick(plan: Plan, options: LoweringOptions): Procedures<"tick"> {
  const code = new Lowering(plan, options, false);
  return moduleOf(code, { tick: code.entry("tick", {}, undefined, () => tick(code)) });
}
