import { isRecord } from "../../compiler/graph/values.ts";
import type { JsonObject } from "../statewood/parse.ts";

export type Version = "4" | "5";

const MACHINE_KEYS: Record<Version, readonly string[]> = {
  4: [
    "predictableActionArguments",
    "preserveActionOrder",
    "tsTypes",
    "schema",
    "strict",
    "onEntry",
    "onExit",
    "activities",
  ],
  5: ["types", "output"],
};
const TRANSITION_KEYS: Record<Version, readonly string[]> = { 4: ["cond", "internal", "in"], 5: ["guard", "reenter"] };

function objectsIn(value: unknown): JsonObject[] {
  return [value].flat().filter(isRecord);
}

function valuesOf(value: unknown): unknown[] {
  return isRecord(value) ? Object.values(value) : [];
}

function shows(state: JsonObject, version: Version, isRoot: boolean): boolean {
  const { on, after } = state;
  const handlers = objectsIn(state.invoke).flatMap(({ onDone, onError }) => [onDone, onError]);
  const written = [...valuesOf(on), ...valuesOf(after), state.always, state.onDone, ...handlers];
  const transitions = written.flatMap(objectsIn);
  const events = isRecord(on) ? Object.keys(on) : [];
  const targets = written.flat().flatMap((each) => (isRecord(each) ? each.target : each));
  // Only 4 lets the root name its children without a dot.
  const hasBareTarget = isRoot && targets.some((target) => typeof target === "string" && /^[^.#]/.test(target));
  const hasOwnForm =
    version === "4"
      ? Array.isArray(on) || Array.isArray(after) || events.includes("") || hasBareTarget
      : isRecord(state.initial) || events.some((event) => event.endsWith(".*"));
  return (
    hasOwnForm ||
    MACHINE_KEYS[version].some((key) => key in state) ||
    transitions.some((transition) => TRANSITION_KEYS[version].some((key) => key in transition)) ||
    valuesOf(state.states).some((child) => isRecord(child) && shows(child, version, false))
  );
}

/** The version that a config shows by what only one of them accepts. */
export function versionShown(machine: JsonObject): Version | undefined {
  return (["5", "4"] as const).find((version) => shows(machine, version, true));
}

/** Version 5 passes a function one object, and version 4 the context and then the event. */
export function versionOfFunctions(source: string): Version | undefined {
  if (/\(\s*\{\s*(?:context|event|input)\b/.test(source)) return "5";
  return /\(\s*(?:context|ctx|_\w*\s*,\s*(?:event|evt|e))\s*[,):]|\b(?:context|ctx)\s*=>/.test(source)
    ? "4"
    : undefined;
}
