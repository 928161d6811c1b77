import { ArrowDownUp, GitMerge, type LucideIcon, Minus, Move, Pencil, Plus, TextCursor } from "lucide-react";
import type { Difference } from "../../../analysis/diff/diff.ts";

export type MarkKind = Difference["kind"] | "conflict";

export const ICONS: Record<MarkKind, LucideIcon> = {
  added: Plus,
  removed: Minus,
  changed: Pencil,
  renamed: TextCursor,
  moved: Move,
  reordered: ArrowDownUp,
  conflict: GitMerge,
};
