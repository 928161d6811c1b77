import { BellOff, CircleAlert, Info, TriangleAlert } from "lucide-react";
import { create } from "zustand";

export interface Notice {
  tone?: "info" | "error";
  title: string;
  details?: readonly string[];
  action?: { label: string; run: () => void };
}

/** The message at the foot of the window. */
export const useNotice = create<{ notice: Notice | undefined; serial: number }>(() => ({
  notice: undefined,
  serial: 0,
}));

export function notify(notice: Notice): void {
  useNotice.setState(({ serial }) => ({ notice, serial: serial + 1 }));
}

export function dismissNotice(): void {
  useNotice.setState({ notice: undefined });
}

export const SEVERITY_ICONS = { error: CircleAlert, warning: TriangleAlert, info: Info, silenced: BellOff };
