import { Plus, X } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import { type Address, below } from "../../../../analysis/editing/address.ts";
import { contextEntries, variantNames } from "../../../../analysis/editing/variants.ts";
import { declaredIn } from "../../../../analysis/names/declared.ts";
import type { Variant } from "../../../../compiler/graph/types.ts";
import { defaultValue, literalType, parseType, STRING } from "../../../../compiler/graph/value-types.ts";
import { own } from "../../../../compiler/graph/values.ts";
import { useDocument } from "../../../project/document/store.ts";
import { t } from "../../../text/text.ts";
import { IconButton } from "../../../ui/Button.tsx";
import { Picker } from "../../fields/Picker.tsx";
import { UNDOABLE } from "../../fields/undoable.ts";
import { ValueInput } from "../../fields/ValueInput.tsx";
import { adjust, write } from "../binding.ts";
import { nodeItems } from "../rows/items.ts";
import { NamesRow, TextRow } from "../rows/key-rows.tsx";
import { fieldAt, Problems, Row } from "../rows/Row.tsx";
import { LinkChoices } from "./LinkRows.tsx";
import type { EntryProps } from "./NamedSection.tsx";

function Values({ of, values = {} }: { of: Address; values: Variant["values"] }): ReactNode {
  const field = fieldAt({ of, name: "values" });
  const file = useDocument((state) => state.file);
  const variables = new Map(declaredIn(file, "blackboard").map(({ name, declaration }) => [name, declaration]));
  const label = t("inspector.add.value");
  const add = (name: string): void =>
    write(below(field.at, name), variables.get(name)!.default ?? defaultValue(parseType(variables.get(name)!.type)));
  const unset = (): { value: string }[] =>
    [...variables.keys()].filter((name) => !Object.hasOwn(values, name)).map((value) => ({ value }));
  return (
    <>
      <Row
        {...field}
        quiet
        stacked
        aside={
          <Picker label={label} items={unset} onPick={add} trigger={<IconButton small icon={Plus} label={label} />} />
        }
      >
        <Problems at={field.at} exactly={Object.keys(values).length > 0} />
      </Row>
      {Object.entries(values).map(([name, value]) => {
        const at = below(field.at, name);
        const { type: written, min, max, options } = variables.get(name) ?? {};
        const type = written ? parseType(written) : (literalType(value) ?? STRING);
        return (
          <Row key={name} at={at} label={name} help={field.help}>
            <ValueInput
              {...UNDOABLE}
              {...{ type, min, max, options, value }}
              label={name}
              onChange={(literal) => adjust(at, literal)}
            />
            <IconButton small icon={X} label={t("input.remove", { name })} onClick={() => write(at, undefined)} />
          </Row>
        );
      })}
    </>
  );
}

function Links({ of, links }: { of: Address; links: Variant["links"] }): ReactNode {
  const graph = useDocument((state) => state.graph);
  const { at, help } = fieldAt({ of, name: "links" });
  return <LinkChoices {...{ at, help, links }} inside={graph} />;
}

const labelOf = (id: string, name: string): string => `${id} › ${name}`;

function Contexts({ of, context = {} }: { of: Address; context: Variant["context"] }): ReactNode {
  const field = fieldAt({ of, name: "variant.context" });
  const file = useDocument((state) => state.file);
  const label = t("inspector.add.contextValue");
  const variant = String(of.path.at(-1));
  const declared = useMemo(
    () => new Map(contextEntries(file, variant).map((each) => [labelOf(each.id, each.name), each])),
    [file, variant],
  );
  const unset = (): { value: string }[] =>
    [...declared].filter(([, { id, name }]) => own(own(context, id), name) === undefined).map(([value]) => ({ value }));
  const add = (picked: string): void => {
    const { id, name, default: value } = declared.get(picked)!;
    write(below(field.at, id, name), value);
  };
  const entries = Object.entries(context).flatMap(([id, values]) =>
    Object.entries(values).map(([name, value]) => ({ at: below(field.at, id, name), name: labelOf(id, name), value })),
  );
  return (
    <>
      <Row
        {...field}
        quiet
        stacked
        aside={
          <Picker label={label} items={unset} onPick={add} trigger={<IconButton small icon={Plus} label={label} />} />
        }
      >
        <Problems at={field.at} exactly={entries.length > 0} />
      </Row>
      {entries.map(({ at, name, value }) => (
        <Row key={name} at={at} label={name} help={field.help}>
          <ValueInput
            {...UNDOABLE}
            type={declared.get(name)?.type ?? literalType(value) ?? STRING}
            min={declared.get(name)?.min}
            max={declared.get(name)?.max}
            options={declared.get(name)?.options}
            value={value}
            label={name}
            onChange={(literal) => adjust(at, literal)}
          />
          <IconButton small icon={X} label={t("input.remove", { name })} onClick={() => write(at, undefined)} />
        </Row>
      ))}
    </>
  );
}

export function VariantFields({ at: of, value }: EntryProps<Variant>): ReactNode {
  const others = (): { value: string }[] =>
    variantNames(useDocument.getState().file)
      .filter((name) => name !== of.path.at(-1))
      .map((name) => ({ value: name }));
  return (
    <>
      <NamesRow of={of} name="variant.extends" items={others} placeholder={t("input.nothing")} />
      <Values of={of} values={value.values} />
      <Contexts of={of} context={value.context} />
      <NamesRow
        of={of}
        name="variant.disabled"
        alwaysList
        open
        items={() => nodeItems({ trees: true }).slice(1)}
        placeholder={t("input.nothing")}
      />
      <Links of={of} links={value.links} />
      <TextRow of={of} name="note" />
    </>
  );
}
