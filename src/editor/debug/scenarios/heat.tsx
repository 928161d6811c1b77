// What the canvas shows of coverage: that of the run, or that of the scenarios.

import { Flame } from "lucide-react";
import type { ReactNode } from "react";
import { create } from "zustand";
import { Coverage, type Totals } from "../../../analysis/coverage/coverage.ts";
import { t } from "../../text/text.ts";
import { Button, IconButton } from "../../ui/Button.tsx";
import { Menu, MenuItem } from "../../ui/Menu.tsx";
import { session } from "../run/current.ts";
import { replayTicks } from "../run/queries.ts";
import { useVerdicts } from "./verdicts.ts";

export const HEAT_MODES = ["off", "run", "scenarios"] as const;
type Mode = (typeof HEAT_MODES)[number];

interface Heat {
  mode: Mode;
  /** Absent while it is off, or not counted yet. */
  totals?: Totals;
  /** The longest time in any state, which is the root's. */
  longest: number;
}

export const useHeat = create<Heat>(() => ({ mode: "off", longest: 0 }));

const REFRESH_MS = 400;
/** A long run is counted in slices of this length, so that the editor stays quick. */
const SLICE_MS = 12;

function publish(totals: Totals | undefined): void {
  useHeat.setState({ totals, longest: [...(totals?.seconds.values() ?? [])].reduce((a, b) => Math.max(a, b), 0) });
}

/** Counts the whole recording, and then what is added to it. Returns a function that stops. */
function countRun(): () => void {
  let counted = { coverage: new Coverage(), tick: -1, generation: -1 };
  let timer: ReturnType<typeof setTimeout>;
  const count = (): void => {
    const { generation, first, last } = session.state;
    if (generation !== counted.generation) counted = { coverage: new Coverage(), tick: -1, generation };
    const { coverage } = counted;
    let deadline: number | undefined;
    for (const { tick, time, entries, agent } of counted.tick < last
      ? replayTicks(session, Math.max(first, counted.tick + 1), last)
      : []) {
      deadline ??= performance.now() + SLICE_MS;
      if (counted.tick < 0 && tick > 0) coverage.resume(new Set(agent.paths.flat()), time);
      else for (const entry of entries) coverage.take(entry);
      counted.tick = tick;
      if (tick === last) publish(coverage.totals(time));
      if (performance.now() > deadline) break;
    }
    timer = setTimeout(count, deadline !== undefined && counted.tick < last ? 0 : REFRESH_MS);
  };
  count();
  return () => clearTimeout(timer);
}

function followScenarios(): () => void {
  publish(useVerdicts.getState().totals);
  return useVerdicts.subscribe(({ totals }) => publish(totals));
}

let stop: (() => void) | undefined;

export function showHeat(mode: Mode): void {
  stop?.();
  useHeat.setState({ mode, totals: undefined });
  stop = mode === "run" ? countRun() : mode === "scenarios" ? followScenarios() : undefined;
}

export function HeatMenu(): ReactNode {
  const mode = useHeat((heat) => heat.mode);
  const trigger =
    mode === "off" ? (
      <IconButton icon={Flame} label={t("heat.menu")} />
    ) : (
      <Button look="plain" icon={Flame} title={t("heat.menu")} data-heat>
        {t(`heat.${mode}`)}
      </Button>
    );
  return (
    <Menu trigger={trigger}>
      {HEAT_MODES.map((each) => (
        <MenuItem key={each} label={t(`heat.${each}`)} checked={each === mode} onSelect={() => showHeat(each)} />
      ))}
    </Menu>
  );
}
