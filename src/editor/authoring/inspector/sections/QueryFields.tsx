// A query, as a form that reads like a sentence: for each candidate in a list, where some tests hold, by some scores.
import { Plus, Trash2, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { type Address, addressKey, below } from "../../../../analysis/editing/address.ts";
import { pathOf } from "../../../../analysis/editing/graphs.ts";
import { moveItem } from "../../../../analysis/editing/records.ts";
import { parameterOwner } from "../../../../analysis/names/names.ts";
import type { Query, QueryScore } from "../../../../compiler/graph/types.ts";
import { setCombine, setKeptItem } from "../../../../edits/queries.ts";
import { edit, useDocument } from "../../../project/document/store.ts";
import { t } from "../../../text/text.ts";
import { Button, IconButton } from "../../../ui/Button.tsx";
import { CodeText } from "../../fields/code/CodeText.tsx";
import { CurveThumbnail } from "../../fields/curve/CurveLine.tsx";
import { Select } from "../../fields/Select.tsx";
import { write } from "../binding.ts";
import { CodeField, CodeInput, CodeRow } from "../rows/CodeRow.tsx";
import { TextRow } from "../rows/key-rows.tsx";
import { Leftovers } from "../rows/Leftovers.tsx";
import { NameInput } from "../rows/NameInput.tsx";
import { fieldAt, Problems, Row } from "../rows/Row.tsx";
import { SaysRows } from "../rows/SaysRows.tsx";
import { ScoreCurve, useScoreCurve } from "./curve-fields.tsx";
import { type EntryProps, focusField, useWantedEntry } from "./NamedSection.tsx";
import { ProblemDot } from "./OrderSections.tsx";
import { ParameterRows } from "./ParameterRows.tsx";
import { SortableList } from "./SortableList.tsx";

interface QueryProps {
  of: Address;
  query: Query;
}

function Candidates({ of, query }: QueryProps): ReactNode {
  const each = fieldAt({ of, name: "query.each" });
  const list = fieldAt({ of, name: "query.in" });
  const file = useDocument((state) => pathOf(state.file, state.graph));
  return (
    <>
      <Row {...each}>
        <NameInput
          named={{ kind: "parameter", name: query.each, file, owner: parameterOwner(of.path) }}
          label={each.label}
        />
      </Row>
      <CodeField {...list} required />
    </>
  );
}

/** The last box is empty, and what is typed there becomes a new test. */
function Tests({ of, query: { where = [] } }: QueryProps): ReactNode {
  const { at, ...words } = fieldAt({ of, name: "query.where" });
  const items = [...where.keys(), where.length].map((position) => {
    const test = below(at, position);
    const name = t("query.test", { number: position + 1 });
    const content = (
      <div key={position} className="query-test" data-at={addressKey(test)}>
        <CodeInput
          single
          at={test}
          label={name}
          help={words.help}
          placeholder={t(position === 0 ? "query.firstTest" : "query.nextTest")}
        />
        {position < where.length && (
          <IconButton small icon={X} label={t("input.remove", { name })} onClick={() => write(test, undefined)} />
        )}
      </div>
    );
    return { key: String(position), name, content, fixed: position === where.length };
  });
  return (
    <Row {...words} at={at} stacked quiet>
      <div className="query-tests">
        <SortableList items={items} onMove={(from, to) => write(at, moveItem(where, from, to))} />
        <Problems at={at} exactly />
      </div>
    </Row>
  );
}

function ScoreSummary({ at, score }: { at: Address; score: QueryScore }): ReactNode {
  const curve = useScoreCurve(score);
  const value = <CodeText code={String(score.value)} />;
  return (
    <>
      <span className="list-name truncate">{score.label || value}</span>
      <span className="list-detail truncate">{score.label && value}</span>
      {curve && <CurveThumbnail curve={curve} />}
      {score.weight !== undefined && <span className="score-weight numeric truncate">×{score.weight}</span>}
      <ProblemDot at={at} />
    </>
  );
}

function Scores({ of, query: { scores = [], combine } }: QueryProps): ReactNode {
  const field = fieldAt({ of, name: "query.scores" });
  const [open, setOpen] = useState<number>();
  const wanted = useWantedEntry(field.at);
  if (typeof wanted === "number" && wanted !== open) setOpen(wanted);
  const add = (): void => {
    write(below(field.at, scores.length), { value: 1 });
    focusField(below(field.at, scores.length, "label"));
  };
  const move = (from: number, to: number): void => {
    write(field.at, moveItem(scores, from, to));
    if (open !== undefined) setOpen(moveItem([...scores.keys()], from, to).indexOf(open));
  };
  const items = scores.map((score, position) => {
    const at = below(field.at, position);
    const numbered = t("query.score", { number: position + 1 });
    const name = score.label || numbered;
    const remove = (): void => {
      setOpen(undefined);
      write(at, undefined);
    };
    return {
      key: String(position),
      name,
      content: <ScoreSummary at={at} score={score} />,
      onOpen: () => setOpen(open === position ? undefined : position),
      body: open === position && (
        <fieldset className="entry-body" aria-label={numbered} data-at={addressKey(at)}>
          <TextRow of={at} name="score.label" />
          <CodeField {...fieldAt({ of: at, name: "score.value" })} required stacked />
          <ScoreCurve of={at} score={score} />
          {(combine !== "product" || score.weight !== undefined) && (
            <CodeRow of={at} name="score.weight" placeholder="1" />
          )}
          <TextRow of={at} name="note" />
          <Leftovers of={at} />
          <Button look="plain" icon={Trash2} aria-label={t("input.remove", { name })} onClick={remove}>
            {t("query.removeScore")}
          </Button>
        </fieldset>
      ),
    };
  });
  return (
    <Row {...field} stacked quiet aside={<IconButton small icon={Plus} label={t("query.addScore")} onClick={add} />}>
      <div className="query-scores">
        {scores.length > 0 ? (
          <SortableList items={items} onMove={move} />
        ) : (
          <p className="section-empty">{t("query.noScores")}</p>
        )}
        <Problems at={field.at} exactly />
      </div>
    </Row>
  );
}

export function QueryFields({ at: of, value: query }: EntryProps<Query>): ReactNode {
  const combine = fieldAt({ of, name: "query.combine" });
  const keep = below(of, "keep");
  return (
    <>
      <Candidates of={of} query={query} />
      <Tests of={of} query={query} />
      <Scores of={of} query={query} />
      <Row {...combine}>
        <Select
          {...combine}
          value={query.combine ?? "sum"}
          choices={(["sum", "product"] as const).map((value) => ({ value, label: t(`choice.combine.${value}`) }))}
          onChange={(chosen) => edit((graph) => setCombine(graph, of, chosen))}
        />
      </Row>
      <CodeField
        {...fieldAt({ of: keep, name: "keep.item" })}
        placeholder={t("input.nothing")}
        onWrite={(item) => edit((graph) => setKeptItem(graph, of, item))}
      />
      {query.keep && <CodeRow of={keep} name="keep.bonus" required />}
      <Leftovers of={keep} />
      <ParameterRows of={of} name="params" />
      <CodeRow of={of} name="query.every" unit={t("inspector.seconds")} placeholder={t("inspector.inSeconds")} />
      <SaysRows of={of} />
      <TextRow of={of} name="note" />
    </>
  );
}
