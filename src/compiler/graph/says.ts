// `says`: the sentence that a call reads as, with a `{blank}` for each argument.
import { type Path, type Place, within } from "./problem.ts";
import type { Report } from "./report.ts";
import type { Says } from "./types.ts";
import { isRecord } from "./values.ts";

/** A parameter's name in a sentence. The span leaves out the braces. */
export interface Blank {
  name: string;
  start: number;
  end: number;
}

export function blanksIn(sentence: string): Blank[] {
  return Array.from(sentence.matchAll(/\{([^{}]+)\}/g), ({ 1: name, index }) => ({
    name: name!,
    start: index + 1,
    end: index + 1 + name!.length,
  }));
}

/** The sentence of each language, with the keys that lead to it from its declaration. A damaged file may have none. */
export function sentencesIn(says: unknown): [Path, string][] {
  if (typeof says === "string") return [[["says"], says]];
  return Object.entries(isRecord(says) ? says : {}).flatMap(([language, text]): [Path, string][] =>
    typeof text === "string" ? [[["says", language], text]] : [],
  );
}

/** Reports each blank that is none of `names`. `place` is that of the declaration. */
export function checkSays(says: Says | undefined, names: readonly string[], place: Place, report: Report): void {
  for (const [path, sentence] of sentencesIn(says))
    for (const { name, start, end } of blanksIn(sentence))
      if (!names.includes(name))
        report.add("unknown-blank", { ...within(place, ...path), start, end }, { name }, () => names);
}
