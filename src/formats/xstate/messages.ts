import { CONVERT_MESSAGES } from "../convert/messages.ts";
import { CHART_MESSAGES } from "../statechart/messages.ts";

export const XSTATE_MESSAGES = {
  "xstate-not-a-machine": 'this is JSON, but not a machine config: that is an object with "states".',
  "xstate-bad-value": '"{name}" cannot be {found}. Export the config from the code that runs it.',
  "xstate-syntax": 'this is not JavaScript or TypeScript, at "{found}": {reason}.',
  "xstate-no-machine": "the file makes no machine. Import the one that calls createMachine.",
  "xstate-several": 'the file has {count} machines, and only "{name}" was imported. Choose another by its name.',
  "xstate-computed":
    'only running the code would tell what "{found}" is. Write it out, or import this file together with the one that defines it.',
  "xstate-change":
    '"{found}" changes an object after it is written, and is left out. If the machine needs it, write it into the object.',
  "xstate-too-large": "this is made of itself, or of too many other constants. Write it out.",
  "xstate-assumed-name":
    '"{found}" is not defined in these files, so it is taken to be "{name}". Import the file that defines it together with this one.',
  "xstate-first-value":
    '"{name}" starts as "{found}", which only running the code would tell. Give it its value at the spawn.',
  "xstate-guard":
    'the guard "{found}" is more than an expression can say. The host function "{name}" stands for it, and is false until the game or a preview supplies it.',
  "xstate-action":
    'the action "{found}" is not converted. The host function "{name}" stands for it, for the game to supply.',
  "xstate-value":
    '"{found}" is more than an expression can say. The host function "{name}" gives "{key}" its new value.',
  "xstate-send":
    '"{name}" is now raised, so it comes before events that are raised after it. XState 4 sends it after those.',
  "xstate-lost-event":
    '"{name}" reads the event as it is entered or left, but "always" leads there, and has no event in a graph. Assign the field to the context first.',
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
