// Finds the machines in a source file, and what its TypeScript types say about their fields.
import type { AnyNode, CallExpression, Program } from "acorn";
import type { ValueType } from "../../../compiler/graph/types.ts";
import { Names } from "../../convert/names.ts";
import type { Neighbours } from "../../convert/neighbours.ts";
import { excerpt } from "../../convert/report.ts";
import { positionsIn } from "../../statewood/position.ts";
import { Blueprint, type Data, Evaluator, isData } from "./evaluate.ts";
import { bare, childrenOf, isFunction, parseSource, type TypeNode, type XStateReporter } from "./syntax.ts";
import { Code, Input, Scope, type SourceFile } from "./values.ts";

const MAKES_MACHINE = /^(?:createMachine|Machine|provide|withConfig|withContext)$/;
const CHANGES_LIST = /^(?:push|pop|shift|unshift|splice|sort|reverse|fill)$/;
const ALIAS = /\b(?:createMachine|Machine)\s+as\s+([\w$]+)/g;
const SUFFIXES = [".ts", ".tsx", ".js", ".mjs", ".jsx", "/index.ts", "/index.js"];
const KEYWORDS: Record<string, ValueType> = {
  TSNumberKeyword: "number",
  TSStringKeyword: "string",
  TSBooleanKeyword: "boolean",
};

type Found = [name: string, node: AnyNode, scope: Scope];

function typeOf(node: TypeNode | undefined): ValueType | undefined {
  if (node?.type === "TSLiteralType")
    return typeof (node.literal as { value: unknown }).value === "string" ? "string" : undefined;
  if (node?.type === "TSArrayType") {
    const item = typeOf(node.elementType as TypeNode) ?? "ref";
    return ["number", "string", "ref"].includes(item) ? `${item}[]` : undefined;
  }
  if (node?.type !== "TSUnionType") return node && KEYWORDS[node.type];
  const types = new Set((node.types as TypeNode[]).filter(({ type }) => !/Null|Undefined/.test(type)).map(typeOf));
  return types.size === 1 ? [...types][0] : undefined;
}

/** A Vue or Svelte component as its scripts alone, each on its own lines. */
function scriptsOf(text: string): string {
  if (!/^\s*<(?:script|template|!--)/.test(text)) return text;
  const parts = text.split(/<script\b[^>]{0,200}>|<\/script>/);
  return parts.map((part, at) => (at % 2 === 1 ? part : part.replace(/.+/g, ""))).join("");
}

/** The object that a statement changes in place, as `states.idle = …` and `list.push(…)` do. */
function changedBy(node: AnyNode): AnyNode | undefined {
  const callee = node.type === "CallExpression" && node.callee.type === "MemberExpression" ? node.callee : undefined;
  const method = callee?.property.type === "Identifier" ? callee.property.name : "";
  if (method === "assign" && node.type === "CallExpression" && node.arguments[0]?.type === "Identifier")
    return node.arguments[0];
  const isInPlace = node.type === "UpdateExpression" || (node.type === "UnaryExpression" && node.operator === "delete");
  const changer = CHANGES_LIST.test(method) ? callee : undefined;
  const member = node.type === "AssignmentExpression" ? node.left : isInPlace ? node.argument : changer;
  return member?.type === "MemberExpression" ? member.object : undefined;
}

export class Source {
  readonly evaluator: Evaluator;
  /** By the names of their variables. */
  readonly machines = new Map<string, Blueprint>();
  /** The type that the file gives fields of this name, if it always gives the same. */
  readonly fieldTypes = new Map<string, ValueType | undefined>();
  private readonly names = new Names();
  private readonly modules = new Map<string, Scope>();
  private readonly neighbours: Neighbours;
  private readonly report: XStateReporter;
  /** Objects that look like a config, for a file that makes no machine of them. */
  private readonly configs: [name: string, read: () => unknown][] = [];

