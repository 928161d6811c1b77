import { expect, test } from "vitest";
import { scopeAt } from "../analysis/names/scope.ts";
import { compile } from "../compiler/plan/compile.ts";
import { extract } from "./extract.ts";
import { standalone } from "./needs.ts";
import { paste } from "./paste.ts";
import { applyFix, quickFixes } from "./quick-fixes.ts";
import { toEditable } from "./set-aside.ts";
import { ungroup } from "./ungroup.ts";

const game = {
  statewood: 2,
  types: { Actor: { fields: { hp: "number" } } },
  owner: "Actor",
  blackboard: { speed: { type: "number", const: true, default: 1 }, range: { type: "number" } },
  events: { hit: {} },
  host: { strike: {} },
  conditions: { weak: "self.hp < speed", near: "range < 2", slow: { when: "speed < 1", every: 1 } },
};
const speed = { type: "number", default: 5 };
const using = (root) => ({ statewood: 2, uses: ["game"], blackboard: { speed }, root, graphs: { game } });
const fight = { id: "Fight", children: [{ id: "Swing", update: "if (weak) { strike() }" }] };
const orc = using({ id: "Root", children: [fight] });

test("completion offers what is shared, and a variable that is declared again keeps its other keys", () => {
  const { values, calls } = scopeAt(orc, orc, { node: "Swing", path: ["update"] });
  expect([values.get("weak").origin, calls.get("strike").origin]).toEqual(["condition", "host"]);
  expect(values.get("speed").assignable).toBe(false);
});

test("an extracted graph uses the same shared file, and runs by itself", () => {
  const { file, link, refusal } = extract(orc, orc, "Fight");
  const { uses, blackboard, ...rest } = file.graphs[link];
  expect([refusal, uses, blackboard, Object.keys(rest)]).toEqual([
    undefined,
    ["game"],
    { speed },
    ["statewood", "root"],
  ]);
  expect(compile(file).problems).toEqual([]);
  expect(compile(file.graphs[link], { links: { game } }).problems).toEqual([]);
});

test("tidying is refused where a shared condition would come to mean something else", () => {
  const inside = { id: "Fight", children: [{ id: "Swing", update: "log(slow)" }] };
  const cached = using({ id: "Root", update: "log(slow)", children: [inside] });
  expect(extract(cached, cached, "Fight").refusal).toMatchObject({ reason: "cached", name: "slow" });
  const alone = using({ id: "Root", children: [inside] });
  expect(extract(alone, alone, "Fight").refusal).toBeUndefined();

  const group = { id: "Group", context: { range: 9 }, children: [{ id: "In", finishWhen: "near" }] };
  const hiding = using({ id: "Root", children: [group, { id: "Out", finishWhen: "near" }] });
  const own = { ...game, blackboard: game.blackboard, root: hiding.root };
  expect(ungroup(own, own, "Group").refusal).toBeDefined();
  expect(ungroup(hiding, hiding, "Group").refusal).toEqual(ungroup(own, own, "Group").refusal);
});

test("a copy brings what it needs to a graph that lacks it, and nothing to one that shares it", () => {
  const clip = standalone(orc, orc, fight);
  const into = (graph) => paste(graph, graph, clip, { node: "Root", sequenceName: "Steps" });
  const bare = into({ statewood: 2, root: { id: "Root" } });
  expect(bare.file.blackboard.speed).toEqual({ type: "number", const: true, default: 5 });
  const sharing = into({ statewood: 2, uses: ["game"], root: { id: "Root" }, graphs: { game } });
  expect(sharing.declared).toEqual([]);
  for (const { file } of [bare, sharing]) expect(compile(file).problems).toEqual([]);
});

test.each([
  [{ update: "range = self.mana" }, "declareMember"],
  [{ listen: [{ event: "hit", do: "range = event.force" }] }, "declareField"],
  [{ update: "speed = 2" }, "unconst"],
])("the fix for %j changes the shared file", (keys, kind) => {
  const graph = using({ id: "Root", ...keys });
  const [problem] = compile(graph).problems;
  const fix = quickFixes(graph, graph, problem).find(({ label }) => label.kind === kind);
  const fixed = applyFix(graph, problem, fix);
  expect(compile(fixed).problems).toEqual([]);
  expect({ ...fixed, graphs: graph.graphs }).toEqual(graph);
});

test("a carried shared file is not taken for a graph that has lost its root", () => {
  expect(toEditable(orc)).toEqual(orc);
});
