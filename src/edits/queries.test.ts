// Curves and queries are names like any other: they rename, merge, and travel with the states that read them.
import { describe, expect, test } from "vitest";
import { diffGraphs } from "../analysis/diff/diff.ts";
import { setIn } from "../analysis/editing/address.ts";
import { conflictsIn } from "../analysis/merge/conflict.ts";
import { mergeGraphs } from "../analysis/merge/merge.ts";
import { findUses } from "../analysis/names/mentions.ts";
import { rename, renameRefusal } from "../analysis/names/rename.ts";
import { scopeAt } from "../analysis/names/scope.ts";
import { printType } from "../compiler/graph/value-types.ts";
import { forGame } from "../formats/statewood/game.ts";
import { load } from "../runtime/index.ts";
import { clipOf } from "./clip.ts";
import { extract } from "./extract.ts";
import { paste } from "./paste.ts";

const HUNTER = {
  statewood: 2,
  types: { Actor: { fields: { hp: "number" } } },
  blackboard: { foes: { type: "Actor[]", default: ["wolf", "rat"] }, target: { type: "Actor" } },
  conditions: { alive: { params: [{ name: "who", type: "Actor" }], when: "who.hp >= 0" } },
  curves: { weak: [[0, 1]], spare: [[0, 2]] },
  queries: {
    prey: {
      each: "e",
      in: "foes",
      where: ["alive(e)"],
      scores: [
        { label: "Weak", value: "e.hp", curve: "weak" },
        { value: "e.hp * greed", weight: 2 },
      ],
      keep: { item: "target", bonus: "weak(e.hp)" },
    },
  },
  root: {
    id: "Root",
    context: { greed: 1 },
    children: [{ id: "Hunt", children: [{ id: "Pick", update: "target = prey; log(prey.hp, scoreOf(prey))" }] }],
  },
};

const PREY = ["queries", "prey"];
const CANDIDATE = { kind: "parameter", name: "e", owner: "queries/prey" };
const updateOf = (graph) => graph.root.children[0].children[0].update;

function logOf(graph) {
  const log = [];
  const agent = load(graph, { previews: true, onLog: (text) => log.push(text) }).spawn();
  for (let tick = 0; tick < 3; tick++) agent.tick(1);
  return log;
}

describe("a rename", () => {
  test.each([
    [{ kind: "query", name: "prey" }, 3],
    [{ kind: "curve", name: "weak" }, 2],
    [CANDIDATE, 4],
    [{ kind: "member", name: "hp", owner: "Actor" }, 5],
    [{ kind: "context", name: "greed" }, 1],
  ])("of %j follows its %i uses, and keeps the run", (named, uses) => {
    expect(findUses(HUNTER, named)).toHaveLength(uses);
    const renamed = rename(HUNTER, named, "other");
    expect(findUses(renamed, { ...named, name: "other" })).toHaveLength(uses);
    expect(logOf(renamed)).toEqual(["0 2", "0 2", "0 2"]);
  });

  test("is refused where the name is in use, or would hide another", () => {
    expect(renameRefusal(HUNTER, { kind: "curve", name: "spare" }, "alive")).toBe("taken");
    expect(renameRefusal(HUNTER, { kind: "query", name: "prey" }, "target")).toBe("captures");
    expect(renameRefusal(HUNTER, CANDIDATE, "greed")).toBe("captures");
  });
});

test("completion offers the candidate only where there is one, with its type", () => {
  const typeAt = (name, ...path) => {
    const symbol = scopeAt(HUNTER, HUNTER, { path: [...PREY, ...path] }).values.get(name);
    return symbol && printType(symbol.type);
  };
  const found = [typeAt("e", "where", 0), typeAt("e", "keep", "bonus"), typeAt("e", "keep", "item"), typeAt("e", "in")];
  expect(found).toEqual(["Actor", "Actor", undefined, undefined]);
  expect(typeAt("prey", "in")).toBe("Actor");
});

describe("extracting", () => {
  test("takes a query with all that it reads, and leaves what it does not", () => {
    const { file, link, refusal } = extract(HUNTER, HUNTER, "Hunt");
    const inner = file.graphs[link];
    expect([refusal, file.queries, file.conditions, file.curves]).toEqual([
      undefined,
      undefined,
      undefined,
      { spare: [[0, 2]] },
    ]);
    expect([inner.queries, inner.curves, inner.root.context]).toEqual([
      HUNTER.queries,
      { weak: [[0, 1]] },
      { greed: 1 },
    ]);
    expect(logOf(file)).toEqual(logOf(HUNTER));
  });

  test("leaves a copy of what the outside reads too, unless each would keep a ranking of its own", () => {
    const both = setIn(HUNTER, ["root", "update"], "log(found(prey))");
    const { file } = extract(both, both, "Hunt");
    expect([file.queries, file.curves]).toEqual([HUNTER.queries, HUNTER.curves]);
    const kept = setIn(both, [...PREY, "every"], 2);
    expect(extract(kept, kept, "Hunt").refusal).toMatchObject({ reason: "cached", name: "prey" });
  });
});

test("pasting brings the query along, and the graph's own curve stands", () => {
  const clip = clipOf(HUNTER, HUNTER, { nodes: ["Pick"], transitions: [] });
  const other = { statewood: 2, curves: { weak: [[0, 5]] }, root: { id: "Top" } };
  expect(logOf(paste(other, other, clip, { node: "Top", sequenceName: "" }).file)).toEqual(["0 10", "0 10", "0 10"]);
});

test("an export keeps the context of a disabled node that an unread query names", () => {
  const graph = setIn(HUNTER, ["root"], {
    id: "Root",
    children: [{ id: "Off", disabled: true, context: { greed: 1 } }],
  });
  expect(logOf(forGame(graph))).toEqual([]);
});

describe("a merge", () => {
  const merged = (ours, theirs) => mergeGraphs({ base: HUNTER, ours, theirs }).graph;
  const weighted = (at, weight) => setIn(HUNTER, [...PREY, "scores", at, "weight"], weight);

  test("follows a renamed query, which a diff shows as one difference", () => {
    const ours = rename(HUNTER, { kind: "query", name: "prey" }, "victim");
    expect(diffGraphs(HUNTER, ours).map(({ kind }) => kind)).toEqual(["renamed"]);
    const graph = merged(ours, setIn(HUNTER, ["root", "update"], "log(found(prey))"));
    expect([conflictsIn(graph), graph.root.update, updateOf(graph)]).toEqual([
      [],
      "log(found(victim))",
      updateOf(ours),
    ]);
  });

  test("takes the tuning of different scores from both sides, and asks about the same one", () => {
    const graph = merged(weighted(0, 3), weighted(1, 4));
    expect([conflictsIn(graph), graph.queries.prey.scores.map(({ weight }) => weight)]).toEqual([[], [3, 4]]);
    expect(conflictsIn(merged(weighted(1, 3), weighted(1, 4)))).toHaveLength(1);
    const reversed = setIn(HUNTER, [...PREY, "scores"], HUNTER.queries.prey.scores.toReversed());
    expect(merged(weighted(0, 3), reversed).queries.prey.scores).toEqual(
      weighted(0, 3).queries.prey.scores.toReversed(),
    );
  });

  test("does not let a score that one side wrote lose the candidate that the other renamed", () => {
    const graph = merged(rename(HUNTER, CANDIDATE, "foe"), setIn(HUNTER, [...PREY, "scores", 0, "weight"], "e.hp"));
    const { each, scores } = graph.queries.prey;
    expect([conflictsIn(graph), each, scores[0].weight]).toEqual([[], "foe", "foe.hp"]);
  });
});
