// What a procedure's loops need not do for each item: copy it from the game's list, or ask whether one ref is an id.
import type { Block, Procedure, Statement, Storage, Value } from "../../ir/ir.ts";
import { isStable } from "../../ir/values.ts";
import { eachPart, eachStatement, eachValue, ends } from "../../ir/walk.ts";

type Attempt = Extract<Statement, { op: "attempt" }>;

export const readFrom = (value: Value | undefined): Storage | undefined =>
  value?.op === "read" ? value.from : undefined;

/** The list, if the value applies that operation to one. */
const listIn = (value: Value, name: string): Storage | undefined =>
  value.op === "apply" && value.name === name ? readFrom(value.args[0]) : undefined;

/** The locals that the answer may reach, if they are only counted, or give items whose fields are read as that type. */
function holdersOf(body: Block, answer: Storage, isTyped: (item: Storage) => boolean): Set<Storage> | undefined {
  const statements: Statement[] = [];
  eachStatement(body, (each) => void statements.push(each));
  const declared = new Set<Storage>(statements.flatMap((each) => (each.op === "let" ? [each.local] : [])));
  const lists = new Set([answer]);
  let unexplained = 0;
  for (const list of lists) {
    for (const each of statements) {
      if (each.op !== "let" && each.op !== "set") continue;
      const to = each.op === "let" ? each.local : each.to;
      const isAlias = readFrom(each.value) === list && declared.has(to);
      if (isAlias) lists.add(to);
      if (isAlias || (each.op === "let" && listIn(each.value, "item") === list && isTyped(to))) unexplained--;
    }
  }
  eachValue(body, (value) => {
    if (lists.has(readFrom(value)!)) unexplained++;
    if (lists.has(listIn(value, "size")!)) unexplained--;
  });
  return unexplained === 0 ? lists : undefined;
}

/** Whether what follows an exception leaves the procedure, and could stand anywhere in it. A handler that came back would slow the loop. */
function failsAnywhere({ no, place }: Attempt, parameters: readonly Storage[]): boolean {
  let isFree = ends(no);
  const visit = (value: Value): void => {
    const from = readFrom(value);
    isFree &&= from?.storage !== "local" || parameters.includes(from);
  };
  eachPart(place, visit);
  eachValue(no, visit);
  eachStatement(no, (each) => {
    isFree &&= each.op === "set" ? each.to.storage !== "local" : each.op !== "attempt";
  });
  return isFree;
}

export interface InPlace {
  /** The declared type of its objects. */
  type: string;
  /** What asked for it. If the list throws, that has. */
  asked: Attempt;
}

/** The locals that may stand for one of the game's own lists. */
export function listsInPlace(
  { body, parameters }: Procedure,
  types: ReadonlyMap<Storage, string>,
): Map<Storage, InPlace> {
  const found = new Map<Storage, InPlace>();
  eachStatement(body, (asked) => {
    if (asked.op !== "attempt" || asked.name !== "ask" || asked.use !== "borrow") return;
    const { returns } = asked.subject.host!;
    const element = returns !== "task" && returns?.kind === "list" ? returns.element : undefined;
    const type = element?.kind === "ref" ? element.name : undefined;
    if (type === undefined || !asked.into[0] || !failsAnywhere(asked, parameters)) return;
    const lists = [...(holdersOf(body, asked.into[0], (item) => types.get(item) === type) ?? [])];
    if (!lists.some((list) => found.has(list))) for (const list of lists) found.set(list, { type, asked });
  });
  return found;
}

/** The refs with which a loop compares others, and which do not change while it runs. */
export function comparedInLoops(body: Block): Set<Storage> {
  const found = new Set<Storage>();
  eachStatement(body, (loop) => {
    if (loop.op !== "while") return;
    eachValue(loop.body, (value) => {
      const right = value.op === "apply" && (value.name === "==" || value.name === "!=") ? value.args[1]! : undefined;
      if (right?.op === "read" && right.type.kind === "ref" && isStable(right)) found.add(right.from);
    });
    eachStatement(loop.body, (each) => void (each.op === "let" && found.delete(each.local)));
  });
  return found;
}
