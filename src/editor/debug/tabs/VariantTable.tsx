import type { ReactNode } from "react";
import { layerDisabling, layerSetting, layersOf, replacedLinks } from "../../../analysis/editing/variants.ts";
import { declaredIn } from "../../../analysis/names/declared.ts";
import type { Path } from "../../../compiler/graph/problem.ts";
import type { Graph, Literal } from "../../../compiler/graph/types.ts";
import { defaultValue, parseType } from "../../../compiler/graph/value-types.ts";
import { listOf, own } from "../../../compiler/graph/values.ts";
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
  inVariant: (variant: string) => Literal | undefined;
}

function differences(file: Graph): VariantDifference[] {
  const variants = Object.keys(file.variants ?? {});
  const layers = variants.flatMap((name) => layersOf(file, name));
  const values = declaredIn(file, "blackboard").map(
    ({ name, declaration }): VariantDifference => ({
      name,
      path: ["values", name],
      drawn: declaration.default ?? defaultValue(parseType(declaration.type)),
      inVariant: (variant) => own(layerSetting(file, variant, name)?.variant.values, name),
    }),
  );
  const disabled = [
    ...new Set(layers.flatMap(({ variant, prefix }) => variant.disabled?.map((id) => prefix + id) ?? [])),
  ].map(
    (name): VariantDifference => ({
      name,
      path: ["disabled", name],
      drawn: t(findRunNode(file, name)?.node.disabled ? "comparison.off" : "comparison.on"),
      inVariant: (variant) => (layerDisabling(file, variant, name) ? t("comparison.off") : undefined),
    }),
  );
  const links = [...new Set(variants.flatMap((variant) => [...replacedLinks(file, variant).keys()]))].map(
    (name): VariantDifference => ({
      name,
      path: ["links", name],
      drawn: findRunNode(file, name)?.node.link ?? "",
      inVariant: (variant) => replacedLinks(file, variant).get(name),
    }),
  );
  return [...values, ...disabled, ...links].filter(({ inVariant }) =>
    variants.some((variant) => inVariant(variant) !== undefined),
  );
}

function show(value: Literal): string {
  return typeof value === "string" ? value : JSON.stringify(value);
}

function Cell({ row, name }: { row: VariantDifference; name: string }): ReactNode {
  const value = row.inVariant(name);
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
  const variants = Object.keys(file.variants ?? {});
  const rows = differences(file);
  if (rows.length === 0) return <p className="pane-empty">{t("comparison.same")}</p>;
  const heading = (name: string | undefined): ReactNode => (
    <th key={name} scope="col">
      <button
        type="button"
        className="crumb"
        title={t("comparison.run")}
        data-leaf={name === undefined ? chosen === undefined : listOf(chosen).includes(name)}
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
            {variants.map((name) => heading(name))}
          </tr>
        </thead>
        <tbody>
          {rows
            .filter(({ name }) => matches(text, name))
            .map((row) => (
              <tr key={row.path.join()}>
                <th scope="row">{row.name}</th>
                <td>{show(row.drawn)}</td>
                {variants.map((name) => (
                  <Cell key={name} row={row} name={name} />
                ))}
              </tr>
            ))}
        </tbody>
      </table>
    </div>
  );
}
