// Actions, as statements.
import type { AnyNode } from "acorn";
import type { ValueType } from "../../compiler/graph/types.ts";
import { isName } from "../../compiler/language/tokens.ts";
import { excerpt } from "../convert/report.ts";
import { all, ifThen, lines, literal, raise } from "../statechart/code.ts";
import { isScalar, variableType } from "../statechart/data.ts";
import { assignments } from "./assign.ts";
import type { Item } from "./config.ts";
import { guardOf, type Use } from "./guards.ts";
import type { Parts } from "./parts.ts";
import { create, isCreator } from "./source/creators.ts";
import { isData } from "./source/evaluate.ts";
import { bare, childrenOf, isFunction } from "./source/syntax.ts";
import { Code, type Scope } from "./source/values.ts";
import { blankOf, fitted, ifSayable, type Term, Unsayable } from "./terms.ts";

const MEMBER_CHANGE =
  /(?<![\p{ID_Continue}$])([\p{ID_Continue}$]+)\.[\p{ID_Continue}.]{1,200}?(?:\s*(?:[-+*/]?=(?!=)|\+\+|--)|\.(?:push|pop|shift|unshift|splice)\()/gu;

/** Whether a function changes the machine by itself. Version 4 lets it call the context anything. */
function changesMachine({ node, text }: Code): boolean {
  const [first] = isFunction(node) ? node.params : [];
  const contexts = ["context", "ctx", first?.type === "Identifier" && first.name];
  const isChanged = [...text.matchAll(MEMBER_CHANGE)].some(([, name]) => contexts.includes(name!));
  return isChanged || /\b(?:assign|raise|self\.send)\(/.test(text);
}

/** Nothing if the action cannot be carried over. */
type BuiltIn = (parts: Parts, item: Item, use: Use, params: unknown) => string | undefined;

/** The seconds of a delay: milliseconds, a function that gives them, or the name of either. */
export function secondsOf(parts: Parts, item: Item, use: Use): number | string {
  const { config, fields, functions } = parts;
  const { value, where } = item;
  if (typeof value !== "object" && Number.isFinite(Number(value))) return Math.max(0, Number(value)) / 1000;
  const name = value instanceof Code ? (value.name ?? `${use.title} delay`) : config.text(item)!;
  const given = value instanceof Code ? value : config.implementation("delays", name)?.value;
  const code =
    given instanceof Code && ifSayable(() => fitted(functions!.result(given, undefined, "number"), "number"));
  if (code) return `(${code}) / 1000`;
  const isKnown = Number.isFinite(given);
  if (!isKnown) config.report.warn("xstate-delay", where, { name }, use.owner);
  const declaration = { type: "number", default: isKnown ? (given as number) / 1000 : 1, const: true };
  return fields.find(`delay ${name}`)?.name ?? fields.declare(name, item, declaration, `delay ${name}`);
}

const raising: BuiltIn = (parts, item, use, params) => {
  const { config, fields, functions } = parts;
  const [written, delay] = [config.get(item, "event"), config.get(item, "delay")];
  const event = { ...written, value: functions ? functions.parameters(written.value, params) : written.value };
  const name = isData(event.value) ? event.value.type : event.value;
  if (typeof name !== "string" || name === "" || config.get(item, "to").value !== undefined) return undefined;
  const given = new Map<string, string>();
  for (const { name: key, value = null, where } of isData(event.value) ? config.members(event) : []) {
    if (key === "type") continue;
    const known = fields.typeOfField(key);
    // What is sent later would read the context too late.
    const isLive = value instanceof Code && delay.value === undefined;
    const typed = isScalar(value)
      ? { code: literal(value), type: variableType(value) as ValueType }
      : isLive && ifSayable(() => functions!.value(value, known));
    if (typed && isName(key) && key !== "name" && fields.eventField(key, typed.type, name) === typed.type)
      given.set(key, typed.code);
    else config.report.warn("chart-left-out", where, { name: `${name}: ${key}` }, use.owner);
  }
  const payload =
    given.size > 0 ? Array.from(fields.payloadOf(name), ([key, type]) => given.get(key) ?? blankOf(type)) : [];
  parts.raised.add(name);
  if (delay.value !== undefined) {
    return parts.delayed.send(name, secondsOf(parts, delay, use), config.text(config.get(item, "id")), payload);
  }
  if (config.typeOf(item) === "xstate.send") config.report.warn("xstate-send", item.where, { name }, use.owner);
  return raise(name, ...payload);
};

const choosing: BuiltIn = (parts, item, use) => {
  const { config } = parts;
  const branches = config.list(config.get(item, "conds")).map((each) => {
    const test = guardOf(parts, config.get(each, "cond"), use);
    return [test, actionsOf(parts, config.get(each, "actions"), use)] as const;
  });
  return branches.reduceRight((otherwise, [test, body]) => ifThen(test, body, otherwise), "");
};

const logging: BuiltIn = ({ config, functions }, item, _, params) => {
  const values = ["label", "value"].flatMap((key) => config.get(item, key).value ?? []);
  return functions && ifSayable(() => `log(${values.flatMap((each) => functions.words(each, params)).join(", ")})`);
};

/** `enqueueActions`. It sees the context as it was before, so its tests, and the old values that it needs, come first. */
const enqueuing: BuiltIn = (parts, item, use, params) => {
  const { config, functions, helpers } = parts;
  const collect = config.get(item, "collect").value;
  if (!functions || !(collect instanceof Code)) return undefined;
  const { evaluator } = config.source!;
  const tests: string[] = [];
  const itemOf = (value: unknown, { start }: AnyNode, { file }: Scope): Item => ({
    value,
    name: item.name,
    where: file.whereOf(start),
  });
  const start = parts.assigned.length;

  function keep(wanted: string, code: string): string {
    const name = helpers.local(wanted);
    tests.push(`let ${name} = ${code}`);
    return name;
  }

  function statements(body: readonly Term[], outer: string): string {
    const codes: string[] = [];
    for (const [at, { node, scope }] of body.entries()) {
      // What follows a `return` under an `if` belongs to the sides that do not return.
      const isLast = hasReturn(node);
      const rest = isLast ? body.slice(at + 1) : [];
      const side = (inner: AnyNode | null | undefined, when: string): string =>
        functions!.nested(() => statements([...functions!.block(inner, scope), ...rest], when));
      if (node.type === "BlockStatement") codes.push(side(node, outer));
      else if (node.type === "IfStatement") {
        functions!.keepWith(keep);
        const name = keep("passes", all([outer, functions!.test({ node: node.test, scope })]));
        functions!.keepWith(undefined);
        codes.push(ifThen(name, side(node.consequent, name), side(node.alternate, all([outer, `!${name}`]))));
      } else if (node.type === "ExpressionStatement") codes.push(enqueued(bare(node.expression), scope));
      else if (node.type !== "ReturnStatement") throw new Unsayable();
      else if (node.argument) codes.push(enqueued(bare(node.argument), scope));
      if (isLast) break;
    }
    return lines(...codes);
  }

  function enqueued(call: AnyNode, scope: Scope): string {
    if (call.type !== "CallExpression") throw new Unsayable();
    const [root, creator] = functions!.pathOf({ node: call.callee, scope })?.split(".") ?? [];
    if (root !== "enqueue" || (creator && !isCreator(creator))) throw new Unsayable();
    const args = call.arguments.map((each) => evaluator.value(each, scope));
    return actionOf(parts, itemOf(creator ? create(creator, args) : args[0], call, scope), use);
  }

  const { check, earlier } = functions;
  functions.check = ({ node, scope }: Term) => guardOf(parts, itemOf(evaluator.value(node, scope), node, scope), use);
  functions.earlier = (path, now) => {
    if (!parts.assigned.includes(path, start)) return now;
    const old = (name: string): string => keep(`old ${name}`, name);
    return { type: now.type, code: old(now.code), isSet: now.isSet && old(now.isSet) };
  };
  const code = ifSayable(() => statements(functions.enter(collect, params, true), "true"));
  Object.assign(functions, { check, earlier });
  functions.keepWith(undefined);
  return code === undefined ? undefined : lines(...tests, code);
};

function hasReturn(node: AnyNode): boolean {
  return node.type === "ReturnStatement" || (!isFunction(node) && childrenOf(node).some(hasReturn));
}

const BUILT_INS: ReadonlyMap<string, BuiltIn> = new Map([
  ["xstate.assign", assignments],
  ["xstate.raise", raising],
  ["xstate.send", raising],
  ["xstate.choose", choosing],
  ["xstate.log", logging],
  ["xstate.enqueueActions", enqueuing],
  [
    "xstate.cancel",
    ({ config, delayed }, item) => {
      const id = config.get(item, "sendId").value;
      return typeof id === "string" ? delayed.cancel(id) : undefined;
    },
  ],
]);

function actionOf(parts: Parts, item: Item, use: Use, params?: unknown): string {
  const { config, hosts, functions } = parts;
  const { value, where } = item;
  const leaveOut = (name: string): string => {
    config.report.warn("chart-left-out", where, { name }, use.owner);
    return "";
  };
  // JSON has null where the config had a function.
  if (value === undefined) return leaveOut("function");
  if (value instanceof Code) {
    const name = hosts.standIn(value, `${use.title} action`, {});
    config.report.warn("xstate-action", where, { found: excerpt(value.text), name }, use.owner);
    return `${name}()`;
  }
  const type = config.typeOf(item);
  if (type.startsWith("xstate.")) return BUILT_INS.get(type)?.(parts, item, use, params) ?? leaveOut(type);
  return config.following("actions", item, (given) => {
    if (given && !(given.value instanceof Code)) return actionOf(parts, given, use, parts.parametersOf(item));
    const call = hosts.named(item, use.owner, {}, given?.value, functions);
    // One from another file may be an `assign`, and one that is written here may change the context in place.
    if (given?.value instanceof Code && (!isFunction(given.value.node) || changesMachine(given.value))) {
      config.report.warn(
        "xstate-action",
        where,
        { found: excerpt(given.value.text), name: call.split("(")[0]! },
        use.owner,
      );
    }
    return call;
  });
}

export function actionsOf(parts: Parts, item: Item, use: Use): string {
  const { config } = parts;
  const isAssign = ({ value }: Item): boolean => {
    const named = typeof value === "string" ? config.implementation("actions", value)?.value : value;
    return isData(named) && named.type === "xstate.assign";
  };
  const listed = config.list(item);
  const ordered = parts.assignsFirst
    ? [...listed.filter(isAssign), ...listed.filter((each) => !isAssign(each))]
    : listed;
  return ordered.reduce((code, action) => lines(code, actionOf(parts, action, use)), "");
}
