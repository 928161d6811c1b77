// Edits that wait for something to be typed.

import type { Tracker } from "../../../../analysis/diff/track.ts";
import { scopeAt } from "../../../../analysis/names/scope.ts";
import { freshId, renameNode } from "../../../../compiler/editing/edit.ts";
import { findNode, isValidId } from "../../../../compiler/graph/nodes.ts";
import type { Graph, Transition, TreeKind } from "../../../../compiler/graph/types.ts";
import { listOf } from "../../../../compiler/graph/values.ts";
import { changeNode } from "../../../../edits/nodes.ts";
import {
  changeTransition,
  connect,
  deleteTransitions,
  findTransition,
  freshItemId,
  nextTransitionRef,
  type TransitionRef,
} from "../../../../edits/transitions.ts";
import { addTreeNode } from "../../../../edits/trees.ts";
import { hostOffers, withArenaEvents } from "../../../project/document/arena-offers.ts";
import { nodeSelection, trackTransition, transitionSelection } from "../../../project/document/selection.ts";
import { type Change, edit, useDocument } from "../../../project/document/store.ts";
import { t } from "../../../text/text.ts";
import { declareCalled } from "../../fields/code/offers.ts";
import { SMALLEST_CARD } from "../geometry/card.ts";
import { notesIn, placeNote } from "../geometry/notes.ts";
import { around, type Point, type Rect, snapPoint } from "../geometry/rect.ts";
import { boxAt, holdsStates, relativeTo } from "../geometry/scene-queries.ts";
import type { Box } from "../geometry/scene-types.ts";
import { currentScene, type Draft, type Question, useCanvas } from "../store.ts";
import { addState } from "./states.ts";
import { newTreeNode } from "./trees.ts";

const savedGraph = (): Graph => useDocument.getState().graph;
const begin = (draft: Draft): void => useCanvas.setState({ draft, popup: undefined });

export function draftGraph(): Graph {
  return useCanvas.getState().draft?.change?.(savedGraph()) ?? savedGraph();
}

function askName(node: string, change?: Change, ...more: Question[]): void {
  begin({ change, questions: [{ ask: "name", node }, ...more], select: nodeSelection(node) });
}

export const startRename = (node: string): void => askName(node);

export function startCondition(transition: TransitionRef): void {
  begin({ questions: [{ ask: "condition", transition }], select: transitionSelection(transition) });
}

/** Where a state made at a point would lie. */
export function newStateRect(middle: Point): Rect {
  return { ...snapPoint(around(middle, SMALLEST_CARD)), ...SMALLEST_CARD };
}

/** A state that does not exist yet. */
export interface NewState {
  parent: Box | undefined;
  at?: Point;
}

function newState({ parent, at }: NewState): [id: string, change: Change] {
  const [id, scene] = [freshId(savedGraph(), t("canvas.newState")), currentScene()];
  return [id, (graph) => addState(graph, scene, id, parent, at)];
}

export const startState = (place: NewState): void => askName(...newState(place));

/** Asks for the name of the node that `change` adds, and then perhaps for its condition. */
export function startNaming(node: string, change: Change, hasCondition = false): void {
  askName(node, change, ...(hasCondition ? [{ ask: "treeCondition", node } as const] : []));
}

/** Starts a transition to a state, or to one that is made with it. */
export function startTransition(source: string, target: string | NewState): void {
  const [to, makeTarget] = typeof target === "string" ? [target] : newState(target);
  const transition = nextTransitionRef(savedGraph(), source);
  const id = freshItemId([]);
  const change: Change = (before) => {
    const graph = makeTarget?.(before) ?? before;
    return connect(graph, source, { id, to });
  };
  const naming: Question[] = makeTarget ? [{ ask: "name", node: to }] : [];
  begin({ change, questions: [...naming, { ask: "condition", transition }], select: transitionSelection(transition) });
}

/** Adds a tree node beside or under another. */
export function startTreeNode(id: string, kind: TreeKind): void {
  const node = newTreeNode(savedGraph(), kind);
  startNaming(node.id, (graph) => addTreeNode(graph, id, node, t("canvas.kind.sequence")), node.when !== undefined);
}

