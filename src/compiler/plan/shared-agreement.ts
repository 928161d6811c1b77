// A graph and the shared files that it uses have one set of names, so two declarations of a name have to mean the same.
import { formOf, type Shape, shapeInside } from "../graph/basic-shapes.ts";
import { listParameters } from "../graph/parameters.ts";
import { type Path, within } from "../graph/problem.ts";
import type { Report } from "../graph/report.ts";
import { declaredType, GRAPH_SHAPE } from "../graph/schema.ts";
import type { VariableDeclaration, WrittenParameters } from "../graph/types.ts";
import { isShared, SHARED_TABLES, type SharedTable } from "../graph/uses.ts";
import { defaultValue, fromLiteral, parseType, printType } from "../graph/value-types.ts";
import { isRecord } from "../graph/values.ts";
import { tokenize } from "../language/tokens.ts";
import { nameOf } from "./agreement.ts";
import type { GraphFile } from "./files.ts";

/** These change nothing that a graph does. */
const REMARKS = ["note", "formerly", "says", "category", "unit"];

/** A sound value in one spelling: without short forms, remarks, the spacing of code, or the order of keys. */
function meaningOf(value: unknown, given: Shape): unknown {
  const shape = formOf(given, value);
  if ("short" in shape && typeof value === "string") return meaningOf({ [shape.required![0]!]: value }, shape);
  if (shape === declaredType) return printType(parseType(value as string));
  if (typeof value !== "object" || value === null)
    return shape.code ? tokenize(String(value)).map(({ text }) => text) : value;
  if ("fits" in shape) return value;
  if (Array.isArray(value)) return value.map((item) => meaningOf(item, shapeInside(shape, "0")!));
  const entries = Object.entries(value).flatMap(([key, item]): [string, unknown][] => {
    const inner = shapeInside(shape, key)!;
    if (!("keys" in shape)) return [[key, meaningOf(item, inner)]];
    const listed = key === "params" || key === "payload" ? listParameters(item as WrittenParameters) : item;
    const isBlank = listed === false || (typeof listed === "object" && listed && Object.keys(listed).length === 0);
    return REMARKS.includes(key) || (isBlank && key !== "default") ? [] : [[key, meaningOf(listed, inner)]];
  });
  return Object.fromEntries(entries.sort(([a], [b]) => (a < b ? -1 : 1)));
}

/** The meaning of each key of a declaration. A curve has no keys, and goes under its own name. */
function keysOf(table: SharedTable, name: string, written: unknown): Map<string, string> {
  const meaning = meaningOf(written, shapeInside(GRAPH_SHAPE.keys[table]!, name)!);
  const keys = isRecord(meaning) ? meaning : { [name]: meaning };
  if (table === "blackboard") {
    const variable = written as VariableDeclaration;
    const type = parseType(variable.type);
    keys.default = fromLiteral(type, variable.default) ?? variable.default ?? defaultValue(type);
  }
  return new Map(Object.entries(keys).map(([key, value]) => [key, JSON.stringify(value)]));
}

/** The first key in which two declarations of a name differ. */
export function differingKey(table: SharedTable, name: string, first: unknown, second: unknown): string | undefined {
  const [a, b] = [keysOf(table, name, first), keysOf(table, name, second)];
  const keys = new Set([...(table === "blackboard" ? ["type"] : []), ...a.keys(), ...b.keys()]);
  return [...keys].find((key) => a.get(key) !== b.get(key));
}

/** Reports each declaration that differs from an earlier one, among a file's shared files and then in the file itself. */
export function checkSharedAgreement(user: GraphFile, report: Report): void {
  const firsts = new Map<string, { file: GraphFile; table: SharedTable; written: unknown }>();
  let owner: GraphFile | undefined;
  for (const file of [...user.used, user]) {
    const disagree = (code: "uses-disagree" | "redeclared", path: Path, other: GraphFile, key: string): void => {
      const values = { name: path[1] ?? "self", key, file: nameOf(file), other: nameOf(other) };
      report.add(code, within(file.place, ...path), values);
    };
    if (file.own.owner !== undefined) owner ??= file;
    if (file.own.owner !== undefined && file.own.owner !== owner!.own.owner)
      disagree("uses-disagree", ["owner"], owner!, "owner");

    for (const table of SHARED_TABLES) {
      const names = table === "curves" || table === "queries" ? "conditions" : table;
      for (const [name, written] of Object.entries<unknown>(file.own[table] ?? {})) {
        const first = firsts.get(`${names} ${name}`);
        if (!first) firsts.set(`${names} ${name}`, { file, table, written });
        if (!first || first.file === file) continue;
        if (first.table !== table) {
          disagree("uses-disagree", [table, name], first.file, first.table);
          continue;
        }
        const inherits = table === "blackboard" && !isShared(file.source);
        const inherited = first.written as VariableDeclaration;
        const mine = inherits ? { ...inherited, ...(written as object), default: inherited.default } : written;
        const key = differingKey(table, name, first.written, mine);
        if (key !== undefined) disagree(inherits ? "redeclared" : "uses-disagree", [table, name], first.file, key);
      }
    }
  }
}

/**
 * Reports each condition or query that a variable of its name would be read in place of, where a shared file declares
 * either. The graphs of one agent have one blackboard, so the variable may come with any of them.
 */
export function checkHiddenNames(graphs: readonly GraphFile[], report: Report): void {
  const files = new Set(graphs.flatMap((file) => [...file.used, file]));
  const homes = new Map<string, GraphFile>();
  for (const file of files)
    for (const name of Object.keys(file.own.blackboard ?? {}))
      if (!homes.has(name) || isShared(file.source)) homes.set(name, file);
  for (const file of files)
    for (const table of ["conditions", "queries"] as const)
      for (const [name, written] of Object.entries<unknown>(file.own[table] ?? {})) {
        const home = homes.get(name);
        if (!home || !(isShared(home.source) || isShared(file.source))) continue;
        // A call is never taken for a variable.
        if (isRecord(written) && Object.keys(written.params ?? {}).length > 0) continue;
        report.add("hidden-by-variable", within(file.place, table, name), {
          name,
          file: nameOf(file),
          other: nameOf(home),
        });
      }
}
