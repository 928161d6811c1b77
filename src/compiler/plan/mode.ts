// The bits of an agent's mode, one word that a tick tests before anything else. The two lowest bits are how it ended: SUCCESS, FAILURE or STOPPED.

export const STOPPED = 3;
export const ENDED = 3;
export const PAUSED = 4;
/** Its group's last tick passed it over. */
export const PASSED_OVER = 8;
/** It has been taken out of its group. */
export const REMOVED = 16;
/** An attached editor has paused it. That is not the game's pause, so neither ends the other, and it is not saved. */
export const SUSPENDED = 4096;
/** Its time stands still. */
export const STILL: number = ENDED | PAUSED | SUSPENDED;
/** A tick passes these by. */
export const NOT_RUNNING: number = STILL | REMOVED;
// The rest spare a tick from looking further. Each may be set when it need not be, but never the reverse.
/** It is traced or recorded, so it is ticked apart from the rest. */
export const WATCHED = 32;
export const HAS_LISTENERS = 64;
export const HAS_EVENTS = 128;
export const HAS_RAISED = 256;
/** Game code has registered clean-ups or delayed calls. */
export const HAS_OWNED = 512;
/** One of its active states has finished, or its root is active alone. */
export const HAS_FINISHED = 1024;
/** Marks a row of a group's page whose agent is kept elsewhere. No agent's own mode has it. */
export const AWAY = 2048;
/** The bits from this one up are the number of a plain event, if that is all that waits; see the runtime's inbox.ts. */
export const EVENT_SHIFT = 13;
