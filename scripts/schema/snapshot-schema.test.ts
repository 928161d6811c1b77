import { readFileSync } from "node:fs";
import Ajv from "ajv";
import { expect, test } from "vitest";
import { randomCases } from "../../conformance/suite/cases.ts";
import { snapshotSchema } from "./json-schema.ts";

const schema = JSON.parse(JSON.stringify(snapshotSchema()));
const accepts = new Ajv({ strictTypes: true }).compile(schema);

function snapshotsIn(value: unknown): object[] {
  if (typeof value !== "object" || value === null) return [];
  return "statewoodSnapshot" in value || "statewoodSquad" in value
    ? [value]
    : Object.values(value).flatMap(snapshotsIn);
}

const keysIn = (value: unknown): string[] =>
  typeof value === "object" && value !== null
    ? Object.entries(value).flatMap(([key, inner]) => [
        ...(key === "properties" ? Object.keys(inner) : []),
        ...keysIn(inner),
      ])
    : [];

const TODAY = snapshotsIn(randomCases(100, true).map(({ rows }) => rows));

test('snapshot.schema.json is what the reader\'s tables give; "npm run schema" writes it again', async () => {
  await expect(`${JSON.stringify(schema, null, 2)}\n`).toMatchFileSnapshot("../../snapshot.schema.json");
});

test("the snapshots of random graphs, and those of release 1.0, fit", () => {
  const stored = ["plain", "bound"].flatMap((name) =>
    readFileSync(`compat/1.0/${name}.snapshots.jsonl`, "utf8")
      .trim()
      .split("\n")
      .flatMap((line) => snapshotsIn(JSON.parse(line))),
  );
  expect(Math.min(stored.length, TODAY.length)).toBeGreaterThan(5);
  for (const snapshot of [...stored, ...TODAY]) expect(accepts(snapshot) || accepts.errors).toBe(true);
});

test.each([{ time: "NaN" }, { status: "asleep" }, { states: [{ id: "A" }] }, { slots: [] }])(
  "%j does not",
  (damage) => {
    expect(accepts({ ...TODAY[0], ...damage })).toBe(false);
  },
);

test("the manual names every key", () => {
  const manual = readFileSync("docs/snapshots.md", "utf8");
  expect([...new Set(keysIn(schema))].filter((key) => !manual.includes(`\`${key}\``))).toEqual([]);
});
