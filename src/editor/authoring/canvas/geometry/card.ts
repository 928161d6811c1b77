import { contextDeclaration } from "../../../../compiler/graph/context.ts";
import type { Amount, GraphNode, State, TreeNode } from "../../../../compiler/graph/types.ts";
import { listOf } from "../../../../compiler/graph/values.ts";
import { nodeName } from "../../../../edits/nodes.ts";
import type { GuardKey } from "../../../debug/run/results.ts";
import { literalText, say, sayClaim, sayLink, sentencesOf } from "../../../sentences/say.ts";
import { currentVoice } from "../../../sentences/voice.ts";
import { fillInOrder, joinWords, oneLine, textOf, type Word } from "../../../sentences/words.ts";
import { type TextKey, t } from "../../../text/text.ts";
import { ROW_HEIGHT, seconds } from "./label.ts";
import { GRID, snapUp } from "./rect.ts";
import { remembered } from "./remembered.ts";
import type { Box, Card, CardLine, Label, Mark } from "./scene-types.ts";
import { textWidth } from "./text-width.ts";
import { wordsWidth, wrapWords } from "./wrap.ts";

// These sizes are also in cards.css.
const TITLE_HEIGHT = 30;
const LINE_HEIGHT = 16;
const PADDING = 22;
const ICON = 18;
const CLOCK = 32;
const FEW_ARROWS = 8;
const WIDEST = 300;
const WIDEST_TAG = 64;
const WIDEST_SENTENCE = 260;
/** For one key. The last takes what is left. */
const MOST_LINES = 8;
/** Tells the rest of a sentence from the start of the next. */
const INDENT: Word = { text: "\u2002" };
export const SMALLEST_CARD = { width: 120, height: 40 };
export const ANY_TITLE_HEIGHT = 20;

/** How far below the top of a box its rows of transitions start. */
export function rowsTop({ kind, card }: Box): number {
  return kind === "any" ? ANY_TITLE_HEIGHT : TITLE_HEIGHT + card.lines.length * LINE_HEIGHT;
}

type Tag = "canEnter" | "canExit" | "init" | "sense" | "enter" | "update" | "frame" | "finishWhen" | "exit";
type LineName = TextKey extends infer Key ? (Key extends `canvas.line.${infer Name}` ? Name : never) : never;
const GUARDS = new Set<LineName>(["when", "canEnter", "claim", "canExit", "finishWhen", "cooldown"]);

export function cooldownText({ cooldown, cooldownFrom }: Pick<State, "cooldown" | "cooldownFrom">): string | undefined {
  if (cooldown === undefined) return undefined;
  const time = seconds(cooldown);
  return cooldownFrom === "exit" || cooldownFrom === "success"
    ? t(`canvas.cooldownFrom.${cooldownFrom}`, { time })
    : time;
}

