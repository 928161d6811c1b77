// What `import -o` and `export -o` may write over.
import { isSealed } from "../formats/statewood/seal.ts";
import { isFile, readBytes } from "./disk.ts";
import { Refusal } from "./output.ts";

/** How a module and its types begin. They tell their readers not to edit them, and a formatter may rewrite them. */
const GENERATED_CODE = /^\/\/ (Exported by statewood\.|Written by `statewood export --to types`\.)/;

/** Refuses unless writing `text` loses nothing: the file is absent or empty, says the same, or is an earlier export. */
export function checkReplaceable(path: string, text: string): void {
  if (!isFile(path)) return;
  const old = new TextDecoder().decode(readBytes(path)).replaceAll("\r\n", "\n");
  if (old.trim() === "" || old === text || isSealed(old) || GENERATED_CODE.test(old)) return;
  throw new Refusal(
    `${path} would be lost: it is not an earlier export, or has been edited since. Write somewhere else, or add --force to replace it.`,
  );
}
