import type { Problem } from "../../compiler/graph/problem.ts";
import type { Graph } from "../../compiler/graph/types.ts";
import { choose } from "../convert/guards.ts";
import { addNote } from "../convert/report.ts";
import type { Converted, ImporterOptions } from "../convert/types.ts";
import { buildChart } from "../statechart/build.ts";
import { lines, raise } from "../statechart/code.ts";
import { type ChartState, type History, isBelow, isHistory } from "../statechart/model.ts";
import { prefixesOf } from "../statechart/shadows.ts";
import { actionsOf } from "./actions.ts";
import { Config, type Item } from "./config.ts";
import { matchExactly, reportLostEvents } from "./events.ts";
import { Parts } from "./parts.ts";
import { isData } from "./source/evaluate.ts";
import type { Machine, MachineNode } from "./states.ts";
import { Transitions } from "./transitions.ts";
import { type Version, versionOfFunctions, versionShown } from "./version.ts";

const READ_KEYS =
  "id key type parallel initial states history on always after onDone invoke entry exit onEntry onExit tags";
/** They say something to people or to TypeScript, and nothing about what the machine does. */
const IDLE_KEYS = "description version schema schemas types tsTypes predictableActionArguments preserveActionOrder";
/** These carry no fields. */
const OWN_EVENT = /^(?:xstate\.after|(?:xstate\.)?done\.state\.)/;
const NOTED_KEYS = ["meta"];
const KNOWN_KEYS = new Set([...`${READ_KEYS} ${IDLE_KEYS}`.split(" "), ...NOTED_KEYS]);

function readState(parts: Parts, node: MachineNode): void {
  const { config, machine } = parts;
  const state = node.target as ChartState;
  const { keys } = state;
  const get = (key: string): Item => config.get(node.item, key);
  const description = config.text(get("description"));
  if (description) addNote(keys, description);
  for (const { name, value, where } of config.members(node.item)) {
    if (NOTED_KEYS.includes(name)) addNote(keys, `${name}: ${JSON.stringify(value ?? null)}`);
    if (name === "context" && !node.parent) continue;
    if (!KNOWN_KEYS.has(name)) config.report.warn("chart-left-out", where, { name: `"${name}"` }, keys);
  }
  keys.tags = [...new Set(config.list(get("tags")).flatMap((each) => config.text(each) || []))];
  const actions = (item: Item): string => actionsOf(parts, item, { owner: keys, title: `${state.id} ${item.name}` });
  state.enter = lines(actions(get("entry")), actions(get("onEntry")));
  state.exit = lines(actions(get("exit")), actions(get("onExit")));
  if (state.kind === "parallel") return;

  const initial = get("initial");
  const path = config.text(isData(initial.value) ? config.get(initial, "target") : initial);
  if (path) {
    const { target } = node.children.get(path) ?? machine.find(initial, node, path);
    if (isHistory(target) ? target.parent !== state : !isBelow(state, target)) {
      throw config.report.refusal("chart-not-inside", initial.where, { name: path, parent: state.id });
    }
    state.initial = [target];
    state.onInitial = actions(config.get(initial, "actions"));
  } else if (state.children[0])
    config.report.warn("xstate-no-initial", state.where, { name: state.children[0].id }, keys);
}

function readHistory(config: Config, machine: Machine, node: MachineNode, version: Version): void {
  const history = node.target as History;
  for (const path of config.list(config.get(node.item, "target"))) {
    const name = config.text(path) ?? "";
    const { target } = machine.find(path, node.parent!, name);
    if (isHistory(target) || !isBelow(history.parent, target)) {
      throw config.report.refusal("chart-not-inside", path.where, { name, parent: history.parent.id });
    }
    history.defaults.push(target);
    if (version === "4") config.report.warn("xstate-history-target", path.where, {}, history.parent.keys);
  }
}

/** Makes final states raise the done events that some transition can hear, and returns those. */
function raiseDone(machine: Machine, transitions: Transitions, version: Version): string[] {
  const named = new Set(transitions.exact.map(({ events }) => events[0]));
  const isHeard = (event: string): boolean =>
    named.has(event) || ["*", ...prefixesOf(event)].some((prefix) => transitions.wildcards.has(prefix));
  return machine.nodes.flatMap((node) => {
    const { target: state, parent } = node;
    if (isHistory(state) || !parent) return [];
    const finishesParent = state.kind === "final" && parent.parent && parent.target.kind !== "parallel";
    const subjects = finishesParent
      ? [...(version === "4" ? [node] : []), parent]
      : state.kind === "parallel"
        ? [node]
        : [];
    const events = subjects.map((subject) => transitions.doneEvent(subject)).filter(isHeard);
    state.done = lines(...events.map((event) => raise(event)));
    return events;
  });
}

/** An XState machine config, as JSON or in its source, of version 4 or 5. */
export function importXState(text: string, options: ImporterOptions, problems: Problem[]): Converted {
  const config = new Config(text, options, problems);
  const [used] = config.source?.evaluator.versions ?? [];
  const shown = used ?? versionShown(config.machine.value) ?? (config.source && versionOfFunctions(text));
  const choice = choose(options.version, ["4", "5"], shown ?? "5");
  const version = choice.chosen as Version;
  const parts = new Parts(config, version);
  const { machine, fields, hosts, helpers } = parts;
  const root = machine.root.target as ChartState;
  const transitions = new Transitions(parts);

  const context = config.get(config.machine, "context");
  fields.readContext({ ...context, value: config.context ?? context.value }, root.keys);
  for (const node of machine.nodes) {
    if (isHistory(node.target)) readHistory(config, machine, node, version);
    else {
      readState(parts, node);
      transitions.read(node);
    }
  }
  reportLostEvents(config, machine);
  const raised = [...raiseDone(machine, transitions, version), ...parts.raised];
  matchExactly(root, transitions.exact, transitions.wildcards, raised);

  const isAssumed = !shown && options.version === undefined;
  if (isAssumed && transitions.differs)
    config.report.warn("xstate-version", transitions.differs, { version }, root.keys);
  Object.assign(root.keys, parts.delayed.delivery());
  const state = buildChart({
    root,
    dialect: `xstate${version}`,
    helpers,
    report: config.report,
  });
  const name = machine.root.id === "(machine)" ? options.name : machine.root.id;
  const isHeardByAll = transitions.wildcards.size > 0;
  const events = transitions.exact.flatMap((each) => (each.targets.length > 0 || isHeardByAll ? each.events : []));
  const declarations = {
    ...fields.declarations(events.filter((event) => !OWN_EVENT.test(event))),
    ...hosts.declarations(),
  };
  const graph: Graph = { statewood: 1, ...(name && { name }), ...declarations, root: state };
  return { graph, version: choice, main: config.main, used: config.neighbours.used };
}
