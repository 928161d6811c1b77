import type { GAME_MESSAGES } from "../../../../compiler/graph/game-messages.ts";

export const GAME_CAUSES: Record<keyof typeof GAME_MESSAGES, string> = {
  "missing-host": "游戏没有提供 {names}。请把它们加入 host 选项，或开启 previews 选项。",
  "bad-host": "游戏提供的“{name}”是 {found:phrase}，但它必须是{expected:phrase}。",
  "needs-field-reader":
    "“{name}”遇到的是 {found:phrase}，无法作为属性读取。请在 load 的 fields.{type}.{key} 中为它提供函数。",
  "bad-answer": "“{name}”返回了 {found:phrase}，但它必须返回{expected:phrase}。",
  "cannot-bind": "“{name}”是 {found} 节点。代码只能绑定到状态或动作。",
  "game-threw": "{detail}",
  "outside-call": "ctx.{name} 只能在宿主函数执行期间使用。如需稍后使用，请改用任务或绑定的类。",
  "inside-hook": "智能体正在执行 tick 时不能调用 {name}()。请在之前或之后调用。",
  "unknown-option": "未知选项“{name}”。",
  "squad-disagrees":
    "共享变量“{name}”在此图中是 {found}，在小队中却是 {expected}。请在所有成员的图中使用同一类型，或将其中一个改名。",
  "told-wrong-type":
    "有成员没有收到“{event}”的参数“{name}”：它在这里是 {found}，在该成员的图中却是 {expected}。请在两处使用同一类型。",
  "not-a-member": "此智能体不在该组中。",
  "other-export": "此模块由另一个版本的 statewood 导出。请重新导出。",
  "not-loaded": "这里应为 load() 返回的图。导出或构建的模块不能挂载；只有不带 --release 构建的模块才能录制。",
  "variants-not-built": '这些变体没有组合构建。请添加一个带有 "extends": {names} 的变体，然后重新构建。',
  "endless-loop": "立即转换或内部事件在 {names} 之间循环，超过了 {limit} 步的上限。请给循环加上结束条件。",
  "endless-calls": "钩子连续排入的调用超过了 {limit} 次的上限。请给循环加上结束条件。",
  "too-many-items": "列表或映射超过了 {limit} 项的上限。请用 without() 或 filter() 去掉旧的项。",
  "too-many-loops": "一个 tick 内的循环超过了 {limit} 次的上限。请缩短列表，或减少循环的嵌套。",
  "too-many-events":
    "事件“{name}”已丢失：等待此智能体处理的事件已达到 {limit} 个的上限。请让它 tick，或在它休眠时停止发送。",
  "too-many-callbacks":
    "在同一个状态中，ctx.{name} 的调用超过了 {limit} 次的上限。请在进入时调用，不要每个 tick 都调用。",
  "removed-agent": "此智能体已从组中移除，不能重新开始。请生成一个新的，或用 stop() 代替 remove()。",
  "near-miss": "未知名称“{name}”。如果确实是这个名称，请在旁边加上“{nearest}: undefined”。",
  "unsaved-call":
    '有一个传给 ctx.after 的函数正在等待，而快照无法保存函数。请改用 ctx.after(秒数, "事件名") 发送事件，或在任务的“resume”、绑定代码的“restore”中重新登记。',
  "lost-callback": "传给 ctx.{name} 的函数没有被保存。请在任务的“resume”或绑定代码的“restore”中重新登记。",
  "task-restarts": "任务“{name}”会重新开始，并重复已经做过的事。要接着执行，请把它写成带有“resume”的对象。",
  "other-variant": "快照属于变体 {found}，而图是按 {expected} 加载的。要原样恢复，请加载那个变体。",
  "lost-fields": "它绑定的类会从头开始。要保留 #私有字段或“save”的返回值，类需要同时有“save”和“restore”。",
  "reused-name":
    "快照中的“{name}”被当作“{to}”，但图中又有了一个“{name}”，快照指的也可能是它。请给它一个从未用过的 id。",
  "mounts-disagree": "此智能体的另一部分已在使用“{name}”，它会被这里传入的替换。请换一个名称，或传入同一个。",
  "not-json": "它的“save”返回了 Map、Set、NaN 或 Infinity，而 JSON 无法保存这些值。请返回列表和有限的数值。",
  "owner-differs":
    "它的游戏代码原本持有 owner 的“{name}”，现在持有的是新 owner 的，两者可能不同。请先恢复 owner，或改为保存一份副本。",
  "lost-mount": "“{name}”原本是挂载上去的，现在无法重新挂载：{cause}",
  "renamed-from": "原来的图中没有可以重命名的节点或变量“{name}”。",
  "renamed-to": "图中没有节点或变量“{name}”。",
  "lost-mounted-code": "游戏代码“{name}”是挂载时传入的，快照无法保存它。请通过“host”或“bind”传给 restore。",
  "bad-snapshot": "快照已损坏：{detail:phrase}",
  "no-longer-fits": "“{name}”与当前的图不再匹配，已被略过。",
  "lost-ref": "“{name}”原本持有的对象没有被保存。请给 snapshot 传入 saveRef，给 restore 传入 restoreRef。",
};
