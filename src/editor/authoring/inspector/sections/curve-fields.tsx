// The curve editor, tied to a named curve or to the curve of a query's score.

import { Tag } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import { type Address, addressKey } from "../../../../analysis/editing/address.ts";
import { declarationsOf } from "../../../../analysis/editing/graphs.ts";
import type { Curve, QueryScore } from "../../../../compiler/graph/types.ts";
import { own } from "../../../../compiler/graph/values.ts";
import { firstCurve, isRising } from "../../../../edits/curves.ts";
import { nameCurve } from "../../../../edits/queries.ts";
import { onCurve } from "../../../../runtime/operators.ts";
import { valueText } from "../../../debug/narration/names.ts";
import { makeRoomForForm } from "../../../debug/narration/question.ts";
import { useRankings } from "../../../debug/why/evidence.ts";
import { cancelGesture, edit, runPrefix, useDocument } from "../../../project/document/store.ts";
import { t } from "../../../text/text.ts";
import { IconButton } from "../../../ui/Button.tsx";
import { CurveEditor, type CurveMark } from "../../fields/curve/CurveEditor.tsx";
import { wholePoints } from "../../fields/curve/CurveLine.tsx";
import { Select } from "../../fields/Select.tsx";
import { UNDOABLE } from "../../fields/undoable.ts";
import { adjust, unusedName, useValue, write } from "../binding.ts";
import { fieldAt, Problems, Row } from "../rows/Row.tsx";
import { type EntryProps, focusField } from "./NamedSection.tsx";

/** Stands for a score's own points among the names of curves. */
const OWN = Symbol("own points");

/** What a score measured of one candidate. */
interface Measured extends Omit<CurveMark, "point"> {
  value: number;
}

/** The values that some scores gave their candidates, in the latest rankings of the displayed graph's queries. */
function useMeasured(isWanted: (score: QueryScore, query: string) => boolean): Measured[] {
  const prefix = useDocument(runPrefix);
  const rankings = useRankings().filter(({ ranking: { name } }) => name.slice(0, name.lastIndexOf("/") + 1) === prefix);
  return rankings.flatMap(({ ranking: { name, candidates }, query }) =>
    (query?.scores ?? []).flatMap((score, index) =>
      (isWanted(score, name.slice(prefix.length)) ? candidates : []).flatMap(({ item, scores, rank }) => {
        const value = scores[index]?.value ?? Number.NaN;
        const shown = typeof item === "string" ? item : valueText(item);
        return Number.isNaN(value) ? [] : { name: shown, value, isWinner: rank === 0 };
      }),
    ),
  );
}

function CurveAt({ at, label, measured }: { at: Address; label: string; measured: readonly Measured[] }): ReactNode {
  const curve = useValue<Curve>(at)!;
  useEffect(makeRoomForForm, []);
  const whole = wholePoints(curve);
  // The heights are those of the curve as it is now, so that the marks move with it in a drag.
  const marks = (whole.length > 0 && isRising(whole) ? measured : []).map(
    ({ value, ...rest }): CurveMark => ({ ...rest, point: [value, onCurve(whole, value)] }),
  );
  return (
    <CurveEditor
      {...UNDOABLE}
      {...{ label, marks }}
      value={curve}
      onChange={(changed) => adjust(at, changed)}
      onCancel={() => cancelGesture(addressKey(at))}
    />
  );
}

export function CurveFields({ at, name }: EntryProps<Curve>): ReactNode {
  const measured = useMeasured(({ curve }) => curve === name);
  return (
    <>
      <CurveAt at={at} label={t("curve.named", { name })} measured={measured} />
      <Problems at={at} inside />
    </>
  );
}

/** The points that a score's value goes through, whether they are its own or a named curve's. */
export function useScoreCurve({ curve }: QueryScore): Curve | undefined {
  return useDocument(({ file, graph }) =>
    typeof curve === "string" ? own(declarationsOf(file, graph).graph.curves, curve) : curve,
  );
}

export function ScoreCurve({ of, score }: { of: Address; score: QueryScore }): ReactNode {
  const field = fieldAt({ of, name: "score.curve" });
  const names = Object.keys(useDocument(({ file, graph }) => declarationsOf(file, graph).graph.curves) ?? {});
  const points = useScoreCurve(score);
  const name = typeof score.curve === "string" ? score.curve : undefined;
  const choices = [
    { value: undefined, label: t("curve.none") },
    { value: OWN, label: t("curve.own") },
    ...names.map((each) => ({ value: each, label: each })),
  ];
  // The ranking may be from before the scores were put in another order.
  const measured = useMeasured(({ value }, query) => query === of.path[1] && value === score.value);
  const ownPoints = (): Curve => points ?? firstCurve(measured.map(({ value }) => value));
  const share = (): void => {
    const added = unusedName(useDocument.getState().file, t("inspector.new.curves"));
    edit((graph) => nameCurve(graph, field.at, added));
    focusField({ path: ["curves", added] });
  };
  return (
    <>
      <Row {...field}>
        <Select<string | symbol | undefined>
          {...field}
          value={name ?? (points && OWN)}
          choices={choices}
          onChange={(chosen) => write(field.at, chosen === OWN ? ownPoints() : chosen)}
        />
        {Array.isArray(score.curve) && <IconButton small icon={Tag} label={t("curve.share")} onClick={share} />}
      </Row>
      {points && (
        <CurveAt
          key={name}
          at={name === undefined ? field.at : { path: ["curves", name] }}
          label={name === undefined ? t("curve.ofScore") : t("curve.named", { name })}
          measured={measured}
        />
      )}
      {points && name !== undefined && <p className="section-empty">{t("curve.isShared", { name })}</p>}
    </>
  );
}
