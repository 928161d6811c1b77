// A group's agents in order, each beside its row of one page, so that a tick runs straight through their memory.

import { AWAY, REMOVED } from "../../compiler/plan/mode.ts";
import { MODE } from "../../compiler/plan/slots.ts";
import { isIdle } from "../interpreter/calls.ts";
import type { AgentState, GroupState, Page } from "../interpreter/model.ts";
import { enlarge, newPage, placeAlone, relocate, rowsOf } from "../interpreter/pages.ts";
import type { Saved } from "../saving/format.ts";
import { Spread } from "./spread.ts";

/** Room to grow. A page that is being ticked gets more, since the next may need its own code. */
const SPARE = { filling: 1.125, running: 1.5 };
/** Those that were removed keep their rows until they are this share of all. */
const MOST_REMOVED = 0.25;

/** By what all the group states of one group have in common, so that no agent needs a field for it. */
const groups = new WeakMap<GroupState["cellsByName"], Members>();

export function groupStateOf(agent: AgentState): GroupState | undefined {
  return groups.get(agent.groupState.cellsByName)?.groupState;
}

/** Where the agent stands, if its group is spreading its ticks. */
export function spreadOf(agent: AgentState): Saved["spread"] {
  const members = groups.get(agent.groupState.cellsByName);
  if (!members?.spread || agent.mode & REMOVED) return undefined;
  return members.spread.save(members.indexOf(agent));
}

export class Members {
  groupState: GroupState;
  page: Page;
  readonly all: AgentState[] = [];
  /** Absent while every member is ticked in every call. */
  spread: Spread | undefined = undefined;
  removed = 0;
  /** How many loops are going through the list. */
  loops = 0;

  constructor(groupState: GroupState) {
    this.groupState = groupState;
    this.page = newPage(groupState, 0, this.all);
    groups.set(groupState.cellsByName, this);
  }

  get size(): number {
    return this.all.length - this.removed;
  }

  /** Whether any member is in the group's own squad, rather than one that it was given. */
  get hasOwnSquad(): boolean {
    const { all } = this;
    // Backwards, since restoring many asks this each time, and the answer is then the one that has just joined.
    for (let at = all.length - 1; at >= 0; at--)
      if (!(all[at]!.mode & REMOVED || all[at]!.extras?.membership)) return true;
    return false;
  }

  private get mayMove(): boolean {
    return this.loops === 0 && isIdle();
  }

  /** Whether every member has a row in a page of the group's graph. */
  get isSeated(): boolean {
    return this.page.groupState === this.groupState && this.all.length <= rowsOf(this.page);
  }

  /** One that joins a full page while the group is in use has a row elsewhere until the next tick. */
  add(agent: AgentState): void {
    const { all } = this;
    const hasRoom = (): boolean => this.page.groupState === this.groupState && all.length < rowsOf(this.page);
    if (!hasRoom() && this.mayMove) this.pack(1);
    if (hasRoom()) {
      agent.page = this.page;
      agent.row = all.length;
    } else placeAlone(agent, this.groupState);
    all.push(agent);
    this.spread?.add();
  }

  /** Its row says, unless it is kept elsewhere. */
  indexOf(agent: AgentState): number {
    return this.all[agent.row] === agent ? agent.row : this.all.indexOf(agent);
  }

  startSpreading(): Spread {
    this.spread ??= new Spread(this.all.length);
    return this.spread;
  }

  /** Closes the gaps and seats the newcomers, if that is worth doing and nothing is using the rows. */
  tidy(): void {
    if ((!this.isSeated || this.removed > this.all.length * MOST_REMOVED) && this.mayMove) this.pack(0);
  }

  private pack(joining: number): void {
    const { all, groupState, spread } = this;
    const needed = all.length - this.removed + joining;
    const old = this.page;
    const rows = old.groupState === groupState ? rowsOf(old) : 0;
    // Where closing the gaps leaves little room, it would soon have to be done again.
    if (needed * 1.1 > rows || needed * 4 < rows) {
      this.page = newPage(groupState, Math.ceil(needed * (old.ticker ? SPARE.running : SPARE.filling)), all);
      if (old.groupState === groupState && all.length === rows && this.removed === 0) {
        enlarge(old, this.page);
        return;
      }
    }
    const { page } = this;
    let row = 0;
    const seat = (agent: AgentState): void => {
      agent.page = page;
      agent.row = row;
    };
    all.forEach((agent, at) => {
      if (agent.mode & REMOVED) {
        relocate(agent, placeAlone);
        return;
      }
      if (agent.groupState === groupState) relocate(agent, seat);
      else page.words[2 * row * page.size + MODE] = AWAY;
      spread?.move(at, row);
      all[row++] = agent;
    });
    all.length = row;
    spread?.truncate(row);
    this.removed = 0;
  }
}
