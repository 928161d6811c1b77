import { type ReactNode, useDeferredValue, useMemo } from "react";
import { valueAt } from "../../../../analysis/editing/address.ts";
import { graphsOf } from "../../../../analysis/editing/graphs.ts";
import { findUses } from "../../../../analysis/names/mentions.ts";
import type { Named } from "../../../../analysis/names/names.ts";
import type { Place } from "../../../../compiler/graph/problem.ts";
import { useDocument } from "../../../project/document/store.ts";
import { inspectInFile } from "../../../shell/panels/focus.ts";
import { problemPlace } from "../../../text/problems.ts";
import { t } from "../../../text/text.ts";
import { CodeText } from "../../fields/code/CodeText.tsx";

const MOST_LISTED = 200;

/** Where something is used. A click goes there. */
export function Uses({ kind, name, file: path, owner }: Named): ReactNode {
  const file = useDeferredValue(useDocument((state) => state.file));
  const places = useMemo(() => {
    const uses = findUses(file, { kind, name, file: path, owner });
    return [...new Map(uses.map((place): [string, Place] => [problemPlace(place), place]))];
  }, [file, kind, name, path, owner]);
  const graphs = graphsOf(file);
  return (
    <ul className="uses" aria-label={t("inspector.usesOf", { name })}>
      {places.length === 0 && <li className="faint">{t("inspector.unused")}</li>}
      {places.slice(0, MOST_LISTED).map(([where, place]) => (
        <li key={where}>
          <button type="button" onClick={() => inspectInFile(place)}>
            <span className="truncate faint">{where}</span>
            {place.start !== undefined && <CodeText code={String(valueAt(graphs.get(place.file)!, place))} />}
          </button>
        </li>
      ))}
      {places.length > MOST_LISTED && (
        <li className="faint">{t("inspector.moreUses", { count: places.length - MOST_LISTED })}</li>
      )}
    </ul>
  );
}
