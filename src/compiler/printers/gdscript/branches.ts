// GDScript works out `not` and `and` into a value, and then tests that. These branches only jump.
import type { Block, Statement, Value } from "../../ir/ir.ts";
import { not } from "../../ir/values.ts";
import { ends, mapBlocks } from "../../ir/walk.ts";

/** How much deeper a statement may come to lie. */
const MOST_NESTED = 4;

/** The opposite test, if that takes an operation less. */
function quickerOpposite(test: Value): Value | undefined {
  if (test.op !== "apply") return undefined;
  const [left, right] = test.args;
  const isZeroTest = test.name === "==" && left!.type.kind === "int" && right!.op === "constant" && right!.value === 0;
  return test.name === "!" || isZeroTest ? not(test) : undefined;
}

function branch(test: Value, yes: Block, no: Block, room: number): Statement {
  if (test.op !== "apply" || test.name !== "&&" || no.length > 0 || room <= 0) return { op: "if", test, yes, no };
  return branch(test.args[0]!, [branch(test.args[1]!, yes, [], 0)], [], room - 1);
}

/** With `isLast`, the procedure ends where the block does. */
export function withQuickBranches(block: Block, isLast = true, room = MOST_NESTED): Block {
  const done: Statement[] = [];
  for (const [at, each] of block.entries()) {
    const isFinal = at === block.length - 1;
    const endsHere = isLast && isFinal && each.op !== "while";
    if (endsHere && each.op === "return" && !each.value) break;
    const isGuard = each.op === "if" && each.no.length === 0 && !isFinal && room > 0 && ends(each.yes);
    const opposite = isGuard && quickerOpposite(each.test);
    if (isGuard && opposite) {
      const yes = withQuickBranches(block.slice(at + 1), isLast, room - 1);
      return [...done, branch(opposite, yes, withQuickBranches(each.yes, isLast, room), room)];
    }
    // What follows an attempt is printed by whether its failure returns.
    const inner = mapBlocks(each, (part) => withQuickBranches(part, endsHere && each.op !== "attempt", room));
    done.push(inner.op === "if" ? branch(inner.test, inner.yes, inner.no, room) : inner);
  }
  return done;
}
