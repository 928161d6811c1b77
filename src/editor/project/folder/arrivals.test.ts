import { expect, test } from "vitest";
import { linkedPaths } from "../../../edits/carry.ts";
import { placeArrivals } from "./arrivals.ts";
import { asStored, draftOf } from "./file.ts";

const SUFFIX = ".statewood.json";

function bytesOf(id, links = []) {
  const children = links.map((link, at) => ({ id: `L${at}`, link: link + SUFFIX }));
  return new TextEncoder().encode(JSON.stringify({ statewood: 1, root: { id, children: [{ id: "A" }, ...children] } }));
}

/** For each opened file, its path and then its links. */
function arrive(opened, folder = {}) {
  const read = Object.entries(opened).map(([name, bytes]) => {
    const file = draftOf(bytes);
    return { name: name + SUFFIX, graph: file.graph, file };
  });
  const files = new Map(Object.entries(folder).map(([name, bytes]) => [name + SUFFIX, asStored({ bytes })]));
  const arrivals = placeArrivals(read, files);
  return read.map((each) => {
    const { path, file } = arrivals.get(each);
    return [path, ...(file ? linkedPaths(file.graph) : ["(there)"])].join(" ").replaceAll(SUFFIX, "");
  });
}

const [wolf, bear, bite] = [bytesOf("Wolf", ["bite"]), bytesOf("Bear", ["bite"]), bytesOf("New")];
const old = bytesOf("Old");

test("every link follows a file whose name is taken", () => {
  expect(arrive({ wolf, bear, bite })).toEqual(["wolf bite", "bear bite", "bite"]);
  expect(arrive({ wolf, bear, bite }, { bite: old })).toEqual(["wolf bite-2", "bear bite-2", "bite-2"]);
  expect(arrive({ bite, wolf }, { BITE: old })).toEqual(["bite-2", "wolf bite-2"]);
});

test("a file that is there already is used, unless its links would lead elsewhere", () => {
  const pack = bytesOf("Pack", ["wolf"]);
  expect(arrive({ wolf, bite }, { bite })).toEqual(["wolf bite", "bite (there)"]);
  expect(arrive({ pack, wolf, bite }, { pack, wolf, bite: old })).toEqual(["pack-2 wolf-2", "wolf-2 bite-2", "bite-2"]);
});

test("a new name does not take that of another opened file", () => {
  expect(arrive({ wolf, bite, "bite-2": old }, { bite: old })).toEqual(["wolf bite-3", "bite-3", "bite-2"]);
});

test("a file goes where a link expects it, if that is in the folder", () => {
  const [deep, outside] = [bytesOf("Deep", ["lib/wolf"]), bytesOf("Out", ["../bite"])];
  expect(arrive({ deep, wolf, bite }, { "lib/bite": old })).toEqual(["deep lib/wolf", "lib/wolf bite-2", "lib/bite-2"]);
  expect(arrive({ outside, bear, bite })).toEqual(["outside bite", "bear bite", "bite"]);
});

test("a link to a file that was not opened stays as it is", () => {
  const both = bytesOf("Both", ["lib/bite", "bite"]);
  expect(arrive({ both, bite }, { bite: old })).toEqual(["both lib/bite bite-2", "bite-2"]);
  expect(arrive({ wolf }, { wolf: old, bite: old })).toEqual(["wolf-2 bite"]);
});
