// Tables as Excel workbooks. The libraries are large, so they load when they are first needed.
import type { Cell, Table } from "./csv.ts";

const WIDEST_COLUMN = 40;

/** A workbook is a zip archive. */
export function isWorkbook(bytes: Uint8Array): boolean {
  return [0x50, 0x4b, 3, 4].every((byte, index) => bytes[index] === byte);
}

/** The first row and the first `fixedColumns` columns stay in sight. Text is stored as text, never as a formula. */
export async function writeWorkbook(table: Table, sheet: string, fixedColumns: number): Promise<Uint8Array> {
  const { default: write } = await import("write-excel-file/universal");
  const rows = table.map((row, index) =>
    row.map((value) => {
      if (value === "") return null;
      return {
        value,
        ...(typeof value === "string" && { format: "@" }),
        ...(index === 0 && { fontWeight: "bold" as const }),
      };
    }),
  );
  const columns = table[0]!.map((_, column) => {
    const longest = table.reduce((most, row) => Math.max(most, String(row[column]).length), 0);
    return { width: Math.min(WIDEST_COLUMN, longest + 4) };
  });
  const blob = await write(rows, { sheet, columns, stickyRowsCount: 1, stickyColumnsCount: fixedColumns }).toBlob();
  return new Uint8Array(await blob.arrayBuffer());
}

/** Each worksheet by its name. A formula gives the value that was saved with it. Throws if the file is damaged. */
export async function readWorkbook(bytes: Uint8Array): Promise<Map<string, Table>> {
  const { default: read } = await import("read-excel-file/universal");
  const sheets = await read(new Uint8Array(bytes).buffer);
  return new Map(sheets.map(({ sheet, data }) => [sheet, data.map((row) => row.map((cell) => (cell ?? "") as Cell))]));
}
