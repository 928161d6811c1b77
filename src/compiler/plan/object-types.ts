// The types of the game's objects, which a graph shares with those that it links to.
import { type Place, within } from "../graph/problem.ts";
import { type Report, show } from "../graph/report.ts";
import { typeUses } from "../graph/type-uses.ts";
import type { Graph, ObjectFields } from "../graph/types.ts";
import {
  declaredName,
  fromLiteral,
  isAssignable,
  isTypeName,
  parseType,
  printType,
  sameType,
  type Type,
  UNKNOWN,
  VALUE_TYPES,
} from "../graph/value-types.ts";
import type { ObjectField, OwnerQuestion } from "../language/code.ts";
import { isName, WORDS } from "../language/tokens.ts";

export function checkDeclaredName(name: string, place: Place, report: Pick<Report, "add">): void {
  if (!isName(name)) report.add(WORDS.includes(name) ? "reserved-name" : "unusable-name", place, { name });
}

/** Whether a linked graph's declaration can stand beside the one that is used: its `ref` accepts a declared type. */
export function accepts(mine: Type, used: Type): boolean {
  return sameType(mine, used) || isAssignable(used, mine);
}

export function newField(typeName: string, key: string, returns: Type, index = -1): ObjectField {
  const params = [{ name: "object", type: parseType(typeName) }];
  return { name: `${typeName}.${key}`, index, params, returns, typeName, key, previews: new Map() };
}

export function newOwner(returns: Type): OwnerQuestion {
  return { name: "self", index: -1, params: [], returns, isOwner: true };
}

/** One entry of an `objects`. */
export interface FieldValue {
  field: ObjectField;
  object: string;
  value: unknown;
}

/** An object does not say its type, so a value goes to each field of that name which it fits. */
export function readObjects(
  fields: readonly ObjectField[],
  objects: ObjectFields | undefined,
  place: Place,
  report: Report,
): FieldValue[] {
  const byKey = new Map<string, ObjectField[]>();
  for (const field of objects ? fields : []) byKey.set(field.key, [...(byKey.get(field.key) ?? []), field]);
  return Object.entries(objects ?? {}).flatMap(([object, literals]) =>
    Object.entries(literals).flatMap(([name, literal]) => {
      const at = within(place, object, name);
      const named = byKey.get(name) ?? [];
      const fitting = named
        .map((field) => ({ field, object, value: fromLiteral(field.returns, literal) }))
        .filter(({ value }) => value !== undefined);
      if (named.length === 0) report.add("unknown-object-field", at, { name }, () => byKey.keys());
      else if (fitting.length === 0)
        report.add("wrong-type", at, { expected: printType(named[0]!.returns), found: show(literal) });
      return fitting;
    }),
  );
}

/** A type has every field that some file gives it, so a graph may declare just those that it reads. */
export class ObjectTypes {
  readonly byName = new Map<string, Map<string, ObjectField>>();
  /** Those of every type, by their `index`. */
  readonly fields: ObjectField[] = [];
  owner: OwnerQuestion | undefined;
  private readonly report: Report;

  /** The outermost file comes first. */
  constructor(files: readonly { graph: Graph; place: Place }[], report: Report) {
    this.report = report;
    for (const { graph, place } of files) this.declare(graph, place);
    for (const { graph, place } of files) {
      for (const { name, node, path } of graph.statewood > 1 ? typeUses(graph) : []) {
        const known = (): string[] => [
          ...this.byName.keys(),
          ...VALUE_TYPES,
          ...(path.at(-1) === "returns" ? ["task"] : []),
        ];
        const holder = node === undefined ? place : { ...place, node };
        if (!this.byName.has(name)) report.add("unknown-type", within(holder, ...path), { name }, known);
      }
      for (const { field, object, value } of readObjects(this.fields, graph.objects, within(place, "objects"), report))
        if (!field.previews.has(object)) field.previews.set(object, value);
    }
  }

  /** The type, or unknown if a name in it is not declared. That has been reported, and its uses would only repeat it. */
  known(type: Type): Type {
    const name = declaredName(type);
    return name === undefined || this.byName.has(name) ? type : UNKNOWN;
  }

  private declare({ types = {}, owner }: Graph, place: Place): void {
    for (const [name, { fields = {} }] of Object.entries(types)) {
      const at = within(place, "types", name);
      if (!isTypeName(name)) this.report.add("bad-type-name", at, { name });
      if (!this.byName.has(name)) this.byName.set(name, new Map());
      for (const [key, written] of Object.entries(fields))
        this.field(name, key, parseType(written), within(at, "fields", key));
    }
    if (owner === undefined) return;
    const returns = parseType(owner);
    const at = within(place, "owner");
    if (returns.kind !== "ref") this.report.add("bad-owner", at, { name: owner }, () => this.byName.keys());
    else if (this.owner) this.agree("self", returns, this.owner.returns, at);
    else this.owner = newOwner(returns);
  }

  private field(typeName: string, key: string, returns: Type, place: Place): void {
    checkDeclaredName(key, place, this.report);
    const fields = this.byName.get(typeName)!;
    const earlier = fields.get(key);
    if (earlier) this.agree(earlier.name, returns, earlier.returns, place);
    else {
      const field = newField(typeName, key, returns, this.fields.length);
      fields.set(key, field);
      this.fields.push(field);
    }
  }

  private agree(name: string, mine: Type, used: Type, place: Place): void {
    if (!accepts(mine, used))
      this.report.add("types-disagree", place, { name, found: printType(mine), expected: printType(used) });
  }
}
