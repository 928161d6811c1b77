import type { ReactNode } from "react";
import { type Address, below } from "../../../../analysis/editing/address.ts";
import { declaredIn } from "../../../../analysis/names/declared.ts";
import { scopeAt } from "../../../../analysis/names/scope.ts";
import type { ClaimUse, State } from "../../../../compiler/graph/types.ts";
import { isCollection, printType } from "../../../../compiler/graph/value-types.ts";
import { listOf } from "../../../../compiler/graph/values.ts";
import { changeClaim, chooseClaim, longClaim } from "../../../../edits/claims.ts";
import { edit, useDocument } from "../../../project/document/store.ts";
import { t, typeLabel } from "../../../text/text.ts";
import { NamesInput } from "../../fields/NamesInput.tsx";
import type { PickerItem } from "../../fields/Picker.tsx";
import { useValue, write } from "../binding.ts";
import { CodeRow } from "./CodeRow.tsx";
import { fieldAt, Problems, Row } from "./Row.tsx";

function claimItems(): PickerItem[] {
  return declaredIn(useDocument.getState().file, "claims").map(({ name, declaration }) => ({
    value: name,
    detail: t("inspector.claimLimit", { limit: declaration?.limit ?? "" }),
    note: declaration?.note,
  }));
}

/** The variables that could hold a key. */
function receiverItems(at: Address): PickerItem[] {
  const { file, graph } = useDocument.getState();
  return [...scopeAt(file, graph, at).values.values()].flatMap(({ name, assignable, type, note }) =>
    assignable && type && !isCollection(type) ? { value: name, detail: typeLabel(printType(type)), note } : [],
  );
}

/** The claim that a state or a tree node holds. Its key is offered once it has one, and `as` once it has a key. */
export function ClaimRows({ of, required }: { of: Address; required?: boolean }): ReactNode {
  const field = fieldAt({ of, name: "claim" });
  const receiver = fieldAt({ of: field.at, name: "claim.as" });
  const { name, key, as } = longClaim(useValue<State["claim"]>(field.at));
  const change = (changes: Partial<ClaimUse>): void => edit((graph) => changeClaim(graph, of, changes));
  const choose = ([chosen]: string[]): void => {
    if (chosen === undefined) write(field.at, required ? "" : undefined);
    else edit((graph) => chooseClaim(useDocument.getState().file, graph, of, chosen));
  };
  return (
    <>
      <Row {...field} quiet>
        <NamesInput
          {...field}
          open
          single
          items={claimItems}
          placeholder={t("input.nothing")}
          value={name ? [name] : []}
          onChange={choose}
        />
      </Row>
      <Problems at={field.at} exactly />
      <Problems at={below(field.at, "name")} />
      {(name || key !== undefined) && (
        <CodeRow
          of={field.at}
          name="claim.key"
          placeholder={t("input.nothing")}
          onWrite={(code) => change({ key: code as string | undefined })}
        />
      )}
      {(key !== undefined || as !== undefined) && (
        <Row {...receiver}>
          <NamesInput
            {...receiver}
            single
            items={() => receiverItems(below(field.at, "key"))}
            placeholder={t("input.nothing")}
            value={listOf(as)}
            onChange={([chosen]) => change({ as: chosen })}
          />
        </Row>
      )}
    </>
  );
}
