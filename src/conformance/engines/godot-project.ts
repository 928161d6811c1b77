// A Godot project in a folder, and running it without a window.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, existsSync, openSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { buildLibrary } from "../../build/build.ts";
import { TARGETS } from "../../build/registry.ts";
import type { BuildOptions, Files } from "../../build/target.ts";
import { godot } from "../../build/targets/godot/target.ts";
import { readLibrary } from "../../cli/build/library.ts";
import { saveText } from "../../cli/disk.ts";
import { findProgram } from "./engine.ts";

/** Those that Godot leaves off, or only shows, unless it is asked. */
const WARNINGS = `untyped_declaration inferred_declaration unsafe_property_access unsafe_method_access unsafe_cast
  unsafe_call_argument unsafe_void_return return_value_discarded unassigned_variable unassigned_variable_op_assign
  unused_variable unused_local_constant unused_private_class_variable unused_parameter unused_signal shadowed_variable
  shadowed_variable_base_class shadowed_global_identifier unreachable_code unreachable_pattern standalone_expression
  standalone_ternary incompatible_ternary static_called_on_instance missing_tool redundant_static_unload redundant_await
  integer_division narrowing_conversion int_as_enum_without_cast int_as_enum_without_match enum_variable_without_default
  empty_file deprecated_keyword confusable_identifier confusable_local_declaration confusable_local_usage
  confusable_capture_reassignment`.split(/\s+/);

/** What `--import` would find, but that takes seconds. */
const KNOWN_CLASSES = `list=[{"class": &"StatewoodNode", "base": &"Node", "path": "res://ai/statewood/node.gd",
"language": &"GDScript", "icon": "", "is_abstract": false, "is_tool": false}]
`;

const ENTRY = TARGETS.find(({ name }) => name === "godot")!;

export function findGodot(): string {
  const remedy = "Get Godot 4.4 or later from godotengine.org, and set STATEWOOD_GODOT to its program.";
  return findProgram("STATEWOOD_GODOT", ["godot", "godot4"], remedy);
}

/** The package has the engine's folders beside the command, and the repository has them at its top. */
export function readShipped(folder: "library" | "runner"): Files {
  const roots = [".", "../../.."].map((path) => fileURLToPath(new URL(path, import.meta.url)));
  const library = ENTRY[folder]!;
  return readLibrary(
    { library },
    roots.find((root) => existsSync(join(root, library))),
  );
}

export function saveFiles(folder: string, files: Files): void {
  for (const [path, text] of files) saveText(join(folder, path), text);
}

/** With `isStrict`, every warning of GDScript is an error. */
export function strictSettings(isStrict: boolean): string {
  return `[debug]\n${isStrict ? WARNINGS.map((name) => `gdscript/warnings/${name}=2\n`).join("") : ""}`;
}

/** Writes the project's settings, and the add-on into its folder `ai`. */
export function saveProject(folder: string, isStrict: boolean, options: BuildOptions = {}): void {
  saveText(join(folder, "project.godot"), `config_version=5\n\n${strictSettings(isStrict)}`);
  saveText(join(folder, ".godot/global_script_class_cache.cfg"), KNOWN_CLASSES);
  saveFiles(join(folder, "ai"), buildLibrary(readShipped("library"), godot, options));
}

/** Gives what it printed. A script that does not parse can exit with 0, or never, so look at the text. */
export async function runGodot(
  folder: string,
  args: readonly string[],
  seconds: number,
  port = 0,
): Promise<{ output: string; errors: string }> {
  // Files, since a full pipe would stop Godot while this process is busy.
  const logs = ["output", "errors"].map((name) => join(folder, `.${name}.log`));
  const descriptors = logs.map((path) => openSync(path, "w"));
  const child = spawn(findGodot(), ["--headless", "--path", folder, ...args], {
    // With port 0 the game does not look for an editor.
    env: { ...process.env, STATEWOOD_PORT: String(port) },
    stdio: ["ignore", ...descriptors],
    timeout: seconds * 1000,
    killSignal: "SIGKILL",
  });
  for (const descriptor of descriptors) closeSync(descriptor);
  const [code, signal] = await once(child, "exit");
  const [output, errors] = logs.map((path) => readFileSync(path, "utf8")) as [string, string];
  return { output, errors: code === 0 ? errors : `${errors}Godot ended with ${signal ?? code}.\n` };
}
