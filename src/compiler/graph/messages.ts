import { GAME_MESSAGES } from "./game-messages.ts";

/** The English for each problem's cause and remedy. `wordCause` says what the placeholders mean. */
export const MESSAGES = {
  // The file
  empty: 'the file is empty. A graph needs at least { "statewood": 2, "root": { "id": "Root" } }.',
  "bad-json": "not valid JSON ({detail}). The file may be cut off, or have comments: export it for the game.",
  "not-a-graph": 'this is not a graph. A graph is a JSON object with "statewood": 2 and a "root".',
  "newer-version": "the format version is {version}, and this statewood reads up to {limit}. Update statewood.",
  "file-too-large": "the file is larger than the limit of {limit} MB. Split it into linked graphs.",
  "too-many-nodes": "more than the limit of {limit} nodes once links are expanded. Remove nodes or links.",
  "too-deep": "nodes are nested deeper than the limit of {limit}. Move some of them outwards.",
  "wrong-type": "expected {expected:phrase}, but found {found:phrase}.",
  "bad-choice": "{found:phrase} is not one of {choices}.",
  "bad-map-type":
    "{found} is not a type. Write map<KEY, VALUE>, whose keys are string, ref or a declared type, and whose values are number, boolean or vector.",
  "missing-key": '"{name}" is missing. Add it.',
  "unknown-key": 'unknown key "{name}"; it is kept, and does nothing.',
  "needs-version":
    'this form needs version {version} of the file, which says {found}. Write "statewood": {version} at its top.',
  "json-repeated-key": '"{key}" is given twice, here and on line {firstLine}. Keep one of them.',
  "file-sorted-keys":
    'the keys of the file look sorted or reordered, and "{name}" now takes ({order}). Check that order, and write it as a list.',
  "numbered-keys":
    'keys that are whole numbers come first wherever they are written, so "{name}" takes ({order}). Write it as a list.',
  "merge-conflict": "a merge left a conflict here. Open the graph in the editor, and choose a side.",

  // Nodes and declarations
  "bad-id": '"{name}" cannot be an id. Use any text that is not empty and has no "/".',
  "duplicate-id": 'the id "{name}" is used twice. Rename one of them.',
  "duplicate-name": 'the name "{name}" is in this list twice. Rename one of them.',
  "unknown-state": 'unknown state "{name}".',
  "unknown-node": 'unknown node "{name}".',
  "unknown-variable": 'unknown variable "{name}".',
  "variant-cycle": "variants extend each other in a cycle: {names}. Make one of them stop extending the next.",
  "variant-too-deep": "variants extend each other more than {limit} deep. Merge some of them.",
  "variants-disagree":
    '{file:phrase} and {other:phrase} give "{name}" different values in the variant "{variant}". Make them agree, or set it in that variant of a file that uses or links to both.',
  "unmatched-node":
    'no graph that uses this file has a node "{name}", so this does nothing. Correct the id, or remove it.',
  "unknown-context": 'the context of "{id}" has no "{name}".',
  "context-given":
    'the link gives "{name}" its value, so this one is not used. Remove it, or have the link pass a variable.',
  "unknown-variant": 'unknown variant "{name}".',
  "not-inside": '"{name}" is not inside this state. Name one of its descendants.',
  "same-region": '"{first}" and "{second}" cannot be active together. Name states in different regions.',
  "keys-conflict": '"{first}" and "{second}" cannot be used together. Remove one.',
  "needs-key": '"{first}" needs "{second}". Add that, or remove "{first}".',
  "needs-either": 'needs "{first}" or "{second}". Add one.',
  "polled-only": '"{name}" works only on a transition that is checked every tick. Remove it, or the trigger.',
  "too-small": "{found} is too small. Use {limit} or more.",
  "too-large": "{found:phrase} is too large. Use {limit} or less.",
  "disabled-root": "the root cannot be disabled.",
  "needs-root": "a graph cannot be without its root. Replace it instead.",
  "cannot-hold": '"{name}" cannot go inside this node. Choose another parent.',
  "already-holds": 'it already has a "{name}". Replace that instead.',
  "ignored-key": '"{name}" does nothing here.',
  "reserved-name": '"{name}" is a word of the expression language. Choose another name.',
  "unusable-name": 'expressions cannot use the name "{name}". Use letters, digits and "_", and start with a letter.',
  "types-disagree": '"{name}" is {found:phrase} here, but {expected:phrase} elsewhere. Give both one type.',

  // Objects
  "unknown-type": 'unknown type "{name}". Declare it, or choose another.',
  "bad-type-name":
    '"{name}" cannot name a type. Use letters, digits and "_", start with a letter, and avoid the names that are built in.',
  "bad-owner": '"{name}" cannot be the type of self. Choose a declared type of object.',
  "needs-owner": '"{name}" has no type. Declare a type of object, and make it the type of the owner.',
  "no-such-field": '{type} has no field "{name}". Add it to the type.',
  "unknown-object-field": 'no declared type has a field "{name}".',
  "assigns-field": '"{name}" is a field, which only the game can change. Call a host function that changes it.',
  "assigns-outer-type":
    '"{name}" is {found} here, but {expected} in a graph that links here, so it cannot be assigned. Give both one type.',

  // Claims
  "unknown-claim": 'unknown claim "{name}". Declare it, or correct the name.',
  "claim-not-quoted": "expected the name of a claim, in quotes.",
  "bad-claim-key": "a key is one value, but this is {found}. Choose one of its items.",
  "bad-claim-limit": 'a limit can read only const and shared variables, and "{name}" is neither. Use one of those.',

  // Scenarios and invariants
  "not-an-action":
    '"{name}" gives a value, and only calls of actions and starts of tasks are listed. Remove it from the list.',
  "not-in-invariant":
    'an invariant only looks at the agent between ticks, so it cannot use "{name}". Keep that value in a variable, and read the variable.',

  // Links
  "missing-link": 'the linked graph "{name}" was not found. Check the path, or supply it in "graphs" or "links".',
  "link-cycle": "the links form a cycle: {names}. Remove one of them.",
  "links-disagree":
    'linked graphs share "{name}", but its "{key}" is {here} in {file:phrase} and {there} in {other:phrase}. Make them agree, rename one, or declare it in a graph that links to both.',
  "previews-disagree":
    '{file:phrase} and {other:phrase} share "{name}" but differ in its preview, and that of {other:phrase} is used. Make them agree, or declare it in a graph that links to both.',
  "order-disagrees":
    '"{name}" takes ({here}) in this graph, but ({there}) in {other:phrase}, so arguments would go to the wrong places. Give both one order.',
  "link-needs-tree": 'the root of "{name}" has no tree to run here. Give it one, or link to it from a state.',
  "not-a-link": '"{name}" is not a link, so it has no link to replace.',
  "output-type":
    '"{name}" is {expected} in the linked graph, but "{variable}" is {found}, so one cannot stand for the other. Give both one type.',
  "output-read-only":
    'the linked graph could assign "{name}", which is read-only here. Choose another variable, or pass it as an argument.',
  "output-and-argument": '"{name}" has an argument, and also stands for a variable. Remove one of the two.',
  "unknown-parameter": 'the context of the linked root has no "{name}".',

  // Shared files
  "shared-not-graph":
    "{file:phrase} has no root state, so it holds only shared declarations and cannot run. Name a graph that uses it, or give it a root.",
  "missing-shared": 'the shared file "{name}" was not found. Check the path, or supply it in "graphs" or "links".',
  "uses-graph":
    '"{name}" has a root state, so it is a graph. Link to it, or move its declarations to a file without one.',
  "uses-cycle": "shared files use each other in a cycle: {names}. Remove one of those uses.",
  "uses-too-deep": "shared files use each other more than {limit} deep. Merge some of them.",
  "uses-disagree":
    '{file:phrase} and {other:phrase} both declare "{name}", and differ in "{key}". Keep one of them, make them agree, or rename one.',
  "hidden-by-variable":
    '{file:phrase} defines "{name}", but {other:phrase} has a variable of that name, which code would read instead. Rename one of them.',
  redeclared:
    '{file:phrase} declares "{name}" again, and its "{key}" differs from that in {other:phrase}. Only the default may differ: keep the type, and leave the rest out.',
  "not-shared": '"{name}" does nothing in a shared file, which has no root state. Move it to a graph.',

  // Expressions
  "expression-too-long": "the text is longer than the limit of {limit} characters. Split it up.",
  "expression-too-deep": "the expression is nested deeper than the limit of {limit}. Split it up.",
  "expansion-too-large":
    "named conditions, previews and link arguments expand past the limit of {limit} {unit:phrase}. Use fewer layers of them.",
  "bad-character": '"{found}" has no meaning here.',
  "open-string": "this text has no closing quote. Add one.",
  unexpected: 'expected {expected:phrase}, but found "{found}".',
  unfinished: "expected {expected:phrase}, but the text ends here.",
  "assignment-in-expression": 'an expression cannot assign. To compare, write "==".',
  "not-a-statement": "this calculates a value and does nothing with it. Assign it, or call something.",
  "unknown-name": 'unknown name "{name}".',
  "unknown-function": 'unknown function "{name}".',
  "unknown-field": 'no event has a payload field "{name}".',
  "unknown-member":
    '{found:phrase} has no ".{name}". A vector has .x, .y and .z, and an object has fields once it has a declared type; for a size, write length(…).',
  "unknown-blank":
    'the sentence has a blank for "{name}", which is not a parameter, so calls read as their name. Put a parameter between the braces.',
  "needs-call": '"{name}" has to be called: write {name}(…).',
  "argument-count": '"{name}" takes {expected} argument(s), but was given {found}.',
  "type-mismatch": "expected {expected:phrase}, but this is {found:phrase}.",
  "argument-order":
    'expected {expected:phrase} for "{name}", but this is {found:phrase}. Arguments go in the order declared: has a tool sorted the keys?',
  "bad-operands": '"{operator}" does not work on {left:phrase} and {right:phrase}.',
  "no-value": '"{name}" gives no value, so it cannot be part of an expression.',
  "not-assignable":
    '"{name}" cannot be assigned. Only a variable of the blackboard, of a context or from "let" can, or an entry of a map in one.',
  "mixed-list":
    "a list holds one type, but this is {found:phrase} after {expected:phrase}. Give every item the same type, or use two lists.",
  "needs-in": '"{name}" goes through a list. Name its item, and then give an expression: {example}.',
  "misplaced-in":
    '"{name} in …" works only in a for loop, and in the built-in any, all, count, filter, sum and best, which a function of the same name hides. To look for an item, write contains(list, {name}).',
  "item-in-context": '"{name}" is both the item and a context variable of this node. Rename one of them.',
  "let-twice": '"{name}" is already declared in this block. Remove "let" to assign it, or choose another name.',
  "assigns-const": '"{name}" is const, so it is never assigned. Give its value at spawn, or remove "const".',
  "task-misplaced": '"{name}" is a task. Put the call in the "task" of a state or an action.',
  "not-a-task": 'expected a call of a host function that is declared with "returns": "task".',
  "not-in-sense": '"sense" only looks at the world, so it cannot call {name}(). Move that to "update".',
  "definition-cycle": "these read each other in a cycle: {names}. Break the cycle.",
  "depends-on-place": 'a condition with "every" is reused everywhere, so it cannot read "{name}". Remove one.',
  "query-depends-on-place":
    'a query with "every" is reused everywhere, so it cannot read "{name}". Remove one, or read the root\'s context.',
  "name-defined-twice": '"{name}" already names a condition, a curve or a query. Rename one of them.',
  "not-a-query": "{name}(…) takes a query. Write the name of one, with its arguments if it has any.",
  "weight-in-product": "a weight would scale every product alike. Remove it, or make the total a sum.",
  "unknown-curve": 'unknown curve "{name}".',
  "curve-empty": "a curve needs at least one point. Add one, such as [0, 1].",
  "curve-point": "a point of a curve is two numbers. Write it as [x, y].",
  "curve-not-rising": "x is {found} here, after {earlier}. Give each point a greater x than the one before it.",
  "fails-here": '"{name}" does not work from here: {cause}',

  ...GAME_MESSAGES,
} as const;

export type ProblemCode = keyof typeof MESSAGES;
