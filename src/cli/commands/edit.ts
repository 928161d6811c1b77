import { spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { type Command, InvalidArgumentError } from "commander";
import { USUAL_PORT } from "../../live/protocol.ts";
import { canonical, isFile } from "../disk.ts";
import { type EncodingOption, encodingOption } from "../options.ts";
import { describeError, errorCode, print, Refusal, tell } from "../output.ts";
import { withoutStrayQuote } from "../paths.ts";
import { Folder } from "../server/folder.ts";
import { type EditorServer, startServer } from "../server/server.ts";

const OTHER_PORTS_TRIED = 20;

interface EditOptions extends EncodingOption {
  port?: number;
  open: boolean;
}

function parsePort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65535) return Number(text);
  throw new InvalidArgumentError("A port is a whole number from 0 to 65535.");
}

function folderAt(path: string, encoding: string | undefined): Folder {
  try {
    const real = canonical(path);
    return isFile(real)
      ? new Folder(dirname(real), { start: basename(real), encoding })
      : new Folder(real, { encoding });
  } catch (error) {
    throw new Refusal(`cannot open ${path}: ${describeError(error)}.`);
  }
}

async function listen(site: string, folder: Folder, asked: number | undefined): Promise<EditorServer> {
  for (let port = asked ?? USUAL_PORT; ; port++) {
    try {
      const server = await startServer(site, folder, port);
      if (port !== (asked ?? USUAL_PORT)) tell([`Port ${USUAL_PORT} is taken, so this editor is on ${port}.`]);
      return server;
    } catch (error) {
      const isTaken = errorCode(error) === "EADDRINUSE";
      if (isTaken && asked === undefined && port < USUAL_PORT + OTHER_PORTS_TRIED) continue;
      const cause = isTaken ? "it is already in use by another program" : describeError(error);
      throw new Refusal(`cannot listen on port ${port}: ${cause}. Choose another with --port.`);
    }
  }
}

function openBrowser(url: string): void {
  const opener = process.platform === "win32" ? "explorer" : process.platform === "darwin" ? "open" : "xdg-open";
  // With no browser to start, the printed address is enough.
  spawn(opener, [url], { stdio: "ignore", detached: true })
    .on("error", () => {})
    .unref();
}

async function edit(given: string, { port, open, encoding }: EditOptions): Promise<void> {
  const path = withoutStrayQuote(given);
  const folder = folderAt(path, encoding);
  const site = fileURLToPath(new URL("editor", import.meta.url));
  if (!isFile(join(site, "index.html"))) throw new Refusal(`there is no built editor in ${site}. Run "npm run build".`);
  const { url } = await listen(site, folder, port);
  await print([`Editing ${resolve(path)}`, `Open ${url} in a browser. Ctrl+C stops the server.`]);
  if (open && process.stdout.isTTY) openBrowser(url);
}

/** Spells out `edit` where it was left out. A bare word that names no file is left to be a misspelt command. */
export function withEditCommand(program: Command, args: readonly string[]): string[] {
  const [first = "."] = args;
  const isCommand = first === "help" || program.commands.some((command) => command.name() === first);
  const isForEdit = /^--(port|no-open|encoding)|[./\\]/.test(first) || existsSync(first);
  return !isCommand && isForEdit ? ["edit", ...args] : [...args];
}

export function addEditCommand(program: Command): void {
  program
    .command("edit")
    .description("serve the editor over a folder of graphs (the default command)")
    .argument("[path]", "a folder, or a graph file to start on", ".")
    .option("--port <n>", `the port, or 0 for any (default: the first free one from ${USUAL_PORT})`, parsePort)
    .option("--no-open", "do not open a browser")
    .addOption(encodingOption())
    .action(edit);
}
