import { expect, test } from "vitest";
import { readXml } from "./read.ts";
import { tag, writeXml } from "./write.ts";

function refusal(text) {
  try {
    readXml(text);
  } catch ({ problem }) {
    return `${problem.code} ${problem.place.line}:${problem.place.column}`;
  }
}

test("elements know their place, namespace and comment", () => {
  const root = readXml('<p:a xmlns:p="urn:p" k="😀">\n  <!-- about b -->\n  <b>x<![CDATA[<&>]]></b><p:c/></p:a>');
  expect(root).toMatchObject({ name: "a", namespace: "urn:p", attributes: new Map([["k", "😀"]]) });
  expect(root.children).toMatchObject([
    { name: "b", namespace: "", text: "x<&>", comment: "about b", line: 3, column: 3 },
    { name: "c", namespace: "urn:p", line: 3, column: 26 },
  ]);
});

test("what lenient parsers accept is read as they read it", () => {
  const root = readXml('\n<!-- a -- b --->\n<?xml version="1.0"?><a if="x && y < 2 &amp; z > &what;">R&D</a>');
  expect([root.attributes.get("if"), root.text, root.line]).toEqual(["x && y < 2 & z > &what;", "R&D", 3]);
});

test("a file's own entities are expanded", () => {
  const root = readXml('<!DOCTYPE a [<!ENTITY x "1 &lt; 2"><!ENTITY y "(&x;)">]><a k="&y;"/>');
  expect(root.attributes.get("k")).toBe("(1 < 2)");
});

const laughs = Array.from({ length: 12 }, (_, at) => `<!ENTITY e${at + 1} "${`&e${at};`.repeat(10)}">`).join("");

test.each([
  ['<a>\n<b k="1', "xml-cut-off 2:8"],
  ["<a>\n<b/>\n", "xml-cut-off 2:5"],
  ["<a>\n<!-- <b/>", "xml-cut-off 2:10"],
  ["<a>\n<b>😀\n</a>", "xml-unclosed 3:1"],
  ["<a>\n<b k=1/></a>", "xml-malformed 2:6"],
  ['<a k="1" k="2"/>', "xml-repeated-attribute 1:15"],
  ["<a/>\n<b/>", "xml-after-end 2:1"],
  ["<a>".repeat(100_000), "xml-too-deep 1:769"],
  ['<!DOCTYPE a [<!ENTITY x SYSTEM "other.xml">]>\n<a>&x;</a>', "xml-external-entity 2:4"],
  ['<!DOCTYPE a [<!ENTITY x "<b/>">]>\n<a>&x;</a>', "xml-entity-markup 2:4"],
  ['<!DOCTYPE a [<!ENTITY x "&x;">]>\n<a>&x;</a>', "xml-entity-too-large 2:4"],
  [`<!DOCTYPE a [<!ENTITY e0 "ha">${laughs}]>\n<a>&e12;</a>`, "xml-entity-too-large 2:4"],
])("bad file %# is refused with its place", (text, expected) => {
  expect(refusal(text)).toBe(expected);
});

test("written text stays text", () => {
  const text = `"/><b c='&amp;'>\t\n]]> --> 血`;
  const [child] = readXml(writeXml(tag("a", {}, [{ ...tag("b", { k: text }, text), comment: text }]))).children;
  expect([child.attributes.get("k"), child.text, child.children]).toEqual([text, text, []]);
});
