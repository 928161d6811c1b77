import { describe, expect, test } from "vitest";
import { version } from "../../package.json";
import { createSandbox, graph } from "./testing/sandbox.ts";

const { run, save } = createSandbox();

test("--help and --version", () => {
  expect(run("--version")).toEqual({ status: 0, stdout: `${version}\n`, stderr: "" });
  expect(run("--help")).toMatchObject({ status: 0, stdout: expect.stringMatching(/run .*test .*export /s) });
  expect(run("run --help")).toMatchObject({ status: 0, stdout: expect.stringContaining("--ticks") });
});

test.each([
  ["tset", "Did you mean test?"],
  ["test", "missing required argument"],
  ["run a.json", "--ticks"],
  ["run a.json --ticks 1.5", "whole number"],
  ["run a.json --ticks 1 --dt -1", "0 or more"],
  ["run a.json --ticks 1 --dt 1/0", "0 or more"],
  ["run a.json --ticks 1 --seed x", "whole number"],
  ["export a.json --to pdf", "json"],
])("statewood %s is wrong usage", (line, cause) => {
  expect(run(line)).toEqual({ status: 2, stdout: "", stderr: expect.stringContaining(cause) });
});

describe("bad input gets one line with the place and the cause", () => {
  test.each([
    ["", "a.json: error: the file is empty."],
    ['{\n"statewood": 1, "root": {', "a.json:2:26: error: the file ends before"],
    [{ statewood: 3 }, "format version is 3"],
    [" ".repeat(21 * 1024 * 1024), "limit of 20 MB"],
    ["[".repeat(100_000), "error: "],
    [graph({ children: [{ id: "Root" }] }), 'a.json:7:15: error: Root › id: the id "Root" is used twice'],
    [graph({ canEnter: "1 < tim" }), 'a.json:5:22: error: Root › canEnter: unknown name "tim". Did you mean "time"?'],
    [graph({ link: "gone.json" }), 'a.json:5:13: error: Root › link: the linked graph "gone.json" was not found'],
    [graph({ link: "." }), "was not found"],
    [graph({ link: "a.json" }), "cycle"],
    [graph({ link: "cut.json" }), "cut.json:1:2: error: the file ends before"],
    [graph({ link: "sub/typo.json" }), 'typo.json:5:15: error: Root › enter: unknown function "lg"'],
    [graph({ link: "in" }, { graphs: { in: graph({ enter: "lg()" }) } }), "a.json: error: in › Root › enter"],
  ])("%#", (content, message) => {
    save({ "a.json": content, "cut.json": "{", "sub/typo.json": graph({ enter: "lg()" }) });
    const { status, stdout, stderr } = run("run a.json --ticks 1");
    expect([status, stdout, stderr.trimEnd().split("\n")]).toEqual([1, "", [expect.stringContaining(message)]]);
  });

  test.each([
    ["run a --ticks 1", '<scxml xmlns="http://www.w3.org/2005/07/scxml"/>', "SCXML format"],
    ["check a", { initial: "A", states: { A: {} } }, "XState format"],
    ["test a", "[Idle]\nTired->Rest\n[Rest]", "State table format"],
    ["export a --to json", Buffer.from("\uFEFFstateDiagram-v2\n[*] --> A", "utf16le"), "Mermaid format"],
    ["diff a a", "<root><BehaviorTree/></root>", "BehaviorTree.CPP format"],
  ])("statewood %s on another tool's file suggests import", (line, content, format) => {
    save({ a: content });
    const { status, stderr } = run(line);
    expect([status, stderr]).toEqual([1, expect.stringContaining(`${format}. Convert it with "statewood import".`)]);
  });

  test("a trace is told from a graph, and so is a damaged graph from another tool's file", () => {
    save({ trace: { statewoodTrace: 1 }, damaged: '{"statewood": 1, "root": { "initial": A }}' });
    expect(run("run trace --ticks 1").stderr).toContain("but a trace. Open it in the editor.");
    expect(run("run damaged --ticks 1").stderr).toContain("damaged:1:39: error: A is not JSON");
  });

  test("a file that is missing, or is a folder", () => {
    expect(run("run no.json --ticks 1")).toMatchObject({
      status: 1,
      stderr: "error: cannot read no.json: there is no such file or folder.\n",
    });
    expect(run("export . --to json")).toMatchObject({ status: 1, stderr: expect.stringContaining("it is a folder") });
  });
});

test("a flood of problems is cut short, with the errors first", () => {
  const children = Array.from({ length: 150 }, (_, index) => ({ id: `S${index}`, odd: 1 }));
  save({ "a.json": graph({ children, enter: "x()" }) });
  const lines = run("run a.json --ticks 1").stderr.trimEnd().split("\n");
  expect([lines.length, lines[0], lines[100]]).toEqual([
    101,
    expect.stringContaining("error"),
    "a.json: and 51 more problems",
  ]);
});

test("a warning does not stop a run, and a file reads the same however it was saved", () => {
  const text = '\uFEFF{ // 哨兵\r\n"statewood": 1, "root": { "id": "巡逻", "entr": "", }, }';
  save({ "a.json": graph({ link: "b.json" }), "b.json": Buffer.from(text, "utf16le") });
  expect(run("run a.json --ticks 0")).toEqual({
    status: 0,
    stdout: "spawn  Root/巡逻\n",
    stderr: expect.stringMatching(/^b.json:2:\d+: warning: .*Did you mean "enter"\?\n$/),
  });
});
