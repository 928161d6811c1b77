import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { playScenario } from "../scenarios/play.ts";
import { check } from "./check.ts";
import { findingMessage } from "./finding.ts";
import { applyFix, silence } from "./fixes.ts";
import { FixTrials } from "./trials.ts";

const DECLARED = {
  blackboard: {
    d: { type: "number", default: 9 },
    e: { type: "number" },
    hp: { type: "number", default: 10, min: 0, max: 10 },
    maxHp: { type: "number", default: 10 },
    range: { type: "number", default: 3, const: true },
    on: { type: "boolean" },
    bell: { type: "flag" },
    mood: { type: "string", default: "calm", options: ["calm", "angry"] },
    pos: { type: "vector" },
    home: { type: "vector", default: [10, 0], const: true },
    foe: { type: "ref" },
  },
  events: { hit: { payload: { damage: "number" } } },
  host: {
    sees: { params: { range: "number" }, returns: "boolean" },
    arrived: { returns: "boolean" },
    gauge: { returns: "number" },
    play: { params: { clip: { type: "string", options: ["walk", "run"] } } },
    walk: { returns: "task" },
  },
  conditions: { near: "3 > d", within: { when: "d < n", params: { n: "number" } } },
};

const graph = (root, keys = {}) => ({ statewood: 1, ...DECLARED, ...keys, root: { id: "Root", ...root } });
/** `state("A", ["B", "d < 3"])` */
const state = (id, ...rest) => ({
  id,
  transitions: rest
    .filter(Array.isArray)
    .map(([to, how]) => ({ to, ...(typeof how === "string" ? { when: how } : how) })),
  ...Object.assign({}, ...rest.filter((each) => !Array.isArray(each))),
});
const of = (...children) => ({ children });
const pair = (there, back, keys = {}) => of(state("A", ["B", there], keys), state("B", ["A", back], keys));
const any = (...arrows) => ({ transitions: state("", ...arrows).transitions });
const timed = { finishWhen: "stateTime > 1" };
const slow = { after: 1 };
const action = (id, keys) => ({ id, kind: "action", ...keys });
const forever = (child) => ({ tree: { id: "Loop", kind: "repeat", child } });

function warningsOf(subject, options) {
  const { findings, problems } = check(subject, options);
  expect(problems).toEqual([]);
  return findings.filter(({ severity, silenced }) => severity === "warning" && !silenced);
}
const brief = (findings) => findings.map(({ code, node }) => `${code} ${node}`).sort();

