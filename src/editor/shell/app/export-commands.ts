import { Braces, FileCode2, Image, type LucideIcon, PenTool, Table2, Workflow } from "lucide-react";
import type { ExportName } from "../../../formats/registry.ts";
import { download } from "../../project/disk.ts";
import { fileStem } from "../../project/save.ts";
import { t } from "../../text/text.ts";
import { notify } from "../../ui/notices.ts";
import type { Command } from "../commands/command.ts";

/** In the order of the menu. */
const ICONS: Record<ExportName, LucideIcon> = { mermaid: Workflow, scxml: FileCode2, table: Table2, types: Braces };

export const exportCommands: Command[] = (Object.keys(ICONS) as ExportName[]).map((format) => ({
  id: `file.export.${format}`,
  label: `export.${format}`,
  icon: ICONS[format],
  run: () =>
    void import("../../project/import/export.ts")
      .then(({ exportAs }) => exportAs(format))
      .catch((error: Error) => notify({ tone: "error", title: t("export.failed"), details: [error.message] })),
}));

async function savePicture(format: "svg" | "png"): Promise<void> {
  try {
    const { drawPicture } = await import("../../authoring/picture/export.tsx");
    download(`${fileStem()}.${format}`, await drawPicture(format));
  } catch (error) {
    notify({ tone: "error", title: t("edit.pictureFailed"), details: [(error as Error).message] });
  }
}

export const pictureCommands: Command[] = [
  { id: "file.svg", label: "edit.exportSvg", icon: PenTool, run: () => void savePicture("svg") },
  { id: "file.png", label: "edit.exportPng", icon: Image, run: () => void savePicture("png") },
];
