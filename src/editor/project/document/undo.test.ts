import fc from "fast-check";
import { expect, test } from "vitest";
import { setAt } from "../../../analysis/editing/address.ts";
import { rename } from "../../../analysis/names/rename.ts";
import { walkNodes } from "../../../compiler/graph/nodes.ts";
import { clipOf } from "../../../edits/clip.ts";
import { extract, extractable } from "../../../edits/extract.ts";
import { group } from "../../../edits/group.ts";
import { deleteNodes, findState } from "../../../edits/nodes.ts";
import { canPaste, paste } from "../../../edits/paste.ts";
import { toEditable, toFile } from "../../../edits/set-aside.ts";
import { deleteTransitions, reorderTransition } from "../../../edits/transitions.ts";
import { addTreeNode, canTakeTree } from "../../../edits/trees.ts";
import { ungroup } from "../../../edits/ungroup.ts";
import { readGraph } from "../../../formats/statewood/read.ts";
import { writeGraph } from "../../../formats/statewood/write.ts";
import { alignBoxes, distributeBoxes } from "../../authoring/canvas/edits/align.ts";
import { named } from "../../authoring/canvas/edits/drafts.ts";
import { addState, moveBoxes, nestBoxes, shiftInOrder } from "../../authoring/canvas/edits/states.ts";
import { newTreeNode } from "../../authoring/canvas/edits/trees.ts";
import { changeLayout } from "../../authoring/canvas/geometry/layout.ts";
import { withNote } from "../../authoring/canvas/geometry/notes.ts";
import { buildScene } from "../../authoring/canvas/geometry/scene.ts";
import { canHoldStates, withContents } from "../../authoring/canvas/geometry/scene-queries.ts";
import { caseGraphs } from "../../authoring/canvas/testing/graphs.ts";
import { addWayOut, moveStates, nested, slotOf } from "../../authoring/outline/edits.ts";
import { project } from "../workspace.ts";
import { enterLink } from "./links.ts";
import { nodeSelection } from "./selection.ts";
import { edit, editFile, openDocument, redo, showTrail, undo, useDocument } from "./store.ts";

const NAMES = ["Idle", "追击", "__proto__", "constructor", 'a "b"', "7"];
const TEXTS = ["hp < 3", "half (", "log('血')\nlog(2)", "\u2028\\"];

/** What an edit chooses from: the displayed graph, and the dice. */
function situation([a, b, c]) {
  const { file, graph } = useDocument.getState();
  const scene = buildScene(graph);
  const ids = [...walkNodes(graph.root)].map(({ node }) => node.id);
  const boxes = [...scene.boxes.values()].filter(({ kind }) => kind === "state");
  const [box, other] = [boxes[a % boxes.length], boxes[b % boxes.length]];
  const siblings = boxes.filter(({ parent }) => parent === box?.parent);
  const name = [NAMES[c % NAMES.length], `State ${ids.length} ${c}`].find((each) => !ids.includes(each));
  const [id, otherId, text] = [ids[a % ids.length], ids[b % ids.length], TEXTS[c % TEXTS.length]];
  return { file, graph, scene, box, other, siblings, name, id, otherId, text, by: { x: a % 90, y: -(b % 90) }, c };
}

