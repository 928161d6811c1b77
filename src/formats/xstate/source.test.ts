import { expect, test } from "vitest";
import * as xstate5 from "xstate";
import * as xstate4 from "xstate4";
import { cases } from "../../common/testing/soak.ts";
import { load } from "../../runtime/load.ts";
import { Dice } from "../../runtime/testing/dice.ts";
import { givenFiles } from "../convert/neighbours.ts";
import { fuzz } from "../convert/testing/fuzz.ts";
import { importFile } from "../registry.ts";
import { importXState } from "./import.ts";
import { leavesOf, realMachine, STEP_MS, steppedClock } from "./testing/actors.ts";
import { randomMachine } from "./testing/random-machine.ts";
import { GUARD_4, GUARD_5 } from "./testing/sources.ts";

const said = ({ problems }) => problems.map(({ code, place }) => `${code} ${place.line}`);

function flattened(context: object, prefix = "") {
  return Object.entries(context).flatMap(([key, value]) =>
    value.constructor === Object ? flattened(value, `${key}_`) : [[prefix + key, value]],
  );
}

test.each([
  ["5", GUARD_5, xstate5, (machine, clock) => xstate5.createActor(machine, { clock }).start()],
  ["4", GUARD_4, xstate4, (machine, clock) => xstate4.interpret(machine, { clock }).start()],
])(
  "source for version %s has the states and the context that it has in XState",
  async (version, source, library, start) => {
    const { graph, problems, version: chosen } = await importFile(source);
    expect([problems.filter(({ code }) => code !== "import-renamed"), graph?.host, chosen?.chosen]).toEqual([
      [],
      undefined,
      version,
    ]);
    const [loaded, machine] = [load(graph), realMachine(source, library)];
    const reached = new Set();
    for (let seed = 0; seed < cases(60, 600); seed++) {
      const [dice, clock, agent] = [new Dice(seed), steppedClock(), loaded.spawn()];
      const actor = start(machine, clock);
      for (let step = 0; step < 40; step++) {
        const { value, context } = actor.getSnapshot();
        expect(agent.leaves.toSorted(), `seed ${seed}, step ${step}`).toEqual(leavesOf(value).toSorted());
        for (const [name, held] of flattened(context))
          expect(agent.blackboard[name], `${name}, seed ${seed}`).toEqual(held);
        for (const leaf of agent.leaves) reached.add(leaf);
        const type = dice.maybe(0.6, () => dice.pick(["HIT", "SEE", "LOSE", "HEAL", "SWAP"]));
        const payload = type === "HIT" ? { amount: dice.between(1, 4), by: dice.pick(["orc", "elf"]) } : undefined;
        if (type) actor.send({ type, ...payload });
        if (type) agent.send(type, payload);
        else if (!clock.advance()) break;
        agent.tick(type ? 0 : STEP_MS / 1000);
      }
    }
    expect(reached.size).toBe(version === "5" ? 6 : 3);
  },
);

test.each(["4", "5"] as const)("a config reads the same from source as from JSON, in version %s", async (version) => {
  for (let seed = 0; seed < 10; seed++) {
    const json = JSON.stringify(randomMachine(seed, version).config, null, 1);
    const { graph } = await importFile(json, { version });
    const unquoted = json.replace(/"(\w+)":/g, "$1:");
    for (const source of [`export default createMachine(${json});`, unquoted, `const config = ${unquoted}`]) {
      expect((await importFile(source, { version })).graph).toEqual(graph);
    }
  }
});

