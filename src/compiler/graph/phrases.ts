/**
 * The English for the codes that a problem's values hold. Every code has a hyphen, so that no type, literal or quoted
 * text, which stand in the same values, is mistaken for one.
 */
export const PHRASES = {
  // What a value is, or has to be
  "any-value": "anything",
  "any-text": "text",
  "raw-bytes": "bytes",
  "a-number": "a number",
  "a-boolean": "true or false",
  "whole-number": "a whole number",
  "positive-whole-number": "a whole number, 1 or more",
  "a-duration": "a number of seconds, 0 or more",
  "a-name": "a name",
  "a-list": "a list",
  "map-entries": "a {type}, as a list of [key, value] with a different key in each",
  "an-object": "an object",
  "a-function": "a function",
  "a-promise": "a promise",
  "a-class": "a class",
  "a-generator": "a generator",
  "of-type": "a {type}",

  // The file
  "json-list": "a list in [ ]",
  "json-object": "an object in { }",
  "number-or-expression": "a number or an expression",
  "quoted-code": "an expression or statements in quotes",
  "name-or-names": "a name or a list of names",
  "a-literal": "a number, true, false, text, null, or a list of one kind",
  "typed-literal": "a number, true, false, text, null, a list of one kind, or a map as a list of [key, value]",
  "json-call": 'a call with JSON arguments, like play("walk", 2)',
  "format-version": "the version, {version}",
  "tick-count": "{ticks} ticks",
  "comma-or-closer": ", or {closer}",
  "this-file": "this file",
  "main-graph": "the main graph",

  // Expressions
  "a-value": "a value",
  "an-operator": "an operator",
  "statement-end": '";" or a new line',
  "expanded-terms": "terms",
  "expanded-levels": "levels",
  "graph-terms": "terms in the graph",

  // The game's arguments and code
  "a-squad": "a squad that createSquad() returned",
  "holder-count": "a number of members: a whole number, 0 or more",
  "an-agent": "an agent",
  "agent-or-group": "an agent or a group",
  "graph-not-path": "a graph or its text, not a path",
  "no-variant": "none, as it is chosen by export --variant or ?variant=",
  "known-options": "a plain object with any of {names}",
  "plain-function": "a plain function",
  "task-code": 'a plain or async function, or an object with "start" or "update"',
  "bound-code": "a class, a function, or an object with one of {names}",
  "named-agents": "an object of agents and groups, such as { guards }",
  "bare-agent": "one without the { }",
  "agent-source": "an agent, a group, a list of agents or a function that gives one",
  "a-port": "a whole number from 1 to 65535",

  // The game's answers
  "a-result": '"success" or "failure"',
  "a-status": '"running", "success" or "failure"',
  "optional-status": '"running", "success", "failure" or nothing',
  "any-result": '"success", "failure", true, false or nothing',
  "any-status": '"running", "success", "failure", true, false or nothing',
  "immediate-answer": "its answer at once. Make lasting work a task",

  // Snapshots
  "a-node": "a node",
  "json-notes": "notes that JSON can hold, with game objects as instances of classes or as ids",
  "cyclic-objects": "plain objects that hold each other",
  "snapshot-not-json": "it is not valid JSON, and may be cut off.",
  "snapshot-unmarked": 'it has no "statewoodSnapshot". Pass what agent.snapshot() returned.',
  "snapshot-top": "at the top: {cause}",
  "snapshot-part": "{cause}",
  "squad-unmarked": 'it has no "statewoodSquad" version. Pass what squad.snapshot() returned.',
  "snapshot-status": "its status does not match its active states.",
  "snapshot-value": '"{name}" does not hold a {type}.',
} as const;

export type Phrase = keyof typeof PHRASES;
