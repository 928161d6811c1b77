// All that the IR can ask of a language and its library. docs/libraries.md says how a library fits around these.

/** Each gives a value and changes nothing. Numbers behave as they do in JavaScript. */
export type Operation =
  // On two numbers or two ints. `/` and `%` take numbers only.
  | "+"
  | "-"
  | "*"
  | "/"
  | "%"
  // On ints.
  | "&"
  | "|"
  | ">>"
  // On two numbers, ints or strings. Strings compare by UTF-16 unit.
  | "<"
  | "<="
  | ">"
  | ">="
  // On those, and on booleans and objects.
  | "=="
  | "!="
  // The right side is worked out only if it is needed.
  | "&&"
  | "||"
  | "!"
  /** (test, yes, no) */
  | "choose"
  // On numbers. `min` and `max` take two.
  | "abs"
  | "min"
  | "max"
  | "floor"
  | "ceil"
  | "round"
  | "sqrt"
  | "sign"
  | "isNaN"
  /** (int) as a number. */
  | "toNumber"
  /** (int) a count of ticks as a number, which has 32 bits and no sign. */
  | "unsigned"
  /** (number) which is whole and small. */
  | "toInt"
  /** (x, y, z) */
  | "vector"
  /** (vector, a constant 0, 1 or 2) */
  | "axis"
  /** (a, b): two lists or maps, part by part. */
  | "equal"
  /** As `equal`, but NaN is the same as NaN. */
  | "same"
  /** (event, task, key, or the list of an `each`) */
  | "isNone"
  // Lists and maps. All but `list` take a draft too.
  /** (...items) */
  | "list"
  /** (list or map) as an int. */
  | "size"
  /** (list, an int that is in range) */
  | "item"
  /** (list, item) or (map, key) */
  | "contains"
  /** (map, key), or the default of its values. */
  | "lookup"
  /** (map) as a list. */
  | "keys"
  | "reverse"
  /** (items, a list of their totals): the items from the highest total down. Those that tie stay in order. */
  | "bestFirst"
  // Events.
  /** (event) The int that the tables' `eventCodes` give its name. */
  | "eventCode"
  /** (event) Its name, or "" for none. */
  | "eventName"
  /** (event) The payload's field `subject.name`; the type's default if it lacks that, or is none. */
  | "eventField"
  /** (event) It has been offered in an earlier tick. */
  | "isBuffered"
  /** A settle of this call has met its limit. */
  | "hasGivenUp"
  /** `watchLoop` has been called, and `endSettle` has not. */
  | "isWatchingLoop"
  // The squad.
  /** The value of `subject.variable`. For a flag it is the count: how often it was set, negated while it is unset. */
  | "shared"
  /** (value) as a key. A null object is none. */
  | "toKey"
  /** (key) as a value. It is none only if that is an object, which is then null. */
  | "fromKey"
  // The game.
  /** (id) Whether the state of that id is active, or the tree node is running. */
  | "isActive"
  /** Whether the game has code for `subject.host`. */
  | "isSupplied"
  /** Whether the game has bound code to `subject.node`. */
  | "isBound"
  /** Whether anything listens to `log`. */
  | "isLogged"
  /** The seconds since the task of `subject.node` started, rounded to microseconds. */
  | "taskTime"
  /** (state's index) For `resume`: whether the state is to stay, or to be entered above one that does. */
  | "isKept";

