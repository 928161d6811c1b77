// The properties of custom nodes, as the arguments of host functions.
import type { Literal } from "../../compiler/graph/types.ts";
import { defaultValue, parseType } from "../../compiler/graph/value-types.ts";
import { checkSettings } from "../trees/calls.ts";
import { spell } from "../trees/draft.ts";
import type { Call, Warn } from "../trees/sheet.ts";
import type { Code } from "./built-ins.ts";
import type { Described, Project } from "./document.ts";

type Plain = "number" | "boolean" | "string";

/** For each kind of node, its properties. One that has no type has never been filled in. */
export type Signatures = Map<string, Map<string, Plain | undefined>>;

export function isPlain(value: unknown): value is number | boolean | string {
  return Number.isFinite(value) || typeof value === "boolean" || typeof value === "string";
}

export function asText(value: unknown): string {
  return typeof value === "string" ? value : JSON.stringify(value);
}

/** The editor writes `""` for a property that is left blank, whatever it is for. */
function isBlank(value: unknown): boolean {
  return (value ?? "") === "";
}

export function signaturesOf({ palette, nodes }: Project): Signatures {
  const signatures: Signatures = new Map();
  for (const { type, properties } of [...palette.values(), ...nodes]) {
    const signature = signatures.get(type) ?? new Map<string, Plain | undefined>();
    signatures.set(type, signature);
    for (const [key, value] of properties) {
      const known = signature.get(key);
      const found = isPlain(value) ? (typeof value as Plain) : "string";
      signature.set(key, isBlank(value) ? known : (known ?? found) === found ? found : "string");
    }
  }
  return signatures;
}

export function argumentsOf(node: Described, signatures: Signatures, warn: Warn<Code>): Call["args"] {
  const signature = signatures.get(node.type)!;
  checkSettings(signature.size, node);
  return Array.from(signature, ([key, type = "string"]) => {
    const given = node.properties.get(key);
    let value = given as Literal;
    if (isBlank(given)) {
      value = defaultValue(parseType(type)) as Literal;
      if (type !== "string") warn("tree-no-setting", { key, used: spell(value) });
    } else if (typeof given !== type) {
      value = asText(given);
      warn("b3-as-text", { key });
    }
    return { name: key, type, code: spell(value) };
  });
}
