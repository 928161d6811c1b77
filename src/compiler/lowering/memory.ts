// An agent as named and typed fields. Each stands for a slot of the plan, so the interpreter can run the same agent.
import { BOOLEAN, isCollection, NUMBER, printType, readType, STRING, type Type } from "../graph/value-types.ts";
import { EVENT, type Field, INT, type IrType, TASK } from "../ir/ir.ts";
import type { Variable } from "../language/code.ts";
import type { PlanDelay, PlanNode, PlanState, PlanTree } from "../plan/plan.ts";
import * as slots from "../plan/slots.ts";

export interface ClockFields {
  due: Field;
  length: Field;
}

export function typeKey(type: IrType): string {
  if (type.kind === "key" || type.kind === "draft") return `${type.kind} ${type.of ? printType(type.of) : ""}`;
  return type.kind === "int" || type.kind === "event" || type.kind === "task" ? type.kind : printType(type);
}

/** The type of a variable that holds such values. */
export function storedType(type: Type): IrType {
  return isCollection(type) ? { kind: "draft", of: type } : type;
}

export function laneNumber(lane: number): number {
  return (lane - slots.FIRST_LANE) / slots.LANE_SIZE;
}

export class Memory {
  readonly fields: Field[] = [];
  private readonly known = new Map<string | number, Field>();

  readonly time: Field = this.field("time", NUMBER, "number", slots.TIME);
  readonly ticks: Field = this.field("ticks", INT, "word", slots.TICK);
  readonly seed: Field = this.field("seed", INT, "word", slots.SEED);
  readonly mode: Field = this.field("mode", INT, "word", slots.MODE);
  readonly random: Field = this.field("random", INT, "word", slots.RANDOM);

  private field(name: string, type: IrType, bank: Field["bank"], slot: number, initial?: unknown): Field {
    const key =
      type.kind !== "number" && bank !== "word"
        ? `${bank} ${slot} ${typeKey(type)}`
        : 2 * slot + Number(bank === "word");
    let field = this.known.get(key);
    if (!field) {
      field = { storage: "field", id: this.fields.length, name, type, bank, slot, initial };
      this.fields.push(field);
      this.known.set(key, field);
    }
    return field;
  }

  /** The `stateTag` of the state that is in the lane, plus its result; or 0. */
  lane(lane: number): Field {
    return this.field(`state ${laneNumber(lane)}`, INT, "word", lane);
  }

  stateTicks(lane: number): Field {
    return this.field(`state ${laneNumber(lane)} ticks`, INT, "word", lane + slots.STATE_TICKS);
  }

  enteredAt(state: PlanState): Field {
    return this.field(`state ${laneNumber(state.lane)} entered at`, NUMBER, "number", slots.enteredAtSlot(state));
  }

  /** The `stateTag` of its last child, or 0. */
  history({ id, historySlot }: PlanState): Field {
    return this.field(`${id} history`, INT, "word", historySlot);
  }

  previous({ previousSlot }: PlanState): Field {
    return this.field(`previous ${previousSlot}`, STRING, "value", previousSlot);
  }

  /** A number that lasts while a state is active. */
  private kept(slot: number): Field {
    return this.field(`kept ${slot}`, NUMBER, "number", slot);
  }

  clock(slot: number): ClockFields {
    return { due: this.kept(slot), length: this.kept(slot + slots.CLOCK_LENGTH) };
  }

  /** A clock that outlasts its state, and has passed until it is first started: a cooldown's or a cache's. */
  lastingClock(name: string, slot: number): ClockFields {
    return {
      due: this.field(`${name} due`, NUMBER, "number", slot, -Infinity),
      length: this.field(`${name} length`, NUMBER, "number", slot + slots.CLOCK_LENGTH),
    };
  }

  cooldown(node: PlanNode): ClockFields {
    return this.lastingClock(`${node.id} cooldown`, slots.cooldownSlot(node)!);
  }

  /** Three for a vector. A flag is a number: 0, 1 once it is set, and SEEN. It is not shared. */
  variable({ name, node, type, slot, initial }: Variable): Field[] {
    const words = `var ${node === undefined ? "" : `${node} `}${name}`;
    if (type.kind === "vector") {
      const parts = (initial ?? []) as number[];
      return ["x", "y", "z"].map((axis, at) => this.field(`${words} ${axis}`, NUMBER, "number", slot + at, parts[at]));
    }
    if (type.kind === "flag") return [this.field(words, NUMBER, "number", slot, Number(initial))];
    return [
      this.field(words, storedType(type), slots.NUMBERS_NEEDED[type.kind] > 0 ? "number" : "value", slot, initial),
    ];
  }

  /** Whether a const or a context variable was ever given a value. */
  given({ name, givenSlot }: Variable): Field {
    return this.field(`${name} is given`, BOOLEAN, "number", givenSlot);
  }

  /** For a shared flag: the count that this member has cleared, and the count as its latest check began. */
  seen({ name, slot }: Variable): [cleared: Field, marked: Field] {
    return [
      this.field(`${name} cleared`, NUMBER, "number", slot),
      this.field(`${name} marked`, NUMBER, "number", slot + 1),
    ];
  }

  running({ runningSlot }: PlanTree): Field {
    return this.field(`running ${runningSlot}`, INT, "word", runningSlot);
  }

  data({ dataSlot }: PlanTree): Field {
    return this.kept(dataSlot);
  }

  mark({ markSlot }: PlanTree): Field {
    return this.kept(markSlot);
  }

  task(node: PlanTree): { handle: Field; args: Field[] } {
    const { taskSlot, argumentSlots } = node;
    const args = slots.argumentTypes(node).map((declared, at) => {
      const [type, slot] = [readType(declared), argumentSlots[at]!];
      if (type.kind === "number") return this.kept(slot);
      return this.field(`argument ${slot}`, type, slots.NUMBERS_NEEDED[type.kind] > 0 ? "number" : "value", slot);
    });
    return { handle: this.field(`task ${taskSlot}`, TASK, "value", taskSlot), args };
  }

  /** Only for a library that makes no object for a task. The lowering never reads it. */
  taskStartedAt({ taskSlot }: PlanTree): Field {
    return this.field(`task ${taskSlot} started at`, NUMBER, "number", -1 - taskSlot);
  }

  /** The list that an `each` is going through, or none. */
  items({ each }: PlanTree): Field {
    return this.field(`items ${each!.slot}`, each!.list.type, "value", each!.slot);
  }

  heldKey({ claim }: PlanNode): Field {
    return this.field(`key ${claim!.slot}`, { kind: "key", of: claim!.key?.type }, "value", claim!.slot);
  }

  armedBy({ eventSlot }: PlanDelay): Field {
    return this.field(`armed by ${eventSlot}`, EVENT, "value", eventSlot);
  }
}
