import type { Graph, State } from "../../compiler/graph/types.ts";
import { addNote } from "../convert/report.ts";
import { constant, type Draft } from "../trees/draft.ts";
import type { Forest } from "../trees/forest.ts";
import { customNode, Sheet } from "../trees/sheet.ts";
import { readConditions } from "./conditions.ts";
import { categoryIn, isCall, type Node, type Tree } from "./document.ts";
import { hostCall } from "./leaves.ts";
import { BTCPP_MESSAGES } from "./messages.ts";
import { entryIn, type Home, Scope } from "./scope.ts";
import { type BuiltIn, type Converted, Site, type Skip } from "./site.ts";
import { bind } from "./subtrees.ts";
import { lookUp, type Survey } from "./survey.ts";

/** What editors and loggers keep on a node. No port's name starts with an underscore. */
const BOOKKEEPING = /^_(?:uid|fullpath|collapsed|expanded|[xy]|pos\w*|colou?r|autoremap)$/i;

/** Gives the main graph what concerns the whole file. */
export type Finish = (scope: Scope, top: Omit<State, "id">) => void;

/** One pass over the file. The first only fills in the survey, and so converts each tree once and keeps nothing. */
export class Conversion {
  private readonly survey: Survey;
  private readonly forest: Forest;
  private readonly builtIns: ReadonlyMap<string, BuiltIn>;
  private readonly copies = new Map<Tree, Map<string, string>>();

  constructor(survey: Survey, forest: Forest, builtIns: ReadonlyMap<string, BuiltIn>) {
    this.builtIns = builtIns;
    this.survey = survey;
    this.forest = forest;
  }

  graph(tree: Tree, skip: Skip, homes?: ReadonlyMap<string, Home>, finish?: Finish): [Graph, Draft] {
    const scope = new Scope(this.survey, tree, new Sheet(this.forest, BTCPP_MESSAGES), homes);
    const facts = this.survey.factsOf(tree);
    const root = tree.root && this.node(tree.root, scope, skip);
    facts.canSkip = root?.canSkip ?? false;
    const top: Omit<State, "id"> = tree.note ? { note: tree.note } : {};
    finish?.(scope, top);
    if (scope.context.size > 0) top.context = Object.fromEntries(scope.context);
    return [scope.sheet.graph(tree, root?.draft, top), root?.draft ?? constant("failure")];
  }

  /** Declares the palette's actions and conditions, used or not. */
  declarePalette(scope: Scope): void {
    for (const [type, { category, line, column }] of this.survey.document.palette) {
      if (this.builtIns.has(type) || !/^(?:Action|Condition)$/.test(category)) continue;
      const node: Node = { type, category, attributes: new Map(), children: [], line, column };
      // A declaration has no arguments for anything to be wrong with.
      hostCall(this.site(node, scope, undefined, () => {}));
    }
  }

  private site(node: Node, scope: Scope, skip: Skip, warn: Site["warn"]): Site {
    return new Site(node, scope, skip, warn, (child, inner) => this.node(child, scope, inner));
  }

  private node(node: Node, scope: Scope, skip: Skip): Converted {
    const { type, name = type } = node;
    let canSkip = false;
    const draft = scope.sheet.node(node, (warn) => {
      const site = this.site(node, scope, skip, warn);
      const note = site.text("_description") || node.comment;
      const surround = readConditions(site);
      for (const key of site.unreadKeys().filter((each) => /^_[^_]/.test(each))) {
        if (site.text(key) && !BOOKKEEPING.test(key)) warn("bt-attribute", { key });
      }
      const core: Draft = { ...this.build(site), name, ...(node.label && { label: node.label }) };
      if (note) addNote(core, note);
      for (const [key, text] of site.rest()) if (text) warn("bt-attribute", { key });
      const whole = surround(core);
      if (node.isDisabled) whole.disabled = true;
      canSkip = site.canSkip;
      return { core, whole };
    });
    return { draft, canSkip };
  }

  private build(site: Site): Draft {
    const { node } = site;
    if (isCall(node)) site.expect(0, 0);
    if (node.callee) return this.link(site, node.callee);
    const builtIn = isCall(node) ? undefined : this.builtIns.get(node.type);
    if (builtIn) return builtIn(site);
    const isLeaf =
      node.children.length === 0 && !/^(?:Control|Decorator)$/.test(categoryIn(this.survey.document, node));
    if (isLeaf) return hostCall(site);

    const ports = this.survey.document.palette.get(node.type)?.ports ?? [];
    const defaults = Array.from(ports).flatMap(([key, port]) => (port.default ? [[key, port.default] as const] : []));
    const settings = [...new Map([...defaults, ...site.rest().filter(([, text]) => text)])];
    for (const [key, text] of settings) {
      const entry = entryIn(text, key);
      if (entry) site.entry(entry, "read");
    }
    const draft = customNode(node.type, settings, site.children(0, Infinity), site.warn);
    return node.name && node.name !== node.type ? { ...draft, label: `${node.name} (${node.type})` } : draft;
  }

  private link(site: Site, callee: Tree): Draft {
    const { survey } = this;
    if (!survey.trees.has(callee)) this.graph(callee, undefined, new Map());
    const { args, outputs, homes, isPrivate } = bind(site, callee);
    site.canSkip = survey.factsOf(callee).canSkip;
    if (!survey.isComplete) return { kind: "link" };
    const copy = (): string => this.forest.place(...this.graph(callee, site.skip, homes));
    const copies = lookUp(this.copies, callee, () => new Map<string, string>());
    const link = isPrivate ? copy() : lookUp(copies, JSON.stringify([site.canSkip && site.skip, ...homes]), copy);
    return {
      kind: "link",
      link,
      ...(Object.keys(args).length > 0 && { args }),
      ...(Object.keys(outputs).length > 0 && { outputs }),
    };
  }
}
