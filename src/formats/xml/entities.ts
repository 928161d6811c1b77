import { parseXml } from "@rgrove/parse-xml";
import type { Position } from "../statewood/position.ts";
import { xmlReport } from "./messages.ts";

/** For all the uses of entities in one file together. */
const MOST_CHARACTERS = 1_000_000;
const MOST_NESTING = 16;

const DECLARATION = /<!ENTITY\s+([^\s%"'<>]+)\s+(?:"([^"]*)"|'([^']*)'|SYSTEM|PUBLIC)/g;

/** Gives the text of each entity that the file declares in itself, and refuses those that name another file. */
export function entityResolver(
  text: string,
  positionOf: (offset: number) => Position,
): (reference: string) => string | undefined {
  const declared = new Map<string, string | undefined>();
  for (const [, name, double, single] of text.matchAll(DECLARATION)) {
    if (!declared.has(name!)) declared.set(name!, double ?? single);
  }
  let spent = 0;

  function expand(reference: string, outermost: string, depth: number): string | undefined {
    const name = reference.slice(1, -1);
    if (!declared.has(name)) return undefined;
    const value = declared.get(name);
    const where = (): Position => positionOf(Math.max(0, text.lastIndexOf(outermost)));
    if (value === undefined) throw xmlReport.refusal("xml-external-entity", where(), { name });
    if (value.includes("<")) throw xmlReport.refusal("xml-entity-markup", where(), { name });
    spent += value.length + reference.length;
    if (spent > MOST_CHARACTERS || depth > MOST_NESTING) {
      throw xmlReport.refusal("xml-entity-too-large", where(), {
        name: outermost.slice(1, -1),
        limit: MOST_CHARACTERS,
      });
    }
    return value.replace(/&[^\s&;]+;/g, (inner) => expand(inner, outermost, depth + 1) ?? predefined(inner));
  }
  return (reference) => expand(reference, reference, 1);
}

function predefined(reference: string): string {
  return parseXml(`<a>${reference}</a>`, { ignoreUndefinedEntities: true }).text;
}
