// A reader's folder with the built package installed, in which a page's blocks are run.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { expect } from "vitest";
import { serve } from "../../../src/cli/testing/serve.ts";
import { USUAL_PORT } from "../../../src/live/protocol.ts";
import type { Block } from "./blocks.ts";

const PACKAGE = resolve(process.env.STATEWOOD_PACKAGE ?? ".");
const COMMAND = join(PACKAGE, "dist/cli.js");
const TSC = resolve("node_modules/typescript/bin/tsc");
const TSC_FLAGS = "--strict --skipLibCheck --module nodenext --target es2022 --types node".split(" ");
const VITE = resolve("node_modules/vite/bin/vite.js");
const NEXT_BLOCK = "--- next block ---";

export class Reader {
  readonly folder = mkdtempSync(join(tmpdir(), "statewood-"));
  #programs = 0;

  constructor() {
    if (!existsSync(COMMAND)) throw new Error(`There is no ${COMMAND}. Run "npm run build".`);
    cpSync("scripts/docs/samples", this.folder, { recursive: true });
    this.save("package.json", '{ "type": "module" }');
    mkdirSync(join(this.folder, "node_modules"));
    const installed = { statewood: PACKAGE, "@types": resolve("node_modules/@types") };
    for (const [name, path] of Object.entries(installed))
      symlinkSync(path, join(this.folder, "node_modules", name), "junction");
  }

  save(name: string, text: string): void {
    mkdirSync(dirname(join(this.folder, name)), { recursive: true });
    writeFileSync(join(this.folder, name), text);
  }

  close(): void {
    rmSync(this.folder, { recursive: true });
  }

  async #node(args: string[], expectedStatus = 0): Promise<{ stdout: string; stderr: string }> {
    const env = { ...process.env, NODE_ENV: "development", NO_COLOR: "1", FORCE_COLOR: undefined };
    const child = spawn(process.execPath, args, { cwd: this.folder, env, timeout: 50_000 });
    const printed = { stdout: "", stderr: "" };
    for (const stream of ["stdout", "stderr"])
      child[stream].setEncoding("utf8").on("data", (text) => (printed[stream] += text));
    const [status] = await once(child, "close");
    expect(status, `${args.join(" ")}\n${printed.stdout}${printed.stderr}`).toBe(expectedStatus);
    return printed;
  }

  /** On a port of its own, since the usual one may be somebody's editor. */
  #serve(args: string[]) {
    return serve(COMMAND, [...args, "--no-open", "--port", "0"], this.folder);
  }

  /** Runs a line that starts with `statewood`, and gives its standard error and then its output. */
  async command(line: string, expectedStatus = 0): Promise<string> {
    const [name, ...args] = line.replace(/^npx | *#.*/g, "").split(/ +/);
    expect(name, "a block of other commands needs a reason for not being run").toBe("statewood");
    if (args.length > 0 && args[0] !== "edit") {
      const { stdout, stderr } = await this.#node([COMMAND, ...args], expectedStatus);
      return stderr + stdout;
    }
    const server = await this.#serve(args);
    try {
      expect(await (await fetch(server.url)).text()).toContain("<title>statewood");
    } finally {
      await server.kill();
    }
    return "";
  }

  /** Runs blocks as one module, and compares what each prints with what the page shows. */
  async program(blocks: Block[]): Promise<void> {
    const [{ language, marks, file }] = blocks;
    let source = blocks.map(({ text }) => text).join(`\n;console.log("${NEXT_BLOCK}");\n`);
    const server = source.includes("statewood/live") ? await this.#serve([]) : undefined;
    try {
      if (server) {
        expect(source, "it names the port, for the test to replace").toContain(`port: ${USUAL_PORT}`);
        source = source.replaceAll(`port: ${USUAL_PORT}`, `port: ${new URL(server.url).port}`);
      }
      const name = file ?? `program-${++this.#programs}.${language}`;
      let runnable = name.replace(/\.ts$/, ".js");
      this.save(name, source);
      if (language === "ts") await this.#node([TSC, ...TSC_FLAGS, name]);
      if (marks.includes("vite")) {
        await this.#node([VITE, "build", "--ssr", runnable]);
        runnable = join("dist", runnable);
      }
      const printed = (await this.#node([runnable])).stdout.split(NEXT_BLOCK);
      expect(printed).toHaveLength(blocks.length);
      for (const [index, { text, output = "" }] of blocks.entries()) expect(printed[index].trim(), text).toBe(output);
    } finally {
      await server?.kill();
    }
  }
}
