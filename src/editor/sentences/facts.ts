import { parseExpression } from "../../compiler/language/parse.ts";
import type { Span } from "../../compiler/language/syntax.ts";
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
