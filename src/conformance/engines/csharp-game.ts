// The part of the C# runner that differs by graph: a host and an object that implement the generated interfaces.
import { printType, type Type } from "../../compiler/graph/value-types.ts";
import { parametersOf, printFile, returnTypeOf } from "../../compiler/printers/csharp/print.ts";
import type { Method, Surface } from "../../compiler/printers/csharp/surface.ts";
import { braced, type Lines, spaced, textLiteral } from "../../compiler/printers/csharp/syntax.ts";

export interface BuiltCase {
  surface: Surface;
  variant: string | undefined;
  previews: boolean;
}

function answer(surface: Surface, type: Type, asked: string): string {
  return surface.outwardBoxed(type, `Fit(${textLiteral(printType(type))}, ${asked})`, `${surface.name}.`);
}

function hostMethod(surface: Surface, method: Method): Lines {
  const { declared, identifier, parameters, cancel } = method;
  const { name, returns } = declared;
  const scope = `${surface.name}.`;
  const signature = `(${parametersOf(surface, method, scope)})`;
  const args = `${textLiteral(name)}, new object?[] { ${parameters.join(", ")} }`;
  const head = `${returnTypeOf(surface, method, scope)} ${scope}IHost.${identifier}${signature}`;
  if (returns !== "task")
    return [`${head} => ${returns ? answer(surface, returns, `Call(${args})`) : `Call(${args})`};`];
  return [
    `${head} => Poll(task, ${args});`,
    `void ${scope}${cancel!.type}.${cancel!.method}${signature} => Cancel(task, ${args});`,
  ];
}

function hostClass({ surface, variant, previews }: BuiltCase, index: number): Lines {
  const { name, methods, owner } = surface;
  const cancels = methods.flatMap(({ cancel }) => cancel?.type ?? []);
  const bases = [
    "Statewood.Runner.Host",
    ...(methods.length > 0 ? ["IHost", ...cancels] : []).map((each) => `${name}.${each}`),
  ];
  const args = [
    ...(methods.length > 0 && !previews ? ["this"] : []),
    ...(owner ? [surface.outward(owner, "owner", `${name}.`)] : []),
    `${name}.Variant.${variant === undefined ? "Base" : surface.variants.get(variant)}`,
  ];
  return braced(`internal sealed class Host${index} : ${bases.join(", ")}`, [
    `public override Statewood.Agent Create(object? owner) => ${name}.Create${previews ? "WithPreviews" : ""}(${args.join(", ")});`,
    ...methods.flatMap((method) => hostMethod(surface, method)),
  ]);
}

/** The agents of one script share its objects, so each is of every type that they declare. */
function objectClass(name: string, surfaces: readonly Surface[]): Lines {
  const types = surfaces.flatMap((surface) =>
    Array.from(surface.types.values(), (type) => ({ ...type, surface, full: `${surface.name}.${type.identifier}` })),
  );
  const properties = types.flatMap(({ surface, full, fields }) =>
    Array.from(fields.values(), ({ identifier, declared: { returns, name: asked } }) => {
      const read = answer(surface, returns, `Read(${textLiteral(asked)})`);
      return `${surface.typeName(returns, `${surface.name}.`)} ${full}.${identifier} => ${read};`;
    }),
  );
  return braced(
    `internal sealed class ${name} : ${["Statewood.Runner.GameObject", ...types.map(({ full }) => full)].join(", ")}`,
    properties,
  );
}

/** `scripts` has the graphs of each, by their place in `built`. */
export function printGame(
  namespace: string,
  built: readonly BuiltCase[],
  scripts: readonly (readonly number[])[],
): string {
  const sets = [...new Set(scripts.map((graphs) => [...new Set(graphs)].join()))];
  const objects = sets.map((set, at) =>
    objectClass(`Object${at}`, [...new Set(set.split(",").flatMap((index) => built[Number(index)]?.surface ?? []))]),
  );
  const array = (type: string, made: readonly string[]): Lines => [
    `new Func<Statewood.Runner.${type}>[] {`,
    ...made.map((name) => `    () => new ${name}(),`),
    "},",
  ];
  const main = [
    "private static void Main(string[] arguments) => Statewood.Runner.Player.PlayAll(",
    ...array(
      "Host",
      built.map((_, index) => `Host${index}`),
    ),
    ...array(
      "GameObject",
      scripts.map((graphs) => `Object${sets.indexOf([...new Set(graphs)].join())}`),
    ),
    "arguments);",
  ];
  return printFile(
    "The runner's game.",
    namespace,
    spaced(...built.map(hostClass), ...objects, braced("internal static class Program", main)),
  );
}
