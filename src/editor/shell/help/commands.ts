import { BookOpen, CircleHelp, GraduationCap } from "lucide-react";
import { useLocale } from "../../text/language.ts";
import type { Command } from "../commands/command.ts";
import { addressOfTopic, TOPICS, type Topic } from "./topics.ts";

function open(topic: Topic): void {
  window.open(addressOfTopic(topic, useLocale.getState()), "_blank", "noopener");
}

function pageCommand(
  name: "tutorial" | "choosing" | "expressions" | "rules" | "game" | "exporting",
  icon = BookOpen,
): Command {
  return { id: `help.${name}`, label: `help.${name}`, icon, run: () => open(TOPICS[name]) };
}

export const helpCommands = {
  manual: {
    id: "help.manual",
    label: "help.manual",
    icon: CircleHelp,
    shortcut: "F1",
    worksInFields: true,
    run: () => open(document.activeElement?.closest<HTMLElement>("[data-topic]")?.dataset.topic ?? TOPICS.manual),
  },
  tutorial: pageCommand("tutorial", GraduationCap),
  choosing: pageCommand("choosing"),
  expressions: pageCommand("expressions"),
  rules: pageCommand("rules"),
  game: pageCommand("game"),
  exporting: pageCommand("exporting"),
} satisfies Record<string, Command>;
