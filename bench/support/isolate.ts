// Runs each suite bundled, as a game would be, in a process or a page of its own, so that none warms up another.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { chromium } from "@playwright/test";
import { buildSync } from "esbuild";
import { BROWSER_FLAGS, findBrowser } from "../../scripts/find-browser.ts";
import type { Row } from "./table.ts";

function script(call: string): string {
  const entryPoints = [join(import.meta.dirname, "suites.ts")];
  const { outputFiles } = buildSync({
    entryPoints,
    bundle: true,
    globalName: "suites",
    target: "es2022",
    write: false,
  });
  return `(async () => { ${outputFiles[0]!.text}; return JSON.stringify(await suites.${call}); })()`;
}

/** `call` is the text of a call of a function in suites.ts. */
export function inNode(call: string): Row[] {
  const input = `${script(call)}.then(console.log)`;
  const flags = ["--expose-gc", "--max-old-space-size=8192", "--min-semi-space-size=64"];
  return JSON.parse(execFileSync(process.execPath, flags, { input, encoding: "utf8" }));
}

export async function inChromium(call: string): Promise<Row[]> {
  const browser = await chromium.launch({ executablePath: findBrowser(), args: BROWSER_FLAGS });
  try {
    const page = await browser.newPage();
    return JSON.parse(await page.evaluate<string>(script(call)));
  } finally {
    await browser.close();
  }
}
