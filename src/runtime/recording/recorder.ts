// Listens to an agent, and writes what reaches it into a recording.

import { holdsRefs, REF } from "../../compiler/graph/value-types.ts";
import { recordInputs } from "../agents/agent.ts";
import type { Agent } from "../api.ts";
import { executionOf } from "../interpreter/calls.ts";
import type { ExecutionContext } from "../interpreter/execution-context.ts";
import type { Input } from "../interpreter/input.ts";
import { read } from "../interpreter/memory.ts";
import { type AgentState, type SharedCell, squadOf } from "../interpreter/model.ts";
import { nameOfMember } from "../interpreter/squad.ts";
import { checksumOf } from "./checksum.ts";
import { InputLog } from "./input-log.ts";
import { type RecordedInput, type StandingAnswer, withStanding } from "./inputs.ts";
import { editionOf, snapshotText } from "./keyframe.ts";
import {
  type Bounds,
  CHECKSUM_TICKS,
  PIECE_TICKS,
  type Piece,
  type Position,
  Recording,
  type Spawn,
} from "./recording.ts";
import { type NameRef, StandIns } from "./stand-ins.ts";

export interface RecorderOptions extends Bounds {
  /** A recording to carry on, which ends where the agent now is. */
  after?: Recording;
  /** How the agent was spawned, if nothing has happened to it since. */
  spawn?: Spawn;
  standing?: readonly StandingAnswer[];
  /** The name that Why gives another member of the squad. By default its owner's. */
  nameMember?(member: Agent): string | undefined;
  nameRef?: NameRef;
  /** In place of `nameRef`, for recorders that must give an object the same name. */
  standIns?: StandIns;
  /** Where the recording starts. By default at the agent's own tick and time. */
  start?: Position;
  /** Is told where each tick will end. */
  onTick?(end: Position): void;
  /** Gives the world's own part of each keyframe. */
  saveWorld?(): unknown;
}

/**
 * The hooks of functions that game code registered. They return nothing, so only what they do matters. A task's `cancel`
 * is not one: a node may cancel twice in a tick, and a replay has to know which of the two did something.
 */
const CALLBACKS: readonly string[] = ["after", "onExit", "onChange", "onLog"];
/** Besides a write, what game code can do in a call. */
const EFFECTS: readonly string[] = ["send", "raise", "finish", "end", "random"];
/** Besides a tick, what runs the graph's code, which may read shared variables. */
const RUN_CODE: readonly string[] = ["frame", "goTo", "stop", "reset"];

/** A game may write for hours to an agent that is paused or dead. Past this, the next keyframe tells the outcome. */
const MOST_BETWEEN_TICKS = 20_000;

type OtherInput = Exclude<Input, { kind: "answer" | "set" }>;

export class Recorder {
  readonly recording: Recording;
  readonly stop: () => void;
  private readonly agent: AgentState;
  private readonly options: RecorderOptions;
  private readonly standIns: StandIns;
  private piece: Piece;
  private standing: readonly StandingAnswer[];
  private needsKeyframe: boolean;
  /** How many things game code has done in the call that is under way. */
  private did = 0;
  private betweenTicks = 0;
  /** How often each shared variable had been written when it was last looked at. */
  private readonly seen = new WeakMap<SharedCell, number>();

  constructor(agent: Agent, options: RecorderOptions = {}) {
    const { after, spawn, standing = [], nameRef } = options;
    this.agent = agent as AgentState;
    this.options = options;
    this.standIns = options.standIns ?? new StandIns(nameRef);
    this.standing = standing;
    this.needsKeyframe = after !== undefined;
    this.piece = after?.pieces.at(-1) ?? this.newPiece(options.start ?? { tick: agent.ticks, time: agent.time }, spawn);
    this.recording = after ?? new Recording([this.piece]);
    for (const cell of this.agent.cells) this.seen.set(cell, cell.writes);
    this.stop = recordInputs(agent, (input) => this.take(input));
  }

  /** Whether the next tick will begin with a keyframe. */
  get isKeyframeDue(): boolean {
    return this.needsKeyframe || this.piece.end.tick - this.piece.start.tick >= PIECE_TICKS;
  }

  /** Adds an input that the agent itself does not see. */
  note(input: Extract<RecordedInput, { kind: "standing" | "world" }>): void {
    if (input.kind === "standing") this.standing = withStanding(this.standing, input);
    this.piece.log.add(input);
  }

  private newPiece(start: Position, spawn?: Spawn, room?: number): Piece {
    const { agent, standing } = this;
    const edition = editionOf(agent.groupState.program);
    const keyframe = {
      agent: spawn ?? snapshotText(agent, this.standIns),
      standing,
      world: this.options.saveWorld?.(),
    };
    return { start, end: start, edition, keyframe, log: new InputLog([], room) };
  }

  /** What the recording calls a member of the squad. */
  nameOf(member: Agent): string {
    const { owner } = member;
    const isObject = typeof owner === "object" && owner !== null;
    return (
      this.options.nameMember?.(member) ??
      (isObject ? (this.standIns.replace(REF, owner) as string) : nameOfMember(member as AgentState))
    );
  }

  /**
   * Logs the shared values that others have changed since it last looked, and returns how many. Before a tick it logs
   * them `all`, so that an edited graph which writes other values is still given the squad's.
   */
  private noteShared(all: boolean): number {
    const { agent } = this;
    return agent.plan.shared.length === 0 || !squadOf(agent) ? 0 : this.noteSquad(all);
  }

