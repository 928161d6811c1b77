import {
  describeCause,
  type Place,
  type Problem,
  type ProblemValues,
  stepsTo,
} from "../../../../compiler/graph/problem.ts";
import { own } from "../../../../compiler/graph/values.ts";
import { fill } from "../../text.ts";
import { CONVERT_CAUSES } from "./convert.ts";
import { DIAGRAM_CAUSES } from "./diagrams.ts";
import { FILE_CAUSES } from "./file.ts";
import { translateFragments } from "./fragments.ts";
import { GRAPH_CAUSES } from "./graph.ts";
import { SCENE_CAUSES } from "./scene.ts";
import { STATECHART_CAUSES } from "./statecharts.ts";
import { TREE_CAUSES } from "./trees.ts";

export const CAUSES: Readonly<Record<string, string>> = {
  ...GRAPH_CAUSES,
  ...FILE_CAUSES,
  ...SCENE_CAUSES,
  ...CONVERT_CAUSES,
  ...DIAGRAM_CAUSES,
  ...STATECHART_CAUSES,
  ...TREE_CAUSES,
};

const ITEM_NAMES = new Map([
  ["transitions", "转换"],
  ["timers", "定时器"],
  ["listen", "监听器"],
  ["children", "子节点"],
  ["scenarios", "测试场景"],
  ["steps", "步骤"],
]);

export function place(where: Place): string {
  const parts = stepsTo(where, ITEM_NAMES);
  if (where.line !== undefined) parts.push(`第 ${where.line} 行，第 ${where.column} 列`);
  return parts.join(" › ");
}

/** A problem that quotes another carries its code as `inner`, and its values as `inner.NAME`. */
function innerCause(values: ProblemValues): ProblemValues {
  if (values.inner === undefined) return {};
  const inner = Object.entries(values).filter(([key]) => key.startsWith("inner."));
  const text = explain(
    String(values.inner),
    Object.fromEntries(inner.map(([key, value]) => [key.slice("inner.".length), value])),
  );
  return text === undefined ? {} : { cause: text };
}

function hintFor({ nearest, since }: ProblemValues): string {
  if (since !== undefined) return `它属于第 ${since} 版的文件格式：要使用它，请写 "statewood": ${since}。`;
  return nearest === undefined ? "" : `你是不是想写“${nearest}”？`;
}

function explain(code: string, values: ProblemValues): string | undefined {
  const template = own(CAUSES, code);
  if (template === undefined) return undefined;
  return fill(template, { ...translateFragments(code, values), ...innerCause(values) }) + hintFor(values);
}

/** A code from a newer game keeps its English. */
export function cause(problem: Problem): string {
  return explain(problem.code, problem.values) ?? describeCause(problem);
}

export function message(problem: Problem): string {
  const where = place(problem.place);
  return `${where && `${where}：`}${cause(problem)}`;
}
