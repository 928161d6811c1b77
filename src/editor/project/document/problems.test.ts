import { expect, test } from "vitest";
import { load } from "../../../runtime/index.ts";
import { enterLink } from "./links.ts";
import { setProblems, useProblems } from "./problems.ts";
import { openDocument } from "./store.ts";

test("a file that links to itself lists each error once, in the file itself, and has no copy to edit", () => {
  const children = [
    { id: "Again", link: "a.json" },
    { id: "Odd", enter: "nope()" },
  ];
  const graph = { statewood: 1, root: { id: "Root", children } };
  const file = { ...graph, graphs: { "a.json": graph } };
  openDocument(file);
  try {
    load(file);
  } catch (error) {
    setProblems("loading", error.problems);
  }
  expect(
    useProblems
      .getState()
      .all.map(({ message }) => message.split(":")[0])
      .sort(),
  ).toEqual(["Again › link", "Odd › enter"]);
  expect(enterLink("Again")).toBe(false);
});
