// Builds a folder as `statewood build` does, into a zip.

import { strToU8, zipSync } from "fflate";
import { buildGraph, buildLibrary, nameGraphs } from "../../../build/build.ts";
import { gather, LIBRARY, manifestName, writeManifest } from "../../../build/manifest.ts";
import { TARGETS } from "../../../build/registry.ts";
import type { Failure } from "../../../build/status.ts";
import type { BuildOptions, Files } from "../../../build/target.ts";
import { messageOf } from "../../../common/errors.ts";
import { resolveLink } from "../../../compiler/graph/paths.ts";
import type { Graph } from "../../../compiler/graph/types.ts";

/** Each target's library, which Vite writes in. */
declare const ENGINE_LIBRARIES: Record<string, [path: string, text: string][]>;

export interface ZipRequest extends BuildOptions {
  target: string;
  /** A file that cannot be read has no graph. */
  graphs: Map<string, Graph | undefined>;
}

export interface ZipResult {
  built: number;
  failures: Failure[];
  /** Absent if no graph was built. */
  bytes?: Uint8Array;
}

export type ZipReport = ZipResult | { index: number; total: number };

async function zip({ target: name, graphs, ...options }: ZipRequest): Promise<ZipResult> {
  const target = await TARGETS.find((each) => each.name === name)!.load();
  const results = new Map<string, Files | undefined>();
  results.set(LIBRARY, buildLibrary(new Map(ENGINE_LIBRARIES[name]), target, options));
  const failures: Failure[] = [];
  for (const [path, identifier] of nameGraphs([...graphs.keys()].sort(), target)) {
    self.postMessage({ index: results.size, total: graphs.size } satisfies ZipReport);
    const graph = graphs.get(path);
    const links = (link: string): Graph | undefined => graphs.get(resolveLink(path, link));
    const result = graph && buildGraph({ path, graph, links }, identifier, target, options);
    results.set(path, result?.files);
    if (!result?.files) failures.push({ path, cause: result?.failure });
  }
  const { files, entries, blocked } = gather(results);
  for (const [path, cause] of blocked) failures.push({ path, cause });
  const built = new Set(entries.map(({ source }) => source).filter((source) => source !== LIBRARY)).size;
  if (built === 0) return { built, failures };
  files.set(manifestName(name), writeManifest(entries));
  return {
    built,
    failures,
    bytes: zipSync(Object.fromEntries(Array.from(files, ([path, text]) => [path, strToU8(text)]))),
  };
}

self.onmessage = async ({ data }: MessageEvent<ZipRequest>): Promise<void> => {
  self.postMessage(await zip(data).catch((error) => ({ built: 0, failures: [{ cause: messageOf(error) }] })));
};
