import type { Transition } from "../../compiler/graph/types.ts";
import { isRecord } from "../../compiler/graph/values.ts";
import { addNote, type Where } from "../convert/report.ts";
import { all, isActive, raise } from "../statechart/code.ts";
import { type ChartState, type ChartTransition, contains, isHistory } from "../statechart/model.ts";
import type { Calls } from "./calls.ts";
import type { Config, Item } from "./config.ts";
import type { Machine, MachineNode } from "./states.ts";
import type { Version } from "./version.ts";

const KEYS = [
  "target",
  "actions",
  "guard",
  "cond",
  "in",
  "reenter",
  "internal",
  "description",
  "meta",
  "event",
  "delay",
];

/** Reads the transitions of each state, in the order that XState tries them. */
export class Transitions {
  /** Those that name one event in full. */
  readonly exact: ChartTransition[] = [];
  /** The prefixes that the others listen for. */
  readonly wildcards = new Set<string>();
  /** The events that timers raise. */
  readonly raised = new Set<string>();
  /** The first transition that the two versions would take differently. */
  differs: Where | undefined;
  private readonly config: Config;
  private readonly machine: Machine;
  private readonly calls: Calls;
  private readonly version: Version;

  constructor(config: Config, machine: Machine, calls: Calls, version: Version) {
    this.config = config;
    this.machine = machine;
    this.calls = calls;
    this.version = version;
  }

  doneEvent({ id }: MachineNode): string {
    return `${this.version === "5" ? "xstate." : ""}done.state.${id}`;
  }

  read(node: MachineNode): void {
    const { config, version } = this;
    const on = config.get(node.item, "on");
    const handlers = Array.isArray(on.value)
      ? config.list(on).map((item) => ({ ...item, name: config.text(config.get(item, "event")) ?? "" }))
      : config.members(on);
    const isWildcard = ({ name }: Item): boolean => name === "*" || (version === "5" && /.\.\*$/.test(name));
    // Only a list keeps its own order.
    const last = Array.isArray(on.value)
      ? []
      : handlers.filter(isWildcard).sort((a, b) => b.name.length - a.name.length);
    const addHandler = (item: Item): void => {
      const event = isWildcard(item) ? item.name.replace(/\.\*$/, "") : item.name;
      if (isWildcard(item)) this.wildcards.add(event);
      // A handler of nothing still keeps the event from the states above.
      this.add(node, { ...item, value: item.value ?? {} }, event, !isWildcard(item));
    };
    this.add(node, config.get(node.item, "onDone"), this.doneEvent(node));
    for (const [index, item] of config.list(config.get(node.item, "invoke")).entries()) this.invoke(node, item, index);
    for (const item of handlers) if (!last.includes(item)) addHandler(item);
    if (version === "4") last.forEach(addHandler);
    this.delays(node);
    if (version === "5") last.forEach(addHandler);
    this.add(node, config.get(node.item, "always"), "");
  }

  private invoke(node: MachineNode, item: Item, index: number): void {
    const { config, version } = this;
    const usual = version === "5" ? `${index}.${node.id}` : `${node.id}:invocation[${index}]`;
    const id = config.text(config.get(item, "id")) ?? usual;
    const source = config.get(item, "src");
    const name = [source.value, config.get(source, "type").value].find((each) => typeof each === "string") ?? id;
    config.report.warn("xstate-invoke", item.where, { name }, (node.target as ChartState).keys);
    const prefixes =
      version === "5"
        ? { onDone: "xstate.done.actor", onError: "xstate.error.actor", onSnapshot: "xstate.snapshot" }
        : { onDone: "done.invoke", onError: "error.platform" };
    for (const [key, prefix] of Object.entries(prefixes)) this.add(node, config.get(item, key), `${prefix}.${id}`);
  }

