import { expect, test } from "vitest";
import { rename } from "../analysis/names/rename.ts";
import { seekTo } from "../analysis/replay/player.ts";
import { Arena } from "./arena.ts";
import { checkPlaces } from "./check.ts";
import { ARENA_HOST, declarationOf } from "./host.ts";
import { typeDeclaration } from "./objects.ts";
import { RecordedArena } from "./recording.ts";
import { readScene } from "./scene.ts";
import { castFor } from "./testing/play.ts";

const scene = {
  ...{ version: 1, width: 20, height: 14, cell: 1 },
  walls: [{ x: 9, y: 4, width: 1, height: 6 }],
  player: { x: 5, y: 6, health: 80 },
  characters: [
    { id: "Wolf", x: 2, y: 2, facing: 90 },
    { id: "Cub", x: 3, y: 2, dummy: true },
  ],
  cover: [
    { id: "Far rock", x: 15, y: 6, protection: 0.75 },
    { id: "Bush", x: 2, y: 5 },
  ],
};

function stage(root, changes = {}) {
  const graph = {
    statewood: 2,
    types: { Actor: typeDeclaration("Actor"), Cover: typeDeclaration("Cover") },
    owner: "Actor",
    blackboard: { target: { type: "Actor" }, seen: { type: "number" } },
    host: Object.fromEntries(Object.entries(ARENA_HOST).map(([name, each]) => [name, declarationOf(each)])),
    root: { id: "Root", ...root },
    scene,
    ...changes,
  };
  const cast = castFor(graph);
  const logged: string[] = [];
  const listener = (entry) => entry.type === "log" && logged.push(entry.text);
  const arena = new Arena(cast, { trace: { who: "Wolf", listener } });
  return { arena, logged, problems: cast.problems.map(({ code }) => code) };
}

test.each([
  ["self.name", "Wolf"],
  ["self.position.x", "2"],
  ["round(self.facing.y)", "1"],
  ["self.team", "monsters"],
  ["self == allies(5)[0]", "false"],
  ["enemies(9)[0].hp", "80"],
  ["player().maxHp", "80"],
  ["player().alive", "true"],
  ["enemies(1)[0].alive", "false"],
  ["length(coverPoints(5))", "1"],
  ["coverPoints(50)[0].name", "Bush"],
  ["coverPoints(50)[0].protection", "0.5"],
  ["coverPoints(50)[1].protection", "0.75"],
  ["distanceTo(coverPoints(50)[0])", "3"],
  ["lineOfSight(player().position, coverPoints(50)[0].position)", "true"],
  ["lineOfSight(player().position, coverPoints(50)[1].position)", "false"],
])("%s is %s", (code, expected) => {
  const { logged, problems } = stage({ enter: `log(${code})` });
  expect([logged, problems]).toEqual([[expected], []]);
});

test("types have any name, a renamed field stays connected, and one that the arena lacks has its preview", () => {
  const { logged, problems } = stage(
    { enter: "log(self.life); log(self.mana); log(self.team)" },
    {
      types: { Unit: { fields: { life: "number", mana: "number", team: "number" } } },
      owner: "Unit",
      objects: { Wolf: { mana: 7, team: 2 } },
      blackboard: {},
      host: {},
      scene: { ...scene, names: { objects: { life: "hp" } } },
    },
  );
  expect([logged, problems]).toEqual([["100", "7", "2"], ["scene-field-differs"]]);
});

test("renaming a field in the editor keeps it connected", () => {
  const types = { Actor: typeDeclaration("Actor") };
  const graph = { statewood: 2, types, owner: "Actor", root: { id: "Root", enter: "log(self.hp)" }, scene };
  const renamed = rename(graph, { kind: "member", name: "hp", owner: "Actor" }, "life");
  const { logged } = stage({}, { ...renamed, blackboard: {}, host: {} });
  expect([renamed.root.enter, logged]).toEqual(["log(self.life)", ["100"]]);
});

test("a graph without types keeps its refs, and the preview of a function of its own", () => {
  const host = {
    enemies: { params: { range: "number" }, returns: "ref[]" },
    lineOfSight: { params: { from: "vector", to: "vector" }, returns: "boolean", preview: "false" },
    coverPoints: { returns: "number", preview: "4" },
  };
  const { logged, problems } = stage(
    { enter: "log(length(enemies(9))); log(lineOfSight(vec(1, 1), vec(2, 2))); log(coverPoints())" },
    { statewood: 1, types: undefined, owner: undefined, blackboard: {}, host },
  );
  expect([logged, problems]).toEqual([["1", "false", "4"], []]);
});

test("cover stops its share of a blow, and healing ends at full health", () => {
  const { arena } = stage({ update: "if (tick == 3) { heal(self, 7, 1); heal(allies(5)[0], 50, 0.5) }" });
  const [wolf, cub] = ["Wolf", "Cub"].map((id) => arena.world.body(id)!);
  Object.assign(wolf!, { x: 15, y: 6.5 });
  Object.assign(cub!, { x: 15, y: 8 });
  for (const to of ["Wolf", "Cub"]) arena.world.state.blows.push({ by: "Player", to, damage: 20 });
  arena.tick();
  expect([wolf!.hp, cub!.hp]).toEqual([95, 80]);
  for (let tick = 0; tick < 3; tick++) arena.tick();
  expect([wolf!.hp, cub!.hp]).toEqual([100, 80]);
});

test("a recording holds what was read of objects, from the spawn on", () => {
  const { arena } = stage({ enter: "target = self; seen = self.position.x", update: "seen += target.hp" });
  const recorded = new RecordedArena(arena, "Wolf");
  for (let tick = 0; tick < 3; tick++) recorded.tick(1 / 60);
  expect({ ...seekTo(recorded.recorder.recording, 2).agent.blackboard }).toEqual({ target: "Wolf", seen: 202 });
});

test("a cover point needs a name of its own, and a place on the floor", () => {
  const cover = [
    { id: "Wolf", x: 1, y: 1 },
    { id: "Buried", x: 9.5, y: 5 },
  ];
  const read = readScene({ ...scene, cover });
  expect([...read.problems, ...checkPlaces(read.scene!)].map(({ code, place }) => [code, place.path])).toEqual([
    ["scene-same-name", ["scene", "cover", 0]],
    ["scene-cover-in-wall", ["scene", "cover", 1]],
  ]);
});
