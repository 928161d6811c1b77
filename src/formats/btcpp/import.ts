import { choose } from "../convert/guards.ts";
import type { Importer } from "../convert/types.ts";
import { uncalledTrees } from "../trees/calls.ts";
import { Forest } from "../trees/forest.ts";
import { Conversion, type Finish } from "./convert.ts";
import { type Document, isCall, type Node, readDocument } from "./document.ts";
import { Survey } from "./survey.ts";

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
  const document = readDocument(text);
  const { root, trees } = document;
  const uncalled = uncalledTrees(trees, root);
  const stated = VERSIONS.find((each) => each === root.attributes.get("BTCPP_format")?.trim());
  const version = choose(options.version, VERSIONS, stated ?? likelyVersion(document));
  const named = root.attributes.get("main_tree_to_execute")?.trim();
  const names = trees.map((tree) => tree.name);
  const usual = trees[names.indexOf(named!)] ?? [...uncalled, ...trees].find((tree) => tree.root)!;
  const main = choose(options.main, names, usual.name);
  const mainTree = trees[names.indexOf(main.chosen)]!;
  const others = uncalled.filter((tree) => tree !== mainTree);
  const survey = new Survey(document, Number(stated ?? version.chosen), new Set([mainTree, ...others]));

  const trial = new Conversion(survey, new Forest([]));
  trial.graph(mainTree, undefined, undefined, (scope) => trial.declarePalette(scope));
  for (const tree of others) trial.graph(tree, undefined);
  survey.complete();

  const forest = new Forest(problems, options.name, survey.variables);
  const conversion = new Conversion(survey, forest);
  const finish: Finish = (scope, top) => {
    conversion.declarePalette(scope);
    const warn = scope.sheet.warner(root, named ?? "", top);
    if (named && named !== usual.name && !options.main) warn("bt-no-main", { used: usual.name });
    if (!stated && !options.version && document.nodes.some(dependsOnVersion)) {
      warn("bt-version", { version: version.chosen });
    }
    for (const other of document.others) {
      const path = other.name === "include" ? other.attributes.get("path") : undefined;
      scope.sheet.warner(other, path ?? other.name, top)(path ? "bt-include" : "bt-element");
    }
  };
  const [graph] = conversion.graph(mainTree, undefined, undefined, finish);
  for (const tree of others) forest.place(...conversion.graph(tree, undefined));
  return { graph, linked: forest.linked, ...(!stated && { version }), ...(trees.length > 1 && { main }) };
};
