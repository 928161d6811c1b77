// The linter keeps the parts of src in order. This does the same for the folders inside a part.
import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { expect, test } from "vitest";

/** From the bottom up. A folder may import only those that come before it. A file belongs to the longest name that fits. */
const LAYERS = {
  compiler: "graph language editing plan ir lowering printers",
  analysis:
    "editing names diff merge invariants replay coverage scenarios balance logic model explain explorer checker",
  edits: "equivalence testing",
  formats:
    "statewood trace javascript convert xml statechart trees btcpp behavior3 mermaid scxml spreadsheet table types xstate",
  editor: `ui text project sentences shell/commands shell/help shell/panels
    debug/run debug/narration authoring/fields debug/timeline project/import project/compare project/files project/gallery project/build
    debug/scenarios debug/checker debug/breakpoints debug/why
    authoring/canvas authoring/clipboard shell/palette authoring/outline authoring/picture authoring/sheet authoring/inspector
    authoring/shared debug/controls debug/tabs debug/arena debug/live shell/app`,
};

const isForTests = (file) => /\.test\.ts$|\/testing\//.test(file);

function sourceFiles(part) {
  const found = readdirSync(new URL(part, import.meta.url), { recursive: true });
  return found.map((file) => file.replaceAll("\\", "/")).filter((file) => /\.tsx?$/.test(file));
}

/** Each import of one folder by another. */
function* crossings(part) {
  const root = new URL(`${part}/`, import.meta.url);
  for (const file of sourceFiles(part)) {
    if (!file.includes("/") || isForTests(file)) continue;
    for (const [, path] of readFileSync(new URL(file, root), "utf8").matchAll(/(?:from |import[ (])"(\.[^"]+)"/g)) {
      const target = posix.join(posix.dirname(file), path);
      if (!target.startsWith("../")) yield { file, target };
    }
  }
}

test.each(Object.entries(LAYERS))("the folders of %s import only downwards", (part, layers) => {
  const order = layers.split(/\s+/);
  const layerOf = (path) =>
    order.filter((layer) => path.startsWith(`${layer}/`)).sort((a, b) => b.length - a.length)[0];
  const files = sourceFiles(part).filter((file) => file.includes("/"));
  expect(files.filter((file) => !layerOf(file) && !isForTests(file))).toEqual([]);
  expect(order.filter((layer) => !files.some((file) => layerOf(file) === layer))).toEqual([]);

  // A file at the top of a part, such as main.tsx, is above all its folders.
  const height = (path) => (path.includes("/") ? order.indexOf(layerOf(path)) : order.length);
  expect([...crossings(part)].filter(({ file, target }) => height(target) > height(file))).toEqual([]);
});

test("only the runtime imports the interpreter and the classes behind an agent", () => {
  const insides =
    /"[^"]*\/runtime\/(interpreter\/[^"]+|agents\/(agent|context|group|group-state|members)\.ts|saving\/capture\.ts)"/;
  const outside = sourceFiles(".").filter((file) => !file.startsWith("runtime/"));
  expect(outside.length).toBeGreaterThan(100);
  // Tools use runtime/inspect.ts instead.
  expect(outside.filter((file) => insides.test(readFileSync(new URL(file, import.meta.url), "utf8")))).toEqual([]);
});
