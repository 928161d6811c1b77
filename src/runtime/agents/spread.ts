// Whose turn it is, in a group that spreads its ticks. Each member counts down to its own turn, so that no joining or
// leaving of others can put that off.
import type { Saved } from "../saving/format.ts";

/** The wait of a member that has yet to be given a turn. */
const NEW = -1;

export class Spread {
  /** Beside each member: the seconds that it has yet to be ticked for, and the calls to sit out before its turn. */
  private readonly owed: number[];
  private readonly waits: number[];
  /** Goes up with each call and down with each newcomer, so that newcomers get the turns in rotation. */
  private turn = 0;
  private period = 1;
  /** How many ticks a call has when the turns are even, and how many this call has had. */
  private share = 0;
  private ticked = 0;
  /** The members that this call has ticked beyond its share. */
  private readonly surplus: number[] = [];

  constructor(members: number) {
    this.owed = Array<number>(members).fill(0);
    this.waits = Array<number>(members).fill(NEW);
  }

  get owesNothing(): boolean {
    return this.owed.every((seconds) => seconds === 0);
  }

  add(): void {
    this.owed.push(0);
    this.waits.push(NEW);
  }

  move(from: number, to: number): void {
    this.owed[to] = this.owed[from]!;
    this.waits[to] = this.waits[from]!;
  }

  truncate(members: number): void {
    this.owed.length = this.waits.length = members;
  }

  /** For a member that has ended or been removed. If it is reset, it is owed nothing and is a newcomer. */
  release(index: number): void {
    this.owed[index] = 0;
    this.waits[index] = NEW;
  }

  save(index: number): Saved["spread"] {
    const wait = this.waits[index]!;
    return { owed: this.owed[index]!, turn: this.turn, ...(wait !== NEW && { wait }) };
  }

  /** For the member that was added last. */
  restore({ owed, turn, wait = NEW }: NonNullable<Saved["spread"]>): void {
    const index = this.owed.length - 1;
    this.owed[index] = owed;
    this.waits[index] = wait;
    if (index === 0) this.turn = turn;
  }

  beginCall(period: number, members: number): void {
    this.period = period;
    this.share = Math.ceil(members / period);
    this.ticked = 0;
  }

  endCall(): void {
    this.turn = (this.turn + 1) % this.period;
    if (this.surplus.length > 0) this.evenOut();
  }

  /** Gives the surplus the latest turns that have room. A turn only ever moves earlier, so nobody waits for longer. */
  private evenOut(): void {
    const { waits, share } = this;
    const counts = new Map<number, number>();
    for (const wait of waits) counts.set(wait, (counts.get(wait) ?? 0) + 1);
    let wait = this.period - 2;
    for (const index of this.surplus.splice(0)) {
      while (wait >= 0 && (counts.get(wait) ?? 0) >= share) wait--;
      if (wait < 0) return;
      counts.set(wait, (counts.get(wait) ?? 0) + 1);
      waits[index] = wait;
    }
  }

  /** The seconds to tick a member for in this call, or -1 if it is not its turn. */
  take(index: number, dt: number): number {
    const { period, waits } = this;
    const seconds = this.owed[index]! + dt;
    const wait = waits[index] === NEW ? this.nextTurn() : Math.min(waits[index]!, period - 1);
    this.owed[index] = wait > 0 ? seconds : 0;
    waits[index] = (wait > 0 ? wait : period) - 1;
    if (wait === 0 && ++this.ticked > this.share) this.surplus.push(index);
    return wait > 0 ? -1 : seconds;
  }

  private nextTurn(): number {
    const { period, turn } = this;
    this.turn = (turn + period - 1) % period;
    return (period - (turn % period)) % period;
  }
}
