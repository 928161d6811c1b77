// Numbers the graphs that a game runs, and moves their agents on to the editor's edits.

import type { Graph } from "../compiler/graph/types.ts";
import { RELOADS_ITSELF } from "../runtime/agents/hot-reload.ts";
import type { LoadedGraph } from "../runtime/api.ts";
import { throwFirst } from "../runtime/error.ts";
import { type ProgramInfo, programOf } from "../runtime/inspect.ts";
import { load } from "../runtime/load.ts";
import { editionOf } from "../runtime/recording/keyframe.ts";
import { swap } from "../runtime/swap.ts";
import type { AgentList } from "./registry.ts";

interface Edit {
  source: object;
  /** The edit as loaded with the options of each program that it replaces, or that came of it. */
  loaded: WeakMap<ProgramInfo, LoadedGraph>;
}

/** A game that makes up graphs as it goes must not have them all remembered. */
const MOST_TEXTS = 200;

function programsIn(lists: readonly AgentList[]): Set<ProgramInfo> {
  const programs = new Set<ProgramInfo>();
  for (const { group, agents } of lists) {
    let last = group && programOf(group);
    if (last) programs.add(last);
    for (let at = 0; at < agents.length; at++) {
      const program = programOf(agents[at]!);
      if (program !== last) programs.add(program);
      last = program;
    }
  }
  return programs;
}

function editableIn(lists: readonly AgentList[]): ProgramInfo[] {
  return [...programsIn(lists)].filter(({ source }) => source && !Reflect.get(source.options, RELOADS_ITSELF));
}

export class GameGraphs {
  private readonly byProgram = new WeakMap<ProgramInfo, number>();
  private readonly byText = new Map<string, number>();
  private readonly edits = new Map<number, Edit>();
  private count = 0;

  get hasEdits(): boolean {
    return this.edits.size > 0;
  }

  /** The variants of a graph share its number, and so do its edits. Generated code alone has none. */
  idOf(program: ProgramInfo): number | undefined {
    if (!program.source) return undefined;
    const known = this.byProgram.get(program);
    if (known !== undefined) return known;
    const text = JSON.stringify(editionOf(program).graph);
    const id = this.byText.get(text) ?? ++this.count;
    if (this.byText.size < MOST_TEXTS) this.byText.set(text, id);
    this.byProgram.set(program, id);
    return id;
  }

  running(lists: readonly AgentList[]): number[] {
    return [...new Set([...programsIn(lists)].flatMap((program) => this.idOf(program) ?? []))];
  }

  sourceOf(id: number, lists: readonly AgentList[]): Graph | undefined {
    const program = [...programsIn(lists)].find((each) => this.idOf(each) === id);
    return program && editionOf(program).graph;
  }

  /** Throws, and changes nothing, if the game cannot run it. */
  edit(id: number, source: object, lists: readonly AgentList[]): void {
    const edit: Edit = { source, loaded: new WeakMap() };
    const programs = editableIn(lists).filter((program) => this.idOf(program) === id);
    if (programs.length === 0) return;
    for (const program of programs) this.loadFor(program, id, edit);
    this.edits.set(id, edit);
    this.spread(lists);
  }

  /** Swaps whoever still runs an older version, as those do that the game has spawned since. */
  spread(lists: readonly AgentList[]): void {
    if (!this.hasEdits) return;
    const thrown: unknown[] = [];
    for (const program of editableIn(lists)) {
      const id = this.idOf(program) ?? 0;
      const edit = this.edits.get(id);
      const loaded = edit && this.loadFor(program, id, edit);
      if (!loaded || programOf(loaded) === program) continue;
      for (const { group, agents } of lists) {
        const outdated = agents.filter((agent) => programOf(agent) === program);
        // A group is swapped whole, which keeps it on its fast path, unless some member has a graph of its own.
        const isWhole = group && programOf(group) === program && outdated.length === agents.length;
        for (const each of isWhole ? [group] : outdated) {
          try {
            swap(each, loaded);
          } catch (error) {
            thrown.push(error);
          }
        }
      }
    }
    throwFirst(thrown);
  }

  private loadFor(program: ProgramInfo, id: number, edit: Edit): LoadedGraph {
    // An edit carries its linked graphs, so the ones that the game supplied are out of date.
    const loaded = edit.loaded.get(program) ?? load(edit.source, { ...program.source!.options, links: undefined });
    edit.loaded.set(program, loaded).set(programOf(loaded), loaded);
    this.byProgram.set(programOf(loaded), id);
    return loaded;
  }
}
