import { describe, expect, test } from "vitest";
import { parseExpression, parseStatements } from "./parse.ts";
import { isName, quote, tokenize, unquote } from "./tokens.ts";

/** The syntax written out with every grouping in brackets. */
function grouped(node) {
  const parts = {
    error: () => `‹${node.parts.map(grouped).join(" ")}›`,
    if: () => node.branches.map(({ test, body }) => `if ${grouped(test)} {${body.map(grouped).join("; ")}}`).join(" "),
    name: () => node.name,
    literal: () => JSON.stringify(node.value),
    call: () => `${node.callee.name}(${node.args.map(grouped).join(", ")})`,
    member: () => `${grouped(node.object)}.${node.member.name}`,
    index: () => `${grouped(node.list)}[${grouped(node.index)}]`,
    unary: () => `(${node.operator}${grouped(node.operand)})`,
    choice: () => `(${grouped(node.test)} ? ${grouped(node.yes)} : ${grouped(node.no)})`,
    chain: () =>
      node.rest.reduce((left, next) => `(${left} ${next.operator} ${grouped(next.operand)})`, grouped(node.first)),
    assign: () => `${grouped(node.target)} ${node.operator ?? ""}= ${grouped(node.value)}`,
  };
  return parts[node.kind]();
}

const faultOf = (parse, source) => parse(source).fault;

describe("parsing", () => {
  test.each([
    ["a || b && c == d < e + f * -g", "(a || (b && (c == (d < (e + (f * (-g)))))))"],
    ["a - b + c % d / e", "((a - b) + ((c % d) / e))"],
    ["not a == b or c and d", "(((!a) == b) || (c && d))"],
    ["a ? b : c ? d : e", "(a ? b : (c ? d : e))"],
    ["-list[i + 1].x", "(-list[(i + 1)].x)"],
    ["看见(1.5e2, 'a\\n', null,)", '看见(150, "a\\n", null)'],
    ["order or nothing", "(order || nothing)"],
    ["a\n  && b", "(a && b)"],
  ])("%j is %s", (source, meaning) => {
    expect(grouped(parseExpression(source).syntax)).toBe(meaning);
  });

  test.each([
    ["a = 1; b++\n--c;;", ["a = 1", "b += 1", "c -= 1"]],
    ["a = b\n++c", ["a = b", "c += 1"]],
    ["a = 1\n  + 2", ["a = (1 + 2)"]],
    [" \n", []],
  ])("%j is the statements %j", (source, meaning) => {
    expect(parseStatements(source).syntax.map(grouped)).toEqual(meaning);
  });
});

describe("a fault has a cause and a position", () => {
  test.each([
    ["hp <", "unfinished", 4, 4],
    ["", "unfinished", 0, 0],
    ["(hp", "unfinished", 3, 3],
    ["hp 1", "unexpected", 3, 4],
    ["a ? b", "unfinished", 5, 5],
    ["hp = 0", "assignment-in-expression", 3, 4],
    ["hp == 'low", "open-string", 6, 10],
    ["a # b", "bad-character", 2, 3],
    ["if", "unexpected", 0, 2],
  ])("the expression %j", (source, code, start, end) => {
    expect(faultOf(parseExpression, source)).toMatchObject({ code, span: { start, end } });
  });

  test.each([
    ["a = 1 b = 2", "unexpected", 6],
    ["a(); b == 2", "not-a-statement", 5],
    ["if (a) { b()", "unfinished", 12],
    ["while (a) { b() }", "unexpected", 10],
  ])("the statements %j", (source, code, start) => {
    expect(faultOf(parseStatements, source)).toMatchObject({ code, span: { start } });
  });

  test.each([
    ["a === b", "=="],
    ["a & b", "&&"],
    ["看见（8)", "("],
    ["a ≥ 1", ">="],
  ])("%s suggests %s", (source, nearest) => {
    expect(faultOf(parseExpression, source).values.nearest).toBe(nearest);
  });
});

describe("the parser goes on after a fault", () => {
  test.each([
    ["hp < ", "(hp < ‹›)"],
    ["f(a b, c", "f(‹a b›, c)"],
    ["a ) && g(b.)", "‹a (‹› && g(b.))›"],
    ["看见（8） === 'lo", '(看见(8) == "lo")'],
  ])("in the expression %j", (source, meaning) => expect(grouped(parseExpression(source).syntax)).toBe(meaning));

  test.each([
    ["a = (1 +; b()", ["a = (1 + ‹›)", "b()"]],
    ["f(a\nb = 2", ["f(a)", "b = 2"]],
    ["if (a > ) { b } c++", ["if (a > ‹›) {‹b›}", "c += 1"]],
  ])("in the statements %j", (source, meaning) => expect(parseStatements(source).syntax.map(grouped)).toEqual(meaning));
});

describe("limits", () => {
  test("10,000 characters, however many terms", () => {
    const sum = `${"1+".repeat(4999)}11`;
    expect(parseExpression(sum).syntax.rest).toHaveLength(4999);
    expect(faultOf(parseExpression, `${sum}1`)).toMatchObject({
      code: "expression-too-long",
      values: { limit: 10_000 },
    });
  });

  test.each([
    [parseExpression, "(", "a", ")"],
    [parseExpression, "!", "a", ""],
    [parseExpression, "f(", "a", ")"],
    [parseExpression, "a ? b : ", "c", ""],
    [parseExpression, "", "a", ".x"],
    [parseStatements, "if (a) {", "", "}"],
  ])("100 levels of nesting, in form %#", (parse, open, middle, close) => {
    const nested = (depth) => open.repeat(depth) + middle + close.repeat(depth);
    expect(faultOf(parse, nested(100))).toBeUndefined();
    expect(faultOf(parse, nested(101))).toMatchObject({ code: "expression-too-deep", values: { limit: 100 } });
  });
});

describe("tokens", () => {
  test("names may be in any script, and only the grammar's words are reserved", () => {
    expect(["血量", "vie_2", "$x", "time", "__proto__"].every(isName)).toBe(true);
    expect(["", "2x", "a b", "a-b", "not", "null"].filter(isName)).toEqual([]);
  });

  test.each(["it's", 'a "b"', "back\\slash\\n", "two\r\nlines", "😀"])("%j survives quoting", (text) => {
    for (const mark of ["'", '"'])
      expect(tokenize(quote(text, mark)).map((token) => unquote(token.text))).toEqual([text]);
  });
});
