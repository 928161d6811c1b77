import type { CONVERT_MESSAGES } from "../../../../formats/convert/messages.ts";
import type { XML_MESSAGES } from "../../../../formats/xml/messages.ts";

export const CONVERT_CAUSES: Record<keyof typeof CONVERT_MESSAGES | keyof typeof XML_MESSAGES, string> = {
  "import-unknown": "这不是可以导入的格式：文件的开头是“{found}”。支持的格式有 {formats}。如果是其中之一，请指定格式。",
  "import-not-read": "这看起来是 {name} 格式，无法导入。可以导入的格式有 {formats}。",
  "import-open-fence": "第 {line} 行开始的代码块还没结束，文件就到头了。文件可能被截断；如果没有，请闭合代码块。",
  "import-other-block": "这个代码块也可以导入，但已略去。一个页面只读取第一个代码块，请单独粘贴这一个。",
  "import-already-graph": "这已经是一张 statewood 图，请直接打开。",
  "import-unused-choice": "这种格式没有这样的选项，因此已忽略“{name}”。",
  "import-bad-choice": "“{name}”不是 {choices} 之一。",
  "import-too-deep": "节点的嵌套超过了 {limit} 层的上限。请把一部分移到外层。",
  "import-too-many": "文件的节点数超过了 {limit} 个的上限。请拆分文件。",
  "import-renamed": "“{name}”在这里不能用作名称，已改为“{renamed}”。",
  "export-keys-left-out": "这种格式无法表达 {keys}，导出时已略去。",
  "xml-cut-off": "文档还没结束，文件就到头了。文件可能被截断，或有标签、引号没有闭合。",
  "xml-unclosed": "到“{found}”处，第 {line} 行的 <{name}> 还没有闭合。请先闭合它。",
  "xml-malformed": "“{found}”处的 XML 格式有误。请检查这里的引号、空格和尖括号。",
  "xml-repeated-attribute": "属性“{name}”出现了两次。请只保留一个。",
  "xml-after-end": "文档结束之后又出现了“{found}”。请把它移到最外层元素之内，或删除它。",
  "xml-too-deep": "元素的嵌套超过了 {limit} 层的上限。",
  "xml-external-entity": "&{name}; 指向另一个文件，而外部文件一律不读取。请把它的内容直接写在这里。",
  "xml-entity-markup": "&{name}; 的内容含有元素，而这里只读取纯文本实体。请把它展开写出。",
  "xml-entity-too-large": "&{name}; 引用了自身，或展开后超过了 {limit} 个字符的上限。请把它展开写出。",
};
