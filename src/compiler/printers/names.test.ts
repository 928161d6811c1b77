import fc from "fast-check";
import { expect, test } from "vitest";
import { CSHARP_KEYWORDS, GDSCRIPT_KEYWORDS, identifiers, JAVASCRIPT_KEYWORDS, spell } from "./names.ts";

const CASINGS = ["snake_case", "CONSTANT_CASE", "PascalCase", "camelCase"] as const;
const named = (names, casing, reserved = "", more = {}) => [
  ...identifiers(names, { casing, reserved: reserved.split(" "), ...more }).values(),
];

test.each([
  ["seesPlayer", "sees_player SEES_PLAYER SeesPlayer seesPlayer"],
  ["maxHPBar2", "max_hp_bar2 MAX_HP_BAR2 MaxHpBar2 maxHpBar2"],
  ["Melee/Wind up!", "melee_wind_up MELEE_WIND_UP MeleeWindUp meleeWindUp"],
  ["巡逻，回家", "巡逻_回家 巡逻_回家 巡逻回家 巡逻回家"],
  ["видитИгрока", "видит_игрока ВИДИТ_ИГРОКА ВидитИгрока видитИгрока"],
  ["2nd", "_2nd _2ND _2nd _2nd"],
  ["😀", "u1f600 u1f600 u1f600 u1f600"],
  ['"); //', "unnamed UNNAMED Unnamed unnamed"],
])("spells %s", (name, expected) => {
  expect(CASINGS.map((casing) => spell(name, casing)).join(" ")).toBe(expected);
});

test("keeps clear of keywords, and of words that look like them", () => {
  expect(named(["class", "Signal", "hp", "аѕ"], "snake_case", GDSCRIPT_KEYWORDS)).toEqual([
    "class_",
    "signal_",
    "hp",
    "аѕ_",
  ]);
  expect(named(["pi"], "CONSTANT_CASE", GDSCRIPT_KEYWORDS)).toEqual(["PI_"]);
  expect(named(["event"], "camelCase", CSHARP_KEYWORDS)).toEqual(["event_"]);
  expect(named(["__proto__", "new"], "camelCase", JAVASCRIPT_KEYWORDS)).toEqual(["proto", "new_"]);
});

test("of names that are spelled alike, the one that needs no change keeps it, and a third changes neither", () => {
  const two = named(["Idle", "idle"], "snake_case");
  expect(two).toEqual([expect.stringMatching(/^idle_\d{4}$/), "idle"]);
  expect(named(["Idle", "idle", "IDLE"], "snake_case").slice(0, 2)).toEqual(two);
});

test("names for files differ in more than case", () => {
  const files = named(["setUp", "setup", "con"], "PascalCase", "CON", { ignoresCase: true });
  expect(files).toEqual(["SetUp", expect.stringMatching(/^Setup_\d{4}$/), "Con_"]);
});

test("every character gives an identifier within the first plane, in every casing", () => {
  const all = Array.from({ length: 0x11000 }, (_, code) => String.fromCodePoint(code));
  const isValid = (text) => /^[\p{L}_][\p{L}\p{Mn}\p{Mc}\d_]*$/u.test(text) && /^\p{XID_Continue}+$/u.test(text);
  for (const casing of ["snake_case", "PascalCase"])
    expect(
      all.map((each) => spell(each, casing)).filter((each) => !isValid(each) || /[\ud800-\udfff]/.test(each)),
    ).toEqual([]);
});

test("any names get different identifiers, whatever their order", () => {
  const name = fc.oneof(fc.string({ unit: fc.constantFrom(..."aAif_ 1") }), fc.string({ unit: "binary" }));
  const property = fc.property(
    fc.uniqueArray(name, { maxLength: 40 }),
    fc.constantFrom(...CASINGS),
    (names, casing) => {
      const given = named(names, casing, "if IF If");
      expect(new Set([...given, "if", "IF", "If"]).size).toBe(names.length + 3);
      expect(named(names.toReversed(), casing, "if IF If").reverse()).toEqual(given);
    },
  );
  fc.assert(property, { seed: 1 });
});
