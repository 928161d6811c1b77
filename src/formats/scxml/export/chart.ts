// A plan's states and transitions as SCXML elements.
import type { Clock } from "../../../compiler/language/code.ts";
import { contains, type PlanState, type PlanTransition } from "../../../compiler/plan/plan.ts";
import { allBelow } from "../../../compiler/plan/targets.ts";
import type { Where } from "../../convert/report.ts";
import { all, bracketed, not } from "../../statechart/code.ts";
import { type Tag, tag } from "../../xml/write.ts";
import { CodeWriter, scriptValue, type Writing } from "./code.ts";
import { isPlainFinal } from "./gaps.ts";
import { placeIn } from "./naming.ts";

type Depth = "shallow" | "deep";

/** The event that stands for a tick. */
const TICK = "tick";

/** What one state's transitions and timers add to its entry and exit. */
interface Hooks {
  entry: Tag[];
  exit: Tag[];
}

export class ChartWriter {
  /** The events that the chart has and the graph has not. */
  readonly ownEvents: string[] = [];
  private readonly writing: Writing;
  private readonly histories = new Map<PlanState, Map<Depth, string>>();
  private readonly parts = new Map<PlanState, Tag[]>();

  constructor(writing: Writing) {
    this.writing = writing;
    // A transition anywhere may ask for a state's history, so all are written before any state is.
    for (const state of writing.plan.states) this.parts.set(state, this.partsOf(state));
  }

  /** Whether the root has nothing that `<scxml>` itself cannot have. */
  isBare(root: PlanState): boolean {
    return (
      !root.parallel && root.children.length > 0 && this.parts.get(root)!.length === 0 && !this.histories.has(root)
    );
  }

  ids(states: readonly PlanState[]): string {
    return states.map((state) => this.writing.naming.state(state)).join(" ");
  }

  state(state: PlanState, more: readonly Tag[] = []): Tag {
    const { parallel, children, history, parent } = state;
    const initial = parallel
      ? ""
      : history && parent && children.length > 0
        ? this.history(state, history, placeIn(state))
        : this.ids(state.initial);
    const histories = Array.from(this.histories.get(state) ?? [], ([type, id]) =>
      tag("history", { id, type }, [tag("transition", { target: this.ids(startOf(state)) })]),
    );
    const isFinal = isPlainFinal(state);
    if (isFinal && parent!.parent) {
      for (let done = parent; done && (done === parent || done.parallel); done = done.parent)
        this.ownEvents.push(`done.state.${this.ids([done])}`);
    }
    const content = [...this.parts.get(state)!, ...more, ...histories, ...children.map((child) => this.state(child))];
    const name = isFinal ? "final" : parallel && children.length > 0 ? "parallel" : "state";
    return { ...tag(name, { id: this.ids([state]), initial }, content), comment: state.written.note };
  }

  private history(state: PlanState, depth: Depth, where: Where): string {
    const { plan, naming, report } = this.writing;
    const own = this.histories.get(state) ?? new Map<Depth, string>();
    if (!own.has(depth)) own.set(depth, naming.extra(state, depth));
    this.histories.set(state, own);
    // A graph's history forgets a state that had finished.
    const inside = plan.nodes.slice(state.index + 1, state.last + 1);
    if (inside.some((node) => node.kind === "state" && node.final))
      report.warn("scxml-export-differs", where, { name: "history" });
    return own.get(depth)!;
  }

  private partsOf(state: PlanState): Tag[] {
    const code = (hook: "init" | "enter" | "exit", owner = state): Tag[] =>
      new CodeWriter(this.writing, placeIn(owner, hook)).statements(owner[hook]);
    const first = state.parent ? [] : this.writing.plan.initialised.flatMap((each) => code("init", each));
    const hooks: Hooks = { entry: [...first, ...code("enter")], exit: code("exit") };
    const timers = state.timers.flatMap((timer) => {
      const where = placeIn(state, "timers", timer.index);
      const started = this.clock(state, timer, where, hooks);
      const body = new CodeWriter(this.writing, where).statements(timer.do);
      return started
        ? [tag("transition", { event: started.attributes.event }, timer.repeats ? [started, ...body] : body)]
        : [];
    });
    const transitions = state.transitions
      .toSorted((a, b) => a.rank - b.rank)
      .flatMap((each) => this.transition(each, hooks) ?? []);
    const blocks = [tag("onentry", {}, hooks.entry), tag("onexit", {}, hooks.exit)];
    return [...blocks.filter(({ content }) => content.length > 0), ...timers, ...transitions];
  }

