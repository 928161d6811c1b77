import { choose } from "../convert/guards.ts";
import type { Choice } from "../convert/types.ts";
import type { MermaidReporter } from "./diagram.ts";

const FENCE = /^[ \t]*(?:```|~~~)/;

/** The fenced state diagrams of a Markdown page, each with the index of its first line. */
function fencedDiagrams(text: string): { start: number; lines: string[] }[] {
  const blocks: { start: number; lines: string[] }[] = [];
  let isOpen = false;
  for (const [index, line] of text.split("\n").entries()) {
    if (FENCE.test(line)) {
      isOpen = !isOpen;
      if (isOpen) blocks.push({ start: index + 1, lines: [] });
    } else if (isOpen) blocks.at(-1)!.lines.push(line);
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
  const main =
    blocks.length > 1
      ? choose(
          asked,
          blocks.map((_, index) => `${index + 1}`),
          "1",
        )
      : undefined;
  const { start, lines } = blocks[Number(main?.chosen ?? 1) - 1] ?? { start: 0, lines: text.split("\n") };
  if (main) report.warn("mermaid-several", { line: start }, { count: blocks.length, number: main.chosen });
  const blank = Math.max(
    0,
    lines.findIndex((line) => line.trim() !== ""),
  );
  // A diagram copied from a web page has no-break spaces, which Mermaid does not take between keywords.
  const source = lines.slice(blank).join("\n").replaceAll("\u00a0", " ");
  return { source, linesAbove: start + blank, main };
}
