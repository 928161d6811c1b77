export const TABLE_MESSAGES = {
  "table-bad-line":
    '"{found}" is neither [State] nor Trigger->Target. Complete it, or start it with // to make it a comment.',
  "table-no-section": '"{found}" belongs to no state. Put a [State] line above it.',
  "table-no-states": "the table has no states. Start one with a [State] line.",
  "table-misspelt": 'there is no state "{name}". If it is a new one, add a [{name}] line.',
  "table-added-state": 'there is no [{name}] section, so "{name}" is now a state with no way out.',
  "table-repeated-section": "[{name}] was opened on line {line} already. The two are now one state.",
  "table-repeated-trigger": '"{name}" is tested on line {line} already, so this transition is never taken.',
  "table-either": '"{name}" is taken when any one of these holds. If all have to, put "and" between them.',
  "table-further-row":
    '"{name}" follows a semicolon, and is read as a further transition. If it is a comment, start it with //.',
  "table-default-section": 'the target Default means the initial state, "{initial}", and not this one.',
  "table-not-flat":
    'a table holds only a flat list of states and their transitions, so it cannot say "{key}". Export to SCXML or Mermaid instead.',
  "table-bad-name":
    'a table would read "{name}" as another name: it ignores letter case and outer spaces, and keeps Default for the initial state. Rename the state.',
  "table-made-trigger":
    'a table has only names, so the trigger "{name}" stands for: {meaning}. The game has to work that out.',
  "table-any-state":
    'a table has no any-state transitions, so this one is repeated in every state but "{name}", and no longer keeps the agent there.',
  "table-other-initial":
    'a table cannot say that it starts in "{name}". Whatever reads it has to be told, or it starts in "{initial}".',
} as const;
