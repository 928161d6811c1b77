// Takes the sheet to a spreadsheet and back, for those who have no command line.
import { FileDown, FileUp } from "lucide-react";
import type { ReactNode } from "react";
import { isWorkbook } from "../../../formats/spreadsheet/xlsx.ts";
import { decode } from "../../../formats/statewood/decode.ts";
import { Unreadable } from "../../../formats/statewood/problems.ts";
import { importWorkbook, toWorkbook } from "../../../tuning/files.ts";
import { importText } from "../../../tuning/import.ts";
import { refused, type Tuned } from "../../../tuning/tune.ts";
import { download, pickFiles } from "../../project/disk.ts";
import { askEncoding } from "../../project/encoding.ts";
import { project } from "../../project/workspace.ts";
import { t } from "../../text/text.ts";
import { IconButton } from "../../ui/Button.tsx";
import { applyTyping } from "../../ui/typing.ts";
import { applyImport, sheetOf } from "./actions.ts";

async function exportSheet(): Promise<void> {
  applyTyping();
  download("tuning.xlsx", new Blob([(await toWorkbook(sheetOf(project.state.files))) as BlobPart]));
}

/** Nothing if the user does not say which encoding it is in. */
async function read(name: string, bytes: Uint8Array, encoding?: string): Promise<Tuned | undefined> {
  const { files } = project.state;
  if (isWorkbook(bytes) || /\.(?:xlsx?|et)$/i.test(name)) {
    const tuned = await importWorkbook(sheetOf(files), bytes);
    // The graphs that it gives would undo whatever changed while the workbook was being read.
    return files === project.state.files ? tuned : read(name, bytes);
  }
  try {
    return importText(sheetOf(files), decode(bytes, encoding));
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    const asking = askEncoding(name, bytes, [error.problem]);
    if (!asking) return refused([{ code: "not-a-workbook" }]);
    const answer = await asking;
    return answer === undefined ? undefined : read(name, bytes, answer);
  }
}

async function importSheet(): Promise<void> {
  applyTyping();
  const [file] = await pickFiles({ multiple: false, accept: ".xlsx,.csv,.tsv,.txt" });
  const tuned = file && (await read(file.name, new Uint8Array(await file.arrayBuffer())));
  if (tuned) applyImport(tuned);
}

export function SheetTools(): ReactNode {
  return (
    <>
      <IconButton small icon={FileDown} label={t("sheet.export")} onClick={() => void exportSheet()} />
      <IconButton small icon={FileUp} label={t("sheet.import")} onClick={() => void importSheet()} />
    </>
  );
}
