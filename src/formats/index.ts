// `statewood/formats`. docs/tables.md and docs/import.md explain it.
export { exportFile, importFile } from "./convert/formats.ts";
export type { Choice, Exported, ExportOptions, Imported, ImportOptions } from "./convert/types.ts";
export { type LoadTableOptions, loadTable } from "./table/load.ts";
