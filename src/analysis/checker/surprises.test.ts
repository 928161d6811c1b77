// Graphs that do something other than what they seem to say, each beside sound ones that look alike.
import { describe, expect, test } from "vitest";
import { load } from "../../runtime/load.ts";
import { playScenario } from "../scenarios/play.ts";
import { check } from "./check.ts";
import { findingMessage } from "./finding.ts";
import { applyFix } from "./fixes.ts";
import { FixTrials } from "./trials.ts";

const DECLARED = {
  blackboard: {
    dist: { type: "number", default: 20 },
    hp: { type: "number", default: 1 },
    free: { type: "boolean" },
    alarm: { type: "boolean" },
    clip: { type: "string" },
  },
  events: { hit: { payload: { damage: "number" } } },
  host: {
    circle: { returns: "task" },
    goTo: { params: { spot: "number" }, returns: "task" },
    slow: { returns: "task", preview: "if (taskTime > 1) { finish() }" },
    quick: { returns: "task", preview: "if (dist < 3) { finish() }" },
    arrived: { returns: "boolean" },
    play: { params: { clip: "string" } },
    halt: {},
    stopClip: { params: { clip: "string" } },
    setFlag: { params: { name: "string", on: "boolean" } },
  },
  conditions: { ran: "fromState == 'Run'" },
};

const graph = (root, keys) => ({ statewood: 1, ...DECLARED, ...keys, root: { id: "Root", ...root } });
const state = (id, keys, ...children) => ({ id, ...keys, ...(children.length > 0 && { children }) });
const of = (...children) => ({ children });
const arrow = (to, keys) => ({ transitions: [{ to, ...keys }] });
const timed = { finishWhen: "stateTicks > 2" };
const linking = (root) => ({ graphs: { "part.json": { statewood: 1, root } } });

function warningsOf(subject, options) {
  const { findings, problems } = check(subject, options);
  expect(problems).toEqual([]);
  return findings.filter(({ severity }) => severity === "warning");
}
const brief = (findings) => findings.map(({ code, node }) => `${code} ${node}`).join();

/** Each warning is as expected, its scenario replays, and each of its fixes removes it and adds no other. */
function judges(rows, { isShown = true } = {}) {
  test.each(rows)("%s", (_, root, expected, keys = undefined) => {
    const subject = graph(root, keys);
    const warnings = warningsOf(subject, { demonstrate: true });
    expect(brief(warnings)).toBe(expected);
    for (const warning of warnings) {
      expect(findingMessage(warning)).not.toContain("undefined");
      if (isShown) expect(playScenario({ ...subject, scenarios: [warning.scenario] }, 0)).toEqual({ passed: true });
      const others = warnings.filter((each) => each !== warning).map((each) => brief([each]));
      for (const fix of new FixTrials(subject).fixesFor(warning))
        for (const left of warningsOf(applyFix(subject, fix))) expect(others).toContain(brief([left]));
    }
  });
}

function fixed(root, kind) {
  const subject = graph(root);
  const fixes = warningsOf(subject).flatMap((warning) => new FixTrials(subject).fixesFor(warning));
  return applyFix(
    subject,
    fixes.find((fix) => fix.kind === kind),
  );
}

