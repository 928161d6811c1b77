import type { debugging as english } from "../en/debugging.ts";
import type { Translation } from "../text.ts";

export const debugging: Translation<typeof english> = {
  "tabs.conditions": "条件",
  "tabs.log": "日志",
  "tabs.problems": "问题",
  "tabs.variants": "变体",
  "tabs.filter": "筛选",
  "tabs.noMatch": "没有匹配项。",

  "conditions.empty": "转换、进出条件和命名条件会列在这里，并显示最近一次的结果。",
  "conditions.onlyActive": "仅激活的状态",
  "conditions.claim": "占用名额",
  "conditions.canEnter": "可进入",
  "conditions.canExit": "可退出",
  "conditions.finishWhen": "已完成",
  "conditions.cooldown": "冷却",
  "conditions.when": "条件",

  "log.empty": "智能体的行为和 log(…) 的输出会显示在这里。",
  "log.onlyLines": "仅 log() 输出",
  "log.clear": "清空日志",
  "log.seconds": "{seconds} 秒",
  "log.tick": "tick {tick}",
  "log.enter": "进入 {name}",
  "log.enter.interrupting": "进入 {name}，打断了 {previous}",
  "log.enter.next": "{previous} 已完成，进入 {name}",
  "log.enter.edited": "图被修改，进入 {name}",
  "log.success": "{name} 成功",
  "log.failure": "{name} 失败",
  "log.handled": "事件 {name}",
  "log.buffered": "事件 {name}，已缓存待用",
  "log.dropped": "事件 {name}，未被处理",

  "problems.count": "{count} 个问题",
  "problems.empty": "没有问题，游戏可以加载这张图。",
  "problems.placed": "{place}：{cause}",
  "problems.error": "错误",
  "problems.warning": "警告",
  "problems.supply": "查找文件…",

  "comparison.run": "运行此变体",
  "comparison.on": "启用",
  "comparison.off": "禁用",
  "comparison.same": "目前所有变体都与基础版本相同。",
};