  private noteSquad(all: boolean): number {
    const { agent, seen } = this;
    let count = 0;
    for (const variable of agent.plan.shared) {
      const { name, type, isConst, shared } = variable;
      const cell = agent.cells[shared]!;
      const writer = cell.writer && "deref" in cell.writer ? cell.writer.deref() : cell.writer;
      const isNews = writer !== agent && seen.get(cell) !== cell.writes;
      seen.set(cell, cell.writes);
      if (!isNews && (isConst || !all)) continue;
      const member = isNews && writer ? this.nameOf(writer) : undefined;
      this.piece.log.add({ kind: "shared", name, value: this.standIns.replace(type, read(agent, variable)), member });
      count++;
    }
    return count;
  }

  /** The agent has not changed yet when it tells of a tick. */
  private beginTick(dt: number): void {
    const { options } = this;
    const { end } = this.piece;
    this.noteShared(true);
    // A keyframe is needed when the inputs do not lead to it, and then they would not lead to the checksum either.
    const isChecked = !this.needsKeyframe && (end.tick - this.piece.start.tick) % CHECKSUM_TICKS === 0;
    if (this.isKeyframeDue) {
      this.piece = this.newPiece(end, undefined, Math.ceil(this.piece.log.end * 1.1));
      this.recording.add(this.piece, options);
      this.needsKeyframe = false;
    }
    this.betweenTicks = 0;
    this.piece.end = { tick: end.tick + 1, time: end.time + dt };
    options.onTick?.(this.piece.end);
    this.piece.log.addTick(dt, isChecked ? checksumOf(this.agent) : undefined);
    this.did = 0;
  }

  private flagsSeenByOthers(): string[] | undefined {
    const { agent } = this;
    const seen = agent.plan.flags.filter((flag) => {
      const cell = agent.cells[flag.shared];
      return cell && read(agent, flag) && (cell.value as number) <= cell.cleared;
    });
    return seen.length > 0 ? seen.map(({ name }) => name) : undefined;
  }

  /** False once a game has done too much between two ticks. */
  private hasRoom(exec: ExecutionContext | undefined): boolean {
    if (exec || ++this.betweenTicks <= MOST_BETWEEN_TICKS) return true;
    this.needsKeyframe = true;
    return false;
  }

  private takeSet({ name, holder, value }: Extract<Input, { kind: "set" }>): void {
    const { agent } = this;
    const exec = executionOf(agent);
    if (!this.hasRoom(exec)) return;
    const { plan } = agent;
    const shared = plan.shared.length > 0 && holder === undefined ? plan.blackboard.get(name)!.shared : -1;
    if (shared >= 0) this.seen.set(agent.cells[shared]!, agent.cells[shared]!.writes);
    let named = value;
    if (!Number.isFinite(value)) {
      const variable =
        holder === undefined
          ? plan.blackboard.get(name)
          : plan.variables.find((each) => each.name === name && each.node === holder);
      named = this.standIns.replace(variable!.type, value);
    }
    this.piece.log.addSet(name, named, holder);
    this.did = exec ? this.did + 1 : 0;
  }

  private takeAnswer({ question, args, result, threw }: Extract<Input, { kind: "answer" }>): void {
    const { standIns } = this;
    const { name, params, returns } = question;
    const did = this.did + this.noteShared(false);
    let named = args;
    for (let at = 0; at < args.length && named === args; at++)
      if (holdsRefs(params[at]!.type)) named = args.map((value, place) => standIns.replace(params[place]!.type, value));
    const { id } = executionOf(this.agent)!.node;
    this.piece.log.addAnswer(name, named, id, did, standIns.replace(returns, result), threw);
    this.did = 0;
  }

  private takeOther(input: OtherInput): void {
    const exec = executionOf(this.agent);
    if (!this.hasRoom(exec)) return;
    if (input.kind === "swap") this.needsKeyframe = true;
    else if (input.kind === "hook") this.did += this.noteShared(false);
    else if (RUN_CODE.includes(input.kind)) this.noteShared(false);
    if (input.kind === "hook" && this.did === 0 && input.threw === undefined && CALLBACKS.includes(input.hook)) return;
    this.piece.log.add(this.toRecorded(input));
    this.did = exec && EFFECTS.includes(input.kind) ? this.did + 1 : 0;
  }

  private take(input: Input): void {
    if (input.kind === "answer") this.takeAnswer(input);
    else if (input.kind === "set") this.takeSet(input);
    else if (input.kind === "tick") this.beginTick(input.dt);
    else this.takeOther(input);
  }

  private toRecorded(input: OtherInput): RecordedInput {
    const { agent, standIns, did } = this;
    const { plan } = agent.groupState.program;
    switch (input.kind) {
      case "send":
      case "raise": {
        const payload =
          input.payload &&
          Array.from(input.payload, ([key, value]) => [key, standIns.replace(plan.fields.get(key), value)] as const);
        return { kind: input.kind, name: input.name, payload };
      }
      case "destroyed":
        return { kind: "destroyed", object: standIns.replace(REF, input.object) };
      case "holders":
        return {
          ...input,
          key: standIns.replace(REF, input.key),
          members: input.members.map((each) => this.nameOf(each)),
        };
      case "hook": {
        const isPlain = typeof input.result === "string" || typeof input.result === "boolean";
        const { hook, node, threw } = input;
        return { kind: "hook", hook, node, did, result: isPlain ? input.result : undefined, threw };
      }
      case "goTo":
      case "finish":
      case "stop":
        return { ...input, queued: executionOf(agent)?.needsDraining || undefined } as RecordedInput;
      case "reset":
        return {
          kind: "reset",
          queued: executionOf(agent)?.needsDraining || undefined,
          seen: this.flagsSeenByOthers(),
        };
      default:
        return input as RecordedInput;
    }
  }
}
