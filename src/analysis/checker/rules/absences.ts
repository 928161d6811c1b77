// What can never happen: states that are not entered or left, and transitions that are not taken.

import {
  contains,
  eventPatternsOf,
  type PlanNode,
  type PlanState,
  type PlanTransition,
} from "../../../compiler/plan/plan.ts";
import type { TraceEntry } from "../../../runtime/trace.ts";
import { freshName } from "../../editing/records.ts";
import { layersOf } from "../../editing/variants.ts";
import { isShown } from "../../explorer/cover.ts";
import { showAfter } from "../../explorer/demonstrate.ts";
import { allowedExit, type Explorer, type Goal, refusedExit } from "../../explorer/explore.ts";
import { type Demonstration, demonstrationOf, movesTo, type Shows } from "../../explorer/scenario.ts";
import { type Formula, not } from "../../logic/formula.ts";
import { mayHold } from "../../logic/solve.ts";
import type { Reach } from "../../model/reach.ts";
import { atTransition, type Draft, listed, nameOf, nameOfTransition } from "../finding.ts";
import { reaches } from "../fix-checks.ts";
import { type Fix, fixOn, upsetsSiblings } from "../fixes.ts";
import { readsSwitch } from "./conditions.ts";

export class Absences {
  private readonly reach: Reach;
  private readonly explorer: Explorer;
  /** Exploring saw all that can happen. */
  private readonly isExhaustive: boolean;
  /** The transitions that lead to each state. */
  private readonly targets = new Map<PlanState, PlanTransition[]>();
  private events: ReadonlySet<string> | undefined;

  constructor(reach: Reach, explorer: Explorer) {
    this.reach = reach;
    this.explorer = explorer;
    for (const transition of explorer.tools.model.plan.states.flatMap(({ transitions }) => transitions)) {
      for (const target of transition.targets) {
        if (!this.targets.has(target)) this.targets.set(target, []);
        this.targets.get(target)!.push(transition);
      }
    }
    this.isExhaustive = explorer.doubts.size === 0;
  }

  canHappen(node: PlanNode): boolean {
    return this.reach.nodes.has(node) && (!this.isExhaustive || this.explorer.reached.has(node));
  }

  private after(goal: Goal, wanted: Formula, shows: Shows, events?: string[]): Demonstration | undefined {
    return showAfter(this.explorer, { goal, wanted, shows, events });
  }

  private starved(state: PlanState): Draft | undefined {
    const { reach } = this;
    const { model } = this.explorer.tools;
    const parent = state.parent!;
    const siblings = parent.children.filter((each) => this.canHappen(each));
    const searches = parent.next !== "sequence" && siblings.some((each) => reach.movesOn.has(each));
    const isTarget = this.targets.has(state);
    const isOutguarded =
      state.canEnter &&
      !isTarget &&
      siblings.some(
        (each) =>
          each.canEnter &&
          each.index < state.index &&
          !mayHold(model.formula(state.canEnter), not(reach.choices.surely(each))),
      );
    const isLeftToSelection =
      state.canEnter &&
      !isTarget &&
      parent.next !== "sequence" &&
      siblings.every(({ transitions }) => transitions.length === 0);
    if (
      !(searches || parent.reactive || isOutguarded || isLeftToSelection) ||
      !mayHold(reach.choices.isPickable(state))
    )
      return undefined;
    const passesOver: Shows = (trace) =>
      trace.filter((entry) => entry.type === "enter" && siblings.some(({ id }) => id === entry.node)).length >
      (searches ? siblings.length + 1 : 0);
    const finishing = siblings.map(({ finishWhen }) => model.formula(finishWhen));
    const wanted = model.formula(state.canEnter);
    const passedOverWhile = (holding: Formula): Demonstration | undefined =>
      showAfter(this.explorer, { goal: parent, wanted: holding, shows: passesOver, lasts: true });
    const cycle =
      searches && parent.next !== "cycle" && !parent.reactive ? fixOn(parent, "cycle", { next: "cycle" }) : [];
    const interrupt =
      state.canEnter && parent.select === "first" && (parent.reactive || !upsetsSiblings(reach, state))
        ? fixOn(parent, "reactive", { reactive: true }, { first: state.id, values: { name: nameOf(state) } })
        : [];
    return {
      key: parent.reactive || (isOutguarded && !searches) ? "starved.behind" : "starved",
      at: state,
      involves: [parent],
      values: { name: nameOf(state) },
      fixes: [...cycle, ...interrupt],
      fixCheck: reaches(state),
      demonstrate: () => passedOverWhile(wanted) ?? passedOverWhile({ op: "and", parts: [wanted, ...finishing] }),
    };
  }

  /** A transition from a state near it that runs are known to get to, on an event that is new to the graph. */
  private waysIn(state: PlanState): Fix[] {
    const { model } = this.explorer.tools;
    const parent = state.parent!;
    if (state.place.file !== undefined) return [];
    const at = parent.children.indexOf(state);
    const near = [parent.children[at - 1], parent.children[0], parent].filter(
      (each): each is PlanState => each !== undefined && this.explorer.reached.has(each),
    );
    this.events ??= new Set([...model.plan.events.keys(), ...model.plan.states.flatMap(eventPatternsOf)]);
    const word = state.id.replace(/[^\p{L}\p{N}]+/gu, "").replace(/^./u, (first) => first.toUpperCase());
    const event = freshName(`to${word}`, this.events);
    return [...new Set(near)].flatMap((from) =>
      fixOn(from, "connect", {}, { add: { to: state.id, event }, values: { name: nameOf(from), event } }),
    );
  }

