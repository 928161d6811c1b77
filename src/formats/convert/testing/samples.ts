import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "vitest";

const FOLDER = "../shared/samples";

/** A test for each file with this ending in a folder of other people's files; without that folder, one skipped test. */
export function testSamples(folder: string, ending: RegExp, check: (path: string) => void | Promise<void>): void {
  const home = join(FOLDER, folder);
  if (!existsSync(home)) {
    test.skip(`the samples in ${home}, which is not there`, () => {});
    return;
  }
  const names = readdirSync(home, { recursive: true, encoding: "utf8" }).filter((name) => ending.test(name));
  test.each(names.sort())("sample %s", (name) => check(join(home, name)));
}
