import type { Amount, Result, ValueType } from "../../compiler/graph/types.ts";
import { quote } from "../../compiler/language/tokens.ts";
import { excerpt } from "../convert/report.ts";
import { type Draft, run } from "../trees/draft.ts";
import type { Warn } from "../trees/sheet.ts";
import type { Node } from "./document.ts";
import { refusals } from "./messages.ts";
import { type Code, entryIn, type Scope } from "./scope.ts";
import { translate } from "./scripts.ts";
import type { Use } from "./survey.ts";
import { bracketed, convert, fromText, parseAs, type TypeVariable, type Value } from "./types.ts";

/** The result that has the same effect on a node's parent as SKIPPED would, if there is one. */
export type Skip = Result | undefined;

export interface Converted {
  draft: Draft;
  canSkip: boolean;
}

/** One node of the file, as the code that converts it sees it. */
export class Site {
  /** Whether the original can end as SKIPPED. */
  canSkip = false;
  readonly node: Node;
  readonly scope: Scope;
  readonly skip: Skip;
  readonly warn: Warn<Code>;
  private readonly convertNode: (node: Node, skip: Skip) => Converted;
  private readonly unread: Set<string>;

  constructor(node: Node, scope: Scope, skip: Skip, warn: Warn<Code>, convertNode: Site["convertNode"]) {
    this.node = node;
    this.scope = scope;
    this.skip = skip;
    this.warn = warn;
    this.convertNode = convertNode;
    this.unread = new Set(node.attributes.keys());
  }

  /** The children, for a parent that has no result to stand for their being skipped. */
  children(least: number, most = least): Draft[] {
    this.expect(least, most);
    return this.node.children.map((child) => this.convertNode(child, undefined).draft);
  }

  /** The only child. If that is skipped, so is this node. */
  child(skip: Skip): Draft {
    this.expect(1, 1);
    return this.branch(0, skip);
  }

  branch(at: number, skip: Skip): Draft {
    const { draft, canSkip } = this.convertNode(this.node.children[at]!, skip);
    this.canSkip ||= canSkip;
    return draft;
  }

  /** The only child, for a node that goes on after its being skipped as after `result`. */
  absorbing(result: Result): Draft {
    this.expect(1, 1);
    return this.convertNode(this.node.children[0]!, result).draft;
  }

  /** The two children of a child that only holds them. */
  pair(holder: Node): [Draft, Draft] {
    const { type, children } = holder;
    if (children.length !== 2)
      throw refusals.refusal("bt-children", holder, { name: type, count: children.length, expected: 2 });
    return children.map((child) => this.convertNode(child, undefined).draft) as [Draft, Draft];
  }

  plainBranch(at: number): Draft {
    return this.convertNode(this.node.children[at]!, undefined).draft;
  }

  /** Children that run in turn while they give `goesOn`. If all are skipped, so is this node. */
  series(goesOn: Result, nodes = this.node.children): Draft[] {
    const children = nodes.map((child) => this.convertNode(child, goesOn));
    this.canSkip = children.length > 0 && children.every((child) => child.canSkip);
    if (this.canSkip && this.skip !== goesOn) this.warn("bt-skipped", { result: goesOn });
    return children.map((child) => child.draft);
  }

  /** The result to give where the original gives SKIPPED. */
  skipped(): Result {
    this.canSkip = true;
    if (!this.skip) this.warn("bt-skipped", { result: "success" });
    return this.skip ?? "success";
  }

  expect(least: number, most: number): void {
    const count = this.node.children.length;
    if (count >= least && count <= most) return;
    const expected = least === most ? least : most === Infinity ? `${least}+` : `${least}–${most}`;
    throw refusals.refusal("bt-children", this.node, { name: this.node.type, count, expected });
  }

  /** A free name for a context variable. */
  variable(name: string): string {
    return this.scope.sheet.forest.variables.claim(name);
  }

  text(key: string): string | undefined {
    this.unread.delete(key);
    return this.node.attributes.get(key);
  }

  unreadKeys(): string[] {
    return [...this.unread];
  }

  /** What a node does whose port names no entry. */
  withoutEntry(key: string): Draft {
    this.warn("bt-no-entry", { key });
    return run();
  }

  /** The attributes that nothing has asked for yet. */
  rest(): [string, string][] {
    return Array.from([...this.unread], (key) => [key, this.text(key)!]);
  }

  entry(name: string, use: Use): Value & { slot: TypeVariable } {
    return this.scope.entry(name, use, this.warn);
  }

  /** The entry that a port names, with or without braces. */
  target(key: string): (Value & { slot: TypeVariable }) | undefined {
    const text = this.text(key)?.trim();
    return text ? this.entry(entryIn(text, key) ?? text, "written") : undefined;
  }

  value(key: string, text = this.text(key) ?? ""): Value {
    const name = entryIn(text, key);
    return name === undefined ? fromText(text) : this.entry(name, "read");
  }

  /** A port that is a number or a boolean. Without `isOptional`, the original has no default for it. */
  setting<Plain extends number | boolean>(key: string, usual: Plain, isOptional = true): Plain | string {
    const type = typeof usual as ValueType;
    const found = this.text(key)?.trim() ?? "";
    if (found === "") {
      if (!isOptional) this.warn("tree-no-setting", { key, used: String(usual) });
      return usual;
    }
    const value = this.value(key, found);
    value.slot?.hint(type, true);
    const converted = convert(value, type);
    const result = value.slot ? converted && bracketed(converted) : (parseAs(found, type) as Plain | undefined);
    if (result === undefined) this.refuseSetting(key, usual);
    return result ?? usual;
  }

  milliseconds(key: string): Amount {
    const amount = this.setting<number>(key, 0, false);
    return typeof amount === "number" ? Math.max(0, amount) : amount;
  }

  /** A port that names a status. */
  status(key: string, usual: string): string {
    const found = this.text(key)?.trim() || usual;
    if (/^(?:SUCCESS|FAILURE|RUNNING|SKIPPED)$/.test(found)) return found;
    this.refuseSetting(key, usual);
    return usual;
  }

  refuseSetting(key: string, used: Amount | boolean): void {
    this.warn("tree-bad-setting", { key, found: excerpt(this.text(key) ?? ""), used: String(used) });
  }

  /** The script in an attribute, as statements or as a condition; "" if there is none. */
  script(key: string, isTest = false): string {
    const script = this.text(key)?.trim();
    return script ? this.translate(script, isTest) : "";
  }

  translate(script: string, isTest: boolean): string {
    const { scope, warn } = this;
    const code = translate(script, isTest, {
      read: (name) => (scope.survey.isEnum(name) ? scope.enumValue(name, warn) : this.entry(name, "read")),
      write: (name) => this.entry(name, "written"),
    });
    if (code !== undefined) return code;
    const declaration = { params: { code: "string" as const }, ...(isTest && { returns: "boolean" as const }) };
    const host = scope.sheet.declare(isTest ? "testScript" : "runScript", declaration, warn);
    warn("bt-script", { found: excerpt(script), host });
    return `${host}(${quote(script)})`;
  }

  /** A condition that the node cannot do without. */
  test(key: string): string {
    const code = this.script(key, true);
    if (!code) this.warn("tree-no-setting", { key, used: "false" });
    return code || "false";
  }
}

export type BuiltIn = (site: Site) => Draft;
