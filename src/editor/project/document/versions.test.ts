import { beforeEach, expect, test } from "vitest";
import { setAt } from "../../../analysis/editing/address.ts";
import { scopeAt } from "../../../analysis/names/scope.ts";
import { NUMBER } from "../../../compiler/graph/value-types.ts";
import { compile } from "../../../compiler/plan/compile.ts";
import { clipOf } from "../../../edits/clip.ts";
import { declareHost, setFieldType } from "../../../edits/declare.ts";
import { paste } from "../../../edits/paste.ts";
import { applyFix, quickFixes } from "../../../edits/quick-fixes.ts";
import { toEditable, toFile } from "../../../edits/set-aside.ts";
import { project } from "../workspace.ts";
import { nodeSelection } from "./selection.ts";
import { blankGraph, edit, editFile, openDocument, showTrail, undo, useDocument } from "./store.ts";

const RANGE = [
  { name: "min", type: "number" },
  { name: "max", type: "number", options: [6] },
];
const INNER = { statewood: 1, root: { id: "Inner" } };
const OLD = { statewood: 1, root: { id: "Root", children: [{ id: "A", link: "a" }] }, graphs: { a: INNER } };
const rolling = (statewood: number, params: unknown) => ({
  statewood,
  host: { roll: { params } },
  root: { id: "Root", children: [{ id: "Roll", enter: "roll(1, 6)" }] },
});
const file = () => useDocument.getState().file;
const versions = () => [file().statewood, file().graphs.a.statewood];
const declareRoll = (graph) => declareHost(graph, "roll", { params: RANGE });

function fixFirst(graph) {
  const [problem] = compile(toFile(graph)).problems;
  return applyFix(graph, problem, quickFixes(graph, graph, problem)[0]);
}

beforeEach(() => openDocument(OLD));

test("an older file is raised by the first edit that needs it, in the same undo step", () => {
  edit((graph) => declareHost(graph, "bark", {}));
  expect(versions()).toEqual([1, 1]);
  edit(declareRoll);
  expect([versions(), compile(file()).problems]).toEqual([[2, 1], []]);
  undo();
  expect(versions()).toEqual([1, 1]);
  expect(blankGraph().statewood).toBe(2);
});

test("inside a link, it is the linked graph that is raised", () => {
  showTrail([{ node: "A", path: "a" }]);
  edit(declareRoll);
  expect(versions()).toEqual([1, 2]);
});

test("a file that changed on disk is shown at the version that it says", () => {
  project.transact({ graphs: [[project.state.path, declareRoll(file())]] }, { kind: "unrecorded" });
  edit((graph) => setAt(graph, { path: ["name"] }, "Dice"));
  expect(compile(file()).problems).toMatchObject([{ code: "needs-version" }]);
  expect(compile(fixFirst(file())).problems).toEqual([]);
});

test.each([
  [2, RANGE],
  [1, { min: "number", max: { type: "number", options: [6] } }],
])("what is copied from version %i pastes into either version", (version, params) => {
  const source = rolling(version, params);
  const clip = clipOf(source, source, nodeSelection("Roll"));
  expect(clip).toMatchObject({ statewood: 2, host: { roll: { params: RANGE } } });
  for (const target of [OLD, blankGraph()]) {
    for (const given of [clip, source]) {
      openDocument(target);
      editFile((graph) => paste(graph, graph, given, { node: "Root" }).file);
      expect([file().host.roll.params, compile(file()).problems]).toEqual([RANGE, []]);
    }
  }
});

test("completion knows the list form", () => {
  const graph = rolling(2, RANGE);
  expect(scopeAt(graph, graph, { node: "Roll", path: ["enter"] }).calls.get("roll").params).toMatchObject(
    RANGE.map((each) => ({ ...each, type: NUMBER })),
  );
  expect(scopeAt(graph, graph, { path: ["host", "roll", "preview"] }).values.get("max").origin).toBe("parameter");
});

test("a field is added last, and has one type in both forms", () => {
  const events = { hit: { payload: { by: "ref" } }, heal: { payload: { by: "ref" } } };
  const listen = [{ event: "hit", do: "log(event.damage + 1)" }];
  const added = fixFirst({ statewood: 2, events, root: { id: "Root", listen } });
  expect(setFieldType(added, "by", "string").events).toEqual({
    hit: {
      payload: [
        { name: "by", type: "string" },
        { name: "damage", type: "number" },
      ],
    },
    heal: { payload: { by: "string" } },
  });
});

test("confirming the order of sorted keys writes it as a list", () => {
  const { statewood, ...rest } = rolling(1, { max: "number", min: "number" });
  openDocument({ ...rest, statewood });
  edit(fixFirst);
  expect([file().host.roll.params.map(({ name }) => name), compile(file()).problems]).toEqual([["max", "min"], []]);
});

test("a damaged list opens, and is saved as it was", () => {
  const damaged = rolling(2, [null, { type: "number" }, { name: 3, type: "numbr" }, RANGE[0]]);
  const editable = toEditable(damaged);
  expect(editable.host.roll.params.map(({ name }) => name)).toEqual(["?", "?", "?", "min"]);
  expect(toFile(editable)).toEqual(damaged);
});
