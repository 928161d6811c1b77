// Gives each node its chain of context variables, with a link's arguments and outputs in place of its parameters.
import { contextDeclaration, fitsOutput, takesAnyList } from "../graph/context.ts";
import { type Place, within } from "../graph/problem.ts";
import type { ContextEntry, GraphNode, TreeNode } from "../graph/types.ts";
import { defaultValue, elementType, printType, readType, type Type, UNKNOWN } from "../graph/value-types.ts";
import { own } from "../graph/values.ts";
import type { Expression, Variable } from "../language/code.ts";
import { type Compiler, NodeCode } from "./compiler.ts";
import { checkDeclaredName, newVariable, readLiteral } from "./declarations.ts";
import type { GraphInstance } from "./outline.ts";
import { type ContextChain, contextNames, findContext, type PlanNode } from "./plan.ts";

/** Returns the variables that it made. */
export function buildContexts(compiler: Compiler): Variable[] {
  const { outline, report } = compiler;
  const variables: Variable[] = [];

  function argumentOf(link: PlanNode, name: string, entry: ContextEntry, type: Type): Expression {
    const code = new NodeCode(compiler, link);
    const given = code.argument(name, link.written.args![name]!, takesAnyList(entry) ? UNKNOWN : readType(type));
    if (takesAnyList(entry) && given.type.kind !== "unknown" && !elementType(given.type)) {
      report.add("type-mismatch", code.at("args", name), { expected: "a-list", found: printType(given.type) });
    }
    return given;
  }

  /** The caller's variable that an entry is another name for; nothing if it cannot be that. */
  function outputOf(link: PlanNode, name: string, entry: ContextEntry, type: Type): Variable | undefined {
    const at = within(link.place, "outputs", name);
    const target = link.written.outputs![name]!;
    const inContext = findContext(link.context, target);
    const { blackboard } = compiler.declarations;
    const variable = inContext
      ? inContext.op === "variable"
        ? inContext.variable
        : undefined
      : blackboard.get(target);
    if (own(link.written.args, name) !== undefined) report.add("output-and-argument", at, { name });
    else if (!inContext && !variable)
      report.add("unknown-variable", at, { name: target }, () => [...contextNames(link.context), ...blackboard.keys()]);
    else if (!variable || variable.isItem || variable.isConst) report.add("output-read-only", at, { name: target });
    else if (fitsOutput(entry, variable.type)) return variable;
    else if (type.kind !== "unknown" && variable.type.kind !== "unknown")
      report.add("output-type", at, {
        name,
        expected: printType(type),
        variable: target,
        found: printType(variable.type),
      });
    return undefined;
  }

  function entriesOf(written: GraphNode, instance: GraphInstance, link?: PlanNode): Map<string, Expression> {
    const entries = new Map<string, Expression>();
    const place: Place = { ...instance.file.place, node: written.id };
    for (const [name, entry] of Object.entries(written.context ?? {})) {
      const at = within(place, "context", name);
      checkDeclaredName(name, at, report);
      const declared = contextDeclaration(entry);
      const type = compiler.declarations.types.known(declared.type);
      const initial = readLiteral(type, declared.default, within(at, "default"), report);
      const isOutput = own(link?.written.outputs, name) !== undefined;
      if (!isOutput && own(link?.written.args, name) !== undefined) {
        entries.set(name, argumentOf(link!, name, entry, type));
        continue;
      }
      let variable = isOutput ? outputOf(link!, name, entry, type) : undefined;
      if (!variable) {
        variable = newVariable(name, type, initial, instance.prefix + written.id);
        if (declared.formerly) variable.formerly = declared.formerly;
        variables.push(variable);
      }
      entries.set(name, { op: "variable", variable, type: readType(variable.type) });
    }
    // A graph that is put in place of another may have no use for some of what the link gives.
    for (const key of link && !instance.isReplacement && !instance.chosenBy ? (["args", "outputs"] as const) : []) {
      for (const name of Object.keys(link!.written[key] ?? {}).filter((each) => !entries.has(each)))
        report.add("unknown-parameter", within(link!.place, key, name), { name }, () => entries.keys());
    }
    return entries;
  }

  function extend(outer: ContextChain | undefined, entries: Map<string, Expression>): ContextChain | undefined {
    return entries.size === 0 ? outer : { entries, outer };
  }

  /** The item is for the nodes below an `each`, and not for its own `in` or `score`. */
  function contextBelow(node: PlanNode): ContextChain | undefined {
    if (node.kind !== "each") return node.context;
    const { each: name = "", in: written = "[]" } = node.written as TreeNode;
    checkDeclaredName(name, within(node.place, "each"), report);
    if (own(node.written.context, name) !== undefined)
      report.add("item-in-context", within(node.place, "each"), { name });
    const { list, type } = new NodeCode(compiler, node).items(written);
    const item: Variable = { ...newVariable(name, type, defaultValue(type), node.id), isItem: true };
    variables.push(item);
    node.each = { list, item, slot: -1 };
    return extend(node.context, new Map([[name, { op: "variable", variable: item, type }]]));
  }

  const below: (ContextChain | undefined)[] = [];
  for (const node of outline.nodes) {
    const instance = outline.instanceOf[node.index]!;
    const parent = node.parent ?? (node.kind === "state" ? undefined : node.state);
    const isFirstOfInstance = parent === undefined || parent === instance.link;
    const outer = isFirstOfInstance
      ? extend(undefined, entriesOf(instance.file.graph.root, instance, instance.link))
      : below[parent.index];
    const isRoot = isFirstOfInstance && node.kind === "state";
    node.context = isRoot ? outer : extend(outer, entriesOf(node.written, instance));
    below[node.index] = contextBelow(node);
  }
  return variables;
}
