import { cpSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { createSandbox, graph } from "../testing/sandbox.ts";

const sandbox = createSandbox();
const { run, save } = sandbox;

const expecting = (leaf, keys) => ({ ...keys, steps: [{}, { expect: { leaves: [leaf] } }] });
const GOOD = graph({}, { scenarios: [expecting("Root")] });

test("every case passes", () => {
  cpSync("conformance/cases", join(sandbox.folder, "cases"), { recursive: true });
  expect(run("test cases")).toEqual({
    status: 0,
    stderr: "",
    stdout: expect.stringMatching(/\n\d+ files: \d+ scenarios passed\n$/),
  });
});

test("a failure shows the step, what was expected and what happened", () => {
  save({ "a.json": graph({}, { scenarios: [expecting("Flee", { name: "runs away" }), expecting("Root")] }) });
  expect(run("test a.json")).toEqual({
    status: 1,
    stdout: "FAIL  a.json: 1 of 2 scenarios failed\n",
    stderr:
      'a.json:8:9: scenario "runs away" failed at step 2, tick 2\n  leaves\n    expected ["Flee"]\n    but got  ["Root"]\n',
  });
});

test("searches folders, plays each file once, and goes on after a broken one", () => {
  save({
    "ai/a.statewood.json": "{",
    "ai/deep/b.statewood.json": GOOD,
    "ai/empty.statewood.json": graph(),
    "ai/other.json": "{",
    "ai/node_modules/c.statewood.json": "{",
    "ai/.git/d.statewood.json": "{",
  });
  symlinkSync(join(sandbox.folder, "ai"), join(sandbox.folder, "ai/deep/loop"), "junction");
  const { status, stdout } = run("test gone.json ai ai/deep/b.statewood.json");
  expect([status, ...stdout.replaceAll("\\", "/").split("\n")]).toEqual([
    1,
    "FAIL  gone.json: has errors",
    "FAIL  ai/a.statewood.json: has errors",
    "ok    ai/deep/b.statewood.json: 1 scenario passed",
    "ok    ai/empty.statewood.json: no scenarios",
    "",
    "4 files, 2 with errors: 1 scenario passed",
    "",
  ]);
});

test("wildcards work where no shell expands them, as on Windows", () => {
  save({ "ai/a.statewood.json": GOOD, "ai/deep/b.statewood.json": GOOD, "art/c.png": "" });
  expect(run("test */*.statewood.json").stdout.replaceAll("\\", "/")).toBe(
    "ok    ai/a.statewood.json: 1 scenario passed\n",
  );
  expect(run("test art/*.json")).toMatchObject({ status: 1, stderr: expect.stringContaining("art/*.json") });
});

test("a folder without graphs is not a pass", () => {
  expect(run("test .")).toMatchObject({ status: 1, stderr: expect.stringContaining("no *.statewood.json files") });
});

test("--variant plays only that variant's scenarios, and there have to be some", () => {
  save({
    "a.json": graph(
      {},
      { variants: { Big: {} }, scenarios: [expecting("Flee"), expecting("Root", { variant: "Big" })] },
    ),
  });
  expect(run("test a.json --variant Big")).toMatchObject({ status: 0, stdout: "ok    a.json: 1 scenario passed\n" });
  expect(run("test a.json --variant Bog")).toMatchObject({ status: 1, stderr: expect.stringContaining('"Bog"') });
});

test("--coverage names what no scenario reached", () => {
  const tree = { id: "Pick", kind: "selector", children: ["One", "Two"].map((id) => ({ id, kind: "action" })) };
  const children = [
    {
      id: "A",
      transitions: [
        { to: "B", event: "go" },
        { to: "C", when: "false" },
      ],
    },
    { id: "B", tree },
    { id: "C" },
  ];
  save({ "a.json": graph({ next: "stay", children }, { scenarios: [{ steps: [{ send: ["go"] }] }] }) });
  expect(run("test a.json --coverage").stdout.split(/\n */)).toEqual([
    "ok    a.json: 1 scenario passed",
    "reached 3 of 4 states, 1 of 2 transitions, 2 of 3 tree nodes",
    "never entered: C",
    "never taken: A › transition 2 (to C)",
    "never run: Two",
    "",
  ]);
});

test("--junit writes passes, failures and broken files, with names kept as text", () => {
  const scenarios = [expecting("Flee", { name: '<a> & "b"\u0007' }), expecting("Root")];
  save({ "a.json": graph({}, { scenarios }), "b.json": "{" });
  expect(run("test a.json b.json --junit out/report.xml").status).toBe(1);
  const report = readFileSync(join(sandbox.folder, "out/report.xml"), "utf8");
  expect(report).toContain('<testsuites name="statewood" tests="3" failures="1" errors="1"');
  expect(report).toContain('name="&lt;a&gt; &amp; &quot;b&quot;\ufffd"');
  expect(report).toMatch(/<testcase classname="a.json" name="scenario 2" time="[\d.]+"\/>/);
  expect(report).toContain("but got  [&quot;Root&quot;]</failure>");
  expect(run("test --junit a.json b.json").stderr).toContain("--junit takes the XML file");
});

test.each([
  [{ scenarios: [{ steps: [{ expects: { leaves: ["Dead"] } }] }] }, "expect"],
  [{ scenario: [expecting("Dead")] }, "scenarios"],
])("a misspelt key fails both test and check: %j", (keys, meant) => {
  save({ "a.json": graph({}, keys) });
  for (const command of ["test", "check"])
    expect(run(`${command} a.json`)).toMatchObject({ status: 1, stderr: expect.stringContaining(`mean "${meant}"?`) });
});

test("--on js plays the built output, with the same report", () => {
  cpSync("conformance/cases", join(sandbox.folder, "cases"), { recursive: true });
  save({ "cases/bad.statewood.json": graph({}, { scenarios: [expecting("Flee"), expecting("Root")] }) });
  const report = run("test cases");
  expect(report.status).toBe(1);
  expect(run("test cases --on js")).toEqual(report);
  expect(run("test cases --on unreal").stderr).toContain("Allowed choices are js");
});
