import { execFileSync } from "node:child_process";
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { bundleCli } from "../../../scripts/bundle-cli.ts";
import { runGodot, saveFiles, strictSettings } from "../../../src/conformance/engines/godot-project.ts";
import { factsOf, inFolder } from "./project.ts";

function filesOf(page: string): Map<string, string> {
  const blocks = readFileSync(page, "utf8").matchAll(/^```\w+ file=(.+)\n([\s\S]*?)^```/gm);
  return new Map(Array.from(blocks, ([, path, text]) => [path, text]));
}

test("the page on godot works as it is written, and its stubs can be pasted", () =>
  inFolder(async (home) => {
    const [game, command] = [join(home, "game"), join(home, "cli.mjs")];
    const scripts = filesOf("docs/godot.md");
    const code = (files) => [...files].map((file) => file.join().replace(/#.*/g, ""));
    expect(code(filesOf("docs/zh-CN/godot.md"))).toEqual(code(scripts));
    // The page's own scripts are plain GDScript, which drops what move_and_slide returns.
    const settings = strictSettings(true).replace("return_value_discarded=2", "return_value_discarded=0");
    saveFiles(home, scripts);
    saveFiles(
      home,
      new Map([
        ["ai/guard.statewood.json", filesOf("docs/game.md").get("guard.statewood.json")],
        ["game/project.godot", `config_version=5\n${settings.replace("unused_parameter=2", "unused_parameter=1")}`],
        ["game/pasted.gd", "extends CharacterBody2D\n"],
      ]),
    );
    cpSync(join(import.meta.dirname, "reader.gd"), join(game, "reader.gd"));
    await bundleCli(command);
    const [, line] = /^statewood (build .*)$/m.exec(readFileSync("docs/godot.md", "utf8"));
    execFileSync(process.execPath, [command, ...line.split(" ")], { cwd: home });
    await runGodot(game, ["--import"], 300);

    const { facts, logged } = await factsOf(game, "reader.gd");
    expect(facts).toEqual({
      GuardAI: "StatewoodNode",
      StatewoodNode: "Node",
      enemy: ["Chase", "Attack", "Dead"],
      patient_enemy: ["Chase", "Attack", "Dead"],
      pasted: [],
      crowd: ["Chase", 5, 8],
    });
    expect(logged).toEqual([expect.stringContaining("guard asks for functions that res://pasted.gd lacks")]);
    saveFiles(game, new Map([["pasted.gd", `extends CharacterBody2D\n${logged[0].replace(/.*/, "")}\n`]]));
    expect((await factsOf(game, "reader.gd")).logged).toEqual([]);
  }));
