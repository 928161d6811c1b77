import { expect, test } from "vitest";
import { problemPlace } from "../../text/problems.ts";
import { beforeAndAfter } from "./wording.ts";

test("a change is worded as the inspector is, and the user's own names stay as they are", () => {
  expect(problemPlace({ node: "Flee", path: ["canEnter"] })).toBe("Flee › Can start when");
  expect(problemPlace({ node: "Flee", path: ["transitions", 0, "after"] })).toBe("Flee › transition 1 › Not before");
  expect(problemPlace({ path: ["blackboard", "min", "min"] })).toBe("Blackboard › min › Lowest");
  expect(problemPlace({ node: "Flee", path: ["constructor"] })).toBe("Flee › constructor");

  const sides = (path, before, after) =>
    beforeAndAfter({
      kind: "changed",
      place: { node: path[0] === "select" ? "Root" : undefined, path },
      before,
      after,
    });
  expect(sides(["select"], "first", "utility")).toEqual(["The first that can", "The highest score"]);
  expect(sides(["blackboard", "hp"], undefined, { type: "number", default: 3 })[1]).toBe("Type: number, Starts as: 3");
});
