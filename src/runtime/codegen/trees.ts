// Behaviour trees, inlined. The code of each node leaves its outcome in `r`. Aborting is left to the engine.
import { FAILURE, NONE, outcomeOf, RUNNING, SUCCESS } from "../engine/model.ts";
import type { TreeKind } from "../graph/types.ts";
import type { PlanTree } from "../plan/plan.ts";
import { hostRef, setClock } from "./expressions.ts";
import { guarded, perform, using } from "./hooks.ts";
import { hasPassed, isTooLong, join, literal, nodeRef, type Source, slot, when, word } from "./source.ts";

/** `starting` is a local, or `true` for a node that always ends in the tick that starts it. */
type Kind = (source: Source, node: PlanTree, starting: string) => string;

const gives = (outcome: number | string): string => `r=${outcome};`;

/** Whether it can still be running when its tick ends. */
function lasts(node: PlanTree): boolean {
  return (
    node.kind === "wait" || node.kind === "repeat" || Boolean(node.task ?? node.finishWhen) || node.children.some(lasts)
  );
}

function abortRunningAfter(parent: PlanTree, position: number): string {
  const running = slot(parent.runningSlot);
  return when(`${running}>${position + 1}`, `abort(run,${nodeRef(parent)}.children[${running}-1]);`);
}

/** What the reactive composites above a node abort before its lasting work starts, innermost first. */
function makeWay(node: PlanTree): string {
  const { parent } = node;
  if (!parent) return "";
  return (parent.reactive ? abortRunningAfter(parent, parent.children.indexOf(node)) : "") + makeWay(parent);
}

function childrenCode(source: Source, { children }: PlanTree): string[] {
  const parts = children.map((child) => tickNode(source, child));
  return isTooLong(parts)
    ? parts.map((code, at) => gives(`${source.apart("tree", children[at]!, `${code}return r`)}(a,n,b)`))
    : parts;
}

const childCode = (source: Source, node: PlanTree): string => childrenCode(source, node)[0] ?? gives(FAILURE);

function inOrder(source: Source, node: PlanTree, goesOn: number): string {
  const label = source.local();
  const running = slot(node.runningSlot);
  const remembers = lasts(node);
  const resumes = remembers && !node.reactive;
  const steps = join(childrenCode(source, node), (code, at) => {
    const note = remembers ? `${node.reactive ? abortRunningAfter(node, at) : ""}${running}=${at + 1};` : "";
    return `${resumes ? `case ${at + 1}:` : ""}${code}if(r!==${goesOn}){${note}break ${label}}`;
  });
  return `${label}:{${resumes ? `switch(${running}|0){${steps}}` : steps}${gives(goesOn)}}`;
}

const byScore: Kind = (source, node, starting) => {
  const { children, select } = node;
  const at = source.local();
  const scores = source.constant(`scores${node.index}`, `new Float64Array(${children.length})`);
  const score = join(children, (child) =>
    using(source, child.score, [child, "score"], (code) => `${slot(child.markSlot)}=${code};`),
  );
  const pick = `${join(children, (child, index) => `${scores}[${index}]=${slot(child.markSlot)};`)}${at}=pick(run,${literal(select)},${scores});`;
  const cases = join(
    childrenCode(source, node),
    (code, index) => `case ${index}:${slot(children[index]!.markSlot)}=0;${code}break;`,
  );
  // After an edit, the position may lie past the last child.
  const resumed = `${at}=${starting}||${slot(node.runningSlot)}>${children.length}?-1:${slot(node.runningSlot)}-1;`;
  const note = lasts(node) ? `${slot(node.runningSlot)}=${at}+1;` : "";
  return `${when(starting, score)}${resumed}for(;;${at}=-1){if(${at}<0){${pick}}${gives(FAILURE)}if(${at}<0)break;${note}switch(${at}){${cases}}if(r!==${FAILURE})break}`;
};

const parallel: Kind = (source, node, starting) => {
  const { children, amount } = node;
  const label = source.local();
  const need = `Math.min(${slot(node.dataSlot)},${children.length})`;
  const count = (outcome: number): string =>
    `0${join(children, (child) => `+(${slot(child.markSlot)}===${outcome}?1:0)`)}`;
  const verdict = gives(
    source.call(
      "verdict",
      node,
      () =>
        `return ${count(SUCCESS)}>=${need}?${SUCCESS}:${count(FAILURE)}>${children.length}-${need}?${FAILURE}:${RUNNING}`,
    ),
  );
  const start =
    join(children, (child) => `${slot(child.markSlot)}=${NONE};`) +
    (amount
      ? using(source, amount, [node, "need"], (code) => `${slot(node.dataSlot)}=Math.max(1,Math.ceil(${code})||1);`)
      : `${slot(node.dataSlot)}=Infinity;`);
  const steps = join(childrenCode(source, node), (code, at) => {
    const mark = slot(children[at]!.markSlot);
    return `if(${mark}===${NONE}){${code}if(r!==${RUNNING}){${mark}=r;${verdict}if(r!==${RUNNING})break ${label}}}`;
  });
  return `${when(starting, start)}${label}:{${steps}${verdict}}`;
};