/** A line for each thing that a node does, in the order in which they happen. */
function linesOf(node: Partial<State & Omit<TreeNode, "children">>): CardLine[] {
  const voice = currentVoice();
  const lines: CardLine[] = [];
  const addSentences = (name: string, sentences: Word[][], guard?: GuardKey): void => {
    // A long tag has a line of its own, or it would push every line of the card aside.
    const isAbove = textWidth(name, 10) > WIDEST_TAG;
    if (isAbove) lines.push({ tag: name, words: [], text: "" });
    const [first, tag] = [lines.length, isAbove ? "" : name];
    for (const [at, sentence] of sentences.entries()) {
      const room = MOST_LINES - (lines.length - first);
      const whole = room === 1 ? joinWords(sentences.slice(at), t("says.then")) : sentence;
      const text = textOf(whole);
      const most = Math.max(1, at < sentences.length - 1 ? room - 1 : room);
      for (const [part, words] of wrapWords(whole, WIDEST_SENTENCE, most).entries())
        lines.push(
          lines.length === first
            ? { tag, words, text, guard }
            : { tag: "", words: part > 0 ? [INDENT, ...words] : words, text },
        );
      if (room === 1) break;
    }
    if (lines.length === first && !isAbove) lines.push({ tag, words: [], text: "", guard });
  };
  const addWords = (key: LineName, ...sentences: Word[][]): void => {
    if (sentences.some((words) => words.some(({ text }) => text !== "")))
      addSentences(t(`canvas.line.${key}`), sentences, GUARDS.has(key) ? (key as GuardKey) : undefined);
  };
  const add = (key: LineName, text: string | undefined): void => addWords(key, [{ text: oneLine(text ?? "") }]);
  const addCode = (key: LineName, code: Amount | undefined): void => {
    if (code !== undefined) addWords(key, ...sentencesOf(code, voice));
  };
  const addKeys = (...keys: Tag[]): void => {
    for (const key of keys) addCode(key, node[key]);
  };
  const addPairs = <T>(key: LineName, values: Record<string, T> | undefined, show: (value: T) => string, sign = "=") =>
    add(
      key,
      Object.entries(values ?? {})
        .map(([name, value]) => `${name} ${sign} ${show(value)}`)
        .join(", "),
    );

  add("tags", listOf(node.tags).join(", "));
  addKeys("canEnter");
  if (node.claim) addWords("claim", sayClaim(node.claim, voice));
  addCode("when", node.when);
  addCode("score", node.score);
  add("cooldown", cooldownText(node));
  add("event", listOf(node.event).join(", "));
  add(node.event ? "limit" : "seconds", node.seconds === undefined ? undefined : seconds(node.seconds));
  addCode("need", node.need);
  addCode("count", node.count);
  if (node.each) addWords("each", fillInOrder(t("says.binding"), [{ text: node.each }], say(node.in ?? "", voice)));
  add("until", node.until && t(`canvas.until.${node.until}`));
  addPairs("context", node.context, (entry) =>
    (voice.showsCode ? JSON.stringify : literalText)(contextDeclaration(entry).default),
  );
  addKeys("init", "sense", "enter", "update", "frame");
  addCode(node.follow ? "follow" : "task", node.task);
  const stem = (path: string): string => path.replace(/\.statewood\.json$/, "");
  const linkSentence = node.link && sayLink(node.link, { ...node.args, ...node.outputs }, voice);
  if (linkSentence) addWords("link", linkSentence);
  else {
    add("link", node.link && stem(node.link));
    addPairs("args", node.args, (code) => textOf(say(code, voice)));
  }
  addPairs("outputs", node.outputs, String, "↔");
  addPairs("links", node.links, stem, "→");
  for (const timer of node.timers ?? []) {
    const time = seconds(timer.after ?? timer.every ?? 0);
    const tag = t(timer.after === undefined ? "canvas.every" : "canvas.after", { time });
    addSentences(tag, sentencesOf(timer.do ?? "", voice));
  }
  for (const listener of node.listen ?? []) {
    const tag = t("canvas.onEvent", { event: listOf(listener.event).join(", ") });
    addSentences(tag, sentencesOf(listener.do ?? "", voice));
  }
  addKeys("finishWhen", "canExit", "exit");
  return lines;
}

/** How a node chooses among its children and what follows a finish; nothing for the defaults. */
export function unusualMode({
  parallel,
  select,
  reactive,
  next,
}: Pick<State, "parallel" | "select" | "reactive" | "next">): string {
  if (parallel) return t("canvas.mode.parallel");
  const words = [
    select && select !== "first" && t(`canvas.mode.${select}`),
    reactive && t("canvas.mode.reactive"),
    next && next !== "search" && t(`canvas.mode.${next}`),
  ];
  return words.filter(Boolean).join(" · ");
}

type Content = Omit<Card, "width" | "height" | "tagWidth">;

/** What follows the name in a title. */
export function asideOf({ mode, fold }: Content): string {
  return [mode, fold?.hidden ? t("canvas.hidden", { count: fold.hidden }) : ""].filter(Boolean).join(" · ");
}

