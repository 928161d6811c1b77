import "./CheckView.css";
import { Fragment, type ReactNode } from "react";
import type { Check, Clause, Piece, SquadNote } from "../../../analysis/explain/check.ts";
import type { FoundRanking } from "../../../analysis/explain/rankings.ts";
import { own } from "../../../compiler/graph/values.ts";
import type { Span } from "../../../compiler/language/syntax.ts";
import { tokenize } from "../../../compiler/language/tokens.ts";
import { Words } from "../../sentences/Sentence.tsx";
import { say, sayText } from "../../sentences/say.ts";
import { useVoice, type Voice } from "../../sentences/voice.ts";
import type { Word } from "../../sentences/words.ts";
import { t } from "../../text/text.ts";
import { clickHandler } from "../../ui/Button.tsx";
import { valueText } from "../narration/names.ts";
import { session } from "../run/current.ts";
import { ResultIcon } from "../run/ResultIcon.tsx";

function Truth({ result }: { result: boolean }): ReactNode {
  return (
    <span aria-hidden>
      <ResultIcon size={10} result={{ kind: result ? "true" : "false", fresh: true }} />
    </span>
  );
}

function seen({ value, rounded, total }: Piece): Word[] {
  if (total !== undefined) return [{ kind: "value", text: `(=\u00a0${total})` }];
  if (value === undefined) return [];
  return [{ kind: "value", title: String(value), text: rounded === undefined ? valueText(value) : String(rounded) }];
}

const JOINTS = { and: "&&", "&&": "&&", or: "||", "||": "||", "?": "?", ":": ":" } as const;

/** What lies between two tests. */
function jointText(code: string): string {
  const words = tokenize(code).map(({ text }) => {
    const joint = own(JOINTS, text);
    return joint ? t(`says.${joint}`) : text === "!" || text === "not" ? t("says.not", { a: "" }) : text.trim();
  });
  return words.join("");
}

/** `isWhole` is for a text that was not worked out, and so is one clause. */
function clauseWords({ pieces, role }: Clause, voice: Voice, isWhole: boolean): Word[] {
  if (voice.showsCode) return pieces.flatMap((piece) => [{ text: piece.text }, ...seen(piece)]);
  const code = pieces.map(({ text }) => text).join("");
  if (!role && !isWhole) return [{ text: jointText(code) }];
  const after = ({ start, end }: Span): Word[] =>
    // There is one player, so "the player" says it all.
    code.slice(start, end) === "player()" && end - start < code.length
      ? []
      : pieces.filter(({ part }) => part?.start === start && part.end === end).flatMap(seen);
  const words = say(code, voice, { after });
  // The value of a call follows that of its last argument.
  return words.map((word, at) =>
    word.kind && words[at - 1]?.kind ? { ...word, text: `=\u00a0${word.text.replace(/^\(=\s(.*)\)$/, "$1")}` } : word,
  );
}

function squadText(note: SquadNote): string {
  if ("writer" in note) return t("why.squad.writtenBy", { name: note.text, member: note.writer });
  const { count, names = [] } = note.holders;
  const values = { members: names.join(", "), more: count - names.length };
  return t(values.more > 0 ? "why.squad.heldByMore" : "why.squad.heldBy", values);
}

/** A condition with the values that it saw. */
export function CheckLine({ check: { name, clauses, reused, error, squad, outputs } }: { check: Check }): ReactNode {
  const voice = useVoice();
  const Line = voice.showsCode ? "code" : "span";
  return (
    <Line className="check">
      {name && <span className="faint">{sayText(name, voice)}: </span>}
      {Array.from(clauses.entries(), ([place, clause]) => {
        const { role, result } = clause;
        return (
          <span key={place} className="clause" data-role={role} data-result={result} title={role && t(`why.${role}`)}>
            {result !== undefined && <Truth result={result} />}
            <Words words={clauseWords(clause, voice, clauses.length === 1)} />
          </span>
        );
      })}
      {clauses.length === 0 && <i>{t("why.inGame")}</i>}
      {outputs?.map((output) => (
        <i key={output.name}> · {t("why.output", output)}</i>
      ))}
      {squad?.map((note) => (
        <i key={note.text}> · {squadText(note)}</i>
      ))}
      {reused && <i> · {t("why.reused")}</i>}
      {error && <i> {error}</i>}
    </Line>
  );
}

interface CheckProps {
  check: Check;
  /** Draws a ranking that it read. It is handed in, since a ranking has conditions of its own. */
  rankingView(found: FoundRanking): ReactNode;
}

/** A condition, and under it each named condition and query that it read. */
export function CheckView({ check, rankingView }: CheckProps): ReactNode {
  return (
    <div className="check-view">
      <CheckLine check={check} />
      {Array.from(check.opened.entries(), ([place, opened]) => (
        <CheckView key={place} check={opened} rankingView={rankingView} />
      ))}
      {Array.from(check.rankings?.entries() ?? [], ([place, found]) => (
        <Fragment key={place}>{rankingView(found)}</Fragment>
      ))}
    </div>
  );
}

/** A link to the tick of a decision, unless that is `tick`, which the reader has in mind. */
export function When({ at, tick }: { at: { tick: number; time: number }; tick: number }): ReactNode {
  if (at.tick === tick) return null;
  return (
    <button
      type="button"
      className="why-when numeric"
      title={t("why.goTo")}
      onClick={clickHandler(() => session.seek(at.tick))}
    >
      {t("why.at", { tick: at.tick, seconds: at.time.toFixed(2) })}
    </button>
  );
}
