// Calls to the game. An answer of the usual kind is taken in place, and any other is left to the runtime to judge.
import type { Statement, Value } from "../../ir/ir.ts";
import type { HostFunction, ObjectField } from "../../language/code.ts";
import { NONE, RUNNING } from "../../plan/outcome.ts";
import type { PlanTree } from "../../plan/plan.ts";
import { CALL_CONTEXT } from "../../plan/slots.ts";
import { literal } from "./names.ts";
import type { ValuePrinter } from "./values.ts";

type Attempt = Extract<Statement, { op: "attempt" }>;

/** For a vector that is no `{x, y}`. Each function or field has its own, which a JIT compiler tunes to what that gives. */
function vectorReader(
  print: ValuePrinter,
  host: HostFunction,
  judged: (answer: string) => string,
): [reader: string, parts: string] {
  const { names } = print;
  const parts = names.constant("vector parts", "vector parts", () => "new Float64Array(3)");
  const reader = names.declare(
    `vector ${host.name}`,
    `vector of ${host.name}`,
    (name) => `function ${name}(given) {
  if (Array.isArray(given) && given.length <= 3) {
    const x = given[0], y = given[1], z = given.length > 2 ? given[2] : 0;
    if (typeof x === "number" && typeof y === "number" && typeof z === "number") {
      ${parts}[0] = x, ${parts}[1] = y, ${parts}[2] = z;
      return;
    }
  }
  ${parts}.set(${judged("given")});
}`,
  );
  return [reader, parts];
}

/** Takes the answer into its locals. */
function taking(print: ValuePrinter, { name, subject, into, use }: Attempt, call: string): string[] {
  const { names } = print;
  const host = subject.host!;
  const question = names.constant(`question ${host.name}`, `question ${host.name}`, () =>
    name === "ask" ? `plan.hosts[${host.index}]` : `plan.objectFields[${host.index}]`,
  );
  const judged = (answer: string): string => names.support("judge", "exec", question, answer);
  if (into.length === 0) {
    const answer = names.fresh("answer");
    return [
      `const ${answer} = ${call};`,
      `if (${answer} !== undefined) ${names.support("watch", "exec.caughtUp()", question, answer)};`,
    ];
  }
  if (into.length === 3) {
    const [reader, parts] = vectorReader(print, host, judged);
    const [x, y, z] = into.map((local) => names.local(local));
    const point = names.fresh("point");
    return [
      `const ${point} = ${call};`,
      `if (typeof (${x} = ${point}?.x) !== "number" || typeof (${y} = ${point}.y) !== "number" || typeof (${z} = ${point}.z === undefined ? 0 : ${point}.z) !== "number") {`,
      `  ${reader}(${point});`,
      `  ${x} = ${parts}[0], ${y} = ${parts}[1], ${z} = ${parts}[2];`,
      "}",
    ];
  }
  const { type } = into[0]!;
  const answer = names.local(into[0]!);
  const unless = (test: string, other = judged(answer)): string[] => [
    `${answer} = ${call};`,
    `if (${test}) ${answer} = ${other};`,
  ];
  if (type.kind === "number" || type.kind === "boolean" || type.kind === "string")
    return unless(`typeof ${answer} !== "${type.kind}"`);
  if (type.kind === "ref") return unless(`typeof ${answer} !== "object"`);
  if (type.kind !== "list" || use === "keep") return [`${answer} = ${judged(call)};`];
  if (use === "borrow" && type.element.kind === "ref") return unless(`!Array.isArray(${answer})`);
  const own = names.constant({}, `list of ${host.name}`, () => "[]");
  return [`${answer} = ${names.support("copyInto", "exec", own, question, call)};`];
}

/** A vector that game code is given is its own, since a library such as gl-matrix works on one in place. */
function ownArgument(print: ValuePrinter, value: Value): string {
  const isNew = value.op === "apply" && value.name === "vector";
  return value.type.kind === "vector" && !isNew ? `${print.operand(value)}.slice()` : print.bare(value);
}

function readField(print: ValuePrinter, field: ObjectField, holder: Value): string {
  const { names } = print;
  // A JIT compiler takes no `undefined` for a constant.
  const reader = names.constant(field, `read ${field.name}`, () => `readers[${field.index}] ?? null`);
  const object = print.operand(holder);
  const byName = names.support("readField", "exec.caughtUp()", `plan.objectFields[${field.index}]`, object);
  return `${reader} ? ${reader}(${object}) : typeof ${object} === "object" ? ${object}[${literal(field.key)}] : ${byName}`;
}

function pollTask(print: ValuePrinter, { subject, into }: Attempt): string[] {
  const { names } = print;
  const { task: call, taskSlot } = subject.node as PlanTree;
  const [task, outcome, work] = [names.fresh("task"), names.local(into[0]!), print.host(call!.host)];
  const args = print.taskArguments(subject.node as PlanTree);
  const given = [task, ...args].join(", ");
  const status = names.fresh("status");
  return [
    `const ${task} = ${print.slot("value", taskSlot)};`,
    `if (${task}.polled === ${work}) {`,
    `  const ${status} = typeof ${work} === "function" ? ${work}(${given}) : ${work}.update(${given});`,
    `  ${outcome} = ${status} === "running" && ${task}.outcome === ${NONE} ? ${RUNNING} : ${names.support("progressOf", task, status)};`,
    `} else ${outcome} = ${names.support("pollTask", "exec", task)};`,
  ];
}

/** The lines inside its `try`. */
export function attemptLines(print: ValuePrinter, attempt: Attempt): string[] {
  const { name, subject, args, into } = attempt;
  const { names } = print;
  switch (name) {
    case "ask": {
      const context = `${print.slot("value", CALL_CONTEXT)} ?? exec.agent.hostContext()`;
      const given = args.map((each) => ownArgument(print, each));
      return taking(print, attempt, `${print.host(subject.host!)}(${[context, ...given].join(", ")})`);
    }
    case "readField":
      return taking(print, attempt, readField(print, subject.host as ObjectField, args[0]!));
    case "pollTask":
      return pollTask(print, attempt);
    case "log":
      return [`${names.support("log", "exec.caughtUp()", `[${print.all(args).join(", ")}]`)};`];
    case "join":
      return [`${names.local(into[0]!)} = ${print.operand(args[0]!)} + ${print.operand(args[1]!)};`];
  }
}
