/** A file's name could end a comment, or start a tag in one. */
const startFor = (path: string): string =>
  `Built by statewood from ${path.replace(/[\p{C}\p{Zl}\p{Zp}*<>&\\@]/gu, "_")} (`;

export function noticeFor(path: string, version: number): string {
  return `${startFor(path)}output version ${version}). Do not edit it: the next build replaces it.`;
}

/** Whether a text says that it was built from that graph file. A merge conflict's marker may come first. */
export function hasNotice(text: string, path: string): boolean {
  return text.split("\n", 4).some((line) => line.includes(startFor(path)));
}