/** Starts a sticky note at a point of the canvas, in the open parent that is there. */
export function startNote(at: Point): void {
  const scene = currentScene();
  const frame = boxAt(scene, at, holdsStates);
  const owner = frame?.id ?? scene.root;
  const id = freshItemId(notesIn(savedGraph(), owner));
  const note = { owner, id, ...relativeTo(scene, frame?.key, snapPoint(at)), text: "" };
  useCanvas.setState({ writing: placeNote(note, frame?.origin), popup: undefined });
}

/** Gives a node the name that it is shown by. One with a `label` keeps its id. */
export function named(graph: Graph, id: string, name: string): Graph {
  return findNode(graph, id)?.label ? changeNode(graph, id, { label: name }) : renameNode(graph, id, name);
}

/** Why a node cannot be shown by this name, if it cannot. */
export function nameProblem(graph: Graph, id: string, name: string): string | undefined {
  return findNode(graph, id)?.label ? undefined : idProblem(graph, id, name);
}

/** Why a node cannot have this name as its id, if it cannot. */
export function idProblem(graph: Graph, id: string, name: string): string | undefined {
  if (name === "" || name === id) return undefined;
  if (!isValidId(name)) return t("canvas.nameHasSlash");
  return findNode(graph, name) && t("canvas.nameTaken", { name });
}

/** Declares those of the arena's functions that a condition calls. */
function withCalled(changed: Graph, condition: string): Graph {
  const { file, graph } = useDocument.getState();
  const offers = hostOffers(file);
  if (!offers) return changed;
  return declareCalled(changed, scopeAt(file, graph, { node: graph.root.id, path: ["canEnter"] }, offers), condition);
}

function answered(graph: Graph, question: Question, text: string, trigger?: Transition): Graph {
  if (question.ask === "condition") {
    const changed = withCalled(
      changeTransition(graph, question.transition, { when: text || undefined, ...trigger }),
      text,
    );
    return trigger ? withArenaEvents(changed, useDocument.getState().file) : changed;
  }
  if (text === "") return graph;
  if (question.ask === "treeCondition") return withCalled(changeNode(graph, question.node, { when: text }), text);
  return named(graph, question.node, text);
}

/** A draft after a change from elsewhere. One that adds something was planned for the graph as it was, and ends. */
export function trackDraft(draft: Draft, tracker: Tracker): Draft | undefined {
  const [question] = draft.questions;
  if (draft.change || !question) return undefined;
  if (question.ask !== "condition") return findNode(savedGraph(), question.node) && { ...draft };
  const transition = trackTransition(question.transition, tracker);
  return transition && { questions: [{ ...question, transition }], select: transitionSelection(transition) };
}

export function cancelDraft(): void {
  useCanvas.setState({ draft: undefined });
}

/** Ends a draft without the transition that it asks a condition for. A state that was named on the way stays. */
export function abandonTransition(): void {
  const { change, questions: [question] = [] } = useCanvas.getState().draft ?? {};
  if (!change || question?.ask !== "condition") return;
  const { transition } = question;
  const [target] = listOf(findTransition(draftGraph(), transition)?.to);
  if (target !== undefined && !findNode(savedGraph(), target))
    edit((graph) => deleteTransitions(change(graph), [transition]), { select: nodeSelection(target) });
  cancelDraft();
}

/** Takes the answer to the first question. After the last, or if `last` is set, the draft joins the document. */
export function answerDraft(text: string, last = false, trigger?: Transition): void {
  const { draft } = useCanvas.getState();
  const [question, ...rest] = draft?.questions ?? [];
  if (!draft || !question) return;
  const change: Change = (graph) => answered(draft.change?.(graph) ?? graph, question, text, trigger);
  const renamed = question.ask === "name" && !findNode(change(savedGraph()), question.node);
  const newId = (id: string): string => (renamed && id === question.node ? text : id);
  const select = { ...draft.select, nodes: draft.select.nodes.map(newId) };
  if (rest[0]?.ask === "condition" || (rest.length > 0 && !last)) {
    begin({
      change,
      select,
      questions: rest.map((each) => ("node" in each ? { ...each, node: newId(each.node) } : each)),
    });
    if (last) abandonTransition();
    return;
  }
  edit(change, { select, renamed: renamed && !draft.change ? { from: question.node, to: text } : undefined });
  cancelDraft();
}
