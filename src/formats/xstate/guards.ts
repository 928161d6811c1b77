// Guards, as conditions.
import { excerpt, type Noted } from "../convert/report.ts";
import { all, any, isActive, not } from "../statechart/code.ts";
import { isHistory } from "../statechart/model.ts";
import type { Item } from "./config.ts";
import type { Parts } from "./parts.ts";
import { isData } from "./source/evaluate.ts";
import { Code } from "./source/values.ts";
import type { MachineNode } from "./states.ts";
import { fitted, ifSayable } from "./terms.ts";

/** Where a guard or an action is used. */
export interface Use {
  owner: Noted;
  /** What a function that is written there is named after. */
  title: string;
}

/** The condition that the states which a value names are active: an id, a path, or an object of those. */
export function isIn(parts: Parts, item: Item, start: MachineNode): string {
  const { config, machine } = parts;
  if (item.value === undefined) return "true";
  if (isData(item.value))
    return all(config.members(item).map((each) => isIn(parts, each, machine.find(each, start, each.name))));
  const { target } = machine.find(item, start, config.text(item)!);
  return isHistory(target) ? "false" : isActive(target);
}

export function guardOf(parts: Parts, item: Item, use: Use, params?: unknown): string {
  const { config, functions, hosts } = parts;
  const { value, where } = item;
  if (value === undefined) return "true";
  const said = (code: Code, given: unknown): string | undefined =>
    ifSayable(() => fitted(functions!.result(code, given, "boolean"), "boolean"));
  const unsaid = (code: Code, name: string): void =>
    config.report.warn("xstate-guard", where, { found: excerpt(code.text), name }, use.owner);
  if (value instanceof Code) {
    const code = said(value, params);
    if (code) return code;
    const name = hosts.standIn(value, `${use.title} guard`, { returns: "boolean" });
    unsaid(value, name);
    return `${name}()`;
  }

  const type = config.typeOf(item);
  const inner = (key: string): string[] => config.list(config.get(item, key)).map((each) => guardOf(parts, each, use));
  if (type === "xstate.and") return all(inner("guards"));
  if (type === "xstate.or") return any(inner("guards"));
  if (type === "xstate.not") return not(all(inner("guard")));
  if (type === "xstate.stateIn") return isIn(parts, config.get(item, "stateValue"), parts.machine.root);

  return config.following("guards", item, (given) => {
    const own = parts.parametersOf(item);
    if (given && !(given.value instanceof Code)) return guardOf(parts, given, use, own);
    const code = given && said(given.value as Code, own);
    // One that gives a fixed answer only holds the place of the real one.
    const isStub = code === "true" || code === "false";
    if (code && !isStub) return code;
    const call = hosts.named(
      item,
      use.owner,
      { returns: "boolean", ...(isStub && { preview: code }) },
      given?.value,
      functions,
    );
    if (given && !code) unsaid(given.value as Code, call.split("(")[0]!);
    return call;
  });
}
