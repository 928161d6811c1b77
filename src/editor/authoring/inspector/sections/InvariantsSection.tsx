import type { ReactNode } from "react";
import { TOP } from "../../../../analysis/editing/address.ts";
import type { Invariant } from "../../../../compiler/graph/types.ts";
import { t } from "../../../text/text.ts";
import { CodeText } from "../../fields/code/CodeText.tsx";
import { Select } from "../../fields/Select.tsx";
import { write } from "../binding.ts";
import { CodeRow } from "../rows/CodeRow.tsx";
import { TextRow } from "../rows/key-rows.tsx";
import { Problems, Row, wordsFor } from "../rows/Row.tsx";
import { type EntryProps, NamedSection } from "./NamedSection.tsx";

const KINDS = ["always", "when"] as const;

function InvariantFields({ at: of, value }: EntryProps<Invariant>): ReactNode {
  const { always, when, then, within, ...rest } = value;
  const kind = always === undefined ? "when" : "always";
  // What has to be true stays, whichever kind it becomes.
  const choose = (chosen: (typeof KINDS)[number]): void => {
    if (chosen === kind) return;
    write(of, chosen === "always" ? { always: then ?? "true", ...rest } : { when: "true", then: always, ...rest });
  };
  const words = wordsFor("invariant.kind");
  const isResponse = kind === "when" || [when, then, within].some((each) => each !== undefined);
  return (
    <>
      <Row {...words}>
        <Select
          {...words}
          value={kind}
          choices={KINDS.map((each) => ({ value: each, label: t(`invariants.kind.${each}`) }))}
          onChange={choose}
        />
      </Row>
      <Problems at={of} exactly />
      {kind === "always" && <CodeRow of={of} name="invariant.always" required />}
      {isResponse && (
        <>
          <CodeRow of={of} name="invariant.when" required={kind === "when"} />
          <CodeRow of={of} name="invariant.then" required={kind === "when"} />
          <CodeRow of={of} name="invariant.within" placeholder={t("invariants.atOnce")} unit={t("invariants.unit")} />
        </>
      )}
      <TextRow of={of} name="note" />
    </>
  );
}

export function InvariantsSection(): ReactNode {
  return (
    <NamedSection<Invariant>
      of={TOP}
      table="invariants"
      named={(name, file) => ({ kind: "invariant", name, file })}
      summary={({ always, then }) => <CodeText code={always ?? then ?? ""} />}
      Fields={InvariantFields}
    />
  );
}