describe.each([false, true])("with explore %s", (explore) => {
  test.each([
    ["overlapping thresholds", pair("d < 3", "d > 2"), "flicker A"],
    [
      "a finish that skips an arrow",
      of(state("A", ["B", { event: "hit" }], timed), state("B", ["A", slow])),
      "skips-arrow A",
    ],
    ["named conditions", pair("near", "!within(2)"), "flicker A"],
    ["one shared point", pair("d <= 3", "d >= range"), "flicker A"],
    ["a ratio", pair("hp / maxHp < 0.5", "hp / maxHp > 0.25"), "flicker A"],
    ["two variables", pair("d < e + 1", "d > e"), "flicker A"],
    ["a distance", pair("distance(pos, home) < 3", "length(pos - home) > 2"), "flicker A"],
    ["abs", pair("abs(d) < 3", "abs(d) > 2"), "flicker A"],
    ["a chance on the side", pair("d < 3", "d > 2 || chance(dt)"), "flicker A"],
    [
      "a key that lies behind its own door",
      {
        context: { key: false },
        ...of(state("A", ["B", { after: "1 + random()" }], { canExit: "key" }), state("B", { enter: "key = true" })),
      },
      "locked A,unreachable B",
    ],
    ["a toggle", pair("on", "on"), "flicker A"],
    ["refs and text", pair("foe != null", "mood == 'angry'"), "flicker A"],
    ["sight the wrong way round", pair("sees(8)", "!sees(5)"), "flicker A"],
    ["overlap with animations", pair("d < 3", "d > 2", { enter: "play('run')" }), "flicker A"],
    ["a sensed value", { context: { seen: 0 }, sense: "seen = gauge()", ...pair("seen < 3", "seen > 2") }, "flicker A"],
    [
      "a ring of three",
      of(state("A", ["B", "d < 5"]), state("B", ["C", "e > 1"]), state("C", ["A", "d > 4"])),
      "flicker A",
    ],
    [
      "an any-state and a way back",
      { ...any(["B", "hp < 3"]), ...of(state("A"), state("B", ["A", "d > 5"])) },
      "flicker A",
    ],
    [
      "a loop behind an event and a wait",
      of(
        state("S", ["T", { event: "hit", when: "event.damage > 4" }]),
        state("T", ["A", { after: 5 }]),
        ...pair("d < 3", "d > 2").children,
      ),
      "flicker A",
    ],
    [
      "a reactive parent against a transition",
      { reactive: true, ...of(state("A", ["B", "d > 2"], { canEnter: "d < 3" }), state("B")) },
      "flicker A",
    ],
    [
      "scores that favour the other",
      {
        reactive: true,
        select: "utility",
        ...of(state("A", { score: "active('A') ? 1 : 2" }), state("B", { score: 1.5 })),
      },
      "flicker A",
    ],
    [
      "one region of two",
      { parallel: true, ...of(state("L", of(state("X"))), state("R", pair("d < 3", "d > 2"))) },
      "flicker A",
    ],
    [
      "an immediate loop",
      pair({ on: "immediate", when: "d < 3" }, { on: "immediate", when: "d > 2" }),
      "immediate-loop A",
    ],
    ["a wider test first", of(state("A", ["B", "d < 5"], ["B", "near && on"]), state("B")), "shadowed A"],
    ["two tests that cover it", of(state("A", ["B", "d < 5"], ["B", "d >= 5"], ["B", "on"]), state("B")), "shadowed A"],
    ["a shorter wait first", of(state("A", ["B", { after: 1 }], ["B", { after: 2 }]), state("B")), "shadowed A"],
    [
      "an any-state with priority",
      { ...any(["B", { when: "hp < 5", priority: 1 }]), ...of(state("A", ["B", "hp <= 0"]), state("B")) },
      "shadowed A",
    ],
    [
      "an any-state under a holder",
      { ...any(["B", "hp < 5"], ["C", "hp <= 0"]), ...of(state("A"), state("B"), state("C")) },
      "shadowed Root,unreachable C",
    ],
    [
      "a wider test of a payload",
      of(
        state(
          "A",
          ["B", { event: "hit", when: "event.damage > 1" }],
          ["B", { event: "hit", when: "event.damage > 5" }],
        ),
        state("B"),
      ),
      "shadowed A",
    ],
    [
      "any result before a failure",
      of(state("A", ["B", { on: "done" }], ["B", { on: "failure" }], { task: "walk()" }), state("B")),
      "shadowed A",
    ],
    ["a wider event", of(state("A", ["B", { event: "hit" }], ["B", { event: "hit.fire" }]), state("B")), "shadowed A"],
    [
      "an event that every child takes",
      of(
        state("P", ["B", { event: "hit" }], of(state("X", ["Y", { event: "hit" }]), state("Y", ["X", { event: "*" }]))),
        state("B"),
      ),
      "shadowed P,unreachable B",
    ],
    [
      "an event for a state that is left at once",
      of(state("A", ["C", { event: "hit" }], ["B", { on: "immediate" }]), state("B"), state("C")),
      "shadowed A,unreachable C",
    ],
    ["a longer wait first", of(state("A", ["B", { after: 2 }], ["B", { after: 1 }]), state("B")), "preempted A"],
    ["an island", of(state("S"), ...pair(slow, slow).children), "unreachable A,unreachable B"],
    [
      "a count that never gets there",
      {
        context: { n: 0 },
        ...of(
          state("A", ["B", slow], ["C", "n >= 2"]),
          state("B", ["A", { after: 1, do: "n = 0" }], { enter: "n += 1" }),
          state("C"),
        ),
      },
      "unreachable C",
    ],
    [
      "a node after an endless one",
      forever({
        id: "Seq",
        kind: "sequence",
        children: [{ id: "R", kind: "repeat", child: action("X") }, action("Y")],
      }),
      "unreachable Y",
    ],
    [
      "a narrower guard second",
      forever({
        id: "Sel",
        kind: "selector",
        children: [
          { id: "G", kind: "guard", when: "d < 5", child: action("X") },
          { id: "H", kind: "guard", when: "near", child: action("Y") },
        ],
      }),
      "unreachable Y",
    ],
    ...[
      "d < 3 && d > 5",
      "near && !within(4)",
      "hp > 10",
      "mood == 'angery'",
      "on && !on",
      "d < e && e < hp && hp < d",
      "abs(d) < 0",
      "floor(d) == 0.5",
      "round(d) > 2 && round(d) < 3",
      "d % 2 == 3",
      "d % -2 <= -2",
      "distance(pos, home) < 0",
      "mood != 'calm' && mood != 'angry'",
      "d == 1 && d == 2",
      "on || d < 1 && d > 2",
      "stateTime < 0",
      "chance(0)",
      "active('B')",
      "on && !active('Root')",
    ].map((when) => [
      when,
      of(state("A", ["B", { when, every: 1 }], ["B", { event: "hit" }]), state("B")),
      "never-true A",
    ]),
    ["a contradictory canExit", of(state("A", { canExit: "d < 1 && d > 2" })), "locked A"],
    [
      "a canExit that only exit opens",
      {
        context: { done: false },
        ...of(state("A", ["B", "on"], { canExit: "done", exit: "done = true" }), state("B")),
      },
      "locked A,unreachable B",
    ],
    ["a third that never gets a turn", of(state("A", timed), state("B", timed), state("C", timed)), "starved C"],
    [
      "a third after two tasks",
      of(state("A", { task: "walk()" }), state("B", { task: "walk()" }), state("C", { canEnter: "near" })),
      "starved C",
    ],
    [
      "a guard behind a wider one",
      { reactive: true, ...of(state("A", { canEnter: "d < 9" }), state("B", { canEnter: "near" }), state("C")) },
      "starved B",
    ],
    [
      "a step that never finishes",
      { next: "sequence", ...of(state("A"), state("B")) },
      "never-finishes A,unreachable B",
    ],
    [
      "a death that a stun holds off",
      { ...any(["B", "on"], ["C", { when: "hp <= 0", force: true }]), ...of(state("A"), state("B"), state("C")) },
      "held-force Root",
    ],
    ["a clip that is no option", { enter: "play('wlak')" }, "not-an-option Root"],
    ["an event for nobody", { enter: "raise('shout')" }, "unhandled-event Root"],
    [
      "a reactive sequence of tasks",
      forever({
        id: "Seq",
        kind: "sequence",
        reactive: true,
        children: [action("X", { task: "walk()" }), { id: "Y", kind: "wait", seconds: 1 }],
      }),
      "restarts-work Seq",
    ],
    [
      "two regions on one variable",
      { parallel: true, ...of(state("L", { update: "e = 1" }), state("R", { update: "e = 2" })) },
      "shared-write R",
    ],
    ["a clip in one arm of a choice", { enter: "play(on ? 'run' : 'wlak')" }, "not-an-option Root"],
    ["a value in one arm of a choice", { enter: "mood = on ? 'calm' : 'mad'" }, "not-an-option Root"],
    ["a slip that makes a test always true", pair("mood != 'angery'", slow), "not-an-option A"],
    ["a chance that ends an action", forever(action("X", { finishWhen: "chance(0.01)" })), "frame-rate X"],
    [
      "a chance that a reactive selector draws",
      forever({
        id: "Sel",
        kind: "selector",
        reactive: true,
        children: [
          {
            id: "Seq",
            kind: "sequence",
            children: [{ id: "C", kind: "condition", when: "chance(0.01)" }, action("X")],
          },
          action("Y", { task: "walk()" }),
        ],
      }),
      "frame-rate C",
    ],
    [
      "a chance that a reactive state draws",
      { reactive: true, ...of(state("A", { canEnter: "chance(0.01)" }), state("B")) },
      "frame-rate A",
    ],
    [
      "events that raise each other from the spawn",
      pair({ event: "x" }, { event: "x" }, { enter: "raise('x')" }),
      "immediate-loop A",
    ],
    [
      "a listener that raises its own event",
      of(state("A", { listen: [{ event: "x", do: "raise('x')" }] })),
      "immediate-loop A",
    ],
    [
      "a transition that raises its own event",
      of(state("A", ["A", { event: "x", do: "raise('x')" }])),
      "immediate-loop A",
    ],
    ["a chance in every tick", pair("chance(0.01)", slow), "frame-rate A"],

    [
      "a chance with a fallback",
      of(state("A", ["B", { when: "chance(0.3)", after: 1 }], ["C", slow]), state("B"), state("C")),
      "",
    ],
    [
      "a chance that a plain selector draws once",
      forever({
        id: "Sel",
        kind: "selector",
        children: [{ id: "C", kind: "condition", when: "chance(0.3)" }, action("Y", { task: "walk()" })],
      }),
      "",
    ],
    [
      "a look at another region",
      {
        parallel: true,
        ...of(state("L", pair("active('Y')", slow)), state("R", of(state("X", ["Y", "on"]), state("Y")))),
      },
      "",
    ],
    ["hysteresis", pair("d < 3", "d > 5"), ""],
    ["exact opposites", pair("near", "d >= 3"), ""],
    ["hysteresis in sight", pair("sees(5)", "!sees(8)"), ""],
    ["a coin", pair("chance(60 * dt)", "chance(30 * dt)"), ""],
    ["a for", pair("d < 3", { when: "d > 2", for: 0.5 }), ""],
    ["a cooldown", pair("d < 3", "d > 2", { cooldown: 1 }), ""],
    ["a minimum stay", pair("d < 3", "d > 2", { canExit: "stateTime > 0.3" }), ""],
    ["a quick timed loop", pair({ after: 0.02 }, "stateTicks >= 2"), ""],
    ["a flag that toggles", pair("bell", "bell"), ""],
    ["a patrol on one signal", pair("arrived()", "arrived()", { enter: "play('walk')" }), ""],
    ["a patrol between points", pair("distance(pos, home) < 1", "distance(pos, vec(0, 20)) < 1"), ""],
    ["a patrol of tasks", pair({ on: "done" }, { on: "done" }, { task: "walk()" }), ""],
    [
      "a way in that resets its own condition",
      of(state("A", ["B", "on"]), state("B", ["A", "true"], { enter: "on = false" })),
      "",
    ],
    ["a loop that uses something up", pair("hp > 0", "true", { enter: "hp -= 1" }), ""],
    [
      "a final Dead",
      {
        ...any(["Dead", { when: "hp <= 0", priority: 1, force: true }]),
        children: [...pair(slow, slow).children, state("Dead")],
      },
      "",
    ],
    [
      "a Dead that is never left",
      { ...any(["Dead", "hp <= 0"]), ...of(state("A"), state("Dead", { canExit: "false" })) },
      "",
    ],
    ["a narrower test first", of(state("A", ["B", "near"], ["B", "d < 5"]), state("B")), ""],
    [
      "a wider test whose target may refuse",
      of(state("A", ["B", "d < 5"], ["C", "near"]), state("B", { canEnter: "on" }), state("C")),
      "",
    ],
    [
      "a value that the graph takes out of range",
      of(state("A", ["B", "hp < 0"], { update: "hp -= 1" }), state("B")),
      "",
    ],
    ["children in turn", { next: "cycle", ...of(state("A", timed), state("B", timed), state("C", timed)) }, ""],
  ])("%s", (_, root, expected) => {
    const subject = graph(root);
    const warnings = warningsOf(subject, { explore, demonstrate: !explore });
    expect(brief(warnings).join()).toBe(expected);
    for (const { code, scenario } of explore ? [] : warnings) {
      if (!["flicker", "shadowed", "starved", "locked", "held-force", "restarts-work"].includes(code)) continue;
      expect(playScenario({ ...subject, scenarios: [scenario] }, 0)).toEqual({ passed: true });
    }
  });
});

