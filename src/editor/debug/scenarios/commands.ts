import { FlaskConical, Plus } from "lucide-react";
import type { Command } from "../../shell/commands/command.ts";
import { showTab } from "../../ui/panels.ts";
import { keepRun, writeScenario } from "./actions.ts";

export const scenarioCommands = {
  keep: { id: "keepScenario", label: "scenarios.keep", icon: FlaskConical, run: keepRun },
  write: {
    id: "writeScenario",
    label: "scenarios.new",
    icon: Plus,
    run: () => {
      showTab("scenarios");
      writeScenario();
    },
  },
} satisfies Record<string, Command>;
