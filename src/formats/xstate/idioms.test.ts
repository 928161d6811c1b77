// Small ways of writing a machine, each played beside XState.
import { expect, test, vi } from "vitest";
import * as xstate5 from "xstate";
import * as xstate4 from "xstate4";
import { load } from "../../runtime/load.ts";
import { importFile } from "../registry.ts";
import { realMachine } from "./testing/actors.ts";

// XState 4 recommends an option for each machine.
vi.spyOn(console, "warn").mockImplementation(() => {});

const HEAD = 'import { assign, createMachine, enqueueActions } from "xstate";';
const machineOf = (context: string, actions: string) =>
  `createMachine({ context: ${context}, on: { go: { actions: ${actions} } } })`;
const doing = (actions: string, context = "{ x: 1, y: 0 }") => `export const machine = ${machineOf(context, actions)};`;
const GROW = "assign({ x: ({ context }) => context.x + 1 })";

test.each([
  ["a default for what the context has", doing("assign({ x: ({ context: { x = 9 } }) => x + 1 })")],
  [
    "a helper's default for an argument that is given",
    `const add = (a, b = 100) => a + b; ${doing("assign({ x: ({ context }) => add(1, context.x * 2) + add(0) })")}`,
  ],
  ["the context spread after a field", doing("assign(({ context }) => ({ y: 9, ...context, x: 5 }))")],
  ["a field given twice", doing("assign(({ context }) => ({ ...{ x: 7 }, x: context.x + 1, y: context.x }))")],
  [
    "a random number that is used twice",
    doing("assign(() => { const r = Math.random(); return { x: r - r, y: r === r ? 1 : 2 }; })"),
  ],
  [
    "a random number that is tested twice",
    doing("assign(() => { const r = Math.random(); if (r < 2) return { x: r - r }; return {}; })"),
  ],
  [
    "an early return",
    doing(`assign(({ context }) => {
      if (context.x > 2) return context;
      if (context.y) { const x = context.x + 5; return { x, y: context.x }; }
      return { x: context.x + 1, y: context.x };
    })`),
  ],
  [
    "items of lists",
    `const STOPS = [4, 5, 6, 7, 8]; ${doing(
      "assign({ x: ({ context }) => context.x + 1, y: ({ context }) => STOPS[context.x] + context.l[context.l.length - 1] })",
      "{ x: 1, y: 0, l: [1, 2] }",
    )}`,
  ],
  [
    "a list that a cast types",
    doing("assign({ l: ({ context, event }) => [...context.l, event.who] })", "{ l: [] as string[] }"),
  ],
  [
    "a constant that a block hides",
    doing("assign({ x: ({ context }) => { const k = 7; if (context.x) { const k = 50; } return k; } })"),
  ],
  ...[
    "enqueue.assign({ x: context.x + 5 }); enqueue.assign({ y: context.x });",
    "enqueue.assign({ x: context.x + 5 }); enqueue.assign({ y: () => context.x });",
    "enqueue.assign({ x: context.x + 5 }); enqueue.assign({ y: ({ context: now }) => now.x * 10 + context.x });",
    "const r = Math.random(); if (r < 0.5) enqueue.assign({ x: context.x + 1 }); if (r >= 0.5) enqueue.assign({ x: context.x + 1 });",
    "if (context.x === 1) return enqueue.assign({ x: 5 }); enqueue.assign({ y: context.y + 1 });",
    "enqueue.assign({ x: context.x + 1 }); if (context.x > 1) { if (context.y) return; } enqueue.assign({ y: context.x });",
  ].map((body) => [body, doing(`enqueueActions(({ context, enqueue }) => { ${body} })`)]),
  [
    "parameters from before the action's own assignments",
    doing('{ type: "both", params: ({ context }) => ({ n: context.x }) }').replace(
      /;$/,
      `.provide({ actions: { both: enqueueActions(({ enqueue }, { n }) => {
        enqueue.assign({ x: n + 1 });
        enqueue.assign({ y: () => n });
      }) } });`,
    ),
  ],
  ["a template", doing(`assign({ s: ({ context, event }) => \`\${context.s}, \${event.who}!\` })`, '{ s: "hi" }')],
  [
    "a function that makes the machine",
    `const make = (x = 10) => ${machineOf("{ x }", GROW)}; export const machine = make(20);`,
  ],
  [
    "version 4's context in withConfig",
    doing("assign({ x: (ctx) => ctx.x + 1 })").replace(/;$/, ".withConfig({}, { x: 5, y: 6 });"),
  ],
])("%s", async (_, source) => {
  const { graph, problems, version } = await importFile(HEAD + source);
  expect(problems).toEqual([]);
  const actor =
    version?.chosen === "4"
      ? xstate4.interpret(realMachine(HEAD + source, xstate4)).start()
      : xstate5.createActor(realMachine(HEAD + source, xstate5)).start();
  const agent = load(graph).spawn();
  const payload = graph?.events ? { who: "orc" } : undefined;
  for (let step = 0; step < 3; step++) {
    actor.send({ type: "go", ...payload });
    agent.send("go", payload);
    agent.tick(0);
    expect({ ...agent.blackboard }).toEqual(actor.getSnapshot().context);
  }
});

