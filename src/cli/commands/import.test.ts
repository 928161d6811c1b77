import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { createSandbox, graph } from "../testing/sandbox.ts";

const sandbox = createSandbox();
const read = (name) => readFileSync(join(sandbox.folder, name), "utf8");
const CHART = '<scxml>\r\n<state id="巡逻">\r\n<invoke/></state>\r\n</scxml>';
const [before, after] = CHART.split("巡逻").map((part) => Buffer.from(part));

test.each([
  ["UTF-8 with a mark", `\uFEFF${CHART}`],
  ["UTF-16", Buffer.from(`\uFEFF${CHART}`, "utf16le")],
  ["GBK", Buffer.concat([before, Buffer.from([0xd1, 0xb2, 0xc2, 0xdf]), after]), "--encoding gbk"],
])("a chart in %s is recognised, and its warnings have lines", (_, content, options = "") => {
  sandbox.save({ "a.txt": content });
  const { status, stdout, stderr } = sandbox.run(`import a.txt ${options}`);
  expect([status, JSON.parse(stdout).root.children[0].id]).toEqual([0, "巡逻"]);
  expect(stderr).toContain("a.txt:3:1: warning: <invoke> cannot be carried over");
});

test.each([
  [CHART.slice(0, 20), "a.txt:2:12: error: the file ends before"],
  ['{ "states": { "a": ', "a.txt:1:19: error: the file ends before"],
  ["\nhello", 'a.txt:2:1: error: this is no format that can be imported: it starts with "hello"'],
  ["", "a.txt: error: the file is empty"],
  [graph(), "a statewood graph already"],
])("bad file %# gets a message, and overwrites nothing", (content, message) => {
  sandbox.save({ "a.txt": content, "out.json": "kept" });
  const { status, stderr } = sandbox.run("import a.txt -o out.json");
  expect([status, stderr, read("out.json")]).toEqual([1, expect.stringContaining(message), "kept"]);
});

test("the file being imported is never the output", () => {
  sandbox.save({ "a.scxml": CHART });
  expect([sandbox.run("import a.scxml -o ./a.scxml").status, read("a.scxml")]).toEqual([1, CHART]);
});

test("an export to SCXML says what it left out, and comes back as a graph that runs", () => {
  sandbox.save({ "a.json": graph({ children: [{ id: "Idle", update: "log(1)" }] }) });
  const { status, stderr } = sandbox.run("export a.json --to scxml -o a.scxml");
  expect([status, stderr]).toEqual([
    0,
    expect.stringMatching(/^a.json:8:\d+: warning: Idle › update: SCXML cannot say/),
  ]);
  expect(sandbox.run("import a.scxml -o new/b.statewood.json")).toMatchObject({ status: 0, stderr: "" });
  expect(sandbox.run("run new/b.statewood.json --ticks 1 --json").stdout).toContain('"leaves":["Idle"]');
});

test("includes are read inside the file's folder, and outside it only if they are named", () => {
  const root = (inside) => `<root BTCPP_format="4">${inside}</root>`;
  const tree = (id, body = "<Hum/>") => `<BehaviorTree ID="${id}">${body}</BehaviorTree>`;
  const calls = ["Near", "Far"].map((id) => `<SubTree ID="${id}"/>`).join("");
  const includes = ["sub/near.xml", "../far.xml", "link.xml"].map((path) => `<include path="${path}"/>`).join("");
  sandbox.save({
    "ai/main.xml": root(includes + tree("Main", `<Sequence>${calls}</Sequence>`)),
    "ai/sub/near.xml": root(tree("Near")),
    "far.xml": root(tree("Far")),
  });
  symlinkSync(join(sandbox.folder, "far.xml"), join(sandbox.folder, "ai/link.xml"));
  const linked = ({ stdout }) => Object.keys(JSON.parse(stdout).graphs);

  const alone = sandbox.run("import ai/main.xml");
  expect([linked(alone), alone.stderr.match(/the included file/g).length]).toEqual([["Near.statewood.json"], 2]);
  expect(alone.stderr).toContain(`${join("ai/sub/near.xml")}:1:`);
  expect(linked(sandbox.run("import ai/main.xml far.xml"))).toEqual(["Near.statewood.json", "Far.statewood.json"]);
  expect(sandbox.run("import ai/main.xml -o ai/sub/near.xml --force").stderr).toContain("would be lost");
});
