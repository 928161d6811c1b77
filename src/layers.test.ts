// The linter keeps the parts of src in order. This does the same for the folders inside a part.
import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { expect, test } from "vitest";

/** From the bottom up. A folder may import only those that come before it. */
const LAYERS = {
  analysis: "editing names diff merge replay coverage scenarios balance logic model explain explorer checker",
  edits: "equivalence testing",
  formats: "statewood trace javascript convert xml statechart trees behavior3 btcpp mermaid scxml table types xstate",
  editor: `ui theme text playback project refactor commands help panels simulation narration fields
    timeline import compare files gallery scenarios heat checker breakpoints explain
    canvas clipboard palette outline picture inspector controls debugger arena live app`,
};

/** Each import of one folder by another. */
function* crossings(part) {
  const root = new URL(`${part}/`, import.meta.url);
  for (const found of readdirSync(root, { recursive: true })) {
    const file = found.replaceAll("\\", "/");
    if (!/\/.*\.tsx?$/.test(file) || /\.test\.ts$|\/testing\//.test(file)) continue;
    for (const [, path] of readFileSync(new URL(file, root), "utf8").matchAll(/(?:from |import[ (])"(\.[^"]+)"/g)) {
      const target = posix.join(posix.dirname(file), path);
      if (!target.startsWith("../")) yield { file, target };
    }
  }
}

test.each(Object.entries(LAYERS))("the folders of %s import only downwards", (part, layers) => {
  const order = layers.split(/\s+/);
  const folders = readdirSync(new URL(part, import.meta.url), { withFileTypes: true }).filter((each) =>
    each.isDirectory(),
  );
  expect(order.toSorted()).toEqual(folders.map(({ name }) => name).sort());

  // A file at the top of a part, such as main.tsx, is above all its folders.
  const height = (path) => (path.includes("/") ? order.indexOf(path.split("/")[0]) : order.length);
  expect([...crossings(part)].filter(({ file, target }) => height(target) > height(file))).toEqual([]);
});