test.each([
  ["xstate-value", doing("assign({ x: ({ event: { n = 2 } }) => n })")],
  ["xstate-value", doing("assign({ x: ({ context }) => context.l[7] ?? 3 })", "{ x: 0, l: [1] }")],
  ["xstate-value", `const seed = Math.random(); ${doing("assign({ x: () => seed })")}`],
  ...["world.n++", "delete world.n", "world.l.pop()"].map((change) => [
    "xstate-change",
    `const world = { n: 0, l: [1] }; export const step = () => ${change}; ${doing("assign({ x: () => world.n })")}`,
  ]),
  ...["(c) => { c.x = 4; }", "({ context }) => { context.血量 -= 1; }", "({ context }) => context.l.push(2)"].map(
    (action) => ["xstate-action", doing('"own"').replace(/;$/, `.provide({ actions: { own: ${action} } });`)],
  ),
  [
    "xstate-guard",
    "createMachine({ on: { go: { guard: () => { const r = Math.random(); return r > 0.2 && r < 0.4; } } } })",
  ],
  [
    "xstate-lost-event",
    `createMachine({ context: { x: 0 }, initial: "a", states: {
      a: { on: { go: "b" } }, b: { always: "c" }, c: { entry: assign({ x: ({ event }) => event.n }) },
    } })`,
  ],
])("what a graph would do otherwise is reported as %s: %s", async (code, source) => {
  expect((await importFile(HEAD + source)).problems.map((each) => each.code)).toEqual([code]);
});

test("a default stands in for the input", async () => {
  const { graph, problems } = await importFile(doing(GROW, "({ input: { x = 4 } }) => ({ x })"));
  expect([problems, graph?.blackboard]).toEqual([[], { x: { type: "number", default: 4 } }]);
});

test.each([
  "{ a: 1, b: ({ context }) => context.a }",
  "{ b: ({ context }) => (context.n > 0 ? context.n : context.a) }",
])("null is passed on by %s", async (change) => {
  const context = "{ a: null as number | null, b: null as number | null, n: 0 }";
  const { graph, problems } = await importFile(doing(`[assign({ b: 3 }), assign(${change})]`, context));
  const agent = load(graph).spawn();
  agent.send("go");
  agent.tick(0);
  expect([problems, agent.blackboard.b_is_set]).toEqual([[], false]);
});

test.each([
  ["{ p: { a: 5 } }", [5, 0, 0]],
  ["{ p: {} }", [0, 0, 0]],
  ["{ p: ({ context }) => ({ a: context.p.b, q: context.p.q }) }", [2, 0, 3]],
  ["{ p: ({ context }) => ({ ...context.p, a: 5 }) }", [5, 2, 3]],
  ["({ context }) => ({ p: { ...context.p, q: {} } })", [1, 2, 0]],
  ["({ context }) => ({ p: { b: 7, ...context.p } })", [1, 2, 3]],
])("an object replaces the old one whole in %s", async (change, values) => {
  const { graph, problems } = await importFile(doing(`assign(${change})`, "{ p: { a: 1, b: 2, q: { c: 3 } } }"));
  const agent = load(graph).spawn();
  agent.send("go");
  agent.tick(0);
  expect(problems.filter(({ code }) => code !== "import-renamed")).toEqual([]);
  expect(Object.values({ ...agent.blackboard })).toEqual(values);
});
