import { describe, expect, test } from "vitest";
import { withVersion } from "../../src/compiler/graph/versions.ts";
import { compile } from "../../src/compiler/plan/compile.ts";
import { defineGraph, load, swap } from "../../src/runtime/index.ts";
import { composite, decorator, graph, startTree, wait } from "./testing/rig.ts";

const KEYS = {
  statewood: 2,
  blackboard: {
    list: { type: "number[]", default: [1, 2, 3] },
    things: { type: "ref[]" },
    ages: {
      type: "map<string, number>",
      default: [
        ["b", 2],
        ["a", 1],
      ],
    },
  },
};
const each = (list, child, name = "x") => decorator("each", { each: name, in: list }, child);
const say = (code, keys) => ({ id: `say ${code}`, kind: "action", update: `log(${code})`, ...keys });
const run = (tree, keys) => startTree(tree, { ...KEYS, ...keys });
const slowly = (list, code = "x") => each(list, composite("sequence", say(code), wait(1)));

describe("each", () => {
  test("nothing can assign the item, and game code can read it", () => {
    const tree = each("list", { id: "A", kind: "action", update: "x = 1" });
    expect(compile(graph({ id: "Root", tree }, KEYS)).problems.map(({ code }) => code)).toEqual(["not-assignable"]);
    const agent = run(slowly("list"));
    agent.ticks(2);
    expect(agent.agent.context("wait 1").x).toBe(2);
    expect(() => Object.assign(agent.agent.context("wait 1"), { x: 5 })).toThrow(/cannot be assigned/);
  });

  test("is refused in a file of version 1, where its keys would do nothing", () => {
    const old = graph({ id: "Root", tree: each("[n]", wait(1)) });
    const { plan, problems } = compile(old);
    expect(compile(withVersion(old)).problems).toEqual([]);
    expect([plan, problems[0]]).toMatchObject([undefined, { code: "needs-version", place: { path: ["kind"] } }]);
  });

  test("a snapshot keeps the list, with its objects, and the place in it", () => {
    const things = ["a", "b", "c"].map((name) => ({ toString: () => name }));
    const agent = run(each("things", composite("sequence", wait(1), say("x"))));
    agent.tick({ things });
    agent.tick({ things: [] });
    const saved = JSON.stringify(agent.agent.snapshot({ saveRef: (ref) => things.indexOf(ref) }));
    const restored = agent.loaded.restore(saved, { restoreRef: (at) => things[at] });
    for (const dt of [1, 1]) restored.tick(dt);
    expect(agent.drain()).toBe("b c success");
  });

  test("a swap keeps its place if the item is renamed, and starts it again if the type changes", () => {
    const swapped = (keys, code) => {
      const log = [];
      const loaded = (tree) => load({ ...KEYS, root: { id: "Root", tree } }, { onLog: (text) => log.push(text) });
      const tree = (name) => ({
        ...slowly("list"),
        child: { ...composite("sequence", wait(1), say(name, { id: "Say" })) },
      });
      const agent = loaded(tree("x")).spawn();
      for (const dt of [1, 1]) agent.tick(dt);
      swap(agent, loaded({ ...tree(code), ...keys }));
      for (const dt of [1, 1]) agent.tick(dt);
      return log.join(" ");
    };
    expect(swapped({ each: "y" }, "y")).toBe("1 2 3");
    expect(swapped({ in: "['p', 'q']" }, "x")).toBe("1 p");
  });

  test("the builder takes the list as code or as a function", () => {
    const log = [];
    const names = { returns: "string[]", call: () => ["p", "q"] };
    const built = defineGraph().tree((tree) =>
      tree.each("x", names, (one) => one.each("y", "[x, x + x]", (two) => two.action("log(y)"))),
    );
    const { graph: made, host } = built.build();
    load(made, { host, onLog: (text) => log.push(text) })
      .spawn()
      .tick(1);
    expect(log).toEqual(["p", "pp", "q", "qq"]);
  });
});
