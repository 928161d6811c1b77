import type { Graph } from "../../runtime/graph/types.ts";
import { showTab } from "../app/panels.ts";
import { carryLinked, outermost } from "../document/carry.ts";
import { useProblems } from "../document/problems.ts";
import { blankGraph, openDocument, useDocument } from "../document/store.ts";
import { setPlaying } from "../simulation/playback.ts";
import { t } from "../text/text.ts";
import { dismissNotice, notify } from "../ui/notices.ts";
import { download } from "./disk.ts";
import { EXAMPLES, type Example } from "./examples.ts";
import { readFile, readSource, refuseFile } from "./read-file.ts";
import {
  forgetRecent,
  keepUnreadable,
  loadCurrent,
  loadRecent,
  onReplacedElsewhere,
  type StoredGraph,
  storeRecent,
} from "./storage.ts";
import { supplyIfMissing } from "./supply.ts";
import { currentGraph, storeNow, useWorkspace } from "./workspace.ts";

interface Opening {
  fileName?: string;
  edited?: boolean;
  playing?: boolean;
  remarks?: readonly string[];
}

function keepAmongRecent(graph: StoredGraph): void {
  storeRecent(graph).then(
    (recent) => useWorkspace.setState({ recent }),
    () => useWorkspace.setState(({ recent }) => ({ recent: [graph, ...recent] })),
  );
}

function open(graph: Graph, { fileName, edited = false, playing = false, remarks = [] }: Opening): void {
  const previous = useWorkspace.getState().edited ? currentGraph() : undefined;
  if (previous) keepAmongRecent(previous);
  useWorkspace.setState({ fileName, edited });
  // First, so that an error at spawn leaves the run paused.
  setPlaying(playing);
  openDocument(graph);

  const errors = useProblems.getState().all.filter((problem) => problem.severity === "error").length;
  if (errors > 0) showTab("problems");
  const [title, ...details] = [
    ...(errors > 0 ? [t("file.openedWithErrors", { count: errors })] : []),
    ...remarks,
    ...(previous ? [t("file.keptInRecent", { name: previous.title })] : []),
  ];
  if (title) notify({ title, details });
  else dismissNotice();
}

export function openNew(graph: Graph = blankGraph()): void {
  open(graph, {});
}

/**
 * Opens the file that none of the others links to, and carries the others in it as linked graphs.
 * Files that the open graph is waiting for join that graph instead.
 */
export async function openFiles(files: readonly File[]): Promise<void> {
  const results = await Promise.all(files.map(readFile));
  if (!results.every((result) => result !== undefined)) return;
  const main = outermost(results);
  if (!main || supplyIfMissing(results)) return;
  const { file, unused } = carryLinked(
    main.graph,
    results.filter((result) => result !== main),
  );
  const skipped = unused.map(({ name }) => t("file.skipped", { name }));
  open(file, { fileName: main.name, remarks: [...results.flatMap((result) => result.remarks), ...skipped] });
}

export async function openExample({ fileName }: Example): Promise<void> {
  const text = await fetch(`examples/${fileName}`)
    .then((response) => response.text())
    .catch(() => refuseFile(fileName, [t("file.noServer")]));
  const example = text === undefined ? undefined : readSource(fileName, text);
  if (example) open(example.graph, { fileName, playing: true });
}

/** Takes a graph back from among the recent ones. It returns there if it is left unsaved again. */
export async function openRecent(graph: StoredGraph): Promise<void> {
  if (!openStored(graph)) return;
  await storeNow();
  if (useWorkspace.getState().storage !== "failed") useWorkspace.setState({ recent: await forgetRecent(graph) });
}

function openStored({ title, text, fileName, edited }: StoredGraph, playing = false): boolean {
  const stored = readSource(title, text);
  if (stored) open(stored.graph, { fileName, edited, playing });
  return stored !== undefined;
}

/** Tabs share one place for the open graph, so the tab that loses it puts its work among the recent graphs. */
export function keepWorkFromOtherTabs(): void {
  let kept: Graph | undefined;
  onReplacedElsewhere(() => {
    const { file, past } = useDocument.getState();
    if (past.length === 0 || !useWorkspace.getState().edited || file === kept) return;
    kept = file;
    const graph = currentGraph();
    keepAmongRecent(graph);
    notify({ title: t("file.otherTab"), details: [t("file.keptInRecent", { name: graph.title })] });
  });
}

/** Opens what was open last time or, for a new user, the first example. */
export async function openAtStart(playing: boolean): Promise<void> {
  void loadRecent().then((recent) => useWorkspace.setState({ recent }));
  const stored = await loadCurrent();
  if (stored && "text" in stored && openStored(stored, playing)) return;
  await openExample(EXAMPLES[0]);
  if (!stored) return;
  const text = "text" in stored ? stored.text : stored.unreadable;
  keepUnreadable(text);
  notify({
    tone: "error",
    title: t("file.storedUnreadable"),
    action: { label: t("file.downloadStored"), run: () => download("recovered.json", text) },
  });
}
