import {
  ArrowRight,
  Check,
  CircleAlert,
  CornerDownRight,
  type LucideIcon,
  MessageSquareText,
  X,
  Zap,
} from "lucide-react";
import { memo, type ReactNode } from "react";
import type { Cause } from "../../runtime/engine/trace.ts";
import type { Graph } from "../../runtime/graph/types.ts";
import { useBehaviour } from "../document/behaviour.ts";
import { revealRunNode, runNodeName } from "../document/links.ts";
import { type LogEntry, useRun } from "../simulation/run-store.ts";
import { type TextKey, t } from "../text/text.ts";
import { LongList } from "../ui/LongList.tsx";
import { matches, useFilters } from "./filters.ts";

/** A transition has a row of its own; these causes have none, so the entry names them. */
const ENTRY_TEXTS: Partial<Record<Cause["kind"], TextKey>> = {
  react: "log.enter.interrupting",
  sequence: "log.enter.next",
  search: "log.enter.next",
  cycle: "log.enter.next",
  swap: "log.enter.edited",
};

function describe(entry: LogEntry, file: Graph): { icon: LucideIcon; text: string } {
  if (entry.type === "error") return { icon: CircleAlert, text: entry.message };
  if (entry.type === "event") {
    const outcome = entry.outcome === "dropped" && entry.heard ? "handled" : entry.outcome;
    return { icon: Zap, text: t(`log.${outcome}`, { name: entry.name }) };
  }
  if (entry.type === "log") return { icon: MessageSquareText, text: entry.text };
  const name = runNodeName(file, entry.node);
  if (entry.type === "finish")
    return { icon: entry.result === "success" ? Check : X, text: t(`log.${entry.result}`, { name }) };
  if (entry.type === "enter") {
    const previous = runNodeName(file, entry.cause.node ?? "");
    return { icon: CornerDownRight, text: t(ENTRY_TEXTS[entry.cause.kind] ?? "log.enter", { name, previous }) };
  }
  const targets = entry.targets.map((target) => runNodeName(file, target));
  return { icon: ArrowRight, text: `${name} → ${targets.join(", ") || name}` };
}

const Row = memo(({ entry, file }: { entry: LogEntry; file: Graph }): ReactNode => {
  const { icon: Icon, text } = describe(entry, file);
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
  const entries = text === "" ? all : all.filter((entry) => matches(text, describe(entry, file).text));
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
