import { Languages } from "lucide-react";
import type { ReactNode } from "react";
import { type Address, addressKey, below } from "../../../../analysis/editing/address.ts";
import { patch } from "../../../../analysis/editing/records.ts";
import type { Says } from "../../../../compiler/graph/types.ts";
import { isRecord, own } from "../../../../compiler/graph/values.ts";
import { LANGUAGES, LOCALES, useLocale } from "../../../text/language.ts";
import { t } from "../../../text/text.ts";
import { IconButton } from "../../../ui/Button.tsx";
import { TextInput } from "../../fields/TextInput.tsx";
import { UNDOABLE } from "../../fields/undoable.ts";
import { adjust, useValue, write } from "../binding.ts";
import { TextRow } from "./key-rows.tsx";
import { fieldAt, Row } from "./Row.tsx";

/** The sentence and the category of something that can be called or linked to. */
export function SaysRows({ of }: { of: Address }): ReactNode {
  const field = fieldAt({ of, name: "says" });
  const says = useValue<Says>(field.at);
  const locale = useLocale();
  const inEach = typeof says === "string" && (
    <IconButton
      small
      icon={Languages}
      label={t("inspector.saysInEach")}
      onClick={() => write(field.at, { [locale]: says })}
    />
  );
  return (
    <>
      <Row {...field} stacked aside={inEach}>
        {isRecord(says) ? (
          <span className="list-input">
            {[...new Set([...LOCALES, ...Object.keys(says)])].map((tag) => {
              const language = own(LANGUAGES, tag)?.name ?? tag;
              return (
                <span key={tag} data-at={addressKey(below(field.at, tag))}>
                  <span className="says-language truncate faint">{language}</span>
                  <TextInput
                    {...UNDOABLE}
                    label={`${field.label}: ${language}`}
                    value={String(own(says, tag) ?? "")}
                    onChange={(text) => adjust(field.at, patch(says, { [tag]: text || undefined }))}
                  />
                </span>
              );
            })}
          </span>
        ) : (
          <TextInput
            {...field}
            {...UNDOABLE}
            value={String(says ?? "")}
            onChange={(text) => adjust(field.at, text || undefined)}
          />
        )}
      </Row>
      <TextRow of={of} name="category" />
    </>
  );
}
