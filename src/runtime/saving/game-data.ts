// What game code keeps for itself, in `ctx.data` or in the fields of a bound instance. It may be of any shape. A copy
// would be another object, so whatever belongs to the game, or is held twice, is written as a mark that says which it is.

import { isRecord } from "../../compiler/graph/values.ts";
import type { HostContext } from "../api.ts";
import type { PackedData, SavedValue } from "./format.ts";
import { encodeNumber } from "./values.ts";

/** The key that makes an object a mark. Its value is an index into `held`, or one of the words below. */
const MARK = "$held";

type Mark =
  | { [MARK]: number | "undefined" | "agent" | "blackboard" | "ctx" }
  /** Found at that path from the owner. `value` serves if the new owner has nothing there. */
  | { [MARK]: "owner"; path: string[]; value: unknown }
  /** One of an object's several places. Exactly one of them has its `value`. */
  | { [MARK]: "same"; id: number; value?: unknown }
  | { [MARK]: "Map" | "Set"; items: unknown[] };

/** An owner may lead to the whole game, so only its nearest parts are looked for. */
const OWNER_SEARCH = { depth: 3, objects: 1000 };

export function isObject(value: unknown): value is object {
  return typeof value === "object" && value !== null;
}

/** Not a comparison with `Object.prototype`, of which each frame of a page has its own. */
export function isPlainData(value: unknown): value is object {
  if (!isRecord(value)) return Array.isArray(value);
  return !Object.getPrototypeOf(Object.getPrototypeOf(value) ?? value) && !(MARK in value);
}

/** The objects that the owner holds, each with the nearest way to it. */
export function partsOf(owner: unknown): ReadonlyMap<unknown, string[]> {
  const paths = new Map<object, string[]>(isObject(owner) ? [[owner, []]] : []);
  for (const [object, path] of paths) {
    if (path.length === OWNER_SEARCH.depth || ArrayBuffer.isView(object)) continue;
    for (const [key, { value }] of Object.entries(Object.getOwnPropertyDescriptors(object))) {
      if (isObject(value) && !paths.has(value) && paths.size < OWNER_SEARCH.objects) paths.set(value, [...path, key]);
    }
  }
  return paths;
}

/** Plain objects hold each other. */
class Cycle extends Error {}

/** Packs the values of one task or one instance, which may hold the same objects. */
export class Packer {
  private readonly node: string;
  private readonly ctx: HostContext;
  private readonly refs: ReadonlySet<unknown>;
  private readonly withCollections: boolean;
  private parts: ReadonlyMap<unknown, string[]> | undefined;
  /** What each plain object was packed as, and the way to replace that once it turns out to be held twice. */
  private readonly packed = new Map<object, { value: unknown; replace(mark: Mark): void; id?: number }>();
  private readonly open = new Set<object>();
  private held: SavedValue[] = [];
  private ids = 0;

  /** `refs` are the objects that the agent holds as a `ref`. Without `withCollections`, a `Map` or `Set` is a ref too. */
  constructor(node: string, ctx: HostContext, refs: ReadonlySet<unknown>, withCollections: boolean) {
    this.node = node;
    this.ctx = ctx;
    this.refs = refs;
    this.withCollections = withCollections;
  }

  /** Puts the value in `into`, where packing a later one may still change it. False if plain objects in it hold each other. */
  pack(value: unknown, name: string, into: PackedData): boolean {
    this.held = [];
    if (value !== undefined && !this.attempt(() => this.put(into, "data", value, name, name))) return false;
    if (this.held.length > 0) into.held = this.held;
    return true;
  }

  /** Leaves no trace of work that meets a cycle. */
  private attempt(work: () => void): boolean {
    const [held, packed, open] = [this.held.length, this.packed.size, this.open.size];
    try {
      work();
      return true;
    } catch (thrown) {
      // A list that is nested too deep for the stack is no better than a cycle.
      if (!(thrown instanceof Cycle || thrown instanceof RangeError)) throw thrown;
      this.held.length = held;
      for (const object of [...this.packed.keys()].slice(packed)) this.packed.delete(object);
      for (const object of [...this.open].slice(open)) this.open.delete(object);
      return false;
    }
  }

