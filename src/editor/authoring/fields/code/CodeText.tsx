import "./code.css";
import { Fragment, type ReactNode } from "react";
import { Words } from "../../../sentences/Sentence.tsx";
import { say } from "../../../sentences/say.ts";
import { useVoice } from "../../../sentences/voice.ts";
import { highlights } from "./highlight.ts";

/** Code on one line, for reading only: a sentence, or highlighted if the reader has asked for code. */
export function CodeText({ code }: { code: string }): ReactNode {
  const voice = useVoice();
  if (!voice.showsCode)
    return (
      <span className="truncate">
        <Words words={say(code, voice)} />
      </span>
    );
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
