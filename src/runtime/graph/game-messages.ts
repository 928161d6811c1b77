/** The English for problems on the game's side: its code, its calls and its saves. */
export const GAME_MESSAGES = {
  "missing-host": "the game does not supply {names}. Add them to the host option, or set the previews option.",
  "bad-host": 'the game supplies "{name}" as {found}, but it has to be {expected}.',
  "bad-answer": '"{name}" returned {found}, but it has to return {expected}.',
  "cannot-bind": '"{name}" is a {found} node. Bind code to a state or an action.',
  "game-threw": "{detail}",
  "outside-call": "ctx.{name} works only while the host function runs. For later, use a task or a bound class.",
  "inside-hook": "{name}() cannot run while the agent is in a tick. Call it before or after.",
  "unknown-option": 'unknown option "{name}".',
  "not-a-member": "this agent is not in the group.",
  "other-export": "this module was exported by another version of statewood. Export it again.",
  "not-loaded": "expected a graph that load() returned. To mount or record, it cannot be an exported module.",
  "endless-loop":
    "immediate transitions or raised events took more than the limit of {limit} steps, looping through {names}. Give the loop a condition that ends it.",
  "endless-calls":
    "hooks queued more than the limit of {limit} calls in a row. Give the loop a condition that ends it.",
  "bad-snapshot": "the snapshot is damaged: {detail}",
  "no-longer-fits": '"{name}" no longer fits the graph, so it was left out.',
  "lost-ref": '"{name}" held a game object, and is now null. Pass saveRef to snapshot and restoreRef to restore.',
} as const;
