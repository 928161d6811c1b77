// Chooses actions, keeps the editor fit for the next one, and checks the files against what was typed.
import { readFile } from "node:fs/promises";
import { Dice } from "../../src/runtime/testing/dice.ts";
import { expect } from "../fixtures.ts";
import { type Hands, NODE, OVERLAYS } from "./hands.ts";
import { LOOKING, MEDDLING } from "./roaming.ts";
import { type Claim, WRITING } from "./writing.ts";

const ACTIONS = { ...LOOKING, ...MEDDLING, ...WRITING };
const LOTS = Object.entries(ACTIONS).flatMap(([kind, [weight]]) => Array<string>(weight).fill(kind));
const QUICKLY = { intervals: [20, 50, 100, 250] };
const HAS_ERROR = ".top-bar [data-severity=error]";
const HAS_ENDED = ".path-bar nav > button";

interface Folder {
  list(): string[];
  read(name: string): string;
}

function holds(value: unknown, claim: Claim): boolean {
  if (typeof value !== "object" || value === null) return false;
  return Object.entries(value).some(
    ([key, inner]) => (inner === claim.text && claim.keys.includes(key)) || holds(inner, claim),
  );
}

export class Monkey {
  /** How many actions of each kind it has made. One that writes counts only if its text reached the file. */
  readonly tally = new Map<string, number>();
  actions = 0;
  whilePlaying = 0;
  withoutErrors = 0;
  private claims: Claim[] = [];

  constructor(
    private readonly hands: Hands,
    private readonly dice: Dice,
    private readonly folder: Folder,
    private readonly file: string,
  ) {}

  async act(): Promise<void> {
    const { hands } = this;
    // Each action has dice of its own, so that one whose outcome depends on timing does not change all the rest.
    hands.dice = new Dice(this.dice.between(0, 2 ** 30));
    const kind = hands.dice.pick(LOTS);
    hands.journal.push(`${this.actions + 1}: ${kind}`);
    // Until something may rightly change them, edits have to outlast whatever else is done.
    if (!(kind in LOOKING)) await this.checkClaims();
    const seen = await this.look();
    if (seen.crash) throw new Error(seen.crash);
    if (kind in WRITING || (seen.overlay && hands.dice.chance(0.7))) await hands.surface();
    const result = await ACTIONS[kind][1](hands);
    if (result) {
      if (result !== true) this.claims = result;
      this.tally.set(kind, (this.tally.get(kind) ?? 0) + 1);
      this.actions++;
      if (seen.playing) this.whilePlaying++;
      if (!seen.error) this.withoutErrors++;
    }
    if (hands.dice.chance(seen.playing ? 0.08 : 0.5) || !this.isAtHome()) await this.tidy();
  }

  /** Gives the text of the open file, once it is known to be the document that the editor shows. */
  async savedFile(): Promise<string> {
    await this.comeHome();
    const { page } = this.hands;
    await page.locator(".top-bar button").last().click();
    const [download] = await Promise.all([
      page.waitForEvent("download", (each) => !each.suggestedFilename().includes(".game.")),
      page.getByRole("menuitem", { name: /Save to a file|保存到文件/ }).click(),
    ]);
    const shown = JSON.parse(await readFile(await download.path(), "utf8"));
    await expect(page.locator(".storage-status")).toHaveAttribute("data-status", "stored");
    const saved = JSON.parse(this.folder.read(this.file));
    const linked = Object.keys(shown.graphs ?? {}).filter((key) => !Object.hasOwn(saved.graphs ?? {}, key));
    const graphs = {
      ...saved.graphs,
      ...Object.fromEntries(linked.map((key) => [key, JSON.parse(this.folder.read(key))])),
    };
    expect({ ...saved, graphs }, "the files against the document").toEqual({ graphs: {}, ...shown });
    return this.folder.read(this.file);
  }

  /** Undoes or redoes up to `most` steps, and gives how many there were. */
  async travel(way: "undo" | "redo", most = Infinity): Promise<number> {
    await this.comeHome();
    let steps = 0;
    for (; steps < most && (await this.hands.has(`.top-bar :enabled > .lucide-${way}-2`)); steps++)
      await this.hands.page.keyboard.press(way === "undo" ? "ControlOrMeta+z" : "ControlOrMeta+y");
    this.hands.journal.push(`${way} ${steps} steps`);
    return steps;
  }

  private look() {
    return this.hands.page.evaluate(
      ({ overlays, error, ended }) => ({
        crash: document.querySelector(".panel-crash")?.textContent,
        overlay: !!document.querySelector(overlays),
        error: !!document.querySelector(error),
        playing: !!document.querySelector("[data-playing=true]") && !document.querySelector(ended),
        lacksPanels:
          !!document.querySelector("[data-tabset-maximized], [data-tabset-id=bottom][data-tabset-collapsed]") ||
          [".inspector", ".controls", "[data-tab-id=outline]"].some((panel) => !document.querySelector(panel)),
      }),
      { overlays: OVERLAYS, error: HAS_ERROR, ended: HAS_ENDED },
    );
  }

  private async checkClaims(): Promise<void> {
    if (this.claims.length === 0) return;
    await this.hands.press("Mod+s");
    const lost = () => {
      const graphs = this.folder.list().map((name) => JSON.parse(this.folder.read(name) || "{}"));
      return this.claims.filter((claim) => !holds(graphs, claim));
    };
    await expect.poll(lost, { ...QUICKLY, message: "edits that were committed, and are in no file" }).toEqual([]);
    this.claims = [];
  }

  private isAtHome(): boolean {
    return this.hands.page.url().endsWith(`#file=${this.file}`);
  }

  private async comeHome(): Promise<void> {
    const { page } = this.hands;
    await this.checkClaims();
    await this.hands.surface();
    if (!this.isAtHome()) await page.goto(`/#file=${this.file}`);
  }

  /** Left alone, it would end up paused on a broken graph with every panel shut, where little can happen. */
  private async tidy(): Promise<void> {
    const { hands } = this;
    hands.journal.push("tidying");
    await this.comeHome();
    const { lacksPanels, error, playing } = await this.look();
    if (error && hands.dice.chance(0.6))
      for (let steps = 0; steps < 40 && (await hands.has(HAS_ERROR)); steps++) await hands.press("Mod+z");
    if (lacksPanels) {
      await hands.click(".arrangements button:first-child");
      await hands.press("Mod+k");
      await hands.type("Reset this arrangement");
      await hands.press("Enter");
      await hands.click("[data-tab-id=timeline]");
    }
    await hands.click("[data-tab-id=outline][aria-selected=false]");
    if (!(await hands.find(NODE))) await hands.press("Mod+ArrowUp");
    await hands.press("f");
    if (playing) return;
    if (!(await hands.click(HAS_ENDED)) && hands.dice.chance(0.3)) await hands.press("Shift+R");
    if (await hands.has("[data-playing=false]")) await hands.press("Space");
  }
}
