const START = "Built by statewood from";

/** A file's name could end a comment, or start a tag in one. */
export function noticeFor(path: string, version: number): string {
  const name = path.replace(/[\p{C}\p{Zl}\p{Zp}*<>&\\@]/gu, "_");
  return `${START} ${name} (output version ${version}). Do not edit it: the next build replaces it.`;
}

/** Whether a text says that it is built. After a merge, a conflict's marker may come first. */
export function hasNotice(text: string): boolean {
  return text.split("\n", 4).some((line) => line.includes(START));
}
