import "./FilesPanel.css";
import type { ReactNode } from "react";
import { problemMessage } from "../../text/problems.ts";
import { t } from "../../text/text.ts";
import { useFolderErrors } from "../folder-errors.ts";

/** How many errors a file of the folder has, if it has any. */
export function ErrorCount({ path }: { path: string }): ReactNode {
  const errors = useFolderErrors(({ errors }) => errors.get(path));
  if (!errors) return null;
  const label = t("files.errors", { count: errors.length });
  return (
    <span
      className="file-errors numeric"
      role="img"
      aria-label={label}
      title={`${label}\n${problemMessage(errors[0]!)}`}
    >
      {errors.length}
    </span>
  );
}
