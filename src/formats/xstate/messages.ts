import { CONVERT_MESSAGES } from "../convert/messages.ts";
import { CHART_MESSAGES } from "../statechart/messages.ts";

export const XSTATE_MESSAGES = {
  "xstate-not-a-machine": 'this is JSON, but not a machine config: that is an object with "states".',
  "xstate-bad-value": '"{name}" cannot be {found}. Export the config from the code that runs it.',
  "xstate-version": "the file does not show its XState version, and here 4 and 5 differ. It was read as {version}.",
  "xstate-mixed": '"{name}" belongs to the other version of XState, and is read as it would be there.',
  "xstate-invoke":
    'the invoked actor "{name}" was left out. The game can run it, and send the events that its transitions wait for.',
  "xstate-delay": 'the delay "{name}" is defined in code. It is now a tuning value, set to 1 second.',
  "xstate-no-initial": 'no "initial" is given, so this state now starts in "{name}".',
  "xstate-history-target":
    "XState 4 mostly ignores a history's target. It is now used until the state has been visited.",
} as const;

export const ALL_MESSAGES = { ...CONVERT_MESSAGES, ...CHART_MESSAGES, ...XSTATE_MESSAGES };
