import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { readGraph } from "./read.ts";

const graph = { statewood: 1, name: "守卫", root: { id: "根", children: [{ id: "巡逻" }] } };
const text = JSON.stringify(graph, null, 2);
const utf8 = (source) => new TextEncoder().encode(source);
const utf16le = (source) => Buffer.from(source, "utf16le");
const utf16be = (source) => utf16le(source).swap16();
const withName = (...bytes) =>
  Uint8Array.from([...utf8('{"statewood": 1,\n"root": {"id": "'), ...bytes, ...utf8('"}}')]);

function refusal(source) {
  const { graph, problems } = readGraph(source);
  expect(graph).toBeUndefined();
  expect(problems.map((problem) => problem.severity)).toEqual(["error"]);
  return problems[0];
}

describe("the forms that a file is saved in", () => {
  test.each([
    ["text", text],
    ["text with a byte-order mark", `\uFEFF${text}`],
    ["UTF-8", utf8(text)],
    ["UTF-8 with a mark", utf8(`\uFEFF${text}`)],
    ["CRLF", text.replaceAll("\n", "\r\n")],
    ["CR", text.replaceAll("\n", "\r")],
    ["UTF-16 LE with a mark", utf16le(`\uFEFF${text}`)],
    ["UTF-16 BE with a mark", utf16be(`\uFEFF${text}`)],
    ["trailing commas", text.replace(/\n *[\]}]/g, ",$&")],
  ])("reads %s", (_name, source) => {
    const result = readGraph(source);
    expect(result.graph).toEqual(graph);
    expect(result.problems).toEqual([]);
  });

  test.each([
    ["gbk", "d1b2c2df", "巡逻"],
    ["euc-kr", "bcf8c2fb", "순찰"],
    ["euc-kr", "8c63", "똠"],
    ["big5", "9def", "嘅"],
    ["windows-1251", "c4eee7eef0fb", "Дозоры"],
    ["shift_jis", "8f8489f1", "巡回"],
    ["windows-1252", "938092e9", "“€’é"],
  ])("refuses %s with the remedy, and reads it once it is named", (encoding, hex, id) => {
    const source = withName(...Buffer.from(hex, "hex"));
    expect(refusal(source).message).toMatch(/^Line 2, column \d+: the text here is not UTF-8.*--encoding NAME/);
    expect(readGraph(source, encoding)).toMatchObject({ graph: { root: { id } }, problems: [] });
  });

  test.each([
    ["utf-16le", utf16le(text)],
    ["utf-16be", utf16be(text)],
  ])("reads %s without a mark only once it is named", (encoding, source) => {
    expect(refusal(source).message).toContain("utf-16le or utf-16be with --encoding");
    expect(readGraph(source, encoding).graph).toEqual(graph);
  });

  test("a named encoding leaves alone a graph that is UTF-8, or has a mark", () => {
    for (const source of [utf8(text), utf16be(`\uFEFF${text}`)]) expect(readGraph(source, "gbk").graph).toEqual(graph);
  });

  test("a last letter that is not UTF-8 is not dropped", () => {
    const source = Buffer.from('{"statewood": 1, "root": {"id": "R"}} // Café', "latin1");
    expect(refusal(source).code).toBe("file-encoding");
    expect(readGraph(source, "latin1").graph.note).toBe("Café");
  });

  test("an encoding that does not fit, or does not exist, is refused", () => {
    const codes = ["shift_jis", "klingon"].map((name) => readGraph(withName(0x8f), name).problems[0].code);
    expect(codes).toEqual(["file-wrong-encoding", "file-unknown-encoding"]);
  });

  test("keeps __proto__ and constructor as ordinary keys", () => {
    const source = '{"statewood":1,"blackboard":{"__proto__":{"type":"number"},"constructor":{}},"root":{"id":"R"}}';
    expect(JSON.stringify(readGraph(source).graph)).toBe(source);
  });
});

