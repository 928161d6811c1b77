// Calls of game code. Each goes straight to the host, unless the agent is recorded or has previews.
import type { Type } from "../../graph/value-types.ts";
import type { ListUse } from "../../ir/ir.ts";
import type { HostFunction, ObjectField } from "../../language/code.ts";
import type { PlanNode, PlanTree } from "../../plan/plan.ts";
import type { Layout } from "./layout.ts";
import { braced, indent, isNumeric, type Lines, spaced, typeName, unboxed } from "./syntax.ts";

export const INLINED = "[MethodImpl(MethodImplOptions.AggressiveInlining)]";

const isField = (question: HostFunction): question is ObjectField => "typeName" in question;

/** `args` are as the game sees them. */
function callOf({ surface }: Layout, question: HostFunction, args: readonly string[]): string {
  if (isField(question)) return `${args[0]}!.${surface.field(question)}`;
  return `host.${surface.method(question)!.identifier}(${args.join(", ")})`;
}

function parameterTypes(question: HostFunction): Type[] {
  return isField(question) ? [{ kind: "ref", name: question.typeName }] : question.params.map(({ type }) => type);
}

/** The object as its interface, or null if its fields have to be read the slow way. */
export function asInterface({ surface }: Layout, type: string, holder: string): string {
  return `AsksDirectly ? ${holder} as ${surface.types.get(type)!.identifier} : null`;
}

/** The type of a local that has the game's own list of those objects. */
export function inPlaceType({ surface }: Layout, type: string): string {
  return `(IReadOnlyList<${surface.types.get(type)!.identifier}?>? Items, int Count)`;
}

function writeAsk(layout: Layout, question: HostFunction, use: ListUse, name: string, inPlace?: string): Lines {
  const { surface } = layout;
  const lent = use === "keep" ? undefined : { name: "lent", mayChange: use === "copy" };
  const returns = question.returns as Type | undefined;
  const index = layout.questionIndex(question);
  const names = question.params.map((_, at) => `argument_${at + 1}`);
  const { parameters, given, isDirect, slow } = isField(question)
    ? {
        parameters: ["object? holder", `${surface.types.get(question.typeName)!.identifier}? typed`],
        given: ["typed"],
        isDirect: "typed != null",
        slow: `AskField(at, ${index}, holder)`,
      }
    : {
        parameters: question.params.map(({ type }, at) => `${typeName(type)} ${names[at]}`),
        given: question.params.map(({ type }, at) => surface.outward(type, names[at]!)),
        isDirect: surface.method(question) && "AsksDirectly",
        slow: `AskGame(${[index, ...names].join(", ")})`,
      };
  const body: Lines = isField(question) ? [] : ["place = at;"];
  if (inPlace) body.push("own = default;");
  if (!isDirect) body.push(returns ? `return ${unboxed(returns, slow)};` : `${slow};`);
  else if (!returns) body.push(`if (${isDirect}) ${callOf(layout, question, given)};`, `else ${slow};`);
  else if (inPlace) {
    body.push(
      `if (!AsksDirectly) return ${unboxed(returns, slow)};`,
      `var answer = ${callOf(layout, question, given)};`,
      `if (!ReadsInPlace || answer is null or global::System.Array) return ${surface.inward(returns, "answer", lent)};`,
      "own = (answer, answer.Count);",
      `return ${typeName(returns)}.Empty;`,
    );
  } else {
    const direct = surface.inward(returns, callOf(layout, question, given), lent);
    body.push(`return ${isDirect} ? ${direct} : ${unboxed(returns, slow)};`);
  }
  const all = ["int at", ...(lent ? [`ref ${typeName(returns!)}? lent`] : []), ...parameters];
  if (inPlace) all.push(`out ${inPlace} own`);
  return [INLINED, ...braced(`private ${returns ? typeName(returns) : "void"} ${name}(${all.join(", ")})`, body)];
}

/** `own` is the local that takes the game's list, if the caller can read that in place. */
export function ask(
  layout: Layout,
  question: HostFunction,
  place: string,
  args: string,
  use: ListUse,
  own?: { name: string; type: string },
): string {
  const verb = own ? "view" : use !== "keep" ? use : isField(question) ? "read" : "ask";
  const name = layout.helper(`${verb} ${question.name}`, (each) => writeAsk(layout, question, use, each, own?.type));
  const lent = use !== "keep" ? `ref ${layout.lend(typeName(question.returns as Type))}` : "";
  return `${name}(${[place, lent, args, own && `out ${own.name}`].filter(Boolean).join(", ")})`;
}

