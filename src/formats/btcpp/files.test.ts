import { expect, test } from "vitest";
import { givenFiles } from "../convert/neighbours.ts";
import { importFile } from "../registry.ts";
import { play } from "../trees/testing/play.ts";

const root = (inside: string, head = "") => `<root BTCPP_format="4" ${head}>\n${inside}\n</root>`;
const tree = (id: string, body: string) => `<BehaviorTree ID="${id}">${body}</BehaviorTree>`;
const include = (...paths: string[]) => paths.map((path) => `<include path="${path}"/>`).join("\n");
const DAY = tree("Day", '<Sequence><Wake/><SubTree ID="Work"/></Sequence>');
const WORK = root(tree("Work", "<ReactiveSequence><Wake/><Dig/></ReactiveSequence>"));
const PALETTE = '<TreeNodesModel><Action ID="Dig"><input_port name="depth" default="2"/></Action></TreeNodesModel>';

function importFrom(own: string, files: Record<string, string>) {
  return importFile(files[own]!, { files: givenFiles(own, new Map(Object.entries(files))) });
}

test.each([
  [
    "from the file that names it",
    { "a.xml": root(include(".\\sub/b.xml") + DAY), "sub/b.xml": root(include("../c.xml", "../a.xml")), "c.xml": WORK },
  ],
  ["once, however often it is named", { "a.xml": root(include("c.xml", "./c.xml") + DAY), "c.xml": WORK }],
  ["by name, if it has lost its folder", { "a.xml": root(include("/home/ai/Work.xml") + DAY), "work.xml": WORK }],
  ["for a missing tree, if it came along", { "a.xml": root(DAY), "c.xml": WORK }],
])("a file is read %s", async (_, files) => {
  const result = await importFrom("a.xml", files);
  expect(play(result)).toBe("Wake Wake Dig success");
  expect([result.graph!.host!.Wake!.returns, result.used!.size]).toEqual(["task", Object.keys(files).length - 1]);
});

test.each(["farm.btproj", "day.xml"])("%s brings the whole Groot2 project", async (own) => {
  const result = await importFrom(own, {
    "farm.btproj": root(include("work.xml", "day.xml") + PALETTE),
    "other.btproj": root(include("else.xml") + PALETTE.replace('"2"', '"9"')),
    "day.xml": root(DAY, 'main_tree_to_execute="Day"'),
    "work.xml": WORK,
  });
  expect([result.graph!.name, play(result)]).toEqual(["Day", "Wake Wake Dig(2) success"]);
});

test("a problem names the file that it is in, and nothing outside the folder is asked for", async () => {
  const asked: string[] = [];
  const text = root(`${include("../up.xml", "/etc/x.xml", "C:\\x.xml", "c.xml")}\n${DAY}`);
  const places = async (included: string) => {
    const read = (path: string) => (asked.push(path) ? included : undefined);
    const { problems } = await importFile(text, { files: { own: "a.xml", given: [], read } });
    return problems.map(({ code, place }) => `${code} ${place.file ?? ""}:${place.line}`);
  };
  expect(await places(WORK)).toEqual([
    ...["bt-include :2", "bt-include :3", "bt-include :4"],
    ...["tree-guessed-task :6", "tree-guessed-task c.xml:2"],
  ]);
  expect(await places(WORK.slice(0, -9))).toEqual(["xml-cut-off c.xml:2"]);
  expect(asked).toEqual(["c.xml", "c.xml"]);
});

test("a project without its files is refused with the name of the first", async () => {
  expect((await importFile(root(include("day.xml")))).problems).toMatchObject([
    { severity: "error", code: "bt-include", values: { name: "day.xml" } },
  ]);
});
