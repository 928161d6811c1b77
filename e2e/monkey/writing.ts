// Actions in which the monkey types something of its own and commits it, and so knows what the file must then hold.
import { type Actions, type Hands, LABEL, NODE, PANE, ROW, STATE } from "./hands.ts";

/** Some object in the file has exactly this text under one of these keys. */
export interface Claim {
  keys: string[];
  text: string;
}

const CONDITIONS = ["when", "canEnter", "canExit", "finishWhen"];
const STATEMENTS = ["enter", "update", "exit", "do"];
const PROMPT = ":is(.canvas-prompt, .outline-entry)";

/** No two texts are alike, and each ends in a character whose loss shows. */
function textFor(key: string, { dice, journal }: Hands): string {
  const serial = journal.length;
  if (CONDITIONS.includes(key)) return dice.chance(0.7) ? `time>${serial}` : `"守"!="${serial}"`;
  if (STATEMENTS.includes(key)) return dice.chance(0.7) ? `log(${serial})` : `log("卫${serial}")`;
  return dice.pick([`S${serial}x`, `${serial}号守卫`, `巡逻 ${serial}`]);
}

/** Types over the field, if it has the focus, and commits by Enter or by clicking elsewhere. */
async function write(hands: Hands, field: string, keys: string[], isLast = true): Promise<Claim[] | false> {
  if (!(await hands.has(`${field}:focus`))) return false;
  const text = textFor(keys[0], hands);
  await hands.press("Mod+a");
  await hands.type(text);
  const leaves =
    isLast &&
    hands.dice.chance(0.4) &&
    (await hands.click(`[role=timer], [data-tabset-id=bottom] [role=tab], ${NODE}`));
  if (!leaves) await hands.press("Enter");
  return [{ keys, text }];
}

const name = (hands: Hands, isLast = true) => write(hands, `${PROMPT} input`, ["id", "label"], isLast);
const condition = (hands: Hands) => write(hands, `${PROMPT} :is(.cm-content, textarea)`, ["when"]);

export const WRITING: Actions<Claim[]> = {
  "add a state": [3, async (hands) => (await hands.click(await hands.anywhereIn(PANE), "double")) && name(hands)],
  rename: [2, async (hands) => (await hands.click(`${NODE}, ${ROW}`)) && (await hands.press("F2")) && name(hands)],
  "draw a transition": [
    4,
    async (hands) =>
      (await hands.drag(await hands.find(".box-border", 0.3, 0.99), await hands.find(STATE))) && condition(hands),
  ],
  "change a condition": [
    3,
    async (hands) => (await hands.click(LABEL)) && (await hands.press("F2")) && condition(hands),
  ],
  "add in the outline": [
    3,
    async (hands) =>
      (await hands.click(ROW)) && (await hands.press(hands.dice.pick(["Enter", "Shift+Enter"]))) && name(hands),
  ],
  "add a tree node": [
    4,
    async (hands) => {
      if (!(await hands.click(NODE))) return false;
      await hands.press(hands.dice.pick(["a", "a", "w"]));
      if (!(await hands.click("[role=dialog] [role=option]"))) return false;
      const named = await name(hands, false);
      return named && [...named, ...((await condition(hands)) || [])];
    },
  ],
  "write in the inspector": [
    5,
    async (hands) => {
      await hands.click(`${NODE}, ${LABEL}`);
      const rows = `:is(${[...CONDITIONS, ...STATEMENTS, "id", "label"].map((key) => `.row[data-key=${key}]`)})`;
      // A form's own fields hold only a part of the code, so it is typed through the form's button for that.
      const field = await hands.find(`${rows} :is(:is(.cm-content, input):not(.form *), button:has(> .lucide-code))`);
      return (await hands.click(field)) && write(hands, `${rows} *`, [field!.key!]);
    },
  ],
  "write a note": [1, async (hands) => (await hands.press("Shift+N")) && write(hands, "textarea.note", ["text"])],
};
