// The tree of a document's states, and the ids that name them.
import { nearest } from "../../compiler/graph/nearest.ts";
import { checkLimits } from "../convert/guards.ts";
import { asId, Names } from "../convert/names.ts";
import { addNote, type Noted, type Reporter, withNearest } from "../convert/report.ts";
import { type ChartState, type History, newState, type Target } from "../statechart/model.ts";
import type { Element } from "../xml/read.ts";
import type { ALL_MESSAGES } from "./messages.ts";

export type ScxmlReporter = Reporter<keyof typeof ALL_MESSAGES>;

export const NAMESPACE = "http://www.w3.org/2005/07/scxml";
export const STATE_ELEMENTS: readonly string[] = ["state", "parallel", "final"];

/** An attribute without the spaces around it. One that is blank counts as absent. */
export function attribute(element: Element, name: string): string | undefined {
  return element.attributes.get(name)?.trim() || undefined;
}

export function words(text: string | undefined): string[] {
  return text?.match(/\S+/g) ?? [];
}

export class Document {
  readonly top: Element;
  readonly root: ChartState;
  /** Each state's element, in document order. */
  readonly states = new Map<ChartState, Element>();
  readonly histories = new Map<History, Element>();
  private readonly byId = new Map<string, Target>();
  private readonly report: ScxmlReporter;

  constructor(top: Element, report: ScxmlReporter) {
    if (top.name !== "scxml") throw report.refusal("scxml-not-scxml", top, { name: top.name });
    this.top = top;
    this.report = report;
    this.root = this.read(top, undefined, 1);
    if (this.root.children.length === 0) throw report.refusal("scxml-no-states", top);
    this.nameStates();
  }

  /** Whether it is SCXML's own. Editors keep their drawing in elements of other namespaces. */
  isOwn({ namespace }: Element): boolean {
    return namespace === this.top.namespace || namespace === NAMESPACE || namespace === "";
  }

  children(element: Element, ...names: readonly string[]): Element[] {
    return element.children.filter((child) => names.includes(child.name) && this.isOwn(child));
  }

  /** Every element of this name, at any depth, other than in data or in another chart. */
  descendants(name: string, element = this.top): Element[] {
    const inside = element.children.filter((child) => this.isOwn(child) && child.name !== "invoke");
    return inside.flatMap((child) => (child.name === name ? [child] : this.descendants(name, child)));
  }

  find(id: string): Target | undefined {
    return this.byId.get(id);
  }

  targets(element: Element, name: string): Target[] {
    return words(attribute(element, name)).map((id) => {
      const target = this.byId.get(id);
      if (target) return target;
      throw this.report.refusal("chart-unknown-state", element, withNearest(id, nearest(id, this.byId.keys())));
    });
  }

  /** The attribute, which has to be one of the choices. The first is the default. */
  choice<Choice extends string>(element: Element, name: string, choices: readonly Choice[]): Choice {
    const found = attribute(element, name) ?? choices[0]!;
    if (choices.includes(found as Choice)) return found as Choice;
    throw this.report.refusal("scxml-bad-value", element, { name, found, choices: choices.join(" / ") });
  }

  /** Reports the children and attributes that nothing reads, such as a misspelt `cond`. */
  checkParts(element: Element, children: readonly string[] | undefined, attributes: string, owner: Noted): void {
    for (const child of children ? element.children : []) {
      if (!this.isOwn(child) || children!.includes(child.name)) continue;
      this.report.warn("chart-left-out", child, { name: `<${child.name}>` }, owner);
    }
    for (const name of element.attributes.keys()) {
      if (name.includes(":") || ` ${attributes} `.includes(` ${name} `)) continue;
      this.report.warn("chart-left-out", element, { name: `<${element.name} ${name}>` }, owner);
    }
  }

  private read(element: Element, parent: ChartState | undefined, depth: number): ChartState {
    checkLimits(this.states.size + 1, depth, element);
    const state = newState(parent ? (element.name as ChartState["kind"]) : "state", "", element, parent);
    this.states.set(state, element);
    if (parent) this.register(element, state);
    if (element.comment) addNote(state.keys, element.comment);
    for (const child of state.kind === "final" ? [] : this.children(element, "history", ...STATE_ELEMENTS)) {
      if (child.name !== "history") this.read(child, state, depth + 1);
      else {
        const kind = this.choice(child, "type", ["shallow", "deep"] as const);
        const history: History = { kind, where: child, parent: state, defaults: [], onDefault: "" };
        this.histories.set(history, child);
        this.register(child, history);
      }
    }
    return state;
  }

  private register(element: Element, target: Target): void {
    const id = attribute(element, "id");
    if (id === undefined) return;
    const earlier = this.byId.get(id);
    if (earlier) throw this.report.refusal("scxml-repeated-id", element, { name: id, line: earlier.where.line! });
    this.byId.set(id, target);
  }

  private nameStates(): void {
    const ids = new Names(this.byId.keys());
    for (const [state, element] of this.states) {
      const written = state.parent && attribute(element, "id");
      const wanted = asId(written ?? (state.parent ? element.name : (attribute(element, "name") ?? "Root")));
      state.id = wanted === written ? wanted : ids.claim(wanted);
      if (written && written !== state.id) {
        this.report.warn("import-renamed", element, { name: written, renamed: state.id }, state.keys);
      }
    }
  }
}
