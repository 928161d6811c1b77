import { type ReactNode, useDeferredValue, useMemo } from "react";
import { valueAt } from "../../../../analysis/editing/address.ts";
import { graphsOf } from "../../../../analysis/editing/graphs.ts";
import { findUses } from "../../../../analysis/names/mentions.ts";
import type { Named } from "../../../../analysis/names/names.ts";
import { resolveLink } from "../../../../compiler/graph/paths.ts";
import type { Place } from "../../../../compiler/graph/problem.ts";
import { isShared } from "../../../../compiler/graph/uses.ts";
import { useDocument } from "../../../project/document/store.ts";
import { usesElsewhere } from "../../../project/folder/shared-names.ts";
import { useGraphFiles } from "../../../project/graphs-only.ts";
import { openPath } from "../../../project/open.ts";
import { useWorkspace } from "../../../project/workspace.ts";
import { inspect, inspectInFile } from "../../../shell/panels/focus.ts";
import { problemPlace } from "../../../text/problems.ts";
import { t } from "../../../text/text.ts";
import { CodeText } from "../../fields/code/CodeText.tsx";

const MOST_LISTED = 200;

/** A place in a shared file, or in a graph that the open one does not hold, is shown by opening its file. */
function goTo(place: Place, isElsewhere: boolean): void {
  const held = isElsewhere ? undefined : graphsOf(useDocument.getState().file).get(place.file);
  if (held && (place.file === undefined || !isShared(held))) inspectInFile(place);
  else if (openPath(held ? resolveLink(useWorkspace.getState().path, place.file!) : place.file!))
    inspect({ ...place, file: undefined });
}

/** Where something is used: in this file and, if a shared file declares it, in the whole folder. A click goes there. */
export function Uses({ kind, name, file: path, owner }: Named): ReactNode {
  const file = useDeferredValue(useDocument((state) => state.file));
  const files = useDeferredValue(useGraphFiles());
  const open = useDeferredValue(useWorkspace((state) => state.path));
  const places = useMemo(() => {
    const named = { kind, name, file: path, owner };
    const graphs = graphsOf(file);
    const uses = [
      ...findUses(file, named).map((place) => ({ place, graph: graphs.get(place.file), isElsewhere: false })),
      ...usesElsewhere(files, open, named).map((place) => ({
        place,
        graph: files.get(place.file!)?.graph,
        isElsewhere: true,
      })),
    ];
    return [...new Map(uses.map((use) => [problemPlace(use.place), use]))];
  }, [file, files, open, kind, name, path, owner]);
  return (
    <ul className="uses" aria-label={t("inspector.usesOf", { name })}>
      {places.length === 0 && <li className="faint">{t("inspector.unused")}</li>}
      {places.slice(0, MOST_LISTED).map(([where, { place, graph, isElsewhere }]) => (
        <li key={where}>
          <button type="button" onClick={() => goTo(place, isElsewhere)}>
            <span className="truncate faint">{where}</span>
            {graph && place.start !== undefined && <CodeText code={String(valueAt(graph, place))} />}
          </button>
        </li>
      ))}
      {places.length > MOST_LISTED && (
        <li className="faint">{t("inspector.moreUses", { count: places.length - MOST_LISTED })}</li>
      )}
    </ul>
  );
}
