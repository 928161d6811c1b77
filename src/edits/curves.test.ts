import { expect, test } from "vitest";
import {
  addPoint,
  CURVE_PRESETS,
  firstCurve,
  flipCurve,
  isRising,
  movePoint,
  pointBeside,
  presetCurve,
  rangeOf,
  stretch,
} from "./curves.ts";

const points = (text) => text.split(" ").map((point) => point.split(",").map(Number));
const HILL = points("0,0 5,1 10,0");

test.each([
  ["between its neighbours goes where it is put", [7.25, 0.5], "0,0 7.25,0.5 10,0"],
  ["onto a neighbour stops short of it", [10, 0.5], "0,0 9.9,0.5 10,0"],
  ["past a neighbour stops short of it", [-3, 2], "0,0 0.1,2 10,0"],
])("a point that is moved %s", (_, to, expected) => {
  expect(movePoint(HILL, 1, to, 0.1)).toEqual(points(expected));
});

test("a point with no room between its neighbours moves only up and down", () => {
  expect(movePoint(points("0,0 0.01,1 0.02,0"), 1, [5, 0.5], 0.1)).toEqual(points("0,0 0.01,0.5 0.02,0"));
});

test("a new point goes in order, and replaces one with its x", () => {
  expect(addPoint(HILL, [2, 2])).toEqual(points("0,0 2,2 5,1 10,0"));
  expect(addPoint(HILL, [5, 2])).toEqual(points("0,0 5,2 10,0"));
});

test("the point beside another leaves the shape as it is", () => {
  expect([0, 1, 2].map((index) => pointBeside(HILL, index))).toEqual(points("2.5,0.5 7.5,0.5 7.5,0.5"));
  expect([pointBeside([[3, 1]], 0), pointBeside([], -1)]).toEqual(points("4,1 0,0"));
});

test("a range is never empty, and holds the scores from 0 to 1", () => {
  expect(rangeOf([])).toEqual({ x: [0, 1], y: [0, 1] });
  expect(rangeOf([[1e20, 3]])).toEqual({ x: [1e20, 2e20], y: [0, 3] });
});

test("stretching one axis leaves the other's numbers alone", () => {
  const curve = points("0,0.123456789 1,1 3,0");
  expect(stretch(curve, rangeOf(curve), { x: [0, 10], y: [0, 1] })).toEqual(points("0,0.123456789 3.33,1 10,0"));
});

test("stretching keeps points that are very close", () => {
  const curve = points("0,0 0.5,0 0.5000001,1 1,1");
  const stretched = stretch(curve, rangeOf(curve), { x: [0, 2], y: [0, 1] });
  expect(stretched).toEqual(points("0,0 1,0 1.0000002,1 2,1"));
});

test.each(Object.keys(CURVE_PRESETS))("the preset %s fills any range, with rising x", (preset) => {
  for (const x of points("0,1 -7,12.5 0.001,0.002 1000000,1000001")) {
    const curve = presetCurve(preset, { x, y: [-1, 3] });
    expect(isRising(curve)).toBe(true);
    expect(curve).toHaveLength(CURVE_PRESETS[preset].length);
    expect(rangeOf(curve)).toEqual({ x, y: [-1, 3] });
  }
});

test("a curve that is flipped twice is as it was", () => {
  const curve = presetCurve("s", { x: [0, 10], y: [0, 1] });
  const flipped = flipCurve(curve, rangeOf(curve));
  expect(flipped[1]).toEqual([1, 0.972]);
  expect(flipCurve(flipped, rangeOf(curve))).toEqual(curve);
});

test.each([
  [[], "0,1 10,0"],
  [[0, Infinity], "0,1 10,0"],
  [[12, 87], "0,1 90,0"],
  [[-0.25, 0.31], "-0.3,1 0.4,0"],
])("a new curve for the values %j is %s", (values, expected) => {
  expect(firstCurve(values)).toEqual(points(expected));
});