  /** The `<send>` that stands for a clock. It is cancelled on exit. */
  private clock(state: PlanState, { seconds }: Clock, where: Where, hooks: Hooks): Tag | undefined {
    const length = new CodeWriter(this.writing, where).expression(seconds);
    if (length === undefined) return undefined;
    const id = this.writing.naming.extra(state, "timer");
    const fixed = seconds.op === "constant" && /^[\d.]+$/.test(length);
    const send = tag("send", {
      id,
      event: id,
      ...(fixed ? { delay: `${length}s` } : { delayexpr: `${bracketed(length)} + 's'` }),
    });
    this.ownEvents.push(id);
    hooks.entry.push(send);
    hooks.exit.push(tag("cancel", { sendid: id }));
    return send;
  }

  /** The events of a transition; nothing if it has to be left out. */
  private trigger(transition: PlanTransition, where: Where, hooks: Hooks): string | undefined {
    const { naming, report } = this.writing;
    const { source, domain, trigger, after, when, every } = transition;
    // One that does not leave its source would be taken again in every later tick.
    const leaves = domain !== undefined && !contains(source, domain);
    const isTimeout = trigger === "tick" && after && !when && !every && !transition.for && leaves;
    if (isTimeout) return this.clock(source, after, where, hooks)?.attributes.event;
    for (const name of ["after", "every", "for"] as const) {
      if (transition[name]) report.warn("scxml-export-left-out", where, { name });
    }
    if (trigger === "immediate") return "";
    if (trigger === "event") return transition.events.map((event) => naming.event(event, where)).join(" ");
    if (trigger === "tick") {
      report.warn("scxml-export-polled", where, { name: TICK });
      return TICK;
    }
    report.warn(trigger === "failure" ? "scxml-export-left-out" : "scxml-export-differs", where, { name: trigger });
    return trigger === "failure" ? undefined : `done.state.${naming.state(source)}`;
  }

  private transition(transition: PlanTransition, hooks: Hooks): Tag | undefined {
    const { source, targets, domain, index, when, history } = transition;
    const where = placeIn(source, "transitions", index);
    const differs = (name: string): void => this.writing.report.warn("scxml-export-differs", where, { name });
    const event = this.trigger(transition, where, hooks);
    if (event === undefined) return undefined;
    if (transition.priority !== 0) differs("priority");

    // A root is never entered again, and a state's own history is its default entry, so both are aimed past.
    const aims = targets.flatMap((target) =>
      target.children.length > 0 && (target === domain || (history === "none" && target.history))
        ? startOf(target)
        : [target],
    );
    const internal = domain !== undefined && contains(source, domain) && !source.parallel && allBelow(source, aims);
    if (domain && (internal ? source : outerDomain(source, aims)) !== domain) differs("to");
    const names = aims.map((aim) => {
      const resumes = history && history !== "none" && targets.includes(aim) && aim.children.length > 0;
      if (resumes && aim !== source && contains(aim, source)) differs("history");
      return resumes ? this.history(aim, history, where) : this.ids([aim]);
    });

    const code = new CodeWriter(this.writing, where, transition.trigger === "event");
    const arrived = all(targets.map((target) => `In(${scriptValue(this.ids([target]))})`));
    const cond = all([transition.arrives ? not(arrived) : "true", when ? (code.expression(when) ?? "false") : "true"]);
    const attributes = {
      event,
      cond: cond === "true" ? "" : cond,
      target: names.join(" "),
      type: internal ? "internal" : "",
    };
    return tag("transition", attributes, code.statements(transition.do));
  }
}

function startOf({ initial, parallel, children }: PlanState): PlanState[] {
  return parallel ? children : initial.length > 0 ? initial : children.slice(0, 1);
}

/** SCXML's domain for an external transition; nothing for the whole document. */
function outerDomain(source: PlanState, targets: readonly PlanState[]): PlanState | undefined {
  let above = source.parent;
  while (above && (above.parallel || !allBelow(above, targets))) above = above.parent;
  return above;
}
