// Which file of the folder each of a game's graphs comes from, and the sending of its saved edits.
import { GraphError } from "../../../compiler/graph/problem.ts";
import type { Graph } from "../../../compiler/graph/types.ts";
import { toFile } from "../../../edits/set-aside.ts";
import { forGame } from "../../../formats/statewood/game.ts";
import { writeGraph } from "../../../formats/statewood/write.ts";
import type { GameInfo } from "../../../live/protocol.ts";
import { differsOnlyInLayout } from "../../project/document/behaviour.ts";
import { type Files, isUnsaved } from "../../project/folder/file.ts";
import { splitLinked, withLinked } from "../../project/folder/links.ts";
import { following } from "../../project/folder/moves.ts";
import { useWorkspace } from "../../project/workspace.ts";
import { ask, type Pair, useLive } from "./games.ts";

export function pairKey(game: number, graph: number): string {
  return `${game} ${graph}`;
}

function keep(pair: Pair): void {
  useLive.setState(({ pairs }) => ({ pairs: new Map(pairs).set(pairKey(pair.game.game, pair.graph), pair) }));
}

/** Nothing if the graph has errors. */
export function exportOf(graph: Graph): string | undefined {
  try {
    return writeGraph(forGame(graph));
  } catch (error) {
    if (error instanceof GraphError) return undefined;
    throw error;
  }
}

function exportAt(path: string): string | undefined {
  const { files } = useWorkspace.getState();
  return files.get(path)?.graph && exportOf(toFile(withLinked(files, path)));
}

/** The files that have a graph's name and root, the open one first. */
function namesakes({ name, root }: Graph): string[] {
  const { files, path } = useWorkspace.getState();
  return [...new Set([path, ...files.keys()])].filter((each) => {
    const graph = files.get(each)?.graph;
    return graph && graph.name === name && graph.root.id === root?.id;
  });
}

/** The file that is exactly that graph or, failing that, the likeliest to be another version of it. */
export function fileOf(graph: Graph): string | undefined {
  const text = exportOf(graph);
  const sound = namesakes(graph).filter((path) => exportAt(path) !== undefined);
  return sound.find((path) => exportAt(path) === text) ?? sound[0];
}

/** Asks a game for those of its graphs that have not been seen yet. */
export function noteGraphs(game: GameInfo, graphs: readonly number[]): void {
  for (const graph of game.control ? graphs : []) {
    if (useLive.getState().pairs.has(pairKey(game.game, graph))) continue;
    keep({ game, graph, path: undefined, saved: undefined, running: undefined });
    ask(game.game, { type: "describe", graph });
  }
}

/** Any local page can pose as a game, so one is sent a file unasked only once it has shown that it has all of it. */
export function pairIfSame(game: GameInfo, graph: number, source: Graph): void {
  if (useLive.getState().pairs.get(pairKey(game.game, graph))?.path !== undefined) return;
  const running = exportOf(source);
  const path = running && namesakes(source).find((each) => exportAt(each) === running);
  if (path) keep({ game, graph, path, saved: running, running });
}

/** For the graph of an agent that the user has chosen to watch. */
export function pairWithOpenFile(game: GameInfo, graph: number, source: Graph): void {
  const { path } = useWorkspace.getState();
  const known = useLive.getState().pairs.get(pairKey(game.game, graph));
  keep({ game, graph, path, saved: known?.path === path ? known.saved : exportAt(path), running: exportOf(source) });
}

export function sendSaved(pair: Pair): void {
  ask(pair.game.game, { type: "edit", graph: pair.graph, source: JSON.parse(pair.saved!) });
  keep({ ...pair, running: pair.saved });
}

/** After a game has refused an edit, it is not known to run what it was sent. */
export function doubtEdit(game: number, graph: number): void {
  const pair = useLive.getState().pairs.get(pairKey(game, graph));
  if (pair) keep({ ...pair, running: undefined });
}

export function keepPairsOf(games: readonly GameInfo[]): void {
  const kept = [...useLive.getState().pairs].filter(([, pair]) => games.some(({ game }) => game === pair.game.game));
  useLive.setState({ pairs: new Map(kept) });
}

/** Each paired file as it was last exported, since exporting a large one at every move of a state would be slow. */
const exported = new Map<string, { document: Graph; text: string | undefined }>();

function savedExport(files: Files, path: string): string | undefined {
  if (!files.get(path)?.graph) return undefined;
  const document = withLinked(files, path);
  const paths = [...splitLinked(document, path, () => true).keys()];
  if (paths.some((each) => files.has(each) && isUnsaved(files.get(each)!))) return undefined;
  const last = exported.get(path);
  const isSame = last && differsOnlyInLayout(last.document, document);
  const text = isSame ? last.text : exportAt(path);
  exported.set(path, { document, text });
  return text;
}

export function sendEditsAsSaved(): void {
  useWorkspace.subscribe(({ files, moves }, before) => {
    if (files === before.files) return;
    const moved = following(moves.slice(before.moves.length));
    for (const pair of useLive.getState().pairs.values()) {
      if (pair.path !== undefined && moved(pair.path) !== pair.path) keep({ ...pair, path: moved(pair.path) });
    }
    for (const pair of useLive.getState().pairs.values()) {
      const saved = pair.path === undefined ? undefined : savedExport(files, pair.path);
      if (saved === undefined || saved === pair.saved) continue;
      if (pair.game.control) sendSaved({ ...pair, saved });
      else keep({ ...pair, saved });
    }
  });
}
