import type { Transition } from "../../compiler/graph/types.ts";
import { addNote, type Where } from "../convert/report.ts";
import { all, raise } from "../statechart/code.ts";
import { type ChartState, type ChartTransition, contains, isHistory } from "../statechart/model.ts";
import { actionsOf, secondsOf } from "./actions.ts";
import type { Config, Item } from "./config.ts";
import { guardOf, isIn } from "./guards.ts";
import type { Parts } from "./parts.ts";
import { isData } from "./source/evaluate.ts";
import { Code } from "./source/values.ts";
import type { MachineNode } from "./states.ts";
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
  /** The first transition that the two versions would take differently. */
  differs: Where | undefined;
  private readonly parts: Parts;
  private readonly config: Config;
  private readonly version: Version;

  constructor(parts: Parts) {
    this.parts = parts;
    this.config = parts.config;
    this.version = parts.version;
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
    const name =
      [source.value instanceof Code ? source.value.name : source.value, config.get(source, "type").value].find(
        (each) => typeof each === "string",
      ) ?? id;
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
    const { keys, id } = node.target as ChartState;
    const { raised } = this.parts;
    const after = config.get(node.item, "after");
    const delays = Array.isArray(after.value)
      ? config.list(after).map((item, at) => {
          const { value } = config.get(item, "delay");
          return { ...item, name: value instanceof Code ? `delay${at}` : String(value) };
        })
      : config.members(after);
    for (const item of delays.sort((a, b) => Number(a.name) - Number(b.name) || 0)) {
      const { name } = item;
      const written = Array.isArray(after.value) ? config.get(item, "delay") : { ...item, value: name };
      const seconds = secondsOf(this.parts, written, { owner: keys, title: id });
      const event = this.version === "5" ? `xstate.after.${name}.${node.id}` : `xstate.after(${name})#${node.id}`;
      if (!raised.has(event)) keys.timers = [...(keys.timers ?? []), { after: seconds, do: raise(event) }];
      raised.add(event);
      // Another timer of the same tick may have restarted the state, and then this one no longer counts.
      this.add(node, item, event, true, seconds === 0 || String(seconds).startsWith("(") ? {} : { after: seconds });
    }
  }

  private add(node: MachineNode, written: Item, event: string, isExact = true, keys: Transition = {}): void {
    for (const item of this.config.list(written)) {
      const transition = this.transition(node, item, event, isExact, { ...keys });
      (node.target as ChartState).transitions.push(transition);
      if (isExact && event !== "") this.exact.push(transition);
    }
  }

  private transition(
    node: MachineNode,
    item: Item,
    event: string,
    isExact: boolean,
    keys: Transition,
  ): ChartTransition {
    const { config, parts, version } = this;
    const { machine, functions } = parts;
    const { where } = item;
    const get = (key: string): Item => config.get(item, key);
    const isLong = isData(item.value);
    for (const { name } of isLong ? config.members(item) : []) {
      if (!KEYS.includes(name)) config.report.warn("chart-left-out", get(name).where, { name: `"${name}"` }, keys);
      // JSON has null where the config had a function.
      const isLost = ["guard", "cond"].includes(name) && get(name).value === undefined && !config.source;
      if (isLost) config.report.warn("chart-left-out", get(name).where, { name: `"${name}"` }, keys);
      const foreign = version === "5" ? ["cond", "internal", "in"] : ["guard", "reenter"];
      if (foreign.includes(name)) config.report.warn("xstate-mixed", get(name).where, { name }, keys);
    }
    const description = config.text(get("description"));
    if (description) addNote(keys, description);

    const paths = config
      .list(isLong ? get("target") : item)
      .map((path) => ({ ...path, value: config.text(path) }))
      .filter(({ value }) => value);
    const isRelative = ({ value }: Item): boolean => (value as string).startsWith(".");
    const targets = paths.map(
      (path) => machine.find(path, isRelative(path) ? node : (node.parent ?? node), path.value as string).target,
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
    const use = { owner: keys, title: `${source.id} ${event.replace(/^xstate\.|[.(].*/g, "") || "always"}` };
    if (functions) functions.event = isExact ? event : undefined;
    // Version 4 reads `in` from the source's grandparent.
    const guards = [
      guardOf(parts, get("guard"), use),
      guardOf(parts, get("cond"), use),
      isIn(parts, get("in"), node.parent?.parent ?? machine.root),
    ];
    const statements = actionsOf(parts, get("actions"), use);
    if (functions) functions.event = undefined;
    return {
      where,
      events: event === "" ? [] : [event],
      when: all(guards),
      targets,
      internal: Boolean(stated ?? (version === "5" || paths.some(isRelative))),
      do: statements,
      keys,
    };
  }
}
