import type { BEHAVIOR3_MESSAGES } from "../../../../formats/behavior3/messages.ts";
import type { BTCPP_MESSAGES } from "../../../../formats/btcpp/messages.ts";
import type { TREE_MESSAGES } from "../../../../formats/trees/messages.ts";

type Code = keyof typeof TREE_MESSAGES | keyof typeof BTCPP_MESSAGES | keyof typeof BEHAVIOR3_MESSAGES;

export const TREE_CAUSES: Record<Code, string> = {
  "tree-none": "文件中没有包含节点的行为树。请导入存放行为树的那个文件。",
  "tree-empty": "行为树“{name}”是空的，因此会失败。",
  "tree-repeated": "有两棵行为树的 id 都是“{name}”。请修改其中一个。",
  "tree-recursive": "行为树“{name}”直接或间接地调用了自身，而链接不能递归。请改用循环。",
  "tree-too-many": "把子树的每次调用都算上，节点数超过了 {limit} 个的上限。请减少子树的调用次数。",
  "tree-too-many-settings": "“{name}”在各处的不同设置合计超过了 {limit} 项。请把它拆分。",
  "tree-missing": "行为树“{name}”不在这个文件里，暂由一个宿主任务代替。请把两个文件一起导入。",
  "tree-custom": "“{name}”不是内置节点，将按最接近的 {kind} 运行。它自身的逻辑没有导入，设置保留在备注中。",
  "tree-loop": "“{name}”到下一个 tick 才开始下一轮，而原节点在同一个 tick 内循环。",
  "tree-restarts":
    "“{name}”每个 tick 都会在正在运行的子节点之前启动任务，从而打断该子节点。若任务立即结束，原节点不会打断。如果它总是立即结束，请把它改成返回布尔值的宿主函数。",
  "tree-bad-setting": "“{name}”的 {key} 不能是“{found}”，已改用 {used}。",
  "tree-no-setting": "“{name}”没有设置 {key}，已改用 {used}。",
  "tree-assumed-seconds": "“{name}”的 {key} 是 {found}，没有注明单位，已按秒处理。",
  "tree-assumed-milliseconds": "“{name}”的 {key} 是 {found}，没有注明单位，已按毫秒处理。",
  "tree-no-child": "“{name}”没有子节点，因此会失败。",
  "tree-guessed-task": "文件没有说明“{name}”是什么，已当作任务。",
  "tree-guessed-condition": "文件没有说明“{name}”是什么，已当作条件。",
  "tree-overloaded": "“{name}”在这里收到的值类型不同，因此调用另一个宿主函数“{renamed}”。",
  "bt-root": "最外层元素是 <{name}>，而 BehaviorTree.CPP 的是 <root>。请检查文件格式。",
  "bt-no-id": "<{name}> 缺少 ID。请加上 ID，指明它是哪个节点。",
  "bt-children": "“{name}”有 {count} 个子节点，但需要 {expected} 个。请增删子节点。",
  "bt-version":
    "文件没有注明版本，已按版本 {version} 读取。版本决定 SubTree 端口的含义，以及 SequenceStar 被打断后是否忘记进度。",
  "bt-no-main": "主行为树“{name}”不在这个文件里，已把“{used}”作为主图。",
  "bt-include": "被包含的文件“{name}”不在所导入文件的文件夹中，或没有随它一起提供。请把两个文件一起导入。",
  "bt-one-pass":
    "“{name}”结束时智能体也随之结束，而原行为树可以再次 tick。要在每个 tick 重新选择，请给根状态添加一条在完成时指向自身的转换。",
  "bt-indirect": "原节点用“{key}”的值作为要写入的黑板变量的名称。这里“{name}”会写入 {choices}。",
  "bt-never-null": "“{key}”在这里总是有值，因此“{name}”把 {used} 当作没有值。",
  "bt-detached": "“{name}”会在稍后脱离行为树运行其子节点，图无法做到这一点。这些子节点已保留，但被禁用。",
  "bt-element": "<{name}> 在这里没有意义，已略去。",
  "bt-attribute": "“{name}”没有“{key}”这项设置，已略去。",
  "bt-inputs":
    "没有节点模型说明“{name}”的端口，因此都作为输入按值传递。要让输出按名称传递，请把它的 <TreeNodesModel> 加到文件中。",
  "bt-script":
    "脚本“{found}”无法写成表达式：它含有位运算、读取了字段、混用了类型，或语法有误。它将以文本形式交给宿主函数“{host}”。",
  "bt-enum": "“{key}”从未被赋值，已当作枚举，值为 {used}。请填入它的真实值。",
  "bt-skipped": "“{name}”可能以 SKIPPED 结束，而这个位置无法表达，将按 {result} 处理。",
  "bt-async": "“{name}”在同一个 tick 内继续执行下一个子节点，而原节点可以在两者之间被打断。",
  "bt-halt-order": "“{name}”按从后到前的顺序取消正在运行的子节点，而原节点从第一个开始。",
  "bt-no-entry": "“{name}”的 {key} 没有指明黑板变量，因此它什么也不做。",
  "bt-unset": "变量无法删除，“{key}”将恢复为 {used}。",
  "bt-queue": "“{name}”每次都从头读取“{key}”中的列表，而原节点会把元素逐个取走。",
  "bt-catch-on-halt": "“{name}”被打断时不会运行它的最后一个子节点。",
  "b3-shape": "“{key}”的写法与 behavior3 不符。请从它的编辑器重新导出行为树或项目。",
  "b3-no-node": "这棵行为树中没有 id 为“{name}”的节点。请添加它，或删除对它的引用。",
  "b3-cycle": "节点“{name}”位于它自己之下。请删除其中一条连线。",
  "b3-loose": "“{name}”没有连到根节点，永远不会运行，已略去。",
  "b3-extra-children": "“{name}”下面有些节点永远不会运行，已略去。",
  "b3-error": "“{name}”的结果是 ERROR，这里按失败处理。上层的 Priority 会继续，而原节点会停下。",
  "b3-limiter":
    "在智能体的一生中，“{name}”允许子节点结束 {count} 次，之后便失败。在 behavior3js 中它从不起限制作用，因为每次开始都会清零。",
  "b3-as-text": "“{name}”的属性“{key}”并非总是同一种简单值，因此以文本形式传递。",
};