  private hold(value: unknown, name: string, lost = false): Mark {
    const type = typeof value === "number" ? "number" : "ref";
    return { [MARK]: this.held.push({ name, node: this.node, type, value, ...(lost && { lost }) }) - 1 };
  }

  private put(target: object, key: string | number, value: unknown, root: string, name: string): void {
    const set = (packed: unknown): unknown =>
      Object.defineProperty(target, key, { value: packed, writable: true, enumerable: true, configurable: true });
    if (!isObject(value)) {
      const fits =
        typeof value === "number" ? encodeNumber(value) === value : !/function|bigint|symbol/.test(typeof value);
      set(value === undefined ? { [MARK]: "undefined" } : fits ? value : this.hold(value, name));
      return;
    }
    const { ctx } = this;
    const own = value === ctx ? "ctx" : value === ctx.agent ? "agent" : value === ctx.blackboard && "blackboard";
    if (own) set({ [MARK]: own });
    else if (this.refs.has(value) && value !== ctx.owner) set(this.hold(value, name));
    else {
      this.parts ??= partsOf(ctx.owner);
      const path = this.parts.get(value);
      if (!path) this.putObject(set, value, root, name);
      else {
        const mark: Mark = { [MARK]: "owner", path, value: null };
        const setValue = (packed: unknown): unknown => Object.assign(mark, { value: packed });
        const isCopied =
          (path.length > 0 || !this.isCopyable(value)) &&
          this.attempt(() => this.putObject(setValue, value, root, name));
        if (!isCopied) mark.value = this.refs.has(value) ? this.hold(value, name) : this.hold(null, name, true);
        set(mark);
      }
    }
  }

  private isCopyable(value: object): boolean {
    const { constructor: kind } = value;
    return isPlainData(value) || (this.withCollections && (kind === Map || kind === Set));
  }

  private putObject(set: (packed: unknown) => unknown, value: object, root: string, name: string): void {
    const known = this.packed.get(value);
    if (this.open.has(value)) throw new Cycle();
    if (!this.isCopyable(value)) set(this.hold(value, name));
    else if (known) {
      known.id ??= this.ids++;
      known.replace({ [MARK]: "same", id: known.id, value: known.value });
      set({ [MARK]: "same", id: known.id });
    } else {
      const isCollection = !isPlainData(value);
      const source: object = isCollection ? [...(value as Set<unknown>)] : value;
      const copy = Array.isArray(source) ? Array<unknown>(source.length).fill(null) : {};
      this.open.add(value);
      for (const [key, item] of Object.entries(source))
        this.put(copy, key, item, root, isCollection ? name : `${root} › ${key}`);
      this.open.delete(value);
      const packed = isCollection ? { [MARK]: (value as object) instanceof Map ? "Map" : "Set", items: copy } : copy;
      this.packed.set(value, { value: packed, replace: set });
      set(packed);
    }
  }
}

/** Undoes one `Packer`'s work, and settles which of the values that it took out are `lost`. */
export class Unpacker {
  /** The paths of the owner's parts that may not be the ones that were saved. */
  readonly doubtful: string[] = [];
  private readonly ctx: HostContext;
  private readonly definitions = new Map<unknown, PackedData>();
  private readonly made = new Map<unknown, unknown>();

  constructor(ctx: HostContext, all: readonly PackedData[]) {
    this.ctx = ctx;
    const find = (value: unknown, held: PackedData["held"]): void => {
      if (!isObject(value)) return;
      const mark = value as Mark;
      if (mark[MARK] === "same" && "value" in mark) this.definitions.set(mark.id, { data: mark.value, held });
      for (const item of Object.values(value)) find(item, held);
    };
    for (const { data, held } of all) find(data, held);
  }

