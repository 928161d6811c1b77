// `assign`, as statements. XState works out all the new values before it changes any.
import type { AnyNode } from "acorn";
import { excerpt } from "../convert/report.ts";
import { ifThen, lines, literal } from "../statechart/code.ts";
import { isScalar, variableType } from "../statechart/data.ts";
import type { Item } from "./config.ts";
import type { Variable } from "./fields.ts";
import type { Use } from "./guards.ts";
import type { Parts } from "./parts.ts";
import { isData } from "./source/evaluate.ts";
import { bare, isFunction } from "./source/syntax.ts";
import { Code } from "./source/values.ts";
import { blankOf, fitted, ifSayable, type Term, type Typed, Unsayable } from "./terms.ts";

/** A path in the context, with its new value: plain data, a function, or an expression. */
type Change = [path: string, value: unknown];

/** In place of a value: an object's fields stay as they are, or a field is not in the object that replaces its own. */
const KEPT = Symbol();
const GONE = Symbol();

/** The fields of an object that a function returns. Spreading the context into itself undoes the fields before it. */
function fieldsOf(parts: Parts, { node: written, scope }: Term, prefix: string): Change[] {
  const { functions, config } = parts;
  const node = bare(written);
  const isSame = (each: AnyNode): boolean => `${functions!.pathOf({ node: each, scope })}.` === `context.${prefix}`;
  if (isSame(node)) return prefix ? [[prefix.slice(0, -1), KEPT]] : [];
  if (node.type !== "ObjectExpression") {
    const value = config.source!.evaluator.value(node, scope);
    if (!isData(value)) throw new Unsayable();
    return Object.entries(value).flatMap(([key, each]) => changesOf(parts, prefix + key, each, undefined));
  }
  const last = node.properties.findLastIndex((each) => each.type === "SpreadElement" && isSame(each.argument));
  const changes = node.properties.slice(Math.max(last, 0)).flatMap((property): Change[] => {
    if (property.type === "SpreadElement") {
      return fieldsOf(parts, { node: property.argument, scope }, prefix);
    }
    const key = config.source!.evaluator.keyOf(property, scope);
    if (typeof key !== "string") throw new Unsayable();
    return changesOf(parts, prefix + key, new Code(property.value, scope), undefined);
  });
  // Of two values for one field, the later counts.
  return [...new Map(changes)];
}

/** An object in the context is a variable for each field, so a change to it is several. */
function changesOf(parts: Parts, path: string, value: unknown, params: unknown): Change[] {
  if (parts.fields.find(path)) return [[path, value]];
  const returned = (code: Code): Term => (isFunction(code.node) ? parts.functions!.returned(code, params) : code);
  const changes = isData(value)
    ? Object.entries(value).flatMap(([key, each]) => changesOf(parts, `${path}.${key}`, each, undefined))
    : value instanceof Code && ifSayable(() => fieldsOf(parts, returned(value), `${path}.`));
  if (!changes) return [[path, value]];
  // `assign` merges only at the top. Below that, an object replaces the old one whole.
  const given = new Set(changes.map(([each]) => each));
  const isGiven = (field: string): boolean =>
    given.has(field) || (field.includes(".") && isGiven(field.slice(0, field.lastIndexOf("."))));
  return [
    ...changes,
    ...parts.fields.fieldsIn(path).flatMap((field): Change[] => (isGiven(field) ? [] : [[field, GONE]])),
  ];
}

function newValue({ functions }: Parts, { type, flag }: Variable, value: unknown, params: unknown): Typed {
  if (value === GONE) return { code: blankOf(type), type, isSet: "false" };
  if (!functions) {
    if (!isScalar(value) || variableType(value) !== type) throw new Unsayable();
    return { code: literal(value), type };
  }
  const isExpression = value instanceof Code && !isFunction(value.node);
  const typed = isExpression ? functions.value(value, type) : functions.result(value, params, type, true);
  if (flag && typed.code === "null") return { code: blankOf(type), type, isSet: "false" };
  return { ...typed, code: fitted(typed, type) };
}

/** The changes that a function returns, by its `if` statements. */
type Outcome = Change[] | { test: string; yes: Outcome; no: Outcome };

