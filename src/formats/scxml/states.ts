// What is inside each state: its ways in, its code and its transitions.
import type { Transition } from "../../compiler/graph/types.ts";
import { addNote } from "../convert/report.ts";
import { lines } from "../statechart/code.ts";
import { type ChartState, contains, type History, isBelow, isHistory, type Target } from "../statechart/model.ts";
import type { Element } from "../xml/read.ts";
import { sound } from "./code.ts";
import type { Content } from "./content.ts";
import { attribute, STATE_ELEMENTS, words } from "./document.ts";
import { dataOf } from "./send.ts";
import { constant } from "./values.ts";

const PARTS = ["onentry", "onexit", "transition", "history", "datamodel", ...STATE_ELEMENTS];
const CHILDREN: Record<string, readonly string[]> = {
  scxml: [...PARTS, "initial"],
  state: [...PARTS, "initial"],
  parallel: PARTS,
  final: ["onentry", "onexit", "donedata"],
};
const ATTRIBUTES: Record<string, string> = {
  scxml: "initial name version datamodel binding",
  state: "id initial",
  parallel: "id",
  final: "id",
};

/** `hit`, `hit.` and `hit.*` all mean the same. */
export function eventsOf(transition: Element): string[] {
  return words(attribute(transition, "event")).map((event) => event.replace(/\.\*?$/, "") || "*");
}

function checkInside({ code }: Content, parent: ChartState, targets: readonly Target[], element: Element): void {
  for (const target of targets) {
    const state = isHistory(target) ? target.parent : target;
    if (isHistory(target) ? contains(parent, state) : isBelow(parent, state)) continue;
    throw code.session.report.refusal("chart-not-inside", element, { name: state.id, parent: parent.id });
  }
}

/** The one transition of an `<initial>` or a `<history>`. */
function readDefault(content: Content, state: ChartState, holder: Element): { targets: Target[]; code: string } {
  const { document } = content.code.session;
  document.checkParts(holder, ["transition"], "id type", state.keys);
  const [element] = document.children(holder, "transition");
  if (!element) return { targets: [], code: "" };
  document.checkParts(element, undefined, "target type", state.keys);
  const targets = document.targets(element, "target");
  checkInside(content, state, targets, element);
  return { targets, code: content.block({ element, owner: state.keys }) };
}

export function readHistory(content: Content, history: History, element: Element): void {
  const { targets, code } = readDefault(content, history.parent, element);
  history.onDefault = code;
  for (const target of targets) {
    if (!isHistory(target)) history.defaults.push(target);
    else {
      content.code.session.report.warn(
        "chart-left-out",
        element,
        { name: "<history> → <history>" },
        history.parent.keys,
      );
      if (target.parent !== history.parent) history.defaults.push(target.parent);
    }
  }
}

function readTransition(content: Content, state: ChartState, element: Element): void {
  const { document } = content.code.session;
  const keys: Transition = {};
  if (element.comment) addNote(keys, element.comment);
  document.checkParts(element, undefined, "event cond target type", keys);
  const events = eventsOf(element);
  const site = { element, owner: keys, events };
  const { test, error } = content.code.condition(site);
  // A condition cannot raise anything, so the error is raised where the condition comes to be tested.
  if (error && events.length === 0) state.enter = lines(state.enter, error);
  const heard = events.filter((event) => event !== "*" && !event.startsWith("error"));
  if (error && heard.length > 0) state.keys.listen = [...(state.keys.listen ?? []), { event: heard, do: error }];
  const internal = document.choice(element, "type", ["external", "internal"]) === "internal" && state.kind === "state";
  const targets = document.targets(element, "target");
  state.transitions.push({ where: element, events, when: test, targets, internal, do: content.block(site), keys });
}

/** Raises `done.state.ID` for `finished`, with the data of the final state in `element`. */
function announce(
  { code }: Content,
  finished: ChartState,
  element: Element,
  isHeard: (event: string) => boolean,
): string {
  const { document } = code.session;
  const name = `done.state.${attribute(document.states.get(finished)!, "id") ?? finished.id}`;
  const [data] = document.children(element, "donedata");
  const site = data && { element: data, owner: finished.keys };
  const step =
    site && code.attempt(site, () => sound(code.event.raise(constant(name), "platform", dataOf(code, site))));
  if (step?.code && step.fails === "never") return step.code;
  return lines(step?.code ?? "", isHeard(name) ? code.event.raise(constant(name), "platform") : "");
}

export function readState(
  content: Content,
  state: ChartState,
  element: Element,
  isHeard: (event: string) => boolean,
): void {
  const { document } = content.code.session;
  const owner = state.keys;
  document.checkParts(element, CHILDREN[element.name], ATTRIBUTES[element.name]!, owner);
  const blocks = (name: string): string =>
    document.children(element, name).reduce((code, each) => lines(code, content.block({ element: each, owner })), "");
  const [initial] = state.kind === "state" ? document.children(element, "initial") : [];
  const start = initial && readDefault(content, state, initial);
  state.initial = start?.targets ?? (state.kind === "state" ? document.targets(element, "initial") : []);
  checkInside(content, state, state.initial, element);
  state.onInitial = start?.code ?? "";
  state.enter = lines(state.enter, blocks("onentry"));
  state.exit = blocks("onexit");
  for (const each of state.kind === "final" ? [] : document.children(element, "transition"))
    readTransition(content, state, each);

  if (state.kind === "parallel") state.done = announce(content, state, element, isHeard);
  else if (state.kind === "final" && state.parent!.parent && state.parent!.kind === "state") {
    state.done = announce(content, state.parent!, element, isHeard);
  }
}
