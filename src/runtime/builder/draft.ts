// Turns what a builder has collected into a graph's JSON, with each function replaced by a call of a host function.

import { codeKindOfKey } from "../../compiler/graph/code-keys.ts";
import { unicodePattern } from "../../compiler/graph/letters.ts";
import { listParameters } from "../../compiler/graph/parameters.ts";
import type { HostDeclaration } from "../../compiler/graph/types.ts";
import { isRecord, own } from "../../compiler/graph/values.ts";
import { isName } from "../../compiler/language/tokens.ts";
import type { Binding, Host } from "../api.ts";

const NOT_LETTERS = /* @__PURE__ */ unicodePattern("[^\\p{L}\\p{N}_]+", "(?:(?!\\w)[\\s\\0-\\x7f])+", "gu");
const FIRST_DIGIT = /* @__PURE__ */ unicodePattern("^\\p{N}", "^\\d");

/** The keys of a node, a transition or a timer as they were given, functions included. */
export type Draft = Record<string, unknown>;

/**
 * The built-in names that a game's function does not take. It hides any other, such as `count`, and so keeps the name
 * that snapshots and the graph's own code know it by.
 */
const KEPT_NAMES = `abs min max clamp floor ceil round sqrt pow vec length distance random chance active
  log raise finish fail`;

const RETURNS = { condition: "boolean", number: "number", task: "task" } as const;

export function append(draft: Draft, key: string, item: Draft): void {
  draft[key] ??= [];
  (draft[key] as Draft[]).push(item);
}

function unused(base: string, isTaken: (name: string) => boolean, separator: string): string {
  let name = base;
  for (let number = 2; isTaken(name); number++) name = base + separator + number;
  return name;
}

function idsIn(draft: unknown, ids: Set<string>): Set<string> {
  if (!isRecord(draft)) return ids;
  if (typeof draft.id === "string") ids.add(draft.id);
  for (const child of [draft.tree, draft.child, draft.children].flat()) idsIn(child, ids);
  return ids;
}

export class Lowering {
  readonly declared: Map<string, HostDeclaration>;
  readonly host: Map<string, Host[string]>;
  readonly bind = new Map<string, Binding>();
  private readonly ids: Set<string>;
  private readonly reserved: ReadonlySet<string>;

  constructor(
    root: Draft,
    declared: ReadonlyMap<string, HostDeclaration>,
    host: ReadonlyMap<string, Host[string]>,
    defined: Iterable<string>,
  ) {
    this.declared = new Map(declared);
    this.host = new Map(host);
    this.ids = idsIn(root, new Set());
    this.reserved = new Set([...defined, ...KEPT_NAMES.split(/\s+/)]);
  }

  /** Declares the function, under its own name if it has one, and returns the text that calls it. */
  private callOf(code: Host[string], owner: string, key: string, declaration: HostDeclaration): string {
    const ownName = typeof code === "function" && code.name !== key && code.name !== "call" ? code.name : "";
    const base = isName(ownName) ? ownName : `${owner}_${key}`.replace(NOT_LETTERS, "_").replace(FIRST_DIGIT, "_$&");
    const isSame = (name: string): boolean =>
      this.host.get(name) === code && JSON.stringify(this.declared.get(name)) === JSON.stringify(declaration);
    const name = unused(base, (each) => this.reserved.has(each) || (this.declared.has(each) && !isSame(each)), "_");
    this.declared.set(name, declaration);
    this.host.set(name, code);
    return `${name}(${listParameters(declaration.params)
      .map((each) => each.name)
      .join(", ")})`;
  }

  private argument(given: unknown, owner: string, name: string): unknown {
    const { call, returns = "number" } = isRecord(given) ? given : { call: given };
    return typeof call === "function"
      ? this.callOf(call as Host[string], owner, name, { returns } as HostDeclaration)
      : given;
  }

  private value(given: unknown, key: string, owner: string, params: HostDeclaration["params"]): unknown {
    if (typeof given === "function" || (key === "task" && isRecord(given))) {
      const returns = own(RETURNS, codeKindOfKey(key) ?? "");
      return this.callOf(given as Host[string], owner, key, {
        ...(key === "when" && params && { params }),
        ...(returns && { returns }),
      });
    }
    switch (key) {
      case "tree":
      case "child":
        return this.node(given as Draft);
      case "children":
        return (given as Draft[]).map((child) => this.node(child));
      case "transitions":
      case "timers":
      case "listen":
        return (given as Draft[]).map((item) => this.keys(item, item.to ? `${owner}_to_${item.to}` : owner));
      case "in":
        return this.argument(given, owner, key);
      case "args":
        return Object.fromEntries(
          Object.entries(given as Draft).map(([name, each]) => [name, this.argument(each, owner, name)]),
        );
      default:
        return JSON.parse(JSON.stringify(given));
    }
  }

  keys(draft: Draft, owner: string): Draft {
    const given = Object.entries(draft).filter(([, value]) => value !== undefined);
    const params = draft.params as HostDeclaration["params"];
    return Object.fromEntries(given.map(([key, value]) => [key, this.value(value, key, owner, params)]));
  }

  /** A tree node without an id is named after its kind. */
  node({ id: givenId, bind, ...rest }: Draft): Draft {
    const kind = String(rest.kind);
    const id =
      (givenId as string | undefined) ??
      unused(kind[0]!.toUpperCase() + kind.slice(1), (each) => this.ids.has(each), " ");
    this.ids.add(id);
    if (bind) this.bind.set(id, bind as Binding);
    return { id, ...this.keys(rest, id) };
  }
}