  private missing(node: PlanNode): Draft {
    const values = { name: nameOf(node) };
    const { graphs, variant } = this.explorer.tools.model.subject;
    const isSwitchedOff = !layersOf(graphs[0]!, variant).some((layer) => layer.variant.disabled?.length);
    const fixes = fixOn(node, "remove", {}, { values });
    if (node.kind !== "state") return { key: "unreachable.tree", at: node, values, isSwitchedOff, fixes };
    if (!this.reach.choices.mayEnter(node))
      return { key: "unreachable.guard", at: node, values, isSwitchedOff: true, fixes };
    const ways = listed((this.targets.get(node) ?? []).map(nameOfTransition));
    return (
      this.starved(node) ?? {
        key: ways ? "unreachable.blocked" : this.reach.nodes.has(node) ? "unreachable.explored" : "unreachable",
        at: node,
        values: { ...values, ways },
        isSwitchedOff,
        fixes: [...(ways ? [] : this.waysIn(node)), ...fixes],
        fixCheck: reaches(node),
      }
    );
  }

  private shadowed(loser: PlanTransition, rivals: readonly PlanTransition[]): Draft {
    const { model } = this.explorer.tools;
    const priority = Math.max(...rivals.map((rival) => rival.priority)) + 1;
    const isBeaten = (entry: TraceEntry): boolean =>
      entry.type === "refusal" &&
      entry.reason === "outranked" &&
      entry.node === loser.source.id &&
      entry.transition === loser.index;
    const events = loser.events.slice(0, 1).map((name) => (name === "*" ? "other" : name));
    const waitOf = ({ after, for: held }: PlanTransition): number =>
      Math.max(...[after, held].map((clock) => (clock ? ((model.fixed(clock.seconds) as number) ?? Infinity) : 0)));
    // No priority helps against a transition that is due earlier.
    const isLater = rivals.every(
      (rival) => waitOf(rival) < waitOf(loser) || (rival.trigger === "immediate" && loser.trigger !== "immediate"),
    );
    return {
      ...atTransition(loser),
      key: isLater
        ? "shadowed.later"
        : loser.trigger === "event" && rivals.every(({ source }) => source.index > loser.source.index)
          ? "shadowed.event"
          : "shadowed",
      values: { rivals: listed(rivals.map(nameOfTransition)) },
      isSwitchedOff: [loser, ...rivals].some(({ when }) => when && readsSwitch(model, when)),
      fixes: [
        ...(isLater ? [] : fixOn(loser, "priority", { priority })),
        ...fixOn(loser, "removeTransition", {}, { isFallback: true }),
      ],
      fixCheck: reaches(loser),
      demonstrate: () =>
        this.after(
          loser.source,
          model.formula(loser.when),
          (trace) =>
            trace.some(isBeaten) || rivals.some((rival) => rival.trigger === "immediate" && isShown(rival, trace)),
          events,
        ),
    };
  }

  private locked(state: PlanState): Draft {
    const { model } = this.explorer.tools;
    const leavesByForce = [...this.reach.transitions].some(
      ({ force, source, domain }) =>
        force &&
        domain &&
        domain !== state &&
        contains(domain, state) &&
        (contains(source, state) || contains(state, source)),
    );
    const hasOtherWays = state.transitions.some(({ force, domain }) => !force && domain && !contains(state, domain));
    const isRefused: Shows = (trace) =>
      trace.some((entry) => entry.type === "refusal" && entry.reason === "canExit" && entry.by?.node === state.id);
    const moment = this.explorer.reached.get(refusedExit(state));
    return {
      key: "locked",
      at: state,
      path: ["canExit"],
      values: { name: nameOf(state) },
      // `canExit: false` is how to say "only force leaves this", unless the state has other ways out of its own.
      isInfo:
        state.canExit!.op === "constant" &&
        !hasOtherWays &&
        !this.reach.canFinish(state) &&
        (leavesByForce || this.targets.has(state)),
      isSwitchedOff: readsSwitch(model, state.canExit!),
      demonstrate: () =>
        (moment && demonstrationOf(model, movesTo(moment), isRefused)) ??
        this.after(state, true, (trace) => isShown(state, trace)),
    };
  }

  /** `reportsDoubts` adds what exploring neither found nor ruled out. */
  findings(reportsDoubts: boolean): Draft[] {
    const { reach, explorer } = this;
    const { plan } = explorer.tools.model;
    const drafts: Draft[] = [];
    for (const node of plan.nodes) {
      const parent = node.parent ?? (node.kind === "state" ? undefined : node.state);
      // What lies inside something that is reported needs no report of its own.
      if (!parent || !this.canHappen(parent) || plan.byId.get(node.id) !== node) continue;
      if (!this.canHappen(node)) drafts.push(this.missing(node));
      else if (reportsDoubts && !explorer.reached.has(node) && explorer.reached.has(parent))
        drafts.push({ key: "not-found", at: node, values: { name: nameOf(node) }, isInfo: true });
    }
    for (const state of plan.states) {
      const isNeverAllowed =
        this.isExhaustive && explorer.reached.has(refusedExit(state)) && !explorer.reached.has(allowedExit(state));
      if ((reach.locked.has(state) && reach.nodes.has(state)) || isNeverAllowed) drafts.push(this.locked(state));
    }
    for (const [loser, rivals] of reach.shadowed) drafts.push(this.shadowed(loser, rivals));
    return drafts;
  }
}
