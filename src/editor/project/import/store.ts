import { get, update } from "idb-keyval";
import { useEffect } from "react";
import { create } from "zustand";
import type { Problem } from "../../../compiler/graph/problem.ts";
import type { Graph } from "../../../compiler/graph/types.ts";
import type { Imported } from "../../../formats/convert/types.ts";
import { following } from "../folder/moves.ts";
import { useWorkspace } from "../workspace.ts";

export interface ForeignFile {
  name: string;
  content: Uint8Array | string;
  /** The files that came with it, by name. */
  others?: ReadonlyMap<string, Uint8Array | string>;
}

/** What an import or an export did not carry over. */
export interface Report {
  /** The file that was read or written. */
  name: string;
  format: string;
  problems: readonly Problem[];
  /** The graphs of the folder that it is about, as they were then, by path. The main one is first. */
  graphs: ReadonlyMap<string, Graph>;
  /** For an import, what is needed to make it again with another choice. */
  origin?: { source: ForeignFile } & Pick<Imported, "version" | "main">;
}

type Change = (reports: readonly Report[]) => readonly Report[];

/** What the browser keeps for a folder. */
interface Kept {
  version: number;
  reports: readonly Report[];
}

const VERSION = 1;
const MOST_KEPT = 20;

/** Latest first. */
const useReports = create<{ reports: readonly Report[] }>(() => ({ reports: [] }));
let restoredKey: string | undefined;

function keyOf(folder: string): string {
  return `statewood.reports.${folder}`;
}

function mainPathOf({ graphs }: Report): string {
  return [...graphs.keys()][0]!;
}

/** The reports of imports are kept for the next visit. Another tab may have added to them, so the change is made twice. */
function change(edit: Change): void {
  useReports.setState(({ reports }) => ({ reports: edit(reports) }));
  const keep = (kept: Kept = { version: VERSION, reports: [] }): Kept =>
    kept.version === VERSION
      ? {
          ...kept,
          reports: edit(kept.reports)
            .filter(({ origin }) => origin)
            .slice(0, MOST_KEPT),
        }
      : kept;
  // Without storage, the report lasts for this visit, and its warnings are still in the notes.
  update<Kept>(keyOf(useWorkspace.getState().storage.id), keep).catch(() => {});
}

async function restore(folder: string): Promise<void> {
  const key = keyOf(folder);
  if (key === restoredKey) return;
  if (restoredKey !== undefined) useReports.setState({ reports: [] });
  restoredKey = key;
  const kept = await get<Kept>(key).catch(() => undefined);
  if (kept?.version !== VERSION || key !== restoredKey) return;
  useReports.setState(({ reports }) => ({ reports: [...reports, ...kept.reports] }));
}

// A report follows its files when they move, and goes when its main one does.
useWorkspace.subscribe(({ moves, files, storage }, before) => {
  if (storage !== before.storage || files === before.files) return;
  const moved = following(moves.slice(before.moves.length));
  const isGone = (path: string): boolean => before.files.has(path) && !files.has(moved(path));
  const isTouched = ({ graphs }: Report): boolean =>
    [...graphs.keys()].some((path) => moved(path) !== path || isGone(path));
  if (!useReports.getState().reports.some(isTouched)) return;
  change((reports) =>
    reports
      .filter((report) => !isGone(mainPathOf(report)))
      .map((report) => ({
        ...report,
        graphs: new Map(Array.from(report.graphs, ([path, graph]) => [moved(path), graph])),
      })),
  );
});

export function addReport(report: Report): void {
  // An export's report hides that of the import for this visit only.
  const isOutdated = ({ graphs, origin }: Report): boolean =>
    !(origin && !report.origin) && [...graphs.keys()].every((path) => report.graphs.has(path));
  change((reports) => [report, ...reports.filter((other) => !isOutdated(other))]);
}

/** The latest report on the open file. */
export function useReport(): Report | undefined {
  const path = useWorkspace((workspace) => workspace.path);
  const folder = useWorkspace((workspace) => workspace.storage.id);
  useEffect(() => void restore(folder), [folder]);
  return useReports(({ reports }) => reports.find(({ graphs }) => graphs.has(path)));
}
