import { ArrowDownUp, Plus, Trash2 } from "lucide-react";
import {
  type CSSProperties,
  type KeyboardEvent,
  type MouseEvent,
  type PointerEvent,
  type ReactNode,
  useRef,
  useState,
} from "react";
import { flushSync } from "react-dom";
import { clamp } from "../../../../common/numbers.ts";
import type { Curve } from "../../../../compiler/graph/types.ts";
import {
  addPoint,
  along,
  CURVE_PRESETS,
  type CurvePoint,
  type CurvePreset,
  type CurveRange,
  flipCurve,
  fractionOf,
  movePoint,
  pointBeside,
  presetCurve,
  rangeOf,
  roundTo,
  type Span,
  stepOf,
  stretch,
} from "../../../../edits/curves.ts";
import { t } from "../../../text/text.ts";
import { clickHandler, IconButton, Tooltip } from "../../../ui/Button.tsx";
import { NumberInput } from "../NumberInput.tsx";
import type { TextInputProps } from "../TextInput.tsx";
import { CurveLine, CurveThumbnail, wholePoints } from "./CurveLine.tsx";

/** Where a candidate falls on the curve. */
export interface CurveMark {
  name: string;
  point: CurvePoint;
  isWinner: boolean;
}

interface CurveEditorProps extends Pick<TextInputProps, "label" | "onTravel"> {
  value: Curve;
  marks: readonly CurveMark[];
  onChange: (curve: Curve) => void;
  /** The drag, or any other one change, is over. */
  onEnd: () => void;
  /** Takes back the changes since the last `onEnd`. */
  onCancel: () => void;
}

const AXES = ["x", "y"] as const;
const ARROWS = new Map<string, CurvePoint>([
  ["ArrowLeft", [-1, 0]],
  ["ArrowRight", [1, 0]],
  ["ArrowDown", [0, -1]],
  ["ArrowUp", [0, 1]],
]);
/** The pixels that a press may wander and still only select a point. */
const DRAG_THRESHOLD = 3;

/** What lies outside the range is drawn at its edge. */
function placed({ x, y }: CurveRange, point: CurvePoint): CSSProperties {
  const percent = (span: Span, value: number): string => `${clamp(fractionOf(span, value), 0, 1) * 100}%`;
  return { left: percent(x, point[0]), bottom: percent(y, point[1]) };
}

function snapped(range: CurveRange, point: CurvePoint): CurvePoint {
  const snap = (span: Span, value: number): number => clamp(roundTo(value, stepOf(span)), ...span);
  return [snap(range.x, point[0]), snap(range.y, point[1])];
}

function Marks({ marks, range }: { marks: readonly CurveMark[]; range: CurveRange }): ReactNode {
  return Array.from(marks.entries(), ([position, { name, point, isWinner }]) => {
    const [x, y] = point.map((value) => Number(value.toPrecision(3))) as [number, number];
    const across = fractionOf(range.x, x);
    const text = t(isWinner ? "curve.winner" : "curve.candidate", { name, x, y });
    return (
      <span
        key={position}
        className="curve-mark"
        role="img"
        aria-label={text}
        title={text}
        data-winner={isWinner}
        data-side={across < 0.1 ? "start" : across > 0.9 ? "end" : undefined}
        data-below={fractionOf(range.y, y) > 0.8}
        style={placed(range, point)}
      >
        {isWinner && <span className="truncate">{name}</span>}
      </span>
    );
  });
}

function Presets({ onPick }: { onPick: (preset: CurvePreset) => void }): ReactNode {
  return (Object.keys(CURVE_PRESETS) as CurvePreset[]).map((preset) => (
    <Tooltip key={preset} text={t(`curve.preset.${preset}`)}>
      <button
        type="button"
        className="icon-button"
        aria-label={t(`curve.preset.${preset}`)}
        onClick={clickHandler(() => onPick(preset))}
      >
        <CurveThumbnail curve={CURVE_PRESETS[preset]} />
      </button>
    </Tooltip>
  ));
}

