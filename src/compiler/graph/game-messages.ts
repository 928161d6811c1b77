/** The English for problems on the game's side: its code, its calls and its saves. */
export const GAME_MESSAGES = {
  "missing-host": "the game does not supply {names}. Add them to the host option, or set the previews option.",
  "bad-host": 'the game supplies "{name}" as {found:phrase}, but it has to be {expected:phrase}.',
  "needs-field-reader":
    '"{name}" cannot be read as a property, since it meets {found:phrase}. Give load a function for it, in fields.{type}.{key}.',
  "bad-answer": '"{name}" returned {found:phrase}, but it has to return {expected:phrase}.',
  "cannot-bind": '"{name}" is a {found} node. Bind code to a state or an action.',
  "game-threw": "{detail}",
  "outside-call": "ctx.{name} works only while the host function runs. For later, use a task or a bound class.",
  "inside-hook": "{name}() cannot run while the agent is in a tick. Call it before or after.",
  "unknown-option": 'unknown option "{name}".',
  "not-a-member": "this agent is not in the group.",
  "squad-disagrees":
    'the shared variable "{name}" is {found} in this graph, but {expected} in the squad. Give it one type in every member\'s graph, or rename one of them.',
  "told-wrong-type":
    'a member did not get the field "{name}" of "{event}", which is {found} here but {expected} in its graph. Give it one type in both.',
  "other-export": "this module was exported by another version of statewood. Export it again.",
  "not-loaded":
    "expected a graph that load() returned. An exported or built module cannot mount, and records only if it is built without --release.",
  "variants-not-built": 'these variants were not built together. Add one with "extends": {names}, and build again.',
  "endless-loop":
    "immediate transitions or raised events took more than the limit of {limit} steps, looping through {names}. Give the loop a condition that ends it.",
  "endless-calls":
    "hooks queued more than the limit of {limit} calls in a row. Give the loop a condition that ends it.",
  "too-many-items":
    "a list or a map grew past the limit of {limit} items. Drop the old ones, with without() or filter().",
  "too-many-loops":
    "loops took more than the limit of {limit} turns in one tick. Use shorter lists, or fewer loops inside each other.",
  "too-many-events":
    'the event "{name}" was lost, as the limit of {limit} events already wait for this agent. Tick it, or stop sending to it while it sleeps.',
  "too-many-callbacks":
    "ctx.{name} has been called more than the limit of {limit} times for one state. Call it on entering, not in each tick.",
  "removed-agent":
    "this agent has been removed from its group, so it cannot start again. Spawn a new one, or use stop() in place of remove().",
  "near-miss": 'unknown name "{name}". If it is intended, add "{nearest}: undefined" beside it.',
  "unsaved-call":
    'a function given to ctx.after is waiting, and a snapshot cannot keep it. Send an event instead, with ctx.after(seconds, "name"), or ask again in a task\'s "resume" or bound code\'s "restore".',
  "lost-callback":
    'a function given to ctx.{name} was not saved. Give it again in a task\'s "resume" or bound code\'s "restore".',
  "task-restarts":
    'the task "{name}" starts again, and repeats what it had done. Write it as an object with "resume" to continue instead.',
  "other-variant":
    "the snapshot has the variants {found}, but the graph was loaded with {expected}. Load it with the snapshot's variants to restore the agent as it was.",
  "lost-fields":
    'the instance of its bound class lost its fields. To keep #private fields, or what "save" returns, it needs both "save" and "restore".',
  "reused-name":
    'the saved "{name}" was taken to be "{to}", but the graph has a "{name}" again, and the save may have meant that one. Give the new one an id that was never used.',
  "mounts-disagree":
    'another part of this agent already uses "{name}", and would get this one in its place. Give it another name, or pass the same one.',
  "not-json":
    'its "save" returned a Map, a Set, NaN or Infinity, which JSON cannot hold. Return lists and finite numbers.',
  "owner-differs":
    "its game code held the owner's \"{name}\", and now holds the new owner's, which may not be the same. Restore the owner first, or keep a copy.",
  "lost-mount": '"{name}" was mounted, and could not be mounted again: {cause}',
  "renamed-from": 'there was no node or variable "{name}" to rename.',
  "renamed-to": 'the graph has no node or variable "{name}".',
  "lost-mounted-code":
    'the game code "{name}" came with a mount, and a snapshot cannot keep it. Give it to restore, in "host" or "bind".',
  "bad-snapshot": "the snapshot is damaged: {detail:phrase}",
  "no-longer-fits": '"{name}" no longer fits the graph, so it was left out.',
  "lost-ref": '"{name}" held an object that was not saved. Pass saveRef to snapshot and restoreRef to restore.',
} as const;
