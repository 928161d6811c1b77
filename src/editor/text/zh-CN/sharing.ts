import type { sharing as english } from "../en/sharing.ts";
import type { Translation } from "../text.ts";

export const sharing: Translation<typeof english> = {
  "shared.title": "共享文件",
  "shared.help": "引用此文件的每张图都拥有这些声明。它没有状态，因此无法绘制或运行。",
  "shared.noStates": "共享文件只包含声明。请打开一张图再操作",
  "shared.noProblems": "此文件没有问题。",
  "shared.usedBy": "引用它的文件",
  "shared.unused": "还没有图引用此文件。可以在图的设置中，把它添加到“共享文件”。",
  "shared.new": "新建共享文件",
  "shared.newNamed": "新文件 {name}",
  "shared.use": "引用共享文件",
  "shared.stopUsing": "不再引用 {name}",
  "shared.open": "打开 {name}",
  "shared.from": "来自 {name}",
  "shared.here": "在此文件中",
  "shared.in": "在 {name} 中",
  "shared.move": "把重复的声明移到共享文件…",
  "shared.moveTitle": "重复的声明",
  "shared.moveHelp": "选择要移动的声明，它用到的声明会一并移动。每张图保留自己的默认值。",
  "shared.moveTo": "移动到",
  "shared.noRepeats": "此文件夹中的图没有重复的声明。",
  "shared.moved": "已把 {name} 移到 {file}",
  "shared.wouldBreak": "没有移动任何内容，因为 {file} 会出现错误：{cause}",
  "shared.wouldChange": "没有移动任何内容，因为 {file} 中的 {name} 会改变。请先让各文件一致，或另选一个共享文件。",
  "section.uses": "共享文件",
  "section.uses.help": "只声明一次、供多张图使用的文件。",
};
