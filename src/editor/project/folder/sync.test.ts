import fc from "fast-check";
import { expect, test } from "vitest";
import { FakeDisk } from "../testing/disk.ts";
import { isUnsaved } from "./file.ts";

const PATH = "a.statewood.json";
const named = (name) => ({ statewood: 1, name, root: { id: "Root" } });

const nameIn = (text) => text && JSON.parse(text).name;

test("whatever the order of edits, saves, failures and changes on disk, no version is lost unseen", async () => {
  const steps = ["edit", "edit", "save", "save", "refresh", "wait", "wait", "theirs", "delete"];
  const step = fc.constantFrom(...steps, "none", "full", "offline", "silent");
  await fc.assert(
    fc.asyncProperty(fc.array(step, { maxLength: 40, size: "max" }), async (script) => {
      const disk = new FakeDisk({ [PATH]: named("first") });
      const [written, overwritten] = [["first"], []];
      disk.onWrite = (text, old) => written.push(nameIn(text)) && overwritten.push(nameIn(old));
      const project = await disk.open(PATH);
      const [refresh, saveAll] = [() => project.sync.refresh(), () => project.sync.save()];
      const seen = new Set(["first"]);
      let mine = "first";
      const stop = project.store.subscribe(() => seen.add(project.at(PATH).graph.name));
      for (const [index, action] of script.entries()) {
        if (action === "edit") {
          mine = `mine ${index}`;
          project.transact({ graphs: [[PATH, named(mine)]] });
        } else if (action === "save") void saveAll();
        else if (action === "refresh") void refresh();
        else if (action === "wait") await Promise.resolve();
        else if (action === "theirs") disk.put(PATH, named(`theirs ${index}`));
        else if (action === "delete") disk.files.delete(PATH);
        else disk.trouble = action;
      }
      disk.trouble = "none";
      for (const settle of [refresh, saveAll, saveAll]) await settle();
      stop();

      const file = project.at(PATH);
      expect(overwritten.filter((name) => name && !seen.has(name))).toEqual([]);
      if (file.conflict) {
        expect([file.graph.name, nameIn(disk.files.get(PATH))]).toEqual([mine, expect.stringContaining("theirs")]);
        project.change(PATH, { conflict: false });
        await saveAll();
      }
      expect(isUnsaved(project.at(PATH))).toBe(false);
      expect(written).toContain(mine);
      if (disk.files.get(PATH) !== undefined) expect(nameIn(disk.files.get(PATH))).toBe(project.at(PATH).graph.name);
    }),
    { seed: 1, numRuns: 1000 },
  );
});

test.each([
  ["an older copy", { note: "other" }, ["mine"]],
  ["another value", { name: "theirs" }, ["mine"]],
  ["a copy that has it", { name: "mine", note: "other" }, []],
])("a saved edit is not lost when %s is written over it", async (_, keys, kept) => {
  const disk = new FakeDisk({ [PATH]: named("first") });
  const project = await disk.open(PATH);
  project.transact({ graphs: [[PATH, named("mine")]] });
  await project.sync.save();
  for (const note of [keys.note, "later"]) {
    disk.put(PATH, { ...named("first"), ...keys, note });
    await project.sync.refresh();
  }
  const { deleted } = (await disk.open(PATH)).state;
  expect(deleted.map(({ files }) => nameIn(new TextDecoder().decode(files[0].bytes)))).toEqual(kept);
});
