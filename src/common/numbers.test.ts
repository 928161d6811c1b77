import fc from "fast-check";
import { expect, test } from "vitest";
import { roundFaithfully } from "./numbers.ts";

test.each([
  [1.23456, [], 1.23],
  [4.999, [], 4.999],
  [3.0000000000000013, [], 3],
  [3.0000000000000013, [3], 3.0000000000000013],
  [0.125, [0.125], 0.125],
  [1.229, [1.231], 1.229],
])("%d, beside %j, is rounded to %d", (value, landmarks, rounded) => {
  expect(roundFaithfully(value, 2, landmarks)).toBe(rounded);
});

test("two numbers that are rounded beside each other keep their order", () => {
  const number = fc.double({ min: -1000, max: 1000, noNaN: true });
  fc.assert(
    fc.property(number, fc.integer({ min: 1, max: 12 }), (low, closeness) => {
      const high = low + 10 ** -closeness;
      expect(roundFaithfully(low, 2, [high])).toBeLessThan(roundFaithfully(high, 2, [low]));
    }),
    { seed: 1, numRuns: 2000 },
  );
});
