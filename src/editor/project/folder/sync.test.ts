import fc from "fast-check";
import { expect, test } from "vitest";
import { StorageFailure } from "../../../formats/statewood/folder.ts";
import { changeFile, fileAt, setGraphs, useWorkspace } from "../workspace.ts";
import { isUnsaved, textOf } from "./file.ts";
import { refresh, saveAll } from "./sync.ts";

const PATH = "a.statewood.json";
const named = (name) => ({ statewood: 1, name, root: { id: "Root" } });

/** One file on a disk that can refuse a write, or make it and lose the answer. */
function flakyDisk() {
  const disk = { text: textOf(named("first")), trouble: "none", overwritten: [], written: ["first"] };
  const storage = {
    list: async () => (disk.text === undefined ? [] : [{ path: PATH, revision: disk.text }]),
    async read() {
      if (disk.text === undefined) throw new StorageFailure("missing");
      return { bytes: new TextEncoder().encode(disk.text), revision: disk.text };
    },
    async write(_path, bytes, expected) {
      if (disk.trouble === "full" || disk.trouble === "offline") throw new StorageFailure(disk.trouble);
      if (expected !== disk.text) throw new StorageFailure("changed");
      disk.overwritten.push(disk.text);
      disk.text = new TextDecoder().decode(bytes);
      disk.written.push(JSON.parse(disk.text).name);
      if (disk.trouble === "silent") throw new StorageFailure("offline");
      return disk.text;
    },
  };
  useWorkspace.setState({ storage, files: new Map(), path: PATH });
  return disk;
}

test("whatever the order of edits, saves, failures and changes on disk, no version is lost unseen", async () => {
  const steps = ["edit", "edit", "save", "save", "refresh", "wait", "wait", "theirs", "delete"];
  const step = fc.constantFrom(...steps, "none", "full", "offline", "silent");
  await fc.assert(
    fc.asyncProperty(fc.array(step, { maxLength: 40, size: "max" }), async (script) => {
      const disk = flakyDisk();
      await refresh();
      const seen = new Set(["first"]);
      let mine = "first";
      const stop = useWorkspace.subscribe(() => seen.add(fileAt(PATH).graph.name));
      for (const [index, action] of script.entries()) {
        if (action === "edit") {
          mine = `mine ${index}`;
          setGraphs([[PATH, named(mine)]]);
        } else if (action === "save") void saveAll();
        else if (action === "refresh") void refresh();
        else if (action === "wait") await Promise.resolve();
        else if (action === "theirs") disk.text = textOf(named(`theirs ${index}`));
        else if (action === "delete") disk.text = undefined;
        else disk.trouble = action;
      }
      disk.trouble = "none";
      for (const settle of [refresh, saveAll, saveAll]) await settle();
      stop();

      const nameIn = (text) => text && JSON.parse(text).name;
      const file = fileAt(PATH);
      expect(disk.overwritten.map(nameIn).filter((name) => name && !seen.has(name))).toEqual([]);
      if (file.conflict) {
        expect([file.graph.name, nameIn(disk.text)]).toEqual([mine, expect.stringContaining("theirs")]);
        changeFile(PATH, { conflict: false });
        await saveAll();
      }
      expect(isUnsaved(fileAt(PATH))).toBe(false);
      expect(disk.written).toContain(mine);
      if (disk.text !== undefined) expect(nameIn(disk.text)).toBe(fileAt(PATH).graph.name);
    }),
    { seed: 1, numRuns: 1000 },
  );
});