test("what cannot be said is left to the game, and reported on its line", async () => {
  const imported = await importFile(`
    import { sees } from "./senses";
    const Guard = () => <p>{useMachine(machine)}</p>;
    const machine = setup({ guards: { stub: () => true }, actions: { bark: () => dog.bark() } }).createMachine({
      context: { hp: 1, born: Date.now() },
      initial: "a",
      states: {
        a: { on: { go: { guard: sees, target: "b", actions: ["bark", () => play()] } } },
        b: { entry: [assign({ hp: () => roll(6) }), sendParent({ type: "done" })], always: { guard: "stub", target: Mode.c } },
        c: {},
      },
    });`);
  expect(said(imported)).toEqual([
    ...["xstate-first-value 5", "xstate-guard 8", "xstate-action 8"],
    ...["xstate-value 9", "chart-left-out 9", "xstate-assumed-name 9"],
  ]);
  const agent = load(imported.graph, { previews: true, host: { sees: () => true, next_hp: () => 4 } }).spawn();
  agent.send("go");
  agent.tick(0);
  expect([agent.leaves, agent.blackboard.hp, imported.graph.host.bark.note]).toEqual([["c"], 4, "() => dog.bark()"]);
});

test("a number that starts unset is told from 0", async () => {
  const { graph, problems } = await importFile(`interface Context { ammo?: number; last: number | null }
    createMachine({ context: { last: null }, on: {
      fire: { actions: [assign({ ammo: ({ context }) => (context.ammo ?? 2) - 1, last: 0 }), log(({ context }) => \`left \${context.ammo}\`)] },
      drop: { guard: ({ context }) => context.last !== null, actions: assign({ ammo: undefined, last: null }) },
    } });`);
  const log = [];
  const agent = load(graph, { onLog: (line) => log.push(line) }).spawn();
  for (const event of ["fire", "fire", "fire", "drop", "fire"]) agent.send(event);
  agent.tick(0);
  expect([problems, log]).toEqual([[], ["left 1", "left 0", "left -1", "left 1"]]);
});

test("names come from the files that it imports, and one of several machines is chosen", async () => {
  const source = `import { Mode, isLow } from "./mode.js";
    const door = createMachine({ initial: "shut", states: { shut: {} } });
    export function makeLamp() {
      return createMachine({ context: { oil: 0 }, initial: Mode.On, states: { [Mode.On]: { always: { guard: isLow, target: "out" } }, out: {} } });
    }`;
  const other = "export enum Mode { On = 'lit' }\nexport const isLow = ({ context }) => context.oil < 1;";
  const files = givenFiles("lamp.ts", new Map([["mode.ts", other]]));
  const lamp = await importFile(source, { files });
  expect([said(lamp), lamp.main.options, lamp.graph.root.children[0]]).toMatchObject([
    ["xstate-several 4"],
    ["door", "makeLamp"],
    { id: "lit", transitions: [{ when: "oil < 1" }] },
  ]);
  expect((await importFile(source, { files, main: "door" })).graph.root.children).toEqual([{ id: "shut" }]);
});

test("a component's script is read, past an example in a comment, and a later change to a config is reported", async () => {
  const imported = await importFile(`<script lang="ts">
    /**
     * \`\`\`ts
     * createMachine({ states: { z: {} } })
     * \`\`\`
     */
    const states = { a: {} };
    states.b = {};
    const machine = createMachine({ initial: "a", states });
    </script><p>{machine.id}</p>`);
  expect([imported.graph.root.children, said(imported)]).toEqual([[{ id: "a" }], ["xstate-change 8"]]);
});

const doubling = Array.from({ length: 40 }, (_, n) => `const a${n + 1} = { x: a${n}, y: a${n} };`).join("");

test.each([
  ["xstate-syntax 2", "createMachine({\n  states: { a: {} ] });"],
  ["xstate-no-machine 1", 'import { assign } from "xstate";'],
  ["xstate-computed 2", 'import { config } from "pack";\nconst x = 1; createMachine({ states: build(config) });'],
  ["xstate-too-large 1", `const a0 = 1; ${doubling} createMachine({ context: a40 });`],
  ["xstate-too-large 1", "const grow = (n) => ({ a: grow(n + 1) }); createMachine({ states: grow(0) });"],
  ["xstate-too-large 1", "setup({ guards: { a: not('a') } }).createMachine({ on: { go: { guard: 'a' } } });"],
])("source is refused with %s", async (problem, source) => {
  expect(said(await importFile(source))).toEqual([problem]);
});

test(
  "damaged source gives a graph or a message",
  () => fuzz(importXState, [GUARD_4, GUARD_5], cases(300, 3000)),
  60_000,
);