function outcomeOf(parts: Parts, body: readonly Term[]): Outcome {
  const functions = parts.functions!;
  const [first, ...rest] = body;
  if (first?.node.type !== "IfStatement") return fieldsOf(parts, functions.onlyReturn(body), "");
  const { node, scope } = first;
  const branch = (side: AnyNode | null | undefined): Outcome =>
    functions.nested(() => outcomeOf(parts, [...functions.block(side, scope), ...rest]));
  return { test: functions.test({ node: node.test, scope }), yes: branch(node.consequent), no: branch(node.alternate) };
}

export function assignments(parts: Parts, item: Item, use: Use, params: unknown): string | undefined {
  const { config, functions, hosts, helpers } = parts;
  const written = config.get(item, "assignment");
  const { value: whole, where } = written;
  const draws: string[] = [];
  functions?.keepWith((wanted, code) => {
    const name = helpers.local(wanted);
    draws.push(`let ${name} = ${code}`);
    return name;
  });
  const outcome =
    whole instanceof Code
      ? ifSayable(() => outcomeOf(parts, functions!.enter(whole, params)))
      : config.members(written).flatMap(({ name, value }) => changesOf(parts, name, value, params));
  const say = (each: Outcome): string =>
    Array.isArray(each)
      ? statementsFor(parts, each, item, use, params)
      : ifThen(each.test, say(each.yes), say(each.no));
  const code = outcome && say(outcome);
  functions?.keepWith(undefined);
  if (whole instanceof Code && !outcome) {
    const name = hosts.standIn(whole, `${use.title} assign`, {});
    config.report.warn("xstate-action", where, { found: excerpt(whole.text), name }, use.owner);
    return `${name}()`;
  }
  // JSON has lost the functions.
  if (!config.source && (outcome as Change[]).length === 0) return undefined;
  return lines(...draws, code!);
}

function statementsFor(parts: Parts, changes: readonly Change[], item: Item, use: Use, params: unknown): string {
  const { config, fields, functions, hosts, helpers } = parts;
  const { where } = config.get(item, "assignment");
  const steps = changes.flatMap(([path, value = null]) => {
    if (value === KEPT) return [];
    // The context may leave out what starts undefined.
    const stated = config.fieldTypes.get(path) ?? (isScalar(value) ? variableType(value) : "ref");
    if (!fields.find(path) && config.source && !isData(value) && fields.fieldsIn(path).length === 0)
      fields.declareUnset(path, item, stated);
    const variable = fields.find(path);
    const earlier = [...(functions?.reads ?? [])];
    functions?.reads.clear();
    const typed = variable && ifSayable(() => newValue(parts, variable, value, params));
    let code = typed?.code;
    if (variable && !code && value instanceof Code) {
      const name = hosts.standIn(new Code(value.node, value.scope), `next ${variable.name}`, {
        returns: variable.type,
        preview: variable.name,
      });
      config.report.warn("xstate-value", where, { found: excerpt(value.text), name, key: variable.name }, use.owner);
      code = `${name}()`;
    }
    if (!code) config.report.warn("chart-left-out", where, { name: `xstate.assign: ${path}` }, use.owner);
    const reads = new Set(functions?.reads);
    for (const each of earlier) functions!.reads.add(each);
    return code ? { path, name: variable!.name, code, reads, flag: variable!.flag, isSet: typed?.isSet ?? "true" } : [];
  });
  for (const { path } of steps) parts.assigned.push(path);

  const [first, then]: [string[], string[]] = [[], []];
  const changed = new Set<string>();
  for (const { path, name, code, reads, flag, isSet } of steps) {
    // A flag that is worked out may test the variable itself, which changes first.
    const isStale = [...reads].some((each) => changed.has(each)) || (!!flag && isSet.includes("?"));
    const kept = isStale ? helpers.local(`new ${name}`) : undefined;
    if (kept) first.push(`let ${kept} = ${code}`);
    then.push(`${name} = ${kept ?? code}`);
    const keptFlag = kept && flag && isSet !== "true" ? helpers.local(`new ${flag}`) : undefined;
    if (keptFlag) first.push(`let ${keptFlag} = ${isSet}`);
    if (flag) then.push(`${flag} = ${keptFlag ?? isSet}`);
    changed.add(path);
  }
  return lines(...first, ...then);
}
