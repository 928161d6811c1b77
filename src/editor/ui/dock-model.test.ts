import fc from "fast-check";
import { normalizeWorkspaceModel } from "react-resizable-panels";
import { expect, test } from "vitest";
import { ARRANGEMENTS, defaultArrangement, PANELS, readArrangement } from "./arrangements.ts";
import {
  CANVAS,
  changeTabsets,
  type DockNode,
  keepPanels,
  panelsAt,
  panelsOf,
  restorePanels,
  selectedIn,
  tabsetOf,
  withUniqueIds,
  withWholeSplits,
} from "./dock-model.ts";

const tidied = (root: DockNode): DockNode =>
  withWholeSplits(normalizeWorkspaceModel<null, never>({ version: 1, root })!.root);

function shapeOf(node: DockNode): unknown {
  const size = Math.round(Number(node.size ?? 100));
  return node.type === "tabset" ? [size, panelsOf(node)] : [size, node.orientation, node.children.map(shapeOf)];
}

const names = fc.constantFrom(...ARRANGEMENTS);
const absences = fc.subarray(PANELS.filter((panel) => panel !== CANVAS));

test("panels that were absent come back to their places and sizes", () => {
  fc.assert(
    fc.property(names, absences, (name, absent) => {
      const { root } = defaultArrangement(name);
      const shown = tidied(keepPanels(root, (panel) => !absent.includes(panel as never))!);
      expect(shapeOf(tidied(withUniqueIds(restorePanels(shown, root))))).toEqual(shapeOf(root));
    }),
    { seed: 1, numRuns: 300 },
  );
});

test("however the others were moved meanwhile, each panel is there once", () => {
  fc.assert(
    fc.property(names, names, absences, (before, after, absent) => {
      const moved = tidied(keepPanels(defaultArrangement(after).root, (panel) => !absent.includes(panel as never))!);
      const restored = tidied(withUniqueIds(restorePanels(moved, defaultArrangement(before).root)));
      expect(panelsOf(restored).sort()).toEqual([...PANELS].sort());
    }),
    { seed: 1, numRuns: 300 },
  );
});

test("the room of a side that is hidden goes to the canvas", () => {
  const { root } = defaultArrangement("draw");
  const left = panelsAt(root, "left");
  expect(left).toEqual(["outline", "files", "live", "controls"]);
  expect(shapeOf(keepPanels(root, (panel) => !left.includes(panel))!)).toMatchObject([
    100,
    "horizontal",
    [{ 0: 79 }, { 0: 21 }],
  ]);
});

test("a tab that was selected when it went is selected when it returns", () => {
  const root = changeTabsets(defaultArrangement("debug").root, ["arena"], { selectedId: "arena" });
  const shown = keepPanels(root, (panel) => panel !== "arena")!;
  expect(selectedIn(tabsetOf(shown, "inspector")!)).toBe("inspector");
  expect(selectedIn(tabsetOf(restorePanels(shown, root), "inspector")!)).toBe("arena");
});

test("what is collapsed at first is still collapsed once it has been stored", () => {
  const { root } = readArrangement("draw", JSON.parse(JSON.stringify(defaultArrangement("draw"))));
  expect(["timeline", "why", "arena"].map((panel) => !!tabsetOf(root, panel)!.collapsed)).toEqual([true, true, false]);
});

test("a stored arrangement that is damaged, or from another version, still has every panel", () => {
  const usual = defaultArrangement("draw");
  for (const root of [undefined, null, 5, {}, { type: "split" }, { type: "tabset", id: "a", tabs: [] }])
    expect(readArrangement("draw", { root } as never)).toEqual(usual);
  const tabs = [CANVAS, "from the future"].map((id) => ({ id, data: null }));
  const { root, hidden } = readArrangement("draw", { root: { type: "tabset", id: "a", tabs }, hidden: [CANVAS] });
  expect([panelsOf(root).sort(), hidden]).toEqual([[...PANELS].sort(), []]);
});
