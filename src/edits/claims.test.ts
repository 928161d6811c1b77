import { expect, test } from "vitest";
import { rename } from "../analysis/names/rename.ts";
import { playScenario } from "../analysis/scenarios/play.ts";
import { changeClaim, chooseClaim } from "./claims.ts";
import { extract } from "./extract.ts";
import { ungroup } from "./ungroup.ts";

const HIDE = { id: "Hide", claim: { name: "cover", key: "near", as: "spot" } };
const ARCHER = {
  statewood: 2,
  blackboard: {
    near: { type: "ref", default: "rock" },
    spot: { type: "ref" },
    room: { type: "number", const: true, default: 1 },
  },
  claims: { cover: { limit: "room" }, turn: { limit: 1 } },
  root: {
    id: "Root",
    children: [
      { id: "Fight", claim: "turn", reactive: true, children: [HIDE, { id: "Run", canEnter: "taken('cover', near)" }] },
    ],
  },
  scenarios: [
    {
      others: { cover: { rock: 1 } },
      steps: [
        { expect: { leaves: ["Run"] } },
        { others: { cover: 0 }, expect: { leaves: ["Hide"], blackboard: { spot: "rock" } } },
      ],
    },
  ],
};

test.each([
  ["claim", "cover"],
  ["variable", "spot"],
  ["variable", "near"],
  ["variable", "room"],
])("renaming the %s %s follows it everywhere", (kind, name) => {
  const renamed = rename(ARCHER, { kind, name }, "other");
  expect(JSON.stringify(renamed)).not.toContain(name);
  expect(playScenario(renamed, 0)).toEqual({ passed: true });
});

test("an extracted graph declares the claims that it uses, and runs the same", () => {
  const { file, link, refusal } = extract(ARCHER, ARCHER, "Fight");
  expect([refusal, file.graphs[link].claims]).toEqual([undefined, { cover: { limit: "room" } }]);
  expect(Object.keys(file.graphs[link].blackboard)).toEqual(["near", "spot", "room"]);
  expect(playScenario(file, 0)).toEqual({ passed: true });
});

test("a state that holds a claim cannot be ungrouped", () => {
  expect(ungroup(ARCHER, ARCHER, "Fight").refusal).toMatchObject({ reason: "ownWork", name: "claim" });
});

test("a claim is written as its name until it has a key, and a new name is declared", () => {
  const at = { node: "Hide", path: [] };
  const claimIn = (graph) => graph.root.children[0].children[0].claim;
  const plain = changeClaim(ARCHER, at, { key: undefined });
  expect([claimIn(plain), claimIn(changeClaim(plain, at, { key: "1" }))]).toEqual([
    "cover",
    { name: "cover", key: "1" },
  ]);
  expect(chooseClaim(plain, plain, at, "door").claims).toEqual({ ...ARCHER.claims, door: { limit: 1 } });
  expect(chooseClaim(plain, plain, at, "cover").claims).toEqual(ARCHER.claims);
});
