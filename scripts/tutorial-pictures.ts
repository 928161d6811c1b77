// Makes the tutorial's pictures, in each language, by following it in the built editor.
import { followTutorial } from "../e2e/gestures/tutorial.ts";
import { LOCALES } from "../src/editor/text/language.ts";
import { savePicture, withEditor } from "./drive-editor.ts";

for (const locale of LOCALES) {
  await withEditor({ locale, viewport: { width: 1280, height: 720 }, deviceScaleFactor: 1.5 }, async (page) => {
    await followTutorial(page, locale, async (name) => {
      await page.mouse.move(0, 0);
      await savePicture(`${name}.${locale}`, [{ picture: await page.screenshot({ animations: "disabled" }) }]);
    });
  });
}
