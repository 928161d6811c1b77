import {
  ArrowRight,
  Ban,
  Check,
  CircleCheck,
  CircleHelp,
  CircleX,
  Clock,
  Columns3,
  Ellipsis,
  GitFork,
  History,
  Hourglass,
  Link2,
  ListOrdered,
  type LucideIcon,
  Play,
  Repeat,
  ShieldCheck,
  Snowflake,
  Split,
  ThumbsDown,
  ThumbsUp,
  Ticket,
  ToggleLeft,
  X,
  Zap,
} from "lucide-react";
import type { TreeKind } from "../../../../compiler/graph/types.ts";
import type { TreeStatus } from "../../../debug/run/display.ts";
import type { Mark } from "../geometry/scene-types.ts";

/** In the order of the palette. */
export const KIND_ICONS: Record<TreeKind, LucideIcon> = {
  action: Zap,
  condition: CircleHelp,
  wait: Clock,
  sequence: ArrowRight,
  selector: Split,
  parallel: Columns3,
  guard: ShieldCheck,
  repeat: Repeat,
  each: ListOrdered,
  timeout: Hourglass,
  cooldown: Snowflake,
  claim: Ticket,
  invert: ToggleLeft,
  succeed: ThumbsUp,
  fail: ThumbsDown,
  link: Link2,
};

export const STATUS_ICONS: Record<TreeStatus["status"], LucideIcon> = {
  running: Ellipsis,
  success: Check,
  failure: X,
  aborted: Ban,
};

export const MARK_ICONS: Record<Mark, LucideIcon> = {
  initial: Play,
  shallow: History,
  deep: History,
  success: CircleCheck,
  failure: CircleX,
  link: Link2,
  tree: GitFork,
};
