import "./Transport.css";
import { Pause, Plus, Timer, Users } from "lucide-react";
import type { ReactNode } from "react";
import { useShallow } from "zustand/react/shallow";
import { choiceName, variantNames } from "../../../analysis/editing/variants.ts";
import { listOf, own } from "../../../compiler/graph/values.ts";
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
  const inFile = useVariant((variant) => variant.name);
  const variants = useDocument((state) => state.file.variants);
  const names = useDocument(useShallow(({ file }) => variantNames(file, inFile)));
  // A game may run a variant that the open file does not have.
  const chosen = listOf(useSession(({ edition }) => edition?.variant) ?? inFile);
  if (names.length + chosen.length === 0) return null;
  const others = names.filter((name) => !chosen.includes(name));
  const trigger = (
    <Button look="plain" icon={Users} aria-label={t("run.variant")}>
      <span className="variant-name truncate">{choiceName(chosen) ?? t("run.baseVariant")}</span>
    </Button>
  );
  return (
    <Menu trigger={trigger}>
      <MenuItem label={t("run.baseVariant")} checked={chosen.length === 0} onSelect={() => chooseVariant(undefined)} />
      {names.map((name) => (
        <MenuItem
          key={name}
          label={name}
          help={own(variants, name)?.note}
          checked={chosen.includes(name)}
          onSelect={() => chooseVariant(name)}
        />
      ))}
      {chosen.length > 0 && others.length > 0 && (
        <>
          <MenuSeparator />
          <Submenu label={t("run.addVariant")} icon={Plus}>
            {others.map((name) => (
              <MenuItem key={name} label={name} onSelect={() => chooseVariant([...chosen, name])} />
            ))}
          </Submenu>
        </>
      )}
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
