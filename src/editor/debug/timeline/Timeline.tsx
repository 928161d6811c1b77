import "./Timeline.css";
import { X } from "lucide-react";
import { type ReactNode, type RefObject, useEffect, useMemo, useRef } from "react";
import { useBehaviour } from "../../project/document/behaviour.ts";
import { t } from "../../text/text.ts";
import { IconButton } from "../../ui/Button.tsx";
import { growPanel } from "../../ui/panels.ts";
import { session, useRun, useSession } from "../run/current.ts";
import type { RunRecording } from "../run/state.ts";
import { shortValue } from "./describe.ts";
import { LANE_HEIGHT, RULER_HEIGHT, rowsOf, type TimelineRow } from "./rows.ts";
import { Scrubber } from "./Scrubber.tsx";
import { StatusBar } from "./StatusBar.tsx";
import { ZoomTools } from "./TimelineTools.tsx";

function PlotLabel({ name }: { name: string }): ReactNode {
  const value = useRun((run) => shortValue(run.blackboard.get(name)));
  return (
    <>
      <span className="truncate">{name}</span>
      <output className="numeric" aria-live="off">
        {value}
      </output>
      <IconButton small icon={X} label={t("timeline.unplot", { name })} onClick={() => session.plots.toggle(name)} />
    </>
  );
}

function RowLabel({ row }: { row: TimelineRow }): ReactNode {
  const isCompared = row.kind === "lane" && row.isCompared;
  return (
    <li data-kind={row.kind} style={{ height: row.height }} title={row.label}>
      {row.kind === "plot" ? (
        <PlotLabel name={row.label} />
      ) : (
        <span className="truncate" style={{ lineHeight: `${Math.min(row.height, LANE_HEIGHT)}px` }}>
          {row.label}
        </span>
      )}
      {isCompared && <small>{t("timeline.before")}</small>}
    </li>
  );
}

/** The panel grows to show a plot that has just been added, while the canvas keeps the larger share. */
function useRoomFor(plots: number, scroller: RefObject<HTMLElement | null>): void {
  const known = useRef(plots);
  useEffect(() => {
    const rows = scroller.current!;
    const lacking = plots > known.current ? rows.scrollHeight - rows.clientHeight : 0;
    known.current = plots;
    if (lacking <= 0) return;
    growPanel("timeline", lacking + 2);
    rows.scrollTop = lacking;
  }, [plots, scroller]);
}

function Rows({ run }: { run: RunRecording }): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  const file = useBehaviour("file");
  const before = useSession((state) => state.comparison?.before);
  const plots = useSession((state) => state.plots);
  // The overview is changed in place, and these are the changes that add a row.
  const shape = useSession(() => `${run.overview.lanes.size} ${run.overview.events.ticks.length > 0}`);
  const rows = useMemo(() => (shape ? rowsOf(run, before, plots, file) : []), [run, before, plots, file, shape]);
  useRoomFor(plots.length, scroller);
  const dropped = useSession((timeline) => run.recording.dropped && timeline.first);
  return (
    <div className="timeline-rows" ref={scroller} tabIndex={-1}>
      <div className="timeline-labels">
        <div className="timeline-corner" style={{ height: RULER_HEIGHT }}>
          <ZoomTools />
          {dropped !== false && (
            <span title={t("timeline.droppedBefore", { tick: dropped })}>{t("timeline.dropped")}</span>
          )}
        </div>
        <ul>
          {rows.map((row) => (
            <RowLabel key={row.key} row={row} />
          ))}
        </ul>
      </div>
      <Scrubber rows={rows} scroller={scroller} />
    </div>
  );
}

/** The run so far: where the agent was at each level, what reached it, and the variables that the user chose. */
export function Timeline(): ReactNode {
  const run = useSession((state) => state.run);
  if (!run) return <p className="pane-empty">{t("timeline.empty")}</p>;
  return (
    <div className="timeline">
      <Rows run={run} />
      <StatusBar run={run} />
    </div>
  );
}
