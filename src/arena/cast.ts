// The graph and the starting values of each character in a scene.

import { resolveLink } from "../compiler/graph/paths.ts";
import { GraphError, type Path, type Problem } from "../compiler/graph/problem.ts";
import type { Graph, VariantChoice } from "../compiler/graph/types.ts";
import { fromLiteral, parseType, printType, type Type } from "../compiler/graph/value-types.ts";
import { listOf, own } from "../compiler/graph/values.ts";
import type { Variable } from "../compiler/language/code.ts";
import { compile } from "../compiler/plan/compile.ts";
import type { Plan } from "../compiler/plan/plan.ts";
import type { HostContext, LoadedGraph } from "../runtime/api.ts";
import { planOf } from "../runtime/inspect.ts";
import { load } from "../runtime/load.ts";
import { ARENA_HOST, type ArenaFunction } from "./host.ts";
import { type ArenaNames, HEALTH, inArena, inGraph, namesOf } from "./names.ts";
import { ARENA_FIELDS } from "./objects.ts";
import { type SceneProblemCode, sceneProblem } from "./problems.ts";
import { type Character, MONSTERS, type Scene } from "./scene.ts";
import { disagreement, typesOfTeam } from "./teams.ts";

/** The owner of an agent in the arena. `undefined` leaves a call to its preview. */
export interface Answerer {
  answer(name: string, args: readonly unknown[], node: string): unknown;
}

export interface CastRole {
  loaded: LoadedGraph<Answerer>;
  /** The arena's functions that the graph declares as the arena has them. */
  functions: ReadonlyMap<string, ArenaFunction>;
  /** The arena's name for each field that the graph declares as the arena has it, by a name such as `Actor.hp`. */
  fields: ReadonlyMap<string, string>;
  /** The variable that is the character's health: the graph's `hp`, if that is a number that can be written. */
  health: string | undefined;
  names: ArenaNames;
  shared: readonly Variable[];
}

export interface CastPart extends CastRole {
  /** The same for characters that run the same graph and variant. */
  key: string;
  variant: VariantChoice | undefined;
  values: Record<string, unknown>;
  seed: number;
}

export interface CastOptions {
  /** Another file, by its path from the scene's own, carrying the graphs that it links to. */
  graphAt?(path: string): Graph | undefined;
  /** For the characters that run the scene's own graph and name no variant. */
  variant?: VariantChoice;
  /** A character that runs this variant, whichever the scene gives it. */
  trial?: { who: string; variant: VariantChoice | undefined };
}

export interface Cast {
  scene: Scene;
  /** By the character's id. One that has no part stands still. */
  parts: ReadonlyMap<string, CastPart>;
  problems: Problem[];
}

function signature(name: string, { params, returns }: ArenaFunction): string {
  const list = Object.entries(params).map((param) => param.join(": "));
  return `${name}(${list.join(", ")})${returns ? `: ${returns}` : ""}`;
}

/** The arena's objects are names, so a graph may take them as a `ref` or as any type of its own. */
function withoutNames(type: Type): string {
  return type.kind === "list" ? `${withoutNames(type.element)}[]` : type.kind === "ref" ? "ref" : printType(type);
}

function isDeclaredAs(declared: Type | "task" | undefined, offered: string | undefined): boolean {
  if (typeof declared !== "object" || offered === undefined || offered === "task") return declared === offered;
  return withoutNames(declared) === withoutNames(parseType(offered));
}

function functionsOf(plan: Plan, names: ArenaNames, path: Path, problems: Problem[]): CastRole["functions"] {
  const functions = new Map<string, ArenaFunction>();
  for (const { name, params, returns } of plan.hosts) {
    const offered = own<ArenaFunction>(ARENA_HOST, inArena(names, "host", name));
    if (!offered || (offered.needsTypes && plan.types.size === 0)) continue;
    const wanted = Object.values(offered.params);
    const hasItsParams =
      params.length === wanted.length && params.every(({ type }, at) => isDeclaredAs(type, wanted[at]));
    if (hasItsParams && isDeclaredAs(returns, offered.returns)) functions.set(name, offered);
    else problems.push(sceneProblem("scene-host-differs", path, { name, expected: signature(name, offered) }));
  }
  return functions;
}

