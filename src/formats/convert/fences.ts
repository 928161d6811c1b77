// The code blocks of a Markdown page, by CommonMark's rules: in quotations and lists too, and inside longer fences.

/** Quotation marks and list markers, then the fence. Azure DevOps wikis fence a diagram with colons, and web pages with a tag. */
const OPENING =
  /^((?:[ \t]*(?:>|(?:[-+*]|\d{1,9}[.)])(?=[ \t]))){0,20}[ \t]*)(?:(`{3,})[^`]*|(~{3,}).*|(:{3,})[ \t]*mermaid\s*|(<)(?:div|pre) class=["']mermaid["']>\s*)$/;

export interface Block {
  /** The number of the line that opens it. */
  line: number;
  /** Its lines, without what marks them as quoted or indented. */
  text: string;
  /** Whether the page ends inside it. */
  isCutOff: boolean;
}

/** A pattern for the start of each line that is still inside the quotations and list items that `prefix` opens. */
function continuation(prefix: string): RegExp {
  const quotes = prefix.split(">");
  const last = quotes.pop()!;
  const indent = /\S/.test(last) ? `(?:[ \\t]*$|\\t| {${last.length - (quotes.length > 0 ? 1 : 0)}})` : "";
  return new RegExp(`^${"[ \\t]*>".repeat(quotes.length)}${indent}`);
}

export function fencedBlocks(page: string): Block[] {
  const lines = page.trimEnd().split("\n");
  const blocks: Block[] = [];
  for (let at = 0; at < lines.length; ) {
    const [, prefix, ...marks] = OPENING.exec(lines[at++]!) ?? [];
    if (prefix === undefined) continue;
    const line = at;
    const fence = marks.find(Boolean)!;
    const closing =
      fence === "<" ? /^[ \t]*<\/(?:div|pre)>\s*$/ : new RegExp(`^[ \\t]*${fence[0]}{${fence.length},}\\s*$`);
    const inside = continuation(prefix);
    const body: string[] = [];
    let isClosed = false;
    while (at < lines.length && !isClosed) {
      const start = inside.exec(lines[at]!);
      const rest = start ? lines[at++]!.slice(start[0].length) : "";
      isClosed = !start || closing.test(rest);
      if (!isClosed) body.push(rest);
    }
    // Front matter counts only at the margin.
    const margin = new RegExp(`^[ \\t]{0,${/^[ \t]*/.exec(body.find((each) => each.trim()) ?? "")![0].length}}`);
    blocks.push({ line, text: body.map((each) => each.replace(margin, "")).join("\n"), isCutOff: !isClosed });
  }
  return blocks;
}

/** A block as a file of its own, in which each line keeps its number. */
export function inPlace({ line, text }: Block): string {
  return `${"\n".repeat(line)}${text}\n`;
}
