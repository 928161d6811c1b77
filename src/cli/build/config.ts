// statewood.config.json: what to build from a folder, and where to.

import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import {
  findNodeAtLocation,
  getNodeValue,
  type JSONPath,
  type ParseError,
  parseTree,
  printParseErrorCode,
} from "jsonc-parser";
import { isNamespace, TARGETS } from "../../build/registry.ts";
import { CONFIG_FILE } from "../../build/status.ts";
import type { BuildOptions } from "../../build/target.ts";
import { nearest } from "../../compiler/graph/nearest.ts";
import { isRecord } from "../../compiler/graph/values.ts";
import { decodeUnlessUtf8 } from "../../formats/statewood/decode.ts";
import { Unreadable } from "../../formats/statewood/problems.ts";
import { canonical, readBytes, realPath } from "../disk.ts";
import { Refusal } from "../output.ts";
import { pathWithin } from "../paths.ts";

export interface Output extends BuildOptions {
  for: string;
  /** From the working folder. */
  out: string;
}

export const NAMESPACE_ADVICE = "names with dots between them, such as MyGame.AI";
export const CONFIG_EXAMPLE = '{ "build": [{ "for": "js", "out": "built" }] }';

type Refuse = (path: JSONPath, cause: string) => never;

function choices(found: string, known: readonly string[]): string {
  const near = nearest(found, known);
  return near === undefined ? `Use one of: ${known.join(", ")}.` : `Did you mean "${near}"?`;
}

function checkKeys(value: object, known: readonly string[], at: JSONPath, refuse: Refuse): void {
  for (const key of Object.keys(value))
    if (!known.includes(key)) refuse([...at, key], `unknown key "${key}". ${choices(key, known)}`);
}

/** The folder's git repository, or else the folder. A file that came with a download can write nowhere else. */
function boundsOf(folder: string): string {
  for (let at = canonical(folder); ; at = dirname(at)) {
    if (existsSync(join(at, ".git"))) return at;
    if (dirname(at) === at) return canonical(folder);
  }
}

function outputOf(entry: unknown, at: JSONPath, folder: string, refuse: Refuse): Output {
  if (!isRecord(entry)) return refuse(at, `each build is an object, as in ${CONFIG_EXAMPLE}.`);
  checkKeys(entry, ["for", "out", "release", "namespace"], at, refuse);
  const { for: name, out, release, namespace } = entry;
  const names = TARGETS.map((target) => target.name);
  if (typeof name !== "string" || !names.includes(name))
    return refuse([...at, "for"], `"for" has to name what to build for. ${choices(String(name ?? ""), names)}`);
  if (typeof out !== "string" || out.trim() === "" || /\p{Cc}/u.test(out))
    return refuse([...at, "out"], '"out" has to be the folder to write to, with / between its names.');
  if (release !== undefined && typeof release !== "boolean")
    return refuse([...at, "release"], '"release" has to be true or false, without quotes.');
  if (namespace !== undefined && !(typeof namespace === "string" && isNamespace(namespace)))
    return refuse([...at, "namespace"], `"namespace" has to be ${NAMESPACE_ADVICE}.`);
  const real = realPath(resolve(canonical(folder), out.replaceAll("\\", "/")));
  const bounds = boundsOf(folder);
  const way = real && pathWithin(bounds, real);
  if (way === undefined || /(^|\/)\.git(\/|$)/i.test(way)) {
    const rule = `"out" has to be inside ${bounds}: this folder or, if it is in one, its git repository`;
    return refuse([...at, "out"], `${rule}. To write elsewhere, run statewood build with --for and -o.`);
  }
  return { for: name, out: real!, release, namespace };
}

function textOf(path: string, encoding: string | undefined): string {
  try {
    return decodeUnlessUtf8(readBytes(path), encoding);
  } catch (error) {
    throw error instanceof Unreadable ? new Refusal(`${path}: ${error.message}`) : error;
  }
}

/** Nothing if the folder has no such file. Throws a `Refusal` that gives the place of a mistake. */
export function readConfig(folder: string, encoding?: string): Output[] | undefined {
  const path = join(folder, CONFIG_FILE);
  if (!existsSync(path)) return undefined;
  const text = textOf(path, encoding);
  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, { allowTrailingComma: true });
  const refuseAt = (offset: number, cause: string): never => {
    const lines = text.slice(0, offset).split(/\r\n?|\n/);
    throw new Refusal(`${path}:${lines.length}:${lines.at(-1)!.length + 1}: ${cause}`);
  };
  for (const { error, offset } of errors) {
    const cause = printParseErrorCode(error).replace(/\B[A-Z]/g, " $&");
    refuseAt(offset, `this is not JSON (${cause.toLowerCase()}). Write it like ${CONFIG_EXAMPLE}, with / in paths.`);
  }
  const nodeAt = (at: JSONPath): { offset: number } => findNodeAtLocation(tree!, at) ?? nodeAt(at.slice(0, -1));
  const refuse: Refuse = (at, cause) => refuseAt(nodeAt(at).offset, cause);
  const config: unknown = getNodeValue(tree!);
  if (!isRecord(config)) return refuse([], `the file has to be an object, such as ${CONFIG_EXAMPLE}.`);
  checkKeys(config, ["build", "$schema"], [], refuse);
  const { build = [] } = config;
  if (!Array.isArray(build)) return refuse(["build"], `"build" has to be a list, as in ${CONFIG_EXAMPLE}.`);
  const outputs = build.map((entry, index) => outputOf(entry, ["build", index], folder, refuse));
  outputs.forEach((output, index) => {
    if (outputs.findIndex((other) => other.for === output.for && other.out === output.out) < index)
      refuse(["build", index, "out"], `an earlier build for ${output.for} has the same "out". Give each its own.`);
  });
  return outputs;
}
