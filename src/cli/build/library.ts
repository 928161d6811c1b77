import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { TargetEntry } from "../../build/registry.ts";
import type { Files } from "../../build/target.ts";
import { isSkipped } from "../../formats/statewood/folder.ts";
import { isFile } from "../disk.ts";

/** What compiling a library in its own folder leaves there. */
const isLeftOver = (name: string): boolean => isSkipped(name) || name === "bin" || name === "obj";

/** A target's library. The package has it beside the command, at the path that it has in the repository. */
export function readLibrary(
  { library }: Pick<TargetEntry, "library">,
  root = fileURLToPath(new URL(".", import.meta.url)),
): Files {
  if (library === undefined) return new Map();
  const folder = join(root, library);
  const paths = readdirSync(folder, { recursive: true, encoding: "utf8" })
    .map((path) => path.replaceAll("\\", "/"))
    .filter((path) => !path.split("/").some(isLeftOver) && isFile(join(folder, path)));
  return new Map(paths.sort().map((path) => [path, readFileSync(join(folder, path), "utf8").replaceAll("\r\n", "\n")]));
}
