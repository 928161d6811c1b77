// Joins a plan to the game's code, and says what is missing or does not fit.

import type { Place } from "../../compiler/graph/problem.ts";
import { type Report, show } from "../../compiler/graph/report.ts";
import { isRecord } from "../../compiler/graph/values.ts";
import type { HostFunction } from "../../compiler/language/code.ts";
import { declaredHosts, type Plan, type PlanNode } from "../../compiler/plan/plan.ts";
import type { Binding, BoundCode, HostContext, LoadOptions, Task } from "../api.ts";
import { blankMemory } from "../interpreter/memory.ts";
import type { Bound, Callable, Program } from "../interpreter/model.ts";
import { noteFields } from "../saving/fields.ts";
import { at } from "./arguments.ts";
import { BindNames } from "./bind-names.ts";
import { isPlain, namesOf, nearMisses } from "./objects.ts";

const HOOKS = ["canEnter", "canExit", "enter", "update", "exit"] as const;

/** More would cost each agent memory, and few nodes are active at once. */
const BOUND_SLOTS = 8;

const TASK_METHODS: readonly string[] = ["start", "update", "cancel", "resume"];
const BOUND_METHODS: readonly string[] = [...HOOKS, "save", "restore"];

/** The object that has each host function, and is its `this`. */
export type Holders = ReadonlyMap<string, object>;

/** The host may be an instance of a class. */
export function holdersOf(host: object | undefined): Holders {
  return new Map(host ? namesOf(host).map((name) => [name, host]) : []);
}

const isClass = (given: object): boolean => /^class\b/.test(Function.prototype.toString.call(given));
const isGenerator = (given: object): boolean => Object.prototype.toString.call(given).includes("Generator");

function isTaskObject(given: unknown): given is Task {
  return isRecord(given) && (typeof given.start === "function" || typeof given.update === "function");
}

const lettersOf = (name: string): string => [...name.toLowerCase()].sort().join("");

/**
 * A method that is misspelt would never be called. A class has other methods too, and `emit` is as near to `exit` as a
 * slip is, so there only the very same letters count.
 */
function checkMethods(given: object, methods: readonly string[], place: Place, report: Report): void {
  const names = namesOf(given);
  for (const miss of nearMisses(names, (name) => methods.includes(name), methods)) {
    const isSlip =
      (isPlain(given) && !Object.hasOwn(given, "constructor")) || lettersOf(miss.name) === lettersOf(miss.nearest);
    if (isSlip && typeof Reflect.get(given, miss.name) === "function") report.add("near-miss", place, miss);
  }
}

function supply(
  { name, returns }: HostFunction,
  host: object | undefined,
  report: Report,
): Callable | Task | undefined {
  const given: unknown = host && Reflect.get(host, name);
  const unrunnable = typeof given === "function" && (isClass(given) ? "a-class" : isGenerator(given) && "a-generator");
  if (typeof given === "function" && !unrunnable) return given.bind(host);
  const isTask = isTaskObject(given);
  if (given !== undefined && !(isTask && returns === "task")) {
    const expected = returns === "task" ? "task-code" : "plain-function";
    report.add("bad-host", at("host"), { name, found: unrunnable || show(given), expected });
  } else if (isTask) checkMethods(given, TASK_METHODS, at("host", name), report);
  return given as Task | undefined;
}

function toBound(given: Binding): Omit<Bound, "slot"> {
  if (typeof given !== "function") return { given, create: () => given };
  // A class that was compiled for old browsers is a function with methods on its prototype.
  if (isClass(given) || HOOKS.some((hook) => given.prototype?.[hook]))
    return { given, create: (ctx) => noteFields(new (given as new (ctx: HostContext) => BoundCode)(ctx)) };
  // The method is inherited, since a snapshot keeps an instance's own fields.
  const methods: BoundCode = { update: (_dt, ctx) => (given as Callable)(ctx) as undefined };
  const behaviour: BoundCode = Object.create(methods);
  return { given, create: () => behaviour };
}

