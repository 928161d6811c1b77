import "./Transport.css";
import { Pause, Timer, Users } from "lucide-react";
import type { ReactNode } from "react";
import { chooseVariant, useDocument, useVariant } from "../../project/document/store.ts";
import { CommandButton } from "../../shell/commands/CommandControls.tsx";
import { t } from "../../text/text.ts";
import { Button } from "../../ui/Button.tsx";
import { Menu, MenuItem, MenuSeparator, Submenu } from "../../ui/Menu.tsx";
import { SPEEDS, TICK_RATES, usePlayback } from "../../ui/playback.ts";
import { runCommands } from "./commands.ts";
import { useRun, useSession } from "./current.ts";

function Clock(): ReactNode {
  const text = useRun(({ tick, time }) => t("run.clock", { tick, seconds: time.toFixed(2) }));
  const isPast = useSession((state) => state.isPast);
  return (
    <span className="clock numeric" role="timer" data-past={isPast}>
      {text}
    </span>
  );
}

function VariantPicker(): ReactNode {
  const variants = useDocument((state) => state.file.variants);
  const inFile = useVariant((variant) => variant.name);
  // A game may run a variant that the open file does not have.
  const chosen = useSession(({ edition }) => edition?.variant) ?? inFile;
  if (!variants && chosen === undefined) return null;
  const trigger = (
    <Button look="plain" icon={Users} aria-label={t("run.variant")}>
      <span className="variant-name truncate">{chosen ?? t("run.baseVariant")}</span>
    </Button>
  );
  return (
    <Menu trigger={trigger}>
      <MenuItem label={t("run.baseVariant")} checked={chosen === undefined} onSelect={() => chooseVariant(undefined)} />
      {Object.entries(variants ?? {}).map(([name, { note }]) => (
        <MenuItem key={name} label={name} help={note} checked={name === chosen} onSelect={() => chooseVariant(name)} />
      ))}
    </Menu>
  );
}

/** Reset, play, step and speed. */
export function Transport(): ReactNode {
  const { playing, speed, tickRate } = usePlayback();
  const playOrPause = playing
    ? ({ ...runCommands.play, label: "command.pause", icon: Pause } as const)
    : runCommands.play;
  const speedButton = (
    <Button look="plain" aria-label={t("run.speed")}>
      {t("run.times", { speed })}
    </Button>
  );
  return (
    <div className="transport">
      <div className="transport-buttons" data-playing={playing}>
        <CommandButton command={runCommands.reset} />
        <CommandButton command={runCommands.stepBack} />
        <CommandButton command={playOrPause} />
        <CommandButton command={runCommands.step} />
        <Menu trigger={speedButton} align="center">
          {SPEEDS.map((choice) => (
            <MenuItem
              key={choice}
              label={t("run.times", { speed: choice })}
              checked={choice === speed}
              onSelect={() => usePlayback.setState({ speed: choice })}
            />
          ))}
          <MenuSeparator />
          <Submenu label={t("run.tickRate")} icon={Timer}>
            {TICK_RATES.map((count) => (
              <MenuItem
                key={count}
                label={t("run.ticksPerSecond", { count })}
                checked={count === tickRate}
                onSelect={() => usePlayback.setState({ tickRate: count })}
              />
            ))}
          </Submenu>
        </Menu>
      </div>
      <Clock />
      <VariantPicker />
    </div>
  );
}
