import { expect, test } from "vitest";
import { cases } from "../../common/testing/soak.ts";
import { Dice } from "../../runtime/testing/dice.ts";
import { BOOLEAN, NUMBER, printType, VECTOR } from "../graph/value-types.ts";
import { Binder, referencesIn } from "./binder.ts";
import { tokenize } from "./tokens.ts";

const declaring = (origin, table) => (name) =>
  Object.hasOwn(table, name) ? { origin, name, ...table[name] } : undefined;
const environment = {
  value: declaring("context", { hp: { type: NUMBER }, home: { type: VECTOR } }),
  condition: declaring("condition", { near: {} }),
  host: declaring("host", { go: { isTask: true }, hp: { type: NUMBER } }),
  fields: new Map([["x", NUMBER]]),
};
const STATEMENTS = { kind: "statements" };

test.each([
  ["hp = hp(home.x, event.x)", "context hp, host hp, context home, builtin event, field x"],
  ["log(((hp)), near, dt, what)", "builtin log, context hp, condition near, builtin dt, blackboard what"],
  ["if (active(('A')) || 'B' != toState) {}", "builtin active, node 'A', node 'B', builtin toState"],
  ["log(fromState == 'A' + 'B', home.active('C'))", "builtin log, builtin fromState, context home"],
  ["hp = go(hp) + raise('hit', near", "context hp, host go, context hp, builtin raise, event 'hit', condition near"],
])("%j names %s", (code, expected) => {
  const found = referencesIn(code, environment).map(
    ({ symbol, start, end }) => `${symbol.origin} ${code.slice(start, end)}`,
  );
  expect(found.join(", ")).toBe(expected);
});

test("what surrounds an error still has its type", () => {
  const code = "home * 2 ) near";
  const { terms, fault } = new Binder(environment).bind(code, BOOLEAN);
  const types = Array.from(terms, ([{ start, end }, { expression }]) => [
    code.slice(start, end),
    printType(expression.type),
  ]);
  expect(fault.code).toBe("unexpected");
  expect(Object.fromEntries(types)).toMatchObject({ "home * 2": "vector", near: "boolean" });
});

test("no damage to some code hides a name in it", () => {
  const pieces =
    "hp home near go what raise log length 'a' 1 if else not ( ) ( ) [ ] { } , ; ? : . = += ++ == && - # （ \n".split(
      " ",
    );
  for (let seed = 0; seed < cases(1500, 50_000); seed++) {
    const dice = new Dice(seed);
    const code = dice.several(1, 14, () => dice.pick(pieces)).join(" ");
    const tokens = tokenize(code).filter(({ kind }) => kind !== "newline");
    const names = tokens.filter(({ kind }, at) => kind === "name" && tokens[at - 1]?.text !== ".");
    const found = referencesIn(code, environment, dice.pick([STATEMENTS, BOOLEAN, { kind: "task" }]));
    const named = found.filter(({ symbol }) => symbol.origin !== "event" && symbol.origin !== "member");
    expect(
      named.map(({ start }) => start),
      code,
    ).toEqual(names.map(({ start }) => start));
  }
});

test.each(["(", "!", "hp[", "abs(", "near?1:", "if(near){", "home.", "hp hp "])("%s without end is bound", (piece) => {
  const code = `${piece.repeat(12_000 / piece.length)}\nwhat()`;
  expect(referencesIn(code, environment).length).toBeGreaterThan(0);
});
