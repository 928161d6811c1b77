import type { failures as english } from "../en/failures.ts";
import type { Translation } from "../text.ts";

export const failures: Translation<typeof english> = {
  "failure.atStart": "一开始就失败了",
  "failure.atStep": "在第 {step} 步（tick {tick}）失败",
  "failure.mismatch": "{subject}：预期为 {expected}，实际为 {actual}",
  "failure.leaves": "激活的状态",
  "failure.status": "运行状态",
  "failure.log": "日志第 {line} 行",
  "failure.calls": "第 {line} 次调用",
  "failure.active": "{name} 应当激活，实际未激活",
  "failure.inactive": "{name} 不应激活，实际已激活",
  "failure.invariant": "不变式“{name}”被违反",
  "failure.noLine": "空",
};
