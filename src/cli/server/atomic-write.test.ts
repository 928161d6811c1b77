// Windows' refusals, played by a stand-in for the rename.
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { Folder } from "./folder.ts";

vi.mock("node:fs", async (original) => {
  const real = await original();
  return { ...real, renameSync: vi.fn(real.renameSync) };
});

const A = "a.statewood.json";
let home: string;
let folder: Folder;

const heldOpen = () => {
  throw Object.assign(new Error("held open"), { code: "EPERM" });
};
const save = () => folder.write(A, Buffer.from("new"), folder.read(A).revision);
const contents = () => fs.readdirSync(home).map((name) => `${name}: ${fs.readFileSync(join(home, name))}`);

beforeEach(() => {
  home = fs.mkdtempSync(join(tmpdir(), "statewood-"));
  fs.writeFileSync(join(home, A), "old");
  folder = new Folder(home);
  vi.spyOn(process, "platform", "get").mockReturnValue("win32");
  vi.spyOn(Atomics, "wait").mockReturnValue("timed-out");
});

afterEach(() => {
  vi.restoreAllMocks();
  fs.renameSync.mockReset();
  fs.rmSync(home, { recursive: true });
});

test("a save and a move outlast a program that has the file open for a moment", () => {
  fs.renameSync.mockImplementationOnce(heldOpen).mockImplementationOnce(heldOpen);
  const revision = save();
  fs.renameSync.mockImplementationOnce(heldOpen);
  folder.move(A, `b${A}`, revision);
  expect(contents()).toEqual([`b${A}: new`]);
});

test("what that program wrote meanwhile is not overwritten", () => {
  fs.renameSync.mockImplementationOnce(() => heldOpen(fs.writeFileSync(join(home, A), "theirs")));
  expect(save).toThrow(expect.objectContaining({ code: "changed" }));
  expect(contents()).toEqual([`${A}: theirs`]);
});

test("a file that stays open is left as it was", () => {
  fs.renameSync.mockImplementation(heldOpen);
  expect(save).toThrow("held open");
  expect(contents()).toEqual([`${A}: old`]);
});

test("on other systems the refusal is final", () => {
  vi.spyOn(process, "platform", "get").mockReturnValue("linux");
  fs.renameSync.mockImplementationOnce(heldOpen);
  expect(save).toThrow("held open");
});
