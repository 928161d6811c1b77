// Behaviour trees, inlined. A node's code ends in a jump for each outcome, as hand-written code would, so that no
// outcome is stored only to be tested. Aborting is left to the interpreter.

import { TREE_KINDS } from "../../compiler/graph/tree-kinds.ts";
import type { TreeKind } from "../../compiler/graph/types.ts";
import { FAILURE, NONE, RUNNING, SUCCESS } from "../../compiler/plan/outcome.ts";
import type { PlanTree } from "../../compiler/plan/plan.ts";
import { hostRef, setClock, value } from "./expressions.ts";
import { guarded, guardedIfNeeded, perform, using } from "./hooks.ts";
import type { CodeWriter } from "./source.ts";
import { hasPassed, join, label, literal, nodeRef, notGenerated, other, slot, when, word } from "./text.ts";

/** For each outcome, the statements that leave the node's code. */
export type Jumps = [success: string, failure: string, running: string];

/** `starting` is a local, or `true` for a node that always ends in the tick that starts it. */
type Kind = (source: CodeWriter, node: PlanTree, jumps: Jumps, starting: string) => string;

/** A node with more below it than this has a function for each child, since JIT compilers will not optimise a long one. */
const MOST_NODES_INLINE = 50;

/** Jumps are written out at each leaf, so longer ones are gathered in one place. */
const LONGEST_JUMPS = 80;

/** Whether it can still be running when its tick ends. */
function lasts(node: PlanTree): boolean {
  return Boolean(TREE_KINDS[node.kind].lasts ?? node.task ?? node.finishWhen) || node.children.some(lasts);
}

const jumpsBy = (leave: (outcome: number) => string): Jumps => [leave(SUCCESS), leave(FAILURE), leave(RUNNING)];

/** Jumps by the outcome in `r`. */
const byOutcome = ([success, failure, running]: Jumps): string =>
  `if(r===${RUNNING}){${running}}if(r===${SUCCESS}){${success}}${failure}`;

/** A block that `code` can leave early. */
export function block(source: CodeWriter, code: (leave: string) => string): string {
  const name = source.local();
  return `${name}:{${code(`break ${name};`)}}`;
}

/** Code that leaves its outcome in `r`, and goes on. */
function outcomeOf(source: CodeWriter, code: (jumps: Jumps) => string): string {
  return block(source, (leave) => code(jumpsBy((outcome) => `r=${outcome};${leave}`)));
}

/** A child that is disabled counts as failing. */
function tickChild(source: CodeWriter, node: PlanTree, jumps: Jumps, child = node.children[0]): string {
  if (!child) return jumps[1];
  if (node.last - node.index <= MOST_NODES_INLINE) return tickNode(source, child, jumps);
  const returns = jumpsBy((outcome) => `return ${outcome};`);
  return `r=${source.call("tree", child, () => tickNode(source, child, returns))};${byOutcome(jumps)}`;
}

function abortRunningAfter(parent: PlanTree, position: number): string {
  const running = word(parent.runningSlot);
  return parent.reactive && lasts(parent)
    ? when(`${running}>${position + 1}`, `abort(run,${nodeRef(parent)}.children[${running}-1]);`)
    : "";
}

/** What the reactive composites above a node abort before its lasting work starts, innermost first. */
function abortPreempted(node: PlanTree): string {
  const { parent } = node;
  return parent ? abortRunningAfter(parent, parent.children.indexOf(node)) + abortPreempted(parent) : "";
}

/** A sequence goes on after a success, a selector after a failure. */
const inOrder: Kind = (source, node, [success, failure, running]) => {
  const isSequence = node.kind === "sequence";
  const position = word(node.runningSlot);
  const resumes = lasts(node) && !node.reactive;
  const steps = join(node.children, (child, at) => {
    const aborts = abortRunningAfter(node, at);
    const stays = `${aborts}${position}=${at + 1};${running}`;
    const step = block(source, (next) =>
      tickChild(source, node, isSequence ? [next, aborts + failure, stays] : [aborts + success, next, stays], child),
    );
    return resumes ? `case ${at + 1}:${step}` : step;
  });
  return (resumes ? `switch(${position}){${steps}}` : steps) + (isSequence ? success : failure);
};