test.each([
  [pair("d < 3", "d > 2"), ["gap"]],
  [pair("d < 3", "!within(2)"), ["gap"]],
  [of(state("A", timed), state("B", timed), state("C", timed, { canEnter: "near" })), ["cycle"]],
  [pair("gauge() < 3", "gauge() > 2"), ["gap"]],
  [pair("arrived()", "hp < 3"), ["unless"]],
  [pair("on", "hp == 5"), ["unless"]],
  [{ ...any(["B", "hp < 3"]), ...of(state("A"), state("B", ["A", "d > 5"])) }, ["unless"]],
  [of(state("A", ["B", "d < 5"], ["B", "near"]), state("B")), ["priority"]],
  [of(state("A", ["B", "d < 5"], ["B", { when: "near", for: 1 }]), state("B")), ["removeTransition"]],
  [of(state("A", ["B", "d < 5"], ["B", "5 > d"]), state("B")), ["removeTransition"]],
  [of(state("A"), state("Secret")), ["connect", "remove"]],
  [pair("chance(0.01)", slow), ["every"]],
])("each fix mends its finding: %#", (root, kinds) => {
  const fixes = new FixTrials(graph(root)).fixesFor(warningsOf(graph(root))[0]);
  expect(fixes.map(({ kind }) => kind)).toEqual(kinds);
  for (const fix of fixes) expect(warningsOf(applyFix(graph(root), fix))).toEqual([]);
});

