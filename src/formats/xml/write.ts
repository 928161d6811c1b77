export interface Tag {
  name: string;
  /** Those without a value are left out. */
  attributes: Readonly<Record<string, string | undefined>>;
  content: string | readonly Tag[];
  comment?: string | undefined;
}

export function tag(name: string, attributes: Tag["attributes"] = {}, content: Tag["content"] = []): Tag {
  return { name, attributes, content };
}

const NAMED: Readonly<Record<string, string>> = { "&": "amp", "<": "lt", ">": "gt", '"': "quot" };

/** XML has no way at all to spell some characters. */
function spellable(text: string): string {
  return text.replace(/[^\t\n\r -\uD7FF\uE000-\uFFFD\u{10000}-\u{10FFFF}]/gu, "\uFFFD");
}

function escaped(text: string): string {
  return spellable(text).replace(/[&<>"\t\n\r]/g, (each) => `&${NAMED[each] ?? `#${each.charCodeAt(0)}`};`);
}

function writeTag({ name, attributes, content, comment }: Tag, indent: string): string {
  const pairs = Object.entries(attributes).map(([key, value]) => (value ? ` ${key}="${escaped(value)}"` : ""));
  const remark =
    comment &&
    spellable(comment)
      .replace(/-(?=-)/g, "- ")
      .replaceAll("\n", `\n${indent}     `);
  const start = `${remark ? `${indent}<!-- ${remark} -->\n` : ""}${indent}<${name}${pairs.join("")}`;
  if (content.length === 0) return `${start}/>\n`;
  if (typeof content === "string") return `${start}>${escaped(content)}</${name}>\n`;
  return `${start}>\n${content.map((child) => writeTag(child, `${indent}  `)).join("")}${indent}</${name}>\n`;
}

export function writeXml(root: Tag): string {
  return `<?xml version="1.0" encoding="UTF-8"?>\n${writeTag(root, "")}`;
}
