import { Dice } from "../../../runtime/testing/dice.ts";

export const EVENTS = ["A", "B", "C", "A.x", "A.x.y"];
export const GUARDS = ["g0", "g1", "g2"];

/** A machine config, with an action on every entry, exit and transition, and the names of those actions. */
export function randomMachine(seed: number, version: "4" | "5") {
  const dice = new Dice(seed);
  const nodes = [];
  const actions: string[] = [];
  const action = (name: string) => actions[actions.push(name) - 1];

  function grow(parent, depth: number) {
    const key = `s${nodes.length}`;
    const config = { id: key, entry: action(`enter_${key}`), exit: action(`exit_${key}`) };
    const node = { key, config, parent, children: [] };
    nodes.push(node);
    if (parent && (depth > 2 || dice.chance(parent.config.type === "parallel" ? 0.15 : 0.55))) {
      if (parent.config.type !== "parallel" && parent.children.length > 0 && dice.chance(0.25)) config.type = "final";
      return node;
    }
    if (dice.chance(0.3)) config.type = "parallel";
    for (let count = dice.between(2, 3); count > 0; count--) node.children.push(grow(node, depth + 1));
    config.states = Object.fromEntries(node.children.map((child) => [child.key, child.config]));
    if (config.type !== "parallel")
      config.initial = dice.pick(node.children.filter((child) => child.config.type !== "final")).key;
    if (parent && dice.chance(0.35)) {
      const target = version === "5" && !config.type ? dice.maybe(0.5, () => dice.pick(node.children).key) : undefined;
      config.states[`h${key}`] = { id: `h${key}`, type: "history", history: dice.pick(["shallow", "deep"]), target };
    }
    return node;
  }
  const root = grow(undefined, 0);
  const isInside = (outer, inner) => inner && (inner === outer || isInside(outer, inner.parent));

  function target(source) {
    const isNear = dice.chance(version === "4" ? 0.8 : 0.4);
    if (isNear && source.children.length > 0 && (!source.parent || dice.chance(0.3)))
      return `.${dice.pick(source.children).key}`;
    if (isNear && source.parent && source.parent.config.type !== "parallel")
      return dice.pick(source.parent.children).key;
    const node = dice.pick(nodes.slice(1));
    return node.config.states?.[`h${node.key}`] && !isInside(node, source) ? `#h${node.key}` : `#${node.key}`;
  }
  function transition(source, guarded = dice.chance(0.4)) {
    const to = dice.maybe(0.85, () => target(source));
    return {
      target: to,
      actions: action(`do${actions.length}`),
      [version === "4" ? "cond" : "guard"]: guarded ? dice.pick(GUARDS) : undefined,
      ...(version === "5" && source.parent && dice.chance(0.25) && { reenter: true }),
    };
  }
  const descriptors = [
    ...EVENTS.slice(0, dice.between(2, 4)),
    ...(dice.chance(0.3) ? ["*", version === "5" ? "A.*" : "*"] : []),
  ];
  for (const node of nodes) {
    const { config, parent } = node;
    if (config.type === "final") continue;
    const some = () => dice.several(1, 2, () => transition(node));
    config.on = Object.fromEntries(dice.several(0, version === "4" ? 1 : 2, () => [dice.pick(descriptors), some()]));
    if (parent && config.states && dice.chance(0.5)) config.onDone = transition(node);
    if (dice.chance(0.2)) config.after = { [dice.between(1, 4) * 100]: some() };
    // Only forwards, so that they cannot loop by themselves.
    const later = parent?.config.type === "parallel" ? undefined : parent?.children[parent.children.indexOf(node) + 1];
    if (later && dice.chance(0.15)) config.always = { ...transition(node, true), target: later.key };
  }
  if (version === "4") root.config.predictableActionArguments = true;
  return { config: JSON.parse(JSON.stringify(root.config)), actions };
}
