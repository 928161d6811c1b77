import { describe, expect, test } from "vitest";
import { cases } from "../../../../common/testing/soak.ts";
import { parseExpression, parseStatements } from "../../../../compiler/language/parse.ts";
import { Dice } from "../../../../runtime/testing/dice.ts";
import { RandomCode } from "../../../../runtime/testing/random-code.ts";
import { readCall, readStep, readSteps, readSwitch, readTest, readTests } from "./slots.ts";

const inside = (outer, slots) => slots.map((slot) => ({ ...slot, with: (code) => outer.with(slot.with(code)) }));
const marked = (slot, role) => ({ ...slot, role });

/** Every field that the form shows for some code, with `with` giving the whole. */
const valueFields = (slot) => [
  marked(slot, "value"),
  ...inside(slot, readCall(slot.code)?.args.flatMap(valueFields) ?? []),
];

const relationFields = ({ subject, operator, value }) => [subject, operator, ...valueFields(value)];

function testFields(code) {
  return readTests(code).items.flatMap((item) => {
    const read = readTest(item.code);
    if (read.kind === "group") return inside(item, testFields(item.code));
    return inside(item, read.kind === "relation" ? relationFields(read) : [read.denial, ...valueFields(read.subject)]);
  });
}

function stepFields(code) {
  return readSteps(code).items.flatMap((item) => {
    const [step] = inside(item, [readSwitch(item.code).step]);
    const read = readStep(step.code);
    if (read.kind === "code") return step;
    if (read.kind === "call") return inside(step, readCall(step.code).args.flatMap(valueFields));
    if (read.kind === "relation") return inside(step, relationFields(read));
    const blocks = [...read.branches.map(({ body }) => body), read.otherwise];
    return inside(step, [
      ...read.branches.flatMap(({ test }) => inside(test, testFields(test.code))),
      ...blocks.flatMap((block) => [block, ...inside(block, stepFields(block.code))]),
    ]);
  });
}

/** The tree of some code without its places, or with one name replaced. */
function shapeOf(code, parse, replace = (node) => node) {
  const { syntax, fault } = parse(code);
  expect(fault, code).toBeUndefined();
  return JSON.parse(
    JSON.stringify(syntax, (key, value) => (/^(start|end|bare)$/.test(key) ? undefined : value)),
    (_, node) => replace(node),
  );
}

const BY_HAND = [
  "play(true,  'a;b') ;if(seen){hp=1;fail()}  home.x -= (2)",
  "if (seen) {\r\n  finish()\r\n} else if (!(a || b)) { } else {\n\tlog('}', \"{\",)\n}\n血量 = -1;;",
  "hp++; --hp\nlet near = best(e in foes, -e.hp); for (e in foes) { threat[e] *= 0.5 }",
  "if (false) { (wave()) }\nif (false) { a(); b() }\nif (false) { let x = 1 }",
];

function* samples() {
  for (const code of BY_HAND) yield [code, stepFields, parseStatements];
  for (let seed = 0; seed < cases(150, 5000); seed++) {
    const random = new RandomCode(new Dice(seed));
    yield [random.statements(true, 2), stepFields, parseStatements];
    yield [random.condition(3), testFields, parseExpression];
  }
}

describe("any code that the form can show", () => {
  test("comes back unchanged from each of its fields", () => {
    let count = 0;
    for (const [code, fieldsOf] of samples())
      for (const field of fieldsOf(code)) {
        expect(field.with(field.code)).toBe(code);
        count++;
      }
    expect(count).toBeGreaterThan(1000);
  });

  test("takes any expression in a field, as one value, and keeps the rest", () => {
    const loose = "p or q ? r : s + 1";
    const wanted = shapeOf(loose, parseExpression);
    for (const [code, fieldsOf, parse] of samples())
      for (const field of fieldsOf(code).filter(({ role }) => role === "value")) {
        const named = field.with("HOLE");
        const filled = shapeOf(named, parse, (node) => (node?.name === "HOLE" ? wanted : node));
        expect(shapeOf(field.with(loose), parse), code).toEqual(filled);
        if (!/\+\+|--/.test(code)) {
          const [before, after] = named.split("HOLE");
          expect([code.startsWith(before), code.endsWith(after)], code).toEqual([true, true]);
        }
      }
  });

  test("keeps its steps as they are switched, moved, added and removed", () => {
    const stepsOf = (code) => readSteps(code).items.map((item) => item.code);
    for (const [code, fieldsOf] of samples()) {
      if (fieldsOf !== stepFields) continue;
      const [list, steps] = [readSteps(code), stepsOf(code)];
      expect(stepsOf(list.add("more()"))).toEqual([...steps, "more()"]);
      expect(stepsOf(list.move(0, steps.length - 1))).toEqual([...steps.slice(1), steps[0]]);
      for (const [at, item] of list.items.entries()) {
        expect(stepsOf(list.remove(at))).toEqual(steps.toSpliced(at, 1));
        const { isOn, toggled } = readSwitch(item.code);
        if (toggled === undefined || !isOn) continue;
        const off = readSteps(item.with(toggled)).items[at];
        expect(readSwitch(off.code).isOn).toBe(false);
        expect(off.with(readSwitch(off.code).toggled)).toBe(code);
      }
    }
  });
});

test.each([
  ["a second test", () => readTests("a ? b : c").add("d"), "(a ? b : c) and d"],
  ["the writer's spelling", () => readTests("a && b").add("c"), "a && b && c"],
  ["any in place of all", () => readTests("(a and b)").withJoiner("||"), "(a or b)"],
  ["the first test removed", () => readTests("a or b and c").remove(0), "b and c"],
  ["a denial", () => readTest("a ? b : c").denial.with("not"), "not (a ? b : c)"],
  ["a denial taken back", () => readTest("!(a < b)").denial.with(""), "a < b"],
  ["another amount", () => readStep("hp--").value.with("2"), "hp -= 2"],
  ["a first step for otherwise", () => readStep("if (a) { b() }").otherwise.with("c()"), "if (a) { b() } else { c() }"],
  ["arguments that were left out", () => readCall("go( home )").extend(["1", "2"]), "go( home, 1, 2 )"],
  ["a step switched off", () => readSwitch("wave()").toggled, "if (false) { wave() }"],
])("the form writes %s", (_, write, code) => expect(write()).toBe(code));

test("half-typed code has no form", () => {
  expect([readTests("血量 <"), readSteps("play(")]).toEqual([undefined, undefined]);
});
