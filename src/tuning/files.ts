// The tuning sheet as the files that spreadsheets open and save.
import { writeDelimited } from "../formats/spreadsheet/csv.ts";
import { readWorkbook, writeWorkbook } from "../formats/spreadsheet/xlsx.ts";
import { headerOf, importTable } from "./import.ts";
import type { Sheet } from "./sheet.ts";
import { refused, type Tuned } from "./tune.ts";

export const toWorkbook = (sheet: Sheet): Promise<Uint8Array> => writeWorkbook(sheet.toTable(), "Tuning", 2);

export function toCsv(sheet: Sheet): string {
  const text = `${writeDelimited(sheet.toTable(), ",")}\r\n`;
  // Excel reads a CSV file as UTF-8 only if it has a byte-order mark, which other programs need not see without cause.
  return /\P{ASCII}/u.test(text) ? `\uFEFF${text}` : text;
}

/** Reads the one worksheet that has the sheet's headings. */
export async function importWorkbook(sheet: Sheet, bytes: Uint8Array): Promise<Tuned> {
  const tables = await readWorkbook(bytes).catch(() => undefined);
  if (!tables) return refused([{ code: "not-a-workbook" }]);
  const found = [...tables].filter(([, table]) => headerOf(table) >= 0);
  if (found.length < 2) return importTable(sheet, found[0]?.[1] ?? [], false);
  return refused([{ code: "several-worksheets", values: { names: found.map(([name]) => `"${name}"`).join(", ") } }]);
}