function measured(content: Content, reserved: number, smallest: { width: number; height: number }): Card {
  const { title, rank, marks, lines, rows, note, fold } = content;
  const icons = marks.length + (rank ? 1 : 0) + (note ? 1 : 0) + (fold ? 1 : 0);
  const aside = asideOf(content);
  const titleWidth =
    Math.min(WIDEST, textWidth(title, 13, true)) + icons * ICON + reserved + (aside ? textWidth(aside, 11) + 6 : 0);
  const tagWidth = Math.max(0, ...lines.map((line) => (line.words.length > 0 ? textWidth(line.tag, 10) : 0)));
  const lineWidths = lines.map((line) =>
    line.words.length === 0
      ? Math.min(WIDEST, textWidth(line.tag, 10))
      : tagWidth + 6 + Math.min(WIDEST, wordsWidth(line.words)) + (line.guard ? ICON : 0),
  );
  const width = Math.max(
    titleWidth + PADDING,
    ...lineWidths.map((line) => line + PADDING),
    ...rows.map((row) => row.width + 8),
  );
  const body = lines.length * LINE_HEIGHT + rows.length * ROW_HEIGHT;
  const height = TITLE_HEIGHT + (body && body + 2);
  return {
    ...content,
    tagWidth,
    width: snapUp(Math.max(smallest.width, width)),
    height: snapUp(Math.max(smallest.height, height)),
  };
}

/** What a card cannot tell from its own node. */
export interface CardContext {
  rank?: number;
  initial?: boolean;
  rows?: Label[];
  fold?: Card["fold"];
  /** Whether its children or its tree are drawn below it. */
  open?: boolean;
  /** How many arrows start or end at it. */
  arrows?: number;
}

function common(node: GraphNode): Pick<Card, "title" | "note" | "disabled" | "lines" | "linked"> {
  return {
    title: nodeName(node),
    note: node.note,
    disabled: node.disabled,
    linked: node.link !== undefined,
    lines: linesOf(node as State),
  };
}

const rememberCard = remembered<Card>();

export function stateCard(state: State, context: CardContext): Card {
  const { rank, initial, rows = [], fold, open, arrows } = context;
  return rememberCard(state, [rank, initial, fold?.hidden, open, arrows, ...rows], () => measureState(state, context));
}

function measureState(state: State, { rank, initial, rows = [], fold, open, arrows = 0 }: CardContext): Card {
  const marks = [
    initial && "initial",
    state.history,
    state.final,
    state.link !== undefined && "link",
    state.tree && "tree",
  ];
  const count = state.children?.length ?? 0;
  const mode = (count > 0 && unusualMode(state)) || (count > 1 ? t("canvas.mode.first") : undefined);
  const content = { ...common(state), rank, marks: marks.filter(Boolean) as Mark[], mode, rows, fold };
  // A hub grows tall enough for its arrows to meet it side by side.
  const height = open ? TITLE_HEIGHT : arrows > FEW_ARROWS ? arrows * GRID : SMALLEST_CARD.height;
  return measured(content, CLOCK, { ...SMALLEST_CARD, height });
}

export function treeCard(node: TreeNode, fold: Card["fold"]): Card {
  const kind = t(`canvas.kind.${node.kind}`).toLowerCase();
  const named = nodeName(node).toLowerCase().startsWith(kind);
  const mode = [!named && (node.children || node.child) && kind, unusualMode(node)].filter(Boolean).join(" · ");
  const content = { ...common(node), marks: [], mode: mode || undefined, rows: [], fold };
  return measured(content, 2 * ICON, { width: 80, height: TITLE_HEIGHT });
}

export function anyCard(rows: Label[]): Card {
  const title = t("canvas.any");
  const width = snapUp(Math.max(textWidth(title, 11, true) + ICON + 16, ...rows.map((row) => row.width + 8)));
  const height = ANY_TITLE_HEIGHT + rows.length * ROW_HEIGHT + (rows.length === 0 ? 10 : 0);
  return { title, marks: [], lines: [], tagWidth: 0, rows, width, height };
}
