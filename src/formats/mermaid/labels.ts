// A label is free text. What reads as a condition or a time becomes a real one, and the rest names an event.
import { groupBy } from "../../common/lists.ts";
import type { Transition } from "../../compiler/graph/types.ts";
import { withoutQuotes } from "../convert/names.ts";
import { addNote } from "../convert/report.ts";
import { any, not } from "../statechart/code.ts";
import { readsAsCondition, TypedConditions } from "../statechart/typed-conditions.ts";
import type { Arrow, MermaidReporter, Shape } from "./diagram.ts";

const OTHERWISE = /^(?:else|otherwise|default|否则|其他)?$/i;
const YES = /^(?:yes|true|y|是)$/i;
const NO = /^(?:no|false|n|否)$/i;
/** UML's `event [guard] / effect`. */
const GUARDED = /^(?:(?<event>[^[【]*?)(?<gap>\s*))[[【](?<guard>[^\]】]+)[\]】]\s*(?:\/\s*(?<effect>.+))?$/;
/** `event / effect`, where the effect assigns and so would read as a comparison. */
const ASSIGNING = /^(?<event>[^/<>=[【]+) \/ (?<effect>[\p{L}_][\p{L}\p{N}_.]* ?[-+*:]=.+)$/u;
const TIME = String.raw`\(?(\d{1,9}(?:\.\d+)?) ?(ms|s|secs?|seconds?|mins?|minutes?|毫秒|秒钟?|分钟)\)?`;
/** As the export writes them, and `3秒后`. */
const TIMING = new RegExp(String.raw`(?:^|\s)(after|for|every) ?${TIME}$|^()${TIME}后$`, "i");
const LONGEST_READ = 1000;

function bare(label: string): string {
  return label
    .replace(/^[[【](.*)[\]】]$/, "$1")
    .trim()
    .replace(/^(?:if|when)\s+|^(?:如果|当)(?=.*[<>=＜＞])|[?？]$/gi, "");
}

/** Moves the times at the end of a text to the transition. */
function withoutTimings(text: string, transition: Transition): string {
  const timing = TIMING.exec(text);
  if (!timing) return text;
  const [, key, amount, unit] = timing.filter((part) => part !== undefined);
  const seconds = (Number(amount) * (/^(?:min|分)/i.test(unit!) ? 60 : 1)) / (/^(?:ms|毫秒)$/i.test(unit!) ? 1000 : 1);
  transition[(key!.toLowerCase() || "after") as "after" | "for" | "every"] = seconds;
  return withoutTimings(text.slice(0, timing.index).trim(), transition);
}

/** Whether a label is anything but the name of an event. */
export function saysMore(label: string): boolean {
  return label !== withoutQuotes(label) || readsAsCondition(label) || GUARDED.test(label) || TIMING.test(label);
}

export class Labels {
  readonly conditions = new TypedConditions();
  /** Those whose guard is `[else]`. */
  private readonly fallbacks = new Set<Transition>();
  private readonly report: MermaidReporter;

  constructor(report: MermaidReporter) {
    this.report = report;
  }

  /** The transition for an arrow that leaves a plain state. */
  transitionOf(arrow: Arrow): Transition {
    const { to, label, line, byHand, isVerbatim } = arrow;
    const transition: Transition = { to: to.state.id };
    if (!label || isVerbatim || label.length > LONGEST_READ) return { ...transition, event: label || byHand };
    const assigning = ASSIGNING.exec(label)?.groups;
    if (assigning) {
      const plain = this.transitionOf({ ...arrow, label: assigning.event!.trim() });
      this.report.warn("mermaid-effect", { line }, { effect: assigning.effect! }, plain);
      return plain;
    }
    const text = withoutTimings(label, transition);
    const { event = "", gap, guard, effect } = GUARDED.exec(text)?.groups ?? {};
    const isIndex = event !== "" && !gap && /^\d+$/.test(guard!);
    if (guard && !isIndex) {
      const name = withoutQuotes(withoutTimings(event, transition));
      if (name) transition.event = name;
      if (OTHERWISE.test(bare(guard))) this.fallbacks.add(transition);
      else this.test(transition, bare(guard), line);
      if (effect) this.report.warn("mermaid-effect", { line }, { effect }, transition);
    } else if (readsAsCondition(text)) this.test(transition, bare(text), line);
    else if (text) return { to: transition.to, event: label };
    // An event has no `for` or `every`, and `for` needs a condition.
    const isOdd = transition.event ? (transition.for ?? transition.every) : !transition.when && transition.for;
    return isOdd ? { to: transition.to, event: label } : transition;
  }

  /** Makes each `[else]` among a state's transitions hold when no other guard for the same event does. */
  settleFallbacks(transitions: readonly Transition[]): void {
    for (const rivals of groupBy(transitions, ({ event }) => event).values()) {
      const tests = rivals.flatMap(({ when }) => when ?? []);
      for (const each of rivals) if (this.fallbacks.has(each)) each.when = not(any(tests));
    }
  }

  /** A choice's ways out, in order. The last that says "else", or nothing, is taken when no other is. */
  branchesOf({ out }: Shape): Transition[] {
    const otherwise = out.filter(({ label }) => OTHERWISE.test(bare(label))).at(-1);
    const tested = out.filter((arrow) => arrow !== otherwise).map((arrow) => this.branch(arrow));
    return otherwise ? [...tested, { to: otherwise.to.state.id, label: otherwise.label || "else" }] : tested;
  }

  private branch({ from, to, label, line }: Arrow): Transition {
    const text = bare(label);
    const transition: Transition = { to: to.state.id };
    // Every choice has its own yes and no.
    if (YES.test(text) || NO.test(text)) {
      transition.when = (NO.test(text) ? "!" : "") + this.conditions.standIn(from.state.id);
    } else this.test(transition, OTHERWISE.test(text) ? `${from.state.id} to ${to.state.id}` : text, line);
    return transition;
  }

  private test(transition: Transition, text: string, line: number): void {
    const isProse = !readsAsCondition(text) && /\s/.test(text) && !/(?:^|\s)(?:and|or|not)\s/.test(text);
    const code = isProse ? undefined : this.conditions.read(text);
    transition.when = code ?? this.conditions.standIn(text);
    if (!code) this.report.warn("mermaid-free-condition", { line }, { label: text, name: transition.when }, transition);
    // The expression has no units.
    else if (/\d ?[%°\p{L}]/u.test(text) && !/\d ?[%°\p{L}]/u.test(code)) addNote(transition, text);
  }
}
