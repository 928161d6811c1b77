// Named conditions and previews: code that is written once and means what it would where it is read.
import { type Place, type ProblemValues, quote, within } from "../graph/problem.ts";
import { Report } from "../graph/report.ts";
import { BOOLEAN, defaultValue, NUMBER, readType, type Type, UNKNOWN } from "../graph/value-types.ts";
import type { Signature } from "../language/builtins.ts";
import { BROKEN, type Cache, type Expression, type Statement } from "../language/code.ts";
import type { NameSyntax } from "../language/syntax.ts";
import type { Compiler } from "./compiler.ts";
import { checkDeclaredName, newVariable, readParams } from "./declarations.ts";
import type { Extent } from "./meter.ts";
import type { Mount } from "./outline.ts";
import { Site, type Spot } from "./site.ts";

export interface Definition extends Signature {
  name: string;
  mount: Mount;
  place: Place;
  text: string;
  /** The type of an expression (unknown for any), or what the statements are for. */
  gives: Type | "statements" | "task";
  isPreview: boolean;
  cache: Cache | undefined;
  /** Checked with no place in mind. */
  general?: Expansion;
}

export interface Expansion {
  code: Expression | Statement[];
  extent: Extent;
  /** The code may differ between spots, so `general` does not serve for all. */
  perSpot: boolean;
  /** A name in it whose value depends on where it is read. */
  placeName: string | undefined;
  /** Present if it has errors: the first, as values for the problem that quotes it. */
  failure: ProblemValues | undefined;
}

export class Definitions {
  readonly caches: Cache[] = [];
  readonly previews = new Map<string, Definition>();
  private readonly conditions = new Map<Mount, Map<string, Definition>>();
  private readonly underWay: Definition[] = [];
  private readonly compiler: Compiler;

  constructor(compiler: Compiler) {
    this.compiler = compiler;
    for (const [name, { written, value, mount, place }] of compiler.declarations.hosts) {
      if (written.preview === undefined) continue;
      const { params, returns } = value;
      this.previews.set(name, {
        name,
        params,
        mount,
        place: within(place, "preview"),
        text: written.preview,
        gives: returns === "task" ? returns : returns ? readType(returns) : "statements",
        isPreview: true,
        cache: undefined,
      });
    }
  }

  conditionsOf(mount: Mount): ReadonlyMap<string, Definition> {
    const known = this.conditions.get(mount);
    if (known) return known;
    const conditions = new Map<string, Definition>();
    this.conditions.set(mount, conditions);
    const { report } = this.compiler;
    const cached: [Cache, string | number, Place][] = [];
    for (const [name, given] of Object.entries(mount.file.graph.conditions ?? {})) {
      const at = within(mount.file.place, "conditions", name);
      const written = typeof given === "string" ? { when: given } : given;
      checkDeclaredName(name, at, report);
      if (written.params && written.every !== undefined)
        report.add("keys-conflict", at, { first: "params", second: "every" });
      const key = mount.prefix + name;
      const result = newVariable(key, BOOLEAN, false);
      const cache =
        written.every === undefined
          ? undefined
          : { key, position: key, hook: "every", seconds: BROKEN, slot: -1, result };
      if (cache) cached.push([cache, written.every!, within(at, "every")]);
      const params = readParams(written.params, within(at, "params"), report);
      const place = typeof given === "string" ? at : within(at, "when");
      conditions.set(name, {
        name,
        params,
        mount,
        place,
        text: written.when,
        gives: UNKNOWN,
        isPreview: false,
        cache,
      });
    }
    for (const [cache, every, place] of cached) {
      cache.seconds = this.compiler.outsideNodes(mount, place).expression(every, NUMBER);
      this.caches.push(cache);
    }
    return conditions;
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
    let expansion = this.general(definition);
    if (expansion.failure !== undefined) return undefined;
    const { spot } = reader;
    if (spot && expansion.perSpot) {
      // Context lookup stops at a link's edge, and a preview may be declared on the other side of one.
      const seen = definition.mount === reader.mount ? spot : { ...spot, context: undefined };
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
    if (!definition.isPreview) reader.placeName ??= expansion.placeName;
    return expansion.code;
  }

  private compile(definition: Definition, spot: Spot | undefined, report: Report): Expansion {
    const { mount, place, text, gives, params, cache } = definition;
    const site = new Site(this.compiler, { mount, place, spot, report, params, inTask: gives === "task" });
    const [code, extent] = this.compiler.meter.measure(place, () =>
      gives === "task" || gives === "statements" ? site.statements(text) : site.expression(text, gives),
    );
    const { perSpot, placeName } = site;
    if (cache && placeName !== undefined) site.report("depends-on-place", undefined, { name: placeName });
    const { type } = code as Expression;
    if (cache && type.kind !== "unknown") Object.assign(cache.result, { type, initial: defaultValue(type) });
    const cause = !spot || !site.failed ? {} : quote(report.problems[0]!);
    return { code, extent, perSpot, placeName, failure: site.failed ? cause : undefined };
  }
}
