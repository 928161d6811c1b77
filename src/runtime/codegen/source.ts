// The text of generated code, as it is put together. In it, `a` is the agent, and `n[b + k]` its slot k.
//
// A graph's own text reaches the code in two ways only: as a literal, through `literal`, and in a name or a comment,
// through `word`. Neither lets it be anything else.
import { TOLERANCE } from "../engine/clocks.ts";
import type { Plan, PlanNode, PlanState, PlanTransition } from "../plan/plan.ts";
import { LANE_SIZE } from "../plan/slots.ts";

/** Engines will not optimise a long function, so parts of code longer than this become functions of their own. */
const LONGEST_PART = 5000;
/** A graph that needs more characters than this is left to the interpreter. */
const LONGEST_CODE = 30_000_000;

export function literal(value: unknown): string {
  if (typeof value === "number") return value < 0 || Object.is(value, -0) ? `(-${-value})` : `${value}`;
  return JSON.stringify(value).replaceAll("<", "\\u003c");
}

export function word(text: string): string {
  return text.slice(0, 40).replace(/[^\p{ID_Continue}]/gu, "_");
}

export const slot = (at: number): string => `n[b+${at}]`;
export const TIME = slot(0);
export const hasPassed = (at: number): string => `${TIME}>=${slot(at)}-${TOLERANCE}`;
export const nodeRef = ({ index }: PlanNode): string => `nodes[${index}]`;
export const transitionRef = (transition: PlanTransition): string =>
  `${nodeRef(transition.source)}.transitions[${transition.source.transitions.indexOf(transition)}]`;
export const isActive = (node: PlanNode): string =>
  node.kind === "state"
    ? `${slot(node.lane)}===${node.index + 1}`
    : `${isActive(node.state)}&&${slot(node.runningSlot)}!==0`;

/** `code` under a condition; nothing if there is no code. */
export function when(condition: string, code: string): string {
  return code && `if(${condition}){${code}}`;
}

export function isTooLong(parts: readonly string[]): boolean {
  return parts.reduce((length, part) => length + part.length, 0) > LONGEST_PART;
}

export function join<T>(items: readonly T[], code: (item: T, at: number) => string, separator = ""): string {
  return items.map(code).join(separator);
}

/** How to go through the active states. */
export interface Walk {
  name: string;
  /** What to do for one. It may `return true` to end the walk. */
  visit(state: PlanState): string;
  childrenFirst?: boolean;
}

export class Source {
  readonly plan: Plan;
  /** The states that have a `canExit` somewhere below them. */
  readonly lockable = new Set<PlanState>();
  /** Counts the calls of game code, and the other things that a skipped expression would leave undone. */
  hostCalls = 0;
  effects = 0;
  private readonly declarations: string[] = [];
  private readonly defined = new Set<string>();
  private readonly pending: (() => void)[] = [];
  private serial = 0;
  private spent = 0;

  constructor(plan: Plan) {
    this.plan = plan;
    for (const { canExit, parent } of plan.states) {
      for (let above = canExit && parent; above; above = above.parent) this.lockable.add(above);
    }
  }

  spend(characters: number): void {
    this.spent += characters;
    if (this.spent > LONGEST_CODE) throw new RangeError();
  }

  /** A name for a local variable or a label. */
  local(): string {
    return `t${this.serial++}`;
  }

  constant(name: string, value: string): string {
    if (!this.defined.has(name)) this.declarations.push(`const ${name}=${value};`);
    this.defined.add(name);
    return name;
  }

  /** Declares a function once, and returns its name. `body` is asked for later, so that nothing recurses deeply. */
  define(name: string, body: () => string, parameters = "a,n,b"): string {
    if (this.defined.has(name)) return name;
    this.defined.add(name);
    this.pending.push(() => {
      const code = body();
      this.spend(code.length);
      this.declarations.push(
        `function ${name}(${parameters}){let ${[...new Set(["r", ...(code.match(/\bt\d+\b/g) ?? [])])]};${code}}`,
      );
    });
    return name;
  }

  /** The name of a function that belongs to a node. */
  name(purpose: string, node: PlanNode, body: () => string, parameters?: string): string {
    return this.define(`${purpose}_${word(node.id)}_${node.index}`, body, parameters);
  }

  call(purpose: string, node: PlanNode, body: () => string): string {
    return `${this.name(purpose, node, body)}(a,n,b)`;
  }

  /** The name of a new function that holds a part of something too long. */
  apart(purpose: string, node: PlanNode, code: string): string {
    return this.define(`${purpose}_${word(node.id)}_${this.serial++}`, () => code);
  }

  /** Code for a state, and for whichever states below it are active. */
  walk(state: PlanState, walk: Walk): string {
    this.spend(10);
    const own = walk.visit(state);
    const below = this.dispatch(
      state,
      walk.name,
      state.children.map((child) => this.walk(child, walk)),
    );
    return walk.childrenFirst ? below + own : own + below;
  }

  /** Picks among the code of a state's children by which is active, or by which was `chosen`. Regions all run. */
  dispatch(state: PlanState, name: string, code: string[], chosen = false, lastRegionFirst = false): string {
    const { children, parallel, lane, parent } = state;
    const isLong = isTooLong(code);
    const parts = code.map((part, at) => (part && isLong ? this.apart(name, children[at]!, part) : part));
    if (parallel) {
      const regions = join(lastRegionFirst ? parts.reverse() : parts, (part) =>
        part && isLong ? `if(${part}(a,n,b))return true;` : part,
      );
      // The root may be active alone.
      return parent || chosen ? regions : when(`${slot(lane + LANE_SIZE)}!==0`, regions);
    }
    const held = chosen ? `chosen[${lane + LANE_SIZE}]` : `${slot(lane + LANE_SIZE)}|0`;
    if (isLong) return `if(${this.table(children, parts)}[(${held})-1]?.(a,n,b))return true;`;
    const cases = join(
      children,
      (child, at) => parts[at]! && `case ${child.index + 1}:/*${word(child.id)}*/${parts[at]}break;`,
    );
    return cases && `switch(${held}){${cases}}`;
  }

  /** The name of a table of functions by the index of their states. */
  table(states: readonly PlanState[], names: readonly string[]): string {
    return this.constant(
      `table${this.serial++}`,
      `{${join(states, ({ index }, at) => names[at]! && `${index}:${names[at]},`)}}`,
    );
  }

  /** Writes the functions that have been asked for, and those that they ask for. */
  finish(): string {
    for (const write of this.pending) write();
    return this.declarations.join("\n");
  }
}
