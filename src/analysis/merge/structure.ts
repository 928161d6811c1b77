// Decides which nodes there are and where, then puts them together.

import { groupBy } from "../../common/lists.ts";
import { type ChildKey, type FlatNode, idOf, type Nodes, samePlace } from "../diff/flatten.ts";
import type { Keys } from "../diff/values.ts";
import { type Conflict, mapVersions, SIDES, type Versions, withConflicts } from "./conflict.ts";
import { inKeyOrder, keepsEmpty, mergeKeys, type Spared } from "./keys.ts";
import { mergeOrder } from "./order.ts";
import { reusedIds } from "./reused-ids.ts";

export class Structure {
  /** Where each node of the result goes. */
  readonly places = new Map<string, Pick<FlatNode, "parent" | "slot">>();
  /** The conflicts, by the key of the node that holds them; the graph's own are under `undefined`. */
  readonly conflicts = new Map<string | undefined, Conflict[]>();
  private readonly members: Map<string, string[]>;
  private readonly nodes: Versions<Nodes>;
  private readonly spared: Spared;
  private readonly reused: ReadonlySet<string>;

  constructor(nodes: Versions<Nodes>, spared: Spared) {
    this.nodes = nodes;
    this.spared = spared;
    this.reused = new Set(SIDES.flatMap((side) => reusedIds(nodes.base, nodes[side])));
    for (const key of new Set([...nodes.ours.keys(), ...nodes.theirs.keys()])) this.place(key);
    this.breakCycles();
    this.members = groupBy(
      this.places.keys(),
      (key) => `${this.places.get(key)!.slot} ${this.places.get(key)!.parent}`,
    );
  }

  add(key: string | undefined, conflict: Conflict): void {
    this.conflicts.set(key, [...(this.conflicts.get(key) ?? []), conflict]);
  }

  private entries(key: string): Versions<FlatNode | undefined> {
    return mapVersions(this.nodes, (nodes) => nodes.get(key));
  }

  private place(key: string): void {
    const { base, ours, theirs } = this.entries(key);
    if (!ours || !theirs) {
      if (!base || SIDES.some((side) => this.spared[side].has(key))) this.places.set(key, (ours ?? theirs)!);
    } else if (base && samePlace(base, ours)) this.places.set(key, theirs);
    else {
      this.places.set(key, ours);
      if (!samePlace(ours, theirs) && !(base && samePlace(base, theirs))) this.disputeParent(key, ours.parent);
    }
  }

  private disputeParent(key: string, ours: string | undefined): void {
    this.add(key, { kind: "parent", ours: idOf(ours ?? ""), theirs: idOf(this.nodes.theirs.get(key)!.parent ?? "") });
  }

  /** Each side may have put one of two nodes inside the other. Then one of their moves is held back. */
  private breakCycles(): void {
    const rooted = new Set<string | undefined>([undefined]);
    const heldBack = new Set<string>();
    for (const start of this.places.keys()) {
      let trail: string[] = [];
      for (let key: string | undefined = start; !rooted.has(key); ) {
        if (!trail.includes(key!)) {
          trail.push(key!);
          key = this.places.get(key!)!.parent;
          continue;
        }
        const moved = trail.slice(trail.indexOf(key!)).find((each) => {
          const ours = this.nodes.ours.get(each);
          return ours && !heldBack.has(each) && !samePlace(ours, this.places.get(each)!);
        })!;
        let place = this.nodes.ours.get(moved)!;
        while (place.parent !== undefined && !this.places.has(place.parent)) place = this.nodes.ours.get(place.parent)!;
        this.places.set(moved, place);
        this.disputeParent(moved, place.parent);
        heldBack.add(moved);
        [key, trail] = [start, []];
      }
      for (const key of trail) rooted.add(key);
    }
  }

  private membersOf(key: string | undefined, slot: ChildKey): string[] {
    return this.members.get(`${slot} ${key}`) ?? [];
  }

  /** What goes in a slot for one node. If each side put another there, theirs waits in the conflict. */
  buildOne(key: string | undefined, slot: ChildKey): Keys | undefined {
    const isOurs = (member: string): number => Number(this.nodes.ours.get(member) === this.places.get(member));
    const members = this.membersOf(key, slot).toSorted((a, b) => isOurs(b) - isOurs(a));
    const [ours, ...others] = members.map((member) => this.build(member));
    for (const theirs of others) this.add(key, { kind: "value", path: [slot], ours, theirs });
    return ours;
  }

  private buildChildren(key: string): Keys[] | undefined {
    const entries = this.entries(key);
    const { order, theirs } = mergeOrder(
      mapVersions(entries, (entry) => entry?.below ?? []),
      new Set(this.membersOf(key, "children")),
    );
    if (theirs) this.add(key, { kind: "order", path: ["children"], ours: order.map(idOf), theirs: theirs.map(idOf) });
    const lists = mapVersions(entries, (entry) =>
      Array.isArray(entry?.node.children) ? entry.node.children : undefined,
    );
    const isWanted = order.length > 0 || keepsEmpty(lists);
    return isWanted ? order.map((child) => this.build(child)) : undefined;
  }

  /** The outermost of the nodes that a side removed together speaks for them all. */
  private disputeRemoval(key: string): void {
    const by = SIDES.find((side) => this.spared[side].has(key));
    if (!by || this.spared[by].has(this.places.get(key)!.parent!)) return;
    const keptInside = (outer: string): string[] =>
      this.membersOf(outer, "children").flatMap((child) =>
        this.nodes[by].has(child) ? [idOf(child)] : keptInside(child),
      );
    const keeps = keptInside(key);
    this.add(key, { kind: "removed", by, ...(keeps.length > 0 && { keeps }) });
  }

  private build(key: string): Keys {
    const entries = this.entries(key);
    const { base, ours, theirs } = mapVersions(entries, (entry) => entry?.own);
    const own =
      ours && theirs ? mergeKeys({ base, ours, theirs }, "node", this.spared, this.reused.has(key)) : (ours ?? theirs)!;
    const values = new Map(Object.entries(own));
    const held = {
      tree: this.buildOne(key, "tree"),
      child: this.buildOne(key, "child"),
      children: this.buildChildren(key),
    };
    for (const [slot, value] of Object.entries(held)) if (value) values.set(slot, value);
    this.disputeRemoval(key);
    const table = inKeyOrder(
      mapVersions(entries, (entry) => entry?.node),
      values,
    );
    return withConflicts(table, this.conflicts.get(key) ?? []);
  }
}
