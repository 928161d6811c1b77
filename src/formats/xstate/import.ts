import type { Problem } from "../../compiler/graph/problem.ts";
import { isRecord } from "../../compiler/graph/values.ts";
import { choose } from "../convert/guards.ts";
import { addNote } from "../convert/report.ts";
import type { Converted, ImporterOptions } from "../convert/types.ts";
import { Helpers } from "../statechart/assembly.ts";
import { buildChart } from "../statechart/build.ts";
import { lines, raise } from "../statechart/code.ts";
import { type ChartState, type History, isBelow, isHistory } from "../statechart/model.ts";
import { prefixesOf } from "../statechart/shadows.ts";
import { Calls } from "./calls.ts";
import { Config } from "./config.ts";
import { matchExactly } from "./events.ts";
import { Machine, type MachineNode } from "./states.ts";
import { Transitions } from "./transitions.ts";
import { type Version, versionShown } from "./version.ts";

const READ_KEYS =
  "id key type parallel initial states history on always after onDone invoke entry exit onEntry onExit tags";
/** They say something to people or to TypeScript, and nothing about what the machine does. */
const IDLE_KEYS = "description version schema schemas types tsTypes predictableActionArguments preserveActionOrder";
const NOTED_KEYS = ["meta"];
const KNOWN_KEYS = new Set([...`${READ_KEYS} ${IDLE_KEYS}`.split(" "), ...NOTED_KEYS]);

function readState(config: Config, machine: Machine, calls: Calls, node: MachineNode): void {
  const state = node.target as ChartState;
  const { keys } = state;
  const get = (key: string): ReturnType<Config["get"]> => config.get(node.item, key);
  const description = config.text(get("description"));
  if (description) addNote(keys, description);
  for (const { name, value, where } of config.members(node.item)) {
    if (NOTED_KEYS.includes(name)) addNote(keys, `${name}: ${JSON.stringify(value ?? null)}`);
    if (name === "context" && !node.parent) continue;
    if (!KNOWN_KEYS.has(name)) config.report.warn("chart-left-out", where, { name: `"${name}"` }, keys);
  }
  keys.tags = [...new Set(config.list(get("tags")).flatMap((each) => config.text(each) || []))];
  state.enter = lines(calls.actions(get("entry"), keys), calls.actions(get("onEntry"), keys));
  state.exit = lines(calls.actions(get("exit"), keys), calls.actions(get("onExit"), keys));
  if (state.kind === "parallel") return;

  const initial = get("initial");
  const path = config.text(isRecord(initial.value) ? config.get(initial, "target") : initial);
  if (path) {
    const { target } = node.children.get(path) ?? machine.find(initial, node, path);
    if (isHistory(target) ? target.parent !== state : !isBelow(state, target)) {
      throw config.report.refusal("chart-not-inside", initial.where, { name: path, parent: state.id });
    }
    state.initial = [target];
    state.onInitial = calls.actions(config.get(initial, "actions"), keys);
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

/** An XState machine config, as JSON, of version 4 or 5. */
export function importXState(text: string, options: ImporterOptions, problems: Problem[]): Converted {
  const config = new Config(text, problems);
  const shown = versionShown(config.machine.value);
  const choice = choose(options.version, ["4", "5"], shown ?? "5");
  const version = choice.chosen as Version;
  const machine = new Machine(config);
  const root = machine.root.target as ChartState;
  const calls = new Calls(config);
  const transitions = new Transitions(config, machine, calls, version);

  calls.context(config.get(config.machine, "context"), root.keys);
  for (const node of machine.nodes) {
    if (isHistory(node.target)) readHistory(config, machine, node, version);
    else {
      readState(config, machine, calls, node);
      transitions.read(node);
    }
  }
  const raised = [...raiseDone(machine, transitions, version), ...transitions.raised, ...calls.raised];
  matchExactly(root, transitions.exact, transitions.wildcards, raised);

  const isAssumed = !shown && options.version === undefined;
  if (isAssumed && transitions.differs)
    config.report.warn("xstate-version", transitions.differs, { version }, root.keys);
  const state = buildChart({
    root,
    dialect: `xstate${version}`,
    helpers: new Helpers(calls.names),
    report: config.report,
  });
  const name = machine.root.id === "(machine)" ? options.name : machine.root.id;
  return { graph: { statewood: 1, ...(name && { name }), ...calls.declarations(), root: state }, version: choice };
}
