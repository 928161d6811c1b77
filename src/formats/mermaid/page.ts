import { fencedBlocks } from "../convert/fences.ts";
import { choose } from "../convert/guards.ts";
import { looksLikeMermaid } from "../convert/recognise.ts";
import type { Choice } from "../convert/types.ts";
import type { MermaidReporter } from "./diagram.ts";
import { type Line, respelt } from "./typed.ts";

export interface Found {
  /** From its first line that is not blank, since front matter counts only there. */
  lines: Line[];
  main?: Choice;
}

/** The diagram in a text, which may be a Markdown page. Of several, `asked` is the number of the one wanted. */
export function findDiagram(page: string, asked: string | undefined, report: MermaidReporter): Found {
  // A block that has a fence in it only shows how to write a diagram.
  const blocks = fencedBlocks(page).filter(({ text }) => looksLikeMermaid(text) && !/^\s?```/m.test(text));
  const numbers = Array.from({ length: blocks.length || 1 }, (_, index) => `${index + 1}`);
  const choice = choose(asked, numbers, "1");
  const main = blocks.length > 1 ? choice : undefined;
  const { line, text, isCutOff } = blocks[Number(choice.chosen) - 1] ?? { line: 0, text: page };
  if (isCutOff) throw report.refusal("mermaid-cut-off", { line: page.trimEnd().split("\n").length }, { line });
  if (main) report.warn("mermaid-several", { line }, { count: blocks.length, number: main.chosen });
  const blank = text.slice(0, Math.max(0, text.search(/\S/))).split("\n").length - 1;
  return { lines: respelt(text.split("\n").slice(blank).join("\n"), line + blank + 1), main };
}
