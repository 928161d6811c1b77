import { isTreeNode, walkNodes } from "../../../../compiler/graph/nodes.ts";
import type { Graph, State } from "../../../../compiler/graph/types.ts";
import { listOf } from "../../../../compiler/graph/values.ts";
import { nodeName } from "../../../../edits/nodes.ts";
import { rankedIndices } from "../../../../edits/transitions.ts";
import { ANY_TITLE_HEIGHT } from "./card.ts";
import { arrowLabel, ROW_HEIGHT, rowLabel } from "./label.ts";
import { savedLabelPosition } from "./layout.ts";
import { type Arrow, anyKey, type Box, type Label } from "./scene-types.ts";

/** The states of a graph by id, each with its parent. */
export type Family = ReadonlyMap<string, { state: State; parent?: string }>;

export function familyOf(root: State): Family {
  const family = new Map<string, { state: State; parent?: string }>();
  for (const { node, parent } of walkNodes(root))
    if (!isTreeNode(node)) family.set(node.id, { state: node, parent: parent?.id });
  return family;
}

function isInside(family: Family, id: string, ancestor: string): boolean {
  const parent = family.get(id)?.parent;
  return parent !== undefined && (parent === ancestor || isInside(family, parent, ancestor));
}

/** A state's transitions, sorted by how they are shown. */
export interface Departures {
  /** Any-state transitions: rows of its Any pill. */
  any: Label[];
  /** Those with nothing displayed to point at: rows of its own card. */
  rows: Label[];
  arrows: Label[];
}

export function departuresOf(state: State, family: Family, viewRoot: string): Departures {
  const departures: Departures = { any: [], rows: [], arrows: [] };
  const ranked = rankedIndices(state);
  ranked.forEach((index, place) => {
    const transition = state.transitions![index]!;
    const ref = { node: state.id, index };
    const rank = ranked.length > 1 ? place + 1 : undefined;
    const targets = listOf(transition.to);
    const names = (): string[] => targets.map((id) => nodeName(family.get(id)?.state ?? { id }));
    if (targets.length === 0 || !targets.every((id) => id === viewRoot || isInside(family, id, viewRoot))) {
      departures.rows.push(rowLabel(transition, ref, rank, names()));
    } else if (targets.every((id) => isInside(family, id, state.id))) {
      departures.any.push(rowLabel(transition, ref, rank, names()));
    } else departures.arrows.push(arrowLabel(transition, ref, rank));
  });
  return departures;
}

/** How many arrows start or end at each state. */
export function countArrows(departures: ReadonlyMap<State, Departures>): Map<string, number> {
  const counts = new Map<string, number>();
  for (const [state, { arrows }] of departures) {
    for (const { transition } of arrows) {
      for (const target of listOf(state.transitions![transition.index]!.to)) {
        for (const id of [state.id, target]) counts.set(id, (counts.get(id) ?? 0) + 1);
      }
    }
  }
  return counts;
}

/** The arrows for some states' transitions. Those of hidden states move to the box that hides them. */
export function arrowsOf(
  graph: Graph,
  departures: ReadonlyMap<State, Departures>,
  boxes: ReadonlyMap<string, Box>,
  shownBy: ReadonlyMap<string, string>,
): Arrow[] {
  const arrows: Arrow[] = [];
  for (const [state, { any, arrows: labelled }] of departures) {
    const add = ({ transition, disabled }: Label, from: string, { label, row, pin }: Partial<Arrow>): void => {
      [...new Set(listOf(state.transitions![transition.index]!.to))].forEach((target, place) => {
        const to = shownBy.get(target)!;
        if (from === to && (from !== state.id || to !== target)) return;
        const key = `${state.id}/${transition.index}/${place}`;
        arrows.push({ key, from, to, transition, target, disabled, lane: 0, label, row, pin: place ? undefined : pin });
      });
    };
    if (boxes.has(anyKey(state.id))) {
      for (const [place, label] of any.entries()) {
        add(label, anyKey(state.id), { row: ANY_TITLE_HEIGHT + (place + 0.5) * ROW_HEIGHT });
      }
    }
    for (const label of labelled) {
      const from = shownBy.get(state.id)!;
      const transition = state.transitions![label.transition.index]!;
      add(label, from, { label, pin: from === state.id ? savedLabelPosition(graph, from, transition) : undefined });
    }
  }
  assignLanes(arrows);
  return arrows;
}

function assignLanes(arrows: Arrow[]): void {
  const pairs = new Map<string, Arrow[]>();
  for (const arrow of arrows) {
    const pair = arrow.from < arrow.to ? `${arrow.from}//${arrow.to}` : `${arrow.to}//${arrow.from}`;
    const bundle = pairs.get(pair);
    if (bundle) bundle.push(arrow);
    else pairs.set(pair, [arrow]);
  }
  for (const bundle of pairs.values()) {
    for (const [index, arrow] of bundle.entries()) arrow.lane = index - (bundle.length - 1) / 2;
  }
}
