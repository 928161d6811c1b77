// In the object form of `params` and `payload`, the order of the arguments is that of the keys, which is easily lost.

import { listParameters, PARAMETER_KEYS } from "./parameters.ts";
import { type Place, within } from "./problem.ts";
import type { Report } from "./report.ts";
import type { Graph, NamedParameter, WrittenParameters } from "./types.ts";
import { isShared } from "./uses.ts";
import { parseType, printType, readType } from "./value-types.ts";
import { isRecord } from "./values.ts";

/** Two of one type can change places without any error. */
function canSwapUnseen(parameters: readonly NamedParameter[]): boolean {
  return new Set(parameters.map(({ type }) => printType(readType(parseType(type))))).size < parameters.length;
}

/** JavaScript puts such keys first, in rising order, wherever they were written. */
const isIndex = ({ name }: NamedParameter): boolean => /^(0|[1-9]\d{0,8})$/.test(name);

/** Warns of each declaration whose keys may not be in the order that their author gave them. `graph` is sound. */
export function checkKeyOrder(graph: Graph, place: Place, report: Report): void {
  // People and the editor put "statewood" before "root" and the declarations. Sorting, or reversing, puts it after.
  const keys = Object.keys(graph);
  const later = isShared(graph) ? Object.keys(PARAMETER_KEYS) : ["root"];
  const looksSorted = keys.slice(0, keys.indexOf("statewood")).some((key) => later.includes(key));
  for (const [section, key] of Object.entries(PARAMETER_KEYS)) {
    for (const [name, declaration] of Object.entries(graph[section as keyof typeof PARAMETER_KEYS] ?? {})) {
      const written = (declaration as Record<string, WrittenParameters>)[key];
      if (!isRecord(written)) continue;
      const parameters = listParameters(written);
      const at = within(place, section, name, key);
      const values = { name, order: parameters.map((each) => each.name).join(", ") };
      if (parameters.length > 1 && parameters.some(isIndex)) report.add("numbered-keys", at, values);
      else if (looksSorted && canSwapUnseen(parameters)) report.add("file-sorted-keys", at, values);
    }
  }
}
