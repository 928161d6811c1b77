import { Image, PenTool } from "lucide-react";
import { download } from "../../project/disk.ts";
import { fileStem } from "../../project/save.ts";
import type { Command } from "../../shell/commands/command.ts";
import { t } from "../../text/text.ts";
import { notify } from "../../ui/notices.ts";

async function savePicture(format: "svg" | "png"): Promise<void> {
  try {
    const { drawPicture } = await import("./export.tsx");
    download(`${fileStem()}.${format}`, await drawPicture(format));
  } catch (error) {
    notify({ tone: "error", title: t("edit.pictureFailed"), details: [(error as Error).message] });
  }
}

export const pictureCommands: Command[] = [
  { id: "file.svg", label: "edit.exportSvg", icon: PenTool, run: () => void savePicture("svg") },
  { id: "file.png", label: "edit.exportPng", icon: Image, run: () => void savePicture("png") },
];
