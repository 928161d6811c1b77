// The English of each finding. A key is the finding's code, with a suffix where it has several wordings.
// A key of the file is in backticks, so that the editor can put the inspector's label in its place.
export const FINDING_TEXT = {
  flicker: "{states} swap for ever, about every tick, while {range}.",
  "flicker.always": "{states} swap for ever, about every tick, with nothing changing.",
  "flicker.self": "{states} exits and is entered again every tick while {range}.",
  "flicker.selfAlways": "{states} exits and is entered again every tick, with nothing changing.",
  "flicker.maybe": "{states} would swap about every tick if the game could answer so that {range}.",
  "quick-loop": "{states} would restart every tick if the game's answers did not change in between.",
  "immediate-loop": "Immediate transitions or raised events loop through {states} without end, within one tick.",
  shadowed:
    "This transition can never win: whenever it could be taken, it loses to {rivals}. Reorder them, or give this one a higher priority.",
  "shadowed.event":
    "This transition never gets its event, which always goes first to {rivals}. Give this one a higher priority, or use a listener.",
  "shadowed.later": "This transition can never win: before it is due, it has lost to {rivals}.",
  preempted: "This transition waits {seconds} s, but {rivals} always leaves the state sooner.",
  unreachable: "Nothing can enter {name}: no transition that can be taken leads to it, and selection never picks it.",
  "unreachable.blocked": "Nothing can enter {name}: {ways} would, but can never be taken.",
  "unreachable.guard": "Nothing can enter {name}: its guard, or that of every child, is never true.",
  "unreachable.tree": "{name} never runs: the nodes above and before it never let the tree get there.",
  "unreachable.explored": "Nothing can enter {name}: no events, values or timing lead to it.",
  "not-found": "Exploring found no way to {name}. There may still be one.",
  "never-true": "This condition contradicts itself, so it is never true.",
  "never-true.limits": "This condition is never true, given that {limits}.",
  "never-true.part": "One part of this condition is never true: {part}",
  "never-true.here": "This condition is never true when the transition is tried, because then {limits}.",
  "never-true.fixed": "This condition is never true, with the values that the graph fixes.",
  locked: "The `canExit` of {name} can never become true, so only a forced transition can leave it.",
  starved:
    "{name} could be entered, but never gets its turn: the search keeps choosing its siblings. Let the children run in turn, or let it interrupt them.",
  "starved.behind":
    "{name} could be entered, but never gets its turn: whenever it could, a sibling is chosen first. Put it ahead, in order or by score, or narrow the sibling's guard.",
  "starved.while":
    "{name} never gets its turn, even when it could be entered: {first} and {second} come before it, and keep taking turns. Put it ahead of them, or let the children run in turn.",
  replays:
    "{name} is entered again and again: when {finished} finishes and nothing after it can be entered, selection starts again from the top. Have {parent} run its children once, in sequence, or give {name} a `canEnter`.",
  "restarts-state":
    "{name} finishes as it starts and is picked again, so it exits and is entered in every tick. Give it a cooldown, make it last, or add a transition to another state for when it finishes.",
  "restarts-state.task":
    "{name} exits and is entered again in every tick if {task} ends at once, as a task without a preview does. Give it a cooldown, or a transition to another state for when it finishes. If the task always lasts, give it a preview that does.",
  "restarts-regions":
    "This transition leads into another region, which restarts every region of {name}: {region} starts again from its beginning. Put the transition in its target's region, or name a target in every region.",
  "restarts-regions.own":
    "This transition exits a whole region, which restarts every region of {name}: {region} starts again from its beginning. Point it at a state inside the region, without `reenter`, or name a target in every region.",
  "always-empty.fromState":
    "fromState is always empty here: it has a value only in a state's `enter`. Keep it in a variable there, and read that.",
  "always-empty.toState":
    "toState is always empty here: it has a value only in a state's `exit`. Move this code there, or keep it in a variable there.",
  "always-empty.previousState":
    "previousState is always empty here, since this code runs while the state is not active. Read it in the state's `exit`, and keep it in a variable.",
  "always-empty.root":
    "{value} is always empty here, unless another graph links to this one: the root is entered and left only with the agent. Move this code to a child.",
  "always-empty.event":
    "{value} is always empty here, since no event is being handled. Read it in a listener or an event's transition, and keep it in a variable.",
  "context-text":
    "{name} is the text {text}: a context value is never evaluated. Write the value itself, or assign it in `enter`.",
  "context-text.hides":
    "{name} is the text {text}, and hides the {type} of the same name: a context value is never evaluated. Write the value itself, or assign a variable of another name in `enter`.",
  "context-text.argument":
    "This argument is the text {text}, which is not evaluated. To pass its value, remove the inner quotes.",
  "late-clean-up":
    "{name} sets {what} before {old} is interrupted, and the `exit` of {old} then overwrites it. Have {old} aborted first, or set it in the action that lasts.",
  "late-clean-up.call":
    "{name} calls {what} before {old} is interrupted, and the `exit` of {old} then undoes that with {undo}. Have {old} aborted first, or make the call in the action that lasts.",
  "kept-claim":
    "{name} never gives back its place in {claim}, because nothing ends it, so the rest of the squad never gets that place. Give it a way to end, such as a transition.",
  "stale-argument":
    "{task} keeps the value that {name} had when it started, although {writer} changes that while it runs. Turn on `follow`, or give it a copy that does not change.",
  "unknown-tag": "No state has the tag {value}, so this is never true. Add it to the `tags` of a state.",
  "unknown-tag.near": "No state has the tag {value}, so this is never true. Did you mean {nearest}?",
  "never-finishes": "{name} never finishes, but {waiting} waits for it to.",
  "never-finishes.watch":
    "{name} never finishes, so the guard of {waiting} is not looked at again. Make the parent reactive, or give the state a way to finish.",
  "nowhere-to-go": "When {name} finishes, nothing follows: it has no completion transition, and its parent stays.",
  "skips-arrow":
    "When {name} finishes, its parent moves on to {next} without waiting for {arrow}. Add a transition for when it finishes, or let only transitions move the agent.",
  "bounces-back":
    "When {name} finishes, its parent falls back to {next}, and {arrow} can lead straight in again, over and over. Add a transition for when it finishes, or let only transitions move the agent.",
  "held-force":
    "This transition is forced, but force does not break a hold: {rivals} can keep the agent where it is. Move it above that one if it must always win.",
  "not-an-option": "{value} is not one of the options of {name}: {options}.",
  "dead-end": "Nothing leads out of {name}.",
  "unhandled-event": 'The event "{name}" is raised, but no transition, listener or wait handles it.',
  "one-pass": "When this tree ends, so does the agent. Put it in a repeat to keep it running.",
  "restarts-work":
    "Once {name} has ended, the reactive {parent} starts it again in the next tick, which aborts {waiting}. Put a condition before it, or turn `reactive` off.",
  "shared-write":
    "{name} is assigned every tick in both {first} and {second}, which run together, so the later one always wins.",
  "frame-rate":
    "This chance is tried in every tick, so it becomes true sooner at a higher frame rate. Check it at an interval with `transition.every`, or scale it by dt.",
  "frame-rate.elsewhere":
    "This chance is tried in every tick, so it becomes true sooner at a higher frame rate. Scale it by dt, or put it in a named condition with `condition.every`.",
  "idle-score": "This score is the same for every candidate, so it never changes the winner. Read the candidate in it.",
  "idle-score.weight": "This score counts 0 times, so it never changes the winner. Give it more weight, or remove it.",
  "idle-score.curve":
    "The curve is level for all that this score can measure, so it never changes the winner. Move the points of the curve.",
  "broken-invariant":
    'The game can break the invariant "{name}", as a run does at tick {tick}. Change the graph, or make the rule say less.',
  "unused.variable": 'The variable "{name}" is never used.',
  "unused.host": 'The host function "{name}" is never called.',
  "unused.curve": 'The curve "{name}" is never used.',
  "unused.query": 'The query "{name}" is never read.',
  "unused.condition": 'The named condition "{name}" is never read.',
  "unused.claim": 'The claim "{name}" is never used.',
  "unused.event": 'The event "{name}" is declared, but never handled or raised.',
};

export const NOTE_TEXT = {
  inputs: "It happens while {inputs}.",
  inVariants: "In the variant {variants}.",
  inBase: "Only without a variant.",
  "fix.gap": "Leave a gap: {text}",
  "fix.unless": "Stay while {text}",
  "fix.for": "Require it to hold for {seconds} s",
  "fix.cycle": "Run the children in turn",
  "fix.stay": "Move only by transitions",
  "fix.reactive": "Let {name} interrupt",
  "fix.every": "Check once a second",
  "fix.priority": "Give it priority",
  "fix.first": "Put {name} first",
  "fix.sequence": "Run the children once, in sequence",
  "fix.cooldown": "Add a cooldown of {seconds} s",
  "fix.region": "Move it to {name}",
  "fix.remember": "Keep it in {name}",
  "fix.value": "Use {value}",
  "fix.assign": "Assign it in `enter`",
  "fix.connect": "Add a transition from {name}, on the event {event}",
  "fix.remove": "Remove {name}",
  "fix.removeTransition": "Remove this transition",
  "fix.abortFirst": "Abort {name} first",
  "fix.follow": "Start the task again when its arguments change",
};
