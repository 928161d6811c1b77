import { create } from "zustand";
import { persist } from "zustand/middleware";
import { remembered } from "./preferences.ts";

export const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4, 10] as const;
export const TICK_RATES = [60, 30, 10, 1] as const;

export interface PlaybackSettings {
  playing: boolean;
  speed: number;
  /** Ticks in a second of the agent's time. */
  tickRate: number;
}

export const usePlayback = create<PlaybackSettings>()(
  persist((): PlaybackSettings => ({ playing: true, speed: 1, tickRate: 60 }), remembered("playback")),
);

export function setPlaying(playing: boolean): void {
  usePlayback.setState({ playing });
}

/** After a stall or a spell in the background, the run carries on instead of catching up. */
const LONGEST_FRAME_SECONDS = 0.1;

/** While playing, calls `advance` on each screen frame with the number of ticks that have come due. */
export function startClock(advance: (ticks: number) => void): void {
  let request: number | undefined;
  let last: number | undefined;
  let owed = 0;
  const onFrame = (now: number): void => {
    request = requestAnimationFrame(onFrame);
    const { speed, tickRate } = usePlayback.getState();
    owed += Math.min((now - (last ?? now)) / 1000, LONGEST_FRAME_SECONDS) * speed * tickRate;
    last = now;
    const due = Math.floor(owed);
    owed -= due;
    if (due > 0) advance(due);
  };
  const follow = ({ playing }: PlaybackSettings): void => {
    if (playing) request ??= requestAnimationFrame(onFrame);
    else if (request !== undefined) {
      cancelAnimationFrame(request);
      request = last = undefined;
    }
  };
  usePlayback.subscribe(follow);
  follow(usePlayback.getState());
}
