import type { results as english } from "../en/results.ts";
import type { Translation } from "../text.ts";

export const results: Translation<typeof english> = {
  "result.true": "成立",
  "result.false": "不成立",
  "result.waiting": "等待中",
  "result.blocked": "成立，但被阻止",
  "result.unchecked": "未检查",
  "reason.outranked": "另一条转换优先",
  "reason.arrived": "已在目标状态",
  "reason.after": "进入后的时间还不够",
  "reason.every": "等待下一次检查",
  "reason.when": "条件不成立",
  "reason.for": "条件成立的时间还不够",
  "reason.delay": "待触发，正在等待延迟",
  "reason.held": "更优先的转换正保持着当前状态",
  "reason.canExit": "有状态还不能退出",
  "reason.cannotEnter": "目标状态无法进入",
  "reason.claim": "没有空余名额",
  "reason.canEnter": "现在无法进入",
  "reason.noChild": "没有可进入的子状态",
  "reason.cooldown": "冷却中",
};
