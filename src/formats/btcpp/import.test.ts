import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { check } from "../../analysis/checker/check.ts";
import { importWith } from "../convert/run.ts";
import { fuzz } from "../convert/testing/fuzz.ts";
import { testSamples } from "../convert/testing/samples.ts";
import type { ImporterOptions } from "../convert/types.ts";
import { importFile } from "../registry.ts";
import { codes, expectToRun, play } from "../trees/testing/play.ts";
import { importBtcpp } from "./import.ts";

const V4 = 'BTCPP_format="4"';
const PALETTE = `<TreeNodesModel>
<Action ID="Say"><input_port name="it"/></Action>
<Action ID="Find"><input_port name="range" type="double" default="5">In metres.</input_port><output_port name="found" type="int"/></Action>
</TreeNodesModel>`;

function file(trees: Record<string, string>, head = V4, rest = PALETTE) {
  const written = Object.entries(trees).map(([id, body]) => `<BehaviorTree ID="${id}">${body}</BehaviorTree>`);
  return `<root ${head}>\n${written.join("\n")}\n${rest}</root>`;
}
const read = (text: string, options?: ImporterOptions) => importWith(importBtcpp, text, options);
const inTurn = (...nodes: string[]) => `<Sequence>\n${nodes.join("\n")}\n</Sequence>`;
const set = (code: string) => `<Script code="${code}"/>`;
const say = (entry: string) => `<Say it="{${entry}}"/>`;
const call = (ports = "", id = "Sub") => `<SubTree ID="${id}" ${ports}/>`;

describe("subtrees", () => {
  test("one that only reads is one linked graph, with arguments", () => {
    const result = read(file({ Main: inTurn(set("a := 1"), call('x="{a}"'), call('x="2"')), Sub: say("x") }));
    expect(play(result)).toBe("Say(1) Say(2) success");
    expect([...result.linked!.keys()]).toEqual(["Sub.statewood.json"]);
    expect(result.problems).toEqual([]);
  });

  test("each call has private entries, which last", () => {
    const Main = `<Repeat num_cycles="2">${inTurn(call('n="10"'), call(), say("n"))}</Repeat>`;
    expect(play(read(file({ Main, Sub: inTurn(set("n += 1"), say("n")) })))).toBe(
      "Say(11) Say(1) Say(0)|Say(12) Say(2) Say(0) success",
    );
  });

  test("a remapped entry is written through two levels, past a private one of the same name", () => {
    const trees = {
      Main: inTurn(call('out="{a}"'), call('out="{b}"'), say("a"), set("b += 1"), say("b")),
      Sub: inTurn(set("a := 100"), call('result="{mine}"', "Deep"), set("out := mine + a")),
      Deep: set("result += 1"),
    };
    expect(play(read(file(trees)))).toBe("Say(101) Say(102) success");
  });

  test("one that writes a port is still one linked graph, and the caller's own entries stay private", () => {
    const Mid = inTurn(call('out="{a}"'), call('out="{b}"'), call('out="{a}"'), say("a"));
    const result = read(file({ Main: call("", "Mid"), Mid, Sub: set("out += 1") }));
    expect(play(result)).toBe("Say(2) success");
    expect([...result.linked!.values()].map(({ name, blackboard }) => [name, blackboard])).toEqual([
      ["Sub", undefined],
      ["Mid", undefined],
    ]);
  });

  test("autoremap shares all but the entries that start with an underscore, and @ reaches the outermost", () => {
    const Main = inTurn(call('_autoremap="true"'), say("a"), say("_b"), call("", "Far"), say("c"));
    const trees = { Main, Sub: set("a := 1; _b := 2"), Far: set("c := 1; @c := c + 2") };
    expect(play(read(file(trees)))).toBe("Say(1) Say(0) Say(3) success");
  });

  test.each([
    ['<SubTree ID="Sub" x="a"/>', "3", "Say(hi)"],
    ['<Sub x="a"/>', "3", "Say(hi)"],
    ['<SubTree ID="Sub" x="a"/>', "4", "Say(a)"],
    ['<SubTreePlus ID="Sub" x="a"/>', "3", "Say(a)"],
    ['<SubTreePlus ID="Sub" __autoremap="1"/>', "3", "Say(outer)"],
    ['<SubTree ID="Sub" __shared_blackboard="true"/>', "3", "Say(outer)"],
  ])("%s in version %s", (node, version, said) => {
    const start = '<SetBlackboard output_key="a" value="hi"/><SetBlackboard output_key="x" value="outer"/>';
    expect(play(read(file({ Main: inTurn(start, node), Sub: say("x") }, ""), { version }))).toBe(`${said} success`);
  });

  test("SKIPPED passes out of one", () => {
    const Main = `<Fallback>${call()}${inTurn(call(), '<Say it="on"/>')}</Fallback>`;
    expect(play(read(file({ Main, Sub: '<AlwaysFailure _skipIf="true"/>' })))).toBe("Say(on) success");
  });

  test("one that is missing becomes a task, and one that is empty fails", () => {
    const result = read(file({ Main: inTurn(call("", "Gone"), call()), Sub: "" }));
    expect(play(result)).toBe("Gone failure");
    expect(codes(result)).toEqual(["tree-missing", "tree-empty"]);
  });

  test("the main tree can be picked, and the others get safe file names", () => {
    const text = file(
      { "a/b": say("x"), "A?B": say("x"), con: say("x"), main: say("x") },
      `${V4} main_tree_to_execute="con"`,
    );
    expect(read(text).main).toEqual({ chosen: "con", options: ["a/b", "A?B", "con", "main"] });
    const result = read(text, { main: "a/b", name: "Main" });
    expect([...result.linked!.keys()]).toEqual(["A_B", "con_", "main_2"].map((name) => `${name}.statewood.json`));
    expect([...read(text).linked!.keys()].slice(0, 2)).toEqual(["a_b.statewood.json", "A_B_2.statewood.json"]);
    expectToRun(result);
  });
});

