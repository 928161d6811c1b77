import { expect, test } from "vitest";
import { rename } from "../../analysis/names/rename.ts";
import { ungroup } from "../../edits/ungroup.ts";
import { forGame } from "../../formats/statewood/game.ts";
import { load } from "../../runtime/index.ts";
import { renameInGraph } from "../editing/rename-nodes.ts";
import type { Graph, Variant, VariantChoice } from "../graph/types.ts";
import { compile } from "./compile.ts";

const numbers = (...names: string[]): Graph["blackboard"] =>
  Object.fromEntries(names.map((name) => [name, { type: "number", default: 0 }]));

function graphWith(variants: Record<string, Variant>, more: Partial<Graph> = {}): Graph {
  const children = [{ id: "A", context: { n: 1 }, enter: "c = n" }, { id: "B" }];
  return { statewood: 2, blackboard: numbers("a", "b", "c"), root: { id: "Root", children }, variants, ...more };
}

function valuesOf(graph: Graph, variant: VariantChoice): unknown[] {
  const agent = load(graph, { variant }).spawn();
  agent.tick(1);
  return ["a", "b", "c"].map((name) => agent.blackboard[name]);
}

const messagesOf = (graph: Graph, variant?: VariantChoice): string[] =>
  compile(graph, { variant }).problems.map(({ message }) => message);

const FAMILY = graphWith({
  Veteran: { values: { a: 1, b: 1 } },
  Elite: { extends: "Veteran", values: { a: 2 }, context: { A: { n: 7 } } },
  Hard: { extends: "Veteran", values: { b: 3 } },
  Boss: { extends: ["Elite", "Hard"] },
});

test.each<[VariantChoice, number[]]>([
  [[], [0, 0, 1]],
  ["Elite", [2, 1, 7]],
  [
    ["Elite", "Hard"],
    [2, 3, 7],
  ],
  ["Boss", [2, 3, 7]],
  [
    ["Elite", "Veteran"],
    [1, 1, 7],
  ],
])("%j applies in order, with a common base only once", (variant, expected) => {
  expect(valuesOf(FAMILY, variant)).toEqual(expected);
  expect(valuesOf(forGame(FAMILY), variant)).toEqual(expected);
});

const PROJECT = graphWith(
  { Elite: { values: { a: 5 } }, Hard: { values: { b: 30 } } },
  {
    uses: ["game.statewood.json"],
    blackboard: undefined,
    root: { id: "Root", link: "ai/mind.statewood.json" },
    graphs: {
      "game.statewood.json": {
        statewood: 2,
        blackboard: numbers("a", "b", "c"),
        variants: { Hard: { values: { a: 1, b: 1, c: 1 } }, Easy: { values: { a: -1 } } },
      } as unknown as Graph,
      "ai/mind.statewood.json": {
        statewood: 2,
        uses: ["../game.statewood.json"],
        root: {
          id: "Mind",
          children: [
            { id: "Flee" },
            { id: "Fight", link: "missing.statewood.json", disabled: true },
            { id: "Wait", link: "wait.statewood.json" },
          ],
        },
        variants: {
          Brave: { disabled: ["Flee"] },
          Hard: { extends: "Brave", values: { a: 2, b: 2 }, links: { Wait: "charge.statewood.json" } },
        },
      },
      "ai/wait.statewood.json": { statewood: 2, root: { id: "Wait" } },
      "ai/charge.statewood.json": { statewood: 2, root: { id: "Charge" } },
    },
  },
);

test.each([
  ["as drawn", PROJECT],
  ["exported", forGame(PROJECT)],
])("a variant of the same name in a used or linked file applies first, %s", (_, graph) => {
  expect(valuesOf(graph, "Hard")).toEqual([2, 30, 1]);
  expect(valuesOf(graph, ["Elite", "Hard"])).toEqual([2, 30, 1]);
  expect(valuesOf(graph, ["Hard", "Elite"])).toEqual([5, 30, 1]);
  expect(valuesOf(graph, "Easy")).toEqual([-1, 0, 0]);
  const { byId } = compile(graph, { variant: "Hard" }).plan!;
  expect([...byId.keys()]).toEqual(["Root", "Root/Mind", "Root/Wait", "Root/Wait/Charge"]);
});

test("a cycle of extends is refused, chosen or not", () => {
  const graph = graphWith({ A: { extends: "B" }, B: { extends: ["C", "A"] }, C: {} });
  for (const variant of [undefined, "A", "C"])
    expect(messagesOf(graph, variant)).toEqual([expect.stringMatching(/B › extends: .* cycle: A → B → A/)]);
});

test.each<[Variant, RegExp]>([
  [{ extends: "Vetran" }, /V › extends: unknown variant "Vetran".*"Veteran"/],
  [{ context: { Z: { n: 1 } } }, /V › context: .*"Z"/],
  [{ context: { A: { m: 1 } } }, /context of "A" has no "m"/],
  [{ context: { A: { n: "many" } } }, /A › n: .*number/],
])("%j is an error", (variant, message) => {
  const graph = graphWith({ Veteran: {}, V: variant });
  for (const chosen of [undefined, "V"]) expect(messagesOf(graph, chosen)).toEqual([expect.stringMatching(message)]);
});

test("renames reach extends, context and lists", () => {
  const graph = { ...FAMILY, scenarios: [{ variant: ["Elite", "Hard"], steps: [] }] };
  const renamed = rename(graph, { kind: "variant", name: "Elite" }, "Ace");
  expect([renamed.variants!.Boss!.extends, renamed.scenarios![0]!.variant]).toEqual([
    ["Ace", "Hard"],
    ["Ace", "Hard"],
  ]);
  expect(renameInGraph(graph, (id) => (id === "A" ? "Z" : id)).variants!.Elite!.context).toEqual({ Z: { n: 7 } });
  expect(rename(graph, { kind: "context", name: "n", owner: "A" }, "m").variants!.Elite!.context).toEqual({
    A: { m: 7 },
  });
});

test("a group whose context a variant sets is not ungrouped", () => {
  const root = { id: "Root", children: [{ id: "Group", context: { n: 1 }, children: [{ id: "A", enter: "c = n" }] }] };
  const [plain, tuned] = [{}, { context: { Group: { n: 2 } } }].map((V) => graphWith({ V }, { root }));
  expect(ungroup(plain!, plain!, "Group").refusal).toBeUndefined();
  expect(ungroup(tuned!, tuned!, "Group").refusal).toEqual({ reason: "variant", node: "Group", name: "V" });
});

test.each<[string, Partial<Graph>]>([
  ["shared", { uses: ["h", "i"] }],
  ["linked", { root: { id: "Root", children: ["h", "i"].map((link) => ({ id: link, link })) } }],
])("two %s files must agree under one name, unless the graph settles it", (kind, more) => {
  const game = { statewood: 2, blackboard: numbers("a"), variants: { Hard: { values: { a: 1 } } } };
  const file = (a?: number): object => ({
    statewood: 2,
    uses: ["game"],
    ...(kind === "linked" && { root: { id: "Inner" } }),
    variants: { Hard: { values: a ? { a } : {} } },
  });
  const told = (other: number | undefined, variants = {}): string[] =>
    compile(graphWith(variants, more), { variant: "Hard", links: { game, h: file(50), i: file(other) } }).problems.map(
      ({ message }) => message,
    );
  expect(told(60)).toEqual([expect.stringContaining('"i" and "h" give "a" different values in the variant "Hard"')]);
  expect([told(50), told(undefined), told(60, { Hard: { values: { a: 7 } } })]).toEqual([[], [], []]);
});