const EDITS = {
  add: ({ scene, name, graph }) => graph.root.link || edit((old) => addState(old, scene, name, undefined)),
  move: ({ scene, box, by }) => box && edit((old) => moveBoxes(old, scene, [box], by)),
  nest: ({ scene, box, other, by }) =>
    box &&
    canHoldStates(other) &&
    !withContents(scene, [box.key]).has(other.key) &&
    edit((old) => nestBoxes(old, scene, [box], by, other)),
  indent({ graph, box }) {
    const slot = box && nested(graph, slotOf(graph, box.id));
    if (slot) edit((old) => moveStates(old, [box.id], slot));
  },
  group: ({ file, box, siblings, name }) =>
    box &&
    edit(
      (old) =>
        group(
          file,
          old,
          siblings.slice(-2).map(({ id }) => id),
          name,
        ).graph,
    ),
  ungroup: ({ file, box }) => box && edit((old) => ungroup(file, old, box.id).graph),
  reorder: ({ id }) => edit((old) => shiftInOrder(old, id, 1)),
  align: ({ scene, siblings }) => edit((old) => alignBoxes(old, scene, siblings, "y", 0.5)),
  distribute: ({ scene, siblings }) => siblings[2] && edit((old) => distributeBoxes(old, scene, siblings, "x")),
  rename: ({ id, name }) => edit((old) => named(old, id, name), { renamed: { from: id, to: name } }),
  renameVariable: ({ file, c }) =>
    editFile(() => rename(file, { kind: "variable", name: Object.keys(file.blackboard ?? {})[0] ?? "" }, `v${c}`)),
  remove: ({ id, otherId }) => edit((old) => deleteNodes(old, [id, otherId])),
  connect: ({ box, other, text }) => box && edit((old) => addWayOut(old, box.id, other.id, text)),
  disconnect: ({ box }) => box && edit((old) => deleteTransitions(old, [{ node: box.id, index: 0 }])),
  rerank: ({ box }) => box && edit((old) => reorderTransition(old, { node: box.id, index: 0 }, 1)),
  type: ({ id, text }) => edit((old) => setAt(old, { node: id, path: ["enter"] }, text)),
  colour: ({ id }) => edit((old) => changeLayout(old, [[id, { color: "teal" }]])),
  note: ({ id, text }) => edit((old) => withNote(old, { owner: id, id: "note", x: 10, y: 20, text })),
  growTree: ({ graph, id }) =>
    (!findState(graph, id) || canTakeTree(findState(graph, id))) &&
    edit((old) => addTreeNode(old, id, newTreeNode(old, "guard"), "Sequence")),
  paste({ file, graph, id, otherId }) {
    const clip = clipOf(file, graph, nodeSelection(id));
    const read = toEditable(readGraph(writeGraph(clip)).graph);
    if (canPaste(graph, read, otherId))
      editFile(() => paste(file, graph, read, { node: otherId, sequenceName: "Sequence" }).file);
  },
  extract: ({ file, graph, id }) => extractable(graph, id) === id && editFile(() => extract(file, graph, id).file),
  goInOrOut: ({ id }) => enterLink(id) || showTrail([]),
};

test("random edits are one step each, save and reopen the same, and undo to the first document", () => {
  const changedBy = new Set();
  const dice = fc.tuple(fc.nat(9999), fc.nat(9999), fc.nat(9999));
  const steps = fc.array(fc.tuple(fc.constantFrom(...Object.keys(EDITS)), dice), { minLength: 12, maxLength: 24 });
  const property = fc.property(fc.constantFrom(...caseGraphs()), steps, ([, start], chosen) => {
    openDocument(toEditable(start));
    const saved = () => writeGraph(toFile(useDocument.getState().file));
    const versions = [saved()];
    for (const [kind, thrown] of chosen) {
      const before = useDocument.getState().file;
      EDITS[kind](situation(thrown));
      const { file, graph } = useDocument.getState();
      if (file === before) continue;
      changedBy.add(kind);
      expect(project.state.history.past).toHaveLength(versions.length);
      versions.push(saved());
      const reopened = toEditable(readGraph(saved()).graph);
      expect(reopened).toEqual(file);
      expect(writeGraph(toFile(reopened))).toBe(saved());
      const ids = [...walkNodes(graph.root)].map(({ node }) => node.id);
      expect(new Set(ids).size).toBe(ids.length);
    }
    for (const version of versions.toReversed()) {
      expect(saved()).toBe(version);
      undo();
    }
    expect(useDocument.getState().file).toEqual(start);
    for (const _ of versions) redo();
    expect(saved()).toBe(versions.at(-1));
  });
  fc.assert(property, { seed: 4, numRuns: 100 });
  expect(Object.keys(EDITS).filter((kind) => !changedBy.has(kind))).toEqual(["goInOrOut"]);
}, 60_000);