describe("the game's own nodes", () => {
  test("a palette gives declarations, defaults, and outputs by name", () => {
    const result = read(
      file({ Main: inTurn('<Find found="{n}"/>', call(), call()), Sub: '<Find range="1" found="{n}"/>' }),
    );
    expect(play(result)).toBe("Find(5,n) Find(1,Sub_n) Find(1,Sub_n_2) success");
    expect(result.graph!.blackboard).toEqual({ n: { type: "number" } });
    expect(result.graph!.host).toMatchObject({
      Find: {
        params: [
          { name: "range", type: "number" },
          { name: "found", type: "string" },
        ],
        returns: "task",
      },
      Say: { returns: "task" },
    });
  });

  test("without one, guesses are reported once", () => {
    const Main =
      '<ReactiveSequence><Safe/><Sequence><IsNear/><Go to="{goal}"/><Go to="{goal}"/></Sequence></ReactiveSequence>';
    const result = read(file({ Main }, V4, ""));
    expect(Object.values(result.graph!.host!).map(({ returns }) => returns)).toEqual(["boolean", "boolean", "task"]);
    expect(codes(result)).toEqual([
      "tree-guessed-condition",
      "tree-guessed-condition",
      "tree-guessed-task",
      "bt-inputs",
    ]);
  });

  test("any use that shows what a leaf is speaks for the others", () => {
    const Main = `<ReactiveSequence><Safe/><Stalk _while="calm"/><FaceFoe/><Hum/><IsDry/><Action ID="Hum"/><Action ID="IsDry"/></ReactiveSequence>`;
    const { host } = read(file({ Main }, V4, "")).graph!;
    expect(Object.keys(host!).filter((name) => host![name]!.returns === "boolean")).toEqual(["Safe"]);
  });

  test("what an editor keeps on a node is no port, and a blank port has its default", () => {
    const Main = '<Find _collapsed="false" _uid="3" _skipif="true" range="" found="{n}"/>';
    const result = read(file({ Main }));
    expect([play(result), codes(result)]).toEqual(["Find(5,n) success", ["bt-attribute"]]);
  });

  test("one that is given two types is declared twice", () => {
    const result = read(file({ Main: inTurn(set("n := 1; s := 'a'; n *= 2"), say("s"), say("n")) }));
    expect(play(result)).toBe("Say(a) Say_2(2) success");
    expect(codes(result)).toEqual(["tree-overloaded"]);
  });

  test("one with children keeps its name and settings, and the warning", () => {
    const { graph, problems } = read(
      file({ Main: `\n<RecoveryNode name="Try" tries="6">${say("a")}${say("b")}</RecoveryNode>` }),
    );
    expect(graph!.root.tree).toMatchObject({ id: "Try", kind: "selector", label: "Try (RecoveryNode)" });
    expect(graph!.root.tree!.note).toMatch(/^tries = 6\nImport, line 3: "RecoveryNode" is not a built-in/);
    expect(problems).toMatchObject([{ code: "tree-custom", severity: "warning", place: { line: 3 } }]);
  });

  test("odd names stay text", () => {
    const Main = inTurn(
      `<Action ID="__proto__" constructor="it's \\ &lt;b&gt;" __proto__="{__proto__}"/>`,
      '<Action ID="fail" name="a/b"/>',
      "<AlwaysFailure/>",
    );
    expectToRun(read(file({ Main })));
    expect(read(file({ Main })).graph!.root.tree!.children![0]!.task).toContain("'it\\'s \\\\ <b>'");
  });
});

