import { holdsRefs, mapRefs, type Type } from "../../compiler/graph/value-types.ts";

export type NameRef = (ref: never) => string | undefined;

/** A game may give each of its bullets a name of its own, and those must not all be remembered. */
const MOST_STEMS = 1000;

export class StandIns {
  private readonly names = new WeakMap<object, string>();
  private readonly counts = new Map<string, number>();
  /** The refs that are text themselves. An object must not be given one as its name. */
  private readonly texts = new Set<string>();
  private uncounted = 0;
  private readonly nameRef: NameRef | undefined;

  constructor(nameRef?: NameRef) {
    this.nameRef = nameRef;
  }

  /** The value, with a name in place of each object that it refers to. */
  replace(type: Type | "task" | undefined, value: unknown): unknown {
    if (type === undefined || type === "task" || !holdsRefs(type)) return value;
    return mapRefs(type, value, (ref) => this.nameOf(ref));
  }

  private nameOf(ref: unknown): unknown {
    if (typeof ref === "string") return this.nameOfText(ref);
    if (ref === null || ref === undefined || typeof ref === "boolean") return ref;
    if (typeof ref !== "object" && typeof ref !== "function") return Number.isFinite(ref) ? ref : String(ref);
    const name = this.names.get(ref) ?? this.invent(ref);
    this.names.set(ref, name);
    return name;
  }

  private nameOfText(text: string): string {
    if (this.counts.has(text) && !this.texts.has(text)) return `"${text}"`;
    if (this.texts.size < MOST_STEMS) this.texts.add(text);
    return text;
  }

  /** Two objects never share a name, since a graph can tell them apart. */
  private invent(ref: object): string {
    const own = this.nameRef?.(ref as never) ?? (ref as { name?: unknown }).name;
    const isNamed = typeof own === "string" && own !== "";
    const stem = isNamed ? own : ref.constructor?.name || "Object";
    if (this.counts.size >= MOST_STEMS && !this.counts.has(stem)) return `${stem} ##${++this.uncounted}`;
    const count = (this.counts.get(stem) ?? 0) + 1;
    this.counts.set(stem, count);
    return isNamed && count === 1 && !this.texts.has(stem) ? stem : `${stem} #${count}`;
  }
}
