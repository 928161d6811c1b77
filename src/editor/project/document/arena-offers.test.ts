import { expect, test } from "vitest";
import { scopeAt } from "../../../analysis/names/scope.ts";
import { compile } from "../../../compiler/plan/compile.ts";
import { addQuery } from "../../../edits/queries.ts";
import { quickFixes } from "../../../edits/quick-fixes.ts";
import { hostOffers, withArenaEvents } from "./arena-offers.ts";

const staged = (root = {}, rest = {}) => ({ statewood: 2, root: { id: "Root", ...root }, scene: {}, ...rest });
const declared = (graph, name: string) => hostOffers(graph)!.declare(graph, name);

test("a function brings the types that it gives, and no others", () => {
  expect(declared(staged(), "distanceTo")).not.toHaveProperty("types");
  const graph = declared(staged({ enter: "log(distance(self.position, coverPoints(9)[0].position))" }), "coverPoints");
  expect([Object.keys(graph.types), graph.owner, compile(graph).problems]).toEqual([["Actor", "Cover"], "Actor", []]);
});

test("characters are of the owner's type, which is left as it is", () => {
  const types = { Unit: { fields: { hp: "number" } } };
  const graph = declared(staged({}, { types, owner: "Unit" }), "enemies");
  expect([graph.types, graph.host.enemies.returns]).toEqual([types, "Unit[]"]);
});

test("self is mended with one fix", () => {
  const graph = staged({ canEnter: "self.hp > 0" });
  const [fix] = quickFixes(graph, graph, compile(graph).problems[0], { offers: hostOffers(graph) });
  expect(compile(fix.change(graph)).problems).toEqual([]);
});

test("whoever caused an event is a character, unless the graph already holds that as a ref", () => {
  const listening = (code: string, rest = {}) => staged({ listen: [{ event: "hit", do: code }] }, rest);
  const older = listening("log(event.by)", { events: { noise: { payload: { at: "vector", by: "ref" } } } });
  for (const graph of [listening("log(event.by.hp)"), older])
    expect(compile(withArenaEvents(graph, graph)).problems).toEqual([]);
  expect(withArenaEvents(older, older)).not.toHaveProperty("types");
});

test("a new query goes through the enemies, unless the graph has a list of its own", () => {
  const added = (graph) => addQuery(graph, "pick", scopeAt(graph, graph, { path: ["queries"] }, hostOffers(graph)));
  const graph = added(staged());
  expect([graph.queries.pick.in, compile(graph).problems]).toEqual([expect.stringMatching(/^enemies\([1-9]/), []]);
  expect(added(staged({}, { blackboard: { spots: { type: "vector[]" } } })).queries.pick.in).toBe("spots");
});
