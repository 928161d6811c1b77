// Mermaid's own parser reads the text. What it would pass over without a word is reported here.
import {
  parseState,
  type StateModel,
  type StateNode,
  type StateRegionNode,
  type StateStatementNode,
} from "@mermaid-js/diagram-state/language";
import { LIMITS } from "../../compiler/graph/limits.ts";
import { checkLimits } from "../convert/guards.ts";
import { asId, Names, withoutQuotes } from "../convert/names.ts";
import { addNote, excerpt } from "../convert/report.ts";
import { type Position, positionsIn } from "../statewood/position.ts";
import { type Arrow, addShape, type Diagram, type MermaidReporter, moveInto, newShape, type Shape } from "./diagram.ts";
import type { Found } from "./page.ts";
import { handEvent, idOf, unescapeText, VERBATIM } from "./text.ts";

type Statement = StateStatementNode | StateRegionNode;

/** Dots and regions are nodes to Mermaid, so its own limits only have to stop what is far past ours. */
const CAPS = { maxNodes: LIMITS.nodes * 2, maxEdges: LIMITS.nodes * 10, maxDepth: LIMITS.nesting };
const NOT_DRAWN = ["STATE_NOT_DRAWN", "EMPTY_REGION"];
const STYLING = ["ClassDef", "Class", "Style", "Click"];

function* walk(statements: readonly Statement[]): Generator<Statement> {
  for (const statement of statements) {
    yield statement;
    yield* walk((statement.children ?? []) as Statement[]);
  }
}

function describe(shape: Shape, { descriptions, markdown, title }: StateNode): void {
  const lines = descriptions.map((text, index) =>
    unescapeText(markdown?.includes(index) ? text.trim().slice(1, -1) : text),
  );
  const [label = title, ...rest] = lines;
  if (label && label !== shape.state.id) shape.state.label = label;
  for (const text of rest) addNote(shape.state, text);
}

/** Makes a shape of everything but the start dots, and returns them by Mermaid's ids. */
function addShapes(diagram: Diagram, model: StateModel, lineOf: (ast: string) => number): Map<string, Shape> {
  const { root, report } = diagram;
  const shapes = new Map<string, Shape>();
  for (const node of model.states) {
    if (node.kind === "start" || node.kind === "end") continue;
    const [name, line] = [idOf(node.id), lineOf(node.ast)];
    const shape = addShape(diagram, root, asId(name), "state", line);
    const { state } = shape;
    shapes.set(node.id, shape);
    checkLimits(shapes.size + 1, 1, { line });
    describe(shape, node);
    if (state.id !== name) report.warn("import-renamed", { line }, { name, renamed: state.id }, state);
    if (/^[\p{P}<>=|]+$/u.test(node.id)) report.warn("mermaid-stray", { line }, { name }, state);
    else if (/\[.+\]$/.test(node.id)) report.warn("mermaid-brackets", { line }, { name }, state);
    if (node.kind === "embed") report.warn("mermaid-embedded", { line }, { name }, state);
  }
  for (const { id, parent, ast } of model.regions) {
    const holder = shapes.get(parent) ?? root;
    holder.state.parallel = true;
    shapes.set(id, addShape(diagram, holder, `${holder.state.id} ${holder.children.size + 1}`, "region", lineOf(ast)));
  }
  for (const { id, kind, parent, ast } of model.states) {
    const holder = shapes.get(parent ?? "") ?? root;
    if (kind === "end") {
      shapes.set(id, addShape(diagram, holder, holder === root ? "End" : `${holder.state.id} end`, "end", lineOf(ast)));
      shapes.get(id)!.state.final = "success";
    } else if (kind !== "start") moveInto(holder, shapes.get(id)!);
  }
  return shapes;
}

