import fc from "fast-check";
import { expect, test } from "vitest";
import { InputLog } from "./input-log.ts";
import { FIELDS } from "./inputs.ts";

const scalar = fc.oneof(fc.double(), fc.nat(2 ** 33), fc.string(), fc.constantFrom(null, true, false, 0, -0));
const vector = fc.tuple(fc.double(), fc.double(), fc.double());
const value = fc.oneof(scalar, vector, fc.array(fc.oneof(scalar, vector)));

test("gives back what was added, whichever way and however little room it had", () => {
  const fields = { name: fc.string(), args: fc.array(value), node: fc.string(), did: fc.nat(), result: value };
  const answer = fc.record({ kind: fc.constant("answer"), ...fields, threw: fc.string() });
  const property = fc.property(fc.array(answer), fc.nat(80), (inputs, room) => {
    const log = new InputLog([], room);
    for (const input of inputs) {
      log.addAnswer(...FIELDS.answer.map((field) => input[field]));
      log.add(input);
      log.addSet(input.name, input.result, undefined);
      log.addTick(0.1, input.did);
      log.addTick(0.2, undefined);
    }
    expect(log.shrink().read()).toEqual(
      inputs.flatMap((input) => [
        input,
        input,
        { kind: "set", name: input.name, value: input.result },
        { kind: "tick", dt: 0.1, checksum: input.did },
        { kind: "tick", dt: 0.2 },
      ]),
    );
  });
  fc.assert(property, { seed: 1 });
});
