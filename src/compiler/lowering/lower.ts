// Turns a plan into procedures that do what the interpreter would.
import { inline } from "../ir/inline.ts";
import type { Buffer, Module, Procedure, Scratch } from "../ir/ir.ts";
import { tidy } from "../ir/tidy.ts";
import { eachStatement, eachValue, reachedFrom } from "../ir/walk.ts";
import type { Plan } from "../plan/plan.ts";
import { Lowering, type LoweringOptions } from "./lowering.ts";
import { tick } from "./tick.ts";

export function moduleOf<Entry extends string>(
  code: Lowering,
  entries: Record<Entry | "tick", Procedure>,
): Module<Entry | "tick"> {
  const roots: Procedure[] = Object.values(entries);
  inline(roots, [entries.tick], code.options.inline);
  tidy(reachedFrom(roots));
  const procedures = reachedFrom(roots);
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
  const { memory, places } = code;
  return {
    entries,
    procedures,
    fields: memory.fields,
    scratch: Array.from(scratch),
    buffers: Array.from(buffers),
    places,
  };
}

/** The tick alone, for a library that has the interpreter to do the rest. */
export function lowerTick(plan: Plan, options: LoweringOptions): Module<"tick"> {
  const code = new Lowering(plan, options, false);
  return moduleOf(code, { tick: code.entry("tick", {}, undefined, () => tick(code)) });
}
