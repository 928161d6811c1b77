import type { failures as english } from "../en/failures.ts";
import type { Translation } from "../text.ts";

export const failures: Translation<typeof english> = {
  "failure.atStart": "一开始就失败了",
  "failure.atStep": "在第 {step} 步（tick {tick}）失败",
  "failure.mismatch": "{subject}：预期为 {expected}，实际为 {actual}",
  "failure.leaves": "激活的状态",
  "failure.status": "运行状态",
  "failure.log": "日志第 {line} 行",
  "failure.noLine": "空",
};
