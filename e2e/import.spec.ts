import { expect, test } from "./fixtures.ts";
import { button, controlsOf, downloadOf, drop, noticeOf, pick, titleOfGraph } from "./gestures/app.ts";
import { settled } from "./gestures/canvas.ts";
import { saved } from "./gestures/files.ts";

const MINER = "[Idle]\r\nRested>dig\r\n[Dig]\r\nBagFull->Haul\r\nTired->Default\r\n";
const WOLF =
  "```mermaid\nstateDiagram-v2\n[*] --> Hunt\nstate Hunt {\n[*] --> Track\nTrack --> Leap : near\n}\nHunt --> Eat\n```";
const TREES = `<root BTCPP_format="4" main_tree_to_execute="Guard">
<BehaviorTree ID="Guard"><Sequence><Look/><SubTree ID="Chase"/></Sequence></BehaviorTree>
<BehaviorTree ID="Chase"><Sequence><Run/><Bite/></Sequence></BehaviorTree></root>`;

const reportOf = (page) => page.getByRole("list", { name: "Report" });
const pathOf = (page) => page.locator(".path-bar");

test("a dropped table runs at once, reports what was doubtful, and overwrites nothing", async ({ page, folder }) => {
  folder.write({ "miner.statewood.json": { statewood: 1, name: "Mine", root: { id: "Root" } } });
  const before = folder.read("miner.statewood.json");
  await page.goto("/");
  await expect(titleOfGraph(page)).toHaveText("Mine");
  await drop(page, { "miner.txt": MINER.replace("dig", "Idel") });
  await expect(noticeOf(page)).toContainText('Did you mean "Idle"');

  await drop(page, { "miner.txt": MINER });
  await expect(pathOf(page)).toContainText("Idle");
  await controlsOf(page).getByRole("switch", { name: "Rested" }).click();
  await expect(pathOf(page)).toContainText("Dig");
  await reportOf(page)
    .getByRole("button", { name: /Line 4 · Haul/ })
    .click();
  await expect(page.getByRole("textbox", { name: "Name", exact: true })).toHaveValue("Haul");
  await settled(page);
  await page.getByRole("combobox", { name: "Default state" }).selectOption("Haul");
  await expect(pathOf(page)).toContainText("Haul");
  await expect.poll(() => folder.read("miner-2.statewood.json")).toMatch(/"initial": "Haul"[\s\S]*"layout"/);
  expect(folder.list()).toEqual(["miner-2.statewood.json", "miner.statewood.json"]);
  expect(folder.read("miner.statewood.json")).toBe(before);
});

test("an import's layout is saved even if it is worked out after the file was written", async ({ page, folder }) => {
  folder.write({ "mine.statewood.json": { statewood: 1, name: "Mine", root: { id: "Root" } } });
  await page.route(/elk/i, async (route) => {
    await expect.poll(() => folder.list()).toContain("miner.statewood.json");
    await route.continue();
  });
  await page.goto("/");
  await expect(titleOfGraph(page)).toHaveText("Mine");
  await drop(page, { "miner.txt": MINER });
  await expect.poll(() => folder.list()).toContain("miner.statewood.json");
  await expect.poll(() => folder.read("miner.statewood.json")).toContain('"layout"');
});

test("a pasted diagram runs, and exports say what they cannot hold", async ({ page }) => {
  await page.goto("/");
  await settled(page);
  await page.evaluate((text) => {
    const event = Object.assign(new Event("paste"), { clipboardData: { getData: () => text } });
    window.dispatchEvent(event);
  }, WOLF);
  await expect(reportOf(page)).toContainText("Line 8");
  await controlsOf(page)
    .getByRole("button", { name: /Hunt->Eat/ })
    .first()
    .click();
  await expect(pathOf(page)).toContainText("Eat");
  await settled(page);

  await button(page, "Export").click();
  await page.getByRole("menuitem", { name: "Export as a state table" }).click();
  await expect(noticeOf(page)).toContainText("only a flat list");
  await button(page, "Export").click();
  const { bytes } = await downloadOf(page, () => page.getByRole("menuitem", { name: "Export as Mermaid" }).click());
  expect(bytes.toString()).toContain("Track --> Leap : near");
});

test("a file of several trees is saved as linked graphs, and the main one can be chosen", async ({ page, folder }) => {
  await page.goto("/");
  await settled(page);
  await pick(page, { "dog.xml": TREES });
  await expect.poll(folder.list).toEqual(["Chase.statewood.json", "dog.statewood.json"]);
  await settled(page);
  await saved(page);
  await page.getByRole("combobox", { name: "Main tree" }).selectOption("Chase");
  await expect.poll(folder.list).toEqual(["Chase.statewood.json", "Guard.statewood.json", "dog.statewood.json"]);
  await expect.poll(() => folder.read("dog.statewood.json")).toContain("Bite");
});

test("files that are dropped together are one import, whose report outlasts a reload", async ({ page, folder }) => {
  const root = (inside) => `<root BTCPP_format="4">\n${inside}</root>`;
  await page.goto("/");
  await settled(page);
  await drop(page, {
    "chase.xml": root('<BehaviorTree ID="Chase"><Sequence><Run/><Bite/></Sequence></BehaviorTree>'),
    "guard.xml": root('<BehaviorTree ID="Guard"><SubTree ID="Chase"/></BehaviorTree>'),
    "dog.btproj": root('<include path="guard.xml"/><include path="trees/chase.xml"/>'),
  });
  await expect.poll(folder.list).toEqual(["Chase.statewood.json", "dog.statewood.json"]);
  await settled(page);
  await saved(page);

  await page.reload();
  await page.getByRole("tab", { name: /Report/ }).click();
  await expect(reportOf(page)).toContainText("chase.xml · Line 2 · Run");
  await page.getByRole("combobox", { name: "Main tree" }).selectOption("Chase");
  await expect.poll(() => folder.read("dog.statewood.json")).toContain("Bite");

  await drop(page, { "door.puml": "@startuml\n[*] --> Shut\n@enduml" });
  await expect(noticeOf(page)).toContainText("PlantUML");
});