  constructor(text: string, neighbours: Neighbours, report: XStateReporter) {
    this.neighbours = neighbours;
    this.report = report;
    this.evaluator = new Evaluator(report);
    // A config that is pasted by itself would be read as a block.
    const isBare = /^\s*(?:\/\/.*\n\s*)*\{/.test(text);
    this.module(neighbours.own, isBare ? `(${text.replace(/[;,]\s*$/, "")}\n)` : scriptsOf(text), true);
    for (const [name, read] of this.machines.size === 0 ? this.configs : []) {
      this.machines.set(this.names.claim(name), new Blueprint(read(), []));
    }
  }

  private module(path: string, text: string, isOwn: boolean): Scope {
    const positionOf = positionsIn(text);
    const file: SourceFile = {
      path,
      text,
      whereOf: (offset) => ({ ...positionOf(offset), ...(!isOwn && { file: path }) }),
    };
    const program = parseSource(text, this.report, file.whereOf);
    const scope = new Scope(file);
    this.modules.set(path, scope);
    this.declareModule(program, scope);
    this.walk(program, scope, isOwn);
    return scope;
  }

  private declareModule(program: Program, scope: Scope): void {
    this.evaluator.declare(program.body, scope);
    for (const statement of program.body) {
      if (statement.type === "ExportDefaultDeclaration")
        scope.declare("default", () => this.evaluator.value(statement.declaration, scope));
      if (statement.type !== "ImportDeclaration" && statement.type !== "ExportNamedDeclaration") continue;
      for (const specifier of statement.source ? statement.specifiers : []) {
        const isExport = specifier.type === "ExportSpecifier";
        const theirs = isExport ? specifier.local : "imported" in specifier ? specifier.imported : undefined;
        const name = theirs && "name" in theirs ? theirs.name : "default";
        const ours = (isExport ? specifier.exported : specifier.local) as { name: string };
        scope.declare(ours.name, () => {
          const read =
            specifier.type === "ImportNamespaceSpecifier"
              ? undefined
              : this.imported(String(statement.source!.value), scope)?.find(name);
          return read ? read() : new Code(specifier, scope, theirs ? name : ours.name);
        });
      }
    }
  }

  /** A file of the same project, such as one with the names of its events. */
  private imported(written: string, { file }: Scope): Scope | undefined {
    for (const suffix of written.startsWith(".") ? SUFFIXES : []) {
      const found = this.neighbours.find(written.replace(/\.[mc]?[jt]sx?$/, "") + suffix, file.path);
      if (!found) continue;
      // Another machine is left out, and can still be imported by itself.
      if (found.text && !found.text.includes("createMachine")) this.neighbours.used.add(found.path);
      return this.modules.get(found.path) ?? this.module(found.path, found.text!, false);
    }
    return undefined;
  }

  /** With a queue, since a long sum is as deep as it is long. */
  private walk(program: Program, top: Scope, isOwn: boolean): void {
    const { evaluator } = this;
    const aliases = new Set(Array.from(top.file.text.matchAll(ALIAS), ([, alias]) => alias));
    const found: Found[] = [];
    const calls: Found[] = [];
    const changes: [object: AnyNode, change: Code][] = [];
    const pending: [AnyNode, Scope, string | undefined, boolean][] = [[program, top, undefined, isOwn]];
    for (let next = pending.pop(); next; next = pending.pop()) {
      let [node, scope, name, isSought] = next;
      this.noteType(node as unknown as TypeNode);
      if (isFunction(node) || node.type === "BlockStatement") scope = scope.inner();
      const inner = scope;
      if (isFunction(node)) for (const each of node.params) evaluator.bind(each, () => new Input(each, inner), inner);
      if (node.type === "BlockStatement") evaluator.declare(node.body, scope);
      if ("id" in node && node.id?.type === "Identifier") name = node.id.name;
      const callee = node.type === "CallExpression" ? bare(node.callee) : undefined;
      const called = callee?.type === "MemberExpression" ? callee.property : callee;
      if (isSought && called?.type === "Identifier" && (MAKES_MACHINE.test(called.name) || aliases.has(called.name))) {
        found.push([name ?? "machine", node, scope]);
        isSought = false;
      } else if (isSought && this.isConfig(node)) {
        const config = node;
        this.configs.push([name ?? "machine", () => evaluator.value(config, inner)]);
        isSought = false;
      }
      if (isSought && callee?.type === "Identifier") calls.push([name ?? "machine", node, scope]);
      const changed = isSought && changedBy(node);
      if (changed) changes.push([changed, new Code(node, scope)]);
      for (const child of childrenOf(node).reverse()) pending.push([child, scope, name, isSought]);
    }
    for (const [object, { node, scope, text }] of changes) {
      const value = evaluator.value(object, scope);
      if (isData(value) || Array.isArray(value))
        this.report.warn("xstate-change", scope.file.whereOf(node.start), { found: excerpt(text) });
    }
    for (const each of found) {
      // A function that makes a machine gets the arguments that the file calls it with.
      const made = each[2] === top ? [] : this.machinesOf(calls.filter((call) => this.leadsTo(call, each[1])));
      for (const [name, machine] of made.length > 0 ? made : this.machinesOf([each]))
        this.machines.set(this.names.claim(name), machine);
    }
  }

  private machinesOf(found: readonly Found[]): [name: string, machine: Blueprint][] {
    return found.flatMap(([name, node, scope]): [string, Blueprint][] => {
      const machine = this.evaluator.value(node, scope);
      return machine instanceof Blueprint && machine.config !== undefined ? [[name, machine]] : [];
    });
  }

  /** Whether a call is of the function that `inner` is written in. */
  private leadsTo([, call, scope]: Found, inner: AnyNode): boolean {
    const callee = this.evaluator.value((call as CallExpression).callee, scope);
    if (!(callee instanceof Code) || !isFunction(callee.node) || callee.scope.file !== scope.file) return false;
    return callee.node.start <= inner.start && inner.end <= callee.node.end;
  }

  private isConfig(node: AnyNode): boolean {
    const keys = node.type === "ObjectExpression" ? node.properties : [];
    return keys.some(
      (each) =>
        each.type === "Property" &&
        /^["']?states["']?$/.test(("name" in each.key ? each.key.name : (each.key as { raw?: string }).raw) ?? ""),
    );
  }

  private noteType(node: TypeNode): void {
    // A field has its type in a declaration, or in a cast: `items: [] as string[]`.
    const value = node.type === "Property" ? (node.value as TypeNode) : undefined;
    const cast = value?.type === "TSAsExpression" ? typeOf(value.typeAnnotation as TypeNode) : undefined;
    const name = (cast || node.type === "TSPropertySignature") && (node.key as { name?: string }).name;
    if (!name) return;
    const type = cast ?? typeOf((node.typeAnnotation as TypeNode | undefined)?.typeAnnotation as TypeNode | undefined);
    this.fieldTypes.set(name, this.fieldTypes.has(name) && this.fieldTypes.get(name) !== type ? undefined : type);
  }
}

/** The guards, actions or delays that a machine is given, by name. */
export function implementations({ sources }: Blueprint, kind: "guards" | "actions" | "delays"): Map<string, Data> {
  const holders = sources
    .filter(isData)
    .map((each) => each[kind])
    .filter(isData);
  return new Map(holders.flatMap((holder) => Object.keys(holder).map((name) => [name, holder])));
}
