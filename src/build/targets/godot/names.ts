// What a Godot game calls the things of a graph.
import type { HostFunction } from "../../../compiler/language/code.ts";
import type { Plan } from "../../../compiler/plan/plan.ts";
import { GDSCRIPT_KEYWORDS, identifiers, spell } from "../../../compiler/printers/names.ts";

export const KEYWORDS: readonly string[] = GDSCRIPT_KEYWORDS.split(" ");

/** Every Node has these, so a game could not write its own, and the graph would call Godot's by accident. */
export const NODE_METHODS: readonly string[] =
  "call callv connect disconnect duplicate free get notification reparent rpc set to_string tr".split(" ");

/** Likewise for a Node2D, a Node3D and their bodies. */
const BODY_METHODS = "hide look_at move_and_collide move_and_slide rotate show translate".split(" ");

const TASK_PHASES = ["start", "resume", "cancel"] as const;

export type HostMethods = { method: string } & Partial<Record<(typeof TASK_PHASES)[number], string>>;

/** By the function's name. They are the same in every variant. */
export function hostMethods(plans: readonly Plan[]): Map<string, HostMethods> {
  const hosts = plans.flatMap((plan) => plan.hosts);
  const reserved = [...KEYWORDS, ...NODE_METHODS, ...BODY_METHODS];
  const methods = identifiers(
    hosts.map(({ name }) => name),
    { casing: "snake_case", reserved },
  );
  const taken = new Set(methods.values());
  const free = (name: string): string => (taken.has(name) ? free(`${name}_`) : name);
  const methodsOf = ({ name, returns }: HostFunction): HostMethods => {
    const method = methods.get(name)!;
    const phases = returns === "task" ? TASK_PHASES.map((phase) => [phase, free(`${method}_${phase}`)]) : [];
    return { method, ...Object.fromEntries(phases) };
  };
  return new Map(hosts.map((host) => [host.name, methodsOf(host)]));
}

/** By the field's full name, such as `Actor.maxHp`. */
export function fieldProperties({ types }: Plan): Map<string, string> {
  return new Map(
    Array.from(types.values()).flatMap((fields) => {
      const properties = identifiers(fields.keys(), { casing: "snake_case", reserved: KEYWORDS });
      return Array.from(fields, ([key, { name }]): [string, string] => [name, properties.get(key)!]);
    }),
  );
}

/** Godot warns of a parameter that hides one of its functions, or a character's property. */
const HIDDEN = "len max min name owner position range rotation scale seed sign str transform velocity".split(" ");

export function parameterName(name: string): string {
  const spelled = spell(name, "snake_case");
  return KEYWORDS.includes(spelled) || HIDDEN.includes(spelled) ? `${spelled}_` : spelled;
}
