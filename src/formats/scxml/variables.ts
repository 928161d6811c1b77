// The data model, as the blackboard.
import type { Literal, ValueType, VariableDeclaration } from "../../compiler/graph/types.ts";
import { asName } from "../convert/names.ts";
import { excerpt } from "../convert/report.ts";
import { any, lines } from "../statechart/code.ts";
import type { Session, Site } from "./session.ts";
import { asType, Invalid, isNotBlank, Unsupported, type Value } from "./values.ts";

interface Variable {
  name: string;
  declaration: VariableDeclaration;
  /** Whether it has a value from the start. */
  isGiven: boolean;
}

export class Variables {
  private readonly session: Session;
  /** The variables, by their path in ECMAScript: an object is a variable for each field. */
  private readonly byPath = new Map<string, Variable>();
  /** The paths of each object's fields, at any depth. */
  private readonly objects = new Map<string, string[]>();
  private readonly standIns = new Map<string, Variable>();

  constructor(session: Session) {
    this.session = session;
  }

  declarations(): [string, VariableDeclaration][] {
    for (const [path, { declaration }] of this.byPath) declaration.type = this.session.facts.typeOf(path) ?? "number";
    return [...this.byPath.values(), ...this.standIns.values()].map(({ name, declaration }) => [name, declaration]);
  }

  declare(path: string, { element }: Site): void {
    if (this.byPath.has(path)) return;
    const name = this.session.names.claim(asName(path));
    const declaration: VariableDeclaration = { type: "number" };
    if (name !== path) this.session.report.warn("import-renamed", element, { name: path, renamed: name }, declaration);
    this.byPath.set(path, { name, declaration, isGiven: false });
    for (const { index } of path.matchAll(/\./g)) {
      const object = path.slice(0, index);
      if (!this.objects.has(object)) this.objects.set(object, []);
      this.objects.get(object)!.push(path);
    }
  }

  setDefault(path: string, type: ValueType, value: Literal, site: Site): void {
    const variable = this.byPath.get(path)!;
    this.session.facts.learn(path, type, true);
    const isText = this.checkMixed(path, type, site);
    if (!isText && this.session.facts.typeOf(path) !== type) throw new Unsupported();
    variable.declaration.default = isText ? String(value) : value;
    variable.isGiven = true;
  }

  /** Whether a path starts with something that the data model has. */
  knows(path: string): boolean {
    return this.byPath.has(path) || this.objects.has(path);
  }

  fieldsIn(path: string): readonly string[] {
    return this.objects.get(path) ?? [];
  }

  read(path: string): Value | undefined {
    const variable = this.byPath.get(path);
    if (!variable) return undefined;
    const value: Value = {
      code: variable.name,
      type: this.session.facts.typeOf(path) ?? "unknown",
      defined: "true",
      slot: path,
    };
    // The game gives a value without knowing of the flag.
    if (this.session.facts.has("optional", path)) value.defined = any([this.flag(variable), isNotBlank(value)]);
    return value;
  }

  /** The statements that give a variable a value. */
  assign(path: string, value: Value, site: Site): string {
    const { facts } = this.session;
    const variable = this.byPath.get(path);
    if (!variable)
      throw this.knows(path.split(".")[0]!) && !path.startsWith("_event") ? new Unsupported() : new Invalid();
    if (value.type === "pieces") throw new Unsupported();
    if (value.defined !== "true") facts.note("optional", path);
    if (value.type !== "nothing" && value.type !== "unknown") facts.learn(path, value.type, true);
    const type = facts.typeOf(path);
    if (type && value.slot) facts.learn(value.slot, type);
    const code = `${variable.name} = ${asType(value, type)}`;
    this.checkMixed(path, value.type, site);
    return lines(facts.has("optional", path) ? `${this.flag(variable)} = ${value.defined}` : "", code);
  }

  /** A boolean for the game or the designer to set, in place of a condition. */
  standIn(source: string, { element }: Site): string {
    const variable = this.standIns.get(source) ?? {
      name: this.session.names.claim(`condition_${element.line}`),
      declaration: { type: "boolean", note: excerpt(source) },
      isGiven: true,
    };
    this.standIns.set(source, variable);
    return variable.name;
  }

  private flag({ name, isGiven }: Variable): string {
    return this.session.helpers.variable(`${name} is set`, isGiven);
  }

  private checkMixed(path: string, type: Value["type"], { element }: Site): boolean {
    const isMixed =
      type !== "string" && ["number", "boolean"].includes(type) && this.session.facts.typeOf(path) === "string";
    if (isMixed)
      this.session.report.warn("scxml-mixed-types", element, { name: path }, this.byPath.get(path)!.declaration);
    return isMixed;
  }
}
