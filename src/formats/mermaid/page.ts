import { choose } from "../convert/guards.ts";
import type { Choice } from "../convert/types.ts";
import type { MermaidReporter } from "./diagram.ts";

const FENCE = /^[ \t]*(?:```|~~~)/;
/** Azure DevOps wikis fence a diagram with colons. */
const WIKI_OPEN = /^[ \t]*:::[ \t]*mermaid\s*$/;
const WIKI_CLOSE = /^[ \t]*:::\s*$/;

interface Block {
  /** The index of its first line. */
  start: number;
  lines: string[];
  /** What would close it, while nothing has. */
  awaits?: RegExp;
}

/** The fenced state diagrams of a Markdown page. */
function fencedDiagrams(text: string): Block[] {
  const blocks: Block[] = [];
  for (const [index, line] of text.split("\n").entries()) {
    const last = blocks.at(-1);
    if (last?.awaits?.test(line)) last.awaits = undefined;
    else if (last?.awaits) last.lines.push(line);
    else if (FENCE.test(line)) blocks.push({ start: index + 1, lines: [], awaits: FENCE });
    else if (WIKI_OPEN.test(line)) blocks.push({ start: index + 1, lines: [], awaits: WIKI_CLOSE });
  }
  return blocks.filter(({ lines }) => lines.some((line) => /^\s*stateDiagram/.test(line)));
}

export interface Found {
  /** From its first line that is not blank, since front matter counts only there. */
  source: string;
  linesAbove: number;
  main?: Choice;
}

/** The diagram in a text, which may be a Markdown page. Of several, `asked` is the number of the one wanted. */
export function findDiagram(text: string, asked: string | undefined, report: MermaidReporter): Found {
  const blocks = fencedDiagrams(text);
  const numbers = Array.from({ length: blocks.length || 1 }, (_, index) => `${index + 1}`);
  const choice = choose(asked, numbers, "1");
  const main = blocks.length > 1 ? choice : undefined;
  const { start, lines, awaits } = blocks[Number(choice.chosen) - 1] ?? { start: 0, lines: text.split("\n") };
  if (awaits) throw report.refusal("mermaid-cut-off", { line: text.trimEnd().split("\n").length }, { line: start });
  if (main) report.warn("mermaid-several", { line: start }, { count: blocks.length, number: main.chosen });
  const blank = Math.max(
    0,
    lines.findIndex((line) => line.trim() !== ""),
  );
  // A diagram copied from a web page has no-break spaces, which Mermaid does not take between keywords.
  const source = lines.slice(blank).join("\n").replaceAll("\u00a0", " ");
  return { source, linesAbove: start + blank, main };
}
