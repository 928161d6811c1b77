import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { browserOnPath } from "./find-browser.ts";

function folderWith(...programs) {
  const folder = mkdtempSync(join(tmpdir(), "statewood browser "));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const program of programs) writeFileSync(join(folder, program), "", { mode: 0o755 });
  return folder;
}

test("Chromium is preferred, wherever it is on the path", () => {
  const folders = [folderWith("google-chrome"), folderWith("chromium")];
  expect(browserOnPath(folders.join(delimiter), "linux")).toBe(join(folders[1], "chromium"));
});

test("on Windows, programs end in .exe and folders may be quoted", () => {
  const folder = folderWith("chromium", "msedge.exe");
  expect(browserOnPath(`"${folder}"`, "win32")).toBe(join(folder, "msedge.exe"));
});

test("a folder named like a browser is not one", () => {
  const folder = folderWith();
  mkdirSync(join(folder, "chromium"));
  expect(browserOnPath(folder, "linux")).toBeUndefined();
});
