// The first pass: expands links, leaves out what is disabled, and numbers the nodes.
import { LIMITS } from "../graph/limits.ts";
import { chosenLink } from "../graph/links.ts";
import { namesBoundBy, walkNodes } from "../graph/nodes.ts";
import { type Place, within } from "../graph/problem.ts";
import { type Report, refuse } from "../graph/report.ts";
import type { GraphNode, State, TreeNode, VariantChoice } from "../graph/types.ts";
import { listOf, own } from "../graph/values.ts";
import { blankState, blankTree, type Identity } from "./blank.ts";
import type { Files, GraphFile } from "./files.ts";
import type { PlanNode, PlanState, PlanTree } from "./plan.ts";
import { byRank, type Layer, layersIn, type Step, stepsIn, variantFiles } from "./variant-layers.ts";

/** One use of a file: the main graph, or a linked one under one link. */
export interface GraphInstance {
  file: GraphFile;
  prefix: string;
  outer: GraphInstance | undefined;
  depth: number;
  link: PlanNode | undefined;
  /** A variant put it there in place of the file that the link names. */
  isReplacement: boolean;
  /** The link further out whose `links` put it there. */
  chosenBy?: PlanNode;
  /** Every name that some context in it has. */
  contextNames: Set<string>;
  /** The variants that apply to it, and what its file and those around it say under their names. */
  steps: readonly Step[];
  layers: readonly Layer[];
}

/** What a root may have when only its tree is used. */
const TREE_ROOT_KEYS = ["id", "formerly", "label", "note", "silence", "context", "tree", "task", "follow", "disabled"];

/** The path that the last variant to name a link gives it, and the file that the path starts from. */
function relinking(id: string, { layers }: GraphInstance): { path: string; from: GraphFile } | undefined {
  const pathIn = ({ variant, prefix }: Layer): string | undefined => own(variant.links, id.slice(prefix.length));
  const last = layers.filter((layer) => pathIn(layer) !== undefined).pop();
  return last && { path: pathIn(last)!, from: last.file };
}

/** The path that a link is given by itself or by the links that lead to it, with the link and the file that write it. */
function linking(link: PlanNode, instance: GraphInstance): { path: string; from: GraphFile; by: PlanNode } {
  const chain = [{ node: link.written, by: link, from: instance.file }];
  for (let inner = instance; inner.link; inner = inner.outer!)
    chain.push({ node: inner.link.written, by: inner.link, from: inner.outer!.file });
  const { by: writer, path } = chosenLink(chain.reverse());
  return { ...writer, path: path! };
}

export class Outline {
  readonly nodes: PlanNode[] = [];
  /** For each of `nodes`, the instance that it is written in. */
  readonly instanceOf: GraphInstance[] = [];
  readonly instances: GraphInstance[] = [];
  readonly byId = new Map<string, PlanNode>();
  readonly disabled = new Set<string>();
  readonly root: PlanState;
  private readonly files: Files;
  private readonly report: Report;
  private readonly chosen: readonly Step[];
  private sortedLayers: Layer[] | undefined;
  private counted = 0;

  constructor(main: GraphFile, files: Files, variant: VariantChoice | undefined, report: Report) {
    this.files = files;
    this.report = report;
    const place = within(main.place, "variants");
    this.chosen = listOf(variant).map((name, index) => ({ name, place, rank: [index] }));
    this.root = this.state(main.graph.root, undefined, this.instance(main), 1);
  }

  /** All that the chosen variants say, in the order that it applies. */
  layers(): readonly Layer[] {
    this.sortedLayers ??= [...new Set(this.instances.flatMap(({ layers }) => layers))].sort(byRank);
    return this.sortedLayers;
  }

  /** The variants of all its files, the main graph's first. */
  variantNames(): Set<string> {
    const files = new Set(this.instances.flatMap(({ file }) => variantFiles(file).reverse()));
    return new Set([...files].flatMap((file) => Object.keys(file.own.variants ?? {})));
  }

  private instance(file: GraphFile, outer?: GraphInstance, link?: PlanNode): GraphInstance {
    const prefix = link ? `${link.id}/` : "";
    const { root } = file.graph;
    const contextNames = new Set(Object.keys(root.context ?? {}));
    const isReplacement = link !== undefined && relinking(link.id, outer!) !== undefined;
    const steps = stepsIn(file, outer?.steps ?? this.chosen, this.report);
    const layers = [...layersIn(file, steps, prefix), ...(outer?.layers ?? [])].sort(byRank);
    const instance: GraphInstance = {
      file,
      prefix,
      outer,
      depth: outer ? outer.depth + 1 : 0,
      link,
      isReplacement,
      contextNames,
      steps,
      layers,
    };
    this.instances.push(instance);
    if (this.isOff(root, instance)) this.report.add("disabled-root", { ...file.place, node: root.id });
    return instance;
  }

