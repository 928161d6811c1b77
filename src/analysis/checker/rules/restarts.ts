// Finds a state that finishes as it starts and follows itself, so that its enter and exit run in every tick.
import type { Result } from "../../../compiler/graph/types.ts";
import type { Expression, Statement } from "../../../compiler/language/code.ts";
import { partsOf } from "../../../compiler/language/walk.ts";
import type { PlanNode, PlanState, PlanTransition, PlanTree } from "../../../compiler/plan/plan.ts";
import { showAfter } from "../../explorer/demonstrate.ts";
import { and, type Formula, type Limits, not, or, sourcesOf, type Unknown } from "../../logic/formula.ts";
import { solve } from "../../logic/solve.ts";
import { fromFormula, toFormula } from "../../logic/terms.ts";
import { translate } from "../../logic/translate.ts";
import { MOST_RIVALS } from "../../model/choices.ts";
import type { StatementSite } from "../../model/code.ts";
import { ancestry, exactly, type Model } from "../../model/model.ts";
import { awaits, RESULTS } from "../../model/reach.ts";
import type { Landing } from "../../model/searches.ts";
import { describeInputs } from "../describe-formula.ts";
import type { Facts } from "../finding.ts";
import { type Draft, nameOf } from "../finding.ts";
import { fixOn } from "../fixes.ts";

/** Far shorter than a frame, so that the briefest of waits still counts as lasting. */
const FIRST_TICK_SECONDS = 1e-3;
const COOLDOWN_SECONDS = 1;

function finishesIn(statements: readonly Statement[], result: Result, holds: (test: Expression) => Formula): Formula {
  return or(
    ...statements.map((statement): Formula => {
      switch (statement.op) {
        case "finish":
          return statement.result === result;
        case "if":
          return statement.branches.reduceRight(
            (otherwise, { test, body }) =>
              or(and(holds(test), finishesIn(body, result, holds)), and(not(holds(test)), otherwise)),
            finishesIn(statement.otherwise, result, holds),
          );
        // A loop's list may be empty, so nothing in it is sure to run.
        default:
          statement.op satisfies
            | "for"
            | "let"
            | "assignLocal"
            | "assign"
            | "call"
            | "discard"
            | "log"
            | "raise"
            | "tell";
          return false;
      }
    }),
  );
}

/** What must hold for nodes to end in the tick that they start in. */
class FirstTick {
  /** The first task that it rests on. */
  task: PlanTree["task"];
  private readonly model: Model;

  constructor(model: Model) {
    this.model = model;
  }

  ends(node: PlanNode, result: Result): Formula {
    const { model } = this;
    const own = or(
      finishesIn([...node.enter, ...node.update], result, (test) => model.formula(test)),
      result === "success" && node.finishWhen !== undefined && model.formula(node.finishWhen),
    );
    return or(own, node.kind === "state" ? this.stateEnds(node, result) : this.treeEnds(node, result));
  }

  private stateEnds({ tree, children, isLink, parallel, next }: PlanState, result: Result): Formula {
    if (tree) return this.ends(tree, result);
    const passesUp = parallel || (children.length === 1 && (isLink || next === "sequence"));
    const ends = (child: PlanState): Formula => child.transitions.length === 0 && this.ends(child, result);
    return children.length > 0 && (passesUp ? and(...children.map(ends)) : children[0]!.final === result);
  }

  /** Only the game knows how long a task takes, so its preview is taken at its word. */
  private taskEnds(task: NonNullable<PlanTree["task"]>, result: Result): Formula {
    const args = task.args.map((each) => this.model.term(each));
    const ends = task.preview
      ? finishesIn(task.preview, result, (test) => toFormula(translate(this.model, test, args)))
      : result === "success";
    if (ends !== false) this.task ??= task;
    return ends;
  }

  private treeEnds(node: PlanTree, result: Result): Formula {
    const { children, kind } = node;
    const child = (wanted: Result): Formula => (children[0] ? this.ends(children[0], wanted) : wanted === "failure");
    const when = this.model.formula(node.when);
    const succeeds = result === "success";
    switch (kind) {
      case "action":
        return node.task ? this.taskEnds(node.task, result) : succeeds && !node.finishWhen;
      case "condition":
        return succeeds ? when : not(when);
      case "guard":
        return or(!succeeds && not(when), and(when, child(result)));
      case "invert":
        return child(succeeds ? "failure" : "success");
      case "succeed":
      case "fail":
        return succeeds === (kind === "succeed") && or(...RESULTS.map(child));
      case "link":
      case "timeout":
        return child(result);
      case "sequence":
      case "selector": {
        if (node.select !== "first" || children.length > MOST_RIVALS) return false;
        const each = children.map((one) => this.ends(one, result));
        // The other result is given by the first child alone, as far as is certain here.
        return succeeds === (kind === "sequence") ? and(...each) : (each[0] ?? false);
      }
      case "parallel":
      case "repeat":
      case "each":
      case "cooldown":
      case "claim":
      case "wait":
        return false;
    }
  }
}

