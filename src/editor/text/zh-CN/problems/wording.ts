import {
  describeCause,
  type Place,
  type Problem,
  stepsTo,
  type Wording,
  wordCause,
} from "../../../../compiler/graph/problem.ts";
import { fields } from "../fields.ts";
import { CONVERT_CAUSES } from "./convert.ts";
import { DIAGRAM_CAUSES } from "./diagrams.ts";
import { FILE_CAUSES } from "./file.ts";
import { GRAPH_CAUSES } from "./graph.ts";
import { PHRASES } from "./phrases.ts";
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

const TYPE_NAMES = Object.entries(fields).flatMap(([key, name]) =>
  key.startsWith("type.") ? [[key.slice("type.".length), name]] : [],
);

const CHINESE: Wording = {
  messages: CAUSES,
  phrases: { ...PHRASES, ...Object.fromEntries(TYPE_NAMES) },
  nearest: "你是不是想写“{nearest}”？",
  since: '它属于第 {since} 版的文件格式：要使用它，请写 "statewood": {since}。',
  placed: (where, text) => [place(where), text].filter(Boolean).join("："),
};

/** A code from a newer game keeps its English. */
export function cause(problem: Problem): string {
  return wordCause(CHINESE, problem.code, problem.values) ?? describeCause(problem);
}

export function message(problem: Problem): string {
  return CHINESE.placed(problem.place, cause(problem));
}