  private count(place: Place): void {
    if (++this.counted > LIMITS.nodes) refuse("too-many-nodes", place, { limit: LIMITS.nodes });
  }

  private isOff(written: GraphNode, instance: GraphInstance): boolean {
    const id = instance.prefix + written.id;
    return (
      written.disabled === true ||
      instance.layers.some(({ variant, prefix }) => variant.disabled?.includes(id.slice(prefix.length)))
    );
  }

  /** Whether the node is present. If not, remembers its ids, so that naming them is no error. */
  private keeps(written: GraphNode, instance: GraphInstance): boolean {
    if (!this.isOff(written, instance)) return true;
    for (const { node } of walkNodes(written)) {
      this.count({ ...instance.file.place, node: node.id });
      this.disabled.add(instance.prefix + node.id);
      for (const name of namesBoundBy(node)) instance.contextNames.add(name);
    }
    return false;
  }

  private identify(written: GraphNode, instance: GraphInstance): Identity {
    return {
      index: this.nodes.length,
      id: instance.prefix + written.id,
      place: { ...instance.file.place, node: written.id },
    };
  }

  private add(node: PlanNode, instance: GraphInstance, depth: number): void {
    if (depth > LIMITS.nesting) refuse("too-deep", node.place, { limit: LIMITS.nesting });
    this.nodes.push(node);
    this.instanceOf.push(instance);
    // The action made for a state's task goes by the state's id, and is not a node of the file.
    if (!this.byId.has(node.id)) {
      this.byId.set(node.id, node);
      this.count(node.place);
    }
    for (const name of namesBoundBy(node.written)) instance.contextNames.add(name);
  }

  private state(written: State, parent: PlanState | undefined, instance: GraphInstance, depth: number): PlanState {
    const state = blankState(this.identify(written, instance), written, parent);
    this.add(state, instance, depth);
    state.tree = this.treeOf(written, state, undefined, instance, depth);
    written.children?.forEach((child) => {
      if (this.keeps(child, instance)) state.children.push(this.state(child, state, instance, depth + 1));
    });
    const inner = this.follow(state, instance);
    if (inner) {
      state.isLink = true;
      state.children.push(this.state(inner.file.graph.root, state, inner, depth + 1));
    }
    state.last = this.nodes.length - 1;
    return state;
  }

  private treeOf(
    owner: State,
    state: PlanState,
    link: PlanTree | undefined,
    instance: GraphInstance,
    depth: number,
  ): PlanTree | undefined {
    const { id, formerly, tree, task, follow } = owner;
    if (tree) return this.keeps(tree, instance) ? this.tree(tree, state, link, instance, depth + 1) : undefined;
    if (task === undefined) return undefined;
    return this.tree({ id, ...(formerly && { formerly }), kind: "action", task, follow }, state, link, instance, depth);
  }

  private tree(
    written: TreeNode,
    state: PlanState,
    parent: PlanTree | undefined,
    instance: GraphInstance,
    depth: number,
  ): PlanTree {
    const node = blankTree(this.identify(written, instance), written, state, parent);
    this.add(node, instance, depth);
    state.treeNodes.push(node);
    (written.child ? [written.child] : written.children)?.forEach((child) => {
      if (this.keeps(child, instance)) node.children.push(this.tree(child, state, node, instance, depth + 1));
    });
    const inner = this.follow(node, instance);
    if (inner) this.linkTree(node, inner, depth);
    node.last = this.nodes.length - 1;
    return node;
  }

  private linkTree(link: PlanTree, inner: GraphInstance, depth: number): void {
    const { graph, place, path = "" } = inner.file;
    const { root } = graph;
    if (!root.tree && root.task === undefined) {
      this.report.add("link-needs-tree", within(link.place, "link"), { name: path });
      return;
    }
    for (const name of Object.keys(root).filter((key) => !TREE_ROOT_KEYS.includes(key))) {
      this.report.add("ignored-key", { ...place, node: root.id, path: [name] }, { name });
    }
    const child = this.treeOf(root, link.state, link, inner, depth);
    if (child) link.children.push(child);
  }

  private follow(node: PlanNode, instance: GraphInstance): GraphInstance | undefined {
    if (node.written.link === undefined) return undefined;
    const inVariant = relinking(node.id, instance);
    const { path, from, by } = inVariant ? { ...inVariant, by: node } : linking(node, instance);
    const place = by === node ? within(node.place, "link") : within(by.place, "links", node.id.slice(by.id.length + 1));
    const file = this.files.follow(from, path, place);
    if (!file) return undefined;
    const chain = [file.path];
    for (let outer: GraphInstance | undefined = instance; outer; outer = outer.outer) {
      chain.unshift(outer.file.path);
      if (outer.file !== file) continue;
      this.report.add("link-cycle", place, { names: chain.join(" → ") });
      return undefined;
    }
    return Object.assign(this.instance(file, instance, node), by !== node && { chosenBy: by });
  }
}
