// What `formerly` says that a name of an older graph has become.
import type { Plan, PlanNode } from "../../compiler/plan/plan.ts";

/** A node or a variable that lists an old name. */
interface Heir {
  name: string;
  /** The old name is written as a full id. */
  isFull?: boolean;
  /** If it is this heir that a save means, it has moved into this link. */
  link?: PlanNode;
}

/** By old name, which for a node is a full id. */
type Heirs = ReadonlyMap<string, readonly Heir[]>;

interface Lineage {
  nodes: Heirs;
  variables: Heirs;
}

/** An old name that is in use again, and its heir. A snapshot lists these, to show that it means the new bearer. */
export interface Reused {
  name: string;
  heir: string;
}

/** What is known of the older graph: all of it for a swap, and what the snapshot names for a restore. */
export interface Past {
  reused: readonly Reused[];
  hasNode(id: string): boolean;
  hasVariable(name: string): boolean;
  /** Whether the node lay in one that was not yet a link. */
  wasInside(id: string, outer: string): boolean;
  /** Those that listed the name already. */
  heirsOf(name: string, sort: keyof Lineage): readonly string[];
  /** The old names that its bearer listed. */
  formerNames(name: string, sort: keyof Lineage): readonly string[];
}

/** The old full ids that a node may have had. An entry can be an id of its own file, or of any graph around that. */
function oldIds({ id, written }: PlanNode, byId: Plan["byId"]): [string, Heir][] {
  const links = id.split("/").slice(0, -1);
  return (written.formerly ?? []).flatMap((old) =>
    Array.from({ length: links.length + 1 }, (_, depth): [string, Heir] => {
      const link = depth < links.length ? byId.get(links.slice(0, depth + 1).join("/")) : undefined;
      return [[...links.slice(0, depth), old].join("/"), { name: id, isFull: old.includes("/"), link }];
    }),
  );
}

function byOldName(entries: readonly [string, Heir][]): Heirs {
  const heirs = new Map<string, Heir[]>();
  for (const [old, heir] of entries) {
    const known = heirs.get(old) ?? [];
    if (old !== heir.name && known.every(({ name }) => name !== heir.name)) heirs.set(old, [...known, heir]);
  }
  return heirs;
}

/** Tells a context's variable from the blackboard's among the names that are used again. */
const inContext = (name: string): string => `context.${name}`;

interface WholeLineage extends Lineage {
  /** By the id of the node that holds them, a slash and the old name. */
  contexts: Heirs;
  reused: readonly Reused[];
}

const lineages = new WeakMap<Plan, WholeLineage>();

export function lineageOf(plan: Plan): WholeLineage {
  if (!lineages.has(plan)) {
    const { byId, blackboard } = plan;
    const nodes = byOldName([...byId.values()].flatMap((node) => oldIds(node, byId)));
    const variables = byOldName(
      [...blackboard.values()].flatMap(({ name, formerly = [] }) =>
        formerly.map((old): [string, Heir] => [old, { name }]),
      ),
    );
    const held = plan.variables.filter(({ node }) => node !== undefined);
    const contexts = byOldName(
      held.flatMap(({ node, name, formerly = [] }) =>
        formerly.flatMap((old): [string, Heir][] => (old === name ? [] : [[`${node}/${old}`, { name }]])),
      ),
    );
    const reused = [
      ...held.map(({ node, name }) => [inContext(name), contexts.get(`${node}/${name}`) ?? []] as const),
      ...[...nodes].filter(([id]) => byId.has(id)),
      ...[...variables].filter(([name]) => blackboard.has(name)),
    ];
    lineages.set(plan, {
      nodes,
      variables,
      contexts,
      reused: reused.flatMap(([name, heirs]) => heirs.map((heir) => ({ name, heir: heir.name }))),
    });
  }
  return lineages.get(plan)!;
}

/** Says which node or variable of a plan lists a name of the past. If two have an equal claim, neither is chosen. */
export class Succession {
  private readonly plan: Plan;
  private readonly past: Past;
  private readonly lineage: Lineage;

  constructor(plan: Plan, past: Past) {
    this.plan = plan;
    this.past = past;
    this.lineage = lineageOf(plan);
  }

