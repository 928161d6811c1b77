import { SHEET_MESSAGES } from "../../../tuning/problems.ts";

const problems = Object.fromEntries(Object.entries(SHEET_MESSAGES).map(([code, text]) => [`sheet.${code}`, text]));

export const sheet = {
  ...(problems as Record<`sheet.${keyof typeof SHEET_MESSAGES}`, string>),
  "tabs.sheet": "Sheet",
  "sheet.label": "The tuning of every graph",
  "sheet.graph": "Graph",
  "sheet.variant": "Variant",
  "sheet.extends": "Extends",
  "sheet.newVariant": "New variant…",
  "sheet.inherited": "Inherited. Type a value to give this row its own.",
  "sheet.absent": "This graph has no such variable.",
  "sheet.open": "Double-click to open",
  "sheet.export": "Download as .xlsx",
  "sheet.import": "Import .xlsx or .csv…",
  "sheet.same": "The file says the same as the graphs",
  "sheet.newRow": "new variant",
  "sheet.more": "… and {count} more",
  "sheet.refused": "Nothing was changed",
  "sheet.changed": { one: "Made 1 change", other: "Made {count} changes" },
  "sheet.row": "Row {row}",
  "sheet.nearest": "Did you mean “{name}”?",
} as const;
