import { afterEach, expect, test, vi } from "vitest";
import { firstArrangement } from "./arrangements.ts";
import { tabsetOf } from "./dock-model.ts";

afterEach(() => vi.unstubAllGlobals());

test("a side that 1.0 had put away keeps the width that it opens to, and an open Why stays open", () => {
  const stored = {
    "statewood.layouts": { columns: { left: 0, middle: 80, right: 20 } },
    "statewood.open-sizes": { left: 300 },
    "statewood.why": { open: true },
  };
  vi.stubGlobal("localStorage", { getItem: (key) => JSON.stringify({ state: stored[key] }) });
  vi.stubGlobal("innerWidth", 1200);
  const { root, hidden } = firstArrangement();
  expect(hidden).toContain("outline");
  expect(root.children[0].size).toBe(25);
  expect(tabsetOf(root, "why").collapsed).toBe(false);
});