describe("a state that restarts in every tick", () => {
  const circle = (keys) => state("Circle", { enter: "play('strafe')", ...keys });
  const attack = state("Attack", { canEnter: "free", finishWhen: "stateTime > 1" });
  const melee = (keys, parent) => ({ reactive: true, ...parent, ...of(attack, circle(keys)) });
  const task = { task: "circle()" };
  const found = "restarts-state Circle";
  judges([
    ["a task without a preview", melee(task), found],
    ["under a parent that is not reactive", melee(task, { reactive: false }), found],
    ["a preview that may end at once", melee({ task: "quick()" }), found],
    ["a finishWhen that holds from the start", melee({ finishWhen: "dist < 3" }), found],
    ["a failure in update", melee({ update: "if (hp < 1) { fail() }" }), found],
    ["an instant tree", melee({ tree: { id: "Look", kind: "action" } }), found],
    ["the enter of a group", of(state("Group", { enter: "play('x')" }, state("Circle", task))), found],
    ["a region", { parallel: true, ...of(state("Legs", {}, circle(task)), state("Arms")) }, found],
    ["the best score", { select: "utility", ...of(state("Rest", { score: "hp" }), circle(task)) }, found],
    ["an arrow to itself", of(circle({ ...task, ...arrow("Circle", { on: "done" }) })), found],
    ["a link", of(circle({ link: "part.json" })), found, linking({ id: "In", finishWhen: "true" })],
    ["a task that lasts", melee({ task: "slow()" }), ""],
    ["a wait", melee({ finishWhen: "stateTime > 0.1" }), ""],
    ["a cooldown", melee({ ...task, cooldown: 1 }), ""],
    ["a least stay", melee({ ...task, canExit: "stateTime > 1" }), ""],
    ["a parent that stays", melee(task, { next: "stay" }), ""],
    ["nothing that runs on entry", melee({ ...task, enter: undefined }), ""],
    ["a new job each time", melee({ enter: "dist += 1", task: "goTo(dist)" }), ""],
    ["an order and its signal", melee({ finishWhen: "arrived()" }), ""],
    ["a way out", of(circle({ ...task, ...arrow("Rest", { on: "done" }) }), state("Rest", { canEnter: "free" })), ""],
  ]);

  test("exploring does not call it sound", () => {
    expect(brief(warningsOf(graph(melee(task)), { explore: true }))).toBe(found);
  });
});

describe("whose turn it is", () => {
  const intro = (keys = timed) => state("intro", { enter: "log('INTRO')", ...keys });
  const idle = state("idle", timed);
  const melee = state("melee", { canEnter: "dist < 3", ...timed });
  const flee = state("flee", { canEnter: "hp < 0.2" });
  const combat = (keys) => state("combat", keys, idle, melee);
  const boss = of(intro(), state("combat", {}, idle, melee, flee));
  judges([
    ["an intro and a starved child", boss, "replays intro,starved flee"],
    ["a deeper group", of(intro(), state("fight", {}, combat())), "replays intro"],
    ["all of it further in", of(state("game", {}, intro(), combat())), "replays intro"],
    ["an intro left by a timer", of(intro(arrow("combat", { after: 1 })), combat()), "replays intro"],
    ["an intro left by an event", of(intro(arrow("combat", { event: "go" })), combat()), "replays intro"],
    ["a group that cycles", of(intro(), combat({ next: "cycle" })), "replays intro"],
    ["a guarded state after the group", of(intro(), combat(), flee), "replays intro"],
    [
      "a sibling on cooldown",
      of(intro(), state("combat", {}, idle, state("b", { cooldown: 9, ...timed }))),
      "replays intro",
    ],
    ["a sequence", { next: "sequence", ...of(intro(), combat()) }, ""],
    ["a loop that is asked for", { next: "cycle", ...of(intro(), combat()) }, ""],
    ["a guarded intro", of(intro({ canEnter: "!free", exit: "free = true", ...timed }), combat()), ""],
    ["a group that always has a next", of(intro(), state("combat", {}, idle, state("b", timed))), ""],
    ["two states that take turns", of(intro(), idle), ""],
    [
      "a finish that opens the next guard",
      of(intro(), state("combat", {}, state("idle", { finishWhen: "dist < 3" }), state("m", { canEnter: "dist < 3" }))),
      "",
    ],
    [
      "a guard that the graph keeps open",
      {
        context: { ready: false },
        ...of(intro({ exit: "ready = true", ...timed }), state("combat", {}, idle, { ...melee, canEnter: "ready" })),
      },
      "",
    ],
    ["a starved child alone", of(idle, melee, flee), "starved flee"],
    ["a rival ahead of the fallback", of(melee, idle, flee), "starved flee"],
    ["a starved child that finishes", of(idle, melee, { ...flee, ...timed }), "starved flee"],
    ["a list in order of priority", of(flee, melee, idle), ""],
    ["the urgent child first", of(flee, idle, melee), ""],
    ["a wider range second", of(idle, melee, state("shoot", { canEnter: "dist < 9" })), ""],
    ["guards that exclude each other", of(idle, melee, state("flee", { canEnter: "hp < 0.2 && dist > 3" })), ""],
    ["a rival with a cooldown", of(idle, { ...melee, cooldown: 2 }, flee), ""],
    ["an arrow to the child", { ...arrow("flee", { when: "hp < 0.2" }), ...of(idle, melee, flee) }, ""],
  ]);

  test("the messages give the values", () => {
    const [replay, starved] = warningsOf(graph(boss)).map(findingMessage);
    expect(replay).toContain("dist >= 3");
    expect(starved).toContain("while dist < 3.");
  });
});

