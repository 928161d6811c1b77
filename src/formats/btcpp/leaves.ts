// The nodes without children: built-in ones, and the game's own.

import { defaultValue, elementType, parseType } from "../../compiler/graph/value-types.ts";
import { checkSettings } from "../trees/calls.ts";
import { condition, constant, type Draft, run, spell, toSeconds } from "../trees/draft.ts";
import type { Call } from "../trees/sheet.ts";
import { equal } from "./controls.ts";
import { categoryIn, isCall, type Model } from "./document.ts";
import { entryIn } from "./scope.ts";
import type { BuiltIn, Site } from "./site.ts";
import { lookUp } from "./survey.ts";
import { convert, fromCpp, isFraction, TypeVariable, unify, type Value } from "./types.ts";

const MOST_NAMES = 20;

type Target = Value & { slot: TypeVariable };

/** Runs a statement on the entry that a port names. In version 4, a name in braces is the entry that holds the name. */
function writing(site: Site, key: string, statement: (target: Target) => string): Draft {
  const holder = site.scope.survey.version > 3 ? entryIn(site.text(key) ?? "", key) : undefined;
  const names = holder ? site.scope.survey.namesHeldBy(holder).slice(0, MOST_NAMES) : [];
  if (holder) site.warn("bt-indirect", { key: holder, choices: `"${(names[0] ? names : [holder]).join('" / "')}"` });
  if (names.length === 0) {
    const target = site.target(key);
    return target ? run(statement(target)) : site.withoutEntry(key);
  }
  const cases = names.map((name) => {
    const isNamed = equal(site.entry(holder!, "read"), { code: spell(name), type: "string" });
    return `if (${isNamed}) { ${statement(site.entry(name, "written"))} }`;
  });
  return run(cases.join(" else "));
}

const setBlackboard: BuiltIn = (site) =>
  writing(site, "output_key", (target) => {
    const value = site.value("value");
    unify(target, value);
    if (isFraction(value)) target.slot.noteFraction();
    return `${target.code} = ${convert(value, target.type)?.code}`;
  });

/** The statement that comes nearest to removing an entry. */
export function unset(site: Site, { code, type }: Target): string {
  const value = defaultValue(parseType(type));
  const used = Array.isArray(value) ? "[]" : spell(value);
  if (type !== "ref") site.warn("bt-unset", { key: code, used });
  return `${code} = ${used}`;
}

const sleep: BuiltIn = (site) => {
  // Before it was built in, many projects had a Sleep of their own.
  if (!site.node.attributes.has("msec")) return hostCall(site);
  const seconds = toSeconds(site.milliseconds("msec"));
  return seconds === 0 ? run() : { kind: "wait", seconds };
};

function leaf(build: BuiltIn): BuiltIn {
  return (site) => {
    site.expect(0, 0);
    return build(site);
  };
}

export const LEAVES: Record<string, BuiltIn> = {
  AlwaysSuccess: leaf(() => constant("success")),
  AlwaysFailure: leaf(() => constant("failure")),
  Script: leaf((site) => run(site.script("code"))),
  ScriptCondition: leaf((site) => condition(site.test("code"))),
  SetBlackboard: leaf(setBlackboard),
  UnsetBlackboard: leaf((site) => writing(site, "key", (target) => unset(site, target))),
  Sleep: leaf(sleep),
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
  // Groot writes an empty attribute for each port that is left blank.
  const text = site.text(key) || port?.default;
  const declared = fromCpp(port?.type);
  const { feeds } = site.scope.survey;
  slot.hint(declared, declared === "number" || declared === "boolean");
  if (port?.isOutput && /float|double/.test(port.type ?? "")) slot.noteFraction();

  if (port?.isOutput) {
    const name = entryIn(text ?? "", key) ?? text?.trim();
    const entry = name && Number.isNaN(Number(name)) ? site.entry(name, "shared") : undefined;
    if (entry) feeds.push([slot, entry.slot]);
    else if (name) site.refuseSetting(key, "''");
    return { name: key, type: "string", code: spell(entry?.code ?? "") };
  }
  if (!text) {
    const { type } = slot;
    const code = elementType(parseType(type)) ? "[]" : spell(defaultValue(parseType(type)));
    if (type === "number" || type === "boolean") site.warn("tree-no-setting", { key, used: code });
    return { name: key, type, code };
  }
  const value = site.value(key, text);
  if (value.slot) feeds.push([slot, value.slot]);
  else if (!convert(value, declared)) slot.meet(value);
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
