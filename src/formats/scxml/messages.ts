import { CONVERT_MESSAGES } from "../convert/messages.ts";
import { CHART_MESSAGES } from "../statechart/messages.ts";

export const SCXML_MESSAGES = {
  "scxml-not-scxml": "the outermost element is <{name}>, but in SCXML it is <scxml>.",
  "scxml-no-states": "the chart has no states. Add a <state>.",
  "scxml-repeated-id": 'the id "{name}" is used twice, here and on line {line}. Rename one of them.',
  "scxml-needs": '<{element}> needs "{name}". Add it.',
  "scxml-bad-value": '"{name}" cannot be "{found}". Use {choices}.',
  "scxml-datamodel": 'the data model is "{name}", but its expressions were read as ECMAScript.',
  "scxml-expression": '"{found}" is more ECMAScript than a graph can say, so <{element}> was left out.',
  "scxml-condition": '"{found}" could not be converted. The variable "{name}" stands in for it, and starts false.',
  "scxml-error": '"{found}" is invalid or names nothing that is declared, so it raises error.execution.',
  "scxml-mixed-types": '"{name}" is given both numbers and text, and now holds text.',
  "scxml-object": '"{found}" is an object, and now stands for a piece of text.',
  "scxml-missing-field": 'a field that an event lacks is 0, false or empty here, so "{found}" tests for that.',
  "scxml-outside": 'a graph can send events only to itself, so one for "{name}" is not delivered.',
  "scxml-delay": 'the delay "{found}" is worked out only for the durations that this file spells. Others count as 0.',
  "scxml-send-id": "each event from this <send> gets the same id, so cancelling one cancels all that are waiting.",
  "scxml-export-left-out": 'SCXML cannot say "{name}", so it was left out.',
  "scxml-export-code": 'SCXML has no "{name}", so what uses it here was left out, or as a condition is false.',
  "scxml-export-host": '"{name}" is called as an ECMAScript function, which the SCXML processor has to supply.',
  "scxml-export-polled": 'SCXML has no ticks, so this now waits for the event "{name}", which the game has to send.',
  "scxml-export-finish": "SCXML does not move on from a finished state. Only its done.state transitions are written.",
  "scxml-export-differs": 'SCXML has other rules for "{name}", so this may behave differently.',
} as const;

export const ALL_MESSAGES = { ...CONVERT_MESSAGES, ...CHART_MESSAGES, ...SCXML_MESSAGES };
