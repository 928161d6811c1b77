// Inputs packed into bytes. As objects, an hour of them would take more than ten times the memory.
import { buildInput, FIELDS, type InputKind, type RecordedInput } from "./inputs.ts";

// Marked as pure, so that a game that keeps no traces ships none of this.
const KINDS = /* @__PURE__ */ Object.keys(FIELDS) as InputKind[];
const CODES = /* @__PURE__ */ new Map(/* @__PURE__ */ KINDS.map((kind, code) => [kind, code]));

// A value is a count: one of the constants, a tag with more to follow, or a place in the input log's table of texts.
const CONSTANTS = [undefined, null, false, true];
const DOUBLE = 4;
const WHOLE = 5;
const LIST = 6;
const VECTOR = 7;
const FIRST_TEXT = 8;

/** The most bytes that a value takes before its items: a tag, and a double or a count. */
const LONGEST_VALUE = 9;
/** Those of an `answer`. */
const MOST_FIELDS = 6;
const GUESSES = 32;

const TICK = /* @__PURE__ */ KINDS.indexOf("tick");
const SET = /* @__PURE__ */ KINDS.indexOf("set");
const ANSWER = /* @__PURE__ */ KINDS.indexOf("answer");

function isVector(value: unknown): value is number[] {
  if (!Array.isArray(value) || value.length !== 3) return false;
  return typeof value[0] === "number" && typeof value[1] === "number" && typeof value[2] === "number";
}

export class InputLog {
  private bytes: Uint8Array;
  private view: DataView;
  private used = 0;
  /** The `dt` of the latest inputs, while they are only ticks. Packing them together keeps that work out of most frames. */
  private readonly ticks: number[] = [];
  private readonly texts: string[] = [];
  private places: Map<string, number> | undefined = undefined;
  private textLength = 0;
  /** A tick mostly has the same texts in the same order as the last one, so their places are tried before the map. */
  private readonly guesses: number[] = Array(GUESSES).fill(0);
  private turn = 0;

  /** `room` is the bytes that it is likely to need. */
  constructor(inputs: Iterable<RecordedInput> = [], room = 256) {
    this.bytes = new Uint8Array(room);
    this.view = new DataView(this.bytes.buffer);
    for (const input of inputs) this.add(input);
  }

  /** Roughly the bytes that it takes. */
  get size(): number {
    return this.bytes.length + this.textLength * 2 + this.texts.length * 24;
  }

  add(input: RecordedInput): void {
    this.putKind(CODES.get(input.kind)!);
    for (const field of FIELDS[input.kind]) this.put((input as Record<string, unknown>)[field]);
  }

  // The three that a game makes in every tick, without an object to read by key. The order is that of FIELDS.

  addTick(dt: number, checksum: number | undefined): void {
    if (checksum === undefined) this.ticks.push(dt);
    else this.add({ kind: "tick", dt, checksum });
  }

  addSet(name: string, value: unknown, holder: string | undefined): void {
    this.putKind(SET);
    this.putText(name);
    this.put(value);
    this.putOptional(holder);
  }

  addAnswer(name: string, args: readonly unknown[], node: string, did: number, result: unknown, threw?: string): void {
    this.putKind(ANSWER);
    this.putText(name);
    this.putList(args);
    this.putText(node);
    this.putNumber(did);
    this.put(result);
    this.putOptional(threw);
  }

  /** Gives back the room that was kept for more. */
  shrink(): this {
    this.packTicks();
    this.resize(this.used);
    this.places = undefined;
    return this;
  }

  /** Where the next input will go, for a later `read` to start from. */
  get end(): number {
    this.packTicks();
    return this.used;
  }

  get first(): RecordedInput | undefined {
    return this.read(0, 1)[0];
  }

