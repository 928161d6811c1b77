import { expect, test } from "vitest";
import { trailsOf } from "./PathBar.tsx";

const split = (texts) => texts.map((text) => text.split(" "));
const trails = (paths, treePaths) => trailsOf(split(paths), split(treePaths)).map((trail) => trail.join(" "));

test("a leaf's trail goes on into its tree, and parts where a parallel does", () => {
  expect(trails(["Root Legs Walk", "Root Arms"], ["Walk Both Step", "Walk Both Hum"])).toEqual([
    "Root Legs Walk Both Step",
    "Hum",
    "Arms",
  ]);
});

test("a parent's tree has a trail of its own, which starts at that parent", () => {
  expect(trails(["Root Combat Chase"], ["Combat Loop Taunt"])).toEqual(["Root Combat Chase", "Combat Loop Taunt"]);
});