function bindAll(plan: Plan, bind: Record<string, Binding>, report: Report): Program["bound"] {
  const bound = new Map<PlanNode, Omit<Bound, "slot">>();
  const names = new BindNames(plan);
  for (const [name, given] of Object.entries(bind)) {
    const nodes = names.nodes(name);
    const [node] = nodes;
    if (!node) {
      names.checkUnused(name, Object.keys(bind), report);
    } else if (node.kind !== "state" && node.kind !== "action") {
      report.add("cannot-bind", at("bind"), { name, found: node.kind });
    } else if (typeof given !== "function" && !(isRecord(given) && HOOKS.some((hook) => hook in given))) {
      report.add("bad-host", at("bind"), {
        name,
        found: show(given),
        expected: "bound-code",
        names: HOOKS.join(", "),
      });
    } else {
      checkMethods(
        typeof given === "function" ? (given.prototype ?? {}) : given,
        BOUND_METHODS,
        at("bind", name),
        report,
      );
      const code = toBound(given);
      // A key for one use of a file wins over a key for all of them.
      for (const each of nodes) if (each.id === name || !bound.has(each)) bound.set(each, code);
    }
  }
  const withSlot = ([node, code]: [PlanNode, Omit<Bound, "slot">], at: number): [PlanNode, Bound] => [
    node,
    { ...code, slot: plan.valueSlots + (at % BOUND_SLOTS) },
  ];
  return bound.size > 0 ? new Map(Array.from(bound, withSlot)) : undefined;
}

function fieldReadersOf({ types, objectFields }: Plan, given: unknown, report: Report): Program["fieldReaders"] {
  const readers: Program["fieldReaders"] = objectFields.map(() => undefined);
  // One table may serve every graph of a game, so only a near miss of a declared name is refused.
  const declaredIn = <T>(value: unknown, declared: ReadonlyMap<string, T>, place: Place): [string, unknown, T][] => {
    if (!isRecord(value)) {
      if (value !== undefined) report.add("wrong-type", place, { expected: "an-object", found: show(value) });
      return [];
    }
    const names = namesOf(value);
    for (const miss of nearMisses(names, (name) => declared.has(name), declared.keys()))
      report.add("near-miss", place, miss);
    return names.flatMap((name) => (declared.has(name) ? [[name, value[name], declared.get(name)!]] : []));
  };
  for (const [type, holder, fields] of declaredIn(given, types, at("fields"))) {
    for (const [name, reader, field] of declaredIn(holder, fields, at("fields", type))) {
      if (typeof reader === "function") readers[field.index] = reader.bind(holder);
      else if (reader !== undefined)
        report.add("wrong-type", at("fields", type, name), { expected: "a-function", found: show(reader) });
    }
  }
  return readers;
}

export function createProgram(plan: Plan, options: LoadOptions, report: Report): Program {
  const { host, mountedHosts = [], bind = {}, previews, answer, offers, gameOf, onLog, onError } = options;
  const holders = new Map([...holdersOf(host), ...mountedHosts]);
  const supplied = plan.hosts.map((declared) => supply(declared, holders.get(declared.name), report));
  const missing = plan.hosts
    .filter(({ index, isOptional }) => !isOptional && supplied[index] === undefined)
    .map(({ name }) => name);
  if (missing.length > 0) {
    const declared = new Set(declaredHosts(plan).map(({ name }) => name));
    const names = missing.map((name) => `"${name}"`).join(", ");
    if (!previews) report.add("missing-host", at("host"), { names });
    for (const miss of nearMisses([...holders.keys()], (name) => declared.has(name), missing)) {
      // A field of the host's class, such as `health` beside `heal`, is no function that has been misspelt.
      const given: unknown = Reflect.get(holders.get(miss.name)!, miss.name);
      if (typeof given === "function" || isTaskObject(given)) report.add("near-miss", at("host"), miss);
    }
  }
  const bound = bindAll(plan, bind, report);
  return {
    plan,
    supplied,
    fieldReaders: fieldReadersOf(plan, options.fields, report),
    previews: previews === true,
    bound,
    prepare: undefined,
    compile: undefined,
    copies: 0,
    ticker: undefined,
    recording: undefined,
    answer,
    offers,
    gameOf,
    onLog,
    onError,
    blank: blankMemory(plan, Math.min(bound?.size ?? 0, BOUND_SLOTS)),
    slab: undefined,
    slabUsed: 0,
    plainEvents: { numbers: new Map(), events: [] },
    eventPatterns: undefined,
    viewBlackboard: undefined,
    hasSquads: false,
    spawned: 0,
    source: undefined,
  };
}
