import { parseXml, XmlComment, XmlElement, XmlError, XmlText } from "@rgrove/parse-xml";
import { excerpt, type Refused } from "../convert/report.ts";
import { type Position, positionsIn } from "../statewood/position.ts";
import { entityResolver } from "./entities.ts";
import { type Mended, mend, reveal, tagName } from "./mend.ts";
import { xmlReport } from "./messages.ts";

/** An element, at the position of its start tag. */
export interface Element extends Position {
  /** Present if it is in another file than the imported one. */
  file?: string;
  /** Without its prefix. */
  name: string;
  /** What its prefix stands for: "" for none, and the prefix itself if the file does not say. */
  namespace: string;
  /** By the name as written. Declarations of namespaces are left out. */
  attributes: ReadonlyMap<string, string>;
  children: Element[];
  /** The text directly inside it. */
  text: string;
  /** The comments between it and the element before it. */
  comment?: string;
}

type Positions = (offset: number) => Position;

/** The prefixes that one element declares. */
interface Prefixes {
  own: ReadonlyMap<string, string>;
  outer?: Prefixes;
}

/** The outermost element of a text from `readText`. Throws `Refused`. Reads nothing but the text. */
export function readXml(text: string, file?: string): Element {
  const positions = positionsIn(text);
  const positionOf: Positions = (offset) => ({ ...positions(offset), ...(file && { file }) });
  const mended = mend(text, positionOf);
  try {
    const document = parseXml(mended.text, {
      includeOffsets: true,
      preserveComments: true,
      ignoreUndefinedEntities: true,
      resolveUndefinedEntity: entityResolver(text, positionOf),
    });
    return convert(document.root!, undefined, positionOf);
  } catch (error) {
    throw error instanceof XmlError ? explain(error, text, mended, positionOf) : error;
  }
}

function namespaceOf(prefix: string, prefixes: Prefixes | undefined): string {
  return prefixes ? (prefixes.own.get(prefix) ?? namespaceOf(prefix, prefixes.outer)) : prefix;
}

function convert(source: XmlElement, outer: Prefixes | undefined, positionOf: Positions): Element {
  const attributes = new Map<string, string>();
  const own = new Map<string, string>();
  for (const [name, value] of Object.entries(source.attributes)) {
    if (/^xmlns(:|$)/.test(name)) own.set(name.slice("xmlns:".length), value.trim());
    else attributes.set(name, reveal(value));
  }
  const prefixes = own.size > 0 ? { own, outer } : outer;
  const colon = source.name.indexOf(":");
  const element: Element = {
    name: source.name.slice(colon + 1),
    namespace: namespaceOf(source.name.slice(0, Math.max(0, colon)), prefixes),
    attributes,
    children: [],
    text: "",
    ...positionOf(source.start),
  };
  let comments: string[] = [];
  for (const child of source.children) {
    if (child instanceof XmlText) element.text += reveal(child.text);
    else if (child instanceof XmlComment) comments.push(reveal(child.content));
    else if (child instanceof XmlElement) {
      const lines = comments
        .flatMap((comment) => comment.split("\n"))
        .map((line) => line.trim())
        .filter((line) => /[\p{L}\p{N}]/u.test(line));
      element.children.push(convert(child, prefixes, positionOf));
      if (lines.length > 0) element.children.at(-1)!.comment = lines.join("\n");
      comments = [];
    }
  }
  return element;
}

function explain(error: XmlError, text: string, { unclosed, isCutOff }: Mended, positionOf: Positions): Refused {
  // The parser counts characters, of which some take two units of a string.
  let offset = 0;
  for (let count = 0; count < error.pos && offset < text.length; count++) {
    offset += text.codePointAt(offset)! > 0xffff ? 2 : 1;
  }
  const where = positionOf(offset);
  const rest = text.slice(offset);
  const found = excerpt(rest.trimStart().split("\n", 1)[0]!);
  const repeated = /^Duplicate attribute: (\S+)/.exec(error.message)?.[1];
  if (repeated) return xmlReport.refusal("xml-repeated-attribute", where, { name: repeated });
  if (error.message.startsWith("Extra content")) return xmlReport.refusal("xml-after-end", where, { found });
  const start = unclosed.at(-1);
  if (start !== undefined && rest.startsWith("</")) {
    return xmlReport.refusal("xml-unclosed", where, {
      name: tagName(text, start),
      line: positionOf(start).line,
      found,
    });
  }
  const isAtEnd =
    found === "" || (isCutOff && (!rest.includes(">") || /^Unclosed (comment|CDATA)/.test(error.message)));
  if (isAtEnd) return xmlReport.refusal("xml-cut-off", positionOf(text.trimEnd().length));
  return xmlReport.refusal("xml-malformed", where, { found });
}