const byScore: Kind = (source, node, jumps, starting) => {
  const { children, select } = node;
  const [success, failure, running] = jumps;
  const at = source.local();
  const position = word(node.runningSlot);
  const scores = source.constant(`scores${node.index}`, `new Float64Array(${children.length})`);
  const score = join(children, (child) =>
    using(source, child.score, [child, "score"], (code) => `${slot(child.markSlot)}=${code};`),
  );
  const pick = `${join(children, (child, index) => `${scores}[${index}]=${slot(child.markSlot)};`)}${at}=pick(run,${literal(select)},${scores});`;
  const cases = join(children, (child, index) => {
    const next: Jumps = [success, `continue ${at};`, `${position}=${index + 1};${running}`];
    return `case ${index}:${slot(child.markSlot)}=0;${tickChild(source, node, next, child)}`;
  });
  // After an edit, the position may lie past the last child.
  const resumed = `${at}=${starting}||${position}>${children.length}?-1:${position}-1;`;
  return `${when(starting, score)}${resumed}${at}:for(;;${at}=-1){if(${at}<0){${pick}}switch(${at}){${cases}}${failure}}`;
};

const parallel: Kind = (source, node, jumps, starting) => {
  const { children, amount, dataSlot } = node;
  const need = `Math.min(${slot(dataSlot)},${children.length})`;
  const count = (outcome: number): string =>
    `0${join(children, (child) => `+(${slot(child.markSlot)}===${outcome}?1:0)`)}`;
  const verdict = source.call(
    "verdict",
    node,
    () =>
      `return ${count(SUCCESS)}>=${need}?${SUCCESS}:${count(FAILURE)}>${children.length}-${need}?${FAILURE}:${RUNNING}`,
  );
  const start =
    join(children, (child) => `${slot(child.markSlot)}=${NONE};`) +
    (amount
      ? using(source, amount, [node, "need"], (code) => `${slot(dataSlot)}=Math.max(1,Math.ceil(${code})||1);`)
      : `${slot(dataSlot)}=Infinity;`);
  const steps = block(source, (leave) =>
    join(children, (child) => {
      const mark = slot(child.markSlot);
      const ticked = outcomeOf(source, (inner) => tickChild(source, node, inner, child));
      return `if(${mark}===${NONE}){${ticked}if(r!==${RUNNING}){${mark}=r;if(${verdict}!==${RUNNING})${leave}}}`;
    }),
  );
  return `${when(starting, start)}${steps}r=${verdict};${byOutcome(jumps)}`;
};

const repeat: Kind = (source, node, [success, failure, running], starting) => {
  const { amount, until } = node;
  const left = slot(node.dataSlot);
  const start = amount ? using(source, amount, [node, "count"], (code) => `${left}=${code};`) : `${left}=Infinity;`;
  const again = (last: string): string => (amount ? `if(!(--${left}>0)){${last}}${running}` : running);
  const inner: Jumps = [
    until === "success" ? success : again(success),
    until === "failure" ? failure : again(until ? failure : success),
    running,
  ];
  return when(starting, start) + tickChild(source, node, inner);
};

function startTimer(source: CodeWriter, node: PlanTree): string {
  return using(source, node.amount, [node, "seconds"], (seconds) => `${setClock(node.dataSlot, seconds)};`);
}

function unless(source: CodeWriter, node: PlanTree, key: "when" | "finishWhen", jump: string): string {
  return node[key] ? using(source, node[key], [node, key], (code) => `if(!${code}){${jump}}`) : "";
}

/** A task that is under way and has an `update` is polled here; the interpreter does all else. */
function pollTask(source: CodeWriter, node: PlanTree, jumps: Jumps, starting: string): string {
  const { host, args } = node.task!;
  const [task, status] = [source.local(), source.local()];
  const work = hostRef(source, host);
  const update = `${status}=${work}.update(${task}${join(args, ({ type }, at) => `,${other(node.taskSlot + 1 + at)}${type.kind === "vector" ? ".slice()" : ""}`)});`;
  const poll = `${update}if(${status}==="running"&&${task}.polled!==undefined){${jumps[2]}}r=progressOf(${task},${status});`;
  const polled = `${guarded(source, [node, "task"], poll, `r=${FAILURE};`)}if(r!==${RUNNING})setTask(run,${nodeRef(node)});`;
  const start = guardedIfNeeded(
    source,
    [node, "task"],
    () => `r=pollTask(run,${nodeRef(node)},true,[${args.map((each) => value(source, each))}]);`,
    `r=${FAILURE};`,
  );
  const isPolled = `(${task}=${other(node.taskSlot)})!==undefined&&${task}.polled===${work}`;
  return `if(${isPolled}){${polled}}else if(${starting}){${start}}else r=pollTask(run,${nodeRef(node)},false);${byOutcome(jumps)}`;
}

