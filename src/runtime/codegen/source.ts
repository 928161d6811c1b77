// The functions and constants of generated code, as they are put together.
import type { Plan, PlanNode, PlanState } from "../../compiler/plan/plan.ts";
import { LANE_SIZE, RESULT_BITS } from "../../compiler/plan/slots.ts";
import { join, label, lines, when, word } from "./text.ts";

/** JIT compilers will not optimise a long function, so parts of code longer than this become functions of their own. */
const LONGEST_PART = 6000;
/** A graph that needs more characters than this is left to the interpreter. */
const LONGEST_CODE = 30_000_000;

/** Stands for ending a walk, until it is known how: by a `break` or a `return`. No literal holds it unescaped. */
export const END = "\0";

/** No page is longer than this, and a JIT compiler that knows it tests no sum of indices for overflow. */
export const BASE_MASK = "0x1fffffff";

export function isTooLong(parts: readonly string[]): boolean {
  return parts.reduce((length, part) => length + part.length, 0) > LONGEST_PART;
}

/** Declares what a function's code uses of the agent's memory. A JIT compiler treats a `fixed` page as a constant. */
function preamble(code: string): string {
  const locals = `let ${[...new Set(["r", ...(code.match(/\bt\d+\b/g) ?? [])])]};`;
  const [numbers, words, values] = ["n[b", "w[c", "v[d"].map((use) => code.includes(use));
  if (!numbers && !words && !values) return locals;
  const arrays = lines(numbers && "numbers:n,", words && "words:w,", values && "values:v,stride");
  return `const{${arrays}}=fixed??run.page${lines(`,b=run.base&${BASE_MASK}`, words && ",c=2*b", values && ",d=run.row*stride")};${locals}`;
}

export class CodeWriter {
  readonly plan: Plan;
  /** The states that have a `canExit` somewhere below them. */
  readonly lockable = new Set<PlanState>();
  /** Count the code that may throw, and the things that a skipped expression would leave undone. */
  throwers = 0;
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
  define(name: string, body: () => string, parameters = ""): string {
    if (this.defined.has(name)) return name;
    this.defined.add(name);
    this.pending.push(() => {
      const code = body().replaceAll(END, "return true;");
      this.spend(code.length);
      this.declarations.push(`function ${name}(${parameters}){${preamble(code)}${code}}`);
    });
    return name;
  }

  /** The name of a function that belongs to a node. */
  name(purpose: string, node: PlanNode, body: () => string, parameters?: string): string {
    return this.define(`${purpose}_${label(node.id)}_${node.index}`, body, parameters);
  }

  call(purpose: string, node: PlanNode, body: () => string): string {
    return `${this.name(purpose, node, body)}()`;
  }

  /** The call of a new function that holds a part of something too long. */
  apart(code: string): string {
    return `${this.define(`part${this.serial++}`, () => code)}()`;
  }

  /** A walk in the middle of other code, which goes on after it. */
  inline(code: string): string {
    const name = this.local();
    return code && `${name}:{${code.replaceAll(END, `break ${name};`)}}`;
  }

  /** Code for a state, and for whichever states below it are active. What `visit` gives may END the walk. */
  walk(state: PlanState, visit: (state: PlanState) => string, childrenFirst = false): string {
    this.spend(10);
    const own = visit(state);
    const below = this.dispatch(
      state,
      state.children.map((child) => this.walk(child, visit, childrenFirst)),
    );
    return childrenFirst ? below + own : own + below;
  }

  /** Picks among the code of a state's children by which is active, or by which was `chosen`. Regions all run. */
  dispatch(state: PlanState, code: string[], chosen = false, lastRegionFirst = false): string {
    const { children, parallel, lane, parent } = state;
    const held = chosen ? `chosen[${lane + LANE_SIZE}]` : word(lane + LANE_SIZE);
    if (!parallel) return this.choose(`${held}>>${RESULT_BITS}`, children, code);
    const isLong = isTooLong(code);
    const regions = join(lastRegionFirst ? code.reverse() : code, (part) => (isLong ? this.aside(part) : part));
    // The root may be active alone.
    return parent || chosen ? regions : when(`${held}!==0`, regions);
  }

  private aside(code: string): string {
    return code && `if(${this.apart(code)})${END}`;
  }

  /** A switch on one more than a state's index. One that would be too long is halved, so `held` may use no local. */
  choose(held: string, states: readonly PlanState[], code: readonly string[]): string {
    if (!isTooLong(code)) {
      const cases = join(
        states,
        ({ id, index }, at) => code[at]! && `case ${index + 1}:/*${label(id)}*/${code[at]}break;`,
      );
      return cases && `switch(${held}){${cases}}`;
    }
    if (states.length === 1) return this.choose(held, states, [this.aside(code[0]!)]);
    const half = states.length >> 1;
    const side = (from: number, to?: number): string => {
      const part = code.slice(from, to);
      const choice = this.choose(held, states.slice(from, to), part);
      return isTooLong(part) && !isTooLong([choice]) ? choice : this.aside(choice);
    };
    return `if(${held}<=${states[half]!.index}){${side(0, half)}}else{${side(half)}}`;
  }

  /** Writes the functions that have been asked for, and those that they ask for. */
  finish(): string {
    for (const write of this.pending) write();
    return this.declarations.join("\n");
  }
}
