import { expect, test } from "vitest";
import { cases } from "../../common/testing/soak.ts";
import { playScenario } from "../scenarios/play.ts";
import { check } from "./check.ts";
import { FAULT_CODES, plantedGraph } from "./testing/planted.ts";

const seeds = (count) => Array.from({ length: cases(count, 10 * count) }, (_, seed) => seed);

test("sound graphs draw no warning", () => {
  for (const seed of seeds(30)) {
    const { findings, problems } = check(plantedGraph(seed).graph);
    expect([seed, problems, findings.filter(({ severity }) => severity === "warning")]).toEqual([seed, [], []]);
  }
});

test.each(FAULT_CODES)("a planted %s is found, and its scenario replays", (fault) => {
  let replayed = 0;
  for (const seed of seeds(15)) {
    const { graph, nodes } = plantedGraph(seed, fault);
    const { findings, problems } = check(graph, { demonstrate: true });
    const found = findings.find(({ code, node }) => code === fault && nodes.includes(node));
    expect([seed, problems, found?.severity]).toEqual([seed, [], "warning"]);
    if (!found.scenario) continue;
    const trace = [];
    expect(playScenario({ ...graph, scenarios: [found.scenario] }, 0, { trace: (entry) => trace.push(entry) })).toEqual(
      { passed: true },
    );
    const entries = trace.filter(({ type, node }) => type === "enter" && node === found.node).length;
    if (fault === "flicker") expect(entries).toBeGreaterThan(2);
    if (fault === "starved") expect(entries).toBe(0);
    replayed++;
  }
  if (fault !== "unreachable" && fault !== "never-true") expect(replayed).toBeGreaterThan(10);
});
