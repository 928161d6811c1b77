import {
  ArrowRight,
  Ban,
  Check,
  CircleAlert,
  CornerDownRight,
  CornerLeftUp,
  Equal,
  Hourglass,
  type LucideIcon,
  Megaphone,
  MessageSquareText,
  Play,
  Ticket,
  X,
  Zap,
} from "lucide-react";
import { valueIn } from "../../../analysis/editing/address.ts";
import type { Graph } from "../../../compiler/graph/types.ts";
import { printValue } from "../../../runtime/operators.ts";
import type { Cause, CodeLocation, TraceEntry } from "../../../runtime/trace.ts";
import { findRunNode, runNodeName } from "../../project/document/links.ts";
import { sayName, sayText } from "../../sentences/say.ts";
import { problemMessage } from "../../text/problems.ts";
import { type TextKey, t } from "../../text/text.ts";
import { valueText } from "./names.ts";

interface Line {
  icon: LucideIcon;
  text: string;
}

/** A transition has a row of its own; these causes have none, so the entry names them. */
const ENTRY_TEXTS: Partial<Record<Cause["kind"], TextKey>> = {
  react: "log.enter.interrupting",
  sequence: "log.enter.next",
  search: "log.enter.next",
  cycle: "log.enter.next",
  swap: "log.enter.edited",
};

function codeAt(file: Graph, { node, hook, list, item }: CodeLocation): string {
  return String(valueIn(findRunNode(file, node)?.node, list ? [list, item!, hook] : [hook]) ?? hook);
}

/** One line for something that the agent did. */
export function describeEntry(entry: TraceEntry, file: Graph): Line {
  if (entry.type === "write") {
    const { name, member = "" } = entry;
    return {
      icon: Equal,
      text: t(member ? "steps.writeByMember" : "steps.write", { name, member, value: valueText(entry.value) }),
    };
  }
  if (entry.type === "event") {
    const outcome = entry.outcome === "dropped" && entry.heard ? "handled" : entry.outcome;
    return { icon: Zap, text: t(`log.${outcome}`, { name: entry.name }) };
  }
  const name = runNodeName(file, entry.node);
  switch (entry.type) {
    case "error":
      return { icon: CircleAlert, text: problemMessage(entry.problem) };
    case "log":
      return { icon: MessageSquareText, text: entry.text };
    case "enter": {
      const previous = runNodeName(file, entry.cause.node ?? "");
      return { icon: CornerDownRight, text: t(ENTRY_TEXTS[entry.cause.kind] ?? "log.enter", { name, previous }) };
    }
    case "exit":
      return { icon: CornerLeftUp, text: t("steps.exit", { name }) };
    case "transition":
      return {
        icon: ArrowRight,
        text: `${name} → ${entry.targets.map((id) => runNodeName(file, id)).join(", ") || name}`,
      };
    case "statements":
      return { icon: Play, text: t("steps.statements", { name, code: sayText(codeAt(file, entry)) }) };
    case "tell":
      return { icon: Megaphone, text: t("steps.tell", { name, event: entry.name }) };
    case "claim": {
      const claim = entry.key === undefined ? entry.name : `${entry.name} (${printValue(entry.key)})`;
      return {
        icon: Ticket,
        text: t(entry.status === "taken" ? "steps.claimTaken" : "steps.claimGivenBack", { name, claim }),
      };
    }
    case "task":
      return {
        icon: Hourglass,
        text: t(entry.status === "started" ? "steps.taskStarted" : "steps.taskCancelled", {
          task: sayName(entry.name),
        }),
      };
    default: {
      const result = entry.type === "finish" ? entry.result : entry.type === "tree" && entry.status;
      if (result !== "success" && result !== "failure") return { icon: Ban, text: t("steps.aborted", { name }) };
      return { icon: result === "success" ? Check : X, text: t(`log.${result}`, { name }) };
    }
  }
}
