import { expect, test, vi } from "vitest";
import { compile } from "../compiler/plan/compile.ts";
import { defineGraph, load, mount } from "./index.ts";

const game = {
  statewood: 2,
  blackboard: { hp: { type: "number", default: 9 }, seen: { type: "boolean" } },
  host: {
    look: { returns: "boolean", preview: "range() > 1" },
    range: { returns: "number", preview: "5" },
    listen: { returns: "boolean" },
    pace: { returns: "number" },
    walk: { returns: "task" },
    shout: {},
  },
  conditions: { sees: "look()", hears: { when: "listen()", every: "pace()" } },
};
const links = { game };
const graph = (root, keys = {}) => ({ statewood: 2, uses: ["game"], ...keys, root: { id: "Root", ...root } });

test.each([
  [{ update: "seen = sees" }, '"look"'],
  [{ update: "seen = hears" }, '"listen", "pace"'],
  [{ task: "walk()", enter: "shout()" }, '"walk", "shout"'],
])("%j needs just %s from the game", (root, names) => {
  expect(() => load(graph(root), { links })).toThrow(
    expect.objectContaining({ problems: [expect.objectContaining({ code: "missing-host", values: { names } })] }),
  );
});

test("a graph that calls nothing needs no host, and has every variable", () => {
  const quiet = graph({ children: [{ id: "On" }, { id: "Off", disabled: true, enter: "shout()" }] });
  expect({ ...load(quiet, { links }).spawn().blackboard }).toEqual({ hp: 9, seen: false });
});

test("an agent holds no memory for the functions and conditions that it does not use", () => {
  const slotsOf = ({ plan }) => [plan.numberSlots, plan.valueSlots];
  const alone = { statewood: 2, blackboard: game.blackboard, root: { id: "Root" } };
  expect(slotsOf(compile(graph({}), { links }))).toEqual(slotsOf(compile(alone)));
});

test("a preview calls the game's function if there is one, and a spare function is no misspelling", () => {
  const seenWith = (host) => {
    const agent = load(graph({ update: "seen = sees" }), { links, host, previews: true }).spawn();
    agent.tick(1);
    return agent.blackboard.seen;
  };
  expect([seenWith({ shout() {} }), seenWith({ range: () => 0 })]).toEqual([true, false]);
});

test("a linked graph that uses the same file runs by itself and under a link", () => {
  const part = { ...graph({ update: "if (sees) { hp -= 1 }" }), uses: ["../game"] };
  const whole = graph({ link: "parts/part" }, { blackboard: { hp: { type: "number", default: 3 } } });
  const hpAfterTick = (main, given) => {
    const agent = load(main, { links: given, host: { look: () => true } }).spawn();
    agent.tick(1);
    return agent.blackboard.hp;
  };
  expect(hpAfterTick(part, { "../game": game })).toBe(8);
  expect(hpAfterTick(whole, { game, "parts/part": part })).toBe(2);
});

test("a mounted node may call a function that the graph had no use for, and a snapshot keeps it", () => {
  const shout = vi.fn();
  const loaded = load(graph({ children: [{ id: "Idle" }] }), { links, host: { shout } });
  const agent = loaded.spawn();
  mount(agent, "Root", { id: "Angry", update: "shout()" });
  agent.goTo("Angry");
  loaded.restore(agent.snapshot()).tick(1);
  expect(shout).toHaveBeenCalledOnce();
});

test("a built graph can use a shared file", () => {
  const built = defineGraph("Bat", { uses: ["game"] }).build();
  expect(load(built.graph, { ...built, links }).spawn().blackboard.hp).toBe(9);
});