function turning(success: number, failure: number): Kind {
  return (source, node) =>
    childCode(source, node) + when(`r!==${RUNNING}`, gives(`r===${SUCCESS}?${success}:${failure}`));
}

function startTimer(source: Source, node: PlanTree): string {
  return using(source, node.amount, [node, "seconds"], (seconds) => `${setClock(node.dataSlot, seconds)};`);
}

function test(source: Source, node: PlanTree, yes: string, key: "when" | "finishWhen" = "when", no = FAILURE): string {
  return using(source, node[key], [node, key], (code) => `if(${code}){${yes}}else ${gives(no)}`);
}

/** A task that is under way and has an `update` is polled here; the engine does all else. */
function pollTask(source: Source, node: PlanTree, starting: string): string {
  const { host, args } = node.task!;
  const task = source.local();
  const status = source.local();
  const held = `a.values[${node.taskSlot}]`;
  const work = hostRef(source, host);
  const isPolled = `(${task}=${held})!==undefined&&${task}.work===${work}&&${task}.phase==="polled"&&${task}.outcome===${NONE}&&${work}.update`;
  const poll = `${status}=${work}.update(${task}${join(args, (_, at) => `,${task}.args[${at}]`)});${gives(`${status}==="running"&&${task}.outcome===${NONE}?${RUNNING}:progressOf(${task},${status})`)}`;
  return `if(${isPolled}){${guarded([node, "task"], poll, gives(FAILURE))}if(r!==${RUNNING})${held}=undefined}else ${gives(`pollTask(run,${nodeRef(node)},${starting})`)}`;
}

const action: Kind = (source, node, starting) => {
  const label = source.local();
  const fails = `${gives(FAILURE)}break ${label}`;
  const hooks =
    when(starting, perform(source, node.enter, [node, "enter"], fails)) +
    perform(source, node.update, [node, "update"], fails);
  const mayEnd = hooks.includes("run.");
  const rest = node.task ? pollTask(source, node, starting) : test(source, node, gives(SUCCESS), "finishWhen", RUNNING);
  const body = mayEnd
    ? `run.ending=${NONE};${hooks}if(run.ending!==${NONE})${gives("run.ending")}else{${rest}}`
    : hooks + rest;
  const stop = (node.task ? `cancelTask(run,${nodeRef(node)});` : "") + perform(source, node.exit, [node, "exit"]);
  return `${lasts(node) ? when(starting, makeWay(node)) : ""}${label}:{${body}}${when(`r!==${RUNNING}`, stop)}`;
};

const KINDS: Record<TreeKind, Kind> = {
  sequence: (source, node) => inOrder(source, node, SUCCESS),
  selector: (source, node, starting) =>
    node.select === "first" ? inOrder(source, node, FAILURE) : byScore(source, node, starting),
  parallel,
  invert: turning(FAILURE, SUCCESS),
  succeed: turning(SUCCESS, SUCCESS),
  fail: turning(FAILURE, FAILURE),
  link: childCode,
  repeat: (source, node, starting) => {
    const left = slot(node.dataSlot);
    const start = node.amount
      ? using(source, node.amount, [node, "count"], (code) => `${left}=${code};`)
      : `${left}=Infinity;`;
    const again = gives(node.amount ? `--${left}>0?${RUNNING}:${node.until ? "r" : SUCCESS}` : RUNNING);
    return (
      when(starting, start) + childCode(source, node) + when(`r!==${RUNNING}&&r!==${outcomeOf(node.until)}`, again)
    );
  },
  guard: (source, node) => test(source, node, childCode(source, node)),
  timeout: (source, node, starting) =>
    `${when(starting, startTimer(source, node))}if(${hasPassed(node.dataSlot)})${gives(FAILURE)}else{${childCode(source, node)}}`,
  cooldown: (source, node) =>
    `if(${hasPassed(node.dataSlot)}){${childCode(source, node)}${when(`r!==${RUNNING}`, startTimer(source, node))}}else ${gives(FAILURE)}`,
  condition: (source, node) => test(source, node, gives(SUCCESS)),
  action,
  wait: (source, node, starting) =>
    when(starting, makeWay(node) + startTimer(source, node)) +
    gives(`${hasPassed(node.dataSlot)}?${SUCCESS}:${RUNNING}`),
};

export function tickNode(source: Source, node: PlanTree): string {
  const name = `/*${word(node.id)}*/`;
  const running = slot(node.runningSlot);
  if (!lasts(node) && !source.plan.readsTrees) return name + KINDS[node.kind](source, node, "true");
  const starting = source.local();
  // Only these kinds can end while a child is running.
  const cutsShort = node.kind === "parallel" || node.kind === "guard" || node.kind === "timeout";
  const stop = cutsShort ? `abort(run,${nodeRef(node)});` : `${running}=0;`;
  return `${name}if(${starting}=${running}===0)${running}=1;${KINDS[node.kind](source, node, starting)}if(r!==${RUNNING})${stop}`;
}
