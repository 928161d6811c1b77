import { expect, test } from "vitest";
import { Arena } from "../../../arena/arena.ts";
import { castScene } from "../../../arena/cast.ts";
import { readScene } from "../../../arena/scene.ts";
import { unsavedFile } from "./file.ts";
import { relink } from "./links.ts";
import { renameInFolder, renameNodeInFolder } from "./shared-names.ts";

const graph = (links: string[], keys = {}, root = {}) => ({
  statewood: 1,
  ...keys,
  root: { id: "Root", ...root, children: links.map((link, index) => ({ id: `L${index}`, link })) },
});
const folder = (graphs) => new Map(Object.entries(graphs).map(([path, each]) => [path, unsavedFile(each)]));
const move = (from, to) => (path) => (path === from ? to : path);
const having = (...names) => ({ blackboard: Object.fromEntries(names.map((name) => [name, { type: "number" }])) });

test("links follow a move: in nodes, variants and carried graphs, and out of the moved file", () => {
  const linking = (link, other, carried) =>
    graph([link, other], { variants: { V: { links: { L0: link } } }, graphs: { [carried]: graph([]) } });
  const file = linking("..\\lib\\x", "./y", "in");
  expect(relink(file, "a/main", move("lib/x", "a/sub/z"))).toEqual(linking("sub/z", "./y", "in"));
  expect(relink(file, "a/main", move("a/main", "main"))).toEqual(linking("lib/x", "a/y", "a/in"));
  expect(relink(file, "a/main", move("x", "z"))).toBe(file);
});

test("a rename spreads as far as the name is shared, and no further", () => {
  const files = folder({
    guard: graph(["attack", "walk"], having("hp")),
    attack: graph([], having("hp")),
    walk: graph([]),
    "big/boss": graph(["../attack", "heal"]),
    "big/heal": graph([], having("hp", "mana")),
    villager: graph(["walk"], having("hp")),
  });
  const hp = { kind: "variable", name: "hp" };
  expect([...renameInFolder(files, "guard", hp, "life").graphs.keys()].sort()).toEqual(["attack", "big/heal", "guard"]);
  expect(renameInFolder(files, "guard", hp, "mana").refusal).toEqual({ reason: "taken", path: "big/boss" });
});

test("the graphs that link to a file follow the renames of its parameters and nodes", () => {
  const user = (parameter, inner) => ({
    statewood: 1,
    variants: { V: { disabled: [`Use/${inner}`] } },
    root: { id: "Root", children: [{ id: "Use", link: "../gun", args: { [parameter]: "2" } }] },
  });
  const files = folder({ gun: graph([], {}, { context: { range: 1 } }), "a/user": user("range", "Root") });
  expect(renameInFolder(files, "gun", { kind: "context", name: "range" }, "far").graphs.get("a/user")).toEqual(
    user("far", "Root"),
  );
  expect(renameNodeInFolder(files, "gun", new Map([["Root", "Gun"]]))).toEqual(
    new Map([["a/user", user("range", "Gun")]]),
  );
});

test("a character of a scene follows its graph when that moves", () => {
  const casting = (path) => graph([], { scene: { characters: [{ id: "Own" }, { id: "Wolf", graph: path }] } });
  expect(relink(casting("wolf"), "main", move("wolf", "pack/wolf"))).toEqual(casting("pack/wolf"));
});

test("a character that runs another file follows a rename there, and keeps its health", () => {
  const scene = { version: 1, width: 9, height: 9, cell: 1 };
  const characters = [{ id: "Orc", x: 1, y: 1, graph: "../orc", values: { hp: 7 } }];
  const files = folder({ "levels/cave": graph([], { scene: { ...scene, characters } }), orc: graph([], having("hp")) });
  const { graphs } = renameInFolder(files, "orc", { kind: "variable", name: "hp" }, "life");
  const cave = graphs.get("levels/cave");
  const arena = new Arena(castScene(readScene(cave.scene).scene, cave, { graphAt: () => graphs.get("orc") }));
  expect(arena.world.body("Orc").hp).toBe(7);
});
