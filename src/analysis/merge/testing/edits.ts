// Edits as functions from a graph to a graph, so that a test can make them on either side, or one after the other.
import { insertNode, moveNode, removeNode, renameNode } from "../../../compiler/editing/edit.ts";
import { describePlace } from "../../../compiler/graph/problem.ts";
import { respell } from "../../diff/respell.ts";
import { mergeGraphs } from "../merge.ts";
import { edited, SENTRY } from "./sentry.ts";

export const edit = (change) => (graph) => edited(change, graph);
export const set = (id, keys) => edit((_, node) => Object.assign(node(id), keys));
export const setTransition = (id, at, keys) => edit((_, node) => Object.assign(node(id).transitions[at], keys));
export const list = (id, change) =>
  edit((_, node) => {
    node(id).transitions ??= [];
    change(node(id).transitions);
  });
export const rename = (from, to) => (graph) => renameNode(graph, from, to);
export const renameIn = (table, from, to) => (graph) => respell(graph, { table, from, to });
export const move = (id, parent, at) => (graph) => moveNode(graph, id, parent, at);
export const add = (parent, node, at) => (graph) => insertNode(graph, parent, node, at);
export const remove = (id) => (graph) => removeNode(graph, id);
export const both = (first, second) => (graph) => second(first(graph));
export const merge = (ours, theirs, base = SENTRY) => mergeGraphs({ base, ours: ours(base), theirs: theirs(base) });
/** Removing a state can leave an empty list, which means the same as none. */
export const tidy = (graph) =>
  JSON.parse(JSON.stringify(graph, (_, value) => (value?.length === 0 ? undefined : value)));
export const named = ({ conflicts }) =>
  conflicts.map(({ conflict, place }) => `${conflict.kind} ${describePlace(place)}`);