  /** `followed` is the id after its links have been given their new names. */
  node(id: string, followed: string): string | undefined {
    const { plan, past, lineage } = this;
    const isInUse = plan.byId.has(followed);
    const listed = [
      ...(lineage.nodes.get(followed) ?? []),
      ...(followed === id ? [] : (lineage.nodes.get(id) ?? []).filter(({ isFull }) => isFull)),
    ];
    const heirs = this.since(id, "nodes", listed).filter(
      ({ name }) => !isInUse || !past.hasNode(name) || lineage.nodes.has(name),
    );
    const own = heirs.filter(({ link }) => !link);
    if (own.length > 0) return this.only(own);
    // A linked file does not say whether an old name was its own or its caller's, so the past has to.
    const extracted = heirs.filter(
      ({ name, link }) =>
        (!isInUse || name.endsWith(`/${id.slice(id.lastIndexOf("/") + 1)}`)) &&
        this.namesOf(link!.id, "nodes").some((outer) => past.wasInside(id, outer)),
    );
    if (extracted.length > 0 || isInUse) return this.only(extracted);
    const isNewThere = ({ name }: Heir): boolean =>
      !this.namesOf(name, "nodes").some((each) => each !== id && past.hasNode(each));
    return this.only(heirs.filter(isNewThere)) ?? this.relative(id, "nodes");
  }

  variable(name: string): string | undefined {
    const { plan, past, lineage } = this;
    // A variable that the past had too keeps its own value, unless that goes to another in turn.
    const heirs = this.since(name, "variables", lineage.variables.get(name) ?? []).filter(
      (heir) => !past.hasVariable(heir.name) || lineage.variables.has(heir.name),
    );
    return heirs.length > 0 || plan.blackboard.has(name) ? this.only(heirs) : this.relative(name, "variables");
  }

  /** `holder` is the id that the variable's node has now. */
  context(name: string, holder: string): string | undefined {
    const heirs = lineageOf(this.plan).contexts.get(`${holder}/${name}`);
    if (!heirs) return undefined;
    const earlier = this.past.reused.flatMap((each) => (each.name === inContext(name) ? each.heir : []));
    const hadGivenUp = (heir: Heir): boolean =>
      earlier.some(
        (each) =>
          each === heir.name ||
          lineageOf(this.plan)
            .contexts.get(`${holder}/${each}`)
            ?.some(({ name: later }) => later === heir.name),
      );
    return this.only(heirs.filter((heir) => !hadGivenUp(heir)));
  }

  private only(heirs: readonly Heir[]): string | undefined {
    return heirs.every(({ name }) => name === heirs[0]!.name) ? heirs[0]?.name : undefined;
  }

  /** Every name that one of the plan's nodes or variables has had. */
  private namesOf(name: string, sort: keyof Lineage): string[] {
    return [name, ...formerNames(this.plan, name, sort)];
  }

  /** Without the heirs that had given up the name already, while something else bore it. */
  private since(name: string, sort: keyof Lineage, heirs: readonly Heir[]): Heir[] {
    const earlier = heirs.length > 0 ? this.past.heirsOf(name, sort) : [];
    return heirs.filter((heir) => !this.namesOf(heir.name, sort).some((each) => earlier.includes(each)));
  }

  /** The editor lists no name that lasted for only a few edits, but both sides list the one before it, or one has it back. */
  private relative(name: string, sort: keyof Lineage): string | undefined {
    const { plan, past, lineage } = this;
    const had = (each: string): boolean => (sort === "nodes" ? past.hasNode(each) : past.hasVariable(each));
    const bearers = sort === "nodes" ? plan.byId : plan.blackboard;
    const found = past
      .formerNames(name, sort)
      .flatMap((old) => lineage[sort].get(old) ?? (bearers.has(old) ? [{ name: old }] : []));
    return this.only(found.filter((heir) => !had(heir.name)));
  }
}

/** For a node these are full ids. */
export function formerNames({ byId, blackboard }: Plan, name: string, sort: keyof Lineage): readonly string[] {
  if (sort === "variables") return blackboard.get(name)?.formerly ?? [];
  const node = byId.get(name);
  return node ? oldIds(node, byId).map(([old]) => old) : [];
}