describe("files that cannot be read", () => {
  const nested = (depth) => (depth === 1 ? { id: "1" } : { id: `${depth}`, children: [nested(depth - 1)] });
  const wide = (count) => ({ id: "R", children: Array.from({ length: count - 1 }, (_, id) => ({ id: `${id}` })) });
  const file = (root) => JSON.stringify({ statewood: 1, root });

  test.each([
    ["no bytes", new Uint8Array(), "empty"],
    ["white space", " \r\n", "empty"],
    ["only a comment", "// later", "empty"],
    ["a picture", Uint8Array.of(0x89, 0x50, 0x4e, 0x47, 13, 10, 26, 10, 0, 0, 0, 13), "file-binary"],
    ["UTF-32", Uint8Array.of(0xff, 0xfe, 0, 0, 0x7b, 0, 0, 0), "file-binary"],
    ["XML", "<scxml/>", "file-not-json"],
    ["a list", "[1]", "not-a-graph"],
    ["null", "null", "not-a-graph"],
    ["other JSON", '{"name": "x"}', "not-a-graph"],
    ["no root", '{"statewood": 1}', "file-no-root"],
    ["a newer version", '{"statewood": 3, "top": {}}', "newer-version"],
    ["endless brackets", "[".repeat(1_000_000), "too-deep"],
  ])("%s", (_name, source, code) => {
    expect(refusal(source).code).toBe(code);
  });

  test("a limit is named, and a graph just at it is read", () => {
    expect(refusal(new Uint8Array(21 * 1024 * 1024)).message).toContain("limit of 20 MB");
    expect(refusal("字".repeat(8 * 1024 * 1024)).message).toContain("limit of 20 MB");
    expect(refusal(file(nested(65))).message).toContain("limit of 64");
    expect(refusal(file(wide(20_001))).message).toContain("limit of 20000");
    expect(readGraph(file(nested(64))).problems).toEqual([]);
    expect(readGraph(file(wide(20_000))).problems).toEqual([]);
  });

  test("a file cut at any byte is reported as cut off", () => {
    const bytes = utf8(JSON.stringify({ ...graph, x: [true, null, -1.5e-7, "a\n\u0001"] }, null, 1));
    for (let length = 1; length < bytes.length; length++) {
      expect(refusal(bytes.subarray(0, length)).code, `at ${length}`).toBe("file-cut-off");
    }
  });

  test.each([
    ['{\n  “name”: "a"\n}', 'Line 2, column 3: found “ (U+201C) where JSON needs the plain " character. Retype it.'],
    ['{\n  "name”: "a"\n}', "Line 2, column 8: found ” (U+201D)"],
    ['{\n  "name": "a”,\n  "b": 1\n}', "Line 2, column 13: found ” (U+201D)"],
    ['{\r\n  "a": 1，\r\n  "b": 2\r\n}', "Line 2, column 9: found ， (U+FF0C) where JSON needs the plain , character"],
    ['{"a"： 1}', "Line 1, column 5: found ： (U+FF1A)"],
    ['{"a":\u30001}', "Line 1, column 6: found an invisible character (U+3000)"],
    ['{"a": "说“好”" "b": 1}', 'Line 1, column 14: expected , or } but found "b"'],
    ['{"a": [1}', "Line 1, column 9: expected , or ] but found }"],
    ['{"a" 1}', "Line 1, column 6: expected : but found 1"],
    ['{"a": }', "Line 1, column 7: expected a value but found }"],
    ["{1: 2}", "Line 1, column 2: expected a name in double quotes but found 1"],
    ["{name: 1}", "Line 1, column 2: name is not JSON. Names and text go in double quotes."],
    ['{"a": .5}', "Line 1, column 7: .5 is not a JSON number."],
    ['{"a": "one\ntwo"}', 'Line 1, column 7: the text has no closing "'],
    ['{"a": "ai\\guard"}', "Line 1, column 7: the text has a backslash"],
    ['{"a": "\t"}', "Line 1, column 7: the text holds a tab"],
    ['{"a": 1 /* oh }', "Line 1, column 9: the comment is never closed"],
    ['{"a": 1}}', "Line 1, column 9: found } after the end of the graph."],
    ['{\n<<<<<<< HEAD\n"a": 1\n}', "Line 2, column 1: a merge conflict has not been resolved."],
  ])("names the mistake in %j", (source, message) => {
    expect(refusal(source).message).toContain(message);
  });

  test("no damage makes it throw, or return nothing without a reason", () => {
    const damage = fc.tuple(fc.nat(utf8(text).length - 1), fc.nat(255));
    fc.assert(
      fc.property(fc.array(damage, { minLength: 1, maxLength: 4 }), (changes) => {
        const bytes = utf8(text);
        for (const [index, byte] of changes) bytes[index] = byte;
        const { graph, problems } = readGraph(bytes);
        return graph !== undefined || problems.length === 1;
      }),
      { seed: 1, numRuns: 2000 },
    );
  });
});

