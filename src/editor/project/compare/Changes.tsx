import "./compare.css";
import { ArrowRight } from "lucide-react";
import type { ReactNode } from "react";
import { type Difference, isDrawing } from "../../../analysis/diff/diff.ts";
import { disagreementsIn, hasSides, type PlacedConflict, SIDES, type Side } from "../../../analysis/merge/conflict.ts";
import { resolveAll, resolveConflict } from "../../../analysis/merge/resolve.ts";
import type { Place } from "../../../compiler/graph/problem.ts";
import { inspectInFile } from "../../shell/panels/focus.ts";
import { problemPlace } from "../../text/problems.ts";
import { t } from "../../text/text.ts";
import { Button } from "../../ui/Button.tsx";
import { LongList } from "../../ui/LongList.tsx";
import { matches, useFilters } from "../../ui/search.ts";
import { stopComparing, useComparison } from "./comparison.ts";
import { choose, useConflicts } from "./conflicts.ts";
import { beforeAndAfter, conflictCause, ICONS, sideText } from "./wording.ts";

/** What has gone cannot be selected, so its row leads to what held it. */
function destination({ kind, place, parent }: Difference): Place {
  if (kind !== "removed") return place;
  if (place.path.length === 0) return { ...place, node: parent };
  return typeof place.path.at(-1) === "number" ? { ...place, path: [] } : place;
}

function DifferenceRow({ difference }: { difference: Difference }): ReactNode {
  const { kind, place } = difference;
  const Icon = ICONS[kind];
  const [before, after] = beforeAndAfter(difference);
  return (
    <button type="button" className="debug-row change-row" onClick={() => inspectInFile(destination(difference))}>
      <span className="change-kind">
        <Icon size={12} />
        {t(`compare.${kind}`)}
      </span>
      <strong>{problemPlace(place)}</strong>
      <span>
        {before !== undefined && <del>{before}</del>}
        {before !== undefined && after !== undefined && <ArrowRight size={11} />}
        {after}
      </span>
    </button>
  );
}

function ConflictRow({ placed }: { placed: PlacedConflict }): ReactNode {
  const { conflict } = placed;
  const parts = disagreementsIn(placed);
  const { place } = parts.length === 1 ? parts[0]! : placed;
  const textOf = (side: Side): string =>
    parts.flatMap((part) => (hasSides(part.conflict) ? sideText(part.conflict, side, part.place) : [])).join("; ");
  return (
    <div className="conflict">
      <button type="button" className="debug-row" onClick={() => inspectInFile(place)}>
        <ICONS.conflict size={13} data-severity="warning" />
        <span>
          <strong>{problemPlace(place)}</strong> {conflictCause(conflict)}
        </span>
      </button>
      <div className="conflict-sides">
        {hasSides(conflict) &&
          SIDES.map((side) => (
            <Button key={side} onClick={() => choose((file) => resolveConflict(file, placed, side))}>
              <strong>{t(`conflict.${side}`)}</strong> <span>{textOf(side)}</span>
            </Button>
          ))}
        {(!hasSides(conflict) || conflict.kind === "added") && (
          <Button onClick={() => choose((file) => resolveConflict(file, placed))}>
            {t(conflict.kind === "added" ? "conflict.keepBoth" : "conflict.settle")}
          </Button>
        )}
      </div>
    </div>
  );
}

function Summary({ conflicts }: { conflicts: number }): ReactNode {
  const { other, differences } = useComparison();
  const redrawn = new Set(differences.filter(isDrawing).map(({ place }) => place.path[1])).size;
  return (
    <>
      {conflicts > 1 && (
        <div className="changes-summary">
          <p>{t("conflict.count", { count: conflicts })}</p>
          {SIDES.map((side) => (
            <Button key={side} look="plain" onClick={() => choose((file) => resolveAll(file, side))}>
              {t(`conflict.all.${side}`)}
            </Button>
          ))}
        </div>
      )}
      {other && (
        <div className="changes-summary">
          <p className="truncate">
            {t("compare.against", { name: other.name })}
            {redrawn > 0 && ` · ${t("compare.redrawn", { count: redrawn })}`}
          </p>
          <Button look="plain" onClick={stopComparing}>
            {t("compare.stop")}
          </Button>
        </div>
      )}
    </>
  );
}

export function useHasChanges(): boolean {
  const isComparing = useComparison(({ other }) => other !== undefined);
  return useConflicts().length > 0 || isComparing;
}

/** The conflicts that a merge left, then the differences from the version that the file is compared with. */
export function Changes(): ReactNode {
  const conflicts = useConflicts();
  const differences = useComparison((comparison) => comparison.differences);
  const text = useFilters((filters) => filters.text);
  const all = [...conflicts, ...differences.filter((each) => !isDrawing(each))];
  return (
    <>
      <Summary conflicts={conflicts.length} />
      <LongList
        label={t("tabs.changes")}
        items={text ? all.filter(({ place }) => matches(text, problemPlace(place))) : all}
        keyOf={(_, index) => index}
        empty={t(all.length > 0 ? "tabs.noMatch" : "compare.same")}
      >
        {(item) => ("conflict" in item ? <ConflictRow placed={item} /> : <DifferenceRow difference={item} />)}
      </LongList>
    </>
  );
}
