// Inputs packed into bytes. As objects, an hour of them would take more than ten times the memory.
import { buildInput, FIELDS, type InputKind, type RecordedInput } from "./inputs.ts";

// Marked as pure, so that a game that keeps no traces ships none of this.
const KINDS = /* @__PURE__ */ Object.keys(FIELDS) as InputKind[];
const CODES = /* @__PURE__ */ new Map(/* @__PURE__ */ KINDS.map((kind, code) => [kind, code]));

// A value is a count: one of the constants, a tag with more to follow, or a place in the input log's table of texts.
const CONSTANTS = [undefined, null, false, true, 0];
const DOUBLE = 5;
const WHOLE = 6;
const LIST = 7;
const FIRST_TEXT = 8;

const MOST_TICKS_UNPACKED = 60;

const scratch = /* @__PURE__ */ new ArrayBuffer(8);
const double = /* @__PURE__ */ new Float64Array(scratch);
const doubleBytes = /* @__PURE__ */ new Uint8Array(scratch);

export class InputLog {
  private bytes = new Uint8Array(256);
  private used = 0;
  /** The latest inputs, while they are only ticks. Packing them together keeps that work out of most frames. */
  private readonly ticks: RecordedInput[] = [];
  private readonly texts: string[] = [];
  private places: Map<string, number> | undefined = undefined;
  private textLength = 0;

  constructor(inputs: Iterable<RecordedInput> = []) {
    for (const input of inputs) this.add(input);
  }

  /** Roughly the bytes that it takes. */
  get size(): number {
    this.packTicks();
    return this.bytes.length + this.textLength * 2 + this.texts.length * 24;
  }

  add(input: RecordedInput): void {
    if (input.kind === "tick" && this.ticks.length < MOST_TICKS_UNPACKED) this.ticks.push(input);
    else {
      this.packTicks();
      this.pack(input);
    }
  }

  private packTicks(): void {
    for (const tick of this.ticks) this.pack(tick);
    this.ticks.length = 0;
  }

  private pack(input: RecordedInput): void {
    this.putCount(CODES.get(input.kind)!);
    for (const field of FIELDS[input.kind]) this.put((input as Record<string, unknown>)[field]);
  }

  /** Gives back the room that was kept for more. */
  shrink(): this {
    this.packTicks();
    this.bytes = this.bytes.slice(0, this.used);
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
    const { bytes, texts } = this;
    let at = from;
    function count(): number {
      const byte = bytes[at++]!;
      return byte < 128 ? byte : byte - 128 + count() * 128;
    }
    function value(): unknown {
      const tag = count();
      if (tag >= FIRST_TEXT) return texts[tag - FIRST_TEXT];
      if (tag === WHOLE) return count();
      if (tag === LIST) return Array.from({ length: count() }, value);
      if (tag !== DOUBLE) return CONSTANTS[tag];
      for (let byte = 0; byte < 8; byte++) doubleBytes[byte] = bytes[at++]!;
      return double[0];
    }
    const inputs: RecordedInput[] = [];
    while (at < this.used && inputs.length < most) inputs.push(buildInput(KINDS[count()]!, value));
    return inputs;
  }

  private putByte(byte: number): void {
    if (this.used === this.bytes.length) {
      const larger = new Uint8Array(this.used * 2 + 16);
      larger.set(this.bytes);
      this.bytes = larger;
    }
    this.bytes[this.used++] = byte;
  }

  private putCount(count: number): void {
    this.putByte(count < 128 ? count : (count & 127) + 128);
    if (count >= 128) this.putCount(count >>> 7);
  }

  private placeOf(text: string): number {
    this.places ??= new Map(this.texts.map((each, place) => [each, place]));
    const known = this.places.get(text);
    if (known !== undefined) return known;
    this.places.set(text, this.texts.length);
    this.textLength += text.length;
    return this.texts.push(text) - 1;
  }

  private put(value: unknown): void {
    if (typeof value === "string") this.putCount(FIRST_TEXT + this.placeOf(value));
    else if (Array.isArray(value)) {
      this.putCount(LIST);
      this.putCount(value.length);
      for (const item of value) this.put(item);
    } else if (typeof value !== "number" || Object.is(value, 0)) {
      this.putCount(Math.max(0, CONSTANTS.indexOf(value as null)));
    } else if (value > 0 && value === value >>> 0) {
      this.putCount(WHOLE);
      this.putCount(value);
    } else {
      this.putCount(DOUBLE);
      double[0] = value;
      for (let byte = 0; byte < 8; byte++) this.putByte(doubleBytes[byte]!);
    }
  }
}
