// What can be told without a C# compiler. engines/csharp/tests has the rest.
import { expect, test } from "vitest";
import { readLibrary } from "../../cli/build/library.ts";
import { AGENT_MEMBERS } from "../../compiler/printers/csharp/surface.ts";
import { buildGraph, buildLibrary } from "../build.ts";
import { csharp } from "./csharp.ts";

const LIBRARY = readLibrary({ library: "engines/csharp/library" }, ".");
const GUARD = {
  statewood: 2,
  blackboard: { sight: { type: "number", default: 8, const: true, note: "In metres." } },
  variants: { Veteran: { values: { sight: 12 } } },
  root: { id: "Root", children: [{ id: "Patrol", transitions: [{ to: "Rest", after: "sight" }] }, { id: "Rest" }] },
};

const build = (graph, target = csharp, options = {}) =>
  buildGraph({ path: "guard.statewood.json", graph, links: {} }, "Guard", target, options).files;

test("a graph's names avoid exactly the members of the library's Agent", () => {
  const classes = [...LIBRARY.values()].flatMap(
    (text) => text.match(/^ {4}public abstract partial class Agent$.*?^ {4}\}/gms) ?? [],
  );
  const declarations = classes.flatMap((text) => text.match(/^ {8}(public|protected) [^({\n]*/gm) ?? []);
  const names = declarations.flatMap((line) =>
    line
      .replace(/=>.*|<[^<>]*>| = [^,;]*|;/g, "")
      .trimEnd()
      .match(/\w+(?=,|$)/g),
  );
  expect(new Set(names)).toEqual(new Set([...AGENT_MEMBERS, "Agent", "ToString"]));
});

test("a release has neither the graph, its notes, nor the socket", () => {
  const texts = (release) =>
    [...build(GUARD, csharp, { release }).values(), ...buildLibrary(LIBRARY, csharp, { release }).values()].join();
  for (const text of ["In metres.", '\\"root\\":', "ClientWebSocket"])
    expect([texts(false).includes(text), texts(true).includes(text)], text).toEqual([true, false]);
});

test("each file and folder has a .meta, with a GUID of its own that never changes", () => {
  const files = new Map([...build(GUARD), ...buildLibrary(LIBRARY, csharp, {})]);
  const paths = [...files.keys()].filter((path) => !path.endsWith(".meta"));
  const guids = [...paths, "Components", "Statewood", "Statewood/Agents"].map(
    (path) => /^guid: ([\da-f]{32})$/m.exec(files.get(`${path}.meta`))[1],
  );
  expect(new Set(guids).size).toBe(guids.length);
  expect(files.get("Components/GuardAgent.cs.meta")).toContain("e89bf1f56a5b22341587c3e38786386b");
});

test("a variant keeps its number, which a Unity scene stores, when another comes before it", () => {
  const numberIn = (graph) => /Veteran = (\d+),/.exec(build(graph).get("Guard.cs"))[1];
  expect(numberIn({ ...GUARD, variants: { Rookie: {}, ...GUARD.variants } })).toBe(numberIn(GUARD));
});

test("an edit keeps its shape if it changes only values of the blackboard", () => {
  const edited = (change) => {
    const graph = structuredClone(GUARD);
    change(graph);
    return JSON.parse(build(graph, { version: 1, print: csharp.printEdit }).get("Veteran"));
  };
  const { shape, values } = edited((graph) => {
    graph.blackboard.sight = { note: "How far.", const: true, default: 9, type: "number" };
    graph.variants.Veteran.values.sight = 20;
  });
  expect([build(GUARD).get("Guard.cs").includes(shape), values]).toEqual([true, [20]]);
  const changes = [
    (graph) => graph.root.children.reverse(),
    (graph) => (graph.root.children[0].transitions[0].after = 3),
    (graph) => (graph.blackboard.sight.const = false),
    (graph) => (graph.blackboard.hp = { type: "number" }),
  ];
  for (const change of changes) expect(edited(change).shape).not.toBe(shape);
});
