import type { ReactNode } from "react";
import { declaredIn } from "../../../analysis/names/declared.ts";
import type { Path } from "../../../compiler/graph/problem.ts";
import type { Graph, Literal, Variant } from "../../../compiler/graph/types.ts";
import { defaultValue, parseType } from "../../../compiler/graph/value-types.ts";
import { own } from "../../../compiler/graph/values.ts";
import { useBehaviour } from "../../project/document/behaviour.ts";
import { findRunNode } from "../../project/document/links.ts";
import { chooseVariant, useVariant } from "../../project/document/store.ts";
import { inspectInFile } from "../../shell/panels/focus.ts";
import { t } from "../../text/text.ts";
import { matches, useFilters } from "../../ui/search.ts";

/** Something that a variant can change. */
interface VariantDifference {
  name: string;
  /** Where a variant says so. */
  path: Path;
  drawn: Literal;
  /** Nothing for a variant that leaves it as drawn. */
  inVariant: (variant: Variant) => Literal | undefined;
}

function differences(file: Graph): VariantDifference[] {
  const variants = Object.values(file.variants ?? {});
  const values = declaredIn(file, "blackboard").map(
    ({ name, declaration }): VariantDifference => ({
      name,
      path: ["values", name],
      drawn: declaration.default ?? defaultValue(parseType(declaration.type)),
      inVariant: (variant) => own(variant.values, name),
    }),
  );
  const disabled = [...new Set(variants.flatMap((variant) => variant.disabled ?? []))].map(
    (name): VariantDifference => ({
      name,
      path: ["disabled", name],
      drawn: t(findRunNode(file, name)?.node.disabled ? "comparison.off" : "comparison.on"),
      inVariant: (variant) => (variant.disabled?.includes(name) ? t("comparison.off") : undefined),
    }),
  );
  const links = [...new Set(variants.flatMap((variant) => Object.keys(variant.links ?? {})))].map(
    (name): VariantDifference => ({
      name,
      path: ["links", name],
      drawn: findRunNode(file, name)?.node.link ?? "",
      inVariant: (variant) => own(variant.links, name),
    }),
  );
  return [...values, ...disabled, ...links].filter(({ inVariant }) =>
    variants.some((variant) => inVariant(variant) !== undefined),
  );
}

function show(value: Literal): string {
  return typeof value === "string" ? value : JSON.stringify(value);
}

function Cell({ row, name, variant }: { row: VariantDifference; name: string; variant: Variant }): ReactNode {
  const value = row.inVariant(variant);
  return (
    <td data-changed={value !== undefined}>
      <button type="button" onClick={() => inspectInFile({ path: ["variants", name, ...row.path] })}>
        {show(value === undefined ? row.drawn : value)}
      </button>
    </td>
  );
}

/** The variants side by side. A column's heading runs that variant, and a cell goes to its field. */
export function VariantTable(): ReactNode {
  const file = useBehaviour("file");
  const chosen = useVariant((variant) => variant.name);
  const text = useFilters((filters) => filters.text);
  const variants = Object.entries(file.variants ?? {});
  const rows = differences(file);
  if (rows.length === 0) return <p className="pane-empty">{t("comparison.same")}</p>;
  const heading = (name: string | undefined): ReactNode => (
    <th key={name} scope="col">
      <button
        type="button"
        className="crumb"
        title={t("comparison.run")}
        data-leaf={name === chosen}
        onClick={() => chooseVariant(name)}
      >
        {name ?? t("run.baseVariant")}
      </button>
    </th>
  );
  return (
    <div className="variant-table">
      <table className="numeric" aria-label={t("tabs.variants")}>
        <thead>
          <tr>
            <td />
            {heading(undefined)}
            {variants.map(([name]) => heading(name))}
          </tr>
        </thead>
        <tbody>
          {rows
            .filter(({ name }) => matches(text, name))
            .map((row) => (
              <tr key={row.path.join()}>
                <th scope="row">{row.name}</th>
                <td>{show(row.drawn)}</td>
                {variants.map(([name, variant]) => (
                  <Cell key={name} row={row} name={name} variant={variant} />
                ))}
              </tr>
            ))}
        </tbody>
      </table>
    </div>
  );
}
