// The tick, as one loop over agents.

import { HAS_EVENTS, HAS_FINISHED, HAS_OWNED, HAS_RAISED, NOT_RUNNING } from "../../compiler/plan/mode.ts";
import { FAILURE, NONE, SUCCESS } from "../../compiler/plan/outcome.ts";
import type { PlanState, PlanTimer } from "../../compiler/plan/plan.ts";
import { SEEN, STATE_TICKS, TICK } from "../../compiler/plan/slots.ts";
import { TOLERANCE } from "../../compiler/plan/time.ts";
import { WAS_ACTIVE } from "../interpreter/check.ts";
import { setClock } from "./expressions.ts";
import { finish, perform, using } from "./hooks.ts";
import { moveOn, react } from "./moving-on.ts";
import { BASE_MASK, type CodeWriter } from "./source.ts";
import { step } from "./steps.ts";
import { hasPassed, join, lines, MODE, nodeRef, resultOf, slot, TIME, when, word } from "./text.ts";
import { block, type Jumps, tickNode } from "./trees.ts";

function timer(source: CodeWriter, each: PlanTimer, state: PlanState): string {
  const due = slot(each.slot);
  const length = source.local();
  const again = (seconds: string): string =>
    `${length}=${seconds}||0;${setClock(each.slot, length, `(${TIME}>=${due}+${length}-${TOLERANCE}?${TIME}:${due})`)};`;
  const rearm = each.repeats
    ? using(source, each.seconds, [state, "every", "timers", each.index], again)
    : `${due}=NaN;`;
  return when(hasPassed(each.slot), rearm + perform(source, each.do, [state, "do", "timers", each.index]));
}

function update(source: CodeWriter, state: PlanState): string {
  const { lane, tree, finishWhen } = state;
  const goesOn = `${resultOf(state)}===${NONE}`;
  const jumps = (leave: string): Jumps => [finish(state, SUCCESS) + leave, finish(state, FAILURE) + leave, leave];
  return lines(
    `${word(lane + STATE_TICKS)}++;`,
    join(state.timers, (each) => timer(source, each, state)),
    source.plan.hosts.length > 0 && `if(${MODE}&${HAS_OWNED})makeDelayedCalls(run,${nodeRef(state)});`,
    perform(source, state.update, [state, "update"]),
    tree &&
      `if(${goesOn})${block(source, (leave) => tickNode(source, tree, jumps(leave)))}else abort(run,${nodeRef(tree)});`,
    finishWhen &&
      when(
        goesOn,
        using(source, finishWhen, [state, "finishWhen"], (code) => when(code, finish(state, SUCCESS))),
      ),
  );
}

/** Passing results up is the interpreter's, and like moving on is skipped while nothing has finished. */
function check(source: CodeWriter, settle: string): string {
  const { root, states } = source.plan;
  const lanes = new Set(states.flatMap(({ reactive, children }) => (reactive && children[0]?.lane) || []));
  const before = join([...lanes], (lane) => `standing[${lane}]=${word(lane)}===0?0:${WAS_ACTIVE};`);
  const moved = settle || ";";
  const movesOn = source.define(
    "moveOn",
    () => `${source.walk(root, (state) => moveOn(source, state, moved))}endCheck(run);`,
  );
  const finished = source.local();
  return lines(
    `if(${finished}=(${MODE}&${HAS_FINISHED})!==0){if(!beginCheck(run))break turn}else{${before}}`,
    source.inline(step(source, "checked")),
    settle,
    source.inline(source.walk(root, (state) => react(source, state, moved))),
    `if(${finished})${movesOn}();`,
  );
}

/** The body of `tickRows`. Its coercions change no value: they spare the JIT compiler tests of type and of overflow. */
export function tickRows(source: CodeWriter): string {
  const { root, hasImmediate, hosts, raises, checkFirst, flags, numberSlots } = source.plan;
  const hasRaised = raises || hosts.length > 0 ? `${MODE}&${HAS_RAISED}` : "";
  const settle = hasImmediate
    ? `if((r=immediate())${hasRaised && `||${hasRaised}`})settleOn(run,r);`
    : hasRaised && `if(${hasRaised})settleOn(run,false);`;
  const updates = source.inline(source.walk(root, (state) => update(source, state))) + settle;
  const forFlags = (inInterpreter: string, code: (flag: string) => string): string =>
    flags.some(({ shared }) => shared >= 0) ? `${inInterpreter}(run);` : join(flags, (flag) => code(slot(flag.slot)));
  const [mode, waiting] = [source.local(), source.local()];
  const plainEvent = `run.event=program.plainEvents.events[~${waiting}];listen();onEvent();run.event=undefined;`;
  const turn = lines(
    `${waiting}=${mode}&${HAS_EVENTS}?takeWaiting(run):0;${TIME}+=dt;${word(TICK)}++;`,
    source.inline(source.walk(root, (state) => perform(source, state.sense, [state, "sense"]))),
    `if(${waiting}>0)deliverWaiting(run,${waiting});else if(${waiting}<0){${plainEvent}${settle}}`,
    !checkFirst && updates,
    forFlags("markFlags", (flag) => `if(${flag}!==0)${flag}=${SEEN};`),
    check(source, settle),
    checkFirst && updates,
    forFlags("clearSeenFlags", (flag) => `if(${flag}===${SEEN})${flag}=0;`),
  );
  const row = lines(
    `const b=Math.imul(i,${numberSlots})&${BASE_MASK},c=2*b${turn.includes("v[d") ? ",d=i*stride" : ""};`,
    `${mode}=${MODE};if(${mode}&apart){if(${mode}&${NOT_RUNNING})continue;return i}`,
    `run.row=i;run.base=b;turn:{${turn}}if(run.needsDraining)return i`,
  );
  return `dt=+dt;for(let i=first|0;i<(end|0);i++){${row}}return end`;
}
