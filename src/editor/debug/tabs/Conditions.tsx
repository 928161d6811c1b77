import { type ReactNode, useCallback, useMemo } from "react";
import { declarationsOf } from "../../../analysis/editing/graphs.ts";
import { readCheck } from "../../../analysis/explain/check.ts";
import { arrowLabel } from "../../authoring/canvas/geometry/label.ts";
import { useBehaviour } from "../../project/document/behaviour.ts";
import { nodeSelection, transitionSelection } from "../../project/document/selection.ts";
import { reveal, runPrefix, useDocument } from "../../project/document/store.ts";
import { sayName, sayText } from "../../sentences/say.ts";
import { useVoice } from "../../sentences/voice.ts";
import { inspect } from "../../shell/panels/focus.ts";
import { t } from "../../text/text.ts";
import { LongList } from "../../ui/LongList.tsx";
import { matches, useFilters } from "../../ui/search.ts";
import { useRun } from "../run/current.ts";
import { describeResult, ResultIcon } from "../run/ResultIcon.tsx";
import { resultKey } from "../run/results.ts";
import { CheckLine } from "../why/CheckView.tsx";
import { useMoment } from "../why/evidence.ts";
import { type ConditionRow, conditionRows } from "./condition-rows.ts";

function show({ owner, part }: ConditionRow): void {
  if (part === "named") inspect({ path: ["conditions", owner] });
  else reveal(typeof part === "number" ? transitionSelection({ node: owner, index: part }) : nodeSelection(owner));
}

function Row({ row, prefix }: { row: ConditionRow; prefix: string }): ReactNode {
  const { owner, part, transition } = row;
  const result = useRun((run) => run.results.get(resultKey(prefix + owner, part)));
  const code = transition ? transition.when : row.text;
  const seen = useMoment(
    useCallback(
      ({ traceIndex, tick }) => {
        const mark = traceIndex.last("condition", prefix + owner, part);
        const check = mark && readCheck(mark);
        // After an edit, what was last checked may be another text.
        const checked = check?.clauses.flatMap(({ pieces }) => pieces.map((piece) => piece.text)).join("");
        return check && checked === code ? { check, earlier: mark.entry.tick < tick && mark.entry.tick } : undefined;
      },
      [prefix, owner, part, code],
    ),
  );
  const voice = useVoice();
  const text = transition
    ? arrowLabel(transition, { node: owner, index: part as number }, undefined).text
    : part === "claim"
      ? row.text
      : sayText(row.text, voice);
  return (
    <button type="button" className="debug-row condition-row" data-fresh={result.fresh} onClick={() => show(row)}>
      <ResultIcon result={result} />
      <span className="truncate">
        {part === "named" ? sayName(owner, voice) : row.subject} <span className="faint">{row.purpose}</span>
      </span>
      <span className="truncate" title={text}>
        {seen ? <CheckLine check={seen.check} /> : voice.showsCode ? <code>{text}</code> : text}
      </span>
      <span className="truncate faint" title={describeResult(result)}>
        {result.reason ? t(`reason.${result.reason}`) : t(`result.${result.kind}`)}
        {seen && seen.earlier !== false && ` · ${t("log.tick", { tick: seen.earlier })}`}
      </span>
    </button>
  );
}

/** Every condition of the displayed graph, with its last result. */
export function Conditions(): ReactNode {
  const graph = useBehaviour("graph");
  const prefix = useDocument(runPrefix);
  const { text, onlyActive } = useFilters();
  const activity = useRun((run) => (onlyActive ? run.activity : undefined));
  const file = useBehaviour("file");
  const voice = useVoice();
  const all = useMemo(() => {
    const { conditions } = declarationsOf(file, graph).graph;
    return conditionRows({ ...graph, conditions }, voice);
  }, [file, graph, voice]);
  const rows = all.filter(
    (row) =>
      (!activity || row.needs === undefined || activity.has(prefix + row.needs)) &&
      matches(text, row.subject, row.purpose, row.text, text && sayText(row.text)),
  );
  return (
    <LongList
      label={t("tabs.conditions")}
      items={rows}
      keyOf={(row) => resultKey(row.owner, row.part)}
      empty={t(all.length > 0 ? "tabs.noMatch" : "conditions.empty")}
    >
      {(row) => <Row row={row} prefix={prefix} />}
    </LongList>
  );
}
