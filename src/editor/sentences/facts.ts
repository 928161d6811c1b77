import type { ProblemValues } from "../../compiler/graph/problem.ts";
import type { Graph } from "../../compiler/graph/types.ts";
import { parseExpression } from "../../compiler/language/parse.ts";
import type { Span } from "../../compiler/language/syntax.ts";
import { findRunNode } from "../project/document/links.ts";
import { useDocument } from "../project/document/store.ts";
import { t } from "../text/text.ts";
import { say } from "./say.ts";
import { currentVoice, type Voice } from "./voice.ts";
import { fillInOrder, joinWords, textOf } from "./words.ts";

/** What the checker knows of some inputs, such as `3 < dist < 5, !seen`. A list that is cut short stays as it is. */
export function sayFacts(facts: string, voice: Voice = currentVoice()): string {
  const code = `[${facts}]`;
  const { syntax, fault } = parseExpression(code);
  if (voice.showsCode || fault || syntax.kind !== "list") return facts;
  // The checker has no game, so an object that it passes to a call is null, and stands for any.
  const part = ({ start, end }: Span) =>
    say(code.slice(start, end), voice).map((word) =>
      word.kind && word.text === t("says.null") && code.slice(start, end).includes("(null") ? { text: "…" } : word,
    );
  const sentences = syntax.items.map((item) => {
    const links = item.kind === "chain" ? item.rest.filter(({ operator }) => operator.startsWith("<")) : [];
    if (item.kind !== "chain" || links.length !== 2) return part(item);
    return fillInOrder(t("says.between"), part(links[0]!.operand), part(item.first), part(links[1]!.operand));
  });
  return textOf(joinWords(sentences, t("says.&&")));
}

const FACTS = ["range", "inputs"];
const NODES = [
  ...["name", "states", "rivals", "ways", "arrow", "waiting", "next", "parent"],
  ...["region", "first", "second", "finished", "old", "writer"],
];

/** Quoted nodes and transitions, such as `"Patrol", "Chase → Attack" (#2)`, by their labels. */
function sayNodes(nodes: string, file: Graph): string {
  const label = (id: string): string => findRunNode(file, id)?.node.label || id;
  return nodes.replace(/"([^"]+)"( \(#\d+\))?(, )?/g, (_, ids: string, place = "", comma) => {
    const name = t("says.quoted", { name: ids.split(" → ").map(label).join(" → ") });
    return name + place + (comma ? t("says.listComma") : "");
  });
}

/** The values of a finding or of its fix, in the words that the canvas has for them. */
export function sayValues(values: ProblemValues, file: Graph = useDocument.getState().file): ProblemValues {
  return Object.fromEntries(
    Object.entries(values).map(([key, value]) => {
      if (typeof value !== "string" || value === "") return [key, value];
      return [key, FACTS.includes(key) ? sayFacts(value) : NODES.includes(key) ? sayNodes(value, file) : value];
    }),
  );
}
