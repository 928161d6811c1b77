import { execFileSync } from "node:child_process";
import { appendFileSync, cpSync } from "node:fs";
import { basename, join } from "node:path";
import { runGodot, strictSettings } from "../../../src/conformance/engines/godot-project.ts";

const BUILT = ["ai", "graphs", ".godot"];

/** Makes a fresh copy of the demo, built by `command` and imported by Godot. Gives what Godot logged. */
export async function copyDemo(folder: string, command: string): Promise<string> {
  cpSync("engines/godot/demo", folder, { recursive: true, filter: (path) => !BUILT.includes(basename(path)) });
  appendFileSync(join(folder, "project.godot"), `\n${strictSettings(true)}`);
  execFileSync(process.execPath, ["--import", "tsx", "scripts/godot-demo.ts", folder, command]);
  return (await runGodot(folder, ["--import"], 300)).errors;
}
