// Finds text that was meant to be worked out. A context value is never an expression.

import { isTypedEntry } from "../../../compiler/graph/context.ts";
import { show } from "../../../compiler/graph/report.ts";
import type { ContextEntry, Graph, Literal } from "../../../compiler/graph/types.ts";
import {
  defaultValue,
  printType,
  readType,
  STRING,
  type Type,
  UNKNOWN,
  writtenType,
} from "../../../compiler/graph/value-types.ts";
import { own } from "../../../compiler/graph/values.ts";
import { Binder } from "../../../compiler/language/binder.ts";
import { BUILTIN_FUNCTIONS, BUILTIN_VALUES } from "../../../compiler/language/builtins.ts";
import type { Expression, Variable } from "../../../compiler/language/code.ts";
import { tokenize } from "../../../compiler/language/tokens.ts";
import { operandsOf, partsOf } from "../../../compiler/language/walk.ts";
import { compile } from "../../../compiler/plan/compile.ts";
import { type ContextChain, findContext, type PlanNode } from "../../../compiler/plan/plan.ts";
import { Model } from "../../model/model.ts";
import { definedNames } from "../../names/names.ts";
import { isLiteral } from "../../scenarios/cues.ts";
import type { Draft } from "../finding.ts";
import { type Fix, fixOn } from "../fixes.ts";

/** Built-in values that are also everyday words, as for a sound called "tick". */
const PLAIN_WORDS: readonly string[] = ["time", "tick"];

interface Uses {
  /** Something that takes only text is given it. */
  asText: Set<Variable>;
  /** It is compared with a literal or assigned one, so its text is one of several modes. */
  asMode: Set<Variable>;
}

function usesOf(model: Model): Uses {
  const uses: Uses = { asText: new Set(), asMode: new Set() };
  const variablesIn = (list: readonly Expression[]): Variable[] =>
    list.flatMap((each) => (each.op === "variable" ? each.variable : []));
  const parts = new Set<Expression>();
  for (const { expression } of model.expressions) partsOf(expression, parts);
  const logged = new Set(model.statements.flatMap(({ statement }) => (statement.op === "log" ? statement.args : [])));
  for (const part of parts) {
    if (part.op === "variable" && !logged.has(part)) uses.asText.add(part.variable);
    const compared = part.op === "chain" && part.type.kind === "boolean" ? operandsOf(part) : [];
    if (compared.some(({ op }) => op === "constant")) for (const each of variablesIn(compared)) uses.asMode.add(each);
  }
  for (const { statement } of model.statements) {
    if (statement.op !== "assign") continue;
    uses.asText.add(statement.variable);
    if (statement.value.op === "constant") uses.asMode.add(statement.variable);
  }
  return uses;
}

/** The names and calls in the text, if it is an expression at all. */
function namesIn(text: string): { text: string; isCall: boolean }[] | undefined {
  const { fault, calls, references } = new Binder({}).bind(text, UNKNOWN);
  if (fault) return undefined;
  const callees = new Set(Array.from(calls.keys(), ({ callee }) => callee.start));
  return references
    .filter(({ symbol: { origin } }) => origin !== "field" && origin !== "event" && origin !== "node")
    .map(({ symbol, start }) => ({ text: symbol.name, isCall: callees.has(start) }));
}

class ContextText {
  private readonly model: Model;
  private readonly uses: Uses;
  private readonly functions: Set<string>;
  private readonly conditions: Set<string>;

  constructor(model: Model) {
    const { plan, subject } = model;
    this.model = model;
    this.uses = usesOf(model);
    this.conditions = new Set(subject.graphs.flatMap(definedNames));
    const hosts = plan.hosts.map(({ name }) => name);
    this.functions = new Set([...this.conditions, ...hosts, ...Object.keys(BUILTIN_FUNCTIONS)]);
  }

  private read(chain: ContextChain | undefined, name: string): Expression | undefined {
    const variable = this.model.plan.blackboard.get(name);
    return findContext(chain, name) ?? (variable && { op: "variable", variable, type: readType(variable.type) });
  }

  /** The type that a name would have in the text of the entry `self`, which cannot mean itself. */
  private typeOfName(chain: ContextChain | undefined, name: string, self?: string): Type | undefined {
    const builtin = PLAIN_WORDS.includes(name) ? undefined : own<Type>(BUILTIN_VALUES, name);
    const named = this.conditions.has(name) ? UNKNOWN : builtin;
    return this.read(name === self ? chain?.outer : chain, name)?.type ?? named;
  }

  /** The text is more than one name, and would be an expression here. */
  private spellsExpression(chain: ContextChain | undefined, text: string, self?: string): boolean {
    const names = namesIn(text) ?? [];
    const isKnown = ({ text: name, isCall }: (typeof names)[number]): boolean =>
      isCall
        ? this.functions.has(name)
        : name === self || PLAIN_WORDS.includes(name) || this.typeOfName(chain, name) !== undefined;
    return names.length > 0 && names[0]!.text !== text.trim() && names.every(isKnown);
  }

