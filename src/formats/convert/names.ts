import { isName } from "../../compiler/language/tokens.ts";

/** Hands out names that differ from each other. */
export class Names {
  private readonly taken: Set<string>;
  /** Where counting goes on for each name, so that a thousand of one name cost no more than a thousand others. */
  private readonly counts = new Map<string, number>();

  constructor(taken: Iterable<string> = []) {
    this.taken = new Set(taken);
  }

  /** `wanted`, or if that is taken `wanted_2`, `wanted_3` and so on. */
  claim(wanted: string): string {
    let name = wanted;
    let count = this.counts.get(wanted) ?? 1;
    while (this.taken.has(name)) name = `${wanted}_${++count}`;
    this.counts.set(wanted, count);
    this.taken.add(name);
    return name;
  }
}

const QUOTED = /^(?:"([^"]+)"|'([^']+)'|[“”]([^“”]+)[“”]|‘([^‘’]+)’|「([^「」]+)」|`([^`]+)`)$/;

/** Quotation marks round a whole name are not part of it. */
export function withoutQuotes(text: string): string {
  return QUOTED.exec(text)?.slice(1).find(Boolean)?.trim() || text;
}

/** The nearest text that can be a node's id. */
export function asId(text: string): string {
  return text.replaceAll("/", "_") || "_";
}

/** The nearest text that an expression can spell. */
export function asName(text: string): string {
  const name = text.replace(/[^\p{ID_Continue}$]+/gu, "_");
  return isName(name) ? name : `_${name}`;
}
