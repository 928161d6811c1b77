// What a key of `bind` names: one node by its id, or as `path#id` a node of a linked file in every use of that file.
import { nearest, nearMiss } from "../../compiler/graph/nearest.ts";
import { resolveLink } from "../../compiler/graph/paths.ts";
import type { Report } from "../../compiler/graph/report.ts";
import { isDisabled, type Plan, type PlanNode } from "../../compiler/plan/plan.ts";
import { at } from "./arguments.ts";

/** The nodes of the linked files, by `path#id`. */
export function nodesByFile({ byId }: Plan): Map<string, PlanNode[]> {
  const found = new Map<string, PlanNode[]>();
  for (const node of byId.values()) {
    if (node.place.file === undefined) continue;
    const key = `${node.place.file}#${node.written.id}`;
    if (!found.has(key)) found.set(key, []);
    found.get(key)!.push(node);
  }
  return found;
}

/** Each way to read a key as a path and an id, since either may hold a "#". */
function splits(name: string): { path: string; id: string }[] {
  return Array.from(name.matchAll(/#/g), ({ index }) => ({
    path: resolveLink(undefined, name.slice(0, index)),
    id: name.slice(index + 1),
  }));
}

const stemOf = (path: string): string => path.replace(/^.*\/|(\.statewood)?\.json$/g, "");

export class BindNames {
  private readonly plan: Plan;
  private cached: Map<string, PlanNode[]> | undefined;

  constructor(plan: Plan) {
    this.plan = plan;
  }

  private get byFile(): Map<string, PlanNode[]> {
    this.cached ??= nodesByFile(this.plan);
    return this.cached;
  }

  nodes(name: string): PlanNode[] {
    const node = this.plan.byId.get(name);
    return node ? [node] : splits(name).flatMap(({ path, id }) => this.byFile.get(`${path}#${id}`) ?? []);
  }

  /** Reports a key that names no node, unless it may name one that this load leaves out. `given` are all the keys. */
  checkUnused(name: string, given: readonly string[], report: Report): void {
    const { byId, disabled, hasOtherLinks } = this.plan;
    if (isDisabled(disabled, name)) return;
    const ways = splits(name);
    const linked = ways.length > 0 ? [...this.byFile.values()].flat() : [];
    const inFile = ways.flatMap(({ path, id }) =>
      linked.flatMap((node) => (node.place.file === path ? node.id.slice(0, -node.written.id.length) + id : [])),
    );
    if (inFile.some((id) => isDisabled(disabled, id))) return;
    const isSlipFor = ({ place, written }: PlanNode): boolean =>
      ways.some(({ path, id }) => {
        const [stem, meant] = [stemOf(path), stemOf(place.file!)];
        return (stem === meant || nearMiss(stem, [meant])) && (id === written.id || nearMiss(id, [written.id]));
      });
    const slip = [...this.byFile].find(([key, [node]]) => !given.includes(key) && isSlipFor(node!))?.[0];
    const mayBeElsewhere = ways.length > 0 && inFile.length === 0 && (hasOtherLinks || disabled.size > 0);
    if (mayBeElsewhere && slip === undefined) return;
    const meant = slip ?? nearest(name, ways.length > 0 ? this.byFile.keys() : byId.keys());
    report.add("unknown-node", at("bind"), { name, ...(meant !== undefined && { nearest: meant }) });
  }
}
