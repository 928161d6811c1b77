import type { Problem } from "../../compiler/graph/problem.ts";
import type { Graph, Literal, State } from "../../compiler/graph/types.ts";
import { convertProject } from "../btcpp/project.ts";
import { choose } from "../convert/guards.ts";
import { type JsonFile, readJson } from "../convert/json.ts";
import { asName, Names } from "../convert/names.ts";
import { Neighbours } from "../convert/neighbours.ts";
import { addNote } from "../convert/report.ts";
import type { Converted, Importer, ImporterOptions } from "../convert/types.ts";
import { uncalledTrees } from "../trees/calls.ts";
import { constant, type Draft } from "../trees/draft.ts";
import { durationIn } from "../trees/durations.ts";
import { exactlyIfItFits, Forest } from "../trees/forest.ts";
import { soundsLikeCondition, soundsLikeWait } from "../trees/guesses.ts";
import { customNode, Sheet, type Warn } from "../trees/sheet.ts";
import { BUILT_INS, type Code } from "./built-ins.ts";
import { type Described, type Node, type Project, readProject, type Tree } from "./document.ts";
import { BEHAVIOR3_MESSAGES } from "./messages.ts";
import { isNested, readNested } from "./nested.ts";
import { NESTED_BUILT_INS } from "./nested-built-ins.ts";
import { argumentsOf, asText, isPlain, type Signatures, signaturesOf } from "./properties.ts";

const TREE_ID = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i;

/** A title shows a property's value in place of `<property>`. */
function titleOf({ title, type, properties }: Described): string {
  return (title ?? type).replace(/<([^<>]+)>/g, (mark, key) =>
    properties.has(key) ? asText(properties.get(key)) : mark,
  );
}

class Converter {
  private readonly project: Project;
  private readonly forest: Forest;
  private readonly signatures: Signatures;
  private readonly paths = new Map<Tree, string>();

  constructor(project: Project, forest: Forest) {
    this.project = project;
    this.forest = forest;
    this.signatures = signaturesOf(project);
  }

  pathOf(tree: Tree): string {
    if (!this.paths.has(tree)) this.paths.set(tree, this.forest.place(...this.convert(tree, false)));
    return this.paths.get(tree)!;
  }

  convert(tree: Tree, isMain: boolean): [Graph, Draft] {
    const sheet = new Sheet(this.forest, BEHAVIOR3_MESSAGES);
    const top: Omit<State, "id"> = tree.description ? { note: tree.description } : {};
    const warn = sheet.warner(tree, tree.name, top);
    const context = Array.from(tree.properties, ([key, value]): [string, Literal] => {
      const name = key === "time" ? "time_" : asName(key);
      if (name !== key) warn("import-renamed", { name: key, renamed: name });
      if (!isPlain(value)) warn("b3-as-text", { key });
      return [name, isPlain(value) ? value : asText(value)];
    });
    if (context.length > 0) top.context = Object.fromEntries(context);
    for (const node of tree.loose) sheet.warner(node, titleOf(node), top)("b3-loose");

    const draft = tree.root && this.node(tree.root, sheet);
    for (const custom of isMain ? this.project.palette.values() : []) {
      // A declaration has no arguments for anything to be wrong with.
      const isWait = soundsLikeWait(custom.type) || BUILT_INS.has(custom.type);
      if (/^(?:action|condition)$/.test(custom.category!) && !isWait) this.call(custom, sheet, () => {});
    }
    return [sheet.graph(tree, draft, top), draft ?? constant("failure")];
  }

  private node(node: Node, sheet: Sheet<Code>): Draft {
    return sheet.node(node, (warn) => {
      const name = node.callee?.name ?? node.type;
      const label = node.callee ? name : titleOf(node);
      const core = {
        ...this.build(node, sheet, warn),
        name,
        ...(label !== name && { label }),
        position: node.position,
      };
      const { description } = node;
      if (description && description !== this.project.palette.get(node.type)?.description) addNote(core, description);
      return { core };
    });
  }

