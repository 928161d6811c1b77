import { useEffect, useMemo, useState } from "react";
import { type Address, addressKey, isWithin, setAt, valueAt } from "../../../../analysis/editing/address.ts";
import { mapGraphs, pathOf } from "../../../../analysis/editing/graphs.ts";
import type { Problem } from "../../../../compiler/graph/problem.ts";
import { compile } from "../../../../compiler/plan/compile.ts";
import { toFile } from "../../../../edits/set-aside.ts";
import { useProblemsAt } from "../../../project/document/problems.ts";
import { useDocument } from "../../../project/document/store.ts";

/** Follows a value a frame later. React would start a deferred render before the paint, and cannot interrupt a compile. */
function useOncePainted<T>(value: T): T {
  const [painted, setPainted] = useState(value);
  useEffect(() => {
    if (value === painted) return;
    let timer: ReturnType<typeof setTimeout> | undefined;
    const frame = requestAnimationFrame(() => {
      timer = setTimeout(setPainted, 0, value);
    });
    return () => {
      cancelAnimationFrame(frame);
      clearTimeout(timer);
    };
  }, [value, painted]);
  return painted;
}

/** The problems of some code at a place: those of the document if it is written there, else those it would have. None without code. */
export function useCodeProblems(at: Address, code: string | undefined): readonly Problem[] {
  const known = useProblemsAt(at.node, at.path);
  const isWritten = useDocument((state) => String(valueAt(state.graph, at) ?? "") === code);
  const file = useDocument((state) => (isWritten || code === undefined ? undefined : state.file));
  const draft = useOncePainted(code);
  const key = addressKey(at);
  // biome-ignore lint/correctness/useExhaustiveDependencies: the key stands for `at`, which is a new object each time.
  const foreseen = useMemo(() => {
    if (!file || !draft?.trim()) return [];
    const { graph } = useDocument.getState();
    const path = pathOf(file, graph);
    const { problems } = compile(toFile(mapGraphs(file, (each) => (each === graph ? setAt(each, at, draft) : each))));
    return problems.filter(({ place }) => place.file === path && isWithin(place, at));
  }, [file, draft, key]);
  return isWritten ? known : foreseen;
}
