import "./cards.css";
import { Asterisk, ChevronDown, ChevronRight, type LucideIcon, StickyNote } from "lucide-react";
import type { ReactNode } from "react";
import { useFinished, useGuardResult, useStateTime } from "../../../debug/run/hooks.ts";
import { ResultIcon } from "../../../debug/run/ResultIcon.tsx";
import type { GuardKey } from "../../../debug/run/results.ts";
import { Words } from "../../../sentences/Sentence.tsx";
import { t } from "../../../text/text.ts";
import { toggleCollapsed } from "../actions.ts";
import { asideOf } from "../geometry/card.ts";
import type { Box } from "../geometry/scene-types.ts";
import { nameSize, roomBeside } from "../view/detail.ts";
import { focusCanvas, useWindow } from "../view/viewport.ts";
import { KIND_ICONS, MARK_ICONS, STATUS_ICONS } from "./icons.ts";
import { LabelView } from "./LabelView.tsx";
import { Rank } from "./parts.tsx";

export function Badge({ icon: Icon, kind, text }: { icon: LucideIcon; kind: string; text: string }): ReactNode {
  return (
    <span className="card-mark" role="img" data-mark={kind} title={text}>
      <Icon size={12} />
    </span>
  );
}

function clockText(seconds: number): string {
  if (seconds < 60) return t("canvas.clock.seconds", { amount: seconds.toFixed(seconds < 10 ? 1 : 0) });
  return seconds < 6000
    ? t("canvas.clock.minutes", { amount: Math.floor(seconds / 60) })
    : t("canvas.clock.hours", { amount: Math.floor(seconds / 3600) });
}

/** On its own, so that the passing of time redraws nothing else. */
function Clock({ id }: { id: string }): ReactNode {
  const seconds = useStateTime(id);
  const finished = useFinished(id);
  return (
    <span className="card-clock numeric">
      {finished ? (
        <Badge icon={STATUS_ICONS[finished]} kind={`ended-${finished}`} text={t(`canvas.status.${finished}`)} />
      ) : (
        seconds !== undefined && clockText(seconds)
      )}
    </span>
  );
}

function GuardResult({ id, guard }: { id: string; guard: GuardKey }): ReactNode {
  return <ResultIcon result={useGuardResult(id, guard)} />;
}

function Fold({ box }: { box: Box }): ReactNode {
  const Icon = box.card.fold?.hidden ? ChevronRight : ChevronDown;
  const text = t(box.card.fold?.hidden ? "canvas.expand" : "canvas.collapse");
  const fold = (): void => {
    toggleCollapsed(box);
    focusCanvas();
  };
  return (
    <button type="button" className="card-fold" tabIndex={-1} aria-label={text} title={text} onClick={fold}>
      <Icon size={13} />
    </button>
  );
}

/** The name keeps its size on the screen as the canvas zooms out, and what is beside it gives way. */
function Title({ box, children }: { box: Box; children?: ReactNode }): ReactNode {
  const { id, kind, treeKind, card } = box;
  const aside = asideOf(card);
  const fontSize = useWindow(({ zoom }) => nameSize(box, zoom));
  return (
    <div className="card-title" data-room={roomBeside(box, fontSize)}>
      <Rank rank={card.rank} />
      {kind === "any" && <Asterisk size={13} />}
      {treeKind && <Badge icon={KIND_ICONS[treeKind]} kind="kind" text={t(`canvas.kind.${treeKind}.help`)} />}
      <span className="card-name truncate" style={{ fontSize }}>
        {card.title}
      </span>
      {card.marks.map((mark) => (
        <Badge key={mark} icon={MARK_ICONS[mark]} kind={mark} text={t(`canvas.mark.${mark}`)} />
      ))}
      {card.note && <Badge icon={StickyNote} kind="note" text={card.note} />}
      {aside && <span className="card-aside truncate">{aside}</span>}
      {(kind === "state" || kind === "root") && <Clock id={id} />}
      {children}
      {card.fold && <Fold box={box} />}
    </div>
  );
}

/** The written part of a box. `children` go at the end of its title. */
export function CardView({ box, children }: { box: Box; children?: ReactNode }): ReactNode {
  const { id, card } = box;
  return (
    <div className="card" style={{ height: card.height }}>
      <Title box={box}>{children}</Title>
      {card.lines.map(({ tag, words, text, guard }, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a line has no identity but its place.
        <div key={index} className="card-line" title={`${tag} ${text}`.trim()}>
          <span
            className="card-tag truncate"
            style={words.length > 0 ? { width: card.tagWidth } : { maxWidth: "100%" }}
          >
            {tag}
          </span>
          <span className="truncate">
            <Words words={words} />
          </span>
          {guard && <GuardResult id={id} guard={guard} />}
        </div>
      ))}
      {card.rows.map((row) => (
        <LabelView key={row.transition.index} label={row} />
      ))}
    </div>
  );
}
