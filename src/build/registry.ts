// The one list of what graphs can be built for. Each target is fetched when a build first needs it.

import type { Target } from "./target.ts";

export interface TargetEntry {
  /** For `--for`. */
  name: string;
  title: string;
  /** The folder of this repository that holds the engine's library, all of it text. The package ships a copy. */
  library?: string;
  /** Likewise for what `statewood test --on` plays scenarios with. */
  runner?: string;
  /** The editor asks for the `namespace` option. */
  hasNamespace?: boolean;
  load(): Promise<Target>;
}

export const TARGETS: readonly TargetEntry[] = [
  { name: "json", title: "JSON", load: async () => (await import("./targets/json.ts")).json },
  { name: "js", title: "JavaScript", load: async () => (await import("./targets/javascript.ts")).javascript },
  {
    name: "godot",
    title: "Godot",
    library: "engines/godot/statewood",
    runner: "engines/godot/runner",
    load: async () => (await import("./targets/godot/target.ts")).godot,
  },
  {
    name: "csharp",
    title: "C# (Unity, .NET)",
    library: "engines/csharp/library",
    runner: "engines/csharp/runner",
    hasNamespace: true,
    load: async () => (await import("./targets/csharp.ts")).csharp,
  },
];

export const isNamespace = (text: string): boolean => /^[\p{L}_][\p{L}\d_]*(\.[\p{L}_][\p{L}\d_]*)*$/u.test(text);
