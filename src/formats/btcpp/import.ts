import { choose } from "../convert/guards.ts";
import { Neighbours } from "../convert/neighbours.ts";
import type { Importer } from "../convert/types.ts";
import { uncalledTrees } from "../trees/calls.ts";
import { CONTROLS } from "./controls.ts";
import type { Finish } from "./convert.ts";
import { DECORATORS } from "./decorators.ts";
import { type Document, isCall, type Node, readDocument } from "./document.ts";
import { gather } from "./files.ts";
import { LEAVES } from "./leaves.ts";
import { refusals } from "./messages.ts";
import { convertProject } from "./project.ts";

const BUILT_INS = new Map(Object.entries({ ...CONTROLS, ...DECORATORS, ...LEAVES }));
const VERSIONS = ["3", "4"];
const NEW_NODE =
  /^(?:Script|ScriptCondition|SequenceWithMemory|Precondition|RunOnce|ParallelAll|Async(?:Sequence|Fallback))$/;
const NEW_ATTRIBUTE =
  /^(?:_(?:autoremap|skipIf|successIf|failureIf|while|onSuccess|onFailure|onHalted|post)|success_count)$/;

function likelyVersion({ nodes }: Document): string {
  const isNew = ({ type, attributes }: Node): boolean =>
    NEW_NODE.test(type) || [...attributes.keys()].some((key) => NEW_ATTRIBUTE.test(key));
  return nodes.some(isNew) ? "4" : "3";
}

function dependsOnVersion(node: Node): boolean {
  if (isCall(node)) return node.callee !== undefined && node.category !== "SubTreePlus" && node.attributes.size > 0;
  return node.type === "SequenceStar" && node.children.length > 1;
}

export const importBtcpp: Importer = (text, options, problems) => {
  const neighbours = new Neighbours(options);
  const files = gather(text, neighbours);
  const document = readDocument(files);
  const { trees } = document;
  const root = files.roots[0]!;
  const strays = files.parts.filter(({ name }) => name !== "BehaviorTree" && name !== "TreeNodesModel");
  const pathOf = ({ name, attributes }: (typeof strays)[number]): string | undefined =>
    name === "include" ? attributes.get("path") : undefined;
  const unread = trees.length === 0 && strays.find(pathOf);
  if (unread) throw refusals.refusal("bt-include", unread, { name: pathOf(unread)! });
  const setting = (key: string, roots = files.roots): string | undefined =>
    roots.map(({ attributes }) => attributes.get(key)?.trim()).find(Boolean);
  const uncalled = uncalledTrees(trees, root);
  const stated = VERSIONS.find((each) => each === setting("BTCPP_format"));
  const version = choose(options.version, VERSIONS, stated ?? likelyVersion(document));
  // A project's own file has no trees, and leaves the choice to those that it includes.
  const named = setting("main_tree_to_execute", trees[0]!.file ? files.roots : [root]);
  const names = trees.map((tree) => tree.name);
  const usual = trees[names.indexOf(named!)] ?? [...uncalled, ...trees].find((tree) => tree.root)!;
  const main = choose(options.main, names, usual.name);
  const mainTree = trees[names.indexOf(main.chosen)]!;
  const others = uncalled.filter((tree) => tree !== mainTree);

  const finish: Finish = (scope, top) => {
    const warn = scope.sheet.warner(root, named ?? "", top);
    if (named && named !== usual.name && !options.main) warn("bt-no-main", { used: usual.name });
    if (!stated && !options.version && document.nodes.some(dependsOnVersion)) {
      warn("bt-version", { version: version.chosen });
    }
    for (const stray of strays) {
      scope.sheet.warner(stray, pathOf(stray) ?? stray.name, top)(pathOf(stray) ? "bt-include" : "bt-element");
    }
    // A mission runs once. A tree that starts with a choice is usually ticked for as long as the agent lives.
    if (mainTree.root?.type.endsWith("Fallback")) scope.sheet.warner(mainTree, mainTree.name, top)("bt-one-pass");
  };
  const tops = [mainTree, ...others];
  const project = {
    document,
    version: Number(stated ?? version.chosen),
    builtIns: BUILT_INS,
    tops,
    name: options.name,
    finish,
  };
  return {
    ...convertProject(project, problems),
    used: neighbours.used,
    ...(!stated && { version }),
    ...(trees.length > 1 && { main }),
  };
};
