import { FileClock } from "lucide-react";
import type { Edition } from "../../../runtime/recording/recording.ts";
import { writeTrace } from "../../../runtime/recording/trace-file.ts";
import { download } from "../../project/disk.ts";
import { useDocument } from "../../project/document/store.ts";
import { fileStem } from "../../project/save.ts";
import type { Command } from "../../shell/commands/command.ts";
import { t } from "../../text/text.ts";
import { notify } from "../../ui/notices.ts";
import { session } from "../run/current.ts";
import { TRACE_SUFFIX } from "./open-trace.ts";

/** Moving states about does not load the graph again, so the recording has an older layout. */
function withLayout(edition: Edition): Edition {
  const { layout } = useDocument.getState().file;
  return session.loader.isCurrent(edition) ? { ...edition, graph: { ...edition.graph, layout } } : edition;
}

function saveTrace(): void {
  const { run } = session.state;
  const name = fileStem() + TRACE_SUFFIX;
  if (run) download(name, writeTrace(run.recording, withLayout));
  notify({ title: run ? t("file.saved", { name }) : t("timeline.empty") });
}

export const saveTraceCommand: Command = {
  id: "trace.save",
  label: "command.saveTrace",
  icon: FileClock,
  run: saveTrace,
};
