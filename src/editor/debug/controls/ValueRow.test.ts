import { expect, test } from "vitest";
import { sliderRange } from "./ValueRow.tsx";

test("a slider keeps the declared ends, and guesses the others so that the usual value fits", () => {
  expect(sliderRange({ min: 2, max: 7 }, 3)).toEqual({ min: 2, max: 7 });
  expect(sliderRange({}, 40)).toEqual({ min: 0, max: 100 });
  expect([10, 100, 120].map((usual) => sliderRange({}, usual).max)).toEqual([20, 200, 500]);
  expect(sliderRange({}, 0.3)).toEqual({ min: 0, max: 1 });
  expect(sliderRange({}, -3)).toEqual({ min: -10, max: 10 });
  expect(sliderRange({ max: -5 }, 0)).toEqual({ min: -15, max: -5 });
  expect(sliderRange({ min: 50 }, 0)).toEqual({ min: 50, max: 60 });
});