test.each([
  ["floor(d) == 0.5", "floor(d) ∈ {…, -1, 0, 1, …}"],
  ["d % 2 == 3", "-2 < d % 2 < 2"],
])("%s is never true, and the message says why", (when, limits) => {
  const findings = warningsOf(graph(of(state("A", { finishWhen: when }))));
  expect(findings.map(findingMessage).join()).toContain(`never true, given that ${limits}.`);
});

test.each([
  ["a whole number", pair("floor(d) < 3", "floor(d) > 2")],
  ["a remainder", pair({ when: "d % 2 == -1.5", ...slow }, slow)],
  [
    "an event that may come before an immediate transition's condition holds",
    of(state("A", ["C", { event: "hit", when: "on" }], ["B", { on: "immediate", when: "on" }]), state("B"), state("C")),
  ],
])("%s is not mistaken for a fault", (_, root) => {
  expect(brief(warningsOf(graph(root)))).toEqual([]);
});

test("flicker gives its range, and can be silenced on either state", () => {
  const subject = graph(pair("d < 3", "d > 2"));
  expect(warningsOf(subject).map(findingMessage)).toEqual([
    'A: "A", "B" swap for ever, about every tick, while 2 < d < 3.',
  ]);
  const silenced = silence(subject, "B", "flicker", "It shivers.");
  expect(warningsOf(silenced)).toEqual([]);
  expect(silence(silenced, "B", "flicker", undefined)).toEqual(subject);
});

