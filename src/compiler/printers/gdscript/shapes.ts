// Shapes of statements for which GDScript has a quicker spelling than the plain one.
import type { Block, Local, Statement, Storage, Value } from "../../ir/ir.ts";
import { eachStatement, eachValue } from "../../ir/walk.ts";
import { typeName } from "./script.ts";

type Of<Op extends Statement["op"]> = Extract<Statement, { op: Op }>;

const reads = (value: Value | undefined, storage: Storage): boolean => value?.op === "read" && value.from === storage;
const isConstant = (value: Value | undefined, constant: unknown): boolean =>
  value?.op === "constant" && (value.value ?? null) === constant;
const operands = (value: Value, name: string): readonly Value[] =>
  value.op === "apply" && value.name === name ? value.args : [];

/** The declarations that copy a local which is never set again, so that its own name will do. */
export function needlessCopies(body: Block): Set<Statement> {
  const copies = new Map<Storage, Statement[]>();
  const needed = new Set<Statement>();
  eachStatement(body, (each) => {
    if (each.op === "set") for (const copy of copies.get(each.to)?.splice(0) ?? []) needed.add(copy);
    if (each.op !== "let" || each.local.isMutable || each.value.op !== "read") return;
    const { from } = each.value;
    if (from.storage !== "local" || typeName(from.type) !== typeName(each.local.type)) return;
    (copies.get(from) ?? copies.set(from, []).get(from)!).push(each);
  });
  return new Set([...copies.values()].flat().filter((copy) => !needed.has(copy)));
}

/** A loop that takes each item of a list in turn, from the first. `body` is what follows the taking. */
export interface ListLoop {
  item: Local;
  list: Value;
  test: Value;
  body: Block;
}

export function listLoop(before: Statement | undefined, loop: Statement): ListLoop | undefined {
  if (loop.op !== "while" || before?.op !== "let" || !isConstant(before.value, 0)) return undefined;
  const [taking, ...body] = loop.body;
  if (taking?.op !== "let" || taking.local.isMutable) return undefined;
  const [list, index] = operands(taking.value, "item");
  if (list?.op !== "read" || list.from.storage !== "local" || list.from.isMutable) return undefined;
  const steps: Of<"set">[] = [];
  eachStatement(body, (each) => each.op === "set" && each.to === before.local && steps.push(each));
  if (!reads(index, before.local) || steps.length !== 1 || steps[0] !== body[0]) return undefined;
  const [from, by] = operands(steps[0]!.value, "+");
  return reads(from, before.local) && isConstant(by, 1)
    ? { item: taking.local, list, test: loop.test, body }
    : undefined;
}

/** Unless an object is null, a field of it is read into `targets`, one for each part. Nothing else is done then. */
export function fieldRead({
  test,
  yes,
}: Of<"if">): { attempt: Of<"attempt">; holder: Storage; targets: (Storage | undefined)[] } | undefined {
  const [attempt, ...after] = yes;
  if (attempt?.op !== "attempt" || attempt.name !== "readField") return undefined;
  const [holder, other] = operands(test, "!=");
  if (holder?.op !== "read" || !reads(attempt.args[0], holder.from) || !isConstant(other, null)) return undefined;
  const targets: (Storage | undefined)[] = attempt.into.map(() => undefined);
  for (const each of [...attempt.yes, ...after]) {
    const part = each.op === "set" ? attempt.into.findIndex((local) => reads(each.value, local)) : -1;
    if (each.op !== "set" || part < 0 || targets[part]) return undefined;
    targets[part] = each.to;
  }
  return targets.some(Boolean) ? { attempt, holder: holder.from, targets } : undefined;
}

function setsOnEveryPath(block: Block, local: Local): boolean {
  return block.some(
    (each) =>
      each.op === "return" ||
      (each.op === "set" && each.to === local) ||
      ((each.op === "if" || each.op === "attempt") &&
        [each.yes, each.no].every((side) => setsOnEveryPath(side, local))),
  );
}

/**
 * The block, with the first value of a number moved into the `else` that alone needs it. `bare` is given the locals that
 * have so lost their declarations.
 */
export function withoutFirstValues(block: Block, bare: Local[]): Block {
  const done: Statement[] = [];
  for (const each of block) {
    if (each.op !== "if" || done.at(-1)?.op !== "let") {
      done.push(each);
      continue;
    }
    const read = new Set<Storage>();
    eachValue([each], (value) => value.op === "read" && read.add(value.from));
    let no = each.no;
    for (let last = done.at(-1); last?.op === "let" && last.value.op === "constant"; last = done.at(-1)) {
      const { local, value } = last;
      if (local.type.kind !== "number" || read.has(local) || !setsOnEveryPath(each.yes, local)) break;
      if (!setsOnEveryPath(no, local)) no = [{ op: "set", to: local, value }, ...no];
      bare.push(local);
      done.pop();
    }
    done.push({ ...each, no });
  }
  return done;
}
