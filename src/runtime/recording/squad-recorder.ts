// Records every member of a squad on one clock, as they come and go.
import { refuse } from "../../compiler/graph/report.ts";
import { at } from "../agents/arguments.ts";
import { stateOfSquad } from "../agents/membership.ts";
import type { Squad } from "../api.ts";
import { executionOf } from "../interpreter/calls.ts";
import { type AgentState, hasEnded } from "../interpreter/model.ts";
import { ifItFits } from "./apply.ts";
import { editionOf } from "./keyframe.ts";
import { Recorder } from "./recorder.ts";
import type { Bounds, MemberRecording, Position } from "./recording.ts";
import { type NameRef, StandIns } from "./stand-ins.ts";

export class SquadRecorder {
  readonly stop: () => void;
  private readonly kept = new Map<AgentState, { name: string; recorder: Recorder }>();
  private readonly bounds: Bounds;
  private readonly standIns: StandIns;
  /** The furthest that any member has come. */
  private now: Position = { tick: 0, time: 0 };
  private sweepAt = 0;

  constructor(squad: Squad, bounds: Bounds, nameRef?: NameRef) {
    const state = stateOfSquad(squad);
    this.bounds = bounds;
    this.standIns = new StandIns(nameRef);
    for (const member of state.members) {
      if (executionOf(member)) refuse("inside-hook", at(), { name: "keepTrace" });
      // This refuses a graph that did not come from `load`, before any member is listened to.
      editionOf(member.groupState.program);
      this.advance({ tick: member.ticks, time: member.time });
    }
    for (const member of state.members) this.add(member);
    // A newcomer that cannot be recorded must still be spawned.
    const greeter = (member: AgentState): void => ifItFits(() => this.add(member));
    state.greeters = (state.greeters ?? new Set()).add(greeter);
    this.stop = () => {
      state.greeters!.delete(greeter);
      for (const { recorder } of this.kept.values()) recorder.stop();
    };
  }

  /** In the order of joining. */
  members(): MemberRecording[] {
    this.sweep();
    return Array.from(this.kept.values(), ({ name, recorder }) => ({ name, recording: recorder.recording }));
  }

  private advance(position: Position): void {
    if (position.time > this.now.time || (position.time === this.now.time && position.tick > this.now.tick))
      this.now = position;
  }

  private add(member: AgentState): void {
    if (this.kept.has(member) || executionOf(member)) return;
    if (this.kept.size >= this.sweepAt) this.sweep();
    const { bounds, standIns, now: start } = this;
    const recorder = new Recorder(member, { ...bounds, standIns, start, onTick: (end) => this.advance(end) });
    this.kept.set(member, { name: recorder.nameOf(member), recorder });
  }

  /** Lets go of the members that ended before the seconds that are kept. */
  private sweep(): void {
    const oldest = this.now.time - (this.bounds.seconds ?? Infinity);
    for (const [member, { recorder }] of this.kept) {
      if (!hasEnded(member) || recorder.recording.end.time >= oldest) continue;
      recorder.stop();
      this.kept.delete(member);
    }
    this.sweepAt = 2 * this.kept.size;
  }
}
