import { expect, test } from "vitest";
import { load } from "../../runtime/load.ts";
import { importWith } from "../convert/run.ts";
import { fuzz } from "../convert/testing/fuzz.ts";
import { importXState } from "./import.ts";
import { randomMachine } from "./testing/random-machine.ts";

const GUARD = `{
  "id": "guard",
  "context": { "hp": 10, "home": { "x": 1 } },
  "initial": "patrol",
  "states": {
    "patrol": {
      "entry": { "type": "play", "params": { "speed": 2, "clip": "it's" } },
      "on": { "seen": { "target": "chase.idle", "guard": "is near" } },
      "initial": "idle",
      "states": { "idle": {} }
    },
    "chase": {
      "invoke": { "id": "path", "src": "findPath", "onDone": "patrol" },
      "after": { "GIVE_UP": "patrol" },
      "initial": "idle",
      "states": { "idle": {} }
    }
  }
}`;

const codesOf = ({ problems }) => problems.map(({ code, place }) => `${code} ${place.line}`);

test("guards and actions become host functions, and what needs code is reported", () => {
  const imported = importWith(importXState, GUARD);
  expect(codesOf(imported)).toEqual(["import-renamed 3", "import-renamed 8", "xstate-invoke 13", "xstate-delay 14"]);
  const played = [];
  const host = { is_near: () => true, play: (_, ...args) => void played.push(args) };
  const agent = load(imported.graph, { host }).spawn();
  expect([agent.blackboard.home_x, played]).toEqual([1, [["it's", 2]]]);
  const leaves = ["seen.far", "seen", "xstate.done.actor.path"].map((event) => {
    agent.send(event);
    agent.tick(0);
    return agent.leaves.join();
  });
  expect(leaves).toEqual(["patrol.idle", "chase.idle", "patrol.idle"]);
});

test("where the version matters and does not show, the assumption is reported and can be changed", () => {
  const text = '{ "initial": "a", "states": {\n"a": { "entry": "greet", "on": { "again": "a" } } } }';
  const greetings = (options) => {
    const imported = importWith(importXState, text, options);
    const log = [];
    const agent = load(imported.graph, { previews: true, onLog: (line) => log.push(line) }).spawn();
    agent.send("again");
    agent.tick(0);
    return [imported.version.chosen, log.length, ...codesOf(imported)];
  };
  expect(greetings({})).toEqual(["5", 1, "xstate-version 2"]);
  expect(greetings({ version: "4" })).toEqual(["4", 2]);
  expect(importWith(importXState, GUARD.replace('"guard": "', '"cond": "')).version.chosen).toBe("4");
});

test("entering by a later region is reported for version 4, if the regions share an event", () => {
  const codes = (target, event, version) => {
    const regions = {
      left: { on: { go: { actions: "l" } } },
      right: { id: "right", on: { [event]: { actions: "r" } } },
    };
    const states = { idle: { on: { start: target } }, both: { type: "parallel", states: regions } };
    return codesOf(importWith(importXState, JSON.stringify({ initial: "idle", states }), { version }));
  };
  expect(codes("#right", "go", "4")).toEqual(["chart-region-order 1"]);
  expect([codes("both", "go", "4"), codes("#right", "other", "4"), codes("#right", "go", "5")]).toEqual([[], [], []]);
});

test("an unknown target is refused with the nearest name", () => {
  const { problems } = importWith(importXState, GUARD.replace("chase.idle", "chaze"));
  expect(problems.map(({ message }) => message)).toEqual([
    'line 8, column 25: there is no state "chaze". Did you mean "chase"?',
  ]);
});

test("a guard that JSON lost is reported, and a target may spell an accent either way", () => {
  const states = { a: { on: { go: { target: "Cafe\u0301", guard: null } } }, "Caf\u00e9": {} };
  const imported = importWith(importXState, JSON.stringify({ initial: "a", states }));
  expect(codesOf(imported)).toEqual(["chart-left-out 1"]);
  expect(imported.graph.root.children[0].transitions[0].to).toBe("Caf\u00e9");
});

test("damaged configs give a graph or a message", () => {
  const random = ["4", "5"].map((version) => JSON.stringify(randomMachine(7, version).config, null, 1));
  fuzz(importXState, [GUARD, ...random], 400);
}, 60_000);

test("tags stay tags, whether one or several", () => {
  const states = { idle: { tags: "calm", on: { hit: "reel" } }, reel: { tags: ["stunned", "busy"] } };
  const agent = load(importWith(importXState, JSON.stringify({ initial: "idle", states })).graph).spawn();
  const held = () => ["calm", "stunned", "busy"].filter((tag) => agent.hasTag(tag));
  expect(held()).toEqual(["calm"]);
  agent.send("hit");
  agent.tick(1);
  expect(held()).toEqual(["stunned", "busy"]);
});
