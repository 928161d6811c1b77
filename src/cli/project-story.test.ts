// A team's work on the example project, from a spreadsheet to a mended bug, through the command line and the library.
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { renameNode } from "../compiler/editing/edit.ts";
import { withRenameNoted } from "../edits/former-names.ts";
import { readWorkbook, writeWorkbook } from "../formats/spreadsheet/xlsx.ts";
import { keepTrace, load } from "../runtime/index.ts";
import { createSandbox } from "./testing/sandbox.ts";

const sandbox = createSandbox();
const { run, save } = sandbox;
const ENEMIES = ["grunt", "archer", "brute", "wolf", "turret"];
const DT = 0.25;

const bytesOf = (path: string) => readFileSync(join(sandbox.folder, path));
const fileOf = (name: string): string => `ai/${name}.statewood.json`;
const read = (name: string) => JSON.parse(bytesOf(fileOf(name)).toString());

function edit(name: string, change): void {
  const graph = read(name);
  change(graph);
  save({ [fileOf(name)]: graph });
}

function succeed(line: string): string {
  const { status, stdout, stderr } = run(line);
  expect({ line, status, stderr }).toEqual({ line, status: 0, stderr: "" });
  return stdout;
}

/** An enemy on Hard, in a game whose player stands close by. `blows` gets the damage of each attack. */
function inGame(graph, blows: number[] = []) {
  const player = { alive: true, position: { x: 0, y: 0, z: 0 } };
  const attack = (_ctx, _who, damage) => void blows.push(damage);
  const host = {
    player: () => player,
    distanceTo: () => 3,
    chase: () => "success",
    flee: () => "success",
    strike: attack,
    shoot: attack,
    blast: (ctx, damage) => attack(ctx, player, damage),
    face() {},
    play() {},
    revive() {},
  };
  return load(graph, { variant: "Hard", host, links: (path) => read(path.replace(".statewood.json", "")) });
}

function firstBlow(name: string): number {
  const blows: number[] = [];
  const agent = inGame(read(name), blows).spawn();
  for (let tick = 0; tick < 20; tick++) agent.tick(DT);
  return blows[0];
}

function hit(agent, damage: number): void {
  agent.blackboard.hp = Math.max(0, agent.blackboard.hp - damage);
  agent.send("hit", { damage });
  agent.tick(DT);
}

test("five enemies are tuned in a spreadsheet, patched under a save, and mended from a tester's trace", async () => {
  cpSync("public/examples/five-enemies", join(sandbox.folder, "ai"), { recursive: true });
  expect(succeed("check ai --strict")).toBe("12 files: 0 errors, 0 warnings, 0 info\n");
  succeed("test ai");

  // One cell makes Hard harder for all five.
  expect(ENEMIES.map(firstBlow)).toEqual([9, 7.5, 27, 6, 3]);
  const untuned = ENEMIES.map((name) => bytesOf(fileOf(name)));
  succeed("tuning export ai -o tuning.xlsx");
  const [[title, table]] = await readWorkbook(bytesOf("tuning.xlsx"));
  const hard = table.filter(([, variant]) => variant === "Hard");
  expect(hard.map(([graph]) => graph)).toEqual(["game"]);
  hard[0][table[0].indexOf("might")] = 2;
  save({ "tuning.xlsx": await writeWorkbook(table, title, 3) });
  expect(succeed("tuning import tuning.xlsx ai")).toMatch(/Hard.*might.*1\.5.*2/);
  expect(ENEMIES.map(firstBlow)).toEqual([12, 10, 36, 8, 4]);
  expect(ENEMIES.map((name) => bytesOf(fileOf(name)))).toEqual(untuned);

  // The scenario that pins a blow on Hard notices, and takes the new number.
  expect(run("test ai").stderr).toContain('strike("Player", 12, 2)');
  edit("grunt", ({ scenarios }) => {
    scenarios[1].steps[1].expect.calls = ['strike("Player", 12, 2)'];
  });

  // A player saves half way through the brute's wind-up, and a patch renames that state.
  const saved = inGame(read("brute")).spawn();
  for (let tick = 0; tick < 5; tick++) saved.tick(DT);
  expect(saved.leaves).toEqual(["Body/Mind/Windup"]);
  const snapshot = JSON.stringify(saved.snapshot());
  const opened = read("minds/heavy");
  const renamed = renameNode(opened, "Windup", "Heave");
  const change = { bearer: "node", from: "Windup", to: "Heave" } as const;
  save({ [fileOf("minds/heavy")]: renamed });
  expect(inGame(read("brute")).restore(JSON.parse(snapshot)).mismatches).not.toEqual([]);
  save({ [fileOf("minds/heavy")]: withRenameNoted(opened, renamed, opened, change) });
  const restored = inGame(read("brute")).restore(JSON.parse(snapshot));
  expect([restored.leaves, restored.mismatches]).toEqual([["Body/Mind/Heave"], []]);
  for (let tick = 0; tick < 6; tick++) {
    for (const agent of [saved, restored]) agent.tick(DT);
    expect(restored.leaves).toEqual(saved.leaves.map((id) => id.replace("Windup", "Heave")));
  }
  expect(restored.leaves).toEqual(["Body/Mind/Area attack"]);
  edit("brute", ({ scenarios }) => {
    scenarios[0].steps[1].expect.leaves = ["Body/Mind/Heave"];
  });

  // The same patch lets nothing cut a stagger short. That includes death, which no scenario notices.
  edit("shell", ({ root }) => {
    root.children[1].canExit = "stateTime >= recovery";
  });
  succeed("test ai");

  // A tester kills a staggering wolf in the built game, and it stays on its feet.
  succeed(`export ${fileOf("wolf")} --to json -o wolf.json`);
  const wolf = inGame(bytesOf("wolf.json").toString()).spawn();
  const trace = keepTrace(wolf);
  for (let tick = 0; tick < 6; tick++) wolf.tick(DT);
  hit(wolf, 10);
  hit(wolf, 10);
  for (let tick = 0; tick < 4; tick++) wolf.tick(DT);
  save({ "bug.trace.json": trace.write() });
  const replay = `replay bug.trace.json --graph ${fileOf("wolf")}`;
  expect(succeed(replay)).toContain('invariant "Body/it falls at once" is broken at tick 8');

  const faulty = read("shell");
  edit("shell", ({ root }) => {
    root.transitions[0].force = true;
  });
  const mended = run(replay);
  expect(mended.status).toBe(1);
  expect(mended.stdout.split("\n").slice(0, 5)).toEqual([
    "tick 8 is the first that differs, in the active states",
    "  in the trace: Body/Stagger",
    "  on ai/wolf.statewood.json: Body/Dead",
    "in the trace:",
    '  invariant "Body/it falls at once" is broken at tick 8',
  ]);
  expect(mended.stdout.match(/is broken/g)).toHaveLength(1);

  // The trace becomes a scenario, which passes now and fails if the mend is lost.
  const scenario = JSON.parse(run(`${replay} --to-scenario`).stdout);
  edit("wolf", ({ scenarios }) => scenarios.push(scenario));
  expect(succeed("test ai")).toContain("wolf.statewood.json: 2 scenarios passed");
  succeed("check ai --strict");
  save({ [fileOf("shell")]: faulty });
  const lost = run("test ai");
  expect(lost.status).toBe(1);
  expect(lost.stdout).toContain("wolf.statewood.json: 1 of 2 scenarios failed");
  expect(lost.stderr).toContain(`scenario "${scenario.name}" failed`);
  expect(lost.stderr).toContain("tick 8");
});
