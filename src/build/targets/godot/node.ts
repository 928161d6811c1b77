// The node that a Godot developer adds to a character: the graph's variants, its ids as constants, and its variables.
import type { VariableDeclaration } from "../../../compiler/graph/types.ts";
import type { Variable } from "../../../compiler/language/code.ts";
import type { Plan } from "../../../compiler/plan/plan.ts";
import { float, quoted, remark } from "../../../compiler/printers/gdscript/literals.ts";
import { indented } from "../../../compiler/printers/gdscript/statements.ts";
import { identifiers } from "../../../compiler/printers/names.ts";
import type { GraphToBuild } from "../../target.ts";
import { KEYWORDS, NODE_METHODS } from "./names.ts";

/** What a Node has, and then what the add-on's node.gd adds. */
export const MEMBERS = `auto_translate_mode child_entered_tree child_exiting_tree child_order_changed editor_description
  editor_description_changed editor_state_changed multiplayer name owner physics_interpolation_mode process_mode
  process_physics_priority process_priority process_thread_group process_thread_group_order process_thread_messages
  property_list_changed ready renamed replacing_by scene_file_path script script_changed tree_entered tree_exited
  tree_exiting unique_name_in_owner
  actor agent autostart editor_access ended failed fields get_value go_to is_active keeps_trace load_graph path random_seed
  restore restore_squad snapshot_squad save_trace send set_value shows_path snapshot squad squad_name start state_changed state_entered state_exited stop task
  ticks_itself variant`.split(/\s+/);

const OBJECT_CONSTANTS = `CONNECT_APPEND_SOURCE_OBJECT CONNECT_DEFERRED CONNECT_ONE_SHOT CONNECT_PERSIST
  CONNECT_REFERENCE_COUNTED NOTIFICATION_EXTENSION_RELOADED NOTIFICATION_POSTINITIALIZE NOTIFICATION_PREDELETE`.split(
  /\s+/,
);

const TYPES: Partial<Record<Variable["type"]["kind"], string>> = {
  number: "float",
  boolean: "bool",
  flag: "bool",
  string: "String",
  list: "Array",
  map: "Dictionary",
};

export interface VariantScript {
  name: string | undefined;
  plan: Plan;
  /** From the node's own script. */
  path: string;
}

/** Godot keeps a hint as text with commas, in which a colon comes before a value. */
const suitsHint = (option: unknown): boolean => typeof option === "string" && /^[^,:]+$/.test(option);

function annotation({ type }: Variable, { min, max, options }: Partial<VariableDeclaration>): string {
  if (type.kind === "number" && min !== undefined && max !== undefined)
    return `@export_range(${float(min + 0)}, ${float(max + 0)}, 0.001, "or_less", "or_greater") `;
  if (type.kind === "string" && options?.length && options.every(suitsHint))
    return `@export_enum(${(options as string[]).map(quoted).join(", ")}) `;
  return "@export ";
}

function property(identifier: string, variable: Variable, declared: Partial<VariableDeclaration> = {}): string[] {
  const { name, type, initial } = variable;
  const isExported = type.kind === "number" || type.kind === "boolean" || type.kind === "string";
  const value = typeof initial === "number" ? float(initial + 0) : JSON.stringify(initial);
  const start = isExported ? ` = ${typeof initial === "string" ? quoted(initial) : value}` : "";
  return [
    ...(declared.note ?? "").split("\n").flatMap((line) => (line.trim() ? `## ${remark(line.trim())}` : [])),
    `${isExported ? annotation(variable, declared) : ""}var ${identifier}: ${TYPES[type.kind] ?? "Variant"}${start}:`,
    ...indented([
      "get:",
      `\treturn get_value(${quoted(name)})`,
      "set(_value):",
      `\tset_value(${quoted(name)}, _value)`,
    ]),
  ];
}

function constants(title: string, names: readonly string[]): string[] {
  const spelled = identifiers(names, { casing: "CONSTANT_CASE", reserved: [...KEYWORDS, ...OBJECT_CONSTANTS] });
  const lines = Array.from(spelled, ([name, identifier]) => `const ${identifier}: String = ${quoted(name)}`);
  return [`class ${title}:`, ...indented(lines)];
}

export function printNode(
  { name, notice, source, game }: GraphToBuild,
  variants: readonly VariantScript[],
  isRelease: boolean,
): string {
  const plans = variants.map(({ plan }) => plan);
  const variables = Array.from(plans[0]!.blackboard.values());
  const properties = identifiers(plans[0]!.blackboard.keys(), {
    casing: "snake_case",
    reserved: [...KEYWORDS, ...NODE_METHODS, ...MEMBERS],
  });
  const names = variants.flatMap((each) => each.name ?? []);
  const hint = names.every(suitsHint) ? quoted(names.join(",")) : '""';
  const variantProperty = [
    "## Empty for the graph as it is drawn.",
    `@export_custom(PROPERTY_HINT_ENUM_SUGGESTION, ${hint}) var variant: String = ""`,
  ];
  const parts = [
    [
      `# ${notice}`,
      "# The names are the graph's own.",
      '@warning_ignore_start("shadowed_global_identifier", "shadowed_variable_base_class", "confusable_identifier")',
      `class_name ${name}AI`,
      // By a path, Godot would not know it for a node, and would not offer it in Add Node.
      "extends StatewoodNode",
      `## Runs the graph ${remark(source.name ?? name)}.`,
    ],
    [
      "const VARIANTS: Dictionary = {",
      ...indented(variants.map((each) => `${quoted(each.name ?? "")}: preload(${quoted(each.path)}),`)),
      "}",
      "## For recordings and the editor. --release leaves it out.",
      `const SOURCE: String = ${quoted(isRelease ? "" : JSON.stringify(game))}`,
    ],
    names.length > 0 ? variantProperty : [],
    variables.flatMap((each) => property(properties.get(each.name)!, each, source.blackboard?.[each.name])),
    [
      "\n## For agents without a node.",
      'static func load_graph(_variant: String = "") -> Graph:',
      "\treturn Graphs.variant(VARIANTS, _variant, SOURCE)",
    ],
    ["\nfunc _graph() -> Graph:", `\treturn load_graph(${names.length > 0 ? "variant" : ""})`],
    ["", ...constants("States", [...new Set(plans.flatMap(({ states }) => states.map(({ id }) => id)))])],
    ["", ...constants("Events", [...new Set(plans.flatMap(({ events }) => [...events.keys()]))])],
  ];
  return `${parts.flatMap((lines) => (lines.length > 0 ? lines.join("\n") : [])).join("\n\n")}\n`;
}
