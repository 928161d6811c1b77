// Joins an agent to the squad that it is given, and keeps it there when its graph changes.

import { GraphError, problem } from "../../compiler/graph/problem.ts";
import { printType, sameType, type Type } from "../../compiler/graph/value-types.ts";
import { sameValue } from "../../compiler/graph/values.ts";
import type { Variable } from "../../compiler/language/code.ts";
import type { Plan } from "../../compiler/plan/plan.ts";
import type { Agent, Squad } from "../api.ts";
import { claimingNodes, heldKey, reserve } from "../interpreter/claims.ts";
import { cellsFor } from "../interpreter/memory.ts";
import { type AgentState, extrasOf, type Membership, type Program, type SharedCell } from "../interpreter/model.ts";
import { startFlags } from "../interpreter/pages.ts";
import type { Rename } from "../saving/renames.ts";
import { carriesOver } from "../saving/values.ts";
import { at, refuseType } from "./arguments.ts";

type SquadState = Membership["squad"];

const states = new WeakMap<Squad, SquadState>();

export function registerSquad(squad: Squad, state: SquadState): void {
  states.set(squad, state);
}

export function isSquad(value: object): value is Squad {
  return states.has(value as Squad);
}

export function stateOfSquad(squad: Squad): SquadState {
  return states.get(squad) ?? refuseType(at("squad"), "a-squad", squad);
}

const isRenamed = (cell: SharedCell, type: Type, plan: Plan): boolean => carriesOver(printType(cell.type), type, plan);

/** An object stays in its variable when a later graph has renamed its type. */
function followRenamedTypes({ cellsByName }: SquadState, plan: Plan): void {
  for (const { name, type } of plan.shared) {
    const cell = cellsByName.get(name);
    if (cell && isRenamed(cell, type, plan)) Object.assign(cell, { type, isRestored: false });
  }
}

/** Refuses a plan that has another type for one of the squad's variables, unless `mayReplace` that variable. */
export function checkFits(
  { cellsByName }: SquadState,
  plan: Plan,
  mayReplace?: (cell: SharedCell, type: Type) => boolean,
): void {
  const problems = plan.shared.flatMap(({ name, type }) => {
    const cell = cellsByName.get(name);
    if (
      !cell ||
      sameType(cell.type, type) ||
      (cell.isRestored && isRenamed(cell, type, plan)) ||
      mayReplace?.(cell, type)
    )
      return [];
    const values = { name, found: printType(type), expected: printType(cell.type) };
    return problem("squad-disagrees", at("blackboard", name, "type"), values);
  });
  if (problems.length > 0) throw new GraphError(problems);
}

/** Agents that change their graph together may change a variable's type, if no other member declares it. Any may rename it. */
export function checkStillFit(agents: readonly AgentState[], plan: Plan): void {
  const squads = new Set(agents.flatMap((agent) => agent.extras?.membership?.squad ?? []));
  const changing = new Set(squads.size > 0 ? agents : []);
  for (const squad of squads)
    checkFits(
      squad,
      plan,
      (cell, type) =>
        (agents.some(({ cells }) => cells.includes(cell)) && isRenamed(cell, type, plan)) ||
        [...squad.members].every((each) => changing.has(each) || !each.cells.includes(cell)),
    );
}

/** For an agent that has not started. */
export function join(agent: AgentState, squad: SquadState): void {
  agent.groupState.program.hasSquads = true;
  followRenamedTypes(squad, agent.plan);
  extrasOf(agent).membership = { squad, cells: cellsFor(agent.plan, squad.cellsByName, () => false) };
  startFlags(agent);
}

/** Before a member moves to another program. Returns the cells that the squad had already, whose values stay. */
export function rejoin(agent: AgentState, program: Program, rename: Rename): ReadonlySet<SharedCell> | undefined {
  const membership = agent.extras?.membership;
  if (!membership) return undefined;
  const { cellsByName } = membership.squad;
  const defaults = new Map<string, unknown>();
  for (const { name, shared, initial } of agent.plan.shared) {
    defaults.set(rename(name), initial);
    if (!cellsByName.has(rename(name))) cellsByName.set(rename(name), membership.cells[shared]!);
  }
  // The default may have come from another member's graph, so only an edit of it counts.
  const isEdited = ({ name, initial }: Variable): boolean =>
    defaults.has(name) && !sameValue(defaults.get(name), initial);
  const inUse = new Set(cellsByName.values());
  program.hasSquads = true;
  followRenamedTypes(membership.squad, program.plan);
  membership.cells = cellsFor(program.plan, cellsByName, isEdited);
  return inUse;
}

/** Takes a member, with its claims, to a squad whose variables it starts to use at the swap that has to follow. */
export function moveToSquad(member: Agent, to: Squad): void {
  const agent = member as AgentState;
  const { squad: from, cells } = agent.extras!.membership!;
  const squad = stateOfSquad(to);
  const held = claimingNodes(agent).map(({ claim }) => claim!);
  for (const claim of held) reserve({ agent }, claim, heldKey(agent, claim), false);
  agent.extras!.membership = { squad, cells };
  for (const claim of held) reserve({ agent }, claim, heldKey(agent, claim), true);
  if (from.members.delete(agent)) squad.members.add(agent);
}
