import { expect, test } from "vitest";
import { forGame } from "../../formats/statewood/game.ts";
import { createSquad, type KeptTrace, keepTrace, load } from "../../runtime/index.ts";
import { createSandbox } from "../testing/sandbox.ts";

const sandbox = createSandbox();

/** It is meant to flee at 3 health or less. */
function guard({ flees = "<", hp = "hp", Fight = "Fight", blow = 5 } = {}) {
  const was = (name, old) => name !== old && { formerly: [old] };
  return {
    statewood: 2,
    blackboard: { [hp]: { type: "number", default: 9, ...was(hp, "hp") } },
    host: { canSee: { returns: "boolean" }, strike: { params: [{ name: "power", type: "number" }] } },
    invariants: { "the weak do not fight": { when: `${hp} <= 3`, then: `not active('${Fight}')`, within: 0.25 } },
    root: {
      id: "Guard",
      children: [
        { id: "Patrol", transitions: [{ to: Fight, when: "canSee()" }] },
        {
          id: Fight,
          ...was(Fight, "Fight"),
          enter: `strike(${blow})`,
          transitions: [
            { to: "Flee", when: `${hp} ${flees} 3` },
            { to: "Patrol", event: "lost" },
          ],
        },
        { id: "Flee" },
      ],
    },
  };
}
const MENDED = guard({ flees: "<=", hp: "life", Fight: "Duel" });

/** The guard fights from tick 5 to 12, and again from 20. At 30 it is badly hurt. */
function traceOf(graph, keptFrom = 0) {
  let tick = 0;
  const agent = load(graph, { host: { canSee: () => tick === 5 || tick === 20, strike() {} } }).spawn();
  let kept: KeptTrace;
  while (tick < 40) {
    if (tick++ === keptFrom) kept = keepTrace(agent);
    if (tick === 12) agent.send("lost");
    if (tick === 30) agent.blackboard.hp = 3;
    agent.tick(0.125);
  }
  return kept.write();
}

test("a replay that diverges says where, and leaves out the ticks that it does not know", () => {
  sandbox.save({ "t.json": traceOf(guard()).replace('["set","hp",3]', '["set","hp",4]') });
  const { status, stdout, stderr } = sandbox.run("replay t.json");
  expect([status, stdout.trim().split("\n").slice(-2)]).toEqual([
    1,
    ["   12  Patrol", "ticks 17 to 40 are left out: the replay diverges"],
  ]);
  expect(stderr).toContain("the replay diverges from the game at tick 32: the agent is not in the state");
});

test("prints each change of a run, and its broken invariants", () => {
  sandbox.save({ "t.json": traceOf(guard()) });
  const { status, stdout } = sandbox.run("replay t.json");
  expect(stdout.split("\n").slice(0, 8)).toEqual([
    "40 ticks, from 0 to 40",
    "    0  Patrol  hp=9",
    "    5  Fight",
    "   12  Patrol",
    "   20  Fight",
    "   30  Fight  hp=3",
    "   40  Fight",
    'invariant "the weak do not fight" is broken at tick 32',
  ]);
  expect(status).toBe(0);
});

test("on another graph it follows renames, and names the first tick that differs", () => {
  const renamed = guard({ hp: "life", Fight: "Duel" });
  sandbox.save({
    "t.json": traceOf(forGame(guard())),
    "m.json": MENDED,
    "r.json": renamed,
    "b.json": guard({ blow: 7 }),
  });
  const mended = sandbox.run("replay t.json --graph m.json");
  expect(mended.stdout).toContain(
    "tick 30 is the first that differs, in the active states\n  in the trace: Fight\n  on m.json: Flee",
  );
  expect(mended.status).toBe(1);
  expect(sandbox.run("replay t.json --graph r.json")).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("no difference"),
  });
  expect(sandbox.run("replay t.json --graph b.json").stdout).toMatch(
    /^tick 5 .*\n.*strike\(5\)\n.*strike\(7\)\nin the trace:\n {2}invariant/,
  );
});

test.each([
  [0, /^$/],
  [8, /spawns an agent with the blackboard of tick 8, where the trace starts/],
])("the scenario of a trace from tick %i passes with the mend, and fails without it", (from, note) => {
  sandbox.save({ "t.json": traceOf(forGame(guard()), from), "m.json": MENDED });
  const { status, stdout, stderr } = sandbox.run("replay t.json --graph m.json --to-scenario");
  expect([status, stderr]).toEqual([0, expect.stringMatching(note)]);
  const scenarios = [JSON.parse(stdout)];
  const undone = { ...guard({ hp: "life", Fight: "Duel" }), invariants: undefined };
  sandbox.save({ "m.json": { ...MENDED, scenarios }, "u.json": { ...undone, scenarios } });
  expect([sandbox.run("test m.json").status, sandbox.run("test u.json").status]).toEqual([0, 1]);
});

