import { spawn } from "node:child_process";
import { once } from "node:events";

/** Runs the command until it has printed its address. `kill` ends it without warning. */
export async function serve(command: string, args: string[], cwd?: string) {
  const child = spawn(process.execPath, [command, ...args], { cwd, stdio: ["ignore", "pipe", "pipe"] });
  const closed = once(child, "close");
  let output = "";
  const url = await new Promise<string>((resolve, reject) => {
    for (const stream of [child.stdout, child.stderr]) {
      stream.on("data", (text) => {
        output += text;
        const address = /http:\S+\//.exec(output);
        if (address) resolve(address[0]);
      });
    }
    closed.then(() => reject(new Error(output)));
  });
  const kill = async () => {
    child.kill("SIGKILL");
    await closed;
  };
  return { url, kill };
}
