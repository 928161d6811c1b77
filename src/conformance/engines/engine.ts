// What the tests and `statewood test --on` need of an engine, and the parts that engines outside Node have in common.

import { accessSync, constants, existsSync, statSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import type { CaseGraph, Input, Row, Script } from "../case.ts";

export interface Engine {
  /** As `--on` spells it. */
  name: string;
  /**
   * The path of the program that runs it.
   * @throws {EngineError} If there is none, with how to get it.
   */
  find(): string;
  /**
   * Builds the scripts' graphs and plays each script on them. Gives all the rows of each, its inputs included.
   * @throws {EngineError} If the output does not build, or the engine does not start.
   */
  play(scripts: readonly Script[]): Promise<Row[][]>;
}

/** An engine is missing, or did not run. The message is for the user. */
export class EngineError extends Error {}

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** The program that the environment variable names, or else the first of `names` on PATH. `remedy` says how to get it. */
export function findProgram(variable: string, names: readonly string[], remedy: string): string {
  const given = process.env[variable];
  const folders = (process.env.PATH ?? "").split(delimiter).filter(Boolean);
  const onPath = (name: string): string[] =>
    folders.map((folder) => join(folder, process.platform === "win32" ? `${name}.exe` : name));
  const found = (given ? [given, ...onPath(given)] : names.flatMap(onPath)).find(isProgram);
  if (found) return found;
  throw new EngineError(
    given
      ? `${variable} is "${given}", which is not a program. ${remedy}`
      : `there is no "${names[0]}" on PATH, and ${variable} is not set. ${remedy}`,
  );
}

/** The package has an engine's folders beside the command, and the repository has them at its top. */
export function shippedFolder(path: string): string {
  const [packaged, checkedOut] = [".", "../../.."].map((root) =>
    join(fileURLToPath(new URL(root, import.meta.url)), path),
  );
  return existsSync(packaged!) ? packaged! : checkedOut!;
}

/** Scripts as a runner reads them. Each graph is listed once, so that it is built once, and a script has its index. */
export function packScripts(scripts: readonly Script[]): {
  graphs: CaseGraph[];
  scripts: { graphs: number[]; inputs: Input[] }[];
} {
  const graphs: CaseGraph[] = [];
  const indexes = new Map<string, number>();
  function indexOf(graph: CaseGraph): number {
    const text = JSON.stringify(graph);
    if (!indexes.has(text)) indexes.set(text, graphs.push(graph) - 1);
    return indexes.get(text)!;
  }
  return { graphs, scripts: scripts.map((script) => ({ graphs: script.graphs.map(indexOf), inputs: script.inputs })) };
}

function parseRow(line: string): unknown[] | undefined {
  try {
    return line.startsWith('["') ? JSON.parse(line) : undefined;
  } catch {
    return ["unreadable", line];
  }
}

/** The rows of each script, from what a runner printed. A script that the runner did not finish ends in `unfinished`. */
export function readRows(printed: string, scripts: readonly Script[]): Row[][] {
  const lines = printed.split(/\r?\n/).values();
  return scripts.map(({ inputs }) => {
    const rest = inputs.values();
    const rows: unknown[] = [];
    for (const line of lines) {
      const row = parseRow(line);
      if (row?.[0] === "done") return rows as Row[];
      if (row) rows.push(row[0] === "next" ? rest.next().value : row);
    }
    return [...rows, ["unfinished"]] as Row[];
  });
}
