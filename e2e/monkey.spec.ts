// STATEWOOD_ACTIONS sets how many actions the monkey makes, and STATEWOOD_SEEDS which runs there are: "1,2,3".
// A run leaves the list of its actions in test-results.
import { readFileSync, writeFileSync } from "node:fs";
import { Dice } from "../src/runtime/testing/dice.ts";
import { expect, test } from "./fixtures.ts";
import { Hands } from "./monkey/hands.ts";
import { Monkey } from "./monkey/monkey.ts";
import { WRITING } from "./monkey/writing.ts";

test.use({ panels: { open: ["timeline", "why"] } });

const ACTIONS = Number(process.env.STATEWOOD_ACTIONS ?? 300);
const SEEDS = (process.env.STATEWOOD_SEEDS ?? "1").split(",").map(Number);
const EXAMPLES = ["dungeon-guard", "tactician", "boss", "ground-and-air", "soldier-tree", "town-npc", "melee-fighter"];
/** The way back is checked after each round. The editor keeps 1,000 steps, so a round past `DEEPEST` is not redone. */
const ROUND = 1000;
const DEEPEST = 600;

/** Ten frames a second, as on a slow machine: that leaves time for more actions, and more fall between two frames. */
function slowFrames(): void {
  const waiting = new Map<number, FrameRequestCallback>();
  const requestFrame = requestAnimationFrame;
  let serial = 0;
  window.requestAnimationFrame = (callback) => waiting.set(++serial, callback) && serial;
  window.cancelAnimationFrame = (id) => void waiting.delete(id);
  const frame = (time: number): void => {
    setTimeout(requestFrame, 100, frame);
    for (const id of [...waiting.keys()]) {
      const callback = waiting.get(id);
      waiting.delete(id);
      callback?.(time);
    }
  };
  requestFrame(frame);
}

for (const seed of SEEDS) {
  const file = `${EXAMPLES[seed % EXAMPLES.length]}.statewood.json`;
  test.describe(() => {
    test.use({ locale: seed % 2 === 0 ? "zh-CN" : "en-US", wording: seed % 3 === 0 ? "code" : "sentences" });

    test(`monkey ${seed}: ${ACTIONS} actions on ${file} throw nothing, lose nothing and can be undone`, async ({
      page,
      context,
      folder,
      browserErrors,
    }, info) => {
      test.setTimeout(60_000 + ACTIONS * 1000);
      const start = readFileSync(`public/examples/${file}`, "utf8");
      folder.write({ [file]: start });
      await context.grantPermissions(["clipboard-read", "clipboard-write"]);
      // With a listener, no file picker opens.
      page.on("filechooser", () => {});
      // The manual opens in a tab of its own, behind which the editor would be slowed.
      context.on("page", (other) => void other.close());
      await page.addInitScript(slowFrames);
      await page.goto("/");
      await expect(page.locator(".canvas")).toHaveAttribute("aria-busy", "false");
      const hands = new Hands(page, await context.newCDPSession(page));
      const monkey = new Monkey(hands, new Dice(seed), folder, file);

      let deepest = 0;
      try {
        while (monkey.actions < ACTIONS) {
          const until = Math.min(ACTIONS, monkey.actions + ROUND);
          while (monkey.actions < until) {
            await monkey.act();
            if (browserErrors.length > 0) throw new Error(browserErrors[0]);
          }
          const end = await monkey.savedFile();
          const steps = await monkey.travel("undo");
          deepest = Math.max(deepest, steps);
          expect(await monkey.savedFile(), "after undoing everything").toBe(start);
          if (ACTIONS > ROUND) console.log(`monkey ${seed}: ${monkey.actions} actions made, ${steps} steps undone`);
          if (steps > DEEPEST) continue;
          await monkey.travel("redo", steps);
          expect(await monkey.savedFile(), "after redoing everything").toBe(end);
        }
      } finally {
        writeFileSync(info.outputPath("actions.txt"), hands.journal.join("\n"));
        writeFileSync(info.outputPath(file), folder.read(file));
      }

      const { tally, whilePlaying, withoutErrors } = monkey;
      const written = Object.keys(WRITING).map((kind) => tally.get(kind) ?? 0);
      console.log(JSON.stringify({ seed, deepest, whilePlaying, withoutErrors, ...Object.fromEntries(tally) }));
      expect(written.filter((count) => count > 0).length, "kinds of typed edit").toBeGreaterThanOrEqual(6);
      expect(
        written.reduce((sum, count) => sum + count),
        "typed edits",
      ).toBeGreaterThan(ACTIONS / 15);
      expect(deepest, "steps undone").toBeGreaterThan(Math.min(ACTIONS, ROUND) / 20);
      expect(whilePlaying, "actions while playing").toBeGreaterThan(ACTIONS / 2);
    });
  });
}
