import { type ReactNode, useEffect, useRef, useState } from "react";
import { t } from "../../text/text.ts";
import { isFolder, stemOf } from "../folder/paths.ts";
import { refusePath, renamePath, typedPath } from "../operations.ts";

/** The name of a file or a folder. The whole path can be typed, so a new name can also move it. */
export function PathInput({ path, onEnd }: { path: string; onEnd: () => void }): ReactNode {
  const name = isFolder(path) ? path.slice(0, -1) : stemOf(path);
  const [text, setText] = useState(name);
  const input = useRef<HTMLInputElement>(null);
  const hasEnded = useRef(false);
  const refusal = refusePath(path, typedPath(path, text));
  useEffect(() => {
    // A menu that is closing holds the focus until its next frame.
    const frame = requestAnimationFrame(() => {
      input.current?.focus();
      input.current?.setSelectionRange(name.lastIndexOf("/") + 1, name.length);
    });
    return () => cancelAnimationFrame(frame);
  }, [name]);
  const end = (commit: boolean): void => {
    if (hasEnded.current) return;
    hasEnded.current = true;
    if (commit && !refusal && text !== name) renamePath(path, typedPath(path, text));
    onEnd();
  };
  return (
    <div className="file-name">
      <input
        ref={input}
        className="input"
        aria-label={t(isFolder(path) ? "files.folderName" : "files.name")}
        aria-invalid={refusal !== undefined}
        spellCheck={false}
        value={text}
        onChange={({ target }) => setText(target.value)}
        onBlur={() => end(true)}
        onKeyDown={({ key }) => (key === "Escape" || (key === "Enter" && !refusal)) && end(key === "Enter")}
      />
      <small role={refusal && "alert"}>{refusal ?? t("files.nameHelp")}</small>
    </div>
  );
}
