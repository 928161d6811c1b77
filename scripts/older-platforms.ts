// Rewrites the bundled library for WeChat mini games and Cocos Creator, so that its source need not remember them.
// Their JavaScript may lack what came after ES2020, and Babel's loose mode takes whatever is spread for an array.
import { type AnyNode, parse } from "acorn";

/** Each goes at the end of the files that call it. A game's globals are never changed. */
const HELPERS = {
  $list: `function $list(items, most) {
  if (Array.isArray(items)) return items;
  const list = [];
  for (const item of items) if (list.push(item) === most) break;
  return list;
}`,
  $fromEnd: `function $fromEnd(items, index) {
  return items[items.length + index];
}`,
  $everywhere: `function $everywhere(pattern) {
  return typeof pattern === "string" ? new RegExp(pattern.replace(/[^\\w\\s]/g, "\\\\$&"), "g") : pattern;
}`,
  $hasOwn: `function $hasOwn(object, key) {
  return Object.prototype.hasOwnProperty.call(object, key);
}`,
};

type Edit = [start: number, end: number, text: string];

const isNode = (value: unknown): value is AnyNode => typeof (value as AnyNode | null)?.type === "string";
const isNamed = (node: AnyNode, name: string): boolean => node.type === "Identifier" && node.name === name;

/** The edits that go before a node's children, and those that go after. */
type Around = [before: Edit[], after: Edit[]];

function wrap({ start, end }: AnyNode, helper: keyof typeof HELPERS, more = ""): Around {
  return [[[start, start, `${helper}((`]], [[end, end, `)${more})`]]];
}

function destructuring(pattern: AnyNode, value: AnyNode | null | undefined): Around | undefined {
  if (pattern.type !== "ArrayPattern" || !value || value.type === "ArrayExpression") return undefined;
  const hasRest = pattern.elements.some((each) => each?.type === "RestElement");
  return wrap(value, "$list", hasRest ? "" : `, ${pattern.elements.length}`);
}

function methodCall(call: AnyNode & { type: "CallExpression" }, isInChain: boolean): Around | undefined {
  const { callee, arguments: args } = call;
  const [first] = args;
  if (callee.type !== "MemberExpression" || callee.computed || !first) return undefined;
  const { property } = callee;
  if (isNamed(property, "replaceAll")) {
    const [before, after] = wrap(first, "$everywhere");
    return [[[property.start, property.end, "replace"], ...before], after];
  }
  // The library's own methods of that name never take a negative number.
  if (!isNamed(property, "at") || first.type !== "UnaryExpression" || first.operator !== "-") return undefined;
  // A helper would be called even where `?.` stops the chain.
  if (isInChain) return [[[property.start, property.end, "slice"]], [[call.end, call.end, "[0]"]]];
  return [
    [
      [call.start, call.start, "$fromEnd("],
      [property.start - 1, first.start, ", "],
    ],
    [],
  ];
}

function editsAround(node: AnyNode, parent: AnyNode | undefined, isInChain: boolean): Around | undefined {
  switch (node.type) {
    case "SpreadElement":
      return parent!.type === "ObjectExpression" ? undefined : wrap(node.argument, "$list");
    case "VariableDeclarator":
      return destructuring(node.id, node.init);
    case "AssignmentExpression":
      return destructuring(node.left, node.right);
    case "CallExpression":
      return methodCall(node, isInChain);
    case "MemberExpression":
      return isNamed(node.object, "Object") && isNamed(node.property, "hasOwn")
        ? [[[node.start, node.end, "$hasOwn"]], []]
        : undefined;
    default:
      return undefined;
  }
}

export function forOlderPlatforms(code: string): string {
  const edits: Edit[] = [];
  const visit = (node: AnyNode, parent: AnyNode | undefined, isInChain: boolean): void => {
    const [before, after] = editsAround(node, parent, isInChain) ?? [[], []];
    edits.push(...before);
    for (const child of Object.values(node).flat().filter(isNode))
      visit(child, node, isInChain || node.type === "ChainExpression");
    edits.push(...after);
  };
  visit(parse(code, { ecmaVersion: "latest", sourceType: "module" }), undefined, false);
  let [result, done] = ["", 0];
  // The sort is stable, so edits at one place stay nested as they were made.
  for (const [start, end, text] of edits.sort((a, b) => a[0] - b[0])) {
    result += code.slice(done, start) + text;
    done = end;
  }
  result += code.slice(done);
  const used = Object.entries(HELPERS).filter(([name]) => result.includes(name));
  return result + used.map(([, helper]) => `${helper}\n`).join("");
}
