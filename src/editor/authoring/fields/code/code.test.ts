import { describe, expect, test } from "vitest";
import { setAt } from "../../../../analysis/editing/address.ts";
import { scopeAt } from "../../../../analysis/names/scope.ts";
import { VECTOR } from "../../../../compiler/graph/value-types.ts";
import { compile } from "../../../../compiler/plan/compile.ts";
import { hostOffers } from "../../../project/document/arena-offers.ts";
import { callAt, localSpans, suggestionsAt } from "./completions.ts";
import { highlights } from "./highlight.ts";
import { declareCalled, startOffers, valueOffers } from "./offers.ts";

const graph = {
  statewood: 1,
  blackboard: {
    血量: { type: "number" },
    speed: { type: "number", const: true },
    mood: { type: "string", options: ["calm", "angry"] },
    home: { type: "vector" },
    seen: { type: "flag" },
  },
  events: { hit: { payload: { damage: "number" } } },
  host: {
    play: { params: { loud: "boolean", clip: { type: "string", options: ["walk"] } } },
    go: { params: { to: "vector" }, returns: "task" },
  },
  conditions: { within: { params: { range: "number" }, when: "range > 1" } },
  root: {
    id: "Root",
    children: [
      { id: "A", context: { mine: 1 } },
      { id: "B", context: { theirs: 1 } },
    ],
  },
};
const at = (key) => ({ node: "A", path: [key] });
const scope = (key) => scopeAt(graph, graph, at(key));

/** Best first, at the `|`. */
function suggested(key, marked) {
  const found = suggestionsAt(scope(key), marked.replace("|", ""), marked.indexOf("|"));
  return found?.items.toSorted((a, b) => b.rank - a.rank).map((item) => item.insert);
}

describe("completion", () => {
  test.each([
    ["self.|", ["hp", "spot"]],
    ["self.spot.|", ["at"]],
    ["self.spot.at.|", ["x", "y", "z"]],
    ["hideout.|", ["at"]],
    ["any(e in [self], e.|)", ["hp", "spot"]],
  ])("offers the fields of an object: %s", (marked, names) => {
    const types = { Actor: { fields: { hp: "number", spot: "Cover" } }, Cover: { fields: { at: "vector" } } };
    const file = { ...graph, statewood: 2, types, owner: "Actor", conditions: { hideout: "self.spot" } };
    const found = suggestionsAt(scopeAt(file, file, at("canEnter")), marked.replace("|", ""), marked.indexOf("|"));
    expect(found.items.map(({ insert }) => insert)).toEqual(names);
  });

  test.each([
    ["canEnter", "event.|", ["damage", "name"]],
    ["canEnter", "home.|", ["x", "y", "z"]],
    ["canEnter", 'active("|")', ['"Root"', '"A"', '"B"']],
    ["canEnter", "mood == 'a|", ["'calm'", "'angry'"]],
    ["canEnter", "血量 > 1 a|", ["and", "or"]],
    ["canEnter", "血量 > 1|", undefined],
    ["enter", "play(max(1, 2) > 1, '|')", ["'walk'"]],
    ["enter", "raise('|')", ["'hit'"]],
    ["enter", "log('|')", []],
    ["task", "|", ["go()"]],
    ["canEnter", "(home * 2).|", ["x", "y", "z"]],
    ["canEnter", "max(1, 2).|", []],
    ["canEnter", "'|' == (mood)", ["'calm'", "'angry'"]],
    ["enter", "play(\nif (seen) { mood = '|' }", ["'calm'", "'angry'"]],
  ])("%s: %j offers %j", (key, marked, expected) => expect(suggested(key, marked)).toEqual(expected));

  test("offers what is in scope, the wanted type first", () => {
    expect(suggested("canEnter", "distance(|")[0]).toBe("home");
    expect(suggested("canEnter", "血|")).toEqual(expect.arrayContaining(["血量", "mine", "within()"]));
    for (const absent of ["theirs", "range", "play()", "go()"])
      expect(suggested("canEnter", "|")).not.toContain(absent);
  });

  test("starts a statement only with what can", () => {
    expect(suggested("enter", "log(1)\n|")).toEqual(expect.arrayContaining(["血量", "play()", "finish()"]));
    expect(suggested("enter", "|")).not.toContain("speed");
    expect(suggested("sense", "|")).not.toContain("finish()");
  });

  test("knows which parameter is being typed", () => {
    expect(callAt(scope("enter"), "raise('hit', ", 13)).toEqual({
      name: "raise",
      params: ["event", "damage"],
      current: 1,
    });
  });
});

test.each(["canEnter", "enter", "task"])("the lists offer only what is valid in %s", (key) => {
  const offers = startOffers(scope(key));
  expect(offers).not.toEqual([]);
  for (const { value } of offers) expect(compile(setAt(graph, at(key), value)).problems, value).toEqual([]);
});

test("whatever the lists build from the arena's functions loads, and starts at values that do something", () => {
  const staged = { ...graph, statewood: 2, scene: {} };
  const built = ["enter", "task", "canEnter"].flatMap((key) => {
    const here = scopeAt(staged, staged, at(key), hostOffers(staged));
    return startOffers(here).flatMap(({ symbol, value: code }) => {
      if (!symbol?.declare) return [];
      expect(compile(declareCalled(setAt(staged, at(key), code), here, code)).problems).toEqual([]);
      return code;
    });
  });
  expect(built).toEqual(expect.arrayContaining(["patrol(3)", "canSee(player(), 6, 90)"]));
  const places = valueOffers(scopeAt(staged, staged, at("task"), hostOffers(staged)), { type: VECTOR });
  expect(places.map(({ value }) => value).slice(0, 4)).toEqual([
    "vec(0, 0, 0)",
    "home",
    "position()",
    "positionOf(player())",
  ]);
});

describe("local names", () => {
  test("are offered where they can be seen, and only a let starts a statement", () => {
    expect(suggested("canEnter", "any(spot in [home], distance(|")[0]).toBe("spot");
    expect(suggested("canEnter", "any(spot in [home], spot.|")).toEqual(["x", "y", "z"]);
    expect(suggested("canEnter", "any(spot in [home], true) and |")).not.toContain("spot");
    const starts = suggested("enter", "let total = 0; for (spot in [home]) { | }");
    expect(["total", "spot", "let "].map((each) => starts.includes(each))).toEqual([true, false, true]);
    expect(suggested("enter", "let ho| = 1")).toEqual([]);
  });

  test("are found at each use, apart from a namesake", () => {
    const code = "let k = 1; log(sum(k in [k], k), k)";
    expect(localSpans(scope("enter"), code, 4).map(({ start }) => start)).toEqual([4, 25, 33]);
    expect(localSpans(scope("enter"), code, 12)).toEqual([]);
  });

  test.each([
    ["let k = 1; for (e in list) { log(any(x in e, x)) }", "let for in in"],
    ["let = in; for = let\nin = 2; let in = 3", "let"],
  ])("in %j, the keywords are %j", (code, words) => {
    const marked = highlights(code).filter(({ className }) => className === "code-word");
    expect(marked.map(({ start, end }) => code.slice(start, end)).join(" ")).toBe(words);
  });
});