const action: Kind = (source, node, jumps, starting) => {
  const [success, failure, running] = jumps;
  const hooks =
    when(starting, perform(source, node.enter, [node, "enter"], failure)) +
    perform(source, node.update, [node, "update"], failure);
  const ended = `if(run.ending===${SUCCESS}){${success}}if(run.ending===${FAILURE}){${failure}}`;
  return (
    (lasts(node) ? when(starting, abortPreempted(node)) : "") +
    (/run\.(ending|node)/.test(hooks) ? `run.ending=${NONE};${hooks}${ended}` : hooks) +
    (node.task ? pollTask(source, node, jumps, starting) : unless(source, node, "finishWhen", running) + success)
  );
};

const KINDS: Record<TreeKind, Kind> = {
  sequence: inOrder,
  selector: (source, node, ...rest) => (node.select === "first" ? inOrder : byScore)(source, node, ...rest),
  parallel,
  invert: (source, node, [success, failure, running]) => tickChild(source, node, [failure, success, running]),
  succeed: (source, node, [success, , running]) => tickChild(source, node, [success, success, running]),
  fail: (source, node, [, failure, running]) => tickChild(source, node, [failure, failure, running]),
  link: (source, node, jumps) => tickChild(source, node, jumps),
  repeat,
  each: (_, node) => notGenerated(node),
  guard: (source, node, jumps) => unless(source, node, "when", jumps[1]) + tickChild(source, node, jumps),
  timeout: (source, node, jumps, starting) =>
    when(starting, startTimer(source, node)) +
    when(hasPassed(node.dataSlot), jumps[1]) +
    tickChild(source, node, jumps),
  cooldown: (source, node, jumps) =>
    when(`!(${hasPassed(node.dataSlot)})`, jumps[1]) +
    thenEnding(source, jumps, startTimer(source, node), (inner) => tickChild(source, node, inner)),
  claim: (_source, node) => notGenerated(node),
  condition: (source, node, [success, failure]) => unless(source, node, "when", failure) + success,
  action,
  wait: (source, node, [success, , running], starting) =>
    when(starting, abortPreempted(node) + startTimer(source, node)) + when(hasPassed(node.dataSlot), success) + running,
};

/** `code`, with `ending` between it and its jumps for success and failure. */
function thenEnding(source: CodeWriter, jumps: Jumps, ending: string, code: (jumps: Jumps) => string): string {
  const [success, failure, running] = jumps;
  if (ending.length + success.length + failure.length < LONGEST_JUMPS)
    return code([ending + success, ending + failure, running]);
  const outcome = source.local();
  const inner = block(source, (leave) => code([`${outcome}=true;${leave}`, `${outcome}=false;${leave}`, running]));
  return `${inner}${ending}if(${outcome}){${success}}${failure}`;
}

export function tickNode(source: CodeWriter, node: PlanTree, jumps: Jumps): string {
  const { kind, task, exit, markSlot } = node;
  const running = word(node.runningSlot);
  // That it is running need only be noted if something could see it. For game code, `isActive` works it out.
  const isNoted = lasts(node) || markSlot >= 0 || source.plan.readsTrees;
  const starting = isNoted ? source.local() : "true";
  const stops = (task ? `cancelTask(run,${nodeRef(node)});` : "") + perform(source, exit, [node, "exit"]);
  const ending = !isNoted
    ? stops
    : TREE_KINDS[kind].interrupts
      ? `abort(run,${nodeRef(node)});`
      : `${stops}${running}=0;`;
  const start = isNoted ? `if(${starting}=${running}===0)${running}=1;` : "";
  return `/*${label(node.id)}*/${start}${thenEnding(source, jumps, ending, (inner) => KINDS[kind](source, node, inner, starting))}`;
}
