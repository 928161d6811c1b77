/** The path, from the main graph's folder, that `link` means when written in the file at `from`. */
export function resolveLink(from: string | undefined, link: string): string {
  const written = link.split(/[/\\]/);
  const absolute = written[0] === "" || written[0]!.endsWith(":");
  const parts = absolute ? [written.shift()!] : (from?.split("/").slice(0, -1) ?? []);
  for (const part of written) {
    if (part === ".." && parts.length > 0 && parts.at(-1) !== "..") parts.pop();
    else if (part !== "." && part !== "") parts.push(part);
  }
  return parts.join("/");
}
