import { beforeEach, expect, test } from "vitest";
import { changeNode } from "../../../edits/nodes.ts";
import { project } from "../workspace.ts";
import { differsOnlyInLayout } from "./behaviour.ts";
import { enterLink, revealRunNode } from "./links.ts";
import { transitionSelection } from "./selection.ts";
import {
  cancelGesture,
  chooseVariant,
  edit,
  endGesture,
  openDocument,
  redo,
  select,
  undo,
  useDocument,
} from "./store.ts";

const FILE = {
  statewood: 1,
  root: { id: "Root", children: [{ id: "Attack", link: "light.json" }] },
  variants: { Ogre: { links: { Attack: "heavy.json" } } },
  graphs: {
    "./light.json": { statewood: 1, root: { id: "Jab" } },
    "heavy.json": { statewood: 1, root: { id: "Smash" } },
  },
};
const state = useDocument.getState;
const type = (note) => edit((graph) => changeNode(graph, graph.root.id, { note }), { coalesce: "note" });

beforeEach(() => {
  chooseVariant(undefined);
  openDocument(FILE);
});

test("a gesture is one undo step, and a cancelled one leaves what there was to redo", () => {
  type("a");
  type("ab");
  endGesture();
  undo();
  expect(state().file).toBe(FILE);
  type("x");
  cancelGesture("note");
  expect(state().file).toBe(FILE);
  redo();
  expect(state().file.root.note).toBe("ab");
});

test("an edit inside a link changes the carried graph", () => {
  expect(enterLink("Attack")).toBe(true);
  type("quick");
  expect(state().file.graphs["./light.json"].root.note).toBe("quick");
  expect(state().file.root).toBe(FILE.root);
});

test("a node of the run is found in the graph that the variant links to", () => {
  chooseVariant("Ogre");
  revealRunNode("Attack/Smash");
  expect([state().trail, state().selection.nodes]).toEqual([[{ node: "Attack", path: "heavy.json" }], ["Smash"]]);
});

test("moving a state, in a link too, is no change of behaviour", () => {
  const withHeavy = (keys) => ({
    ...FILE,
    graphs: { ...FILE.graphs, "heavy.json": { ...FILE.graphs["heavy.json"], ...keys } },
  });
  expect(differsOnlyInLayout(FILE, { ...withHeavy({ layout: {} }), layout: {} })).toBe(true);
  expect(differsOnlyInLayout(FILE, withHeavy({ order: "check-first" }))).toBe(false);
  expect(differsOnlyInLayout(FILE, { ...FILE, graphs: undefined })).toBe(false);
});

test("undo selects the transition that was selected, wherever others have put it since", () => {
  const [mine, theirs] = [{ to: "Root", when: "tick > 1" }, { event: "hit" }];
  openDocument({ statewood: 1, root: { id: "Root", transitions: [mine] } });
  select(transitionSelection({ node: "Root", index: 0 }));
  type("a");
  project.change(project.state.path, { graph: changeNode(state().file, "Root", { transitions: [theirs, mine] }) });
  expect(state().selection.transitions).toEqual([{ node: "Root", index: 1 }]);
  undo();
  expect([state().graph.root.note, state().selection.transitions]).toEqual([undefined, [{ node: "Root", index: 1 }]]);
});
