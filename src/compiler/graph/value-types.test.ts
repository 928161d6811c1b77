import { expect, test } from "vitest";
import {
  defaultValue,
  equalValues,
  fromLiteral,
  holdsRefs,
  isAssignable,
  listType,
  NUMBER,
  parseType,
  printType,
  REF,
  sameType,
  toValue,
  UNKNOWN,
  VALUE_TYPES,
  VECTOR,
} from "./value-types.ts";

test.each(VALUE_TYPES)("%s prints as it is written, holds its default, and fits only itself", (written) => {
  const type = parseType(written);
  expect(printType(type)).toBe(written);
  expect(equalValues(type, fromLiteral(type, defaultValue(type)), defaultValue(type))).toBe(true);
  // An exported module has its own copy of each type.
  const copy = structuredClone(type);
  expect(VALUE_TYPES.filter((other) => isAssignable(copy, parseType(other)))).toEqual([written]);
  expect(VALUE_TYPES.filter((other) => sameType(copy, parseType(other)))).toEqual([written]);
  expect([isAssignable(type, UNKNOWN), isAssignable(UNKNOWN, type)]).toEqual([true, true]);
});

test.each(["", "task", "unknown", "1st", "[]", "task[]", "map<number, number>"])("%j is no type", (written) => {
  expect(parseType(written)).toEqual(UNKNOWN);
});

test.each(["constructor", "Number"])("%j can only be a declared type", (name) => {
  expect(parseType(name)).toEqual({ kind: "ref", name });
});

test("what holds for an element holds at any depth of lists", () => {
  const [paths, teams] = [listType(listType(VECTOR)), listType(listType(REF))];
  expect(toValue(paths, [[{ x: 1, y: 2 }]])).toEqual([[[1, 2, 0]]]);
  expect(equalValues(paths, [[[1, 2, 0]]], [[[1, 2, 0]]])).toBe(true);
  expect([holdsRefs(paths), holdsRefs(teams)]).toEqual([false, true]);
  expect(fromLiteral(teams, [["wolf", null]])).toEqual([["wolf", null]]);
  expect(fromLiteral(teams, [[3]])).toBeUndefined();
});

test("a ref equals only itself, even if it is an array, and NaN equals nothing", () => {
  const ref = [1];
  expect(equalValues(listType(REF), [ref], [ref])).toBe(true);
  expect(equalValues(listType(REF), [ref], [[1]])).toBe(false);
  expect(equalValues(listType(NUMBER), [Number.NaN], [Number.NaN])).toBe(false);
});
