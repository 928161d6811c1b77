import { groupBy } from "../../common/lists.ts";
import { nearest } from "../../compiler/graph/nearest.ts";
import type { Problem } from "../../compiler/graph/problem.ts";
import type { Graph, State, Transition } from "../../compiler/graph/types.ts";
import { checkLimits, choose } from "../convert/guards.ts";
import { CONVERT_MESSAGES } from "../convert/messages.ts";
import { asId, asName, Names } from "../convert/names.ts";
import { excerpt, Reporter } from "../convert/report.ts";
import type { Converted, ImporterOptions } from "../convert/types.ts";
import { TypedConditions } from "../statechart/typed-conditions.ts";
import { TABLE_MESSAGES } from "./messages.ts";
import { ARROW, DEFAULT, fold, type Row, readSections, type Section, usualInitial, withoutComment } from "./read.ts";
import { conditionIn } from "./triggers.ts";

const MESSAGES = { ...CONVERT_MESSAGES, ...TABLE_MESSAGES };
/** A target may be written as its section's header is. */
const AS_HEADER = /^[[【［]\s*(.*?)\s*[\]】］]$/;

interface TableState {
  state: State;
  line: number;
  /** The line on which each trigger is first tested. */
  tested: Map<string, number>;
}

class Table {
  readonly ids = new Names();
  /** Both by folded name. */
  readonly entries = new Map<string, TableState>();
  readonly triggers = new Map<string, string>();
  /** Those that lead to the initial state, which is known last. */
  readonly toDefault: Transition[] = [];
  /** The triggers that are comparisons. A game that loads the table supplies those as functions too. */
  readonly conditions = new TypedConditions((name) => this.spelling(name));
  private readonly spellings = new Map<string, string>();
  private readonly names: Names;
  private readonly comparisons = new Map<string, string | undefined>();
  private readonly misspellingOf: (name: string) => string | undefined;
  private readonly report: Reporter<keyof typeof MESSAGES>;

  constructor(sections: readonly Section[], call: string, report: Reporter<keyof typeof MESSAGES>) {
    this.report = report;
    this.misspellingOf = misspellingFinder([...sections.map(({ name }) => name), DEFAULT]);
    for (const { name, line } of sections) {
      const first = this.entries.get(fold(name));
      if (first) report.warn("table-repeated-section", { line }, { name, line: first.line }, first.state);
      else this.addState(name, line);
    }
    for (const { trigger } of call ? [] : sections.flatMap(({ rows }) => rows)) {
      const condition = conditionIn(trigger);
      if (condition) this.comparisons.set(trigger, this.conditions.read(condition.text));
      else this.spelling(asName(trigger));
    }
    const declared = Object.entries(this.conditions.declarations().blackboard ?? {});
    this.names = new Names(declared.flatMap(([name, { type }]) => (type === "boolean" ? [] : name)));
    for (const { name, rows } of sections) {
      for (const row of rows) this.addTransition(this.entries.get(fold(name))!, row, call);
    }
  }

  /** Letter case does not matter, so a name is spelt as it is first. */
  private spelling(name: string): string {
    if (!this.spellings.has(fold(name))) this.spellings.set(fold(name), name);
    return this.spellings.get(fold(name))!;
  }

  private addState(name: string, line: number): State {
    const state: State = { id: this.ids.claim(asId(name)) };
    this.entries.set(fold(name), { state, line, tested: new Map() });
    checkLimits(this.entries.size + 1, 2, { line });
    if (state.id !== name) this.report.warn("import-renamed", { line }, { name, renamed: state.id }, state);
    return state;
  }

