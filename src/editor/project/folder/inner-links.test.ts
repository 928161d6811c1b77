import { expect, test } from "vitest";
import { relink } from "./links.ts";

test("the paths in a link's links follow the file that they name, and the file that writes them", () => {
  const grunt = { statewood: 2, root: { id: "Body", link: "shell", links: { Mind: "melee" } } };
  const after = (from, to) => relink(grunt, "grunt", (path) => (path === from ? to : path)).root.links;
  expect([after("melee", "minds/melee"), after("grunt", "foes/grunt")]).toEqual([
    { Mind: "minds/melee" },
    { Mind: "../melee" },
  ]);
});