function argumentsOf(layout: Layout, node: PlanNode): string[] {
  const { params } = (node as PlanTree).task!.host;
  return layout.task(node.index).args.map((id, at) => layout.surface.outward(params[at]!.type, layout.fieldName(id)));
}

/** So that the agent does not keep the game's objects alive. */
function releaseArguments(layout: Layout, node: PlanNode): Lines {
  const held = layout.task(node.index).args.filter((id) => !isNumeric(layout.module.fields[id]!.type));
  return held.map((id) => `${layout.fieldName(id)} = null!;`);
}

export function startTask(layout: Layout, { index }: PlanNode): string {
  const { handle, startedAt } = layout.task(index);
  return `(${handle}, ${startedAt}) = (BeginTask(), time)`;
}

export function pollTask(layout: Layout, node: PlanNode, host: HostFunction): string {
  const { handle } = layout.task(node.index);
  const slow = `PollTask(${node.index})`;
  if (!layout.surface.method(host)) return slow;
  const call = callOf(layout, host, [
    `new Statewood.TaskRun(this, ${node.index}, ${handle})`,
    ...argumentsOf(layout, node),
  ]);
  return `PollsDirectly(${handle}) ? TakeWork(ref ${handle}, ${call}) : ${slow}`;
}

export function endTask(layout: Layout, node: PlanNode): string {
  return [`EndTask(ref ${layout.task(node.index).handle});`, ...releaseArguments(layout, node)].join(" ").slice(0, -1);
}

export function cancelTask(layout: Layout, node: PlanNode, place: string): string {
  const { host } = (node as PlanTree).task!;
  const cancel = layout.surface.method(host)?.cancel;
  const told = `.${cancel?.method}(${["task", ...argumentsOf(layout, node)].join(", ")});`;
  const write = (name: string): Lines =>
    braced(`private void ${name}(int at)`, [
      ...braced("try", [
        "place = at;",
        `Statewood.TaskRun task = BeginCancel(ref ${layout.task(node.index).handle}, ${node.index});`,
        ...(cancel ? [`if (IsSupplied(${host.index})) (host as ${cancel.type})?${told}`] : []),
        "EndCancel(at, null);",
      ]),
      ...braced("catch (Exception thrown)", ["EndCancel(at, thrown);"]),
      ...releaseArguments(layout, node),
    ]);
  return `${layout.helper(`cancel task of ${node.id}`, write)}(${place})`;
}

/** A method that picks what to do by a number. */
export function dispatcher(head: string, on: string, cases: readonly (readonly [number, string])[]): Lines {
  const otherwise = `throw new ArgumentOutOfRangeException(nameof(${on}));`;
  if (cases.length === 0) return [`protected override ${head} =>`, ...indent([otherwise])];
  const lines = [...cases.map(([number, line]) => `case ${number}: ${line}`), `default: ${otherwise}`];
  return braced(`protected override ${head}`, braced(`switch (${on})`, lines));
}

/** How the library calls game code, when it has to see the arguments and the answer. */
export function slowCalls(layout: Layout): Lines {
  const { plan, surface } = layout;
  const questions = [...plan.hosts.filter((host) => surface.method(host)), ...plan.objectFields];
  const given = (question: HostFunction): string[] =>
    parameterTypes(question).map((type, at) => surface.outwardBoxed(type, `arguments[${at}]`));
  const asked = questions.flatMap((question): [number, string][] => {
    const { returns } = question;
    if (returns === "task") return [];
    const call = callOf(layout, question, given(question));
    return [
      [layout.questionIndex(question), returns ? `return ${surface.inward(returns, call)};` : `${call}; return null;`],
    ];
  });
  const polled = questions
    .filter(({ returns }) => returns === "task")
    .map((host) => [host.index, `return ${callOf(layout, host, ["task", ...given(host)])};`] as const);
  return spaced(
    dispatcher("object? CallGame(int question, object?[] arguments)", "question", asked),
    dispatcher(
      "Statewood.Work CallTask(int question, Statewood.TaskRun task, object?[] arguments)",
      "question",
      polled,
    ),
  );
}
