// The labels after a choice are free text. Those that read as comparisons become real ones.
import type { Transition, ValueType, VariableDeclaration } from "../../compiler/graph/types.ts";
import { isName, tokenize } from "../../compiler/language/tokens.ts";
import { asName, Names } from "../convert/names.ts";
import type { Arrow, MermaidReporter, Shape } from "./diagram.ts";

const OTHERWISE = /^(?:else|otherwise|default|否则|其他)?$/i;
const YES = /^(?:yes|true|y|是)$/i;
const NO = /^(?:no|false|n|否)$/i;
const LONGEST_READ = 500;

/** The variables of one comparison, or of one boolean with any `!` before it. */
function typesIn(term: string): [string, ValueType][] | undefined {
  const tokens = tokenize(term);
  const [left, operator, right] = tokens;
  const last = tokens.at(-1);
  if (last?.kind === "name" && tokens.slice(0, -1).every(({ text }) => text === "!" || text === "not"))
    return tokens.length > 2 ? undefined : [[last.text, "boolean"]];
  if (left?.kind !== "name" || !/^(?:[<>]=?|[=!]=)$/.test(operator?.text ?? "") || !last) return undefined;
  const isNegative = tokens.length === 4 && right!.text === "-";
  if (last.kind === "number" && (tokens.length === 3 || isNegative) && Number.isFinite(Number(last.text)))
    return [[left.text, "number"]];
  if (tokens.length !== 3) return undefined;
  if (/[<>]/.test(operator!.text))
    return last.kind === "name"
      ? [
          [left.text, "number"],
          [last.text, "number"],
        ]
      : undefined;
  if (last.kind === "string") return [[left.text, "string"]];
  return last.text === "true" || last.text === "false" ? [[left.text, "boolean"]] : undefined;
}

function bare(label: string): string {
  return label
    .replace(/^\[(.*)\]$/, "$1")
    .trim()
    .replace(/^(?:if|when)\s+|[?？]$/gi, "");
}

export class Conditions {
  readonly blackboard = new Map<string, VariableDeclaration>();
  private readonly standIns = new Map<string, string>();
  private readonly names = new Names();
  private readonly report: MermaidReporter;

  constructor(report: MermaidReporter) {
    this.report = report;
  }

  /** Declares the variables of an expression, unless it is none or gives one of them a second type. */
  private declare(text: string): boolean {
    if (text.length > LONGEST_READ) return false;
    const terms = text.split(/&&|\|\||\s(?:and|or)\s/).map(typesIn);
    if (terms.includes(undefined)) return false;
    const uses = terms.flatMap((term) => term!);
    const types = new Map(uses);
    if (uses.some(([name, type]) => types.get(name) !== type || (this.blackboard.get(name)?.type ?? type) !== type))
      return false;
    for (const [name, type] of types)
      if (!this.blackboard.has(name)) this.blackboard.set(this.names.claim(name), { type });
    return true;
  }

  private standIn(text: string): string {
    if (!this.standIns.has(text)) {
      const name = this.names.claim(asName(text.slice(0, 60)));
      this.standIns.set(text, name);
      this.blackboard.set(name, { type: "boolean", ...(!isName(text) && { note: text }) });
    }
    return this.standIns.get(text)!;
  }

  private transition({ from, to, label, line }: Arrow): Transition {
    const text = bare(label);
    const transition: Transition = { to: to.state.id };
    // Every choice has its own yes and no.
    if (YES.test(text) || NO.test(text)) transition.when = (NO.test(text) ? "!" : "") + this.standIn(from.state.id);
    else if (!OTHERWISE.test(text) && this.declare(text)) transition.when = text;
    else {
      const meant = OTHERWISE.test(text) ? `${from.state.id} to ${to.state.id}` : text;
      transition.when = this.standIn(meant);
      this.report.warn(
        "mermaid-free-condition",
        { line },
        { label: label || meant, name: transition.when },
        transition,
      );
    }
    return transition;
  }

  /** A choice's ways out, in order. The last that says "else", or nothing, is taken when no other is. */
  transitionsOf({ out }: Shape): Transition[] {
    const otherwise = out.filter(({ label }) => OTHERWISE.test(bare(label))).at(-1);
    const tested = out.filter((arrow) => arrow !== otherwise).map((arrow) => this.transition(arrow));
    return otherwise ? [...tested, { to: otherwise.to.state.id, label: otherwise.label || "else" }] : tested;
  }
}
