// Gives each node its chain of context variables, with a link's arguments in place of its parameters.
import { type Place, within } from "../graph/problem.ts";
import type { GraphNode, TreeNode } from "../graph/types.ts";
import {
  defaultValue,
  elementType,
  fromLiteral,
  literalType,
  printType,
  readType,
  UNKNOWN,
} from "../graph/value-types.ts";
import { own } from "../graph/values.ts";
import type { Expression, Variable } from "../language/code.ts";
import { type Compiler, NodeCode } from "./compiler.ts";
import { checkDeclaredName, newVariable } from "./declarations.ts";
import type { Mount } from "./outline.ts";
import type { ContextChain, PlanNode } from "./plan.ts";

/** Returns the variables that it made. */
export function buildContexts(compiler: Compiler): Variable[] {
  const { outline, report } = compiler;
  const variables: Variable[] = [];

  function entriesOf(written: GraphNode, mount: Mount, link?: PlanNode): Map<string, Expression> {
    const entries = new Map<string, Expression>();
    const place: Place = { ...mount.file.place, node: written.id };
    const args = link?.written.args ?? {};
    for (const [name, literal] of Object.entries(written.context ?? {})) {
      checkDeclaredName(name, within(place, "context", name), report);
      const type = literalType(literal)!;
      const argument = own(args, name);
      if (argument === undefined) {
        const variable = newVariable(name, type, fromLiteral(type, literal), mount.prefix + written.id);
        variables.push(variable);
        entries.set(name, { op: "variable", variable, type: readType(type) });
        continue;
      }
      // An empty list does not say what it is a list of, so it takes any list.
      const takesAnyList = Array.isArray(literal) && literal.length === 0;
      const code = new NodeCode(compiler, link!);
      const given = code.argument(name, argument, takesAnyList ? UNKNOWN : readType(type));
      if (takesAnyList && given.type.kind !== "unknown" && !elementType(given.type)) {
        report.add("type-mismatch", code.at("args", name), { expected: "a-list", found: printType(given.type) });
      }
      entries.set(name, given);
    }
    for (const name of Object.keys(args).filter((key) => !entries.has(key))) {
      // A variant may swap in a graph that has no use for some of the arguments.
      if (!mount.isReplacement)
        report.add("unknown-parameter", within(link!.place, "args", name), { name }, () => entries.keys());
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
    const mount = outline.mountOf[node.index]!;
    const parent = node.parent ?? (node.kind === "state" ? undefined : node.state);
    const isFirstOfMount = parent === undefined || parent === mount.link;
    const outer = isFirstOfMount
      ? extend(undefined, entriesOf(mount.file.graph.root, mount, mount.link))
      : below[parent.index];
    const isRoot = isFirstOfMount && node.kind === "state";
    node.context = isRoot ? outer : extend(outer, entriesOf(node.written, mount));
    below[node.index] = contextBelow(node);
  }
  return variables;
}
