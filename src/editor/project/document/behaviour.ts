import { useRef } from "react";
import type { Graph } from "../../../compiler/graph/types.ts";
import { own } from "../../../compiler/graph/values.ts";
import { useDocument } from "./store.ts";

function sameEntries<T>(
  a: Record<string, T>,
  b: Record<string, T>,
  same: (a: T, b: T, key: string) => boolean,
): boolean {
  return Object.keys({ ...a, ...b }).every(
    (key) => own(a, key) === own(b, key) || same(own(a, key)!, own(b, key)!, key),
  );
}

/** Whether two versions of a file differ in nothing but layout, so that there is nothing new to check or run. */
export function differsOnlyInLayout(a: Graph | undefined, b: Graph | undefined): boolean {
  if (!a || !b) return false;
  return sameEntries<unknown>({ ...a }, { ...b }, (_a, _b, key) =>
    key === "graphs" ? sameEntries(a.graphs ?? {}, b.graphs ?? {}, differsOnlyInLayout) : key === "layout",
  );
}

/** The file, or the displayed graph, for a panel that draws no layout: dragging a state does not redraw it. */
export function useBehaviour(which: "file" | "graph"): Graph {
  const last = useRef<Graph>(undefined);
  return useDocument((state) => {
    if (last.current !== state[which] && !differsOnlyInLayout(last.current, state[which])) last.current = state[which];
    return last.current!;
  });
}
