// The manual's page and the samples, followed with the real command.
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { bundleCli } from "../../../scripts/bundle-cli.ts";
import { saveText } from "../../../src/cli/disk.ts";
import { sourcesIn } from "../../../src/conformance/engines/csharp.ts";
import { compileCsharp, findDotnet, findSdk, run } from "../../../src/conformance/engines/dotnet.ts";
import { follow, inFolder } from "./project.ts";

function filesOf(page: string): Map<string, string> {
  const blocks = readFileSync(page, "utf8").matchAll(/^```\w+ file=(.+)\n([\s\S]*?)^```/gm);
  return new Map(Array.from(blocks, ([, path, text]) => [path, text]));
}

const commandsIn = (text: string): string[] => text.match(/(?<=^ *statewood ).*/gm);

test("the page on csharp works as it is written", () =>
  inFolder(async (home) => {
    const [page, files, command] = [
      readFileSync("docs/csharp.md", "utf8"),
      filesOf("docs/csharp.md"),
      join(home, "cli.mjs"),
    ];
    const code = (each) => [...each].map((file) => file.join().replace(/\/\/.*/g, ""));
    expect(code(filesOf("docs/zh-CN/csharp.md"))).toEqual(code(files));
    files.set("ai/guard.statewood.json", filesOf("docs/game.md").get("guard.statewood.json"));
    for (const [path, text] of files) saveText(join(home, path), text);
    await bundleCli(command);
    follow(command, home, commandsIn(page).reverse());
    expect(follow(command, home, ["test ai --on csharp"])).toContain("1 scenario passed");

    // The blocks for Unity and Godot are only compiled.
    const output = join(home, "game.exe");
    const sources = [
      ...["Game", "Assets", "Godot"].map((name) => join(home, name)),
      join(import.meta.dirname, "engines"),
    ].flatMap(sourcesIn);
    await compileCsharp(await findSdk(), {
      sources,
      output,
      options: ["-define:UNITY_5_3_OR_NEWER;GODOT", "-nullable:disable"],
    });
    expect(await run(findDotnet(), [output])).toMatchObject({ stderr: "", stdout: /```output\n([^`]*)/.exec(page)[1] });
  }));

test("csharp's samples build with dotnet and no package source, and print their runs", () =>
  inFolder(async (home) => {
    const command = join(home, "cli.mjs");
    await bundleCli(command);
    cpSync("engines/csharp/samples", home, { recursive: true, filter: (path) => !/[\\/](bin|obj|Built)$/.test(path) });
    saveText(join(home, "nuget.config"), "<configuration><packageSources><clear /></packageSources></configuration>");
    const [building, ...importing] = commandsIn(readFileSync(join(home, "README.md"), "utf8"));
    async function play(sample: string, lines: string[]): Promise<string[]> {
      follow(command, join(home, sample), lines);
      const args = ["run", "--project", join(home, sample), "--disable-build-servers"];
      const { stdout, stderr } = await run(findDotnet(), args, {
        DOTNET_CLI_HOME: home,
        DOTNET_GENERATE_ASPNET_CERTIFICATE: "0",
      });
      expect(stderr, stdout).toBe("");
      return stdout.trimEnd().split(/\r?\n/);
    }

    const { steps } = JSON.parse(readFileSync("conformance/cases/soldier.statewood.json", "utf8")).scenarios[0];
    const soldier = (await play("soldier", [building])).filter((line) => !line.startsWith("enter"));
    expect(soldier.map((line) => line.trim().split(/ +/)[1])).toEqual(
      steps.slice(1).map((step) => step.expect.leaves[0]),
    );
    const { hp, orcHp, orcDist } = steps.at(-1).expect.blackboard;
    expect(soldier.at(-1)).toBe(`83  Patrol  hp ${hp}  orc hp ${orcHp}  orc at ${orcDist}`);
    const patrol = (await play("patrol", importing)).map((line) => line.replace(/^tick \d+: /, ""));
    expect(patrol).toEqual(["Patrol", "Chase", "Attack", "saved and restored in Attack", "Chase", "Patrol"]);
  }));
