import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { bundleCli } from "../../../scripts/bundle-cli.ts";
import { divergencesIn } from "../../../src/analysis/replay/player.ts";
import { readTrace } from "../../../src/formats/trace/read.ts";
import { copyDemo } from "./demo.ts";
import { factsOf, inFolder } from "./project.ts";

test("the godot demo plays, and its guard does not see through a wall", () =>
  inFolder(async (home) => {
    const [folder, command] = [join(home, "demo"), join(home, "cli.mjs")];
    await bundleCli(command);
    expect(await copyDemo(folder, command)).not.toContain("SCRIPT ERROR");
    const { facts, logged } = await factsOf(folder, "tests/play.gd");
    expect(logged).toEqual([]);
    expect(facts).toEqual({
      patrolledTo: [170, 260],
      behindWall: [],
      inTheOpen: ["Chase"],
      playerHp: 90,
      entered: ["Chase", "Attack", "Chase", "Search", "Patrol"],
      traceError: 0,
      waiting: 7,
      fighting: 7,
      mostAttackers: 2,
      archersApart: true,
      healedHp: 60,
      isPlayerHurt: true,
    });
    const { recording, damage } = readTrace(readFileSync(join(folder, "guard.trace.json"), "utf8"));
    expect([damage, divergencesIn(recording)]).toEqual([[], []]);
    expect(recording.end.tick).toBeGreaterThan(600);
    // Godot has written a .uid beside each script by now.
    const check = ["build", "graphs", "--for", "godot", "-o", "ai", "--check"];
    execFileSync(process.execPath, [command, ...check], { cwd: folder });
  }));
