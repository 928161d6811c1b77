import { describe, expect, test } from "vitest";
import type { Graph } from "../compiler/graph/types.ts";
import { asGraph, asWritten } from "../compiler/graph/uses.ts";
import { load } from "../runtime/index.ts";
import { declaringIn, repeatedDeclarations, shareDeclaration } from "./share.ts";

const graph = (parts: object): Graph => ({ statewood: 2, root: { id: "Root" }, ...parts });
const shared = (parts: object): Graph => asGraph({ statewood: 2, ...parts });
const hp = (first?: number): object => ({ blackboard: { hp: { type: "number", default: first } } });

function share(files: Record<string, Graph>, name: string): ReturnType<typeof shareDeclaration> {
  const folder = new Map(Object.entries<Graph>(JSON.parse(JSON.stringify(files))));
  const repeated = repeatedDeclarations(folder).find((each) => each.name === name)!;
  return shareDeclaration(folder, repeated, "game", (_, to) => to);
}

function moved(files: Record<string, Graph>, name: string): Record<string, Graph> {
  const result = share(files, name);
  if ("refusal" in result) throw new Error(JSON.stringify(result));
  return Object.fromEntries([...result.graphs].map(([path, each]) => [path, asWritten(each) as Graph]));
}

describe("moving a repeated declaration", () => {
  test.each([[[5, 9, 9]], [[5, undefined, 5]]])("keeps each graph's default: %j", (defaults) => {
    const files = Object.fromEntries(defaults.map((each, at) => [at, graph({ ...hp(each), statewood: 1 })]));
    const links = moved(files, "hp");
    const values = defaults.map((_, at) => load(links[at]!, { links }).spawn().blackboard.hp);
    expect(values).toEqual(defaults.map((each) => each ?? 0));
    expect(links[1]!.blackboard).toBeUndefined();
  });

  test("takes along what it names, and every note", () => {
    const { game, b } = moved(
      {
        a: graph({ ...hp(1), conditions: { hurt: "hp < 2" } }),
        b: graph({ ...hp(3), conditions: { hurt: { when: "hp<2", note: "Low." } } }),
      },
      "hurt",
    );
    expect(game).toEqual({ statewood: 2, ...hp(1), conditions: { hurt: { when: "hp < 2", note: "Low." } } });
    expect(b).toEqual(graph({ ...hp(3), uses: ["game"] }));
  });

  test("takes along the type of self", () => {
    const each = graph({
      types: { Actor: { fields: { hp: "number" } } },
      owner: "Actor",
      conditions: { hurt: "self.hp < 2" },
    });
    expect(moved({ a: each, b: each }, "hurt").game).toMatchObject({ owner: "Actor", types: each.types });
  });

  test("is not offered for declarations that differ", () => {
    const folder = new Map([
      ["a", graph(hp(1))],
      ["b", graph({ blackboard: { hp: { type: "string" } } })],
    ]);
    expect(repeatedDeclarations(folder)).toEqual([]);
  });

  test.each<[string, Record<string, Graph>, object]>([
    ["a default would be inherited", { game: shared(hp(7)), b: graph(hp()) }, { path: "b", name: "hp" }],
    [
      "a variant would gain values",
      { game: shared({ variants: { Hard: {} } }), b: graph({ ...hp(2), variants: { Hard: {} } }) },
      { path: "b", name: "Hard" },
    ],
    [
      "an outer graph would override a linked one",
      { game: shared({}), c: graph({ uses: ["game"], root: { id: "Root", children: [{ id: "B", link: "b" }] } }) },
      { path: "c", name: "hp" },
    ],
    [
      "another user declares the name otherwise",
      { game: shared({}), c: graph({ uses: ["game"], blackboard: { hp: { type: "string" } } }) },
      { path: "c", problem: { code: "redeclared" } },
    ],
  ])("is refused if %s", (_, files, refusal) => {
    expect(share({ a: graph(hp(1)), b: graph(hp(2)), ...files }, "hp")).toMatchObject({ refusal });
  });
});

test("a new name goes to a shared file only if that has what it needs", () => {
  const before = graph({ uses: ["game"], types: { Actor: {} }, graphs: { game: { statewood: 2 } } });
  const declared = (type: string): Graph | undefined =>
    declaringIn(before, { ...before, ...({ blackboard: { foe: { type } } } as object) }, undefined, "game");
  expect(declared("number")).toEqual({
    ...before,
    graphs: { game: { statewood: 2, blackboard: { foe: { type: "number" } } } },
  });
  expect(declared("Actor")).toBeUndefined();
});