  private build(node: Node, sheet: Sheet<Code>, warn: Warn<Code>): Draft {
    const builtIn = BUILT_INS.get(node.type);
    const takes = node.callee ? 0 : (builtIn?.takes ?? Infinity);
    if (node.children.length > takes) warn("b3-extra-children");
    if (node.callee) return { kind: "link", link: this.pathOf(node.callee) };
    const children = node.children.slice(0, takes).map((child) => this.node(child, sheet));
    if (builtIn) return builtIn.build({ node, children, warn, variable: (name) => this.forest.variables.claim(name) });
    if (children.length === 0 && !/^(?:composite|decorator)$/.test(this.categoryOf(node)!)) {
      const seconds = soundsLikeWait(node.type) ? durationIn(node.type, this.settingsOf(node), warn) : undefined;
      if (seconds === undefined) return this.call(node, sheet, warn);
      warn("tree-custom", { kind: "wait" });
      return { kind: "wait", seconds };
    }
    return customNode(node.type, this.settingsOf(node), children, warn);
  }

  /** Its properties, with the palette's defaults for those that it lacks. */
  private settingsOf({ type, properties }: Described): [string, string][] {
    const all = new Map([...(this.project.palette.get(type)?.properties ?? []), ...properties]);
    return Array.from(all, ([key, value]) => [key, asText(value)]);
  }

  private categoryOf(node: Described): string | undefined {
    return this.project.palette.get(node.type)?.category ?? node.category;
  }

  private call(node: Described, sheet: Sheet<Code>, warn: Warn<Code>): Draft {
    const category = this.categoryOf(node) ?? (TREE_ID.test(node.type) ? "tree" : undefined);
    const isCondition = category ? category === "condition" : soundsLikeCondition(node.type);
    if (!category) warn(isCondition ? "tree-guessed-condition" : "tree-guessed-task");
    const type = category === "tree" ? titleOf(node) : node.type;
    if (category === "tree") warn("tree-missing", { name: type });
    const note = this.project.palette.get(node.type)?.description;
    return sheet.call({ type, isCondition, note, args: argumentsOf(node, this.signatures, warn) }, warn);
  }
}

/** A finished tree starts again in the next tick, unless it has a caller to give its result to. */
function restart({ root }: Graph): void {
  root.transitions = [{ on: "done", to: root.id }];
}

function importNested(file: JsonFile, options: ImporterOptions, problems: Problem[]): Converted {
  const neighbours = new Neighbours(options);
  const document = readNested(file, neighbours, problems);
  const [main] = document.trees;
  uncalledTrees(document.trees, main!);
  choose(options.main, [main!.name], main!.name);
  const project = { document, version: 4, builtIns: NESTED_BUILT_INS, tops: [main!], name: options.name, finish() {} };
  const converted = convertProject(project, problems);
  restart(converted.graph);
  return { ...converted, used: neighbours.used };
}

export const importBehavior3: Importer = (text, options, problems) => {
  const file = readJson(text, problems);
  if (isNested(file.value)) return importNested(file, options, problems);
  const project = readProject(file);
  const { trees, selected } = project;
  const uncalled = uncalledTrees(trees, project);
  const usual = [selected, ...uncalled, ...trees].find((tree) => tree?.root)!;
  const asked = trees.find((tree) => tree.id !== undefined && tree.id === options.main)?.name ?? options.main;
  const names = trees.map((tree) => tree.name);
  const main = choose(asked, names, usual.name);
  const mainTree = trees[names.indexOf(main.chosen)]!;

  return exactlyIfItFits(project.nodes.length, problems, (found, hasLanes) => {
    const taken = new Names(trees.flatMap((tree) => Array.from(tree.properties.keys(), asName)));
    const forest = new Forest(found, options.name, taken, hasLanes);
    const converter = new Converter(project, forest);
    const [graph] = converter.convert(mainTree, true);
    const others = uncalled
      .filter((tree) => tree !== mainTree)
      .map((tree) => forest.linked.get(converter.pathOf(tree))!);
    for (const each of [graph, ...others]) restart(each);
    return { graph, linked: forest.linked, ...(trees.length > 1 && { main }) };
  });
};
