import { memo, type ReactNode } from "react";
import type { Graph } from "../../../compiler/graph/types.ts";
import { useBehaviour } from "../../project/document/behaviour.ts";
import { revealRunNode } from "../../project/document/links.ts";
import { t } from "../../text/text.ts";
import { LongList } from "../../ui/LongList.tsx";
import { matches, useFilters } from "../../ui/search.ts";
import { describeEntry } from "../narration/describe-entry.ts";
import { useRun } from "../run/current.ts";
import type { LogEntry } from "../run/display.ts";

const Row = memo(({ entry, file }: { entry: LogEntry; file: Graph }): ReactNode => {
  const { icon: Icon, text } = describeEntry(entry, file);
  const show = (): void => {
    if (entry.type !== "event") revealRunNode(entry.node, entry.type === "transition" ? entry.transition : undefined);
  };
  return (
    <button type="button" className="debug-row log-row" data-type={entry.type} onClick={show}>
      <span className="faint numeric">{t("log.tick", { tick: entry.tick })}</span>
      <span className="faint numeric">{t("log.seconds", { seconds: entry.time.toFixed(2) })}</span>
      <Icon size={12} />
      <span className="truncate" title={text}>
        {text}
      </span>
    </button>
  );
});

/** What the agent did lately, oldest first. */
export function Log(): ReactNode {
  const file = useBehaviour("file");
  const { text, onlyLines } = useFilters();
  const all = useRun((run) => (onlyLines ? run.lines : run.log));
  const entries = text === "" ? all : all.filter((entry) => matches(text, describeEntry(entry, file).text));
  return (
    <LongList
      label={t("tabs.log")}
      items={entries}
      keyOf={(entry) => entry.serial}
      empty={t(all.length > 0 ? "tabs.noMatch" : "log.empty")}
      followsEnd
    >
      {(entry) => <Row entry={entry} file={file} />}
    </LongList>
  );
}
