import { refuse } from "../../compiler/graph/report.ts";
import { ENDED, NOT_RUNNING, PASSED_OVER, REMOVED } from "../../compiler/plan/mode.ts";
import type { Plan } from "../../compiler/plan/plan.ts";
import type { Agent, Group, GroupTickOptions, RestoreOptions, Snapshot, SpawnOptions } from "../api.ts";
import { throwFirst } from "../error.ts";
import { isIdle, operate } from "../interpreter/calls.ts";
import { post, postPlain } from "../interpreter/inbox.ts";
import { newGroupState } from "../interpreter/memory.ts";
import type { AgentEvent, AgentState, GroupState, Program, SquadState } from "../interpreter/model.ts";
import { frame } from "../interpreter/tick.ts";
import { tickAgent, tickMembers } from "../interpreter/tickers.ts";
import { at, checkFunction, checkOptions, checkSeconds, refuseType, toEvent } from "./arguments.ts";
import { Members } from "./members.ts";
import { restoreIn, spawnIn } from "./spawn.ts";

const TICK_OPTIONS = ["only", "spread"];

export class LiveGroup implements Group {
  readonly members: Members;
  private isTicking = false;
  /** Some members may still be marked as passed over. */
  private passesOver = false;

  constructor(program: Program) {
    const squad: SquadState = { cellsByName: new Map(), claims: new Map(), members: [] };
    this.members = new Members(newGroupState(program, squad.cellsByName, squad));
    squad.members = this.members.all;
  }

  get size(): number {
    return this.members.size;
  }

  get groupState(): GroupState {
    return this.members.groupState;
  }

  spawn(options?: SpawnOptions): Agent {
    return spawnIn(this.groupState, options, this.members);
  }

  restore(snapshot: Snapshot, options?: RestoreOptions): Agent {
    return restoreIn(this.groupState, snapshot, options, this.members);
  }

  remove(agent: Agent): void {
    const body = agent as AgentState | undefined;
    if (body?.groupState?.cellsByName !== this.groupState.cellsByName) refuse("not-a-member", at());
    if (body.mode & REMOVED) return;
    body.mode |= REMOVED;
    this.members.removed++;
    this.members.spread?.release(this.members.indexOf(body));
    // A group that is never ticked must not keep them either.
    this.members.tidy();
    body.stop();
  }

  /** The members, only to be read and only for now. It copies nothing unless some have been removed. */
  get agents(): readonly AgentState[] {
    const { all, removed } = this.members;
    return removed > 0 ? all.filter((agent) => !(agent.mode & REMOVED)) : all;
  }

  [Symbol.iterator](): Iterator<Agent> {
    return [...this.agents].values();
  }

  /** One agent's error does not stop the others; the first is thrown when all have had their turn. */
  each(visit: (agent: AgentState, index: number) => void): void {
    const { members } = this;
    const { all } = members;
    const unhandled: unknown[] = [];
    members.loops++;
    for (let index = 0, count = all.length; index < count; index++) {
      try {
        if (!(all[index]!.mode & REMOVED)) visit(all[index]!, index);
      } catch (thrown) {
        unhandled.push(thrown);
      }
    }
    members.loops--;
    throwFirst(unhandled);
  }

  tick(dt: number, options?: GroupTickOptions): void {
    const { members } = this;
    if (options !== undefined) checkOptions(options, TICK_OPTIONS);
    const only = options?.only;
    const spread = options?.spread ?? 1;
    checkSeconds(dt, "dt");
    if (!Number.isInteger(spread) || spread < 1) refuseType(at("spread"), "positive-whole-number", spread);
    if (only) checkFunction(only, "only");
    if (this.isTicking) refuse("inside-hook", at(), { name: "group.tick" });
    if (spread > 1) members.startSpreading();
    members.tidy();
    this.isTicking = true;
    members.loops++;
    try {
      // Inside another call, one of them may be in the middle of something.
      const isPlain = !only && !members.spread && !this.passesOver && members.isSeated && isIdle();
      if (isPlain) tickMembers(members.page, dt);
      else this.tickEach(dt, spread, only);
    } finally {
      members.loops--;
      this.isTicking = false;
    }
  }

  /** Not through `each`: a call for every member costs more than passing over those whose turn it is not. */
  private tickEach(dt: number, period: number, only: GroupTickOptions["only"]): void {
    const { members } = this;
    const { all, spread } = members;
    const unhandled: unknown[] = [];
    this.passesOver = only !== undefined;
    spread?.beginCall(period, members.size);
    for (let index = 0, count = all.length; index < count; index++) {
      const agent = all[index]!;
      const { mode } = agent;
      if (mode & PASSED_OVER) agent.mode = mode & ~PASSED_OVER;
      if (mode & ENDED) spread?.release(index);
      if (mode & NOT_RUNNING) continue;
      try {
        if (only && !only(agent)) {
          agent.mode |= PASSED_OVER;
          continue;
        }
        const seconds = spread ? spread.take(index, dt) : dt;
        if (seconds >= 0) tickAgent(agent, seconds);
      } catch (thrown) {
        unhandled.push(thrown);
      }
    }
    spread?.endCall();
    throwFirst(unhandled);
    if (period === 1 && spread?.owesNothing) members.spread = undefined;
  }

  frame(dt: number): void {
    checkSeconds(dt, "dt");
    this.each((agent) => {
      if (!(agent.mode & PASSED_OVER)) operate(agent, frame, dt);
    });
  }

  send(event: string, payload?: Record<string, unknown>): void {
    const { plan } = this.groupState.program;
    const checked = toEvent(plan, event, payload);
    if (!checked.payload) {
      this.each((agent) => postPlain(agent, event) || post(agent, checked));
      return;
    }
    // A member with a graph of its own may know other fields. All are checked before any is sent the event.
    const byPlan = new Map<Plan, AgentEvent>([[plan, checked]]);
    for (const { plan: own } of this.agents) if (!byPlan.has(own)) byPlan.set(own, toEvent(own, event, payload));
    this.each((agent) => post(agent, byPlan.get(agent.plan) ?? checked));
  }
}
