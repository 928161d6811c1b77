import "./Builder.css";
import { ListPlus, Plus } from "lucide-react";
import { Popover } from "radix-ui";
import type { ReactNode } from "react";
import { type Address, addressKey } from "../../../../analysis/editing/address.ts";
import { scopeAt } from "../../../../analysis/names/scope.ts";
import { hostOffers } from "../../../project/document/arena-offers.ts";
import { edit, useDocument } from "../../../project/document/store.ts";
import { t } from "../../../text/text.ts";
import { Button, IconButton } from "../../../ui/Button.tsx";
import { Picker } from "../Picker.tsx";
import { Select } from "../Select.tsx";
import { PartRow, partFor, subjectItems } from "./PartRow.tsx";
import { declareCalled, type Part, type Parts, readParts, writeParts } from "./parts.ts";

interface BuilderProps {
  at: Address;
  label: string;
  code: string;
  onChange: (code: string) => void;
  /** The lists were closed. */
  onEnd: () => void;
}

function Rows({ at, code, onChange }: Pick<BuilderProps, "at" | "code" | "onChange">): ReactNode {
  const file = useDocument((state) => state.file);
  const graph = useDocument((state) => state.graph);
  const scope = scopeAt(file, graph, at, hostOffers(file));
  const read = readParts(code, scope.goal.kind === "statements");
  if (!read) return <p className="faint">{t("builder.unreadable")}</p>;
  const { parts, joiner } = read;
  const change = (changes: Partial<Parts>): void => {
    const written = writeParts({ ...read, ...changes });
    edit((shown) => declareCalled(shown, scope, written), { coalesce: addressKey(at) });
    onChange(written);
  };
  const replace = (position: number, part: Part | undefined): void =>
    change({ parts: parts.toSpliced(position, 1, ...(part ? [part] : [])) });
  const add = t(
    scope.goal.kind === "task"
      ? "builder.chooseTask"
      : scope.goal.kind === "statements"
        ? "builder.addAction"
        : "builder.addCondition",
  );
  const joiners = [
    { value: " && ", label: t("builder.all") },
    { value: " || ", label: t("builder.any") },
  ] as const;
  return (
    <>
      {scope.goal.kind === "boolean" && parts.length > 1 && (
        <Select<Parts["joiner"]>
          label={t("builder.match")}
          value={joiner}
          choices={joiners}
          onChange={(chosen) => change({ joiner: chosen })}
        />
      )}
      <ul>
        {Array.from(parts.entries(), ([position, part]) => (
          <PartRow
            key={position}
            scope={scope}
            part={part}
            number={position + 1}
            onChange={(changed) => replace(position, changed)}
          />
        ))}
      </ul>
      {(scope.goal.kind !== "task" || parts.length === 0) && (
        <Picker
          label={add}
          items={() => subjectItems(scope)}
          onPick={(picked) => replace(parts.length, partFor(scope, picked))}
          trigger={
            <Button look="plain" icon={Plus}>
              {add}
            </Button>
          }
        />
      )}
    </>
  );
}

/** A button that opens a condition, statements or a task as rows of lists, for those who do not type code. */
export function Builder({ label, onEnd, ...rows }: BuilderProps): ReactNode {
  return (
    <Popover.Root onOpenChange={onEnd}>
      <Popover.Trigger asChild>
        <IconButton small icon={ListPlus} label={t("builder.open", { name: label })} />
      </Popover.Trigger>
      <Popover.Portal>
        <Popover.Content className="menu builder" aria-label={label} align="end" sideOffset={8} collisionPadding={8}>
          <h3>{label}</h3>
          <Rows {...rows} />
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}
