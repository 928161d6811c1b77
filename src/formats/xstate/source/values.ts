// What reading the source gives, besides plain data.
import type { AnyNode } from "acorn";
import type { Where } from "../../convert/report.ts";

export interface SourceFile {
  path: string;
  text: string;
  whereOf(offset: number): Where;
}

/** The names that one block or function declares. Each is worked out when it is first read. */
export class Scope {
  readonly file: SourceFile;
  private readonly outer: Scope | undefined;
  private readonly names = new Map<string, () => unknown>();

  constructor(file: SourceFile, outer?: Scope) {
    this.file = file;
    this.outer = outer;
  }

  inner(): Scope {
    return new Scope(this.file, this);
  }

  declare(name: string, read: () => unknown): void {
    this.names.set(name, () => {
      // A name that needs itself has no value.
      this.names.set(name, () => undefined);
      const value = read();
      this.names.set(name, () => value);
      return value;
    });
  }

  find(name: string): (() => unknown) | undefined {
    return this.names.get(name) ?? this.outer?.find(name);
  }
}

/** A function, or an expression whose value only running it would tell. It has no keys, so nothing takes it for data. */
export class Code {
  readonly #node: AnyNode;
  readonly #scope: Scope;
  readonly #name: string | undefined;
  readonly #holder: Code | undefined;

  constructor(node: AnyNode, scope: Scope, name?: string, holder?: Code) {
    this.#holder = holder;
    this.#node = node;
    this.#scope = scope;
    this.#name = name;
  }

  get node(): AnyNode {
    return this.#node;
  }

  get scope(): Scope {
    return this.#scope;
  }

  /** The last name that it was reached by. */
  get name(): string | undefined {
    return this.#name;
  }

  /** What it is the member `name` of. */
  get holder(): Code | undefined {
    return this.#holder;
  }

  get text(): string {
    return this.#scope.file.text.slice(this.#node.start, this.#node.end);
  }

  toJSON(): string {
    return this.text;
  }
}

/** What a machine's maker would pass to it. It counts as left out, so its defaults apply. */
export class Input extends Code {}

export function isInput(code: Code): boolean {
  return code.holder ? isInput(code.holder) : code instanceof Input;
}
