import { describe, expect, test } from "vitest";
import { keepTrace, load } from "../../runtime/index.ts";
import { writeTrace } from "../../runtime/recording/trace-file.ts";
import { Dice } from "../../runtime/testing/dice.ts";
import { readTrace } from "./read.ts";

function trace() {
  const graph = {
    statewood: 1,
    blackboard: { 血量: { type: "number" } },
    host: { sees: { returns: "boolean" } },
    root: { id: "Root", children: [{ id: "巡逻", transitions: [{ to: "B", when: "sees()" }] }, { id: "B" }] },
  };
  const agent = load(graph, { host: { sees: () => false } }).spawn();
  const kept = keepTrace(agent);
  for (let tick = 1; tick <= 800; tick++) {
    agent.blackboard.血量 = [Number.NaN, -0, -Infinity, tick + 0.5][tick % 4];
    agent.tick(0.01);
  }
  return kept.write();
}

const TEXT = trace();

function outcome(source) {
  const { recording, damage } = readTrace(source);
  return [recording && [recording.start.tick, recording.end.tick], ...damage.map(({ code }) => code)];
}

function changed(change) {
  const value = JSON.parse(TEXT);
  change(value);
  return JSON.stringify(value);
}

test("a trace reads the same however it was saved", () => {
  const pretty = JSON.stringify(JSON.parse(TEXT), null, 2).replaceAll("\n", "\r\n");
  for (const source of [TEXT, `\uFEFF${pretty}`, `// from QA\n${TEXT}`, Buffer.from(`\uFEFF${TEXT}`, "utf16le")]) {
    const { recording, damage } = readTrace(source);
    expect([writeTrace(recording), damage]).toEqual([TEXT, []]);
  }
});

describe("a damaged trace shows what it can", () => {
  test("cut off, it ends at the last tick that is known to be whole", () => {
    expect(outcome(TEXT.slice(0, TEXT.indexOf("503.5")))).toEqual([[0, 501], "cut-off"]);
    expect(outcome(TEXT.slice(0, 80))).toEqual([undefined, "cut-off", "empty"]);
  });

  test("broken in the middle, it gives the longer part", () => {
    expect(outcome(TEXT.replace("103.5", "#?!"))).toEqual([[240, 800], "cut-off", "gap"]);
    expect(outcome(changed(({ pieces }) => (pieces[2].inputs[30] = ["tick", -1])))).toEqual([
      [0, 489],
      "bad-row",
      "gap",
    ]);
  });

  test("a first piece that cannot be read is not passed over in silence", () => {
    expect(outcome(changed(({ pieces }) => (pieces[0].time = "n/a")))).toEqual([[240, 800], "bad-input"]);
  });

  test("a keyframe that cannot be read is worked out from the inputs before it", () => {
    expect(outcome(changed(({ pieces }) => (pieces[1].snapshot.states = 3)))).toEqual([[0, 800], "bad-keyframe"]);
    expect(outcome(changed(({ pieces }) => delete pieces[0].snapshot))).toEqual([[240, 800], "bad-keyframe"]);
  });

  test("with no graph to run, or from a later version, it is refused", () => {
    expect(outcome(changed(({ graphs }) => delete graphs[0].graph.host))).toEqual([undefined, "bad-graph", "empty"]);
    expect(outcome(changed((value) => (value.statewoodTrace = 2)))).toEqual([undefined, "newer"]);
    expect(outcome("[".repeat(100_000))[0]).toBeUndefined();
  });

  test("no damage makes the reader throw", () => {
    const dice = new Dice(1);
    for (let round = 0; round < 60; round++) {
      const at = dice.between(0, round % 2 ? 1200 : TEXT.length);
      const text =
        TEXT.slice(0, at) + dice.pick(["", "null", "{}", '"', "]", "-1", "\n"]) + TEXT.slice(at + dice.between(1, 9));
      const { recording, damage } = readTrace(text);
      expect(recording !== undefined || damage.length > 0).toBe(true);
    }
  });
});
