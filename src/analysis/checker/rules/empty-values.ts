// Finds built-in values that are read where they never hold anything, and tags that no state has.

import { nearest } from "../../../compiler/graph/nearest.ts";
import { referencesIn, renameReferences } from "../../../compiler/language/binder.ts";
import type { Expression } from "../../../compiler/language/code.ts";
import { partsOf } from "../../../compiler/language/walk.ts";
import { contextNames, isBelow } from "../../../compiler/plan/plan.ts";
import { valueIn } from "../../editing/address.ts";
import { freshName } from "../../editing/records.ts";
import { transitionAt } from "../../explorer/decisions.ts";
import type { ExpressionSite } from "../../model/code.ts";
import type { Model } from "../../model/model.ts";
import { definedNames } from "../../names/names.ts";
import type { Draft } from "../finding.ts";
import { type Fix, fixOn } from "../fixes.ts";

/** The one hook of a state in which each has a value. */
const HOOKS = { fromState: "enter", toState: "exit" } as const;

const BEFORE_ENTRY: readonly unknown[] = ["canEnter", "score", "init"];
/** What an event's step or its listeners may evaluate on a state, besides its event transitions. */
const IN_A_STEP: readonly unknown[] = ["enter", "exit", "canEnter", "canExit", "score", "cooldown", "listen"];

/** Has `enter` keep `fromState` in a context variable, and the code read that. */
function remember({ plan, subject }: Model, { node, path }: ExpressionSite): Fix[] {
  const text = valueIn(node.written, path);
  if (node.kind !== "state" || typeof text !== "string" || BEFORE_ENTRY.includes(path[0])) return [];
  const reads = referencesIn(text).filter(({ symbol }) => symbol.origin === "builtin" && symbol.name === "fromState");
  if (reads.length === 0) return [];
  const { enter } = node.written;
  const kept = enter?.match(/^(\w+) = fromState(?:;|$)/)?.[1];
  const taken = contextNames(node.context);
  let name = kept ?? freshName("cameFrom", taken);
  while (!kept && (plan.blackboard.has(name) || definedNames(subject.graphs[0]!).includes(name))) {
    taken.push(name);
    name = freshName("cameFrom", taken);
  }
  const changed = renameReferences(text, reads, () => name);
  const keys = kept
    ? {}
    : {
        context: { ...node.written.context, [name]: "" },
        enter: [`${name} = fromState`, enter].filter(Boolean).join("; "),
      };
  return fixOn(node, "remember", keys, { text: { path, code: changed }, values: { name } });
}

function outsideChange(model: Model, site: ExpressionSite, name: keyof typeof HOOKS): Draft[] {
  const { node, path } = site;
  if (node.kind === "state" && path[0] === HOOKS[name]) {
    // The root comes and goes only with the agent, unless some file that is not being checked links to it.
    const isWhole = node === model.plan.root && !model.subject.isLinked;
    return isWhole ? [{ key: "always-empty.root", at: node, path, values: { value: name }, isInfo: true }] : [];
  }
  const fixes = name === "fromState" ? remember(model, site) : [];
  return [{ key: `always-empty.${name}`, at: node, path, values: { value: name }, fixes }];
}

function mayHaveEvent({ node, path: [key, index, part] }: ExpressionSite): boolean {
  // An action's exit also runs when its state is left.
  if (node.kind !== "state") return key === "exit";
  // Clocks start on entry.
  if (key === "timers") return part !== "do";
  if (key !== "transitions") return IN_A_STEP.includes(key);
  return part === "after" || part === "every" || valueIn(node.written, [key, index!, "event"]) !== undefined;
}

/** A transition's `do` runs after the exits, and an `init` before any entry. */
function outsideState({ node, path }: ExpressionSite, state: number): Draft[] {
  if (node.kind !== "state" || node.index !== state) return [];
  const [key, item, part] = path;
  const { domain } = (key === "transitions" && part === "do" && transitionAt(node, item as number)) || {};
  const isEmpty = key === "init" || (domain && isBelow(domain, node));
  return isEmpty ? [{ key: "always-empty.previousState", at: node, path, values: { value: "previousState" } }] : [];
}

function emptyRead(model: Model, site: ExpressionSite, part: Expression): Draft[] {
  if (part.op === "previousState") return outsideState(site, part.node);
  if (part.op === "fromState" || part.op === "toState") return outsideChange(model, site, part.op);
  if ((part.op !== "field" && part.op !== "eventName") || mayHaveEvent(site)) return [];
  const value = `event.${part.op === "field" ? part.name : "name"}`;
  return [{ key: "always-empty.event", at: site.node, path: site.path, values: { value } }];
}

/** Another graph that links to this one may have the tag, and a variant may have disabled the state that does. */
function unknownTag(model: Model, { node, path }: ExpressionSite, part: Expression, tags: Set<string>): Draft[] {
  const tag = part.op === "tagged" && !model.subject.isLinked ? model.fixed(part.tag) : undefined;
  if (typeof tag !== "string" || tags.has(tag)) return [];
  const meant = nearest(tag, tags);
  const values = { value: `"${tag}"`, ...(meant !== undefined && { nearest: `"${meant}"` }) };
  return [
    { key: meant === undefined ? "unknown-tag" : "unknown-tag.near", at: node, path, values, isSwitchedOff: true },
  ];
}

export function emptyValueFindings(model: Model): Draft[] {
  const tags = new Set(model.plan.states.flatMap((state) => state.tags));
  return model.expressions.flatMap((site) =>
    [...partsOf(site.expression)].flatMap((part) => [
      ...emptyRead(model, site, part),
      ...unknownTag(model, site, part, tags),
    ]),
  );
}
