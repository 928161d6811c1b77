import type { MERMAID_MESSAGES } from "../../../../formats/mermaid/messages.ts";
import type { TABLE_MESSAGES } from "../../../../formats/table/messages.ts";

export const DIAGRAM_CAUSES: Record<keyof typeof TABLE_MESSAGES | keyof typeof MERMAID_MESSAGES, string> = {
  "table-bad-line": "“{found}”既不是 [状态]，也不是 触发条件->目标。请补全，或在行首加 // 把它变成注释。",
  "table-no-section": "“{found}”不属于任何状态。请在它上面加一行 [状态]。",
  "table-no-states": "状态表里没有状态。请用一行 [状态] 开始一个状态。",
  "table-misspelt": "没有名为“{name}”的状态。如果它是新状态，请加一行 [{name}]。",
  "table-added-state": "没有 [{name}] 这一节，因此“{name}”成了一个没有出路的状态。",
  "table-repeated-section": "[{name}] 已在第 {line} 行出现过，两节已合并为一个状态。",
  "table-repeated-trigger": "“{name}”已在第 {line} 行检查过，因此这条转换永远不会执行。",
  "table-default-section": "目标 Default 指的是初始状态“{initial}”，而不是这个状态。",
  "table-not-flat": "状态表只能容纳一层状态及其转换，无法表达“{key}”。请改为导出 SCXML 或 Mermaid。",
  "table-bad-name":
    "状态表会把“{name}”读成别的名称：它不区分大小写，忽略首尾空格，并把 Default 留给初始状态。请重命名这个状态。",
  "table-made-trigger": "状态表里只有名称，因此用触发条件“{name}”代表：{meaning}。这需要由游戏来判断。",
  "table-any-state": "状态表没有任意状态转换，因此这条转换写进了“{name}”以外的每个状态，并且不再把智能体留在那里。",
  "table-other-initial": "状态表无法写明从“{name}”开始。读取时需要另行指定，否则会从“{initial}”开始。",
  "mermaid-syntax": "Mermaid 无法读取“{found}”。它给出的原因是：{reason}",
  "mermaid-cut-off": "第 {line} 行开始的代码块还没结束，文件就到头了。文件可能被截断；如果没有，请闭合代码块。",
  "mermaid-condition-as-event":
    "“{label}”只是事件名，其中的内容不会被判断。请给这条转换加上条件，或把它画在 <<choice>> 之后。",
  "mermaid-no-states": "图中没有状态。请添加一个，例如：[*] --> Idle",
  "mermaid-several": "页面里有 {count} 张状态图，只导入了第 {number} 张。可以按序号另选一张。",
  "mermaid-not-drawn": "Mermaid 不会为“{found}”画出任何内容，因此已略去。",
  "mermaid-semicolon": "Mermaid 在“;”处结束标签，并把“{name}”读成了状态。请删去分号，或写成 #59;。",
  "mermaid-styles": "样式和链接已略去。",
  "mermaid-embedded": "“{name}”里嵌入的图已略去。",
  "mermaid-no-start": "这里没有从 [*] 出发的箭头指明起点，因此从“{name}”开始。",
  "mermaid-extra-start": "这个起点已略去：指向“{name}”的起点在它之前。",
  "mermaid-outer-start": "这个起点已略去：“{name}”不在它所属的状态之内。",
  "mermaid-label-left-out": "标签“{label}”已略去：从起点或分叉出发的箭头总会执行。",
  "mermaid-unlabelled":
    "没有标签的箭头（共 {count} 条）会等待以两端命名的事件，例如“{name}”。请手动发送，或给它们加上条件。",
  "mermaid-repeated": "“{name}”会先触发第 {line} 行的箭头，因此这一条永远不会执行。",
  "mermaid-wide-event": "“{other}”也会触发这条箭头，因为“{name}”匹配不止一个事件。",
  "mermaid-free-condition": "“{label}”不是表达式，因此用布尔变量“{name}”代表它。",
  "mermaid-tangled-fork": "“{name}”的各个分支无法变成区域，因此只执行第一个。",
  "mermaid-plain-join": "进入“{name}”的箭头并非来自不同的区域，因此它不会等待其中任何一条。",
  "mermaid-only-text": "Mermaid 只负责画图：“{label}”只是箭头上的文字，再导入时会被当作事件名。",
  "mermaid-other-way": "Mermaid 无法表达这条转换同时退出和进入哪些状态，再导入后行为会不同。",
  "mermaid-no-moving-on": "Mermaid 无法表达这个状态结束之后做什么，再导入后会停留在其中。",
};