function addArrows(
  diagram: Diagram,
  model: StateModel,
  shapes: Map<string, Shape>,
  lineOf: (ast: string) => number,
): void {
  const starts = new Map(model.states.filter(({ kind }) => kind === "start").map(({ id, parent }) => [id, parent]));
  // Mermaid keeps the id `root` for itself, and lists no state for it.
  const shapeOf = (id: string, line: number): Shape => {
    if (!shapes.has(id)) shapes.set(id, addShape(diagram, diagram.root, asId(id), "state", line));
    return shapes.get(id)!;
  };
  for (const transition of model.transitions) {
    const line = lineOf(transition.ast);
    const isStart = starts.has(transition.from);
    const from = isStart
      ? (shapes.get(starts.get(transition.from) ?? "") ?? diagram.root)
      : shapeOf(transition.from, line);
    const to = shapeOf(transition.to, line);
    const isVerbatim = VERBATIM.test(transition.label);
    const label = unescapeText(transition.label, " ");
    const arrow: Arrow = {
      from,
      to,
      line,
      label: isVerbatim ? label : withoutQuotes(label),
      isVerbatim,
      byHand: handEvent(from.state.id, to.state.id),
    };
    (isStart ? from.starts : from.out).push(arrow);
    to.in.push(arrow);
  }
}

export function readDiagram({ lines }: Found, report: MermaidReporter): Diagram {
  const source = lines.map(({ text }) => text).join("\n");
  const { model, ast, diagnostics } = parseState(source, CAPS);
  const positionOf = positionsIn(source);
  const end = source.trimEnd().length;
  const at = ({ start }: { start: number }): Position & { found: string } => {
    const { line, column } = positionOf(Math.min(start, end));
    const { number, text } = lines[line - 1]!;
    return { line: number, column, found: excerpt(text) };
  };
  for (const { severity, code, message, range } of diagnostics) {
    const where = at(range);
    // Mermaid draws only one description on a parent, but tools write more, and a graph has room for them.
    if (severity === "error" && code !== "COMPOSITE_DESCRIPTION")
      throw report.refusal("mermaid-syntax", where, { found: where.found, reason: message });
    if (NOT_DRAWN.includes(code)) report.warn("mermaid-not-drawn", where, { found: where.found });
  }

  const statements = [...walk(ast.children)];
  const ranges = new Map(statements.map(({ id, range }) => [id, range]));
  const lineOf = (id: string): number => lines[positionOf(ranges.get(id)?.start ?? 0).line - 1]!.number;
  const root = newShape("Root", "state", lines[0]!.number);
  const diagram: Diagram = { root, shapes: [], ids: new Names(), title: model.title || model.accTitle, report };
  const shapes = addShapes(diagram, model, lineOf);
  addArrows(diagram, model, shapes, lineOf);
  root.state.id = diagram.ids.claim("Root");
  if (root.children.size === 0) throw report.refusal("mermaid-no-states", root);

  if (model.accDescr) addNote(root.state, unescapeText(model.accDescr));
  for (const { target, text } of model.notes) {
    addNote(
      (shapes.get(target) ?? root).state,
      text
        .split("\n")
        .map((line) => unescapeText(line))
        .join("\n"),
    );
  }
  for (const statement of statements) {
    if (statement.type === "Note" && statement.floating) addNote(root.state, unescapeText(statement.text));
    // Mermaid misses a `<<choice>>` that comes after the state's first arrow, but its meaning is plain.
    const marked = statement.type === "State" && statement.pseudo && shapes.get(statement.name);
    if (marked && marked.kind === "state" && marked.children.size === 0) marked.kind = statement.pseudo!;
    const swallowed =
      statement.type === "Direction" &&
      !/^\s*direction\s+\w\w\s*(?:$|%%|;)/i.test(source.slice(statement.range.start, statement.range.end));
    if (swallowed) report.warn("mermaid-not-drawn", at(statement.range), { found: at(statement.range).found });
  }
  const styling = statements.find(({ type }) => STYLING.includes(type));
  if (styling) report.warn("mermaid-styles", at(styling.range));
  return diagram;
}
