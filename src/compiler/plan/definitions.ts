// Named conditions, queries and previews: code that is written once and means what it would where it is read.
import { type Place, type ProblemValues, quote, within } from "../graph/problem.ts";
import { Report } from "../graph/report.ts";
import type { Curve, NamedCondition, Query } from "../graph/types.ts";
import { BOOLEAN, defaultValue, listType, NUMBER, readType, type Type, UNKNOWN } from "../graph/value-types.ts";
import { own } from "../graph/values.ts";
import { CURVE_PARAMETERS, type Signature } from "../language/builtins.ts";
import { BROKEN, type Cache, type Expression, type Statement } from "../language/code.ts";
import type { NameSyntax } from "../language/syntax.ts";
import type { Compiler } from "./compiler.ts";
import { checkDeclaredName, newVariable, readCallable } from "./declarations.ts";
import type { Extent } from "./meter.ts";
import type { GraphInstance } from "./outline.ts";
import { compileQuery, readCurve, type SiteAt } from "./queries.ts";
import { Site, type Spot } from "./site.ts";

export interface Definition extends Signature {
  name: string;
  instance: GraphInstance;
  place: Place;
  written: string | Query;
  /** The type of an expression (unknown for any), or what the statements are for. */
  gives: Type | "statements" | "task";
  isPreview: boolean;
  cache: Cache | undefined;
  /** Checked with no place in mind. */
  general?: Expansion;
}

/** What a name that stops at a link's edge stands for. */
export type Named = (Definition & { origin: "condition" | "query" }) | (Signature & { origin: "curve"; points: Curve });

export interface Expansion {
  code: Expression | Statement[];
  extent: Extent;
  /** The code may differ between spots, so `general` does not serve for all. */
  perSpot: boolean;
  /** A name in it whose value depends on where it is read. */
  placeName: string | undefined;
  /** Such a name that is not in the context of its file's root. */
  innerName: string | undefined;
  /** Present if it has errors: the first, as values for the problem that quotes it. */
  failure: ProblemValues | undefined;
}

export class Definitions {
  readonly caches: Cache[] = [];
  /** Those of `caches` that a shared file declares. */
  readonly sharedCaches = new Set<Cache>();
  readonly previews = new Map<string, Definition>();
  private readonly named = new Map<GraphInstance, Map<string, Named>>();
  private readonly underWay: Definition[] = [];
  private readonly compiler: Compiler;

  constructor(compiler: Compiler) {
    this.compiler = compiler;
    for (const [name, { written, value, instance, place }] of compiler.declarations.hosts) {
      if (written.preview === undefined) continue;
      const { params, returns } = value;
      this.previews.set(name, {
        name,
        params,
        instance,
        place: within(place, "preview"),
        written: written.preview,
        gives: returns === "task" ? returns : returns ? readType(returns) : "statements",
        isPreview: true,
        cache: undefined,
      });
    }
  }

  namedIn(instance: GraphInstance): ReadonlyMap<string, Named> {
    const known = this.named.get(instance);
    if (known) return known;
    const named = new Map<string, Named>();
    this.named.set(instance, named);
    const { report } = this.compiler;
    const { conditions = {}, curves = {}, queries = {} } = instance.file.graph;

    function declare(name: string, at: Place, value: Named): void {
      checkDeclaredName(name, at, report);
      if (named.has(name)) report.add("name-defined-twice", at, { name });
      else named.set(name, value);
    }

    function define(name: string, at: Place, written: NamedCondition | Query): Omit<Definition, "written"> {
      const { params, every } = written;
      if (params && every !== undefined) report.add("keys-conflict", at, { first: "params", second: "every" });
      const key = instance.prefix + name;
      const result = newVariable(key, BOOLEAN, false);
      const cache =
        every === undefined ? undefined : { key, position: key, hook: "every", seconds: BROKEN, slot: -1, result };
      const listed = readCallable(written, at, report);
      return { name, params: listed, instance, place: at, gives: UNKNOWN, isPreview: false, cache };
    }

    const cached: [Cache, string | number, Place][] = [];
    for (const [name, given] of Object.entries(conditions)) {
      const at = instance.file.placeOf("conditions", name);
      const written = typeof given === "string" ? { when: given } : given;
      const definition = define(name, at, written);
      if (definition.cache) cached.push([definition.cache, written.every!, within(at, "every")]);
      const place = typeof given === "string" ? at : within(at, "when");
      declare(name, at, { ...definition, origin: "condition", place, written: written.when });
    }
    for (const [name, written] of Object.entries(curves)) {
      const at = instance.file.placeOf("curves", name);
      declare(name, at, { origin: "curve", params: CURVE_PARAMETERS, points: readCurve(written, at, report) });
    }
    for (const [name, written] of Object.entries(queries)) {
      const at = instance.file.placeOf("queries", name);
      const definition = define(name, at, written);
      const { cache } = definition;
      if (cache) this.caches.push(Object.assign(cache, { totals: newVariable(cache.key, listType(NUMBER), []) }));
      declare(name, at, { ...definition, origin: "query", written });
    }
    for (const [name, definition] of named) {
      const isOwn = (own(instance.file.own.conditions, name) ?? own(instance.file.own.queries, name)) !== undefined;
      if (!isOwn && definition.origin !== "curve" && definition.cache) this.sharedCaches.add(definition.cache);
    }
    for (const [cache, every, place] of cached) {
      const site = this.compiler.outsideNodes(instance, place);
      cache.seconds = this.compiler.needs.within(cache, () => site.expression(every, NUMBER));
      this.caches.push(cache);
    }
    return named;
  }

