import { raise } from "../statechart/code.ts";
import { ancestors } from "../statechart/model.ts";
import type { Element } from "../xml/read.ts";
import { attribute, type Document } from "./document.ts";
import { secondsIn } from "./send.ts";

/**
 * Most charts send only timeouts: a leaf sends one on entry and cancels it on exit. If all do, and no two can run
 * together, each becomes a timer of its state. Returns the elements that the timers replace.
 */
export function makeTimers(document: Document): Set<Element> {
  const found = [...document.states].flatMap(([state, element]) => {
    const inside = (hook: string, name: string): Element[] =>
      document.children(element, hook).flatMap((block) => document.children(block, name));
    const [send] = inside("onentry", "send");
    if (!send || state.children.length > 0 || ancestors(state).some(({ kind }) => kind === "parallel")) return [];
    const [id, event, delay] = ["id", "event", "delay"].map((name) => attribute(send, name));
    const cancel = inside("onexit", "cancel").find((each) => attribute(each, "sendid") === id);
    const after = secondsIn(delay ?? "");
    const isPlain = send.attributes.size === 3 && send.children.length === 0;
    return id && event && after && cancel && isPlain
      ? [{ state, send, cancel, timer: { after, do: raise(event) } }]
      : [];
  });
  if (["send", "cancel"].some((name) => document.descendants(name).length !== found.length)) return new Set();
  for (const { state, timer } of found) state.keys.timers = [timer];
  return new Set(found.flatMap(({ send, cancel }) => [send, cancel]));
}
