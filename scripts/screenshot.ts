// Makes docs/editor.png from the built editor: the opening example, stepped to a moment that shows its results.
import { pauseAt, withEditor } from "./drive-editor.ts";

const TICK = 616;

await withEditor({ viewport: { width: 1440, height: 780 }, deviceScaleFactor: 1.5 }, async (page) => {
  await page.getByRole("button", { name: "Dismiss the hint" }).click();
  await pauseAt(page, TICK);
  await page.screenshot({ path: "docs/editor.png" });
});
