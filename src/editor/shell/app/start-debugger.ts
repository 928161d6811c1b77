import { nodeIndex } from "../../../analysis/editing/address.ts";
import { graphsOf } from "../../../analysis/editing/graphs.ts";
import { isTreeNode } from "../../../compiler/graph/nodes.ts";
import { debugCharacter } from "../../debug/arena/run.ts";
import { pauseAtBreakpoints } from "../../debug/breakpoints/pausing.ts";
import { keepBreakpoints } from "../../debug/breakpoints/store.ts";
import { keepFindings } from "../../debug/checker/findings.ts";
import { keepVerdicts } from "../../debug/scenarios/verdicts.ts";
import { followEvidence } from "../../debug/why/evidence.ts";
import { useDocument } from "../../project/document/store.ts";
import { findKindsWith } from "../../text/key-labels.ts";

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
