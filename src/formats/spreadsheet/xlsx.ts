// Tables as Excel workbooks. The libraries are large, so they load when they are first needed.
import { type Cell, type Table, unguarded } from "./csv.ts";

const WIDEST_COLUMN = 40;
const MOST_UNPACKED_BYTES = 200 * 1024 * 1024;

/** What a formula gives if the program that saved it did not work it out. */
export const NO_SAVED_VALUE = "#UNSAVED!";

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

const WORKSHEET = /^xl\/worksheets\/[^/]+\.xml$/;
/** A cell that has content: its namespace, its attributes, and that content. */
const CELL = /<((?:\w+:)?)c(\s[^<>]*[^<>/])>((?:(?!<\1c[\s>]).)*?)<\/\1c>/gs;

/** The reader takes a failed formula, or one saved without its value, for an empty cell. As text, they can be refused. */
function withErrorsAsText(xml: string): string {
  return xml.replace(CELL, (cell: string, space: string, attributes: string, content: string) => {
    const type = /\st=["'](\w+)["']/.exec(attributes);
    const value = /<(?:\w+:)?v>([^<]+)</.exec(content)?.[1];
    const isUnsaved = value === undefined && type?.[1] !== "str" && /<(?:\w+:)?f[\s>/]/.test(content);
    if (type?.[1] !== "e" && !isUnsaved) return cell;
    const others = type ? attributes.replace(type[0], "") : attributes;
    return `<${space}c${others} t="str"><${space}v>${value ?? NO_SAVED_VALUE}</${space}v></${space}c>`;
  });
}

/** Each worksheet by its name. A formula gives the value that was saved with it, or its error, such as `#REF!`. Throws if the file is damaged. */
export async function readWorkbook(bytes: Uint8Array): Promise<Map<string, Table>> {
  const { default: read } = await import("read-excel-file/universal");
  const { strFromU8, strToU8, unzipSync, zipSync } = await import("fflate");
  let total = 0;
  const parts = unzipSync(bytes, {
    filter({ originalSize }) {
      total += originalSize;
      if (total > MOST_UNPACKED_BYTES) throw new RangeError("The workbook is too large.");
      return true;
    },
  });
  for (const name of Object.keys(parts).filter((each) => WORKSHEET.test(each)))
    parts[name] = strToU8(withErrorsAsText(strFromU8(parts[name]!)));
  const sheets = await read(new Uint8Array(zipSync(parts, { level: 0 })).buffer);
  const cellOf = (value: unknown): Cell => (typeof value === "string" ? unguarded(value) : ((value ?? "") as Cell));
  return new Map(sheets.map(({ sheet, data }) => [sheet, data.map((row) => row.map(cellOf))]));
}
