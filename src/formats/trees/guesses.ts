// What a name says about a node that the file does not explain.
import type { Draft } from "./draft.ts";

const QUESTION = /^(?:(?:[Ii]s|[Aa]re|[Hh]as|[Cc]an|[Ww]as|[Ww]ould|[Ss]hould|[Cc]ond)(?![a-z])|是否)|[Cc]ondition/;

export function soundsLikeCondition(name: string): boolean {
  return QUESTION.test(name);
}

/** The kind of node that comes nearest to a custom one with children. */
export function nearestKind(name: string, children: Draft[]): Draft {
  const says = (words: RegExp): boolean => words.test(name.toLowerCase());
  if (children.length === 1) {
    const child = children[0]!;
    if (says(/invert|negat|^not$/)) return { kind: "invert", child };
    if (says(/(?:force|always)_?succe/)) return { kind: "succeed", child };
    if (says(/(?:force|always)_?fail/)) return { kind: "fail", child };
  }
  if (says(/parallel/)) return { kind: "parallel", children };
  if (says(/random/) && !says(/sequence/)) return { kind: "selector", select: "random", children };
  const kind = says(/fallback|select|priority|recover|robin/) && !says(/sequence/) ? "selector" : "sequence";
  return says(/reactive/) ? { kind, reactive: true, children } : { kind, children };
}
