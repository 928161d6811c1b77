// Renames names of the example project across its folder. Every file must still load, and every scenario pass.
import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { mentionsIn } from "../../../analysis/names/mentions.ts";
import { playScenario } from "../../../analysis/scenarios/play.ts";
import { renameNode } from "../../../compiler/editing/edit.ts";
import { nodeIds } from "../../../compiler/graph/nodes.ts";
import { resolveLink } from "../../../compiler/graph/paths.ts";
import type { Graph } from "../../../compiler/graph/types.ts";
import { FolderChecks } from "./checks.ts";
import { draftOf, textOf } from "./file.ts";
import { renameInFolder, renameNodeInFolder } from "./shared-names.ts";

const HOME = "public/examples/five-enemies";
const paths = readdirSync(HOME, { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".json"));
const files = new Map(paths.map((path) => [path.replaceAll("\\", "/"), draftOf(readFileSync(`${HOME}/${path}`))]));

function faultsAfter(changed: ReadonlyMap<string, Graph>): unknown[] {
  const graphs = new Map<string, Graph>(
    Array.from(files, ([path, { graph }]) => [path, JSON.parse(textOf(changed.get(path) ?? graph!))]),
  );
  const checks = new FolderChecks();
  checks.update(graphs);
  const failures = [...graphs].flatMap(([path, graph]) =>
    (graph.scenarios ?? []).flatMap(({ name }, index) =>
      playScenario(graph, index, { links: (link) => graphs.get(resolveLink(path, link)) }).passed
        ? []
        : `${path}: ${name}`,
    ),
  );
  return [...checks.errors.keys(), ...failures];
}

test("a name of each kind that the shared file declares", () => {
  const game = "game.statewood.json";
  const declared = mentionsIn(files.get(game)!.graph!).filter(({ declares }) => declares);
  const names = new Map(declared.toReversed().map(({ named }) => [named.kind, named]));
  expect(names.size).toBeGreaterThan(8);
  for (const [key, named] of names) {
    const { graphs, refusal } = renameInFolder(files, game, named, "Renamed");
    expect.soft([refusal, graphs.has(game), faultsAfter(graphs)], key).toEqual([undefined, true, []]);
  }
});

test.each(["shell.statewood.json", "minds/skirmish.statewood.json"])("each node of %s", (path) => {
  const graph = files.get(path)!.graph!;
  for (const id of nodeIds(graph.root)) {
    const others = renameNodeInFolder(files, path, new Map([[id, "Renamed"]]));
    expect.soft(faultsAfter(new Map([...others, [path, renameNode(graph, id, "Renamed")]])), id).toEqual([]);
  }
});
