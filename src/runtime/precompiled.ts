// What a module written by `statewood export --to js` imports: the interpreter, without the parser and the checker.

import { refuse } from "../compiler/graph/report.ts";
import { at, refuseType } from "./agents/arguments.ts";
import { checkLoadOptions, ready } from "./agents/loaded.ts";
import type { LoadedGraph, LoadOptions, Untyped } from "./api.ts";
import type { CodeFactory } from "./generated/instantiate.ts";
import { type PackedPlan, PLAN_VERSION, unpackPlan } from "./generated/pack.ts";
import type { Program } from "./interpreter/model.ts";

/** @internal */
export { keepFresh } from "./agents/hot-reload.ts";
/** @internal */
export { loadBuilt } from "./built.ts";

/** The options of an exported module's `load`. The variant and the links were settled by the export. */
export type PrecompiledOptions<Owner = Untyped> = Omit<LoadOptions<Owner>, "links" | "variant">;

/** @internal Ignoring a variant would run another character than the one that the game asked for. */
export function moduleOptions(options: LoadOptions = {}): LoadOptions {
  checkLoadOptions(options);
  const { variant } = options;
  if (variant !== undefined) refuseType(at("variant"), "no-variant", variant);
  return options;
}

/** @internal Only exported modules call this. */
export function loadPrecompiled(
  packed: PackedPlan,
  code: { whole: CodeFactory; open: CodeFactory } | undefined,
  options?: PrecompiledOptions,
): LoadedGraph {
  if (packed.version !== PLAN_VERSION) refuse("other-export", { path: [] });
  const isWhole = ({ plan, supplied, bound }: Program): boolean =>
    !bound && plan.hosts.every(({ index, isOptional }) => isOptional || supplied[index] !== undefined);
  const choose = (program: Program): CodeFactory | undefined => (isWhole(program) ? code?.whole : code?.open);
  return ready({ plan: unpackPlan(packed), warnings: [], code: choose }, moduleOptions(options));
}