describe("text in a context", () => {
  const slash = (context, enter = "log(damage)") => ({
    context: { damage: 50 },
    ...of(state("Slash", { context, enter })),
  });
  const found = "context-text Slash";
  const part = (context) => linking({ id: "In", context, tree: { id: "Act", kind: "action" } });
  judges(
    [
      ["an expression that hides a number", slash({ damage: "damage * 2" }), found],
      ["a number in quotes", slash({ damage: "75" }), found],
      ["any text that hides the blackboard's number", slash({ hp: "full" }), found],
      ["an expression under a new name", slash({ heavy: "damage * hp" }, "log(heavy)"), found],
      ["a call", slash({ wait: "1 + random()" }), found],
      ["a host call", slash({ there: "arrived()" }), found],
      ["a bare name", slash({ heavy: "damage" }, "log(heavy)"), found],
      ["the name of other text", slash({ anim: "clip" }, "play(anim)"), found],
      ["a neighbour", slash({ base: 2, twice: "base * 2" }), found],
      ["a linked root", of(state("L", { link: "part.json" })), "context-text L/In", part({ reach: "dist + 1" })],
      [
        "the root of a linked tree",
        { tree: { id: "L", kind: "link", link: "part.json" } },
        "context-text L/Act",
        part({ reach: "dist + 1" }),
      ],
      [
        "an argument in quotes",
        of(state("L", { link: "part.json", args: { say: "'dist + 1'" } })),
        "context-text L",
        part({ say: "" }),
      ],
      ["an argument", of(state("L", { link: "part.json", args: { reach: "dist + 1" } })), "", part({ reach: 1 })],
      ["a number that hides a number", slash({ damage: 100 }), ""],
      ["text that hides text", slash({ clip: "slash" }), ""],
      ["words", slash({ line: "hp is low!", level: "1-1", tag: "hp-bar", sound: "tick", idle: "idle" }), ""],
      ["a clip named like a variable", slash({ anim: "alarm" }, "play(anim)"), ""],
      ["a mode named like a variable", slash({ mode: "clip" }, "if (mode == 'clip') { mode = 'pan' }"), ""],
    ],
    { isShown: false },
  );

  test.each([
    ["value", slash({ damage: "damage * 2" }), "100"],
    ["assign", slash({ far: "dist * 2" }, "log(far)"), "40"],
  ])("the fix %s gives the number that was meant", (kind, root, line) => {
    const log = [];
    load(fixed(root, kind), { previews: true, onLog: (text) => log.push(text) }).spawn();
    expect(log).toEqual([line]);
  });
});

