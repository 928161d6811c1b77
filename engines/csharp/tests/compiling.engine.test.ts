// That the output compiles cleanly, for .NET and against declarations of Unity and Godot, whatever a graph's names are.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { compile } from "../../../src/compiler/plan/compile.ts";
import { OWN_NAMES } from "../../../src/compiler/printers/csharp/surface.ts";
import { sourcesIn } from "../../../src/conformance/engines/csharp.ts";
import { compileCsharp, findSdk } from "../../../src/conformance/engines/dotnet.ts";
import { build, graphsAt, inFolder } from "./project.ts";

const TEXT = 'a "quote" \\ </summary> */ \u2028 \u0085 \u202e \ud800 \0 {0}\n#error\r\nend';
const ARCHER = graphsAt("engines/csharp/tests/ai/archer.statewood.json");

/** Each name as every sort of thing that a graph can name. */
function awkward() {
  const lower = (name) => name[0].toLowerCase() + name.slice(1);
  const wanted = [
    ...OWN_NAMES.map(lower),
    "hp",
    "HP",
    "Hp",
    "h_p",
    "生命",
    "awkward",
    "baseCode",
    "tables",
    "more",
    "iFoe",
    "x".repeat(2000),
  ];
  const isFree = (graph) => compile({ statewood: 2, root: { id: "Root" }, ...graph }).plan;
  const names = [...new Set(wanted)].filter((name) => isFree({ blackboard: { [name]: { type: "number" } } }));
  const few = names.filter((_, at) => at % 9 === 0 || at > names.length - 12);
  const each = (among, make) => Object.fromEntries(among.map((name) => [name, make(name)]));
  const ids = [...few, "1st", "a b", "a-b", "😀", "value__"];
  return {
    "awkward.statewood.json": {
      statewood: 2,
      note: TEXT,
      blackboard: each(names, () => ({ type: "number", const: true, note: TEXT })),
      events: { "a.b": { payload: each(few, () => "number") }, "a b": {} },
      root: {
        id: "Root",
        children: ids.map((id) => ({ id, note: TEXT, cooldown: 1, enter: `log(${JSON.stringify('"*/ \u2028')})` })),
      },
    },
    "system.statewood.json": {
      statewood: 2,
      types: { Host: { fields: each([...few, "iHost_"], () => "number") }, State: { fields: {} } },
      owner: "Host",
      host: { ...each(few, () => ({ returns: "task" })), iHost: { params: each([...few, "task"], () => "Host[]") } },
      root: {
        id: "Root",
        children: few.map((name, at) => ({ id: `S${at}`, task: `${name}()`, finishWhen: `self.${name} > 0` })),
      },
    },
    "状态.statewood.json": {
      statewood: 1,
      variants: each(["Base", "base", "Variant", "1"], () => ({})),
      root: { id: "状态", children: [{ id: "巡逻" }] },
    },
  };
}

test("csharp's library passes the SDK's analysers, and its components compile against Unity's declarations", () =>
  inFolder(async (folder) => {
    const sdk = await findSdk();
    const analysers = join(sdk, "Sdks", "Microsoft.NET.Sdk", "analyzers");
    const rules = join(
      analysers,
      "build",
      "config",
      `analysislevel_${Number.parseInt(sdk.split(/[\\/]/).at(-1), 10)}_minimum.globalconfig`,
    );
    build(folder, { ...ARCHER, ...awkward() }, { namespace: "Game.System.event" });
    const options = [
      "-define:UNITY_5_3_OR_NEWER;UNITY_EDITOR;GODOT",
      `-doc:"${join(folder, "game.xml")}"`,
      ...["", "CSharp."].map(
        (part) => `-analyzer:"${join(analysers, `Microsoft.CodeAnalysis.${part}NetAnalyzers.dll`)}"`,
      ),
      `-analyzerconfig:"${rules}"`,
    ];
    const sources = [...sourcesIn(folder), ...sourcesIn(join(import.meta.dirname, "engines"))];
    await compileCsharp(sdk, { sources, output: join(folder, "game.dll"), options });
    expect(readFileSync(join(folder, "game.xml"), "utf8")).toMatch(
      /Archer\.Range">\s*<summary>\s*How far an arrow flies\./,
    );
  }));

test("csharp's release of the examples compiles beside a game's own Task and Node, with no graph and no socket", () =>
  inFolder(async (folder) => {
    const paths = readdirSync("public/examples").filter((name) => name.endsWith(".statewood.json"));
    build(folder, graphsAt(...paths.map((name) => `public/examples/${name}`)), { release: true });
    const game =
      'class Game { void Play(Statewood.Agent agent) { using var live = new Statewood.LiveLink("Game"); live.Add(agent, "a"); } }';
    const namesakes = "Action Exception Key Math Node Task Type Vector".replace(/\w+/g, "class $& { }");
    writeFileSync(join(folder, "Game.cs"), `${game} ${namesakes}`);
    await compileCsharp(await findSdk(), { sources: sourcesIn(folder), output: join(folder, "game.dll") });
    const assembly = readFileSync(join(folder, "game.dll"));
    expect([
      assembly.includes("DungeonGuard"),
      assembly.includes("WebSocket"),
      assembly.includes('"root":', "utf16le"),
    ]).toEqual([true, false, false]);
  }));
