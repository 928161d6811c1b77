import { expect, test } from "vitest";
import { freePlace } from "./pen.ts";

const plate = (x, y) => ({ x, y, width: 40, height: 16 });

test("a plate stays where it is wanted if that is free", () => {
  expect(freePlace(plate(0, 100), [plate(40, 100), plate(0, 116)])).toEqual(plate(0, 100));
});

test("plates in one place are stacked, and those past the third are left out", () => {
  const taken = [];
  for (let count = 0; count < 5; count++) taken.push(freePlace(plate(count, 100), taken.filter(Boolean)));
  expect(taken.map((each) => each?.y)).toEqual([100, 83, 66, undefined, undefined]);
});

test("a plate never rises off the floor", () => {
  expect(freePlace(plate(0, 5), [plate(10, 2)])).toBeUndefined();
});
