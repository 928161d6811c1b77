// What the whole lowering of one plan shares.
import { BOOLEAN, NUMBER, STRING } from "../graph/value-types.ts";
import { type Body, Builder, type Signature } from "../ir/builder.ts";
import type { InlineLimits } from "../ir/inline.ts";
import {
  type Buffer,
  type CodePlace,
  EVENT,
  INT,
  type IrType,
  type Register,
  type Scratch,
  type Value,
} from "../ir/ir.ts";
import { apply, hasBit, toValue } from "../ir/values.ts";
import type { HostFunction } from "../language/code.ts";
import type { Plan, PlanNode } from "../plan/plan.ts";
import { Memory, typeKey } from "./memory.ts";

/** `undefined` leaves it to the library to say, as the game runs. */
type Known = boolean | undefined;

export interface LoweringOptions {
  /** Whether the game has code for it. If not, its preview runs. */
  isSupplied(host: HostFunction): Known;
  /** Each call is first offered to what stands in for the game, in place of `isSupplied`. A scenario's runner needs it. */
  offers?: boolean;
  /** The library takes back the lists of "borrow" and "copy" when a call ends, so a preview's list may stand in for one. */
  lends?: boolean;
  /** Whether the game has bound code to a state or an action. Absent if it has bound none. */
  bound?: (node: PlanNode) => Known;
  /** Game code can end the node that calls it, raise events, and register clean-ups and delayed calls. */
  contexts: boolean;
  /** Words and numbers share their bytes, as in a row of the interpreter. */
  overlaid: boolean;
  inline: InlineLimits;
}

const register = (name: Register["name"], type: IrType): Register => ({ storage: "register", name, type });

export const DT: Register = register("dt", NUMBER);
export const CURRENT_EVENT: Register = register("event", EVENT);
export const ENDING: Register = register("ending", INT);
export const REFUSED_BY: Register = register("refusedBy", INT);
export const REFUSED_TRANSITION: Register = register("refusedTransition", INT);

export class Lowering extends Builder {
  readonly plan: Plan;
  readonly options: LoweringOptions;
  /** All the entries are being lowered, and not the tick alone. */
  readonly isWhole: boolean;
  readonly memory: Memory = new Memory();
  readonly places: CodePlace[] = [];
  private readonly made = new Map<unknown, unknown>();
  private serial = 0;

  constructor(plan: Plan, options: LoweringOptions, isWhole: boolean) {
    super();
    this.plan = plan;
    this.options = options;
    this.isWhole = isWhole;
  }

  /** What `make` gave, the first time that it was asked for with this key. */
  once<Made>(key: unknown, make: () => Made): Made {
    if (!this.made.has(key)) this.made.set(key, make());
    return this.made.get(key) as Made;
  }

  /** A key for the procedure that is made from this object. */
  keyOf(object: object): string {
    const keys = this.once("keys", () => new Map<object, string>());
    if (!keys.has(object)) keys.set(object, String(this.serial++));
    return keys.get(object)!;
  }

  /** Calls the procedure that does this for the node. */
  run(purpose: string, node: PlanNode, signature: Omit<Signature, "name">, body: Body): Value {
    const name = purpose.includes("%") ? purpose.replace("%", () => node.id) : `${purpose} ${node.id}`;
    const { key, returns, args, isCold } = signature;
    return this.call({ name, key: key ? `${purpose} ${key}` : purpose, owner: node, returns, args, isCold }, body);
  }

  scratch(name: string, type: IrType): Scratch {
    return this.once(`scratch ${typeKey(type)} ${name}`, () => ({ storage: "scratch", name, type }));
  }

  buffer(name: string, type: IrType, leastLength: number): Buffer {
    const buffer = this.once(`buffer ${name}`, () => ({ name, type, length: 0 }));
    buffer.length = Math.max(buffer.length, leastLength);
    return buffer;
  }

  place(place: CodePlace): Value {
    const { node, hook, list, item } = place;
    return this.once(`place ${node.index} ${node.kind} ${hook} ${list} ${item}`, () =>
      toValue(this.places.push(place) - 1),
    );
  }

  hasMode(bit: number): Value {
    return hasBit(this.memory.mode, bit);
  }

  /** Whether the game answers this call. */
  answers(host: HostFunction, args: readonly Value[], place: Value): Value {
    return this.options.offers ? this.library("offer", args, { host, place, returns: BOOLEAN }) : this.isSupplied(host);
  }

  isSupplied(host: HostFunction): Value {
    return toValue(this.options.isSupplied(host) ?? apply("isSupplied", BOOLEAN, [], { host }));
  }

  mayBeBound(node: PlanNode): boolean {
    const { bound } = this.options;
    return bound !== undefined && (node.kind === "state" || node.kind === "action") && bound(node) !== false;
  }

  isBound(node: PlanNode): Value {
    return toValue(this.mayBeBound(node) && (this.options.bound!(node) ?? apply("isBound", BOOLEAN, [], { node })));
  }

  /** Some game code is given a context. */
  get hasContexts(): boolean {
    return this.options.contexts && (this.plan.hosts.length > 0 || this.options.bound !== undefined);
  }

  get mayRaise(): boolean {
    return this.plan.raises || this.hasContexts;
  }

  /** The turns that all loops have taken in this call. */
  get turns(): Scratch {
    return this.scratch("turns", INT);
  }

  /** What code reads by that name. Each is set only while a hook that is given it runs. */
  given(name: "fromState" | "toState" | "taskTime"): Scratch {
    return this.scratch(name, name === "taskTime" ? NUMBER : STRING);
  }
}