  /** What is packed in `data`, seen through the mark of an object that is held twice; `object` will stand for that. */
  standIn(data: unknown, object: object): unknown {
    const mark = data as Mark | undefined;
    if (mark?.[MARK] !== "same" || this.made.has(mark.id)) return data;
    this.made.set(mark.id, object);
    return this.definitions.get(mark.id)?.data;
  }

  unpack(data: unknown, held: PackedData["held"]): unknown {
    if (Array.isArray(data)) return data.map((item) => this.unpack(item, held));
    if (!isRecord(data)) return data;
    if (MARK in data) return this.resolve(data as Mark, held);
    return Object.fromEntries(Object.entries(data).map(([key, item]) => [key, this.unpack(item, held)]));
  }

  private resolve(mark: Mark, held: PackedData["held"] = []): unknown {
    const { ctx, made } = this;
    switch (mark[MARK]) {
      case "undefined":
        return undefined;
      case "ctx":
        return ctx;
      case "agent":
      case "blackboard":
        return ctx[mark[MARK]];
      case "owner":
        return this.ownersPart(mark, held);
      case "same":
        if (!made.has(mark.id)) {
          const definition = this.definitions.get(mark.id);
          // Set first, or a damaged snapshot could send this round for ever.
          made.set(mark.id, null).set(mark.id, this.unpack(definition?.data, definition?.held));
        }
        return made.get(mark.id);
      case "Map":
      case "Set": {
        const items = Array.isArray(mark.items) ? (this.unpack(mark.items, held) as unknown[]) : [];
        return mark[MARK] === "Set" ? new Set(items) : new Map(items.filter(Array.isArray) as [unknown, unknown][]);
      }
      default:
        return held[mark[MARK]]?.value;
    }
  }

  private ownersPart({ path, value }: Extract<Mark, { path: unknown }>, held: SavedValue[]): unknown {
    const index = isRecord(value) ? value[MARK] : undefined;
    const ref = typeof index === "number" ? held[index]?.value : null;
    const keys = Array.isArray(path) ? path : [];
    // The game's own word for which object it was comes first, except for the owner, which is the new one.
    if (ref !== null && (keys.length > 0 || this.ctx.owner === undefined)) return ref;
    const part = keys.reduce<unknown>(
      (object, key) => (isObject(object) && Object.hasOwn(object, key) ? Reflect.get(object, key) : undefined),
      this.ctx.owner,
    );
    if (!isObject(part)) return this.unpack(value, held);
    // A game need not save all of an owner, nor keep its lists in order.
    const isCopy = typeof index !== "number";
    if (isCopy ? !this.isAlike(part, value, held) : keys.some((key) => /^\d+$/.test(key)))
      this.doubtful.push(keys.join("."));
    forgive(value, held);
    return part;
  }

  /** Compares only what JSON shows, which is enough to tell one path or weapon from another. */
  private isAlike(part: object, packed: unknown, held: SavedValue[]): boolean {
    const text = (value: unknown): string =>
      JSON.stringify(value, (_, item: unknown) => {
        if (isRecord(item) && isPlainData(item)) return Object.entries(item).sort(([a], [b]) => (a < b ? -1 : 1));
        return isRecord(item) ? null : item;
      });
    try {
      return text(part) === text(this.unpack(packed, held));
    } catch {
      // Its plain objects hold each other, which those that were saved did not.
      return false;
    }
  }
}

/** For data that is not needed after all, so that nothing in it has been lost. */
export function forgive(data: unknown, held: readonly SavedValue[] = []): void {
  if (!isObject(data)) return;
  const index: unknown = Reflect.get(data, MARK);
  if (typeof index === "number" && held[index]) held[index].lost = false;
  for (const item of Object.values(data)) forgive(item, held);
}
