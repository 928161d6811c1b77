// A graph's own text reaches the code in two ways only: as a literal, through `literal`, and in a name or a comment,
// through `label`. Neither lets it be anything else.
import type { Local } from "../../ir/ir.ts";

/** `<` could end a page's script, and old engines allow neither separator in a string. */
export function literal(value: unknown): string {
  if (typeof value === "number") return Object.is(value, -0) ? "-0" : `${value}`;
  if (value === undefined) return "undefined";
  return JSON.stringify(value).replace(
    /[<\u2028\u2029]/g,
    (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** Latin, Cyrillic, kana, Chinese and Korean letters stay, since every engine knows those as letters. */
export function label(text: string): string {
  return text.slice(0, 60).replace(/[^\w\u0410-\u044f\u3041-\u3094\u30a1-\u30fa\u4e00-\u9fa5\uac00-\ud7a3]+/g, "_");
}

/** Hands out the names of one file. */
export class Names {
  /** What the code needs before its procedures, in the order that it was first used. */
  readonly declarations: string[] = [];
  /** The functions of the runtime that it calls. */
  readonly supports = new Set<string>();
  private readonly counts = new Map<string, number>();
  private readonly given = new Map<unknown, string>();
  private locals = new Map<Local, string>();
  private localCounts = new Map<string, number>();

  /** Each has a `$` or a `_`, which no keyword and no name of the printer's own has. */
  of(thing: unknown, words: string): string {
    let name = this.given.get(thing);
    if (name === undefined) {
      const spelt = label(words).replace(/^\d/, "_$&");
      const count = (this.counts.get(spelt) ?? 0) + 1;
      this.counts.set(spelt, count);
      name = count > 1 ? `${spelt}$$${count}` : spelt.includes("_") ? spelt : `$${spelt}`;
      this.given.set(thing, name);
    }
    return name;
  }

  /** Declares it, the first time that it is asked for. */
  declare(thing: unknown, words: string, declaration: (name: string) => string): string {
    const isNew = !this.given.has(thing);
    const name = this.of(thing, words);
    if (isNew) this.declarations.push(declaration(name));
    return name;
  }

  constant(thing: unknown, words: string, value: () => string): string {
    return this.declare(thing, words, (name) => `const ${name} = ${value()};`);
  }

  support(name: string, ...args: string[]): string {
    this.supports.add(name);
    return `${name}(${args.join(", ")})`;
  }

  beginProcedure(): void {
    this.locals = new Map();
    this.localCounts = new Map();
  }

  /** A name for one procedure, which ends in one `$` and a number. */
  fresh(words: string): string {
    const spelt = label(words).replace(/^\d|^$/, "_$&");
    const count = (this.localCounts.get(spelt) ?? 0) + 1;
    this.localCounts.set(spelt, count);
    return `${spelt}$${count}`;
  }

  local(local: Local): string {
    if (!this.locals.has(local)) this.locals.set(local, this.fresh(local.name));
    return this.locals.get(local)!;
  }
}
