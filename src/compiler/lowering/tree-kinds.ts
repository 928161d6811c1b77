// What each kind of tree node does in a tick. Each writes the body of a procedure that returns the node's outcome.
import type { TreeKind } from "../graph/types.ts";
import { BOOLEAN, NUMBER } from "../graph/value-types.ts";
import { INT, type Value } from "../ir/ir.ts";
import { and, apply, choose, constant, is, math, none, not, type Operand, op, or, toValue } from "../ir/values.ts";
import { FAILURE, NONE, outcomeOf, RUNNING, SUCCESS, THREW } from "../plan/outcome.ts";
import type { PlanTree } from "../plan/plan.ts";
import { HEARD } from "../plan/slots.ts";
import { takeClaim, testClaim } from "./claims.ts";
import { asLength, hasPassed, setClock } from "./clocks.ts";
import { countTurn, itemAt, sizeOf } from "./collections.ts";
import { callBound, hook, measure, performs, scopeAt, test } from "./hooks.ts";
import { ENDING, type Lowering } from "./lowering.ts";
import type { ClockFields } from "./memory.ts";
import { evaluateOne } from "./scope.ts";
import { pick, scoreBuffer, scoreOf } from "./scores.ts";
import { survey } from "./survey.ts";
import { runTask } from "./tasks.ts";
import { writeVariable } from "./variables.ts";

/** The last three are handed in, since the module that has them imports this one. */
export interface Ticking {
  code: Lowering;
  node: PlanTree;
  starting: Value;
  tickNode(code: Lowering, node: PlanTree): Value;
  abort(code: Lowering, node: PlanTree): void;
  mayLast(code: Lowering, node: PlanTree): boolean;
}

// biome-ignore lint/suspicious/noConfusingVoidType: some kinds write each return themselves.
type Kind = (ticking: Ticking) => Operand | void;

/** A longer row of children is resumed by a switch, and not by testing each in turn. */
const MOST_TESTED = 12;

/** A composite's word is one more than the position of its running child. */
function abortRunningChild({ code, abort }: Ticking, parent: PlanTree): void {
  code.run("abort the child of", parent, { isCold: true }, () =>
    code.switch(
      code.memory.running(parent),
      parent.children,
      (_, at) => at + 1,
      (child) => abort(code, child),
    ),
  );
}

/** What a child at this position displaces, if its parent is reactive and was running a later one. */
function preempt(ticking: Ticking, parent: PlanTree, position: number): void {
  const { code, mayLast } = ticking;
  const mayPreempt = parent.reactive && mayLast(code, parent) && position + 1 < parent.children.length;
  if (mayPreempt) code.if(op(code.memory.running(parent), ">", position + 1), () => abortRunningChild(ticking, parent));
}

/** Before lasting work starts, what it displaces is aborted, innermost composite first. */
function abortPreempted(ticking: Ticking): void {
  for (let inner = ticking.node; inner.parent; inner = inner.parent) {
    if (inner.parent.reactive) preempt(ticking, inner.parent, inner.parent.children.indexOf(inner));
  }
}

/** A sequence goes on after a success, a selector after a failure. */
function inOrder(ticking: Ticking, goesOn: number): Operand {
  const { code, node, tickNode, mayLast } = ticking;
  const { children, reactive } = node;
  const running = code.memory.running(node);
  const tickAt = (at: number): void => {
    const outcome = code.keep("outcome", tickNode(code, children[at]!));
    code.if(op(outcome, "!=", goesOn), () => {
      preempt(ticking, node, at);
      if (mayLast(code, children[at]!)) code.set(running, at + 1);
      code.return(outcome);
    });
  };
  const positions = Array.from(children.keys());
  if (reactive || !mayLast(code, node)) positions.forEach(tickAt);
  else if (children.length <= MOST_TESTED) {
    const word = code.keep("resumed", running);
    // Even the last is tested, since an edit may have removed the child after it that was running.
    for (const at of positions) code.if(op(word, "<=", at + 1), () => tickAt(at));
  } else {
    const word = code.mutable("resumed", INT, running);
    code.while(op(word, "<=", children.length), () => {
      code.switch(word, positions, (at) => at + 1, tickAt);
      code.add(word, 1);
    });
  }
  return goesOn;
}

