import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { outputChoices } from "../analysis/names/outputs.ts";
import { rename, renameRefusal } from "../analysis/names/rename.ts";
import { renameNode } from "../compiler/editing/edit.ts";
import { compile } from "../compiler/plan/compile.ts";
import { forGame } from "../formats/statewood/game.ts";
import { exportTypes } from "../formats/types/export.ts";
import { load } from "../runtime/load.ts";
import { linkedPaths } from "./carry.ts";
import { retypedEntry } from "./declare.ts";
import { extract } from "./extract.ts";
import { followInnerRename } from "./inner-rename.ts";
import { toEditable } from "./set-aside.ts";

const read = (name) => JSON.parse(readFileSync(`conformance/cases/${name}.statewood.json`, "utf8"));
const graph = (root, keys = {}) => ({ statewood: 2, ...keys, root: { id: "Root", ...root } });
const problems = (file) => compile(file).problems.map(({ message }) => message);
const [TYPED, OUTPUTS, MINDS] = ["typed-context", "link-outputs", "link-links"].map(read);

test("a rename follows an output on both of its sides", () => {
  const steps = [
    [{ kind: "variable", name: "left" }, "port"],
    [{ kind: "context", name: "right" }, "starboard"],
    [{ kind: "context", name: "count", file: "counter.statewood.json" }, "tally"],
  ];
  const after = steps.reduce((file, [named, to]) => rename(file, named, to), OUTPUTS);
  expect(after.root.children.slice(0, 2).map(({ outputs }) => outputs)).toEqual([
    { tally: "port" },
    { tally: "starboard" },
  ]);
  expect(after.graphs["counter.statewood.json"].root.tree.child.outputs).toEqual({ sum: "tally" });
  expect(problems(after)).toEqual([]);
  expect(renameRefusal(OUTPUTS, { kind: "variable", name: "left" }, "right")).toBe("captures");
});

test("a rename of a type or an object reaches typed context", () => {
  const typed = rename(TYPED, { kind: "type", name: "Actor" }, "Beast");
  const { context } = rename(typed, { kind: "object", name: "wolf" }, "bear").root;
  expect([context.foes, context.hate]).toEqual([
    { type: "Beast[]", default: ["bear"] },
    { type: "map<Beast, number>" },
  ]);
});

test("a parameter is renamed in every mind that the shell gives it to", () => {
  const mind = graph({ context: { pace: 0 } });
  const shell = graph({ children: [{ id: "Mind", link: "idle", args: { pace: 2 } }] });
  const file = graph({ link: "shell", links: { Mind: "melee" } }, { graphs: { shell, idle: mind, melee: mind } });
  const { graphs } = rename(file, { kind: "context", name: "pace", file: "melee" }, "speed");
  expect([graphs.shell.root.children[0].args, graphs.idle.root.context]).toEqual([{ speed: 2 }, { speed: 0 }]);
});

test("a node's new id reaches the links that name it, and the ids behind a chosen mind", () => {
  const renamed = (file, path, from, to) => {
    const graphs = { ...file.graphs, [path]: renameNode(file.graphs[path], from, to) };
    return followInnerRename({ ...file, graphs }, path, new Map([[from, to]]));
  };
  const brain = renamed(MINDS, "lib/shell.statewood.json", "Mind", "Brain");
  const after = renamed(brain, "ranged.statewood.json", "Ranged", "Far");
  expect(Object.keys(after.root.children[3].links)).toEqual(["Body/Brain"]);
  expect(load(after).spawn().leaves).toEqual(after.scenarios[0].steps[0].expect.leaves);
  expect(after.scenarios[0].steps[0].expect.leaves).toContain("Thrower/Body/Brain/Far");
});

test("an export carries each mind, and no note of a context entry", () => {
  const { graphs, ...alone } = MINDS;
  expect(linkedPaths(alone)).toContain("ranged.statewood.json");
  const exported = forGame(alone, graphs);
  const entered = [];
  const bind = { "ranged.statewood.json#Ranged": { enter: () => void entered.push(1) } };
  expect(load(exported, { bind }).spawn().leaves).toEqual(load(MINDS).spawn().leaves);
  expect(entered).toHaveLength(2);
  expect(forGame(TYPED).root.context.bonus).toEqual({ type: "number", min: 0, max: 5 });
  expect(exportTypes(alone, { links: graphs })).toContain('"lib/melee.statewood.json#Melee"');
});

test("the editor holds all of these as they are", () => {
  for (const file of [TYPED, OUTPUTS, MINDS]) expect(toEditable(file)).toEqual(file);
});

test("an output is offered the variables of its type that can be assigned", () => {
  const blackboard = { a: { type: "number" }, b: { type: "number", const: true }, c: { type: "number" } };
  const file = graph({ context: { c: "hides", d: 1 }, link: "part" }, { blackboard });
  expect(outputChoices(file, file, "Root", 0)).toEqual(["d", "a"]);
});

test("a context entry is spelt out only when its value does not give its type", () => {
  expect(["string", "string[]", "Actor"].map((type) => retypedEntry(1, type))).toEqual([
    "",
    { type: "string[]" },
    { type: "Actor" },
  ]);
  expect(retypedEntry({ type: "number", min: 1, note: "n" }, "string")).toEqual({ type: "string", note: "n" });
});

test("Extract passes on an output, and takes only the types that it needs", () => {
  const children = [{ id: "Fight", children: [{ id: "Count", link: "add", outputs: { sum: "hits" } }] }];
  const context = { hits: 0, foe: { type: "Actor" } };
  const add = graph({ context: { sum: 0 }, update: "sum += 1" });
  const before = graph({ context, children }, { types: { Actor: {} }, graphs: { add } });
  const { file, link, refusal } = extract(before, before, "Fight");
  expect([refusal, file.graphs[link].types]).toEqual([undefined, undefined]);
  const agent = load(file).spawn();
  agent.tick(1);
  expect(agent.context("Root").hits).toBe(1);
});
