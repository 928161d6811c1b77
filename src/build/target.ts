// What an engine must say so that graphs can be built for it.

import type { Graph } from "../compiler/graph/types.ts";
import type { Links } from "../compiler/plan/files.ts";
import type { Plan } from "../compiler/plan/plan.ts";
import type { Naming } from "../compiler/printers/names.ts";

/** Text by its path from the output folder, written with `/`. */
export type Files = Map<string, string>;

export interface BuildOptions {
  /** Leaves out the graph, recording and the socket. */
  release?: boolean;
  /** For the languages that have them. */
  namespace?: string;
}

export interface BuiltVariant {
  /** Absent for the graph as it is drawn. `plan.variants` has all that was applied to reach it. */
  name?: string;
  plan: Plan;
}

/** A graph without errors. */
export interface GraphToBuild {
  /** From the folder, without `.statewood.json`: `enemies/guard`. */
  path: string;
  /** The file's name as an identifier by the target's `naming`, which no other graph of the folder has. */
  name: string;
  /** One line for a comment at the top of each file. By it, a later build knows the file as its own. */
  notice: string;
  /** As it is written, with its notes, and the files that it links to or uses. */
  source: Graph;
  links: Links;
  /** One graph that carries those files, and nothing that is only for designers. A debug build holds this. */
  game: Graph;
  /** Compiles `game` as it is drawn, and then as each variant that suits it. */
  variants(): BuiltVariant[];
}

export interface Target {
  /** Rises when output stops suiting an earlier library, or the other way round. */
  version: number;
  /** How a graph's `name` is spelled. Without it, the name is the file's own. */
  naming?: Naming;
  /** The files of one graph, the same for the same input. Throws a `GraphError` at what the engine cannot take. */
  print(graph: GraphToBuild, options: BuildOptions): Files;
  /** What a running game is sent of a saved edit, by variant: its code if the engine can load that, or else its tuning. */
  printEdit?(graph: GraphToBuild): Files;
  /** What goes beside the graphs. `files` is the folder that the registry names, by path within it. */
  library?(files: Files, options: BuildOptions): Files;
  /** The files that must go with a file or a folder of the output, such as Unity's `.meta`. */
  companions?(path: string, isFolder: boolean): Files;
  /** Whether the engine rewrites such a file, as Godot does a `.uid`. It is written if absent, and is never stale. */
  keeps?(path: string): boolean;
}
