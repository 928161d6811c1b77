import type { Amount, Transition } from "../../../../compiler/graph/types.ts";
import { listOf } from "../../../../compiler/graph/values.ts";
import type { TransitionRef } from "../../../../edits/transitions.ts";
import { say, sayText } from "../../../sentences/say.ts";
import { currentVoice } from "../../../sentences/voice.ts";
import { oneLine, textOf } from "../../../sentences/words.ts";
import { t } from "../../../text/text.ts";
import { remembered } from "./remembered.ts";
import type { Label, Piece } from "./scene-types.ts";
import { textWidth } from "./text-width.ts";
import { wordsWidth, wrapWords } from "./wrap.ts";

// These sizes are also in labels.css.
const FONT = 11;
const LINE_HEIGHT = 14;
const PADDING = 14;
const ICON = 15;
const RANK = 16;
const WIDEST_TEXT = 170;
const WIDEST_ROW = 420;
const MOST_LINES = 5;
export const ROW_HEIGHT = 20;

export function seconds(amount: Amount): string {
  const text = sayText(amount);
  const isSum = /\S [-+*/%?−×÷] /.test(text);
  return t("canvas.seconds", { amount: isSum ? `(${text})` : text });
}

function piecesOf(transition: Transition): Piece[] {
  const { event, on, when, after, every, priority, history } = transition;
  const pieces: Piece[] = [];
  const add = (kind: Piece["kind"], text: string | false | undefined): void => {
    if (text) pieces.push({ kind, words: [{ text: oneLine(text) }] });
  };
  const addCode = (kind: Piece["kind"], lead: string, code: string | undefined): void => {
    if (code?.trim()) pieces.push({ kind, words: [...(lead ? [{ text: `${lead} ` }] : []), ...say(code)] });
  };
  if (transition.label) add("condition", transition.label);
  else {
    add("trigger", event !== undefined && t("canvas.onEvent", { event: listOf(event).join(", ") }));
    add("trigger", on !== undefined && on !== "tick" && t(`canvas.on.${on}`));
    add("trigger", after !== undefined && t("canvas.after", { time: seconds(after) }));
    add("trigger", every !== undefined && t("canvas.every", { time: seconds(every) }));
    addCode("condition", pieces.length > 0 ? t("canvas.line.when") : "", when);
    add("trigger", transition.for !== undefined && t("canvas.for", { time: seconds(transition.for) }));
    add("trigger", transition.delay !== undefined && `· ${t("canvas.delay", { time: seconds(transition.delay) })}`);
    if (pieces.length === 0) add("detail", t("canvas.always"));
  }
  add("detail", !!priority && `· ${t("canvas.priority", { priority })}`);
  add("detail", transition.force && `· ${t("canvas.force")}`);
  add("detail", transition.reenter && `· ${t("canvas.reenter")}`);
  add("detail", history && `· ${t(`canvas.history.${history}`)}`);
  // A label sums up the steps too, whose sentences can be long.
  if (!transition.label || currentVoice().showsCode) addCode("detail", "/", transition.do);
  return pieces;
}

const joined = (pieces: Piece[]): string => pieces.map((piece) => textOf(piece.words)).join(" ");

function lineWidth(pieces: Piece[]): number {
  const gaps = (pieces.length - 1) * textWidth(" ", FONT);
  return pieces.reduce((sum, piece) => sum + wordsWidth(piece.words, piece.kind !== "detail"), gaps);
}

/** Breaks between pieces, and inside a long one. The last line takes what is left. */
function wrap(pieces: Piece[]): Piece[][] {
  const lines: Piece[][] = [[]];
  for (const { kind, words } of pieces) {
    const room = Math.max(1, MOST_LINES - lines.length + (lines[0]!.length > 0 ? 0 : 1));
    for (const [at, part] of wrapWords(words, WIDEST_TEXT, room, kind !== "detail").entries()) {
      const line = lines.at(-1)!;
      const isFull = at > 0 || (line.length > 0 && lineWidth([...line, { kind, words: part }]) > WIDEST_TEXT);
      if (isFull && lines.length < MOST_LINES) {
        const first = { ...part[0]!, text: part[0]!.text.replace(/^· /, "") };
        lines.push([{ kind, words: kind === "condition" ? part : part.with(0, first) }]);
      } else line.push({ kind, words: part });
    }
  }
  return lines;
}

function measured(
  source: Transition,
  transition: TransitionRef,
  rank: number | undefined,
  pieces: Piece[],
  lines: Piece[][],
  widest: number,
): Label {
  const text = Math.min(widest, Math.max(...lines.map(lineWidth)));
  return {
    transition,
    rank,
    lines,
    text: joined(pieces),
    disabled: source.disabled,
    width: 2 * Math.ceil((text + PADDING + ICON + (rank ? RANK : 0)) / 2),
    height: lines.length * LINE_HEIGHT + 4,
  };
}

const rememberLabel = remembered<Label>();

export function arrowLabel(source: Transition, transition: TransitionRef, rank: number | undefined): Label {
  return rememberLabel(source, [transition.node, transition.index, rank], () => {
    const pieces = piecesOf(source);
    return measured(source, transition, rank, pieces, wrap(pieces), WIDEST_TEXT * 1.4);
  });
}

/** A transition as one row of a card, with the names of its targets. */
export function rowLabel(
  source: Transition,
  transition: TransitionRef,
  rank: number | undefined,
  targets: string[],
): Label {
  const pieces = piecesOf(source);
  const details = pieces.findLastIndex((piece, index) => index === 0 || piece.kind !== "detail") + 1;
  if (targets.length > 0) pieces.splice(details, 0, { kind: "target", words: [{ text: `→ ${targets.join(", ")}` }] });
  return { ...measured(source, transition, rank, pieces, [pieces], WIDEST_ROW), height: ROW_HEIGHT };
}
