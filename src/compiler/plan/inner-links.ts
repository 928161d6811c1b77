// A link's `links`, which choose the files for links inside the graph that it runs.
import { within } from "../graph/problem.ts";
import type { Report } from "../graph/report.ts";
import type { GraphInstance, Outline } from "./outline.ts";
import { isDisabled, type PlanNode } from "./plan.ts";
import { variantFiles } from "./variant-layers.ts";

/** Reports the ids that name no link. */
export function checkInnerLinks({ instances, byId, disabled }: Outline, report: Report): void {
  const behind = new Map<PlanNode | undefined, GraphInstance>(instances.map((instance) => [instance.link, instance]));
  /** Whether the id leads into a file that is missing, or is not the one that `link` was written for. */
  const isOutOfSight = (link: PlanNode, name: string): boolean =>
    name.split("/").some((_, at, steps) => {
      const node = byId.get([link.id, ...steps.slice(0, at)].join("/"));
      if (node?.written.link === undefined) return false;
      const instance = behind.get(node);
      return !instance || instance.isReplacement || (instance.chosenBy?.index ?? link.index) < link.index;
    });
  for (const { link, prefix } of instances) {
    for (const name of Object.keys(link?.written.links ?? {})) {
      const node = byId.get(prefix + name);
      if (node?.written.link !== undefined || isDisabled(disabled, prefix + name) || isOutOfSight(link!, name))
        continue;
      const links = (): string[] =>
        [...byId].flatMap(([id, each]) => (id.startsWith(prefix) && each.written.link ? id.slice(prefix.length) : []));
      report.add(node ? "not-a-link" : "unknown-node", within(link!.place, "links", name), { name }, links);
    }
  }
}

export function hasOtherLinks({ instances }: Outline): boolean {
  return instances.some(
    ({ file, chosenBy, isReplacement }) =>
      chosenBy ||
      isReplacement ||
      variantFiles(file).some((each) => Object.values(each.own.variants ?? {}).some(({ links }) => links)),
  );
}