test("an assumed version is offered, and reported where it matters", () => {
  const text = file({ Main: call('x="a"'), Sub: say("x") }, "", `<include path="more.xml"/>${PALETTE}`);
  expect(read(text).version).toEqual({ chosen: "3", options: ["3", "4"] });
  expect(codes(read(text))).toEqual(["bt-version", "bt-include"]);
  expect(read(file({ Main: set("a := 1") }, "")).version?.chosen).toBe("4");
  expect(read(file({ Main: say("x") })).version).toBeUndefined();
});

const doubling = Array.from({ length: 25 }, (_, at) => [`T${at}`, inTurn(call("", `T${at + 1}`).repeat(2))]);
const chain = Array.from({ length: 9000 }, (_, at) => [`T${at}`, call("", `T${at + 1}`)]);

test.each([
  ["tree-none", file({})],
  ["tree-recursive", file({ Main: call(), Sub: call("", "Main") })],
  ["tree-too-many", file(Object.fromEntries(doubling))],
  ["import-too-deep", file(Object.fromEntries(chain))],
  ["import-too-deep", file(Object.fromEntries(chain.toReversed()))],
  ["tree-repeated", file({ Main: say("x"), "Main ": say("x") })],
  ["tree-too-many-settings", file({ Main: inTurn(...Array.from({ length: 101 }, (_, at) => `<Go p${at}="1"/>`)) })],
  ["bt-children", file({ Main: "<Inverter/>" })],
  ["bt-no-id", file({ Main: "<Action/>" })],
  ["xml-cut-off", file({ Main: say("x") }).slice(0, 60)],
])("refuses with %s and a line", (code, text) => {
  expect(read(text).problems).toMatchObject([{ code, severity: "error", place: { line: expect.any(Number) } }]);
});

test("damaged files give a graph or a message", () => {
  const busy = inTurn(
    set("a := 1; s := 'x' .. s; b := a > 0 && !b ? 1 : RED"),
    '<Switch2 variable="{s}" case_1="1" case_2="{a}"><Find found="{a}"/><Sleep msec="{a}"/><UnsetBlackboard key="s"/></Switch2>',
    '<Parallel success_count="1" _while="b" _onHalted="a = 2" _post="s += s">',
    call('x="{a}" y="3" q="{q}"'),
    call('_autoremap="true"'),
    "</Parallel>",
    '<SetBlackboard output_key="b" value="true"/>',
    '<LoopString queue="{q}" value="{s}"><Say it="{q}"/></LoopString>',
  );
  const Sub = inTurn(set("x += y + @b"), '<Repeat num_cycles="{y}"><Find range="{x}" found="{z}"/></Repeat>', say("q"));
  const files = [V4, ""].map((head) => file({ Main: busy, Sub, Spare: call('x="{s}"') }, head));
  for (const text of files) expectToRun(read(text));
  fuzz(importBtcpp, files, 1200);
});

testSamples("btcpp", /\.xml$/, async (path) => {
  const result = await importFile(readFileSync(path));
  expect(result.format).toBe("btcpp");
  if (/palette|tree_nodes|issue_3\./.test(path)) expect(codes(result)).toEqual(["tree-none"]);
  else expectToRun(result);
});

test.each([
  ['<Show it="1.10"/><Show it="1.9"/>', "Show(1.10) Show(1.9)"],
  ['<Show it="12345678901234567891"/>', "Show(12345678901234567891)"],
  ['<Show it="1.0"/><Show it="0.30"/>', "Show(1) Show(0.3)"],
  [`<SetBlackboard output_key="v" value="1.10"/>${say("v")}`, "Say(1.10)"],
  [call('x="1.10"'), "Say(1.10)"],
  ['<Find range="1.10"/>', "Find(1.1,)"],
  ['<SetBlackboard output_key="v" value="1.10"/><Find range="{v}"/>', "Find(1.1,)"],
  [`<SetBlackboard output_key="v" value="1.50"/>${set("v *= 2")}${say("v")}`, "Say(3)"],
  [`<SetBlackboard output_key="v" value="1.50"/>${set("w := v + 1")}${say("w")}`, "Say(2.5)"],
  ['<SetBlackboard output_key="v" value="10.50"/><Say it="hi" _skipIf="v &lt; 9"/>', "Say(hi)"],
])("text keeps its digits unless a number is needed: %s", (nodes, played) => {
  const trees = { Main: inTurn(nodes), ...(nodes.includes("SubTree") && { Sub: say("x") }) };
  expect(play(read(file(trees)))).toBe(`${played} success`);
});

test.each(['_skipIf="a"', '_onSuccess="a := true"', '_while="a" _onHalted="a := true"'])(
  "the checker names the user's node that has %s, and no part around it",
  (attributes) => {
    const { graph } = read(file({ Main: inTurn("<AlwaysFailure/>", `<Dig name="Deeper" ${attributes}/>`) }));
    const named = check(graph!).findings.flatMap(({ place, silenced }) =>
      silenced || place.node === "Main" ? [] : (place.node ?? []),
    );
    expect(named).toEqual([expect.stringMatching(/^Deeper \(/)]);
  },
);
