import type { importing as english } from "../en/importing.ts";
import type { Translation } from "../text.ts";

export const importing: Translation<typeof english> = {
  "tabs.report": "报告",
  "import.pasted": "粘贴的内容",
  "import.done": "已导入 {name}",
  "import.linked": "另有 {count} 张链接的图",
  "import.warnings": "{count} 条警告",
  "import.whole": "全部内容都已导入。",
  "import.line": "第 {line} 行",
  "import.version": "按此版本读取",
  "import.main": "主行为树",
  "import.table": "默认状态",
  "import.mermaid": "状态图",
  "import.xstate": "状态机",
  "export.mermaid": "导出为 Mermaid",
  "export.scxml": "导出为 SCXML",
  "export.table": "导出为状态表",
  "export.types": "导出 TypeScript 类型",
  "export.refused": "无法导出 {name}",
  "export.failed": "导出失败",
};
