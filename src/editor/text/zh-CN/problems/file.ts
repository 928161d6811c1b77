import type { FileOnlyCode } from "../../../../formats/statewood/problems.ts";

export const FILE_CAUSES: Record<FileOnlyCode, string> = {
  "import-empty": "文件是空的。",
  "file-cut-off": "图还没结束，文件就到头了。文件可能被截断，或缺少右括号。",
  "file-binary":
    "这不是文本文件，或者是 UTF-32、不带字节顺序标记的 UTF-16。如果是文本，请另存为 UTF-8；UTF-16 也可以用 --encoding（代码里用 encoding 选项）指定 utf-16le 或 utf-16be。",
  "file-encoding":
    "此处的文本不是 UTF-8 编码。请另存为 UTF-8，或用 --encoding（代码里用 encoding 选项）指定它的编码，例如 gb18030。",
  "file-wrong-encoding":
    "此处的文本无法按 {encoding} 读取。请另存为 UTF-8，或用 --encoding（代码里用 encoding 选项）指定另一种编码。",
  "file-unknown-encoding": "“{encoding}”不是编码的名称。可用的有 gb18030、big5、shift_jis、euc-kr、windows-1252 等。",
  "file-not-json": "这不是一张图：图是以 { 开头的 JSON，而此文件的开头是 {found}",
  "file-is-foreign": '这不是一张图，而是 {format} 格式的文件。请用 "statewood import" 转换。',
  "file-is-trace": "这不是一张图，而是一份运行记录。请在编辑器中打开。",
  "file-no-root":
    '这张图没有根状态。请添加 "root": { "id": "Root" }。共享声明文件没有根状态，但须写明 "statewood": 2。',
  "json-merge-conflict": "有尚未解决的合并冲突。请保留其中一方，并删除冲突标记。",
  "json-lookalike": "这里是 {found}（{unicode}），但 JSON 需要半角的 {plain}。请重新输入。",
  "json-odd-space": "这里有一个 JSON 不允许的不可见字符（{unicode}）。请删除它。",
  "json-needs-quotes": "{found} 不是有效的 JSON。名称和文本要写在半角双引号里。",
  "json-bad-number": "{found} 不是有效的 JSON 数字。请写成 12、-0.5 或 1e3 的形式。",
  "json-unclosed-text": '这段文本在本行缺少结尾的 "。文本内换行请写 \\n。',
  "json-unclosed-comment": "注释缺少结尾的 */。",
  "json-bad-escape": "文本中的反斜杠不是有效的转义。反斜杠本身请写 \\\\。",
  "json-control-character": "文本中含有制表符或其他控制字符。制表符请写 \\t。",
  "json-expected": "这里应为 {expected:phrase}，却出现了 {found}",
  "json-expected-key": "这里应为写在双引号里的名称，却出现了 {found}",
  "json-expected-value": "这里应为一个值，却出现了 {found}",
  "json-after-end": "图结束之后又出现了 {found}。请检查是否多写了右括号。",
  "json-rounded-number": "{found} 的位数太多，被读作 {value}。如需保留全部位数，请加上引号。",
};
