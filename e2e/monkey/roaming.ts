// Actions whose outcome the monkey does not foresee.
import { type Actions, type Hands, LABEL, NODE, PANE, ROW, STATE } from "./hands.ts";

const CONTROLS = ":is(button:enabled, input, textarea, select, summary, .cm-content, [role=tab], li)";
const CHOICES = "[role^=menuitem]:not([data-disabled]), [role=option]";
const FIELDS = ":is(input:not([type=range]), textarea, .cm-content)";
const SCRUBBER = ".timeline canvas";
const GRIPS = ".canvas :is([data-grip], .note, .card-name)";

const KEYS =
  `Enter Escape Tab Shift+Tab Delete Backspace F2 ArrowUp ArrowDown ArrowLeft ArrowRight Shift+ArrowDown Home End
  Alt+ArrowUp Alt+ArrowDown Shift+Enter Space a c d f m n o r t v Shift+V F6 w j l , . [ ] \\ 0 - = ? Shift+N Shift+T Shift+F Shift+R
  Mod+a Mod+c Mod+x Mod+v Mod+d Mod+g Mod+Shift+G Mod+ArrowDown Mod+ArrowUp Mod+. Mod+Space Mod+e Mod+z Mod+y
  Alt+a Alt+w Alt+Shift+H`.split(/\s+/);
const ON_SELECTION =
  `Delete d c [ ] ArrowLeft ArrowDown Mod+d Mod+c Mod+x Mod+v Mod+g Mod+Shift+G Mod+ArrowDown Alt+a`.split(" ");
const TEXTS = [
  ...`0 1 -1 0.5 1e308 true hp Root constructor __proto__ a/b ( " <b> 守卫 巡逻（ ，`.split(" "),
  ...["", " ", "time > 1", "1 / 0", "血量 < 5", "log(time)", "done"],
];

/** Picks from the menu or list that is open, and from the one that this opens in turn. */
async function choose(hands: Hands): Promise<true> {
  for (let depth = 0; depth < 2; depth++) if (!(await hands.click(CHOICES))) break;
  return true;
}

async function scribble(hands: Hands): Promise<true> {
  const { dice } = hands;
  if (dice.chance(0.6)) await hands.press("Mod+a");
  await hands.type(dice.pick(TEXTS));
  if (dice.chance(0.1)) await hands.compose("wei");
  else if (dice.chance(0.8)) await hands.press(dice.pick(["Enter", "Enter", "Tab", "Escape", "Mod+."]));
  return true;
}

async function operate(hands: Hands, panel: string): Promise<boolean> {
  if (!(await hands.click(`${panel} ${CONTROLS}`))) return false;
  if (await hands.has("select:focus")) return hands.press("ArrowDown", "Enter");
  return (await hands.has(`${FIELDS}:focus`)) && hands.dice.chance(0.7) ? scribble(hands) : choose(hands);
}

async function dragBetween(hands: Hands, from: string, to: string): Promise<boolean> {
  const meanwhile = hands.dice.maybe(0.15, () => hands.dice.pick(["Escape", "Delete", "Mod+z"]));
  return hands.drag(await hands.anywhereIn(from), await hands.anywhereIn(to), meanwhile);
}

const repeat = (hands: Hands, key: string) => hands.press(...hands.dice.several(1, 4, () => key));

/** These change the view or the run, and must leave every edit as it is. */
export const LOOKING: Actions<true> = {
  select: [6, (hands) => hands.click(`${NODE}, ${LABEL}, ${ROW}`, hands.dice.chance(0.2) ? "Shift" : "left")],
  tab: [
    4,
    (hands) =>
      hands.click(hands.dice.chance(0.7) ? "[data-tabset-id=bottom] [role=tab]" : "[data-split-id=left] [role=tab]"),
  ],
  scrub: [2, async (hands) => hands.drag(await hands.anywhereIn(SCRUBBER), await hands.anywhereIn(SCRUBBER))],
  wheel: [3, async (hands) => hands.wheel(await hands.anywhereIn(`${PANE}, .pane-scroll, ${SCRUBBER}`))],
  transport: [2, (hands) => hands.click(".transport-buttons button:not([aria-haspopup])")],
};

/** These may change or remove anything. */
export const MEDDLING: Actions<true> = {
  key: [8, (hands) => hands.press(hands.dice.pick(KEYS))],
  shortcut: [
    6,
    async (hands) => (await hands.click(`${NODE}, ${LABEL}`)) && hands.press(hands.dice.pick(ON_SELECTION)),
  ],
  scribble: [2, scribble],
  anywhere: [3, async (hands) => hands.click(await hands.anywhereIn(".dock"), hands.dice.pick(["left", "double"]))],
  move: [4, (hands) => dragBetween(hands, STATE, PANE)],
  grip: [5, (hands) => dragBetween(hands, GRIPS, hands.dice.chance(0.7) ? NODE : PANE)],
  "drag a row": [2, (hands) => dragBetween(hands, ROW, ROW)],
  "drag in a panel": [2, (hands) => dragBetween(hands, ".inspector li, [type=range], .minimap", ".inspector")],
  arena: [2, (hands) => dragBetween(hands, ".arena-canvas", ".arena-canvas")],
  resize: [
    1,
    async (hands) => {
      const from = await hands.find(".divider");
      const by = hands.dice.between(-60, 60);
      return hands.drag(from, from && { ...from, x: from.x + by, y: from.y + by });
    },
  ],
  "context menu": [
    6,
    async (hands) => (await hands.click(`${NODE}, ${LABEL}, ${ROW}, ${PANE}`, "right")) && choose(hands),
  ],
  palette: [
    4,
    async (hands) => {
      await hands.press(hands.dice.chance(0.8) ? "Mod+k" : "Mod+f");
      if (await hands.has("[role=dialog] input:focus")) await hands.type(hands.dice.pick([..."aeiocdrst守"]));
      return choose(hands);
    },
  ],
  inspector: [10, (hands) => operate(hands, "[data-split-id=right]")],
  controls: [3, (hands) => operate(hands, ".controls")],
  "bottom panel": [6, (hands) => operate(hands, "[data-tabset-id=bottom]")],
  bars: [3, (hands) => operate(hands, ":is(.top-bar, [data-tabset-id=stage], .notice)")],
  undo: [3, (hands) => repeat(hands, "Mod+z")],
  redo: [2, (hands) => repeat(hands, "Mod+Shift+Z")],
};
