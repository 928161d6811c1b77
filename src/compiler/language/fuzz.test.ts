import { expect, test } from "vitest";
import { load } from "../../runtime/load.ts";
import { Dice } from "../../runtime/testing/dice.ts";
import { compile } from "../plan/compile.ts";

const GOOD = {
  when: [
    "hp < 5 && ! ( alert or name == 'x' )",
    "distance ( spot , vec ( 1 , 2 ) ) > route [ hp ] . x ? true : near",
    "- hp % 2 >= max ( 1 , dt )",
  ],
  do: [
    "hp += 1 ; if ( alert ) { log ( name , spot . y ) } else { hp -- }",
    "spot = spot * 2 \n raise ( 'hit' , 3 )",
    "name = name + 'a' ; finish ( )",
  ],
};
const PIECES = [
  ...Object.values(GOOD).flatMap((texts) => texts.flatMap((text) => text.split(" "))),
  ...[
    "'",
    '"',
    "\\",
    "`",
    "$",
    "/*",
    "//",
    "===",
    "1e999",
    ".5.",
    "\0",
    "\u2028",
    "\ud800",
    "😀",
    "血量",
    "null",
    "event",
    "__proto__",
    "constructor",
  ],
];

function graphWith(key, text) {
  const types = { hp: "number", alert: "boolean", name: "string", spot: "vector", route: "vector[]" };
  return {
    statewood: 1,
    blackboard: Object.fromEntries(Object.entries(types).map(([name, type]) => [name, { type }])),
    events: { hit: { payload: { damage: "number" } } },
    conditions: { near: "hp > 1" },
    root: { id: "Root", children: [{ id: "A", transitions: [{ to: "B", [key]: text }] }, { id: "B" }] },
  };
}

test("damaged code is refused with its place, or runs alike interpreted and generated", () => {
  let ran = 0;
  for (let seed = 0; seed < 6000; seed++) {
    const dice = new Dice(seed);
    const key = dice.pick(["when", "do"]);
    const pieces = dice.pick(GOOD[key]).split(" ");
    for (let count = dice.between(1, 2); count > 0; count--)
      pieces.splice(dice.between(0, pieces.length), dice.between(0, 2), ...dice.several(0, 2, () => dice.pick(PIECES)));
    const text = pieces.join(dice.pick([" ", " ", ""]));
    const graph = graphWith(key, text);
    const { plan, problems } = compile(graph);
    if (!plan) {
      expect(problems[0].place, text).toMatchObject({ node: "A", path: ["transitions", 0, key] });
      continue;
    }
    const [interpreted, generated] = [true, false].map((interpret) => {
      const agent = load(graph, { interpret }).spawn();
      agent.tick(0.1);
      return [agent.leaves, agent.blackboard.hp, agent.blackboard.name, agent.blackboard.spot];
    });
    expect(generated, text).toEqual(interpreted);
    ran++;
  }
  expect(ran).toBeGreaterThan(200);
});

test.each(["(", "!", "-", "route[", "abs(", "alert?1:", "if(alert){", "hp+", "'", "spot."])(
  "%s without end is refused",
  (piece) => {
    for (const key of ["when", "do"]) {
      for (const length of [9_000, 1_000_000]) {
        expect(compile(graphWith(key, piece.repeat(length / piece.length))).problems[0].severity).toBe("error");
      }
    }
  },
);
