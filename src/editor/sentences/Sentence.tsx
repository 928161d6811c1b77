import "./sentence.css";
import { Fragment, type ReactNode } from "react";
import type { Amount } from "../../compiler/graph/types.ts";
import { say } from "./say.ts";
import { useVoice } from "./voice.ts";
import { gapBetween, type Word } from "./words.ts";

/** Code for reading only: as a sentence, unless the reader has asked for code. */
export function Sentence({ code }: { code: Amount | boolean }): ReactNode {
  const voice = useVoice();
  return voice.showsCode ? <code>{code}</code> : <Words words={say(code, voice)} />;
}

export function Words({ words }: { words: readonly Word[] }): ReactNode {
  return Array.from(words.entries(), ([place, { text, kind, title }]) => {
    const before = words[place - 1];
    if (kind === "chip")
      return (
        <span key={place} className="chip-word">
          {text}
        </span>
      );
    if (kind === "value")
      return (
        <Fragment key={place}>
          {" "}
          <b title={title}>{text}</b>
        </Fragment>
      );
    return before && before.kind !== "chip" ? gapBetween(before.kind ? "0" : before.text, text) + text : text;
  });
}