  /** A timer raises an event, since XState tests the guard just once. */
  private delays(node: MachineNode): void {
    const { config } = this;
    const { keys } = node.target as ChartState;
    const after = config.get(node.item, "after");
    const delays = Array.isArray(after.value)
      ? config.list(after).map((item) => ({ ...item, name: String(config.get(item, "delay").value) }))
      : config.members(after);
    for (const item of delays.sort((a, b) => Number(a.name) - Number(b.name) || 0)) {
      const { name } = item;
      const seconds = Number.isFinite(Number(name))
        ? Math.max(0, Number(name)) / 1000
        : this.calls.delay(name, item, keys);
      const event = this.version === "5" ? `xstate.after.${name}.${node.id}` : `xstate.after(${name})#${node.id}`;
      if (!this.raised.has(event)) keys.timers = [...(keys.timers ?? []), { after: seconds, do: raise(event) }];
      this.raised.add(event);
      // Another timer of the same tick may have restarted the state, and then this one no longer counts.
      this.add(node, item, event, true, seconds === 0 ? {} : { after: seconds });
    }
  }

  private add(node: MachineNode, written: Item, event: string, isExact = true, keys: Transition = {}): void {
    for (const item of this.config.list(written)) {
      const transition = this.transition(node, item, event, { ...keys });
      (node.target as ChartState).transitions.push(transition);
      if (isExact && event !== "") this.exact.push(transition);
    }
  }

  private transition(node: MachineNode, item: Item, event: string, keys: Transition): ChartTransition {
    const { config, calls, version } = this;
    const { where } = item;
    const get = (key: string): Item => config.get(item, key);
    const isLong = isRecord(item.value);
    for (const { name } of isLong ? config.members(item) : []) {
      if (!KEYS.includes(name)) config.report.warn("chart-left-out", get(name).where, { name: `"${name}"` }, keys);
      // JSON has null where the config had a function.
      const isLost = ["guard", "cond"].includes(name) && get(name).value === undefined;
      if (isLost) config.report.warn("chart-left-out", get(name).where, { name: `"${name}"` }, keys);
      const foreign = version === "5" ? ["cond", "internal", "in"] : ["guard", "reenter"];
      if (foreign.includes(name)) config.report.warn("xstate-mixed", get(name).where, { name }, keys);
    }
    const description = config.text(get("description"));
    if (description) addNote(keys, description);

    const paths = config.list(isLong ? get("target") : item).filter((path) => config.text(path));
    const isRelative = ({ value }: Item): boolean => (value as string).startsWith(".");
    const targets = paths.map(
      (path) => this.machine.find(path, isRelative(path) ? node : (node.parent ?? node), path.value as string).target,
    );
    const { reenter, internal } = isLong ? (item.value as Record<string, unknown>) : ({} as Record<string, unknown>);
    const stated = reenter === undefined ? internal : !reenter;
    const source = node.target as ChartState;
    const states = targets.map((target) => (isHistory(target) ? target.parent : target));
    const crossesRegions = (state: ChartState): boolean => {
      let above = source;
      while (!contains(above, state)) above = above.parent!;
      return above.kind === "parallel";
    };
    if (states.some((state) => contains(source, state) || crossesRegions(state))) this.differs ??= where;
    return {
      where,
      events: event === "" ? [] : [event],
      when: all([calls.guard(get("guard"), keys), calls.guard(get("cond"), keys), this.isIn(node, get("in"))]),
      targets,
      internal: Boolean(stated ?? (version === "5" || paths.some(isRelative))),
      do: calls.actions(get("actions"), keys),
      keys,
    };
  }

  /** Version 4's `in`: an id, or a state value that is read from the source's grandparent. */
  private isIn(source: MachineNode, item: Item, start = source.parent?.parent ?? this.machine.root): string {
    const { config, machine } = this;
    if (item.value === undefined) return "true";
    if (isRecord(item.value)) {
      const inner = config.members(item);
      return all(inner.map((each) => this.isIn(source, each, machine.find(each, start, each.name))));
    }
    const { target } = machine.find(item, start, config.text(item)!);
    return isHistory(target) ? "false" : isActive(target);
  }
}
