import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { playScenario } from "./play.ts";
import { describeFailure } from "./verdict.ts";

const folder = new URL("../../../conformance/cases/", import.meta.url);
const links = (path) => readFileSync(new URL(path, folder), "utf8");

describe.each(readdirSync(folder).filter((name) => name.endsWith(".statewood.json")))("%s", (file) => {
  const graph = JSON.parse(links(file));

  test.each(graph.scenarios.map(({ name }, index) => [name, index]))("%s", (_name, index) => {
    const verdict = playScenario(graph, index, { links });
    expect(verdict.passed ? [] : describeFailure(verdict)).toEqual([]);
  });
});