describe("what JSON would drop in silence", () => {
  test("each comment joins the note of the nearest thing that can have one", () => {
    const { graph, comments, problems } = readGraph(`// The guard.
    {
      "statewood": 1,
      "blackboard": {
        "hp": { "type": "number" }, // Health.
        /**
         * In metres,
         * to the player.
         */
        "dist": { "type": "number", "note": "Distance." }
      },
      "conditions": { "__proto__": "dist < 5" /* Close. */, "far": "dist > 9" },
      "root": { // The top.
        "id": "Root",
        "children": [
          /* First. */ { "id": "A" }, /* Second. */ { "id": "B", "context": { "n": 1 /* A count. */ } },
          {
            "id": "C",
            "transitions": [
              // Go back.
              { "to": "A" }
              // More to come.
            ],
            "tree": { "id": "T", "kind": "invert", "child": { "id": "W", /* Rest. */ "kind": "wait" } }
          }
        ]
      },
      "scenarios": [{ "steps": [{ "expect": { /* Nothing yet. */ } }] }],
      "layout": { "A": { "x": 0 } /* Left. */ }
    } // The end.`);
    expect(problems).toEqual([]);
    expect(comments).toBe(14);
    expect(graph).toEqual({
      statewood: 1,
      note: "The guard.\nLeft.\nThe end.",
      blackboard: {
        hp: { type: "number", note: "Health." },
        dist: { type: "number", note: "Distance.\nIn metres,\nto the player." },
      },
      conditions: { ["__proto__"]: { when: "dist < 5", note: "Close." }, far: "dist > 9" },
      root: {
        id: "Root",
        note: "The top.",
        children: [
          { id: "A", note: "First." },
          { id: "B", context: { n: 1 }, note: "Second.\nA count." },
          {
            id: "C",
            note: "More to come.",
            transitions: [{ to: "A", note: "Go back." }],
            tree: { id: "T", kind: "invert", child: { id: "W", kind: "wait", note: "Rest." } },
          },
        ],
      },
      scenarios: [{ steps: [{ expect: {}, note: "Nothing yet." }] }],
      layout: { A: { x: 0 } },
    });
  });

  test("a repeated key is an error, and the value that it hides is kept in a note", () => {
    const { graph, problems } = readGraph('{"statewood": 1, "root": {"id": "R",\n"enter": "a()",\n"enter": "b()"}}');
    expect(graph.root).toEqual({ id: "R", enter: "b()", note: '"enter": "a()"' });
    expect(problems).toMatchObject([
      { severity: "error", message: 'Line 3, column 1: "enter" is given twice, here and on line 2. Keep one of them.' },
    ]);
  });

  test("a key repeated with the same value is only a warning", () => {
    const { graph, problems } = readGraph('{"statewood": 1, "statewood": 1, "root": {"id": "R"}}');
    expect(graph).toEqual({ statewood: 1, root: { id: "R" } });
    expect(problems).toMatchObject([{ severity: "warning", code: "json-repeated-key" }]);
  });

  test("a whole number with too many digits is a warning", () => {
    const { problems } = readGraph('{"statewood": 1, "root": {"id": "R"}, "asset": 9007199254740993, "far": 1e30}');
    expect(problems).toMatchObject([{ severity: "warning", code: "json-rounded-number" }]);
  });
});
