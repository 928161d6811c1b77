import "./code.css";
import { Fragment, type ReactNode } from "react";
import { highlights } from "./highlight.ts";

/** Highlighted code on one line, for reading only. */
export function CodeText({ code }: { code: string }): ReactNode {
  const marks = highlights(code);
  return (
    <code className="truncate">
      {marks.map(({ start, end, className }, index) => (
        <Fragment key={start}>
          {code.slice(marks[index - 1]?.end ?? 0, start)}
          <span className={className}>{code.slice(start, end)}</span>
        </Fragment>
      ))}
      {code.slice(marks.at(-1)?.end ?? 0)}
    </code>
  );
}