function fieldsOf(plan: Plan, names: ArenaNames, path: Path, problems: Problem[]): CastRole["fields"] {
  const fields = new Map<string, string>();
  for (const { name, key, returns } of plan.objectFields) {
    const field = inArena(names, "objects", key);
    const expected = ARENA_FIELDS.get(field);
    if (expected === undefined) continue;
    if (isDeclaredAs(returns, expected)) fields.set(name, field);
    else problems.push(sceneProblem("scene-field-differs", path, { name, expected }));
  }
  return fields;
}

function loadRole(
  graph: Graph,
  variant: VariantChoice | undefined,
  names: ArenaNames,
  path: Path,
  problems: Problem[],
): CastRole | undefined {
  const answer = (name: string, args: readonly unknown[], ctx: HostContext<Answerer>): unknown =>
    ctx.owner.answer(name, args, ctx.node);
  let loaded: LoadedGraph<Answerer>;
  try {
    loaded = load(graph, { variant, previews: true, interpret: true, forTools: true, answer });
  } catch (error) {
    if (error instanceof GraphError) return undefined;
    throw error;
  }
  const plan = planOf(loaded);
  const { blackboard, shared } = plan;
  const [functions, fields] = [functionsOf(plan, names, path, problems), fieldsOf(plan, names, path, problems)];
  const isWritableNumber = (name: string): boolean =>
    blackboard.get(name)?.type.kind === "number" && !blackboard.get(name)!.isConst;
  return {
    loaded,
    functions,
    fields,
    shared,
    names,
    health: inGraph(names, "blackboard", HEALTH).find(isWritableNumber),
  };
}

function fittingValues(
  { id, values = {} }: Character,
  role: CastRole,
  path: Path,
  problems: Problem[],
): CastPart["values"] {
  const { blackboard } = planOf(role.loaded);
  const fitting = Object.entries(values).filter(([variable, value]) => {
    const declared = blackboard.get(variable);
    const fits = declared !== undefined && fromLiteral(declared.type, value) !== undefined;
    if (!fits) problems.push(sceneProblem("scene-bad-value", path, { name: id, variable }));
    return fits;
  });
  return Object.fromEntries(fitting);
}

/** A graph that a character names: one that the file carries, or else another file. */
function graphOf({ graph: path }: Character, home: Graph, { graphAt }: CastOptions): Graph | undefined {
  if (path === undefined) return home;
  const key = resolveLink(undefined, path);
  const carried = own(home.graphs, key);
  return graphAt?.(key) ?? (carried && { ...carried, graphs: home.graphs });
}

function whyUncast(graph: Graph | undefined, variant: VariantChoice | undefined): SceneProblemCode {
  if (!graph) return "scene-missing-graph";
  return compile(graph, { variant }).problems[0]?.code !== "unknown-variant"
    ? "scene-broken-graph"
    : "scene-missing-variant";
}

function checkTeams(cast: Pick<Cast, "scene" | "parts">): Problem[] {
  const teams = new Map<string, ReturnType<typeof typesOfTeam>>();
  return (cast.scene.characters ?? []).flatMap(({ id, team = MONSTERS }, at) => {
    const [part, types] = [cast.parts.get(id), teams.get(team) ?? typesOfTeam(cast, team)];
    teams.set(team, types);
    const variable = part && disagreement(types, part)?.name;
    if (variable === undefined) return [];
    const values = { name: id, variable, expected: types.get(variable)! };
    return sceneProblem("scene-squad-differs", ["scene", "characters", at], values);
  });
}

export function castScene(scene: Scene, home: Graph, options: CastOptions = {}): Cast {
  const problems: Problem[] = [];
  const parts = new Map<string, CastPart>();
  const roles = new Map<string, CastRole | undefined>();
  scene.characters?.forEach((character, at) => {
    if (character.dummy) return;
    const { id, graph: file } = character;
    const path = ["scene", "characters", at];
    const usual = character.variant ?? (file === undefined ? options.variant : undefined);
    const variant = options.trial?.who === id ? options.trial.variant : usual;
    const graph = graphOf(character, home, options);
    const key = JSON.stringify([file, variant]);
    const names = { ...namesOf(character), ...namesOf(graph?.scene) };
    if (graph && !roles.has(key)) roles.set(key, loadRole(graph, variant, names, path, problems));
    const role = roles.get(key);
    if (role)
      parts.set(id, { ...role, key, variant, values: fittingValues(character, role, path, problems), seed: at + 1 });
    else
      problems.push(
        sceneProblem(whyUncast(graph, variant), path, {
          name: id,
          path: file ?? "",
          variant: listOf(variant).join(" + "),
        }),
      );
  });
  return { scene, parts, problems: [...problems, ...checkTeams({ scene, parts })] };
}
