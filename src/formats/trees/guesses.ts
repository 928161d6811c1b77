// What a name says about a node that the file does not explain.
import type { Amount } from "../../compiler/graph/types.ts";
import type { Draft } from "./draft.ts";

const QUESTION = /^(?:(?:[Ii]s|[Aa]re|[Hh]as|[Cc]an|[Ww]as|[Ww]ould|[Ss]hould|[Cc]ond)(?![a-z])|是否)|[Cc]ondition/;

const ORDER =
  /^(?:Aim|Attack|Chase|Compute|Do|Face|Find|Flee|Follow|Get|Go|Look|Move|Navigate|Patrol|Play|Publish|Say|Send|Set|Shoot|Start|Stop|Turn|Update|Wait|Walk)(?![a-z])/;
const WAIT =
  /^(?:rand(?:om)?_?)?(?:wait|delay|等待|延时|延迟)_?(?:for_?)?(?:time|rand(?:om)?|sec(?:ond)?s?|m(?:illi)?s(?:ec(?:onds)?)?|node|action)?$/i;
const TIMED = [
  [/cool_?(?:down|ing)|^cd(?:node|decorator)?$|冷却/, "cooldown"],
  [/time_?(?:out|limit)|limit_?time|max_?time|超时|限时/, "timeout"],
  [/delay|^wait|延时|延迟/, "wait"],
] as const;

export function soundsLikeAction(name: string): boolean {
  return ORDER.test(name);
}

export function soundsLikeWait(name: string): boolean {
  return WAIT.test(name);
}

export function soundsLikeCondition(name: string): boolean {
  return QUESTION.test(name);
}

/** The kind of node that comes nearest to a custom one with children. */
export function nearestKind(name: string, children: Draft[], duration: () => Amount | undefined): Draft {
  const says = (words: RegExp): boolean => words.test(name.toLowerCase());
  if (children.length === 1) {
    const child = children[0]!;
    const timed = TIMED.find(([words]) => says(words))?.[1];
    const seconds = timed && duration();
    if (timed === "wait" && seconds !== undefined)
      return { kind: "sequence", children: [{ kind: timed, seconds }, child] };
    if (timed && seconds !== undefined) return { kind: timed, seconds, child };
    if (says(/invert|negat|^not$/)) return { kind: "invert", child };
    if (says(/(?:force|always)_?succe/)) return { kind: "succeed", child };
    if (says(/(?:force|always)_?fail/)) return { kind: "fail", child };
  }
  if (says(/parallel/)) return { kind: "parallel", children };
  if (says(/random/) && !says(/sequence/)) return { kind: "selector", select: "random", children };
  const kind = says(/fallback|select|priority|recover|robin/) && !says(/sequence/) ? "selector" : "sequence";
  return says(/reactive/) ? { kind, reactive: true, children } : { kind, children };
}
