// The curve editor, tied to a named curve or to the curve of a query's score.
import { Tag } from "lucide-react";
import type { ReactNode } from "react";
import { type Address, addressKey } from "../../../../analysis/editing/address.ts";
import type { Curve, QueryScore } from "../../../../compiler/graph/types.ts";
import { own } from "../../../../compiler/graph/values.ts";
import { FIRST_CURVE, isRising } from "../../../../edits/curves.ts";
import { nameCurve } from "../../../../edits/queries.ts";
import { onCurve } from "../../../../runtime/operators.ts";
import { valueText } from "../../../debug/narration/names.ts";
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

/** Tells which of a query's scores go through a curve. */
type UsesCurve = (score: QueryScore, query: string) => boolean;

/** The candidates of the latest rankings. Their heights follow the curve as it is now, so they ride on it in a drag. */
function useMarks(curve: Curve, usesCurve: UsesCurve): CurveMark[] {
  const prefix = useDocument(runPrefix);
  const rankings = useRankings().filter(({ ranking: { name } }) => name.slice(0, name.lastIndexOf("/") + 1) === prefix);
  if (curve.length === 0 || !isRising(curve)) return [];
  return rankings.flatMap(({ ranking: { name, candidates }, query }) =>
    (query?.scores ?? []).flatMap((score, index) =>
      (usesCurve(score, name.slice(prefix.length)) ? candidates : []).flatMap(({ item, scores, rank }) => {
        const x = scores[index]?.value ?? Number.NaN;
        const shown = typeof item === "string" ? item : valueText(item);
        return Number.isNaN(x) ? [] : { name: shown, point: [x, onCurve(curve, x)] as const, isWinner: rank === 0 };
      }),
    ),
  );
}

function CurveAt({ at, label, usesCurve }: { at: Address; label: string; usesCurve: UsesCurve }): ReactNode {
  const curve = useValue<Curve>(at)!;
  return (
    <CurveEditor
      {...UNDOABLE}
      label={label}
      value={curve}
      marks={useMarks(wholePoints(curve), usesCurve)}
      onChange={(changed) => adjust(at, changed)}
      onCancel={() => cancelGesture(addressKey(at))}
    />
  );
}

export function CurveFields({ at, name }: EntryProps<Curve>): ReactNode {
  return (
    <>
      <CurveAt at={at} label={t("curve.named", { name })} usesCurve={({ curve }) => curve === name} />
      <Problems at={at} inside />
    </>
  );
}

/** The points that a score's value goes through, whether they are its own or a named curve's. */
export function useScoreCurve({ curve }: QueryScore): Curve | undefined {
  return useDocument(({ graph }) => (typeof curve === "string" ? own(graph.curves, curve) : curve));
}

export function ScoreCurve({ of, score }: { of: Address; score: QueryScore }): ReactNode {
  const field = fieldAt({ of, name: "score.curve" });
  const names = Object.keys(useDocument(({ graph }) => graph.curves) ?? {});
  const points = useScoreCurve(score);
  const name = typeof score.curve === "string" ? score.curve : undefined;
  const choices = [
    { value: undefined, label: t("curve.none") },
    { value: OWN, label: t("curve.own") },
    ...names.map((each) => ({ value: each, label: each })),
  ];
  // The ranking may be from before the scores were put in another order.
  const isThisScore: UsesCurve = ({ value }, query) => query === of.path[1] && value === score.value;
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
          onChange={(chosen) => write(field.at, chosen === OWN ? (points ?? FIRST_CURVE) : chosen)}
        />
        {Array.isArray(score.curve) && <IconButton small icon={Tag} label={t("curve.share")} onClick={share} />}
      </Row>
      {points && (
        <CurveAt
          key={name}
          at={name === undefined ? field.at : { path: ["curves", name] }}
          label={name === undefined ? t("curve.ofScore") : t("curve.named", { name })}
          usesCurve={isThisScore}
        />
      )}
      {points && name !== undefined && <p className="section-empty">{t("curve.isShared", { name })}</p>}
    </>
  );
}
