import { ArrowRightToLine, ChevronDown, CircleAlert, History, Split, Undo2, Users, X } from "lucide-react";
import type { ReactNode } from "react";
import { useWorkspace } from "../../project/workspace.ts";
import { t } from "../../text/text.ts";
import { Button, IconButton, Tooltip } from "../../ui/Button.tsx";
import { Menu, MenuItem } from "../../ui/Menu.tsx";
import { runCommands } from "../run/commands.ts";
import { session, useSession } from "../run/current.ts";
import { goBackToEarlierRun, goBackToOwnRun } from "../run/replays.ts";
import type { OpenedTrace, RunComparison, RunRecording } from "../run/state.ts";
import { describeDivergence, describeSide } from "./describe.ts";
import { fileFor, replayOnFile, showMember } from "./open-trace.ts";
import { convert } from "./view.ts";

function Compared({ comparison: { cause, tick, difference, gaps = [] } }: { comparison: RunComparison }): ReactNode {
  return (
    <>
      {cause === "carried" && <span className="truncate">{t("timeline.carried", { tick: tick! - 1 })}</span>}
      {cause === "edit" && !difference && <span className="truncate">{t("timeline.same")}</span>}
      {difference && (
        <button type="button" className="timeline-difference" onClick={() => session.seek(difference.tick)}>
          <strong>{t("timeline.differs", { tick: difference.tick })}</strong>
          {(["before", "after"] as const).map((side) => (
            <span key={side} className="truncate" title={describeSide(difference, side)}>
              {t(`timeline.${side}`)} <b>{describeSide(difference, side)}</b>
            </span>
          ))}
        </button>
      )}
      {gaps.length > 0 && (
        <Tooltip text={gaps.map((gap) => t(`timeline.gap.${gap.code}`, gap)).join(" ")}>
          <button type="button" className="timeline-previewed" onClick={() => session.seek(0)}>
            <CircleAlert size={12} />
            {t("timeline.gaps")}
          </button>
        </Tooltip>
      )}
      <IconButton small icon={Undo2} label={t("timeline.backToEarlier")} onClick={() => goBackToEarlierRun(session)} />
      <IconButton
        small
        icon={X}
        label={t("timeline.stopComparing")}
        onClick={() => useSession.setState({ comparison: undefined })}
      />
    </>
  );
}

function Whereabouts({ run: { recording, isClosed } }: { run: RunRecording }): ReactNode {
  const text = useSession(({ isPast, tick }) => {
    const seconds = (recording.end.time - convert(recording, "tick", tick)).toFixed(1);
    return isPast ? t("timeline.past", { seconds }) : t(isClosed ? "timeline.closedEnd" : "timeline.recording");
  });
  return <span className="truncate numeric">{text}</span>;
}

function Message({ run }: { run: RunRecording }): ReactNode {
  const comparison = useSession((state) => state.comparison);
  const isOutdated = useSession((state) => state.isOutdated);
  const percent = useSession(({ progress }) => progress && Math.floor(progress * 100));
  if (percent !== undefined) return <span className="numeric">{t("timeline.replaying", { percent })}</span>;
  if (!isOutdated) return comparison ? <Compared comparison={comparison} /> : <Whereabouts run={run} />;
  return (
    <>
      <span className="truncate">{t("timeline.outdated")}</span>
      <Button icon={History} onClick={runCommands.replay.run}>
        {t("command.replay")}
      </Button>
    </>
  );
}

/** The one that the displayed tick is in, or else the next, or else the last. */
function Diverged({ run }: { run: RunRecording }): ReactNode {
  const divergence = useSession(({ tick, first }) => {
    const kept = run.overview.divergences.filter(({ to }) => to >= first);
    return kept.find(({ to }) => to >= tick) ?? kept.at(-1);
  });
  if (!divergence) return null;
  return (
    <Tooltip text={describeDivergence(divergence)}>
      <button type="button" className="timeline-previewed" onClick={() => session.seek(divergence.tick)}>
        <CircleAlert size={12} />
        {t("timeline.divergedShort", { tick: divergence.tick })}
      </button>
    </Tooltip>
  );
}

function Members({ trace: { members, shown } }: { trace: OpenedTrace }): ReactNode {
  const trigger = (
    <Button icon={Users} aria-label={t("trace.ofMember", { member: t("trace.member"), detail: shown.name })}>
      <span className="truncate">{shown.name}</span>
      <ChevronDown size={12} />
    </Button>
  );
  return (
    <Menu trigger={trigger}>
      {members.map((member) => (
        <MenuItem
          key={member.name}
          label={member.name}
          help={t("trace.memberSpan", { first: member.recording.start.tick, last: member.recording.end.tick })}
          checked={member === shown}
          onSelect={() => showMember(member)}
        />
      ))}
    </Menu>
  );
}

/** Offered while the trace's own graph is displayed in place of the folder's. */
function ReplayOnFile({ trace }: { trace: OpenedTrace }): ReactNode {
  const path = useWorkspace(({ path: open }) => (fileFor(trace) === open ? undefined : fileFor(trace)));
  if (path === undefined) return null;
  return (
    <Button icon={History} title={path} onClick={() => replayOnFile(trace, path)}>
      <span className="truncate">{t("trace.playOn", { name: path.split("/").at(-1)! })}</span>
    </Button>
  );
}

/** Says where in the run the editor is and how it compares with the run before, and offers what can be done there. */
export function StatusBar({ run }: { run: RunRecording }): ReactNode {
  const isPast = useSession((state) => state.isPast);
  const trace = useSession((state) => state.trace);
  const hasOwnRun = useSession(({ ownRun, can }) => ownRun !== undefined && can.simulate);
  const names = [...run.overview.previewed].join(", ");
  return (
    <section className="timeline-status" aria-label={t("timeline.status")}>
      {trace?.shown.name && <Members trace={trace} />}
      <Message run={run} />
      <span className="timeline-gap" />
      {trace && <ReplayOnFile trace={trace} />}
      <Diverged run={run} />
      {names !== "" && (
        <Tooltip text={t("timeline.previewed", { names })}>
          <button
            type="button"
            className="timeline-previewed"
            onClick={() => session.seek(run.overview.previews.ticks[0]!)}
          >
            <CircleAlert size={12} />
            {t("timeline.previewedShort")}
          </button>
        </Tooltip>
      )}
      {hasOwnRun && (
        <Button icon={Undo2} onClick={() => goBackToOwnRun(session)}>
          {t("timeline.backToOwn")}
        </Button>
      )}
      {(isPast || run.isClosed) && (
        <Button icon={Split} onClick={runCommands.carryOn.run}>
          {t("command.carryOn")}
        </Button>
      )}
      {isPast && (
        <IconButton small icon={ArrowRightToLine} label={t("timeline.toEnd")} onClick={() => session.seek(Infinity)} />
      )}
    </section>
  );
}
