import { readdirSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { compile } from "./compile.ts";

const folder = new URL("../../../conformance/cases/", import.meta.url);
const texts = Object.fromEntries(
  readdirSync(folder).map((name) => [name, readFileSync(new URL(name, folder), "utf8")]),
);
const ODD = [undefined, null, true, -1, "", "__proto__", "Root", "1 +", [], [null], ["Root"], {}, { id: "Root" }];

function slotsOf(holder) {
  if (typeof holder !== "object" || holder === null) return [];
  return Object.keys(holder).flatMap((key) => [[holder, key], ...slotsOf(holder[key])]);
}

test("whatever is put wherever in a graph, it compiles or has an error, and nothing is thrown", () => {
  const damage = fc.array(fc.tuple(fc.nat(), fc.constantFrom(...ODD)), { minLength: 1, maxLength: 3 });
  const property = fc.property(fc.constantFrom(...Object.keys(texts)), damage, (name, changes) => {
    const { scenarios: _scenarios, ...graph } = JSON.parse(texts[name]);
    const slots = slotsOf(graph);
    for (const [index, value] of changes) {
      const [holder, key] = slots[index % slots.length];
      holder[key] = structuredClone(value);
    }
    const { plan, problems } = compile(graph, { links: texts });
    expect(problems.some((problem) => problem.severity === "error")).toBe(plan === undefined);
    for (const { message } of problems) expect(message).not.toMatch(/\[object|"undefined"/);
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});
