// Stored files of version 2 still open and run. If one of these fails, mend the code: the files in 2.0/ do not change.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { playScenario } from "../src/analysis/scenarios/play.ts";
import { isRecord } from "../src/compiler/graph/values.ts";
import { readGraph } from "../src/formats/statewood/read.ts";
import { writeGraph } from "../src/formats/statewood/write.ts";
import { load } from "../src/runtime/index.ts";

const read = (name) => readFileSync(new URL(`2.0/${name}`, import.meta.url), "utf8");
const sortKeys = (_key, value) =>
  isRecord(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;
const readSorted = (name) => JSON.stringify(JSON.parse(read(name)), sortKeys);

test.each(["archer.statewood.json", "stumble.statewood.json"])("%s opens, and is saved with nothing lost", (name) => {
  const { graph, problems } = readGraph(read(name));
  expect([...problems, ...load(graph, { links: read, previews: true }).warnings]).toEqual([]);
  expect(JSON.parse(writeGraph(graph))).toEqual(JSON.parse(read(name)));
});

test("its scenario passes", () => {
  expect(playScenario(JSON.parse(read("archer.statewood.json")), 0, { links: read })).toMatchObject({ passed: true });
});

test.each([false, true])("it plays as it did, with interpret: %s", (interpret) => {
  const log = [];
  const options = { links: read, previews: true, interpret, onLog: (text) => log.push(text) };
  const agent = load(read("archer.statewood.json"), options).spawn();
  const after = (event, payload) => {
    agent.send(event, payload);
    agent.tick(0.1);
    agent.tick(0.1);
    return [agent.leaves, agent.blackboard.hp];
  };
  expect(after("hit", { damage: 7, armour: 1 })).toEqual([["Flee/Stumble"], 2]);
  expect(after("heal", { amount: 6 })).toEqual([["Rest/Sit"], 8]);
  expect(log).toEqual(["7", "15"]);
});

test("sorting the keys changes no list", () => {
  // The carried graph has the object form, so another stands in for it.
  const { graphs: _older, ...sorted } = JSON.parse(readSorted("archer.statewood.json"));
  const links = (name) => readSorted(name.replace("rest", "stumble"));
  expect(load(sorted, { links, previews: true }).warnings).toEqual([]);
  expect(playScenario(sorted, 0, { links })).toMatchObject({ passed: true });
});