/** A curve whose points are dragged, moved with the arrow keys, or typed. */
export function CurveEditor({ value, label, marks, onChange, onEnd, onCancel, onTravel }: CurveEditorProps): ReactNode {
  const curve = wholePoints(value);
  const plot = useRef<HTMLDivElement>(null);
  const drag = useRef<{ x: number; y: number; hasMoved: boolean; from: Curve }>(undefined);
  const [chosen, setChosen] = useState(0);
  const selected = Math.min(chosen, curve.length - 1);
  // The range stays as it is through this editor's own changes. Else an end point that is dragged in would spring back.
  const [kept, setKept] = useState<{ range: CurveRange; points: string }>();
  const range = rangeOf(curve, kept?.points === String(curve) ? kept.range : undefined);

  const change = (changed: Curve, within = range): void => {
    setKept({ range: within, points: String(changed) });
    if (String(changed) !== String(value)) onChange(changed);
  };
  const commit = (changed: Curve, within = range): void => {
    change(changed, within);
    onEnd();
  };
  const commitAndFocus = (changed: Curve, index: number): void => {
    flushSync(() => commit(changed));
    plot.current!.querySelectorAll<HTMLElement>(".curve-point")[index]?.focus();
  };
  const moved = (index: number, to: CurvePoint): Curve => movePoint(curve, index, to, stepOf(range.x));
  const add = (point: CurvePoint): void => {
    const changed = addPoint(curve, point);
    commitAndFocus(changed, changed.indexOf(point));
  };
  const canRemove = curve.length > 2;
  const remove = (index: number): void => {
    if (canRemove) commitAndFocus(curve.toSpliced(index, 1), Math.max(0, index - 1));
  };
  const pointAt = ({ clientX, clientY }: MouseEvent): CurvePoint => {
    const { left, bottom, width, height } = plot.current!.getBoundingClientRect();
    return snapped(range, [along(range.x, (clientX - left) / width), along(range.y, (bottom - clientY) / height)]);
  };

  const startDrag = ({ button, currentTarget, pointerId, clientX, clientY }: PointerEvent<HTMLElement>): void => {
    if (button !== 0) return;
    // Safari gives a pressed button no focus, and Escape has to reach it.
    currentTarget.focus();
    currentTarget.setPointerCapture(pointerId);
    onEnd();
    drag.current = { x: clientX, y: clientY, hasMoved: false, from: curve };
  };
  const continueDrag = (event: PointerEvent, index: number): void => {
    const press = drag.current;
    if (!press) return;
    press.hasMoved ||= Math.hypot(event.clientX - press.x, event.clientY - press.y) > DRAG_THRESHOLD;
    if (press.hasMoved) change(moved(index, pointAt(event)));
  };
  const stopDrag = (how: () => void): void => {
    if (drag.current) how();
    drag.current = undefined;
  };
  const cancelDrag = (): void => {
    setKept({ range, points: String(drag.current!.from) });
    onCancel();
  };
  const onKeyDown = (event: KeyboardEvent, index: number): void => {
    const arrow = ARROWS.get(event.key);
    if (drag.current) {
      if (event.key === "Escape") stopDrag(cancelDrag);
    } else if (arrow) {
      const nudged = (axis: 0 | 1): number => {
        const [from, span] = [curve[index]![axis], range[AXES[axis]]];
        const steps = arrow[axis] * (event.shiftKey ? 10 : 1);
        return steps === 0 ? from : clamp(roundTo(from + steps * stepOf(span), stepOf(span)), ...span);
      };
      change(moved(index, [nudged(0), nudged(1)]));
    } else if (event.key === "Delete" || event.key === "Backspace") remove(index);
    else if (event.key === "Enter") add(pointBeside(curve, index));
    else return;
    event.preventDefault();
  };

  const rangeEnd = (axis: "x" | "y", side: 0 | 1): ReactNode => {
    const typed = (end: number): Span => (side === 0 ? [end, range[axis][1]] : [range[axis][0], end]);
    const setEnd = (end: number): void => {
      const next = { ...range, [axis]: typed(end) };
      commit(stretch(curve, range, next), next);
    };
    const refuse = (end: number): string | undefined => {
      const [low, high] = typed(end);
      return low < high && Number.isFinite(high - low) ? undefined : t("curve.emptyRange");
    };
    return (
      <NumberInput
        label={t(`curve.range.${axis}${side}`)}
        value={range[axis][side]}
        onChange={setEnd}
        {...{ refuse, onTravel }}
      />
    );
  };
  const coordinate = (point: CurvePoint, axis: 0 | 1): ReactNode => (
    <NumberInput
      label={t(`curve.point.${AXES[axis]}`)}
      value={point[axis]}
      onChange={(typed) => commit(moved(selected, axis === 0 ? [typed, point[1]] : [point[0], typed]))}
      onTravel={onTravel}
    />
  );

  return (
    <fieldset className="curve-editor" aria-label={label}>
      <div className="curve-presets" data-help={t("curve.presets.help")}>
        <Presets onPick={(preset) => commit(presetCurve(preset, range))} />
        <IconButton small icon={ArrowDownUp} label={t("curve.flip")} onClick={() => commit(flipCurve(curve, range))} />
      </div>
      <div className="curve-axis" data-axis="y" data-help={t("curve.range.help")}>
        {rangeEnd("y", 1)}
        {rangeEnd("y", 0)}
      </div>
      {/* biome-ignore lint/a11y/noStaticElementInteractions: a button and the Enter key add a point too. */}
      <div
        className="curve-frame"
        data-help={t("curve.help")}
        onDoubleClick={(event) => !(event.target as Element).closest(".curve-point") && add(pointAt(event))}
      >
        <div className="curve-plot" ref={plot}>
          <CurveLine curve={curve} range={range} />
          <Marks marks={marks} range={range} />
          {Array.from(curve.entries(), ([index, point]) => (
            <button
              key={index}
              type="button"
              className="curve-point"
              aria-label={t("curve.point", { number: index + 1, x: point[0], y: point[1] })}
              aria-description={t("curve.point.help")}
              aria-current={index === selected}
              data-help={t("curve.point.help")}
              style={placed(range, point)}
              onFocus={() => setChosen(index)}
              onPointerDown={startDrag}
              onPointerMove={(event) => continueDrag(event, index)}
              onPointerCancel={() => stopDrag(cancelDrag)}
              onLostPointerCapture={() => stopDrag(onEnd)}
              onKeyDown={(event) => onKeyDown(event, index)}
              onKeyUp={() => !drag.current && onEnd()}
            />
          ))}
        </div>
      </div>
      <div className="curve-axis" data-axis="x" data-help={t("curve.range.help")}>
        {rangeEnd("x", 0)}
        {rangeEnd("x", 1)}
      </div>
      <div className="curve-selected" data-help={t("curve.selected.help")}>
        {curve[selected] && (
          <>
            <span className="numeric">{t("curve.selected", { number: selected + 1 })}</span>
            {coordinate(curve[selected], 0)}
            <span aria-hidden="true">→</span>
            {coordinate(curve[selected], 1)}
          </>
        )}
        <IconButton small icon={Plus} label={t("curve.addPoint")} onClick={() => add(pointBeside(curve, selected))} />
        <IconButton
          small
          icon={Trash2}
          label={t("curve.removePoint")}
          disabled={!canRemove}
          onClick={() => remove(selected)}
        />
      </div>
    </fieldset>
  );
}
