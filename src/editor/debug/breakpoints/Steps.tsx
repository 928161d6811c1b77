import { type ReactNode, useEffect, useRef } from "react";
import type { TraceEntry } from "../../../runtime/trace.ts";
import { useBehaviour } from "../../project/document/behaviour.ts";
import { CommandButton } from "../../shell/commands/CommandControls.tsx";
import { t } from "../../text/text.ts";
import { clickHandler } from "../../ui/Button.tsx";
import { usePlayback } from "../../ui/playback.ts";
import { describeEntry } from "../narration/describe-entry.ts";
import { askAboutVariable } from "../narration/question.ts";
import { session, useSession } from "../run/current.ts";
import { breakpointCommands } from "./commands.ts";
import { stopsIn } from "./steps.ts";
import { useBreakpoints } from "./store.ts";

/** A loop that never settles makes thousands of entries, so only those round the displayed one are drawn. */
const MOST_DRAWN = 200;

/** A write of what a query chose also shows why. */
function showStep(entry: TraceEntry, at: number): void {
  session.seek(session.state.tick, at);
  if (entry.type === "write" && entry.rankings) askAboutVariable(entry.name, entry.holder);
}

function Paused(): ReactNode {
  const file = useBehaviour("file");
  const { tick, entries, index } = useSession();
  const hit = useBreakpoints((breakpoints) => (breakpoints.hit?.tick === tick ? breakpoints.hit.index : undefined));
  const list = useRef<HTMLOListElement>(null);
  const stops = stopsIn(entries);
  const focus = index ?? hit;
  const from = Math.max(0, stops.indexOf(focus ?? 0) - MOST_DRAWN / 2);
  useEffect(() => {
    list.current?.querySelector(`[data-at="${tick} ${focus}"]`)?.scrollIntoView({ block: "nearest" });
  }, [tick, focus]);
  if (stops.length === 0) return <p className="pane-empty">{t("steps.empty")}</p>;
  return (
    <ol ref={list} aria-label={t("steps.label")}>
      {stops.slice(from, from + MOST_DRAWN).map((at) => {
        const { icon: Icon, text } = describeEntry(entries[at]!, file);
        return (
          <li key={at} data-at={`${tick} ${at}`}>
            <button
              type="button"
              className="debug-row step-row"
              aria-current={at === index}
              data-hit={at === hit}
              data-ahead={at > (index ?? Infinity)}
              onClick={clickHandler(() => showStep(entries[at]!, at))}
            >
              <Icon size={12} />
              <span className="truncate" title={text}>
                {text}
              </span>
            </button>
          </li>
        );
      })}
    </ol>
  );
}

function Title(): ReactNode {
  return <h3 className="numeric">{t("steps.title", { tick: useSession(({ tick }) => tick) })}</h3>;
}

/** What the displayed tick did, one thing at a time. */
export function Steps(): ReactNode {
  const playing = usePlayback((playback) => playback.playing);
  return (
    <div className="breakpoint-column">
      <header>
        <Title />
        <CommandButton command={breakpointCommands.previousStep} />
        <CommandButton command={breakpointCommands.nextStep} />
      </header>
      {playing ? <p className="pane-empty">{t("steps.playing")}</p> : <Paused />}
    </div>
  );
}
