import { nodeIndex } from "../../analysis/editing/address.ts";
import { graphsOf } from "../../analysis/editing/graphs.ts";
import { isTreeNode } from "../../runtime/graph/nodes.ts";
import { debugCharacter } from "../arena/run.ts";
import { pauseAtBreakpoints } from "../breakpoints/pausing.ts";
import { keepBreakpoints } from "../breakpoints/store.ts";
import { keepFindings } from "../checker/findings.ts";
import { followEvidence } from "../explain/evidence.ts";
import { useDocument } from "../project/document/store.ts";
import { keepVerdicts } from "../scenarios/verdicts.ts";
import { findKindsWith } from "../text/key-labels.ts";

/** Starts what has to follow the run and the document whichever panels are open. */
export function startDebugger(): void {
  findKindsWith(({ file, node }) => {
    const graph = graphsOf(useDocument.getState().file).get(file);
    const found = graph && node !== undefined ? nodeIndex(graph).get(node)?.node : undefined;
    return found && isTreeNode(found) ? found.kind : undefined;
  });
  followEvidence();
  keepBreakpoints();
  pauseAtBreakpoints(debugCharacter);
  keepVerdicts();
  keepFindings();
}
