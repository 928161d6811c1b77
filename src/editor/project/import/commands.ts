import { Braces, FileCode2, type LucideIcon, Table2, Workflow } from "lucide-react";
import type { ExportName } from "../../../formats/registry.ts";
import type { Command } from "../../shell/commands/command.ts";
import { t } from "../../text/text.ts";
import { notify } from "../../ui/notices.ts";

/** In the order of the menu. */
const ICONS: Record<ExportName, LucideIcon> = { mermaid: Workflow, scxml: FileCode2, table: Table2, types: Braces };

export const exportCommands: Command[] = (Object.keys(ICONS) as ExportName[]).map((format) => ({
  id: `file.export.${format}`,
  label: `export.${format}`,
  icon: ICONS[format],
  run: () =>
    void import("./export.ts")
      .then(({ exportAs }) => exportAs(format))
      .catch((error: Error) => notify({ tone: "error", title: t("export.failed"), details: [error.message] })),
}));
