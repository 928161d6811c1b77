// The curve editor, tied to a named curve or to the curve of a query's score.
import { Tag } from "lucide-react";
import type { ReactNode } from "react";
import { type Address, addressKey } from "../../../../analysis/editing/address.ts";
import type { Curve, QueryScore } from "../../../../compiler/graph/types.ts";
import { own } from "../../../../compiler/graph/values.ts";
import { FIRST_CURVE } from "../../../../edits/curves.ts";
import { nameCurve } from "../../../../edits/queries.ts";
import { cancelGesture, edit, useDocument } from "../../../project/document/store.ts";
import { t } from "../../../text/text.ts";
import { IconButton } from "../../../ui/Button.tsx";
import { CurveEditor, type CurveMark } from "../../fields/curve/CurveEditor.tsx";
import { Select } from "../../fields/Select.tsx";
import { UNDOABLE } from "../../fields/undoable.ts";
import { adjust, unusedName, useValue, write } from "../binding.ts";
import { fieldAt, Problems, Row } from "../rows/Row.tsx";
import { type EntryProps, focusField } from "./NamedSection.tsx";

/** Stands for a score's own points among the names of curves. */
const OWN = Symbol("own points");

function CurveAt({ at, label, marks }: { at: Address; label: string; marks: readonly CurveMark[] }): ReactNode {
  return (
    <CurveEditor
      {...UNDOABLE}
      {...{ label, marks }}
      value={useValue<Curve>(at)!}
      onChange={(curve) => adjust(at, curve)}
      onCancel={() => cancelGesture(addressKey(at))}
    />
  );
}

export function CurveFields({ at, name }: EntryProps<Curve>): ReactNode {
  return (
    <>
      <CurveAt at={at} label={t("curve.named", { name })} marks={[]} />
      <Problems at={at} />
    </>
  );
}

/** The points that a score's value goes through, whether they are its own or a named curve's. */
export function useScoreCurve({ curve }: QueryScore): Curve | undefined {
  return useDocument(({ graph }) => (typeof curve === "string" ? own(graph.curves, curve) : curve));
}

export function ScoreCurve({ of, score }: { of: Address; score: QueryScore }): ReactNode {
  const field = fieldAt({ of, name: "scores.curve" });
  const names = Object.keys(useDocument(({ graph }) => graph.curves) ?? {});
  const points = useScoreCurve(score);
  const name = typeof score.curve === "string" ? score.curve : undefined;
  const choices = [
    { value: undefined, label: t("curve.none") },
    { value: OWN, label: t("curve.own") },
    ...names.map((each) => ({ value: each, label: each })),
  ];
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
          marks={[]}
        />
      )}
      {points && name !== undefined && <p className="section-empty">{t("curve.isShared", { name })}</p>}
    </>
  );
}