test("says so if a scenario cannot reach the difference", () => {
  sandbox.save({ "t.json": traceOf(guard(), 25), "m.json": MENDED });
  expect(sandbox.run("replay t.json --graph m.json --to-scenario").stderr).toContain("does not guard the mend");
});

test("a damaged trace names the place and the cause", () => {
  const text = traceOf(guard());
  sandbox.save({ "cut.json": text.slice(0, -200), "bad.json": text.replace('["send"', '["sned"'), "g.json": guard() });
  const failure = (stderr) => ({ status: 1, stderr: expect.stringContaining(stderr) });
  expect(sandbox.run("replay cut.json")).toMatchObject(failure("cut.json:6: error: The file is cut off"));
  expect(sandbox.run("replay bad.json")).toMatchObject(
    failure('An input after tick 10 cannot be read: ["sned","lost"] has no valid "kind"'),
  );
  expect(sandbox.run("replay g.json")).toMatchObject(failure("g.json is not a trace"));
});

test("a squad's trace has those that join, and those that left within its seconds, on one clock", () => {
  const loaded = load(guard(), { host: { canSee: () => true, strike() {} } });
  const squad = createSquad();
  const join = (name) => loaded.spawn({ squad, owner: { name } });
  const members = [join("Ann"), join("Early"), join("Late")];
  const kept = keepTrace(squad, { seconds: 2 });
  for (let tick = 1; tick <= 40; tick++) {
    if (tick === 3 || tick === 35) members.splice(1, 1)[0].stop();
    if (tick === 21) members.push(join("Ann"));
    if (tick === 30) members.at(-1).blackboard.hp = 3;
    for (const member of members) member.tick(0.125);
  }
  sandbox.save({ "s.json": kept.write(), "m.json": MENDED });
  expect(sandbox.run("replay s.json").stdout.match(/^.*ticks, .*/gm)).toEqual([
    "Ann: 40 ticks, from 0 to 40",
    "Late: 34 ticks, from 0 to 34",
    "Ann #2: 20 ticks, from 20 to 40",
  ]);
  expect(sandbox.run("replay s.json --graph m.json").stdout).toMatch(/^Ann #2: tick 30 is the first/);
  expect(sandbox.run("replay s.json --member Bob").stderr).toContain('Its members are "Ann", "Late", "Ann #2".');
});

function sentry({ hp = 3, enter = "strike(1)", initial = "Idle", hard = 4, ...more } = {}) {
  return {
    statewood: 2,
    blackboard: { hp: { type: "number", default: hp }, ammo: { type: "number" } },
    host: guard().host,
    variants: { Hard: { values: { hp: hard } } },
    root: {
      id: "Sentry",
      enter,
      initial,
      children: [{ id: "Idle", transitions: [{ to: "Attack", when: "hp > 5" }] }, { id: "Attack" }],
    },
    ...more,
  };
}

function sentryTrace(graph, { variant = undefined, before = (_agent) => {} } = {}) {
  const agent = load(graph, { variant, host: { canSee: () => true, strike() {} } }).spawn();
  before(agent);
  const kept = keepTrace(agent);
  for (let tick = 0; tick < 5; tick++) agent.tick(1);
  return kept.write();
}

test.each([
  [{ hp: 9 }, "hp"],
  [{ hard: 9 }, "hp", "Hard"],
  [{ enter: "strike(1); ammo = 2" }, "ammo"],
  [{ enter: "strike(2)" }, "the calls of the game"],
  [{ initial: "Attack" }, "the active states"],
])("sees the mend %j, which acts at the spawn", (mend, subject, variant = undefined) => {
  sandbox.save({ "t.json": sentryTrace(sentry(), { variant }), "m.json": sentry(mend) });
  const { status, stdout, stderr } = sandbox.run("replay t.json --graph m.json");
  expect([status, stdout.split("\n")[0], stderr]).toEqual([1, `tick 0 is the first that differs, in ${subject}`, ""]);
});

test("a scenario guards a mend that acts at the spawn", () => {
  sandbox.save({ "t.json": sentryTrace(sentry()), "m.json": sentry({ hp: 9 }) });
  const { stdout, stderr } = sandbox.run("replay t.json --graph m.json --to-scenario");
  const scenarios = [JSON.parse(stdout)];
  sandbox.save({ "m.json": sentry({ hp: 9, scenarios }), "u.json": sentry({ scenarios }) });
  expect([stderr, sandbox.run("test m.json").status, sandbox.run("test u.json").status]).toEqual(["", 0, 1]);
});

test.each([
  ["starts at tick 1, after the spawn. Not compared", (agent) => agent.tick(1)],
  ["lacks what the game answered or did at the spawn. Not compared", (agent) => agent.goTo("Attack")],
  [
    "first values are not compared: hp",
    (agent) => {
      agent.blackboard.hp = 1;
      agent.send("noise");
    },
  ],
])("says what it cannot compare: %s", (note, before) => {
  sandbox.save({ "t.json": sentryTrace(sentry(), { before }), "m.json": sentry({ hp: 9 }) });
  expect(sandbox.run("replay t.json --graph m.json")).toMatchObject({
    status: 0,
    stderr: expect.stringContaining(note),
  });
});

test("says that the trace asks for a variant which the file lacks", () => {
  sandbox.save({ "t.json": sentryTrace(sentry(), { variant: "Hard" }), "m.json": sentry({ variants: {} }) });
  expect(sandbox.run("replay t.json --graph m.json").stderr).toContain('the trace was played in the variant "Hard"');
});

test("an invariant without an answer, or with an error, is not tested, and the others are", () => {
  const invariants = {
    blind: { always: "not canSee()" },
    stale: { always: "active('Gone')" },
    fit: { always: "hp > 3" },
  };
  sandbox.save({ "t.json": sentryTrace(sentry({ invariants })) });
  const { stdout } = sandbox.run("replay t.json");
  expect(stdout).toContain('"blind" is not tested in 5 ticks, first at tick 1: the trace has no answer from canSee');
  expect(stdout).toContain('not tested, for an error: invariants › stale › always: unknown state "Gone"');
  expect(stdout).toContain('"fit" is broken at tick 1');
});

test.each([[{ a: { always: "active('Gone')" } }], [{ a: { always: "1 +" } }], [{ a: { allways: 1 } }], [7]])(
  "a game ignores the invariants %j, which check and test report",
  (invariants) => {
    const graph = sentry({ invariants });
    const linking = { statewood: 2, root: { id: "Top", link: "g" } };
    for (const each of [graph, linking])
      expect(load(each, { links: { g: graph }, previews: true }).warnings).toEqual([]);
    sandbox.save({ "g.json": graph, "t.json": sentryTrace(graph) });
    expect(["check g.json", "test g.json", "replay t.json"].map((line) => sandbox.run(line).status)).toEqual([1, 1, 0]);
  },
);

test("check --explore prints a scenario that breaks the invariant", () => {
  const invariants = { calm: { always: "not active('Attack')" } };
  sandbox.save({ "g.json": sentry({ invariants }) });
  const [, scenario] = /breaks it: (.*) \[broken-invariant/.exec(sandbox.run("check g.json --explore").stdout);
  sandbox.save({ "g.json": sentry({ invariants, scenarios: [JSON.parse(scenario)] }) });
  expect(sandbox.run("test g.json").stderr).toContain('invariant "calm" is broken');
});

/** It walks until the game fills its context's counter, at tick 5. */
function walker({ steps = "steps", hp = "hp", isListed = true } = {}) {
  const entry = (name, old) => ({ [name]: { type: "number", ...(isListed && name !== old && { formerly: [old] }) } });
  const walk = { id: "Walk", context: entry(steps, "steps"), update: `${steps} += 1`, task: "walk()" };
  return {
    statewood: 2,
    blackboard: entry(hp, "hp"),
    host: { walk: { returns: "task" } },
    root: {
      id: "Root",
      children: [{ ...walk, transitions: [{ to: "Rest", when: `${steps} > 100` }] }, { id: "Rest" }],
    },
  };
}

function walkerTrace(keptFrom = 0) {
  const agent = load(walker(), { host: { walk: () => "running" } }).spawn();
  let kept: KeptTrace;
  for (let tick = 0; tick < 20; tick++) {
    if (tick === keptFrom) kept = keepTrace(agent);
    if (tick === 4) agent.context("Walk").steps = 90;
    agent.tick(0.125);
  }
  return kept.write();
}

test.each([0, 8])("a trace from tick %i follows a renamed context variable", (from) => {
  sandbox.save({ "t.json": walkerTrace(from), "r.json": walker({ steps: "步数", hp: "血量" }) });
  const { status, stdout, stderr } = sandbox.run("replay t.json --graph r.json");
  expect([status, stdout]).toEqual([0, expect.stringContaining("no difference")]);
  expect(stderr).not.toContain("lacks");
});

test("names the variables that were renamed without their old names", () => {
  sandbox.save({ "t.json": walkerTrace(), "r.json": walker({ steps: "步数", hp: "血量", isListed: false }) });
  expect(sandbox.run("replay t.json --graph r.json")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("left out: hp, Walk › steps. If one was renamed"),
  });
});

test("a cancelled task is not taken for bound code", () => {
  sandbox.save({ "t.json": walkerTrace() });
  expect(sandbox.run("replay t.json --to-scenario").stderr.match(/cannot carry [^,]*/g)).toEqual([
    "cannot carry the game's writes to a context",
  ]);
});