  read(from = 0, most = Infinity): RecordedInput[] {
    this.packTicks();
    const { bytes, view, texts } = this;
    let at = from;
    function count(): number {
      const byte = bytes[at++]!;
      return byte < 128 ? byte : byte - 128 + count() * 128;
    }
    function double(): number {
      at += 8;
      return view.getFloat64(at - 8, true);
    }
    function value(): unknown {
      const tag = count();
      if (tag >= FIRST_TEXT) return texts[tag - FIRST_TEXT];
      if (tag === WHOLE) return count();
      if (tag === LIST) return Array.from({ length: count() }, value);
      if (tag === VECTOR) return [double(), double(), double()];
      return tag === DOUBLE ? double() : CONSTANTS[tag];
    }
    const inputs: RecordedInput[] = [];
    while (at < this.used && inputs.length < most) inputs.push(buildInput(KINDS[count()]!, value));
    return inputs;
  }

  private resize(length: number): void {
    const bytes = new Uint8Array(length);
    bytes.set(this.bytes.subarray(0, this.used));
    this.bytes = bytes;
    this.view = new DataView(bytes.buffer);
  }

  /** For that many values, without the items of lists. */
  private makeRoom(values: number): void {
    const needed = this.used + values * LONGEST_VALUE;
    if (needed > this.bytes.length) this.resize(needed * 2);
  }

  private packTicks(): void {
    const { ticks } = this;
    this.makeRoom(2 * ticks.length);
    for (let at = 0; at < ticks.length; at++) {
      this.bytes[this.used++] = TICK;
      this.putNumber(ticks[at]!);
      this.bytes[this.used++] = 0;
      this.turn = 0;
    }
    while (ticks.length > 0) ticks.pop();
  }

  private putKind(code: number): void {
    if (this.ticks.length > 0) this.packTicks();
    if (code === TICK) this.turn = 0;
    this.makeRoom(MOST_FIELDS + 1);
    this.bytes[this.used++] = code;
  }

  private putCount(count: number): void {
    let rest = count;
    for (; rest >= 128; rest >>>= 7) this.bytes[this.used++] = (rest & 127) + 128;
    this.bytes[this.used++] = rest;
  }

  private placeOf(text: string): number {
    this.places ??= new Map(this.texts.map((each, place) => [each, place]));
    const known = this.places.get(text);
    if (known !== undefined) return known;
    this.places.set(text, this.texts.length);
    this.textLength += text.length;
    return this.texts.push(text) - 1;
  }

  private putText(text: string): void {
    const turn = this.turn++ % GUESSES;
    let place = this.guesses[turn]!;
    if (this.texts[place] !== text) this.guesses[turn] = place = this.placeOf(text);
    this.putCount(FIRST_TEXT + place);
  }

  private putOptional(text: string | undefined): void {
    if (text === undefined) this.bytes[this.used++] = 0;
    else this.putText(text);
  }

  private putNumber(value: number): void {
    const { bytes, used } = this;
    if (value === value >>> 0 && 1 / value > 0) {
      bytes[this.used++] = WHOLE;
      this.putCount(value);
    } else {
      bytes[used] = DOUBLE;
      this.view.setFloat64(used + 1, value, true);
      this.used = used + 9;
    }
  }

  /** Apart from other lists, so that a JIT compiler reads its numbers without a box for each. */
  private putVector(vector: readonly number[]): void {
    this.makeRoom(MOST_FIELDS + 3);
    const { view, used } = this;
    this.bytes[used] = VECTOR;
    for (let axis = 0; axis < 3; axis++) view.setFloat64(used + 1 + 8 * axis, vector[axis]!, true);
    this.used = used + 25;
  }

  private putList(list: readonly unknown[]): void {
    const { length } = list;
    this.bytes[this.used++] = LIST;
    this.putCount(length);
    for (let at = 0; at < length; at++) {
      this.makeRoom(MOST_FIELDS + 1);
      const item = list[at];
      if (typeof item === "number") this.putNumber(item);
      else this.put(item);
    }
  }

  private put(value: unknown): void {
    if (typeof value === "number") this.putNumber(value);
    else if (typeof value === "string") this.putText(value);
    else if (isVector(value)) this.putVector(value);
    else if (Array.isArray(value)) this.putList(value);
    else this.bytes[this.used++] = value === null ? 1 : value === false ? 2 : value === true ? 3 : 0;
  }
}
