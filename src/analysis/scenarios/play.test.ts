import { describe, expect, test, vi } from "vitest";
import { playScenario, scenarioPlayer } from "./play.ts";
import { describeFailure } from "./verdict.ts";

const GRAPH = {
  statewood: 1,
  blackboard: {
    hp: { type: "number", default: 10 },
    speed: { type: "number", const: true },
    spot: { type: "vector" },
    foe: { type: "ref" },
  },
  events: { hit: { payload: { damage: "number" } } },
  host: {
    canSee: { params: { range: "number" }, returns: "boolean", preview: "range > 100" },
    holder: { params: { at: "vector", kind: "string" }, returns: "ref", preview: "foe" },
    shout: { preview: "log('hey')" },
    walk: { returns: "task", preview: "log('walking')" },
  },
  variants: { Frail: { values: { hp: 1 } } },
  root: {
    id: "Root",
    listen: [
      { event: "hit", do: "hp -= event.damage" },
      { event: "look", do: "log(canSee(8), canSee(200))" },
      { event: "who", do: "log(holder(spot, 'a(b)') == null)" },
      { event: "shout", do: "shout()" },
      { event: "clock", do: "log(tick, time, hp)" },
      { event: "roll", do: "log(random())" },
    ],
    children: [
      {
        id: "Idle",
        transitions: [
          { event: "go", to: "Walk" },
          { event: "spin", to: "Spin" },
        ],
      },
      { id: "Walk", enter: "log('off')", exit: "log('there')", task: "walk()" },
      { id: "Spin", transitions: [{ on: "immediate", to: "Spin" }] },
    ],
  },
};

const play = (steps, keys = {}, options = {}) =>
  playScenario({ ...GRAPH, scenarios: [{ ...keys, steps }] }, 0, options);

function report(steps, keys) {
  const verdict = play(steps, keys);
  return verdict.passed ? "passed" : describeFailure(verdict).join("\n");
}

const logs = (send, ...log) => ({ send: [send], expect: { log } });

describe("playing", () => {
  test("dt is 1/60 and the seed 1 unless given, and a step's dt is for that step alone", () => {
    expect(report([logs("clock", `1 ${1 / 60} 10`), logs("roll", "0.6270739405881613")])).toBe("passed");
    expect(report([{ dt: 2, ticks: 2 }, logs("clock", "3 4.5 10")], { dt: 0.5 })).toBe("passed");
    expect(play([logs("roll", "0.6270739405881613")], { seed: 2 }).passed).toBe(false);
  });

  test("set comes before send, and with no ticks an event waits", () => {
    const hit = { name: "hit", payload: { damage: 2 } };
    const steps = [{ set: { hp: 5 }, send: [hit], ticks: 0, expect: { blackboard: { hp: 5 } } }];
    expect(report([...steps, { expect: { blackboard: { hp: 3 } } }])).toBe("passed");
  });

  test("starts from the variant, then the scenario's own values, const ones too", () => {
    const steps = [{ expect: { blackboard: { hp: 1, speed: 4 } } }];
    expect(report(steps, { variant: "Frail", blackboard: { speed: 4 } })).toBe("passed");
  });

  test("stop comes before the ticks, and a step's log starts after the previous step, checked or not", () => {
    const last = { stop: true, expect: { log: ["there"], leaves: [], status: "stopped" } };
    expect(report([{ send: ["go"] }, last])).toBe("passed");
  });

  test("numbers match within 1e-9, in vectors too, and z may be left out", () => {
    const set = { hp: 0.3, spot: [1, 2] };
    expect(report([{ set, expect: { blackboard: { hp: 0.3 + 9e-10, spot: [1 + 9e-10, 2] } } }])).toBe("passed");
    expect(play([{ set, expect: { blackboard: { hp: 0.3 + 2e-9 } } }]).passed).toBe(false);
    expect(play([{ set, expect: { blackboard: { spot: [1, 2, 1] } } }]).passed).toBe(false);
  });

  test("a player opens links once a variant, and its scenarios share nothing else", () => {
    const steps = [{ expect: { blackboard: { alarm: 1 } } }];
    const graph = {
      statewood: 1,
      blackboard: { alarm: { type: "number", shared: true } },
      variants: { Same: {} },
      root: { id: "Root", update: "alarm++", link: "in" },
      scenarios: [{ steps }, { steps, variant: "Same" }, { steps }],
    };
    const links = vi.fn(() => ({ statewood: 1, root: { id: "In" } }));
    expect([0, 1, 2].map(scenarioPlayer(graph, { links }))).toEqual(Array(3).fill({ passed: true }));
    expect(links).toHaveBeenCalledTimes(2);
  });

  test("a trace sees the spawn", () => {
    const entered = [];
    play([{ send: ["go"] }], {}, { trace: (entry) => entry.type === "enter" && entered.push(entry.node) });
    expect(entered).toEqual(["Root", "Idle", "Walk"]);
  });
});

