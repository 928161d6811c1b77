import type { ProblemValues } from "../../../../compiler/graph/problem.ts";
import { own } from "../../../../compiler/graph/values.ts";
import { fields } from "../fields.ts";

/** The English that the runtime puts in a problem's values. */
const FRAGMENTS: Readonly<Record<string, string>> = {
  anything: "任意值",
  text: "文本",
  "a number": "数值",
  "a whole number": "整数",
  "a whole number, 1 or more": "不小于 1 的整数",
  "a number of seconds, 0 or more": "不小于 0 的秒数",
  "true or false": "true 或 false",
  "a number or an expression": "数值或表达式",
  "an expression or statements in quotes": "写在引号里的表达式或语句",
  "a name": "名称",
  "a name or a list of names": "名称或名称列表",
  "a number, true, false, text, null, or a list of one kind": "数值、true、false、文本、null，或元素类型相同的列表",
  "a list": "列表",
  "a list in [ ]": "写在 [ ] 里的列表",
  "an object": "对象",
  "an object in { }": "写在 { } 里的对象",
  "a function": "函数",
  "a promise": "Promise",
  "a class, an object or a function": "类、对象或函数",
  'a function, or an object with "start" or "update"': "函数，或带有“start”或“update”的对象",
  'a call with JSON arguments, like play("walk", 2)': '参数为 JSON 的调用，例如 play("walk", 2)',
  "a value": "一个值",
  "an operator": "运算符",
  '";" or a new line': "“;”或换行",
  "the main graph": "主图",
  terms: "项",
  levels: "层",
  "terms in the graph": "项（整张图）",
};

/** The values that describe something. Any other is the user's own text, even a variable that is called `text`. */
const DESCRIBING = ["expected", "left", "right", "unit", "other"];
const DESCRIBES_FOUND = [
  "wrong-type",
  "bad-choice",
  "too-large",
  "types-disagree",
  "unknown-member",
  "type-mismatch",
  "argument-order",
  "bad-host",
  "bad-answer",
];

function translate(fragment: string): string {
  const known = own(FRAGMENTS, fragment) ?? own(fields, `type.${fragment.replace(/^a /, "")}`);
  if (typeof known === "string") return known;
  return fragment
    .replace(/^the version, /, "版本号 ")
    .replace(/^(\d+) ticks$/, "$1 个 tick")
    .replace(/(?<=^,|") or (?=["\]}])/, " 或 ");
}

export function translateFragments(code: string, values: ProblemValues): ProblemValues {
  const describes = (key: string): boolean =>
    DESCRIBING.includes(key) || (key === "found" && DESCRIBES_FOUND.includes(code));
  return Object.fromEntries(
    Object.entries(values).map(([key, value]) => [key, describes(key) ? translate(String(value)) : value]),
  );
}
