import { create } from "zustand";
import type { Problem } from "../../../compiler/graph/problem.ts";
import type { Graph } from "../../../compiler/graph/types.ts";
import type { Imported } from "../../../formats/convert/types.ts";
import { useWorkspace } from "../workspace.ts";

export interface ForeignFile {
  name: string;
  content: Uint8Array | string;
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

/** Latest first. */
const useReports = create<{ reports: readonly Report[] }>(() => ({ reports: [] }));

export function addReport(report: Report): void {
  const isOutdated = ({ graphs }: Report): boolean => [...graphs.keys()].every((path) => report.graphs.has(path));
  useReports.setState(({ reports }) => ({ reports: [report, ...reports.filter((other) => !isOutdated(other))] }));
}

/** The latest report on the open file. */
export function useReport(): Report | undefined {
  const path = useWorkspace((workspace) => workspace.path);
  return useReports(({ reports }) => reports.find(({ graphs }) => graphs.has(path)));
}