test("a variant's own fault is a warning, and what it switches off is not", () => {
  const variants = { keen: { values: { range: 6 } }, blind: { values: { range: 0 } } };
  const [only, ...others] = warningsOf(graph(pair("hp < range", "hp > 5"), { variants }), { demonstrate: true });
  expect([only.code, only.variants, only.scenario.variant, others]).toEqual(["flicker", ["keen"], "keen", []]);
});

test("exploring says whether it saw everything, and never calls the unseen impossible", () => {
  expect(check(graph(pair(slow, "on"))).explorations[0].doubts).toEqual([]);
  const far = { context: { n: 0 }, ...of(state("A", ["B", "n > 1e9"], { update: "n += 1" }), state("B")) };
  const { explorations, findings } = check(graph(far), { explore: true });
  expect(explorations[0].doubts).toContain("budget");
  expect(brief(findings.filter(({ node }) => node === "B"))).toEqual(["dead-end B", "not-found B"]);
}, 30_000);

const shipped = readdirSync("public/examples")
  .filter((name) => name.endsWith(".json"))
  .map((name) => `public/examples/${name}`);
test.each([...shipped, "conformance/cases/boss.statewood.json", "conformance/cases/reactive.statewood.json"])(
  "%s draws no warning",
  (path) => {
    expect(warningsOf(JSON.parse(readFileSync(path, "utf8"))).map(findingMessage)).toEqual([]);
  },
  30_000,
);

test("a task is taken to skip an arrow only if its preview ends it", () => {
  const machine = of(state("A", ["B", { event: "hit" }], { task: "walk()" }), state("B", ["A", slow]));
  const found = (preview) => brief(warningsOf(graph(machine, { host: { walk: { returns: "task", preview } } })));
  expect([undefined, "", "if (taskTime > 1) { finish() }"].map(found)).toEqual([[], [], ["skips-arrow A"]]);
});

test("a chase that finishes while its reason holds bounces back, unless something breaks the loop", () => {
  const chase = (there, back, keys) =>
    brief(warningsOf(graph({ ...of(state("A", ["B", there]), state("B", ["A", back], timed)), ...keys })));
  const lost = { when: "d > 5", for: 2 };
  expect(chase("d < 3", lost)).toEqual(["bounces-back B"]);
  expect(chase("d < 3", lost, { next: "stay" })).toEqual([]);
  expect(chase({ when: "d < 3", after: 1 }, lost)).toEqual([]);
  expect(chase("d < 3", { event: "hit" })).toEqual([]);
});
