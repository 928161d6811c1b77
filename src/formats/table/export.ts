import type { Problem } from "../../compiler/graph/problem.ts";
import type { Graph, State, Transition } from "../../compiler/graph/types.ts";
import { own } from "../../compiler/graph/values.ts";
import { isName } from "../../compiler/language/tokens.ts";
import { compile } from "../../compiler/plan/compile.ts";
import type { PlanState, PlanTransition } from "../../compiler/plan/plan.ts";
import {
  DECLARATION_KEYS,
  type LeaveOut,
  leaveOutOfDeclarations,
  leavingOut,
  triggerText,
} from "../convert/exporting.ts";
import { asName, Names, withoutQuotes } from "../convert/names.ts";
import { Reporter } from "../convert/report.ts";
import type { ExportOptions } from "../convert/types.ts";
import { TABLE_MESSAGES } from "./messages.ts";
import { DEFAULT, fold, type TableReporter, trim, usualInitial } from "./read.ts";

const WORDS = new Map(
  Object.entries({
    "<=": "atMost",
    ">=": "atLeast",
    "<": "below",
    ">": "above",
    "==": "is",
    "!=": "isNot",
    "&&": "and",
    "||": "or",
    "!": "not",
  }),
);
const OPERATOR = /[<>!]=?|==|&&|\|\|/g;
const TRIGGER_KEYS = ["to", "on", "event", "when", "after", "every", "for", "priority"];

/** Reading takes one pair of quotation marks off a name. */
function spelt(id: string): string {
  return withoutQuotes(id) === id ? id : id.startsWith("「") ? `"${id}"` : `「${id}」`;
}

function refuseUnlessFlat(root: PlanState, report: TableReporter): void {
  const refuse = ({ place }: PlanState, key: string | false | undefined): void => {
    if (key) throw report.refusal("table-not-flat", place, { key });
  };
  for (const state of [root, ...root.children]) {
    const written = state.written as State;
    refuse(
      state,
      (["tree", "link", "parallel", "reactive"] as const).find((key) => written[key]),
    );
    refuse(state, state.select !== "first" && "select");
    refuse(state, state !== root && state.children.length > 0 && "children");
  }
  if (root.children.length === 0) throw report.refusal("table-no-states", root.place);
}

function refuseUnreadableNames(states: readonly PlanState[], initial: PlanState, report: TableReporter): void {
  const seen = new Set(fold(initial.id) === fold(DEFAULT) ? [] : [fold(DEFAULT)]);
  for (const { id, place } of states) {
    const breaksLine = /[\n\r\0\u2028\u2029]|[\]】］](?:\s*[#;；:：]|.*[>＞》→])/.test(id);
    if (id !== trim(id) || breaksLine || seen.has(fold(id)))
      throw report.refusal("table-bad-name", place, { name: id });
    seen.add(fold(id));
  }
}

/** Gives each different trigger of the graph one name. */
class Triggers {
  private readonly names = new Map<string, string>();
  private readonly taken = new Names();
  private readonly graph: Graph;
  private readonly report: TableReporter;

  constructor(graph: Graph, report: TableReporter) {
    this.graph = graph;
    this.report = report;
  }

  /** The name, if the transition only asks for a boolean that the game supplies. */
  private plainName(written: Transition): string | undefined {
    const when = written.when?.trim() ?? "";
    if (triggerText(written, written.event?.toString()) !== `[${when}]`) return undefined;
    const name = when.replace(/\(\)$/, "");
    const variable = own(this.graph.blackboard, name);
    const isSupplied = name === when ? variable?.type === "boolean" && !variable.default : own(this.graph.host, name);
    return isName(name) && isSupplied ? name : undefined;
  }

  nameOf(written: Transition, where: PlanState["place"]): string {
    const meaning = triggerText(written, written.event?.toString()) || "true";
    if (!this.names.has(meaning)) {
      const plain = this.plainName(written);
      const words = (written.label || meaning).replace(OPERATOR, (operator) => ` ${WORDS.get(operator)} `);
      const wanted = plain ?? asName(words.match(/[\p{ID_Continue}$]+/gu)?.join("_") ?? "");
      const name = wanted + this.taken.claim(fold(wanted)).slice(fold(wanted).length);
      this.names.set(meaning, name);
      if (name !== plain) this.report.warn("table-made-trigger", where, { name, meaning });
    }
    return this.names.get(meaning)!;
  }
}

function writeRow(
  transition: PlanTransition,
  triggers: Triggers,
  leaveOut: LeaveOut,
  report: TableReporter,
): string | undefined {
  const { source, index, targets } = transition;
  const written = (source.written as State).transitions![index]!;
  const where = { ...source.place, path: ["transitions", index] };
  const [target] = targets;
  leaveOut(written, target ? TRIGGER_KEYS : [], where);
  if (!target) return undefined;
  if (transition.arrives) report.warn("table-any-state", where, { name: target.id });
  return `${triggers.nameOf(written, where)}->${target.parent ? spelt(target.id) : DEFAULT}`;
}

export function exportTable(graph: Graph, options: ExportOptions, problems: Problem[]): string {
  const report = new Reporter(TABLE_MESSAGES, problems);
  const leaveOut = leavingOut(problems);
  const { plan, graphs } = compile(graph, options);
  const { root, states } = plan!;
  refuseUnlessFlat(root, report);
  const initial = root.initial[0] ?? root.children[0]!;
  refuseUnreadableNames(root.children, initial, report);

  leaveOut(graph, ["root", "order", ...Object.keys(DECLARATION_KEYS)], {});
  leaveOutOfDeclarations(graph, leaveOut);
  const triggers = new Triggers(graphs[0]!, report);
  const rows = new Map<PlanTransition, string | undefined>();
  for (const state of states) {
    leaveOut(
      state.written,
      ["children", "initial", "transitions", "select", ...(state.next === "stay" ? ["next"] : [])],
      state.place,
    );
    for (const transition of state.transitions) rows.set(transition, writeRow(transition, triggers, leaveOut, report));
  }

  const sections = [initial, ...root.children.filter((state) => state !== initial)].map((state) => {
    const inherited = root.transitions.filter(({ arrives, targets }) => !(arrives && targets[0] === state));
    const ranked = [...state.transitions, ...inherited].sort((a, b) => a.rank - b.rank);
    return { id: state.id, transitions: ranked.flatMap((transition) => rows.get(transition) ?? []) };
  });
  const usual = usualInitial(sections);
  if (usual !== initial.id) report.warn("table-other-initial", initial.place, { name: initial.id, initial: usual });
  return sections.map(({ id, transitions }) => [`[${spelt(id)}]`, ...transitions, ""].join("\n")).join("\n");
}
