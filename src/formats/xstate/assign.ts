// `assign`, as statements. XState works out all the new values before it changes any.
import { excerpt } from "../convert/report.ts";
import { lines, literal } from "../statechart/code.ts";
import { isScalar, variableType } from "../statechart/data.ts";
import type { Item } from "./config.ts";
import type { Variable } from "./fields.ts";
import { blankOf, ifSayable, type Term, type Typed, Unsayable } from "./functions.ts";
import type { Use } from "./guards.ts";
import type { Parts } from "./parts.ts";
import { isData } from "./source/evaluate.ts";
import { bare, isFunction } from "./source/syntax.ts";
import { Code } from "./source/values.ts";

/** A path in the context, with its new value: plain data, a function, or an expression. */
type Change = [path: string, value: unknown];

/** The fields of an object that a function returns. Spreading the context into itself changes nothing. */
function fieldsOf(parts: Parts, { node: written, scope }: Term, prefix: string): Change[] {
  const { functions, config } = parts;
  const node = bare(written);
  if (node.type !== "ObjectExpression") {
    const value = config.source!.evaluator.value(node, scope);
    if (!isData(value)) throw new Unsayable();
    return Object.entries(value).flatMap(([key, each]) => changesOf(parts, prefix + key, each, undefined));
  }
  return node.properties.flatMap((property): Change[] => {
    if (property.type === "SpreadElement") {
      const isSame = `${functions!.pathOf({ node: property.argument, scope })}.` === `context.${prefix}`;
      return isSame ? [] : fieldsOf(parts, { node: property.argument, scope }, prefix);
    }
    const key = config.source!.evaluator.keyOf(property, scope);
    if (typeof key !== "string") throw new Unsayable();
    return changesOf(parts, prefix + key, new Code(property.value, scope), undefined);
  });
}

/** An object in the context is a variable for each field, so a change to it is several. */
function changesOf(parts: Parts, path: string, value: unknown, params: unknown): Change[] {
  if (parts.fields.find(path)) return [[path, value]];
  if (isData(value))
    return Object.entries(value).flatMap(([key, each]) => changesOf(parts, `${path}.${key}`, each, undefined));
  const returned = (code: Code): Term => (isFunction(code.node) ? parts.functions!.returned(code, params) : code);
  return (value instanceof Code && ifSayable(() => fieldsOf(parts, returned(value), `${path}.`))) || [[path, value]];
}

function newValue({ functions }: Parts, { type, flag }: Variable, value: unknown, params: unknown): Typed {
  if (!functions) {
    if (!isScalar(value) || variableType(value) !== type) throw new Unsayable();
    return { code: literal(value), type };
  }
  const isExpression = value instanceof Code && !isFunction(value.node);
  const typed = isExpression ? functions.value(value, type) : functions.result(value, params, type, true);
  if (flag && typed.code === "null") return { code: blankOf(type), type, isSet: "false" };
  return { ...typed, code: functions.fitted(typed, type) };
}

export function assignments(parts: Parts, item: Item, use: Use, params: unknown): string | undefined {
  const { config, fields, functions, hosts, helpers } = parts;
  const written = config.get(item, "assignment");
  const { value: whole, where } = written;
  const changes =
    whole instanceof Code
      ? ifSayable(() => fieldsOf(parts, functions!.returned(whole, params), ""))
      : config.members(written).flatMap(({ name, value }) => changesOf(parts, name, value, params));
  if (whole instanceof Code && !changes) {
    const name = hosts.standIn(whole, `${use.title} assign`, {});
    config.report.warn("xstate-action", where, { found: excerpt(whole.text), name }, use.owner);
    return `${name}()`;
  }
  // JSON has lost the functions.
  if (!config.source && changes!.length === 0) return undefined;

  const steps = changes!.flatMap(([path, value = null]) => {
    // The context may leave out what starts undefined.
    const stated = config.fieldTypes.get(path) ?? (isScalar(value) ? variableType(value) : "ref");
    if (!fields.find(path) && config.source && !isData(value) && !fields.hasFieldsIn(path))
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
    const kept = [...reads].some((each) => changed.has(each)) ? helpers.local(`new ${name}`) : undefined;
    if (kept) first.push(`let ${kept} = ${code}`);
    then.push(`${name} = ${kept ?? code}`);
    if (flag) then.push(`${flag} = ${isSet}`);
    changed.add(path);
  }
  return lines(...first, ...then);
}