/** Each has an effect, or gives what a recording has to keep. None goes wrong in a way that concerns the graph's code. */
export type LibraryCall =
  /** The next number of Mulberry32, whose state is the field `random`. */
  | "random"
  // Their last digit differs between platforms. `angle` takes two vectors, and gives degrees.
  | "pow"
  | "sin"
  | "cos"
  | "atan2"
  | "exp"
  | "angle"
  /** The agent's owner. If there is none, it is the name "self" where previews stand in, and otherwise null. */
  | "owner"
  /** Reports the limit `subject.name` at `place`: "too-many-items" or "too-many-loops". */
  | "fault"
  // Lists and maps. The last three change a draft that nothing else holds, and otherwise a copy. They give a draft.
  /** (draft) as a list or a map that may be kept. No later change to the draft shows in it. */
  | "share"
  /** (list) from an attempt whose `use` is "copy". */
  | "forget"
  /** (list, item) */
  | "append"
  /** (list, item), all that equal it; or (map, key) */
  | "remove"
  /** (map, key, value). The key is not null. */
  | "put"
  // Events.
  /** Counts those that wait, as a tick begins. What is sent from now on waits for the next tick. */
  | "takeWaiting"
  /** The next of those that has not run out. After the last it gives none, and clears HAS_EVENTS if no event is left. */
  | "nextWaiting"
  /** (until) The latest of those keeps its place, to be offered up to that time. One that is buffered keeps its time. */
  | "keepWaiting"
  /** The oldest raised event. If there is none, it clears HAS_RAISED. */
  | "nextRaised"
  /** (name, ...the values of `subject.names`) Sets HAS_RAISED. */
  | "raise"
  /** Likewise, to be sent to each other member of the squad. */
  | "tell"
  // The limits on settling.
  /** How many steps this settle may take, as an int. */
  | "beginSettle"
  | "watchLoop"
  /** (state's index) It took part in a step while the loop was watched. */
  | "noteLooping"
  /** (what `beginSettle` gave) Reports the endless loop, once in a call. */
  | "giveUp"
  /** (steps taken) Counts them against the call's limit. If it has given up, the raised events are discarded. */
  | "endSettle"
  // Change listeners. The first two are called only while the mode has HAS_LISTENERS.
  /** (state's index, or -1 for the root too) All that is active below it is about to exit. */
  | "changing"
  /** What is active below those states has been entered, so the listeners are told. */
  | "changed"
  /** The agent has ended: its events are discarded, its listeners are told, and it leaves its squad. */
  | "ended"
  // The squad. `subject.name` is the claim.
  /** (value) Writes `subject.variable`. A flag is given a boolean. */
  | "setShared"
  /** (count) This member has seen the flag `subject.variable` up to that count. A new member begins at the highest. */
  | "sawShared"
  /** (key) How many other members hold it, as a number. */
  | "othersHolding"
  /** (key) Counts the agent once more among the holders, or once less. A key that is none has no places. */
  | "hold"
  | "release"
  // The task of `subject.node`, whose fields are in the tables.
  /** Its arguments are in their fields. This sets its handle, and notes the time. */
  | "startTask"
  /** It has ended by itself. This sets its handle to none, and lets go of its arguments. */
  | "endTask"
  /** It is running. This does what `endTask` does, tells the game, and reports at `place` what that throws. */
  | "cancelTask"
  /** (...arguments) Only with the option `offers`: whether `subject.host` is answered. If so, its attempt follows. */
  | "offer"
  // Only with the option `contexts`, while the mode has HAS_OWNED. `subject.node` is the state.
  | "makeDelayedCalls"
  | "cleanUp"
  // Only with the option `bound`. `subject.name` is the hook, and the library reports what is thrown.
  /** Whether `canEnter` or `canExit` lets the state. */
  | "boundGuard"
  /** (the id of the other state) Whether `enter` or `exit` ran to its end. */
  | "boundHook"
  /** An outcome, NONE, or THREW. An action's `false` is FAILURE. */
  | "boundUpdate"
  /** Readies an action's code, and gives whether that has an `enter` or an `exit`. */
  | "startBound";

/** Each may go wrong: game code throws, or answers with what has no meaning there. */
export type Attempt =
  /** (...arguments) Calls `subject.host`. There is no `into` if it returns nothing. */
  | "ask"
  /** (an object that is not null) Reads the field `subject.host`. Where previews stand in, an object may be its name. */
  | "readField"
  /** Polls the task of `subject.node`, and gives its outcome as an int. The first poll starts the game's code. */
  | "pollTask"
  /** (...values) */
  | "log"
  /** (string, string), which fails if the result is longer than the platform allows. */
  | "join";
