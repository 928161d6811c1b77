import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { writeGraph } from "../formats/statewood/write.ts";
import { createSandbox, graph } from "./testing/sandbox.ts";

vi.setConfig({ testTimeout: 60_000 });

const sandbox = createSandbox();
const { run, save } = sandbox;
const read = (name) => readFileSync(join(sandbox.folder, name), "utf8");
const withState = (id) => graph({ children: [{ id }] });

function expectKept(line, content) {
  save({ out: content });
  const { status, stderr } = run(line);
  expect([status, stderr, read("out")]).toEqual([1, expect.stringMatching(/out would be lost.*--force/), content]);
}

test.each([
  ["json", writeGraph(withState("Mine"))],
  ["js", "export default function load() {}\n"],
  ["types", "export type StateId = string;\n"],
  ["scxml", '<scxml><state id="Mine"/></scxml>\n'],
  ["mermaid", "stateDiagram-v2\n  Mine\n  [*] --> Mine\n"],
  ["table", "[Mine]\n"],
])("export --to %s replaces an earlier export, and a hand-made file only with --force", (to, byHand) => {
  const line = `export a.json --to ${to} -o out`;
  save({ "a.json": withState("Idle") });
  expectKept(line, byHand);
  expect(run(`${line} --force`).status).toBe(0);
  // As git checks it out on Windows.
  save({ "a.json": withState("Alert"), out: read("out").replaceAll("\n", "\r\n") });
  expect([run(line).status, read("out")]).toEqual([0, expect.stringContaining("Alert")]);
});

test.each(["json", "scxml", "mermaid", "table"])("an export to %s that was edited is somebody's file", (to) => {
  save({ "a.json": withState("Idle") });
  const { stdout } = run(`export a.json --to ${to}`);
  expectKept(`export a.json --to ${to} -o out`, stdout.replaceAll("Idle", "Rest"));
});

test.each(["scxml", "mermaid", "table"])("the seal of an export to %s does not come back in an import", (to) => {
  save({ "a.json": withState("Idle") });
  run(`export a.json --to ${to} -o out`);
  expect(run("import out")).toEqual({ status: 0, stderr: "", stdout: expect.not.stringContaining("urn:") });
});

test("import writes over an empty file and over what it would write again, and not over an edit", () => {
  const line = "import t.txt -o out";
  save({ "t.txt": "[Idle]\nGo->Dig\n[Dig]\n", out: "" });
  expect([run(line).status, run(line).status]).toEqual([0, 0]);
  const imported = read("out");
  expectKept(line, imported.replaceAll("Dig", "Mine"));
  expect([run(`${line} --force`).status, read("out")]).toEqual([0, imported]);
});
