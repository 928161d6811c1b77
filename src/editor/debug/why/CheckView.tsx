import "./CheckView.css";
import type { ReactNode } from "react";
import type { Check, Clause } from "../../../analysis/explain/check.ts";
import { t } from "../../text/text.ts";
import { valueText } from "../narration/names.ts";
import { ResultIcon } from "../run/ResultIcon.tsx";

function Truth({ result }: { result: boolean }): ReactNode {
  return (
    <span aria-hidden>
      <ResultIcon size={10} result={{ kind: result ? "true" : "false", fresh: true }} />
    </span>
  );
}

function clauseView({ pieces, role, result }: Clause, place: number): ReactNode {
  return (
    <span key={place} className="clause" data-role={role} data-result={result} title={role && t(`why.${role}`)}>
      {result !== undefined && <Truth result={result} />}
      {[...pieces.entries()].flatMap(([at, { text, value, rounded, total }]) =>
        value === undefined
          ? total === undefined
            ? text
            : [`${text} `, <b key={at}>(=&nbsp;{total})</b>]
          : [
              `${text} `,
              <b key={at} title={String(value)}>
                {rounded === undefined ? valueText(value) : String(rounded)}
              </b>,
            ],
      )}
    </span>
  );
}

/** A condition with the values that it saw. */
export function CheckLine({ check: { name, clauses, reused, error } }: { check: Check }): ReactNode {
  return (
    <code className="check">
      {name && <span className="faint">{name}: </span>}
      {clauses.map(clauseView)}
      {clauses.length === 0 && <i>{t("why.inGame")}</i>}
      {reused && <i> {t("why.reused")}</i>}
      {error && <i> {error}</i>}
    </code>
  );
}

/** A condition, and under it each named condition that it read. */
export function CheckView({ check }: { check: Check }): ReactNode {
  return (
    <div className="check-view">
      <CheckLine check={check} />
      {Array.from(check.opened.entries(), ([place, opened]) => (
        <CheckView key={place} check={opened} />
      ))}
    </div>
  );
}