/** Each child's mark is its score, until it has been picked. */
const byScore: Kind = ({ code, node, starting, tickNode, mayLast }) => {
  const { memory } = code;
  const { children, select } = node;
  const pickNext = (): Value =>
    code.run("pick a child of", node, { returns: INT }, () => {
      const scores = scoreBuffer(code, children.length);
      for (const [at, child] of children.entries()) code.setElement(scores, at, memory.mark(child));
      return pick(code, select, 0, children.length);
    });
  const picked = code.mutable("picked", INT, mayLast(code, node) ? op(memory.running(node), "-", 1) : 0);
  code.if(starting, () => {
    for (const child of children) code.set(memory.mark(child), scoreOf(code, child));
  });
  code.if(or(starting, op(picked, ">=", children.length)), () => code.set(picked, pickNext()));
  code.while(op(picked, ">=", 0), () => {
    if (mayLast(code, node)) code.set(memory.running(node), op(picked, "+", 1));
    code.switch(
      picked,
      children,
      (_, at) => at,
      (child) => {
        code.set(memory.mark(child), 0);
        const outcome = code.keep("outcome", tickNode(code, child));
        code.returnIf(op(outcome, "!=", FAILURE), outcome);
      },
    );
    code.set(picked, pickNext());
  });
  return FAILURE;
};

/** Each child's mark is its result, once it has ended. */
const parallel: Kind = ({ code, node, starting, tickNode }) => {
  const { memory } = code;
  const { children, amount } = node;
  code.if(starting, () => {
    for (const child of children) code.set(memory.mark(child), NONE);
    const asked = amount && code.keep("need", math("ceil", measure(code, amount, { node, hook: "need" })));
    code.set(memory.data(node), asked ? choose(op(asked, ">=", 1), asked, 1) : Infinity);
  });
  const need = code.keep("need", math("min", memory.data(node), children.length));
  const [successes, failures] = [code.mutable("successes", NUMBER), code.mutable("failures", NUMBER)];
  const count = (result: Operand): void => {
    code.if(op(result, "==", SUCCESS), () => code.add(successes, 1));
    code.if(op(result, "==", FAILURE), () => code.add(failures, 1));
  };
  const judge = (): void => {
    code.returnIf(op(successes, ">=", need), SUCCESS);
    code.returnIf(op(failures, ">", op(children.length, "-", need)), FAILURE);
  };
  code.if(not(starting), () => children.map((child) => count(memory.mark(child))));
  for (const child of children) {
    code.if(op(memory.mark(child), "==", NONE), () => {
      const outcome = code.keep("outcome", tickNode(code, child));
      code.if(op(outcome, "!=", RUNNING), () => {
        code.set(memory.mark(child), math("toNumber", outcome));
        count(outcome);
        judge();
      });
    });
  }
  judge();
  return RUNNING;
};

/** A child that is disabled counts as failing. */
function tickChild({ code, node, tickNode }: Ticking): Value {
  const [child] = node.children;
  return child ? code.keep("outcome", tickNode(code, child)) : toValue(FAILURE);
}

function turning(success: number, failure: number): Kind {
  return (ticking) => {
    const outcome = tickChild(ticking);
    ticking.code.returnIf(op(outcome, "==", SUCCESS), success);
    ticking.code.returnIf(and(ticking.mayLast(ticking.code, ticking.node), op(outcome, "==", RUNNING)), RUNNING);
    return failure;
  };
}

/** Its data is the number of runs that are left. */
const repeat: Kind = (ticking) => {
  const { code, node, starting } = ticking;
  const { amount, until } = node;
  const left = code.memory.data(node);
  code.if(starting, () => code.set(left, amount ? measure(code, amount, { node, hook: "count" }) : Infinity));
  const outcome = tickChild(ticking);
  code.returnIf(or(op(outcome, "==", RUNNING), and(until !== undefined, op(outcome, "==", outcomeOf(until)))), outcome);
  code.returnIf(!amount, RUNNING);
  code.add(left, -1);
  code.returnIf(op(left, ">", 0), RUNNING);
  return until ? outcome : SUCCESS;
};

/** Its data is the position of the item that its child is on. */
const each: Kind = (ticking) => {
  const { code, node, starting } = ticking;
  const { list, item } = node.each!;
  const place = { node, hook: "in" };
  const [items, position] = [code.memory.items(node), code.memory.data(node)];
  code.if(starting, () => {
    const listing = { returns: list.type, fallback: none(list.type) };
    code.set(
      items,
      hook(code, place, listing, (scope) => evaluateOne(scope, list)),
    );
    code.set(position, 0);
  });
  code.returnIf(is("isNone", items), FAILURE);
  const isNew = code.mutable("is new", BOOLEAN, starting);
  code.while(op(position, "<", math("toNumber", sizeOf(items))), () => {
    code.if(isNew, () => {
      countTurn(scopeAt(code, place, FAILURE));
      writeVariable(code, item, itemAt(code, toValue(items), apply("toInt", INT, [position])));
    });
    const outcome = tickChild(ticking);
    code.returnIf(op(outcome, "!=", SUCCESS), outcome);
    code.add(position, 1);
    code.set(isNew, true);
  });
  return SUCCESS;
};

