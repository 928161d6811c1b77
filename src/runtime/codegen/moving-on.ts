// The moves that no transition asks for: to a better child, and on from a finished one.

import { FAILURE, NONE, SUCCESS } from "../../compiler/plan/outcome.ts";
import { isCompletion, type PlanState, searchTop } from "../../compiler/plan/plan.ts";
import { LANE_SIZE, RESULT_BITS } from "../../compiler/plan/slots.ts";
import { HAD_FINISHED } from "../interpreter/check.ts";
import { finish, using } from "./hooks.ts";
import { move } from "./moves.ts";
import { offer, select, selectAmong, selectInside, wayDown } from "./selection.ts";
import { type CodeWriter, END, isTooLong } from "./source.ts";
import { hasPassed, isActive, join, lines, resultOf, when, word } from "./text.ts";

/** Replaces a reactive state's child if there is a better one, and then runs `moved`. */
export function react(source: CodeWriter, parent: PlanState, moved: string): string {
  const { reactive, children, lane } = parent;
  if (!reactive || children.length === 0) return "";
  const better = source.local();
  // The guard comes first, as in hand-written code: a processor then foresees whether the child is the active one.
  const accept = (child: PlanState): string => {
    const decide = (guard: string): string =>
      when(guard, `if(${isActive(child)})${END}if(${selectInside(source, child)}){${better}=true;${END}}`);
    const code = using(source, child.canEnter, [child, "canEnter"], decide);
    return child.cooldown ? when(`${isActive(child)}||${hasPassed(child.cooldown.slot)}`, code) : code;
  };
  const walk = `${better}=false;${source.inline(offer(source, parent, children, accept))}`;
  const reacts = walk + when(`${better}&&${move(source, parent)}`, moved);
  return when(`standing[${lane + LANE_SIZE}]!==0`, isTooLong([reacts]) ? `${source.apart(reacts)};` : reacts);
}

/** The call that selects the first child which can be entered, of those whose index lies between the two. */
function between(source: CodeWriter, parent: PlanState, after: string | number, before = "Infinity"): string {
  const tries = (child: PlanState): string =>
    `if(after<${child.index}&&${child.index}<before&&${select(source, child)})${END}`;
  return `${source.name("between", parent, () => join(parent.children, tries), "after,before")}(${after},${before})`;
}

/** The call that looks for what follows the child of `parent` with the index `from`, and moves there. */
function search(source: CodeWriter, parent: PlanState, from: string | number): string {
  const body = (): string => {
    const top = searchTop(parent);
    const movesIf = (found: string, domain: PlanState): string => `if(${found})return ${move(source, domain)};`;
    const sibling =
      parent.next === "cycle"
        ? `${between(source, parent, "from")}||${between(source, parent, -1, "from")}`
        : selectAmong(source, parent, parent.select === "first" ? "from" : "-1");
    return lines(
      movesIf(sibling, parent),
      join(wayDown(top, parent)!.reverse(), (above) =>
        movesIf(between(source, above.parent!, above.index), above.parent!),
      ),
      movesIf(selectAmong(source, top), top),
    );
  };
  return `${source.name("search", parent, body, "from")}(${from})`;
}

/** Moves on from a state's child if that had finished, and then runs `moved`. */
export function moveOn(source: CodeWriter, parent: PlanState, moved: string): string {
  const { children, next, parallel, isLink } = parent;
  const [first] = children;
  if (!first || parallel || isLink || next === "stay") return "";
  const body = (): string => {
    const from = source.local();
    const mayWait = children.some(({ checked }) => checked.some(({ trigger }) => isCompletion(trigger)));
    const stays = lines(
      `${resultOf(first)}===${NONE}`,
      next === "sequence" && `||${resultOf(first)}===${FAILURE}`,
      mayWait && `||isWaiting(run,nodes[${from}])`,
    );
    const barred = (state: PlanState): string =>
      state.canEnter
        ? using(
            source,
            state.canEnter,
            [state, "canEnter"],
            (code) => `if(!${code})return ${search(source, state.parent!, state.index)};`,
          )
        : "";
    const goes =
      next === "sequence"
        ? `if(${between(source, parent, from)})return ${move(source, parent)};${finish(parent, SUCCESS)}`
        : `${join(wayDown(searchTop(parent), parent)!, barred)}return ${search(source, parent, from)}`;
    return `${from}=(${word(first.lane)}>>${RESULT_BITS})-1;if(${stays})return false;${goes}`;
  };
  return when(`standing[${first.lane}]===${HAD_FINISHED}&&${source.call("moveOn", parent, body)}`, moved);
}
