// The ways into a state: by its initial states, past them, or through its history.
import { quote } from "../../compiler/language/tokens.ts";
import type { Assembly } from "./assembly.ts";
import { ifThen, lines, not } from "./code.ts";
import {
  ancestors,
  type ChartState,
  type ChartTransition,
  contains,
  type History,
  isBelow,
  isHistory,
  type Move,
  statesFrom,
} from "./model.ts";

export type Way = Pick<Move, "when" | "to" | "history" | "do">;

/** Keeps the bookkeeping that entries need, and adds it to the states once all the ways are known. */
export class Entries {
  private readonly assembly: Assembly;
  private readonly defaulted = new Set<History>();
  private readonly recorded = new Set<History>();
  private readonly restored = new Set<ChartState>();

  constructor(assembly: Assembly) {
    this.assembly = assembly;
  }

  /** The states that `state` starts in when it has no history. Empty for its first child, or all its regions. */
  initialStates(state: ChartState): ChartState[] {
    return state.initial.flatMap((target) => (isHistory(target) ? this.defaultsOf(target) : [target]));
  }

  /** The history that a state starts in, if it is its own. */
  ownHistory(state: ChartState): History | undefined {
    return state.initial.filter(isHistory).find((history) => history.parent === state);
  }

  /** Works out what runs on a default entry. Children come first, since a deep `initial` passes through them. */
  prepare(state: ChartState): void {
    const own = this.ownHistory(state);
    for (const { parent, where } of state.initial.filter(isHistory)) {
      // The root starts only once, when there is no history yet.
      if (parent === state || !state.parent) continue;
      this.assembly.report.warn("chart-history-initial", where, { name: parent.id }, state.keys);
    }
    const passing = this.passThrough(state, this.initialStates(state));
    const defaults = state.initial.filter(isHistory).filter((history) => history !== own);
    const first = lines(own?.onDefault ?? "", passing, ...defaults.map((history) => this.takeDefault(history)));
    state.onInitial = lines(state.onInitial, own && first ? ifThen(not(this.visited(state)), first) : first);
    if (own) this.restore(own);
  }

  /** Statements that tell the states between `domain` and the targets that this is not a default entry. */
  passThrough(domain: ChartState, targets: readonly ChartState[]): string {
    const passed = targets.flatMap(ancestors).filter((state) => state.onInitial && isBelow(domain, state));
    return lines(...Array.from(new Set(passed), (state) => this.bypass(state)));
  }

  /** The alternatives that a transition comes to. Just one of their conditions holds. */
  waysOf(source: ChartState, transition: ChartTransition): Way[] {
    const { report, dialect } = this.assembly;
    const { targets, where, keys, internal } = transition;
    const history = targets.find(isHistory);
    const others = targets.filter((target) => target !== history).map((to) => (isHistory(to) ? to.parent : to));
    if (!history) return [{ when: "true", to: others, do: "" }];
    if (others.some((other) => other.children.length > 0)) report.warn("chart-history-mixed", where, {}, keys);

    const { parent, kind } = history;
    const byDefault = (when: string, extra: string): Way => {
      const defaults = this.defaultsOf(history);
      return { when, to: [...(defaults.length > 0 ? defaults : [parent]), ...others], do: extra };
    };
    const staysInside = (source === parent ? internal : isBelow(parent, source)) && others.length === 0;
    if (staysInside && (dialect !== "scxml" || parent.kind !== "parallel")) {
      const isOneState = kind === "shallow" || statesFrom(parent).every((state) => state.kind !== "parallel");
      if (dialect === "scxml" && isOneState) {
        const last = this.lastOf(history);
        const ways = remembered(history).map((to): Way => ({ when: `${last} == ${quote(to.id)}`, to: [to], do: "" }));
        return [...ways, byDefault(`${last} == ''`, history.onDefault)];
      }
      report.warn("chart-history-inside", where, { name: parent.id }, keys);
    }
    this.restore(history);
    const to = [parent, ...others];
    const resume: Way = { when: "true", to, history: kind, do: parent.onInitial && this.bypass(parent) };
    const usual = this.initialStates(parent)[0] ?? parent.children[0];
    const isUsual = history.defaults.every((state) => state === usual) && parent.initial.length <= 1;
    if (isUsual && !history.onDefault && !parent.onInitial) return [resume];
    const visited = this.visited(parent);
    return [{ ...resume, when: visited }, byDefault(not(visited), this.takeDefault(history))];
  }

  /** Adds the bookkeeping to the states' own statements. */
  finish(states: readonly ChartState[]): void {
    const { helpers } = this.assembly;
    for (const state of states) {
      const bypass = helpers.has(`${state.id} bypassed`) ? this.bypassed(state) : undefined;
      const onInitial = bypass ? ifThen(bypass, `${bypass} = false`, state.onInitial) : state.onInitial;
      state.enter = lines(state.enter, onInitial);
      if (helpers.has(`${state.id} visited`)) state.enter = lines(state.enter, `${this.visited(state)} = true`);
    }
    for (const history of this.defaulted) {
      const flag = this.defaulting(history);
      history.parent.enter = lines(history.parent.enter, ifThen(flag, lines(`${flag} = false`, history.onDefault)));
    }
    for (const history of this.recorded) {
      const now = helpers.variable(`${history.parent.id} ${history.kind} now`, "");
      for (const state of remembered(history)) state.enter = lines(`${now} = ${quote(state.id)}`, state.enter);
      history.parent.exit = lines(history.parent.exit, `${this.lastOf(history)} = ${now}`);
    }
  }

  private defaultsOf({ defaults, parent }: History): ChartState[] {
    if (defaults.length > 0 || parent.kind === "parallel") return defaults;
    const initial = parent.initial.filter((target): target is ChartState => !isHistory(target));
    return initial.length > 0 ? initial : (this.ownHistory(parent)?.defaults ?? parent.children).slice(0, 1);
  }

  private restore({ kind, parent, where }: History): void {
    if (kind !== "deep" || this.restored.has(parent)) return;
    this.restored.add(parent);
    for (const state of statesFrom(parent)) {
      if (!state.onInitial || contains(state, parent)) continue;
      this.assembly.report.warn("chart-initial-actions", where, { name: state.id }, state.keys);
    }
  }

  private takeDefault(history: History): string {
    if (!history.onDefault) return "";
    this.defaulted.add(history);
    return `${this.defaulting(history)} = true`;
  }

  private bypass(state: ChartState): string {
    return `${this.bypassed(state)} = true`;
  }

  private bypassed({ id }: ChartState): string {
    return this.assembly.helpers.variable(`${id} bypassed`, false);
  }

  private visited({ id }: ChartState): string {
    return this.assembly.helpers.variable(`${id} visited`, false);
  }

  private defaulting({ parent, kind }: History): string {
    return this.assembly.helpers.variable(`${parent.id} ${kind} default`, false);
  }

  private lastOf(history: History): string {
    this.recorded.add(history);
    return this.assembly.helpers.variable(`${history.parent.id} ${history.kind} last`, "");
  }
}

/** The states, one of which a history without regions below it holds. */
function remembered({ kind, parent }: History): ChartState[] {
  return kind === "shallow" ? parent.children : statesFrom(parent).filter((state) => state.children.length === 0);
}
