import { formOf, type ObjectShape, type Shape } from "./basic-shapes.ts";
import { LIMITS } from "./limits.ts";
import { isValidId } from "./nodes.ts";
import { type Place, within } from "./problem.ts";
import { type Report, refuse, show } from "./report.ts";
import { isRecord, own } from "./values.ts";

type ShapeOfNode = (sort: "state" | "tree", kind: unknown) => ObjectShape;

/** Checks the values of one file against their shapes. */
export class ShapeChecker {
  private readonly report: Report;
  private readonly shapeOfNode: ShapeOfNode | undefined;
  private readonly version: number;
  private readonly ids = new Set<string>();
  private nodes = 0;
  private depth = 0;

  /** Only a graph has nodes. Their shapes are handed in, so that a game with exported modules does not ship them. */
  constructor(report: Report, shapeOfNode?: ShapeOfNode, version = 1) {
    this.report = report;
    this.shapeOfNode = shapeOfNode;
    this.version = version;
  }

  /**
   * A copy of `value` without the parts that do not fit, so that later checks can trust its types and still
   * find every other problem. A list keeps its positions: an item that does not fit leaves a hole.
   */
  sound(value: unknown, shape: Shape, place: Place): unknown {
    if ("otherwise" in shape) {
      const form = formOf(shape, value);
      if (this.isLater(form)) this.report.add("needs-version", place, { version: form.since!, found: this.version });
      return this.sound(value, form, place);
    }
    if ("fits" in shape) {
      if (!shape.fits(value)) return this.wrongType(shape.expected, value, place);
      if (typeof value === "number" && value < (shape.min ?? value)) {
        this.report.add("too-small", place, { found: value, limit: shape.min! });
      }
      return value;
    }
    if ("choices" in shape) {
      if (shape.choices.includes(value as string)) return value;
      if (shape.other?.fits(value) && !this.isLater(shape.other)) return value;
      const values = { found: show(value), choices: shape.choices.map(show).join(", ") };
      const isMap = shape.other && !this.isLater(shape.other) && typeof value === "string" && value.startsWith("map<");
      this.report.add(
        isMap ? "bad-map-type" : "bad-choice",
        place,
        { ...values, name: typeof value === "string" ? value : "" },
        () => shape.choices,
      );
      return undefined;
    }
    if ("list" in shape) return this.list(value, shape.list, place);
    if ("short" in shape && typeof value === "string") return this.sound(value, shape.short!, place);
    if (!isRecord(value)) return this.wrongType("json-object", value, place);
    if ("node" in shape) return this.node(value, shape.node, place);
    return "map" in shape ? this.entries(value, () => shape.map, place) : this.object(value, shape, place);
  }

  private isLater(shape: Shape | undefined): boolean {
    return (shape?.since ?? 0) > this.version;
  }

  private wrongType(expected: string, value: unknown, place: Place): undefined {
    this.report.add("wrong-type", place, { expected, found: show(value) });
  }

  private list(value: unknown, shape: Shape, place: Place): unknown {
    if (!Array.isArray(value)) return this.wrongType("json-list", value, place);
    const items: unknown[] = [];
    for (const [index, item] of value.entries()) {
      const sound = this.sound(item, shape, within(place, index));
      if (sound !== undefined) items[index] = sound;
    }
    return items;
  }

  private entries(value: object, shapeOf: (key: string) => Shape | undefined, place: Place): Record<string, unknown> {
    const entries: [string, unknown][] = [];
    for (const [key, item] of Object.entries(value)) {
      const shape = item === undefined ? undefined : shapeOf(key);
      if (this.isLater(shape)) continue;
      const sound = shape && this.sound(item, shape, within(place, key));
      if (sound !== undefined) entries.push([key, sound]);
    }
    return Object.fromEntries(entries);
  }

  private checkKeys(value: Record<string, unknown>, { keys, required = [] }: ObjectShape, place: Place): void {
    for (const name of required) if (value[name] === undefined) this.report.add("missing-key", place, { name });
    for (const name of Object.keys(value)) {
      const shape = own(keys, name);
      if (name === "mergeConflicts") this.report.add("merge-conflict", place);
      else if (!shape) this.report.add("unknown-key", within(place, name), { name }, () => Object.keys(keys));
      // Without a key that it requires, the whole object would be left out with no more than a warning.
      else if (this.isLater(shape) && required.includes(name))
        this.report.add("needs-version", within(place, name), { version: shape.since!, found: this.version });
      else if (this.isLater(shape)) this.report.add("unknown-key", within(place, name), { name, since: shape.since! });
    }
  }

  private object(value: Record<string, unknown>, shape: ObjectShape, place: Place): unknown {
    this.checkKeys(value, shape, place);
    const sound = this.entries(value, (key) => own(shape.keys, key), place);
    return shape.required?.some((name) => sound[name] === undefined) ? undefined : sound;
  }

  private node(value: Record<string, unknown>, sort: "state" | "tree", outer: Place): unknown {
    const { id } = value;
    const place = typeof id === "string" && id !== "" ? { ...outer, node: id, path: [] } : outer;
    if (++this.nodes > LIMITS.nodes) refuse("too-many-nodes", place, { limit: LIMITS.nodes });
    if (++this.depth > LIMITS.nesting) refuse("too-deep", place, { limit: LIMITS.nesting });
    if (typeof id === "string") {
      if (!isValidId(id)) this.report.add("bad-id", within(place, "id"), { name: id });
      else if (this.ids.has(id)) this.report.add("duplicate-id", within(place, "id"), { name: id });
      this.ids.add(id);
    }
    const shape = this.shapeOfNode!(sort, value.kind);
    // A kind is as new as a key that it cannot do without, since that key would be passed over.
    const later = shape.required?.map((key) => shape.keys[key]).find((key) => this.isLater(key));
    if (later) this.report.add("needs-version", within(place, "kind"), { version: later.since!, found: this.version });
    const sound = this.object(value, shape, place);
    this.depth--;
    return sound;
  }
}
