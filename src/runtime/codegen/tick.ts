// The tick, as one loop over agents.
import { WAS_ACTIVE } from "../engine/check.ts";
import { TOLERANCE } from "../engine/clocks.ts";
import {
  ENDED,
  HAS_EVENTS,
  HAS_FINISHED,
  HAS_OWNED,
  HAS_RAISED,
  NONE,
  PAUSED,
  REMOVED,
  RUNNING,
  SUCCESS,
  WATCHED,
} from "../engine/model.ts";
import type { PlanState, PlanTimer } from "../plan/plan.ts";
import { FIRST_LANE, LANE_SIZE, RESULT, STATE_TICKS, TICK } from "../plan/slots.ts";
import { setClock } from "./expressions.ts";
import { perform, using } from "./hooks.ts";
import { move } from "./moves.ts";
import { offer, select } from "./selection.ts";
import { hasPassed, isActive, join, nodeRef, type Source, slot, TIME, when } from "./source.ts";
import { tickNode } from "./trees.ts";

function timer(source: Source, each: PlanTimer, state: PlanState): string {
  const due = slot(each.slot);
  const length = source.local();
  const again = (seconds: string): string =>
    `${length}=${seconds}||0;${setClock(each.slot, length, `(${TIME}>=${due}+${length}-${TOLERANCE}?${TIME}:${due})`)};`;
  const rearm = each.repeats
    ? using(source, each.seconds, [state, "every", "timers", each.index], again)
    : `${due}=NaN;`;
  return when(hasPassed(each.slot), rearm + perform(source, each.do, [state, "do", "timers", each.index]));
}

function update(source: Source, state: PlanState): string {
  const { lane, tree, finishWhen } = state;
  const goesOn = `${slot(lane + RESULT)}===${NONE}`;
  const finish = (outcome: string | number): string => `finishState(run,${nodeRef(state)},${outcome});`;
  return [
    `${slot(lane + STATE_TICKS)}++;`,
    join(state.timers, (each) => timer(source, each, state)),
    source.plan.hosts.length > 0 && `if(a.mode&${HAS_OWNED})makeDelayedCalls(run,${nodeRef(state)});`,
    perform(source, state.update, [state, "update"]),
    tree && `if(${goesOn}){${tickNode(source, tree)}if(r!==${RUNNING})${finish("r")}}else abort(run,${nodeRef(tree)});`,
    finishWhen &&
      when(
        goesOn,
        using(source, finishWhen, [state, "finishWhen"], (code) => when(code, finish(SUCCESS))),
      ),
  ]
    .filter(Boolean)
    .join("");
}

/** The call that returns whether a reactive state has a better child than its active one, now chosen. */
function hasBetterChild(source: Source, parent: PlanState): string {
  const accept = (child: PlanState): string => {
    const stays = using(source, child.canEnter, [child, "canEnter"], (code) => `if(${code})return false;`);
    return `if(${isActive(child)}){${stays}}else if(${select(source, child)})return true;`;
  };
  return source.call("react", parent, () => `${offer(source, parent, parent.children, accept)}return false`);
}

/** A check in which nothing has finished, so that nothing is passed up or moved on from. The engine does the others. */
function check(source: Source, settle: string): string {
  const { root, states } = source.plan;
  const reactive = states.filter((state) => state.reactive && state.children.length > 0);
  const lanes = new Set(reactive.map((state) => state.lane + LANE_SIZE));
  const before = join([...lanes], (lane) => `run.standing[${lane}]=${slot(lane)}===0?0:${WAS_ACTIVE};`);
  const reacts = (state: PlanState): string =>
    state.reactive && state.children.length > 0
      ? when(
          `run.standing[${state.lane + LANE_SIZE}]!==0&&${hasBetterChild(source, state)}&&${move(source, state)}`,
          settle,
        )
      : "";
  const isAlone = root.children.length > 0 ? `||${slot(FIRST_LANE + LANE_SIZE)}===0` : "";
  const polled = states.some((state) => state.checked.length > 0) ? "checked(a,n,b);" : "";
  return `if(a.mode&${HAS_FINISHED}${isAlone})check(run);else{${before}${polled}${settle}${source.walk(root, { name: "react", visit: reacts })}}`;
}

/** The body of `tickAll`. */
export function tickAll(source: Source): string {
  const { root, hasImmediate, checkFirst, flags } = source.plan;
  const settle = `if(${hasImmediate ? "(r=immediate(a,n,b))||" : ""}a.mode&${HAS_RAISED})settle(run,${hasImmediate ? "r" : "false"});`;
  const senses = source.walk(root, { name: "sense", visit: (state) => perform(source, state.sense, [state, "sense"]) });
  const updates = source.walk(root, { name: "update", visit: (state) => update(source, state) }) + settle;
  const afterCheck = (checkFirst ? updates : "") + (flags.length > 0 ? "clearSeenFlags(a);" : "");
  const waiting = source.local();
  return [
    "run=current;for(let i=0,size=agents.length;i<size;i++){const a=agents[i];",
    `if(a.mode&${ENDED | PAUSED | REMOVED | WATCHED}||a.home!==home){tickApart(run,a,dt);continue}`,
    `const n=a.numbers,b=a.base;current.agent=a;${waiting}=a.mode&${HAS_EVENTS}?a.extras.events.length:-1;`,
    `${TIME}+=dt;${slot(TICK)}++;${senses}if(${waiting}>=0)deliverWaiting(run,${waiting});`,
    checkFirst ? "" : updates,
    flags.length > 0 ? "markFlags(a);" : "",
    check(source, settle),
    when(`!(a.mode&${ENDED})`, afterCheck),
    "if(current.needsDraining)drainTurn(run,home,dt)}",
  ].join("");
}
