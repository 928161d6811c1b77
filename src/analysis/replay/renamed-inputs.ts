// A recording's inputs, under the names that a later graph has for their nodes and variables.
import type { Plan } from "../../compiler/plan/plan.ts";
import { planOf } from "../../runtime/inspect.ts";
import { InputLog } from "../../runtime/recording/input-log.ts";
import type { RecordedInput } from "../../runtime/recording/inputs.ts";
import type { Edition, Piece, Recording } from "../../runtime/recording/recording.ts";
import { type Renames, swapRenames } from "../../runtime/saving/renames.ts";
import { loadEdition } from "./recorded-game.ts";

export const planOfEdition = (edition: Edition): Plan => planOf(loadEdition(edition));

function renamedInput(input: RecordedInput, { node, variable, context }: Renames): RecordedInput {
  switch (input.kind) {
    case "set":
    case "shared":
      return "holder" in input && input.holder !== undefined
        ? { ...input, holder: node(input.holder), name: context(input.name, node(input.holder)) }
        : { ...input, name: variable(input.name) };
    case "goTo":
    case "finish":
      return input.id === undefined ? input : { ...input, id: node(input.id) };
    case "answer":
    case "hook":
      return { ...input, node: node(input.node) };
    default:
      return input;
  }
}

export function renamedValues(values: Record<string, unknown> = {}, { variable }: Renames): Record<string, unknown> {
  return Object.fromEntries(Object.entries(values).map(([name, value]) => [variable(name), value]));
}

/** Gives the log of a piece for that plan: its own, if nothing has been renamed. */
export function logsFor(plan: Plan): (piece: Piece) => InputLog {
  const known = new Map<Edition, Renames | undefined>();
  const renamesSince = (edition: Edition): Renames | undefined => {
    const old = planOfEdition(edition);
    const renames = swapRenames(old, plan);
    const isSame =
      old.nodes.every(({ id }) => renames.node(id) === id) &&
      old.variables.every(
        ({ name, node }) => (node === undefined ? renames.variable(name) : renames.context(name, node)) === name,
      );
    return isSame ? undefined : renames;
  };
  return ({ edition, log }) => {
    if (!known.has(edition)) known.set(edition, renamesSince(edition));
    const renames = known.get(edition);
    return renames ? new InputLog(log.read().map((input) => renamedInput(input, renames))) : log;
  };
}

/** The nodes of a plan that stand for those which had game code bound to them. */
export function boundIn(plan: Plan, { pieces }: Recording): Edition["bound"] {
  const { edition } = pieces.at(-1)!;
  const { node } = swapRenames(planOfEdition(edition), plan);
  return edition.bound
    .map((each) => ({ ...each, id: node(each.id) }))
    .filter(({ id }) => ["state", "action"].includes(plan.byId.get(id)?.kind ?? ""));
}

/** The recording's blackboard variables, and the context variables that the game wrote, for which a plan has no heir. */
export function variablesLostIn(plan: Plan, { pieces }: Recording): string[] {
  const lost = new Set<string>();
  const sees = (holder: string, name: string): boolean => {
    const ids = [holder];
    for (let node = plan.byId.get(holder)?.parent; node; node = node.parent) ids.push(node.id);
    return plan.variables.some((each) => each.name === name && ids.includes(each.node!));
  };
  for (const edition of new Set(pieces.map((piece) => piece.edition))) {
    const old = planOfEdition(edition);
    const { node, variable, context } = swapRenames(old, plan);
    for (const name of old.blackboard.keys()) if (!plan.blackboard.has(variable(name))) lost.add(name);
    const written = new Map<string, [name: string, holder: string]>();
    for (const { log } of pieces.filter((piece) => piece.edition === edition))
      for (const input of log.read())
        if (input.kind === "set" && input.holder !== undefined)
          written.set(`${input.holder} › ${input.name}`, [input.name, input.holder]);
    for (const [label, [name, holder]] of written)
      if (!sees(node(holder), context(name, node(holder)))) lost.add(label);
  }
  return [...lost];
}
