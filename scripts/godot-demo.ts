// Gives the Godot demo its graphs, and builds them. The argument is the demo's folder, or a copy of it.
import { execFileSync } from "node:child_process";
import { cpSync } from "node:fs";
import { join } from "node:path";

const [demo = "engines/godot/demo", command = "dist/cli.js"] = process.argv.slice(2);
for (const name of ["dungeon-guard", "ambush"])
  cpSync(`public/examples/${name}.statewood.json`, join(demo, `graphs/${name}.statewood.json`), { force: false });
const args = ["build", join(demo, "graphs"), "--for", "godot", "-o", join(demo, "ai")];
execFileSync(process.execPath, [command, ...args], { stdio: "inherit" });
console.log(`Open ${join(demo, "project.godot")} in Godot, and press F5.`);