function inFirstTick(unknown: Unknown, outermost: PlanState): Limits {
  const isOwnClock = unknown.node !== undefined && unknown.node >= outermost.index;
  if (unknown.label === "taskTime" && unknown.source === "interpreter") return exactly(0);
  if (unknown.source === "time" && isOwnClock) return exactly(FIRST_TICK_SECONDS);
  return unknown.source === "ticks" && isOwnClock ? exactly(1) : unknown;
}

const sourcesIn = (formula: Formula): Unknown[] => [...sourcesOf(fromFormula(formula))];

/** Each round is a new job: it draws a number, changes what it is judged by, or gives an order and awaits the signal. */
function isRepeatedOnPurpose(
  model: Model,
  code: readonly StatementSite[],
  { ending, when, task }: { ending: Formula; when: Formula; task: FirstTick["task"] },
): boolean {
  const given = task?.args.flatMap((each) => [...partsOf(each)]) ?? [];
  const assigned = new Set(code.flatMap(({ statement }) => (statement.op === "assign" ? statement.variable : [])));
  const isPassing = ({ source, variable, label }: Unknown): boolean =>
    source === "random" ||
    (source === "interpreter" && label !== "taskTime") ||
    (variable !== undefined &&
      (variable.type.kind === "flag" || variable.node !== undefined || assigned.has(variable)));
  if (sourcesIn(when).some(isPassing)) return true;
  if (given.some((part) => part.op === "random" || (part.op === "variable" && assigned.has(part.variable))))
    return true;
  const orders = code.flatMap(({ statement }) => (statement.op === "call" ? statement : []));
  const isNewOrder = orders.some(
    ({ args }) => args.length === 0 || args.some((each) => model.fixed(each) === undefined),
  );
  return sourcesIn(ending).some(({ source, type }) =>
    source === "host" || type.kind === "boolean" ? orders.length > 0 : source === "variable" && isNewOrder,
  );
}

function waysBack(facts: Facts, state: PlanState, result: Result): (Landing & { arrow?: PlanTransition })[] {
  const { model, reach, searches } = facts;
  const arrow = state.checked.find((each) => awaits(each, result));
  if (arrow?.targets.length === 1 && arrow.targets[0] === state && !arrow.after)
    return [{ state, domain: arrow.domain!, when: model.formula(arrow.when), arrow }];
  if (!reach.movesOn.has(state) || state.parent!.next === "sequence") return [];
  return [searches.winsAgain(state) ?? searches.fromTheTop(state)].filter(
    (each): each is Landing => each?.state === state,
  );
}

function restart(facts: Facts, state: PlanState, result: Result): Draft[] {
  const { model, searches, explorer } = facts;
  const first = new FirstTick(model);
  const ending = first.ends(state, result);
  const [way] = ending === false ? [] : waysBack(facts, state, result);
  const entered = way ? ancestry(state, way.domain) : [];
  if (!way || entered.length === 0) return [];
  const inside = model.codeBelow(state).flatMap(({ statements }) => statements);
  const code = [...entered.slice(1).flatMap(({ index }) => model.code[index]!.statements), ...inside];
  const isRepeated = ({ node, path: [hook], statement }: StatementSite): boolean =>
    node.kind === "state" && (hook === "enter" || hook === "exit") && statement.op !== "finish";
  if (!code.some(isRepeated)) return [];
  const guards = entered.map((each) =>
    and(!each.cooldown && !each.claim, model.formula(each.canEnter), model.formula(each.canExit)),
  );
  const when = and(ending, way.when, ...guards);
  const { task } = first;
  if (isRepeatedOnPurpose(model, code, { ending, when, task })) return [];
  const wanted = and(when, searches.isLeftAlone(state, result, way.arrow));
  const solution = solve([wanted], (unknown) => inFirstTick(unknown, entered.at(-1)!));
  if (!solution) return [];
  const cause = task && !task.preview ? ".task" : "";
  return [
    {
      key: `restarts-state${cause}`,
      at: state,
      involves: [state.parent!],
      values: { name: nameOf(state), task: `${task?.host.name}()`, inputs: describeInputs(solution) },
      fixes: fixOn(state, "cooldown", { cooldown: COOLDOWN_SECONDS }, { values: { seconds: COOLDOWN_SECONDS } }),
      demonstrate: () =>
        showAfter(explorer, {
          goal: state,
          wanted,
          shows: (trace) => trace.filter((entry) => entry.type === "enter" && entry.node === state.id).length > 3,
        }),
    },
  ];
}

export function restartFindings(facts: Facts): Draft[] {
  const { model, reach } = facts;
  return model.plan.states
    .filter((state) => state.parent && !state.isRoot && reach.canFinish(state))
    .flatMap((state) => RESULTS.flatMap((result) => restart(facts, state, result)).slice(0, 1));
}
