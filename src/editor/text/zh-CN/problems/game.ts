import type { GAME_MESSAGES } from "../../../../runtime/graph/game-messages.ts";

export const GAME_CAUSES: Record<keyof typeof GAME_MESSAGES, string> = {
  "missing-host": "游戏没有提供 {names}。请把它们加入 host 选项，或开启 previews 选项。",
  "bad-host": "游戏提供的“{name}”是 {found}，但它必须是{expected}。",
  "bad-answer": "“{name}”返回了 {found}，但它必须返回{expected}。",
  "cannot-bind": "“{name}”是 {found} 节点。代码只能绑定到状态或动作。",
  "game-threw": "{detail}",
  "outside-call": "ctx.{name} 只能在宿主函数执行期间使用。如需稍后使用，请改用任务或绑定的类。",
  "inside-hook": "智能体正在执行 tick 时不能调用 {name}()。请在之前或之后调用。",
  "unknown-option": "未知选项“{name}”。",
  "not-a-member": "此智能体不在该组中。",
  "other-export": "此模块由另一个版本的 statewood 导出。请重新导出。",
  "not-loaded": "这里应为 load() 返回的图。挂载或录制时不能使用导出的模块。",
  "endless-loop": "立即转换或内部事件在 {names} 之间循环，超过了 {limit} 步的上限。请给循环加上结束条件。",
  "endless-calls": "钩子连续排入的调用超过了 {limit} 次的上限。请给循环加上结束条件。",
  "bad-snapshot": "快照已损坏：{detail}",
  "no-longer-fits": "“{name}”与当前的图不再匹配，已被略过。",
  "lost-ref": "“{name}”原本保存着游戏对象，现在是 null。请给 snapshot 传入 saveRef，给 restore 传入 restoreRef。",
};
