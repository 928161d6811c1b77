// The ways that a state's children can run, each of which stands for a setting of four keys.

import type { Changes } from "../analysis/editing/records.ts";
import type { State } from "../compiler/graph/types.ts";

type ModeKeys = Pick<State, "select" | "next" | "reactive" | "parallel">;

export const CHILDREN_MODES = {
  arrows: { next: "stay" },
  priority: {},
  interrupting: { reactive: true },
  turn: { next: "cycle" },
  order: { next: "sequence" },
  random: { select: "random" },
  score: { select: "utility" },
  together: { parallel: true },
} satisfies Record<string, ModeKeys>;

export type ChildrenMode = keyof typeof CHILDREN_MODES;

const KEYS = ["select", "next", "reactive", "parallel"] as const;

/** The modes whose keys a state has. There are several for a mix, such as by score and interrupting. */
export function childrenModes(state: State): ChildrenMode[] {
  const modes = Object.entries<ModeKeys>(CHILDREN_MODES)
    .filter(([, keys]) => KEYS.some((key) => keys[key] !== undefined && keys[key] === state[key]))
    .map(([mode]) => mode as ChildrenMode);
  return modes.length > 0 ? modes : ["priority"];
}

export function modeChanges(mode: ChildrenMode): Changes<State> {
  return { ...Object.fromEntries(KEYS.map((key) => [key, undefined])), ...CHILDREN_MODES[mode] };
}
