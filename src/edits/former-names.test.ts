import { expect, test } from "vitest";
import { formerNamesIn } from "../analysis/editing/former-names.ts";
import { renameNode } from "../compiler/editing/edit.ts";
import { clipOf } from "./clip.ts";
import { withRenameNoted } from "./former-names.ts";
import { paste } from "./paste.ts";

const OPENED = { statewood: 2, root: { id: "Root", children: [{ id: "A" }, { id: "B", formerly: ["Z"] }] } };

/** The old names after some renames, in the opened graph with one more state. */
function after(...renames) {
  let graph = { ...OPENED, root: { id: "Root", children: [...OPENED.root.children, { id: "N" }] } };
  for (const [from, to] of renames)
    graph = withRenameNoted(graph, renameNode(graph, from, to), OPENED, { bearer: "node", from, to });
  return [...formerNamesIn(graph, "node")]
    .slice(1)
    .map(([id, names]) => id + names.join("").toLowerCase())
    .join(" ");
}

test.each([
  ["only the name at the opening is kept", ["AC", "CD"], "Da Bz N"],
  ["it goes when the name comes back", ["AC", "CA", "BC", "CB"], "A Bz N"],
  ["a node that was made since gets none", ["NM"], "A Bz M"],
  ["nor does it by bearing an old name for a while", ["AC", "NA", "AM"], "Ca Bz M"],
  ["an older name can come back", ["BZ"], "A Zb N"],
  ["and is listed again when it goes again", ["BZ", "ZC"], "A Czb N"],
  ["two can change places", ["AT", "BA", "TB"], "Ba Azb N"],
])("%s", (_, renames, expected) => {
  expect(after(...renames)).toBe(expected);
});

test("the first old name raises the file's version", () => {
  const old = { statewood: 1, root: { id: "A" } };
  expect(withRenameNoted(old, renameNode(old, "A", "B"), old, { bearer: "node", from: "A", to: "B" })).toEqual({
    statewood: 2,
    root: { id: "B", formerly: ["A"] },
  });
});

test("a copy has no old names", () => {
  const clip = clipOf(OPENED, OPENED, { nodes: ["B"], transitions: [] });
  const { file } = paste(OPENED, OPENED, clip, { node: "Root", sequenceName: "S" });
  expect(file.root.children.map(({ formerly }) => formerly)).toEqual([undefined, ["Z"], undefined]);
});

test("a variable of a context becomes a declaration, and a bare value again when its name comes back", () => {
  const holding = (node, context) => ({ statewood: 2, root: { id: "Root", children: [{ ...node, context }] } });
  const [opened, node] = [holding({ id: "A" }, { n: 3 }), { id: "B", formerly: ["A"] }];
  const change = { bearer: "context", from: "n", to: "m" } as const;
  const entry = { type: "number", default: 3, formerly: ["n"] };
  const renamed = withRenameNoted(holding(node, { n: 3 }), holding(node, { m: 3 }), opened, change);
  expect(renamed).toEqual(holding(node, { m: entry }));
  const back = withRenameNoted(renamed, holding(node, { n: entry }), opened, { ...change, from: "m", to: "n" });
  expect(back).toEqual(holding(node, { n: 3 }));
});