describe("an arrow that restarts regions", () => {
  const smith = (hammer, { job = {}, root = {} } = {}) => ({
    parallel: true,
    ...root,
    ...of(
      state("Job", job, state("Light", arrow("Hammer", { event: "hot" })), state("Hammer", hammer)),
      state("Mood", {}, state("Calm", arrow("Cross", { event: "rude" })), state("Cross")),
    ),
  });
  const ouch = (to, keys) => arrow(to, { event: "ouch", ...keys });
  const found = "restarts-regions Hammer";
  judges([
    ["into another region", smith(ouch("Cross")), found],
    ["polled", smith(arrow("Cross", { when: "alarm" })), found],
    ["on a finish", smith({ ...timed, ...arrow("Cross", { on: "done" }) }), found],
    ["further in", of(state("Smith", smith(ouch("Cross")))), found],
    ["to its own region", smith(ouch("Job")), found],
    ["from a region", smith({}, { job: ouch("Cross") }), "restarts-regions Job"],
    ["from the parallel state to a region", smith({}, { root: ouch("Mood") }), "restarts-regions Root"],
    ["within a region", smith(ouch("Light")), ""],
    ["from the parallel state into a region", smith({}, { root: ouch("Cross") }), ""],
    ["to every region", smith(ouch(["Hammer", "Cross"])), ""],
    ["with reenter", smith(ouch("Cross", { reenter: true })), ""],
    ["with history", smith(ouch("Cross"), { job: { history: "shallow" } }), ""],
    ["to the parallel state", of(state("Smith", smith(ouch("Smith")))), ""],
    ["out of the parallel state", of(state("Smith", smith(ouch("Home"))), state("Home")), ""],
  ]);

  test("the fix does what the arrow looked like", () => {
    const steps = [{ send: ["ouch"], expect: { leaves: ["Light", "Calm"] } }, { send: ["hot"] }];
    steps.push({ send: ["ouch"], expect: { leaves: ["Hammer", "Cross"] } });
    expect(playScenario({ ...fixed(smith(ouch("Cross")), "region"), scenarios: [{ steps }] }, 0).passed).toBe(true);
  });
});

describe("a value that is always empty", () => {
  const frog = (fall) => of(state("Run", arrow("Fall", { event: "ledge" })), state("Fall", fall));
  const found = "always-empty Fall";
  const late = frog(arrow("Run", { event: "jump", when: "fromState == 'Run' && stateTime < 0.2" }));
  const passing = frog({ link: "part.json", args: { came: "fromState" } });
  const part = (keys) => linking({ id: "In", context: { came: "" }, ...keys });
  judges(
    [
      ["in a when", late, found],
      ["through a named condition", frog(arrow("Run", { when: "ran" })), found],
      ["in a do", frog(arrow("Run", { event: "jump", do: "log(toState)" })), found],
      ["in canEnter", frog({ canEnter: "fromState != 'Fall'" }), found],
      ["in canExit", frog({ canExit: "toState != 'Run'" }), found],
      ["in update", frog({ update: "log(fromState)" }), found],
      ["fromState in exit", frog({ exit: "log(fromState)" }), found],
      ["toState in enter", frog({ enter: "log(toState)" }), found],
      ["in an action", frog({ tree: { id: "Act", kind: "action", enter: "log(fromState)" } }), "always-empty Act"],
      ["through an argument", passing, "always-empty Fall/In", part({ update: "log(came)" })],
      ["a payload in a polled when", frog(arrow("Run", { when: "event.damage > 1", after: 1 })), found],
      ["an argument that enter reads", passing, "", part({ enter: "log(came)" })],
      ["in their own hooks", frog({ enter: "if (ran) { log(fromState) }", exit: "log(toState)" }), ""],
      ["a variable of that name", frog({ context: { toState: "" }, update: "log(toState)" }), ""],
      [
        "a payload in its step",
        frog({ enter: "log(event.name)", ...arrow("Run", { event: "hit", when: "event.damage > 1" }) }),
        "",
      ],
    ],
    { isShown: false },
  );

  test("the fix lets the late jump happen", () => {
    const steps = [{ send: ["ledge"] }, { send: ["jump"], expect: { leaves: ["Run"] } }];
    expect(playScenario({ ...fixed(late, "remember"), scenarios: [{ steps }] }, 0).passed).toBe(true);
  });
});

