// A call of a subtree. What the subtree only reads is an argument of the link, and what it writes is an output. What
// the game writes has to be on the blackboard, so that call gets a copy of the subtree with the caller's names in it.
import type { LinkArguments } from "../../compiler/graph/types.ts";
import { asName } from "../convert/names.ts";
import { spell } from "../trees/draft.ts";
import type { Tree } from "./document.ts";
import { contextNames, entryIn, type Home, slotOf } from "./scope.ts";
import type { Site } from "./site.ts";
import { fromCpp, fromText, parseAs } from "./types.ts";

export interface Binding {
  args: LinkArguments;
  outputs: Record<string, string>;
  homes: Map<string, Home>;
  /** Whether no other call may use the same copy. */
  isPrivate: boolean;
}

const SHARING = ["_autoremap", "__autoremap", "__shared_blackboard"];

/** Version 3 takes a port's bare text for the name of an entry too. */
function entryNamedBy(text: string, port: string, isOld: boolean): string | undefined {
  return entryIn(text, port) ?? (isOld ? text.trim() : undefined);
}

export function bind(site: Site, callee: Tree): Binding {
  const { survey, tree } = site.scope;
  const sharesAll = SHARING.map((key) => parseAs(site.text(key) ?? "", "boolean")).includes(true);
  const isOld = survey.version === 3 && site.node.category !== "SubTreePlus";
  const declared = survey.document.palette.get(callee.name)?.ports;
  // Version 3 ignores the ports of a subtree that shares its caller's blackboard.
  const ports = new Map(isOld && sharesAll ? [] : site.rest());
  const { uses, hidesEntries } = survey.factsOf(callee);
  const binding: Binding = { args: {}, outputs: {}, homes: new Map(), isPrivate: hidesEntries };
  const args = new Map<string, string>();
  const outputs = new Map<string, string>();

  for (const [name, use] of uses) {
    const slot = slotOf(survey, callee, name);
    const port = declared?.get(name);
    slot.hint(fromCpp(port?.type));
    const text = ports.get(name) || (survey.version > 3 && !sharesAll ? port?.default : undefined);
    const isShared = sharesAll && !(survey.version > 3 && name.startsWith("_"));
    // The caller's entry that it stands for: the one that the port names, or else its namesake.
    const namesake = isShared ? name : undefined;
    const outer = text ? entryNamedBy(text, name, isOld) : namesake;
    if (outer !== undefined) {
      const entry = site.entry(outer, use);
      entry.slot.join(slot);
      if (use === "read") args.set(name, entry.code);
      else if (use === "written") outputs.set(name, entry.code);
      else
        binding.homes.set(name, { variable: entry.code, first: site.scope.sheet.blackboard.get(entry.code)?.default });
      continue;
    }
    if (text) slot.meet(fromText(text));
    if (text && fromText(text).isFraction) slot.noteFraction();
    const first = text ? parseAs(text, slot.type) : undefined;
    if (use === "shared") {
      binding.homes.set(name, { variable: site.variable(asName(`${callee.name}_${name}`)), first });
      binding.isPrivate = true;
    } else if (first !== undefined && use === "read") args.set(name, spell(first));
    else if (first !== undefined) binding.homes.set(name, { first });
  }
  survey.factsOf(tree).hidesEntries ||= binding.isPrivate;
  const nameOf = contextNames(survey, binding.homes);
  const spelt = (given: ReadonlyMap<string, string>): Record<string, string> =>
    Object.fromEntries(Array.from(given, ([name, code]) => [nameOf(name), code]));
  return { ...binding, args: spelt(args), outputs: spelt(outputs) };
}
