// Has a worker try the fixes of the findings that are in sight, one finding at a time.
import { useEffect } from "react";
import { create } from "zustand";
import type { Finding } from "../../../analysis/checker/finding.ts";
import type { Fix } from "../../../analysis/checker/fixes.ts";
import { Channel } from "./channel.ts";
import { useFindings } from "./findings.ts";

const useTried = create<{ fixes: ReadonlyMap<Finding, readonly Fix[]> }>(() => ({ fixes: new Map() }));

const channel = new Channel();
const waiting = new Set<Finding>();
let isTrying = false;

function tryNext(): void {
  const { findings, stale } = useFindings.getState();
  if (isTrying || stale) return;
  const finding = findings.find((each) => waiting.has(each) && !useTried.getState().fixes.has(each));
  if (!finding) return;
  isTrying = true;
  channel.start("fixes", {
    finding,
    onDone(working) {
      isTrying = false;
      useTried.setState(({ fixes }) => ({ fixes: new Map(fixes).set(finding, working) }));
      tryNext();
    },
  });
}

useFindings.subscribe(({ findings, stale }, before) => {
  if (findings === before.findings && stale === before.stale) return;
  channel.cancel();
  isTrying = false;
  if (findings !== before.findings) useTried.setState({ fixes: new Map() });
});

/** The fixes that were found to work. Undefined until they have been tried. */
export function useTriedFixes(finding: Finding): readonly Fix[] | undefined {
  const isWanted = finding.hasCandidates && !finding.silenced;
  useEffect(() => {
    if (!isWanted) return;
    waiting.add(finding);
    tryNext();
    return () => void waiting.delete(finding);
  }, [finding, isWanted]);
  const fixes = useTried((tried) => tried.fixes.get(finding));
  return isWanted ? fixes : [];
}