  /** Checks a definition by itself, so that its errors are reported once, where it is written. */
  general(definition: Definition): Expansion {
    if (definition.general) return definition.general;
    this.underWay.push(definition);
    const general = this.compile(definition, undefined, this.compiler.report);
    this.underWay.pop();
    definition.general = general;
    return general;
  }

  /** The definition's code as `reader` means it; nothing if it has errors. */
  read(definition: Definition, reader: Site, name: NameSyntax): Expression | Statement[] | undefined {
    if (this.underWay.includes(definition)) {
      const cycle = [...this.underWay.slice(this.underWay.indexOf(definition)), definition];
      reader.report("definition-cycle", name, { names: cycle.map((each) => each.name).join(" → ") });
      return undefined;
    }
    this.compiler.needs.add(definition);
    if (definition.cache) this.compiler.needs.add(definition.cache);
    let expansion = this.general(definition);
    if (expansion.failure !== undefined) return undefined;
    const { spot } = reader;
    if (spot && expansion.perSpot) {
      // Context lookup stops at a link's edge, and a preview may be declared on the other side of one.
      const seen = definition.instance === reader.instance ? spot : { ...spot, context: undefined };
      expansion = spot.expansions.get(definition) ?? this.compile(definition, seen, new Report());
      spot.expansions.set(definition, expansion);
    }
    if (expansion.failure !== undefined) {
      reader.report("fails-here", name, { name: name.name, ...expansion.failure });
      return undefined;
    }
    this.compiler.meter.add(expansion.extent);
    reader.perSpot ||= expansion.perSpot;
    // A preview only stands in for the game, which may answer as it likes.
    if (!definition.isPreview) {
      reader.placeName ??= expansion.placeName;
      reader.innerName ??= expansion.innerName;
    }
    return expansion.code;
  }

  private compile(definition: Definition, spot: Spot | undefined, report: Report): Expansion {
    const { instance, place, written, gives, params, cache } = definition;
    const sites: Site[] = [];
    const siteAt: SiteAt = (path, more = []) => {
      const options = { instance, spot, report, params: [...params, ...more], inTask: gives === "task" };
      sites.push(new Site(this.compiler, { ...options, place: within(place, ...path) }));
      return sites.at(-1)!;
    };
    const isQuery = typeof written !== "string";
    const check = (): Expression | Statement[] => {
      if (isQuery) return compileQuery(definition, written, siteAt);
      const site = siteAt([]);
      return gives === "task" || gives === "statements" ? site.statements(written) : site.expression(written, gives);
    };
    const [code, extent] = this.compiler.meter.measure(place, () => this.compiler.needs.within(definition, check));
    if (cache) {
      for (const site of sites) {
        const name = isQuery ? site.innerName : site.placeName;
        if (name !== undefined)
          site.report(isQuery ? "query-depends-on-place" : "depends-on-place", undefined, { name });
      }
      const { type } = code as Expression;
      const kept = isQuery ? listType(type) : type;
      if (type.kind !== "unknown") Object.assign(cache.result, { type: kept, initial: defaultValue(kept) });
    }
    const failed = sites.some((site) => site.failed);
    // What is kept is the same wherever it is read.
    const first = (key: "placeName" | "innerName"): string | undefined =>
      cache ? undefined : sites.find((site) => site[key] !== undefined)?.[key];
    return {
      code,
      extent,
      perSpot: sites.some((site) => site.perSpot),
      placeName: first("placeName"),
      innerName: first("innerName"),
      failure: failed ? (spot ? quote(report.problems[0]!) : {}) : undefined,
    };
  }
}
