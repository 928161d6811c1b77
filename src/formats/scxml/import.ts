import type { Problem } from "../../compiler/graph/problem.ts";
import type { Graph } from "../../compiler/graph/types.ts";
import { Names } from "../convert/names.ts";
import { Reporter } from "../convert/report.ts";
import type { Converted, ImporterOptions } from "../convert/types.ts";
import { Helpers } from "../statechart/assembly.ts";
import { buildChart } from "../statechart/build.ts";
import { prefixesOf } from "../statechart/shadows.ts";
import { type Element, readXml } from "../xml/read.ts";
import { Code } from "./code.ts";
import { Content } from "./content.ts";
import { readData } from "./datamodel.ts";
import { attribute, Document } from "./document.ts";
import { Facts } from "./facts.ts";
import { mailbox } from "./mailbox.ts";
import { ALL_MESSAGES } from "./messages.ts";
import { leavesChart } from "./send.ts";
import type { Session } from "./session.ts";
import { eventsOf, readHistory, readState } from "./states.ts";
import { makeTimers } from "./timers.ts";

/** After this many, a type that is still unknown is taken to be a number. */
const PATIENT_PASSES = 6;
const MOST_PASSES = 12;

/** Reads the document once. The result finishes the graph, if there was nothing more to learn. */
function pass(
  top: Element,
  facts: Facts,
  parsed: Session["parsed"],
  problems: Problem[],
): () => Omit<Graph, "statewood"> {
  const report = new Reporter(ALL_MESSAGES, problems);
  const document = new Document(top, report);
  const { root } = document;
  const model = attribute(top, "datamodel") ?? "ecmascript";
  if (!/^(?:ecmascript|javascript|null)$/i.test(model)) {
    report.warn("scxml-datamodel", top, { name: model }, root.keys);
    facts.note("other language");
  }

  const names = new Names(document.descendants("send").some((send) => !leavesChart(send)) ? ["time"] : []);
  const helpers = new Helpers(names);
  const code = new Code({ document, report, facts, parsed, names, helpers, events: new Map() });
  const { event, variables, session } = code;
  const content = new Content(code, event.isDetailed ? new Map() : makeTimers(session));
  const heard = new Set(document.descendants("transition").flatMap(eventsOf));
  const isHeard = (name: string): boolean =>
    facts.has("kept") || ["*", ...prefixesOf(name)].some((prefix) => heard.has(prefix));

  readData(code);
  for (const [state, element] of document.states) readState(content, state, element, isHeard);
  for (const [history, element] of document.histories) readHistory(content, history, element);

  return () => {
    const post = facts.has("mailbox") ? mailbox(session, event) : undefined;
    const listen = [...event.listeners(), ...(post?.listen ?? []), ...(root.keys.listen ?? [])];
    Object.assign(root.keys, post, { listen });
    const blackboard = variables.declarations();
    return {
      ...(blackboard.length > 0 && { blackboard: Object.fromEntries(blackboard) }),
      ...(session.events.size > 0 && { events: Object.fromEntries(session.events) }),
      root: buildChart({ root, dialect: "scxml", helpers, report }),
    };
  };
}

function hasScript(element: Element): boolean {
  return element.name === "script" || element.children.some(hasScript);
}

/** A W3C SCXML document. */
export function importScxml(text: string, options: ImporterOptions, problems: Problem[]): Converted {
  const top = readXml(text);
  const facts = new Facts();
  const parsed: Session["parsed"] = new Map();
  if (hasScript(top)) facts.note("script");
  for (let passes = 1; ; passes++) {
    const found: Problem[] = [];
    facts.hasGrown = facts.hasUnknowns = false;
    const finish = pass(top, facts, parsed, found);
    const isWaiting = facts.hasUnknowns && !facts.isSettled;
    if (passes === MOST_PASSES || !(facts.hasGrown || isWaiting)) {
      const name = attribute(top, "name") ?? options.name;
      const graph: Graph = { statewood: 1, ...(name && { name }), ...finish() };
      for (const problem of found) problems.push(problem);
      return { graph };
    }
    if (facts.hasGrown && passes < PATIENT_PASSES) continue;
    for (const slot of facts.all("tested")) facts.learn(slot, "boolean");
    facts.isSettled = true;
  }
}
