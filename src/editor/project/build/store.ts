import { Hammer } from "lucide-react";
import { create } from "zustand";
import { BUILDS_PATH, type BuildStatus } from "../../../build/status.ts";
import type { Command } from "../../shell/commands/command.ts";
import { applyTyping } from "../../ui/typing.ts";

const RECONNECT_MS = 1000;

/** `status` is absent while there is no server to tell it. */
export const useBuilds = create<{ isOpen: boolean; status?: BuildStatus }>(() => ({ isOpen: false }));

export const buildCommand: Command = {
  id: "file.build",
  label: "build.command",
  icon: Hammer,
  run: () => {
    applyTyping();
    useBuilds.setState({ isOpen: true });
  },
};

/** Follows what `statewood edit` builds on each save, until the returned function is called. */
export function followBuilds(): () => void {
  let socket: WebSocket;
  let timer: number | undefined;
  const connect = (): void => {
    socket = new WebSocket(new URL(`.${BUILDS_PATH}`, location.href).href.replace(/^http/, "ws"));
    socket.onmessage = ({ data }) => useBuilds.setState({ status: JSON.parse(data) });
    socket.onclose = () => {
      useBuilds.setState({ status: undefined });
      timer = window.setTimeout(connect, RECONNECT_MS);
    };
  };
  connect();
  return () => {
    clearTimeout(timer);
    socket.onclose = null;
    socket.close();
  };
}
