import { expect, test } from "vitest";
import { createSandbox, graph } from "./testing/sandbox.ts";

const { run, save } = createSandbox();
const inGbk = (value) => Buffer.from(JSON.stringify(value).replaceAll("巡逻", "\xd1\xb2\xc2\xdf"), "latin1");
const scenarios = [{ steps: [{ expect: { leaves: ["守卫/巡逻"] } }] }];

test.each([
  ["run main.json --ticks 1", "守卫/巡逻"],
  ["test main.json", "1 scenario passed"],
  ["check main.json", "0 errors"],
  ["diff main.json old.json", "巡逻"],
  ["export main.json --to json", '"巡逻"'],
])("statewood %s refuses a graph in GBK, and reads it beside UTF-8 with --encoding", (line, printed) => {
  save({
    "main.json": graph({ id: "守卫", link: "old.json" }, { scenarios }),
    "old.json": inGbk(graph({ id: "巡逻" })),
  });
  expect(run(line)).toMatchObject({ status: 1, stderr: expect.stringMatching(/old.json.*not UTF-8.*--encoding NAME/) });
  expect(run(`${line} --encoding gb18030`)).toMatchObject({ status: 0, stdout: expect.stringContaining(printed) });
});

test("a name that is no encoding is wrong usage", () => {
  expect(run("check a.json --encoding chinese-ish")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("such as gb18030"),
  });
});
