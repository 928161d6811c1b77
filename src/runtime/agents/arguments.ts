// Checks what the game passes in, before anything is changed.

import { nearest } from "../../compiler/graph/nearest.ts";
import type { Phrase } from "../../compiler/graph/phrases.ts";
import type { Place } from "../../compiler/graph/problem.ts";
import { expectedValue, refuse, show } from "../../compiler/graph/report.ts";
import { type Type, toValue } from "../../compiler/graph/value-types.ts";
import { isRecord } from "../../compiler/graph/values.ts";
import type { Variable } from "../../compiler/language/code.ts";
import type { Plan, PlanNode, PlanState } from "../../compiler/plan/plan.ts";
import type { Payload } from "../interpreter/input.ts";
import { type AgentEvent, newEvent } from "../interpreter/model.ts";
import { fieldValue, isPlain, namesOf, nearMisses } from "./objects.ts";

export function at(...path: string[]): Place {
  return { path };
}

export function refuseType(place: Place, expected: Phrase, found: unknown): never {
  refuse("wrong-type", place, { expected, found: show(found) });
}

export function checkSeconds(seconds: number, name: string): void {
  if (!(Number.isFinite(seconds) && seconds >= 0)) refuseType(at(name), "a-duration", seconds);
}

export function checkFunction(given: unknown, name: string): void {
  if (typeof given !== "function") refuseType(at(name), "a-function", given);
}

/** Refuses what is surely a mistake: another object in the options' place, a misspelt option, a stray variable. */
export function checkOptions(options: object, known: readonly string[], plan?: Plan): void {
  if (!isRecord(options) || !isPlain(options))
    refuse("wrong-type", at("options"), { expected: "known-options", names: known.join(", "), found: show(options) });
  for (const name in options) {
    const meant = !known.includes(name) && (plan?.blackboard.has(name) ? "blackboard" : nearest(name, known));
    if (meant) refuse("unknown-option", at(), { name, nearest: meant });
  }
}

export function checkValue(type: Type, given: unknown, holder: string, name: string): unknown {
  const value = toValue(type, given);
  return value === undefined
    ? refuse("wrong-type", at(holder, name), { ...expectedValue(type), found: show(given) })
    : value;
}

export function findNode(plan: Plan, id: string): PlanNode {
  return plan.byId.get(id) ?? refuse("unknown-node", at(), { name: String(id) }, () => plan.byId.keys());
}

export function findState(plan: Plan, id: string): PlanState {
  const state = plan.byId.get(id);
  if (state?.kind === "state") return state;
  refuse("unknown-state", at(), { name: String(id) }, () => plan.states.map((each) => each.id));
}

export function findVariable(plan: Plan, name: string): Variable {
  return (
    plan.blackboard.get(name) ?? refuse("unknown-variable", at("blackboard"), { name }, () => plan.blackboard.keys())
  );
}

/** A `Map` keeps its entries where no name reaches them, so it would read as empty. */
function checkRecord(given: unknown, ...path: string[]): asserts given is Record<string, unknown> {
  if (given instanceof Map) refuse("wrong-type", at(...path), { expected: "json-object", found: "Map" });
  if (!isRecord(given)) refuseType(at(...path), "json-object", given);
}

/** The given values, as their variables' types. An instance of a class may have other members too. */
export function checkBlackboard(plan: Plan, given: unknown): Record<string, unknown> {
  checkRecord(given, "blackboard");
  const { blackboard } = plan;
  let names = namesOf(given);
  if (!isPlain(given)) {
    const [miss] = nearMisses(names, (name) => blackboard.has(name), blackboard.keys());
    if (miss) refuse("near-miss", at("blackboard"), miss);
    const declared = names.filter((name) => blackboard.has(name));
    // With none in common it is the wrong object, such as the owner.
    names = declared.length > 0 ? declared : Object.keys(given);
  }
  // An agent keeps it, and a copy made in this way is the smallest that JIT compilers have.
  const values = isPlain(given) ? { ...given } : {};
  for (const name of names) {
    const value = Object.hasOwn(values, name) ? values[name] : fieldValue(given, name);
    if (value === undefined) delete values[name];
    else values[name] = checkValue(findVariable(plan, name).type, value, "blackboard", name);
  }
  return values;
}

/** Fields that no event declares cannot be read, so they are left out, unless one is a slip for a field that is missing. */
export function toEvent(plan: Plan, name: string, given: unknown): AgentEvent {
  if (typeof name !== "string" || name === "") refuseType(at("event"), "a-name", name);
  if (given === undefined || given === null) return newEvent(name);
  checkRecord(given, name, "payload");
  const { fields, events } = plan;
  const names = namesOf(given);
  let payload: Payload = [];
  let hasStray = false;
  for (const field of names) {
    const type = fields.get(field);
    const value = type && fieldValue(given, field);
    hasStray ||= !type;
    if (value === undefined) continue;
    const entry = [field, checkValue(type!, value, name, field)] as const;
    // Pushing would make room for sixteen more.
    payload = payload.length === 0 ? [entry] : [...payload, entry];
  }
  const declared = hasStray ? (events.get(name)?.payload ?? []) : undefined;
  if (declared && (declared.length === 0 || declared.some((field) => !names.includes(field.name)))) {
    const wanted = declared.length > 0 ? declared.map((field) => field.name) : fields.keys();
    const [miss] = nearMisses(names, (field) => fields.has(field), wanted);
    if (miss) refuse("near-miss", at(name, "payload"), miss);
  }
  return newEvent(name, payload);
}