describe("host answers", () => {
  test("hold from then on, and one call wins over the bare name whichever came first", () => {
    const steps = [
      logs("look", "false true"),
      { host: { "canSee( 8.0 )": true }, ...logs("look", "true true") },
      { host: { canSee: false }, ...logs("look", "true false") },
      logs("look", "true false"),
    ];
    expect(report(steps)).toBe("passed");
  });

  test("null is an answer, and arguments are compared as values", () => {
    const steps = [logs("who", "false"), { host: { 'holder([0, 0], "a(b)")': null }, ...logs("who", "true") }];
    expect(report(steps, { blackboard: { foe: "orc" } })).toBe("passed");
  });

  test("replace the previews of tasks, and of functions that return nothing", () => {
    const steps = [
      logs("shout"),
      logs("go", "off"),
      { host: { walk: "failure" }, expect: { log: ["there"], leaves: ["Idle"] } },
    ];
    expect(report(steps, { host: { shout: null, walk: "running" } })).toBe("passed");
  });
});

describe("a failure", () => {
  test("names the first step that differs, and all that differs in it", () => {
    const wrong = { leaves: ["Idle"], blackboard: { hp: 9, speed: 0 }, log: ["off"], status: "success" };
    expect(report([{ ticks: 3 }, { send: ["go"], expect: wrong }, { expect: wrong }]).split("\n")).toEqual([
      "failed at step 2, tick 4",
      "  leaves",
      '    expected ["Idle"]',
      '    but got  ["Walk"]',
      "  blackboard › hp",
      "    expected 9",
      "    but got  10",
      "  log, from line 2",
      '    expected ["off"]',
      '    but got  ["off", "walking"]',
      "  status",
      '    expected "success"',
      '    but got  "running"',
    ]);
  });

  test("shows a long log round its first difference", () => {
    const log = ["off", ...Array(50).fill("walking"), "there"];
    expect(report([{ send: ["go"], ticks: 100, expect: { log } }])).toContain(
      'log, from line 52\n    expected [… 49 more, "walking", "walking", "there"]\n    but got  [… 49 more, "walking",',
    );
  });

  test.each([
    [{ set: { hpp: 1 } }, 'set › hpp: unknown variable "hpp". Did you mean "hp"?'],
    [{ set: { hp: "1" } }, 'expected number, but found "1"'],
    [{ set: { speed: 1 } }, '"speed" is const'],
    [{ expect: { blackboard: { constructor: 1 } } }, 'unknown variable "constructor"'],
    [{ send: [{ name: "hit", payload: { damag: 1 } }] }, 'Did you mean "damage"?'],
    [{ host: { cansee: true } }, 'Did you mean "canSee"?'],
    [{ host: { canSee: 1 } }, "expected boolean"],
    [{ host: { "canSee(far)": true } }, "a call with JSON arguments"],
    [{ host: { "canSee(8": true } }, "a call with JSON arguments"],
    [{ host: { "canSee()": true } }, "takes 1 argument"],
    [{ host: { walk: true } }, 'not one of "running", "success", "failure"'],
    [{ send: ["spin"] }, "looping through"],
  ])("explains %j", (step, cause) => {
    const text = report([{}, step]);
    expect(text).toMatch(/^failed at step 2/);
    expect(text).toContain(cause);
  });

  test.each([
    [[], { variant: "Frial" }, 'Did you mean "Frail"?'],
    [[], { blackboard: { mana: 1 } }, 'unknown variable "mana"'],
    [[{ ticks: -1 }], {}, "too small"],
    [[{ ticks: 1e12 }], {}, "Use 10000000 or less"],
  ])("before any step explains %j %j", (steps, keys, cause) => {
    const text = report(steps, keys);
    expect(text).toMatch(/^failed at the start/);
    expect(text).toContain(cause);
  });
});
