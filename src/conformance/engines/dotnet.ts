// The .NET SDK's compiler and runtime, called directly. That needs no project file and no package source.
import { spawn } from "node:child_process";
import { existsSync, readdirSync, realpathSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { EngineError, findProgram } from "./engine.ts";

const REMEDY = "Install the .NET SDK, 8 or later, from https://dotnet.microsoft.com/download.";
const QUIET = { DOTNET_CLI_TELEMETRY_OPTOUT: "1", DOTNET_NOLOGO: "1", DOTNET_EnableDiagnostics: "0" };
const LONGEST_RUN_MS = 800_000;
const MOST_LINES_SHOWN = 12;

export const findDotnet = (): string => findProgram("STATEWOOD_DOTNET", ["dotnet"], REMEDY);

export interface Ran {
  status: number | null;
  stdout: string;
  stderr: string;
}

export function run(program: string, args: readonly string[], env: Record<string, string> = {}): Promise<Ran> {
  return new Promise((resolve, reject) => {
    const child = spawn(program, args, { env: { ...process.env, ...QUIET, ...env }, timeout: LONGEST_RUN_MS });
    const [stdout, stderr] = [child.stdout, child.stderr].map((stream) => {
      const chunks: string[] = [];
      stream.setEncoding("utf8").on("data", (chunk: string) => chunks.push(chunk));
      return chunks;
    });
    child.on("error", (error) => reject(new EngineError(`${program} did not start: ${error.message}`)));
    child.on("close", (status) => resolve({ status, stdout: stdout!.join(""), stderr: stderr!.join("") }));
  });
}

/** The folder of the latest SDK. */
export async function findSdk(): Promise<string> {
  const dotnet = findDotnet();
  const listed = (await run(dotnet, ["--list-sdks"])).stdout.trim().split(/\r?\n/).at(-1)!;
  const [, version, folder] = /^(\S+) \[(.+)\]$/.exec(listed) ?? [];
  if (version && existsSync(join(folder!, version, "ref", "netstandard.dll"))) return join(folder!, version);
  throw new EngineError(`${realpathSync(dotnet)} has no SDK, and so no C# compiler. ${REMEDY}`);
}

export interface Compiling {
  sources: readonly string[];
  /** An `.exe` is a program, which both .NET and Mono run. Anything else is a library. */
  output: string;
  /** More of the compiler's options. */
  options?: readonly string[];
  /** Compiles against this .NET's own libraries, in place of .NET Standard 2.0. */
  isModern?: boolean;
}

function modernReferences(sdk: string): string[] {
  const latestIn = (folder: string): string =>
    join(
      folder,
      readdirSync(folder)
        .sort((a, b) => a.localeCompare(b, "en", { numeric: true }))
        .at(-1)!,
    );
  const folder = latestIn(join(latestIn(join(dirname(dirname(sdk)), "packs", "Microsoft.NETCore.App.Ref")), "ref"));
  return readdirSync(folder).flatMap((name) => (name.endsWith(".dll") ? join(folder, name) : []));
}

/** As C# 9, with nullable types, and with warnings as errors. */
export async function compileCsharp(
  sdk: string,
  { sources, output, options = [], isModern }: Compiling,
): Promise<void> {
  const isProgram = output.endsWith(".exe");
  const references = isModern ? modernReferences(sdk) : [join(sdk, "ref", "netstandard.dll")];
  const lines = [
    ..."-nologo -nostdlib -langversion:9 -nullable:enable -warn:9999 -warnaserror -utf8output -deterministic".split(
      " ",
    ),
    `-target:${isProgram ? "exe" : "library"}`,
    `-out:"${output}"`,
    ...references.map((path) => `-r:"${path}"`),
    ...options,
    ...sources.map((path) => `"${path}"`),
  ];
  writeFileSync(`${output}.rsp`, lines.join("\n"));
  const compiler = join(sdk, "Roslyn", "bincore", "csc.dll");
  // Its own settings suit a server that compiles for hours.
  const brief = { DOTNET_TieredPGO: "0", DOTNET_gcServer: "0", DOTNET_gcConcurrent: "0", DOTNET_GCgen0size: "4000000" };
  const { status, stdout, stderr } = await run(findDotnet(), [compiler, "-noconfig", `@${output}.rsp`], brief);
  if (status !== 0)
    throw new EngineError(`the C# does not compile:\n${(stdout + stderr).split("\n", MOST_LINES_SHOWN).join("\n")}`);
  const framework = { name: "Microsoft.NETCore.App", version: "8.0.0" };
  const settings = { runtimeOptions: { framework, rollForward: "LatestMajor" } };
  if (isProgram) writeFileSync(output.replace(/exe$/, "runtimeconfig.json"), JSON.stringify(settings));
}
