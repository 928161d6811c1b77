import type { ContextEntry, Literal } from "../../compiler/graph/types.ts";
import { defaultValue, elementType, parseType } from "../../compiler/graph/value-types.ts";
import { spell } from "../trees/draft.ts";
import type { Sheet, Warn } from "../trees/sheet.ts";
import type { Tree } from "./document.ts";
import type { BTCPP_MESSAGES } from "./messages.ts";
import { lookUp, type Survey, USES, type Use } from "./survey.ts";
import { TypeVariable, type Value } from "./types.ts";

export type Code = keyof typeof BTCPP_MESSAGES;

/** Where one entry of a subtree is kept: in the blackboard variable of that name, or else in the root's context. */
export interface Home {
  variable?: string;
  first?: Literal;
}

/** The entry that a port's text points to, if it is not a plain value. */
export function entryIn(text: string, port: string): string | undefined {
  const name = /^\$?\{([^{}]+)\}$/.exec(text.trim())?.[1]?.trim() || (text === "=" ? text : undefined);
  return name === "=" ? port : name;
}

/** What a subtree's context calls each entry. None may hide a blackboard variable that the subtree uses. */
export function contextNames(survey: Survey, homes: ReadonlyMap<string, Home>): (entry: string) => string {
  const variables = new Set(Array.from(homes.values(), (home) => home.variable));
  return (entry) => {
    const wouldHide = survey.outermost.has(entry) || variables.has(survey.spelling(entry));
    return survey.spelling(wouldHide ? `own ${entry}` : entry);
  };
}

/** The entries as one copy of a tree sees them. */
export class Scope {
  readonly context = new Map<string, ContextEntry>();
  readonly survey: Survey;
  readonly tree: Tree;
  readonly sheet: Sheet<Code>;
  /** Absent for a tree that has the outermost blackboard. */
  private readonly homes: ReadonlyMap<string, Home> | undefined;
  private readonly contextName: (entry: string) => string;

  constructor(survey: Survey, tree: Tree, sheet: Sheet<Code>, homes?: ReadonlyMap<string, Home>) {
    this.survey = survey;
    this.tree = tree;
    this.sheet = sheet;
    this.homes = homes;
    this.contextName = contextNames(survey, homes ?? new Map());
  }

  /** `@name` is the outermost blackboard's entry. */
  entry(written: string, use: Use, warn: Warn<Code>): Value & { slot: TypeVariable } {
    const { survey } = this;
    const name = written.replace(/^@(?=.)/, "");
    const isOutermost = name !== written;
    if (isOutermost) survey.outermost.add(name);
    else {
      const { uses } = survey.factsOf(this.tree);
      if (USES.indexOf(use) > USES.indexOf(uses.get(name)!)) uses.set(name, use);
    }
    const slot = slotOf(survey, isOutermost ? undefined : this.tree, name);
    const { type } = slot;
    const spelling = survey.spelling(name);
    const home = isOutermost || !this.homes ? { variable: spelling } : (this.homes.get(name) ?? {});
    const { variable, first }: Home = home;
    if (spelling !== name && !this.sheet.blackboard.has(spelling) && !this.context.has(spelling)) {
      warn("import-renamed", { name, renamed: spelling });
    }
    if (variable !== undefined) {
      lookUp(this.sheet.blackboard, variable, () => ({ type, ...(first !== undefined && { default: first }) }));
      return { code: variable, type, slot };
    }
    const code = this.contextName(name);
    // An empty list would not show what it is a list of.
    this.context.set(code, elementType(parseType(type)) ? { type } : (first ?? defaultValue(parseType(type))));
    return { code, type, slot };
  }

  enumValue(name: string, warn: Warn<Code>): Value {
    const { enums } = this.survey;
    const value = this.entry(`@${name}`, "read", warn);
    const number = lookUp(enums, name, () => enums.size + 1);
    if (value.type === "ref") value.slot.hint("number");
    // A name in mixed case may yet be an entry that the game sets.
    const isSure = name === name.toUpperCase();
    const used = value.type === "string" ? name : number;
    this.sheet.blackboard.set(value.code, { type: value.slot.type, default: used, ...(isSure && { const: true }) });
    warn("bt-enum", { key: name, used: spell(used) });
    return value;
  }
}

export function slotOf(survey: Survey, tree: Tree | undefined, name: string): TypeVariable {
  const owner = tree && survey.tops.has(tree) ? undefined : tree;
  const slots = lookUp(survey.entries, owner, () => new Map<string, TypeVariable>());
  return lookUp(slots, name, () => new TypeVariable());
}