  /** A word that happens to be a name too is meant as text where that name's value could not take its place. */
  private spellsName(chain: ContextChain, variable: Variable): boolean {
    const type = this.typeOfName(chain, (variable.initial as string).trim(), variable.name);
    return type !== undefined && !(type.kind === "string" ? this.uses.asMode : this.uses.asText).has(variable);
  }

  /** Compiles the text in a graph of its own, where what never changes is const, to learn its type and value. */
  private workOut(chain: ContextChain, { name, initial }: Variable): { type: Type; value: unknown } | undefined {
    const text = initial as string;
    const names = namesIn(text);
    if (!names) return undefined;
    const declared = names.flatMap(({ text: each }) => {
      const read = this.read(each === name ? chain.outer : chain, each);
      // A variant or the spawn may give a const of the blackboard another value.
      const value = read?.op === "variable" && read.variable.node ? this.model.fixed(read) : undefined;
      return read
        ? [[each, { type: printType(read.type), ...(isLiteral(value) && { const: true, default: value }) }]]
        : [];
    });
    const graph = { statewood: 1, blackboard: Object.fromEntries(declared), root: { id: "R", enter: `log(${text})` } };
    const { plan } = compile(graph);
    const model = plan && new Model({ plan, graphs: [graph as Graph] });
    const expression = model?.expressions[0]?.expression;
    return expression && { type: expression.type, value: model.fixed(expression) };
  }

  private fixes(node: PlanNode, chain: ContextChain, variable: Variable): Fix[] {
    const { name, initial: text } = variable;
    const result = this.workOut(chain, variable);
    if (!result || (result.type.kind !== "string" && this.uses.asText.has(variable))) return [];
    const given = (value: Literal): Record<string, ContextEntry> => ({ ...node.written.context, [name]: value });
    const { type, value } = result;
    if (isLiteral(value) && value !== text && writtenType(value) === printType(type))
      return fixOn(node, "value", { context: given(value) }, { values: { value: JSON.stringify(value) } });
    const blank = defaultValue(type);
    const hasEnter = node.kind === "state" || node.kind === "action";
    // An assignment that read its own variable would build on its last result at each entry.
    if (
      !hasEnter ||
      writtenType(blank) !== printType(type) ||
      namesIn(text as string)!.some((each) => each.text === name)
    )
      return [];
    const enter = [`${name} = ${text}`, node.written.enter].filter(Boolean).join("; ");
    return fixOn(node, "assign", { context: given(blank), enter });
  }

  private entry(node: PlanNode, chain: ContextChain, variable: Variable): Draft[] {
    const { name, initial: text } = variable;
    // One that says that it is a string is meant as text.
    if (typeof text !== "string" || isTypedEntry(own(node.written.context, name))) return [];
    // Nor is a variant's value at fault, and a fix would replace the node's own.
    if (this.model.plan.variants.length > 0 && (own(node.written.context, name) ?? text) !== text) return [];
    const hidden = this.read(chain.outer, name)?.type ?? STRING;
    if (hidden.kind === "string" && !this.spellsExpression(chain, text, name) && !this.spellsName(chain, variable))
      return [];
    // The root of a linked tree's file is no node of the plan, but its context is that of the tree.
    const owner = variable.node!.split("/").at(-1)!;
    return [
      {
        key: hidden.kind === "string" ? "context-text" : "context-text.hides",
        at: node,
        place: { ...node.place, node: owner },
        path: ["context", name],
        values: { name: `"${name}"`, text: show(text), type: printType(hidden) },
        fixes: this.fixes(node, chain, variable),
      },
    ];
  }

  /** An argument is an expression, so a second pair of quotes makes it text again. */
  private argument(link: PlanNode, name: string, written: unknown): Draft[] {
    const [token, ...others] = typeof written === "string" ? tokenize(written) : [];
    const text = token?.kind === "string" && others.length === 0 ? token.text.slice(1, -1) : "";
    if (!this.spellsExpression(link.context, text)) return [];
    return [{ key: "context-text.argument", at: link, path: ["args", name], values: { text: show(text) } }];
  }

  findings(): Draft[] {
    const seen = new Set<ContextChain>();
    // An output is a variable that was met further out.
    const known = new Set(this.model.plan.blackboard.values());
    return this.model.plan.nodes.flatMap((node) => {
      const drafts = Object.entries(node.written.args ?? {}).flatMap(([name, given]) =>
        this.argument(node, name, given),
      );
      for (let chain = node.context; chain && !seen.has(chain); chain = chain.outer) {
        seen.add(chain);
        for (const entry of chain.entries.values()) {
          if (entry.op !== "variable" || known.has(entry.variable)) continue;
          known.add(entry.variable);
          drafts.push(...this.entry(node, chain, entry.variable));
        }
      }
      return drafts;
    });
  }
}

export function contextTextFindings(model: Model): Draft[] {
  return new ContextText(model).findings();
}