/** Without `seconds`, it never runs out. */
function startTimer({ code, node }: Ticking, clock: ClockFields): void {
  const seconds = node.amount ? measure(code, node.amount, { node, hook: "seconds" }) : constant(Infinity, NUMBER);
  setClock(code, clock, asLength(code, seconds));
}

const wait: Kind = (ticking) => {
  const { code, node, starting } = ticking;
  const clock = code.memory.clock(node.dataSlot);
  const isForEvent = node.events.length > 0;
  code.if(starting, () => {
    abortPreempted(ticking);
    startTimer(ticking, clock);
  });
  code.returnIf(and(isForEvent, op(code.memory.running(node), "==", HEARD)), SUCCESS);
  code.returnIf(hasPassed(code, clock), isForEvent ? FAILURE : SUCCESS);
  return RUNNING;
};

const timeout: Kind = (ticking) => {
  const { code, node, starting } = ticking;
  const clock = code.memory.clock(node.dataSlot);
  code.if(starting, () => startTimer(ticking, clock));
  code.returnIf(hasPassed(code, clock), FAILURE);
  return tickChild(ticking);
};

const cooldown: Kind = (ticking) => {
  const { code, node } = ticking;
  const clock = code.memory.cooldown(node);
  code.returnIf(not(hasPassed(code, clock)), FAILURE);
  const outcome = tickChild(ticking);
  code.if(op(outcome, "!=", RUNNING), () => startTimer(ticking, clock));
  return outcome;
};

const claim: Kind = (ticking) => {
  const { code, node, starting } = ticking;
  code.if(starting, () => {
    const key = code.keep("key", testClaim(code, node));
    code.returnIf(is("isNone", key), FAILURE);
    takeClaim(code, node, key);
  });
  return tickChild(ticking);
};

const action: Kind = (ticking) => {
  const { code, node, starting } = ticking;
  const { task, finishWhen, enter, update } = node;
  const isBound = code.isBound(node);
  const isLasting = task !== undefined || finishWhen !== undefined;
  const mayBeTold = code.mayBeBound(node) || survey(code, [...enter, ...update]).mayFinish;
  const failUnless = (hasRun: Value): void => code.returnIf(not(hasRun), FAILURE);
  code.if(starting, () => {
    const readied = (): Value =>
      code.library("startBound", [], { node, returns: BOOLEAN, place: code.place({ node, hook: "enter" }) });
    code.if(isBound, () => code.if(and(readied(), !isLasting), () => abortPreempted(ticking)));
    if (isLasting) abortPreempted(ticking);
  });
  if (mayBeTold || (task && code.options.isSupplied(task.host) !== true)) code.set(ENDING, NONE);
  code.if(starting, () => {
    failUnless(performs(code, enter, { node, hook: "enter" }));
    code.if(isBound, () => failUnless(callBound(code, node, "enter", "")));
  });
  failUnless(performs(code, update, { node, hook: "update" }));
  const answer = code.mayBeBound(node) ? code.mutable("answer", INT) : undefined;
  code.if(isBound, () => {
    code.set(
      answer!,
      code.library("boundUpdate", [], { node, returns: INT, place: code.place({ node, hook: "update" }) }),
    );
    code.returnIf(op(answer!, "==", THREW), FAILURE);
  });
  code.returnIf(and(mayBeTold, op(ENDING, "!=", NONE)), ENDING);
  if (answer) code.returnIf(and(op(answer, "!=", NONE), or(!isLasting, op(answer, "!=", RUNNING))), answer);
  if (task) return runTask(code, node, starting);
  code.returnIf(test(code, finishWhen, { node, hook: "finishWhen" }), SUCCESS);
  return RUNNING;
};

function passes({ code, node }: Ticking): void {
  code.returnIf(not(test(code, node.when, { node, hook: "when" })), FAILURE);
}

export const KINDS: Record<TreeKind, Kind> = {
  action,
  condition(ticking) {
    passes(ticking);
    return SUCCESS;
  },
  guard(ticking) {
    passes(ticking);
    return tickChild(ticking);
  },
  sequence: (ticking) => inOrder(ticking, SUCCESS),
  selector: (ticking) => (ticking.node.select === "first" ? inOrder(ticking, FAILURE) : byScore(ticking)),
  parallel,
  invert: turning(FAILURE, SUCCESS),
  succeed: turning(SUCCESS, SUCCESS),
  fail: turning(FAILURE, FAILURE),
  link: tickChild,
  repeat,
  each,
  timeout,
  cooldown,
  claim,
  wait,
};
