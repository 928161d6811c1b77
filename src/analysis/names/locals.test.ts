import { describe, expect, test } from "vitest";
import { extract } from "../../edits/extract.ts";
import { mentionsIn } from "./mentions.ts";
import { rename, renameRefusal } from "./rename.ts";

const graph = (keys) => ({
  statewood: 2,
  types: { Actor: { fields: { hp: "number" } }, Door: { fields: { hp: "number" } } },
  blackboard: {
    e: { type: "number" },
    n: { type: "number" },
    foes: { type: "Actor[]" },
    doors: { type: "map<Door, number>" },
  },
  root: { id: "Root", ...keys },
});
const variable = (name) => ({ kind: "variable", name });

describe("a local", () => {
  const file = graph({ update: "let k = e; for (e in foes) { n += e.hp + k }; e = sum(d in doors, d.hp)" });
  const local = (name) => mentionsIn(file).find(({ named }) => named.kind === "local" && named.name === name).named;

  test("is renamed apart from the variable that it hides", () => {
    expect(rename(file, local("e"), "foe").root.update).toBe(
      "let k = e; for (foe in foes) { n += foe.hp + k }; e = sum(d in doors, d.hp)",
    );
    expect(rename(file, variable("e"), "z").root.update).toBe(
      "let k = z; for (e in foes) { n += e.hp + k }; z = sum(d in doors, d.hp)",
    );
  });

  test("has the type of its items, so that only that type's field is renamed", () => {
    expect(rename(file, { kind: "member", name: "hp", owner: "Door" }, "bolts").root.update).toMatch(/e\.hp.*d\.bolts/);
  });

  test("refuses a rename by which it would hide a name, or be hidden", () => {
    expect(renameRefusal(file, variable("n"), "k")).toBe("captures");
    expect(renameRefusal(file, local("k"), "n")).toBe("captures");
    expect(renameRefusal(file, local("k"), "e")).toBe("taken");
    expect(renameRefusal(file, variable("n"), "d")).toBeUndefined();
  });
});

describe("the item of an each", () => {
  const child = { id: "Steps", kind: "sequence", children: [{ id: "Hit", kind: "action", update: "n = e.hp" }] };
  const file = graph({ tree: { id: "All", kind: "each", each: "e", in: "filter(f in foes, f.hp > e)", child } });
  const item = { kind: "context", name: "e", owner: "All" };
  const written = ({ root: { tree } }) => [tree.each, tree.in, tree.child.children[0].update];

  test("is renamed below the node, and not in its list", () => {
    expect(written(rename(file, item, "foe"))).toEqual(["foe", "filter(f in foes, f.hp > e)", "n = foe.hp"]);
    expect(written(rename(file, variable("e"), "z"))).toEqual(["e", "filter(f in foes, f.hp > z)", "n = e.hp"]);
    expect(renameRefusal(file, item, "n")).toBe("captures");
  });

  test("has the type of the list's items", () => {
    expect(written(rename(file, { kind: "member", name: "hp", owner: "Door" }, "bolts"))).toEqual(written(file));
  });

  test("is a typed parameter of the nodes that are extracted from under it", () => {
    const { file: after, link, refusal } = extract(file, file, "Steps");
    expect([refusal, after.root.tree.child.args]).toEqual([undefined, { e: "e" }]);
    expect(after.graphs[link].root.context).toEqual({ e: { type: file.blackboard.foes.type.replace("[]", "") } });
    expect(extract(file, file, "All").refusal).toBeUndefined();
  });
});