  private target({ trigger, rest, line, isLoose }: Row): State | undefined {
    const name = this.entries.has(fold(rest)) ? rest : withoutComment(rest).replace(AS_HEADER, "$1");
    if (fold(name) === fold(DEFAULT)) return undefined;
    const known = this.entries.get(fold(name));
    if (known) return known.state;
    if (name === "" || ARROW.test(name) || (isLoose && !this.misspellingOf(name)))
      throw this.report.refusal(
        "table-bad-line",
        { line },
        { found: excerpt(`${trigger}${isLoose ? ": " : "->"}${rest}`) },
      );
    const nearest = this.misspellingOf(name);
    if (nearest) throw this.report.refusal("table-misspelt", { line }, { name, nearest });
    const state = this.addState(name, line);
    this.report.warn("table-added-state", { line }, { name }, state);
    return state;
  }

  private addTransition({ state, tested }: TableState, row: Row, call: string): void {
    const { trigger, line } = row;
    const comparison = this.comparisons.get(trigger);
    const isNew = !comparison && !this.triggers.has(fold(trigger));
    if (isNew) this.triggers.set(fold(trigger), this.names.claim(this.spelling(asName(trigger))));
    const name = comparison ?? this.triggers.get(fold(trigger))!;
    const transition: Transition = { to: this.target(row)?.id, when: name + call };
    if (transition.to === undefined) this.toDefault.push(transition);
    if (isNew && fold(name) !== fold(trigger))
      this.report.warn("import-renamed", { line }, { name: trigger, renamed: name }, transition);
    if (comparison && conditionIn(trigger)!.isList)
      this.report.warn("table-either", { line }, { name: trigger }, transition);
    if (row.isFurther) this.report.warn("table-further-row", { line }, { name: trigger }, transition);
    const first = tested.get(name);
    if (first) this.report.warn("table-repeated-trigger", { line }, { name: trigger, line: first }, transition);
    else tested.set(name, line);
    state.transitions ??= [];
    state.transitions.push(transition);
  }
}

export function importTable(text: string, options: ImporterOptions, problems: Problem[]): Converted {
  const report = new Reporter(MESSAGES, problems);
  const asHost = options.triggers === "host";
  const table = new Table(readSections(text, report), asHost ? "()" : "", report);
  const children = Array.from(table.entries.values(), ({ state }) => state);
  const asked = options.main && (table.entries.get(fold(options.main))?.state.id ?? options.main);
  const main = choose(
    asked,
    children.map(({ id }) => id),
    usualInitial(children),
  );
  const initial = main.chosen;
  for (const transition of table.toDefault) transition.to = initial;
  const shadowed = table.entries.get(fold(DEFAULT));
  if (shadowed && shadowed.state.id !== initial)
    report.warn("table-default-section", { line: shadowed.line }, { initial }, shadowed.state);

  const declare = <T>(declaration: T): Record<string, T> =>
    Object.fromEntries(Array.from(table.triggers.values(), (name) => [name, { ...declaration }]));
  const compared = table.conditions.declarations();
  const graph: Graph = {
    statewood: 1,
    ...(options.name && { name: options.name }),
    order: "check-first",
    ...(asHost
      ? { host: declare({ returns: "boolean" }) }
      : { ...compared, blackboard: { ...declare({ type: "boolean" }), ...compared.blackboard } }),
    root: { id: table.ids.claim("Root"), initial, next: "stay", children },
  };
  return { graph, main };
}

/** Shorter names, such as 追击 and 攻击, are one letter apart by chance. */
const SHORTEST_MISSPELLING = 4;
/** Keeps a huge table of unknown targets from taking quadratic time. Past it they are only warned of. */
const MOST_COMPARISONS = 100_000;

/** `Phase2` is not a misspelling of `Phase1`, so only names with the same digits are compared. */
function digitsOf(name: string): string {
  return name.replace(/\D/g, "");
}

/** A function that finds which of these names a name is a misspelling of. */
function misspellingFinder(names: readonly string[]): (name: string) => string | undefined {
  const groups = groupBy(
    names.filter(({ length }) => length >= SHORTEST_MISSPELLING),
    digitsOf,
  );
  let comparisons = 0;
  return (name) => {
    const candidates = groups.get(digitsOf(name)) ?? [];
    comparisons += candidates.length;
    return comparisons > MOST_COMPARISONS ? undefined : nearest(name, candidates);
  };
}
