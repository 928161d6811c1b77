// The nodes without children: built-in ones, and the game's own.

import { defaultValue, elementType, parseType } from "../../compiler/graph/value-types.ts";
import { checkSettings } from "../trees/calls.ts";
import { condition, constant, type Draft, run, spell, toSeconds } from "../trees/draft.ts";
import type { Call } from "../trees/sheet.ts";
import { categoryIn, isCall, type Model } from "./document.ts";
import { entryIn } from "./scope.ts";
import type { BuiltIn, Site } from "./site.ts";
import { lookUp } from "./survey.ts";
import { convert, fromCpp, TypeVariable, unify } from "./types.ts";

function withoutKey(site: Site, key: string): Draft {
  site.warn("bt-no-entry", { key });
  return run();
}

const setBlackboard: BuiltIn = (site) => {
  const [value, target] = [site.value("value"), site.target("output_key")];
  if (!target) return withoutKey(site, "output_key");
  unify(target, value);
  return run(`${target.code} = ${convert(value, target.type)?.code}`);
};

const unsetBlackboard: BuiltIn = (site) => {
  const target = site.target("key");
  if (!target) return withoutKey(site, "key");
  const value = defaultValue(parseType(target.type));
  // An expression has no way to write a list.
  if (Array.isArray(value)) {
    site.refuseSetting("key", "''");
    return run();
  }
  site.warn("bt-unset", { key: target.code, used: spell(value) });
  return run(`${target.code} = ${spell(value)}`);
};

const sleep: BuiltIn = (site) => {
  // Before it was built in, many projects had a Sleep of their own.
  if (!site.node.attributes.has("msec")) return hostCall(site);
  const seconds = toSeconds(site.milliseconds("msec"));
  return seconds === 0 ? run() : { kind: "wait", seconds };
};

export const LEAVES: Record<string, BuiltIn> = {
  AlwaysSuccess: () => constant("success"),
  AlwaysFailure: () => constant("failure"),
  Script: (site) => run(site.script("code")),
  ScriptCondition: (site) => condition(site.test("code")),
  SetBlackboard: setBlackboard,
  UnsetBlackboard: unsetBlackboard,
  Sleep: sleep,
};

function describePorts(model: Model | undefined): string {
  const lines = Array.from(model?.ports ?? [], ([name, { isOutput, description }]) => {
    const text = [isOutput && "The name of the blackboard variable to write.", description].filter(Boolean).join(" ");
    return text && `${name}: ${text}`;
  });
  return lines.filter(Boolean).join("\n");
}

function argument(site: Site, key: string, slot: TypeVariable, model: Model | undefined): Call["args"][number] {
  const port = model?.ports.get(key);
  const text = site.text(key) ?? port?.default;
  const declared = fromCpp(port?.type);
  const { feeds } = site.scope.survey;
  slot.hint(declared, declared === "number" || declared === "boolean");

  if (port?.isOutput) {
    const name = entryIn(text ?? "", key) ?? text?.trim();
    const entry = name && Number.isNaN(Number(name)) ? site.entry(name, "shared") : undefined;
    if (entry) feeds.push([slot, entry.slot]);
    else if (name) site.refuseSetting(key, "''");
    return { name: key, type: "string", code: spell(entry?.code ?? "") };
  }
  // Groot writes an empty attribute for each port that is left blank.
  if (!text) {
    const type = elementType(parseType(slot.type)) ? "ref" : slot.type;
    const code = spell(defaultValue(parseType(type)));
    if (type === "number" || type === "boolean") site.warn("tree-no-setting", { key, used: code });
    return { name: key, type, code };
  }
  const value = site.value(key, text);
  if (value.slot) feeds.push([slot, value.slot]);
  else if (!convert(value, declared)) slot.hint(value.type);
  const { type, code } = convert(value, slot.type) ?? value;
  return { name: key, type, code };
}

/** A custom leaf, or a call of a tree that the file lacks. Every use passes all the ports that any use has. */
export function hostCall(site: Site): Draft {
  const { node, warn } = site;
  const { survey, sheet } = site.scope;
  const model = survey.document.palette.get(node.type);
  const isCondition = survey.isCondition(node);
  const isFirst = !survey.introduced.has(node.type);
  survey.introduced.add(node.type);
  const given = site.rest().filter(([key]) => !/^__?(?:autoremap|shared_blackboard)$/.test(key));

  if (isCall(node)) warn("tree-missing");
  else if (isFirst && !categoryIn(survey.document, node)) {
    warn(isCondition ? "tree-guessed-condition" : "tree-guessed-task");
  }
  const ports = lookUp(survey.ports, node.type, () => new Map<string, TypeVariable>());
  for (const key of [...(model?.ports.keys() ?? []), ...given.map(([key]) => key)])
    lookUp(ports, key, () => new TypeVariable());
  checkSettings(ports.size, node);
  if (given.some(([key, text]) => !model?.ports.has(key) && entryIn(text, key)) && !survey.undirected.has(node.type)) {
    survey.undirected.add(node.type);
    warn("bt-inputs");
  }
  const args = Array.from(ports, ([key, slot]) => argument(site, key, slot, model));
  return sheet.call({ type: node.type, isCondition, note: describePorts(model), args }, warn);
}
