// What only C# has: its interfaces, tasks, threads and costs. The checks themselves are in `checks`.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { divergencesIn } from "../../../src/analysis/replay/player.ts";
import { sourcesIn } from "../../../src/conformance/engines/csharp.ts";
import { compileCsharp, findDotnet, findSdk, run } from "../../../src/conformance/engines/dotnet.ts";
import { readTrace } from "../../../src/formats/trace/read.ts";
import { load } from "../../../src/runtime/index.ts";
import { Dice } from "../../../src/runtime/testing/dice.ts";
import { build, findMono, graphsAt, inFolder } from "./project.ts";

const GRAPHS = graphsAt(
  "engines/csharp/tests/ai/archer.statewood.json",
  "engines/csharp/samples/soldier/ai/soldier.statewood.json",
);
const CHECKS = sourcesIn(join(import.meta.dirname, "checks"));

function hardNumbers() {
  const [dice, bits] = [new Dice(1), new DataView(new ArrayBuffer(8))];
  const anyBits = () => {
    for (const at of [0, 4]) bits.setUint32(at, dice.between(0, 2 ** 32 - 1));
    return bits.getFloat64(0);
  };
  const edges = [
    "5e-324",
    "2.4703282292062328e-324",
    "2.2250738585072011e-308",
    "1.7976931348623157e308",
    "9007199254740993",
  ];
  const others = [
    "1e21",
    "1e23",
    "1e-7",
    "0.000001",
    "123456789012345678901",
    `9007199254740993.${"0".repeat(900)}1`,
    "1e999",
  ];
  const numbers = [
    ...Array.from({ length: 1500 }, anyBits).filter(Number.isFinite),
    ...Array.from({ length: 1500 }, () => dice.between(1, 99_999) / dice.pick([60, 1000, 7, 1e9])),
    ...Array.from({ length: 300 }, (_, at) => 2 ** (7 * at - 1074)),
  ];
  return [...edges, ...others, ...numbers.map(String)].map((text) => {
    bits.setFloat64(0, Number(text));
    return `${bits.getBigUint64(0).toString(16)} ${text} ${Number(text)}\n`;
  });
}

test("csharp passes its own checks on .NET and on Mono, and JavaScript opens its trace and its save", () =>
  inFolder(async (folder) => {
    build(
      folder,
      { ...GRAPHS, "older.statewood.json": { statewood: 1, root: { id: "Root" } } },
      { namespace: "My.Game" },
    );
    const older = join(folder, "Older.cs");
    writeFileSync(older, readFileSync(older, "utf8").replace("base(1,", "base(0,"));
    writeFileSync(join(folder, "numbers.txt"), hardNumbers().join(""));
    const output = join(folder, "checks.exe");
    await compileCsharp(await findSdk(), {
      sources: [...sourcesIn(folder), ...CHECKS],
      output,
      options: ["-optimize"],
    });
    const names = CHECKS.filter((path) => !path.endsWith("Program.cs")).flatMap(
      (path) => readFileSync(path, "utf8").match(/(?<=public static void )\w+/g) ?? [],
    );
    for (const program of [findDotnet(), findMono()]) {
      const { stdout, stderr } = await run(program, [output, folder]);
      expect.soft(stdout.replace(/^ok .*\r?\n/gm, "") + stderr, program).toBe("");
      expect(stdout.match(/(?<=^(ok|failed) )\w+/gm).sort()).toEqual(names.sort());

      const { members, damage } = readTrace(readFileSync(join(folder, "squad.trace.json"), "utf8"));
      expect([damage, members.map(({ recording }) => divergencesIn(recording))]).toEqual([[], [[], [], []]]);
      const seconds = members.map(({ recording: { start, end } }) => end.time - start.time);
      expect(seconds.filter((each) => each < 30 || each > 80)).toEqual([]);
      const saved = readFileSync(join(folder, "saved.json"), "utf8");
      const archer = load(GRAPHS["archer.statewood.json"], { previews: true }).restore(saved, {
        restoreRef: (name) => ({ name }),
      });
      expect([archer.mismatches, archer.ticks, archer.blackboard.hate[0][0]]).toEqual([[], 1000, { name: "foe 0" }]);
    }
  }));