describe("a clean-up that comes after the set-up", () => {
  const node = (id, kind, keys, ...children) => ({ id, kind, ...keys, ...(children.length > 0 && { children }) });
  const run = node("Run", "wait", { seconds: 5 });
  const fleeing = (enter, keys) => node("Escape", "sequence", {}, node("Set", "action", { enter, ...keys }), run);
  const graze = (enter, exit) => node("Graze", "action", { enter, exit, finishWhen: "stateTime > 100" });
  const guard = (child) => node("Alarmed", "guard", { when: "alarm", child });
  const always = (child) => ({ tree: node("Always", "repeat", { child }) });
  const choose = (first, second, reactive = true) => always(node("Choose", "selector", { reactive }, first, second));
  const deer = (set, enter, exit) => choose(guard(fleeing(set)), graze(enter, exit));
  const assigning = graze("clip = 'graze'", "clip = 'none'");
  const calm = node("Calm", "condition", { when: "!alarm" });
  const keepOn = (...children) => always(node("Keep", "sequence", { reactive: true }, ...children));
  const setRun = node("Set", "action", { enter: "clip = 'run'" });
  const found = "late-clean-up Set";
  judges([
    ["an assignment", choose(guard(fleeing("clip = 'run'")), assigning), found],
    ["one host function", deer("play('run')", "play('graze')", "play('idle')"), found],
    ["a pair of host functions", deer("play('run')", "play('graze')", "halt()"), found],
    ["one switch", deer("setFlag('busy', true)", "setFlag('busy', true)", "setFlag('busy', false)"), found],
    ["a branch that ends at once", choose(guard(setRun), assigning), found],
    ["a reactive sequence", keepOn(node("Safe", "selector", {}, calm, fleeing("clip = 'run'")), assigning), found],
    [
      "an old action further in",
      choose(guard(fleeing("clip = 'run'")), node("Quiet", "guard", { when: "!alarm", child: assigning })),
      found,
    ],
    ["a later child that interrupts", keepOn(node("Try", "succeed", { child: guard(setRun) }), calm, assigning), found],
    ["a selector that is not reactive", choose(guard(fleeing("clip = 'run'")), assigning, false), ""],
    ["a set-up that lasts", choose(guard(fleeing("clip = 'run'", { task: "slow()" })), assigning, true), ""],
    ["a set-up after a wait", choose(guard(node("Escape", "sequence", {}, run, setRun)), assigning), ""],
    [
      "a guard that aborts first",
      choose(node("Quiet", "guard", { when: "!alarm", child: assigning }), fleeing("clip = 'run'")),
      "",
    ],
    ["another variable", deer("hp = 2", "clip = 'graze'", "clip = 'none'"), ""],
    ["the same value", deer("clip = 'none'", "clip = 'graze'", "clip = 'none'"), ""],
    ["a count", deer("hp += 1", "hp += 1", "hp -= 1"), ""],
    ["a clean-up that looks first", deer("clip = 'run'", "clip = 'graze'", "if (clip == 'graze') { clip = '' }"), ""],
    ["a clean-up for other endings", deer("clip = 'run'", "clip = 'graze'", "if (!alarm) { clip = '' }"), ""],
    ["a clean-up of its own clip", deer("play('run')", "play('graze')", "stopClip('graze')"), ""],
    ["two switches", deer("setFlag('run', true)", "setFlag('eat', true)", "setFlag('eat', false)"), ""],
    ["logging", deer("log('run')", "log('graze')", "log('done')"), ""],
    ["upkeep in every tick", keepOn(setRun, calm, assigning), ""],
  ]);

  test("the fix keeps the new value", () => {
    const mended = fixed(choose(guard(fleeing("clip = 'run'")), assigning), "abortFirst");
    const steps = [{}, { set: { alarm: true }, ticks: 3, expect: { blackboard: { clip: "run" } } }];
    expect(playScenario({ ...mended, scenarios: [{ steps }] }, 0)).toEqual({ passed: true });
  });
});
