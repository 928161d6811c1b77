// Turns a statechart into states that behave as it does.

import { oneOrList } from "../../common/lists.ts";
import type { State, Transition } from "../../compiler/graph/types.ts";
import { quote } from "../../compiler/language/tokens.ts";
import { Names } from "../convert/names.ts";
import type { Assembly } from "./assembly.ts";
import { all, ifThen, lines, not, raise } from "./code.ts";
import { Entries } from "./entry.ts";
import { announceDone, isDone, outlastsChart } from "./finals.ts";
import { ancestors, type ChartState, isBelow, type Move, statesFrom } from "./model.ts";
import { checkTargets, movesOf } from "./moves.ts";
import { warnOfRegionOrder } from "./region-order.ts";
import { findLosers, findShadows, type MovesByState } from "./shadows.ts";

/** The events that a converted graph raises for its own bookkeeping start with this. */
export const OWN_EVENTS = "statewood";
export const IS_OWN_EVENT: string = `event.name >= '${OWN_EVENTS}.' && event.name < '${OWN_EVENTS}/'`;
const RECHECK = `${OWN_EVENTS}.recheck`;

/** On the root, it outranks every other transition, so that the events reach none. */
export function swallow(event: string[], label: string, when?: string): Transition {
  return { event: oneOrList(event), ...(when && { when }), priority: 1, label };
}

/** A copy without the keys that say nothing. */
function tidy<T extends object>(keys: T): T {
  const says = (value: unknown): boolean => (Array.isArray(value) ? value.length > 0 : Boolean(value));
  return Object.fromEntries(Object.entries(keys).filter(([, value]) => says(value))) as T;
}

class Builder {
  private readonly assembly: Assembly;
  private readonly states: ChartState[];
  private readonly entries: Entries;
  private readonly moves: MovesByState;
  private readonly shadows: ReadonlyMap<Move, string>;
  private readonly ids: Names;
  private readonly domains = new Set<ChartState | undefined>();
  /** The states that history can return to. A graph's history forgets a state that had finished. */
  private readonly resumed = new Set<ChartState>();
  private readonly running: string;
  private rechecks = false;

  constructor(assembly: Assembly) {
    const { root, dialect, report } = assembly;
    this.assembly = assembly;
    this.states = statesFrom(root);
    this.ids = new Names(this.states.map((state) => state.id));
    this.entries = new Entries(assembly);
    this.running = not(isDone(root));
    for (const state of this.states.toReversed()) this.entries.prepare(state);
    this.moves = new Map(this.states.map((state) => [state, movesOf(assembly, this.entries, state)]));
    this.entries.finish(this.states);

    const losers = findLosers(this.states, this.moves);
    this.shadows = findShadows(assembly, this.moves, losers);
    if (dialect === "xstate4") {
      for (const { written } of losers.keys()) report.warn("chart-conflict", written.where, {}, written.keys);
      warnOfRegionOrder(assembly, this.moves);
    }
    for (const state of this.states) {
      if (this.entries.ownHistory(state)) this.resumed.add(state);
      for (const { domain, history, to } of this.moves.get(state)!) {
        this.domains.add(domain);
        if (history) for (const target of to) this.resumed.add(target);
      }
    }
  }

  build(): State {
    const { root, helpers } = this.assembly;
    const state = this.state(root);
    if (root.kind === "parallel" && this.running !== "true") state.finishWhen = isDone(root);
    if (this.rechecks) {
      state.enter = lines(raise(RECHECK), state.enter ?? "");
      state.listen = [...(state.listen ?? []), { event: "*", do: ifThen(not(IS_OWN_EVENT), raise(RECHECK)) }];
    }
    const hearsAll = [...this.moves.values()].some((moves) => moves.some((move) => move.written.events.includes("*")));
    if (hearsAll && state.listen?.length) {
      state.transitions = [...(state.transitions ?? []), swallow([OWN_EVENTS], "bookkeeping")];
    }
    const { children, ...keys } = state;
    return tidy({
      ...keys,
      context: helpers.context.size > 0 ? Object.fromEntries(helpers.context) : undefined,
      children,
    });
  }

  private state(chart: ChartState): State {
    const { id, kind, parent, keys } = chart;
    const transitions = this.moves.get(chart)!.map((move) => this.transition(move));
    let children = chart.children.map((child) => this.state(child));
    let parallel = kind === "parallel" && children.length > 0;
    // A graph's transition cannot restart the regions of a state without restarting the state. So they get one between.
    if (parallel && this.domains.has(chart)) {
      children = [{ id: this.ids.claim(`${id} regions`), parallel, children }];
      parallel = false;
    }
    const initial = checkTargets(this.assembly, this.entries.initialStates(chart), chart.where);
    const isForgotten = parent?.parent && ancestors(chart).some((state) => this.resumed.has(state));
    const isFinal = kind === "final" && parent?.kind === "state" && !isForgotten;
    return tidy<State>({
      id,
      label: keys.label,
      note: keys.note,
      parallel,
      initial: oneOrList(initial.filter((state) => state !== chart.children[0] || parallel).map((state) => state.id)),
      history: this.entries.ownHistory(chart)?.kind,
      next: !parallel && children.some(canFinish) ? "stay" : undefined,
      final: isFinal ? "success" : undefined,
      enter: lines(chart.enter, kind === "final" ? announceDone(this.assembly, chart) : ""),
      exit: chart.exit,
      ...keys,
      transitions: [...transitions, ...(keys.transitions ?? [])],
      children,
    });
  }

  private transition(move: Move): Transition {
    const { report, dialect } = this.assembly;
    const { source, to, domain, written } = move;
    const { events, where, keys } = written;
    const isInside = to.length > 0 && to.every((target) => isBelow(source, target));
    const reenter =
      isInside && (isBelow(domain!, source) || (!source.parent && source.kind === "parallel" && !written.internal));
    const when = all([move.when, this.shadows.get(move) ?? "true", outlastsChart(source) ? this.running : "true"]);
    const isRecheck = events.length === 0 && !domain;
    if (isRecheck) {
      this.rechecks = true;
      report.warn("chart-recheck", where, {}, keys);
    } else if (events.length === 0 && isInside && !reenter && !move.when.includes(`!active(${quote(to[0]!.id)})`)) {
      report.warn("chart-arrived", where, { name: to[0]!.id }, keys);
    }
    return tidy<Transition>({
      to: oneOrList(to.map((target) => target.id)),
      on: events.length === 0 && domain ? "immediate" : undefined,
      event: isRecheck ? RECHECK : oneOrList(events),
      when: when === "true" ? undefined : when,
      priority: isRecheck ? 2 : 0,
      reenter,
      history: move.history,
      // SCXML takes it for as long as its condition holds.
      do: lines(move.do, isRecheck && dialect === "scxml" ? raise(RECHECK) : ""),
      ...keys,
    });
  }
}

function canFinish({ children = [], parallel }: State): boolean {
  return parallel ? children.every(canFinish) : children.some((child) => child.final);
}

/** The root state of the graph. */
export function buildChart(assembly: Assembly): State {
  return new Builder(assembly).build();
}
