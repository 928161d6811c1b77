// The tree of a machine's states, and the paths that name them.
import { nearest } from "../../compiler/graph/nearest.ts";
import { checkLimits } from "../convert/guards.ts";
import { asId, Names } from "../convert/names.ts";
import { withNearest } from "../convert/report.ts";
import { type ChartState, type History, isHistory, newState, type Target } from "../statechart/model.ts";
import type { Config, Item } from "./config.ts";

export interface MachineNode {
  item: Item;
  /** XState's own id, which its events are named after. */
  id: string;
  path: string[];
  parent: MachineNode | undefined;
  children: Map<string, MachineNode>;
  target: Target;
}

const TYPES = ["atomic", "compound", "parallel", "final", "history"];

/** Splits at dots, other than those after a backslash. */
function segments(path: string): string[] {
  return path.split(/(?<!\\)\./).map((key) => key.replaceAll("\\.", "."));
}

export class Machine {
  /** In document order. */
  readonly nodes: MachineNode[] = [];
  readonly root: MachineNode;
  private readonly config: Config;
  private readonly byId = new Map<string, MachineNode>();

  constructor(config: Config) {
    this.config = config;
    this.root = this.read(config.machine, undefined);
    this.nameStates();
  }

  /** Follows a path from `start`, or from the node with the id that it starts with. */
  find(item: Item, start: MachineNode, path: string): MachineNode {
    const isById = path.startsWith("#");
    const keys = segments(isById ? path.slice(1) : path);
    const whole = isById ? this.byId.get(path.slice(1)) : undefined;
    if (whole) return whole;
    const step = (known: ReadonlyMap<string, MachineNode>, key: string): MachineNode => {
      // Keyboards differ in how they spell an accent, and the two look the same.
      const found = known.get(key) ?? known.get(key.normalize("NFC")) ?? known.get(key.normalize("NFD"));
      if (found) return found;
      throw this.config.report.refusal("chart-unknown-state", item.where, withNearest(key, nearest(key, known.keys())));
    };
    const first = isById ? step(this.byId, keys.shift()!) : start;
    return keys.filter(Boolean).reduce((node, key) => step(node.children, key), first);
  }

  private read(written: Item, parent: MachineNode | undefined): MachineNode {
    const { config } = this;
    const item = config.object(written);
    const path = parent ? [...parent.path, item.name] : [];
    checkLimits(this.nodes.length + 1, path.length + 1, item.where);
    const key = parent ? undefined : config.text(config.get(item, "key"));
    const usual = parent ? [this.nodes[0]!.id, ...path].join(".") : (key ?? "(machine)");
    const id = config.text(config.get(item, "id")) || usual;
    const node: MachineNode = { item, id, path, parent, children: new Map(), target: this.target(item, parent) };
    this.nodes.push(node);
    this.byId.set(id, node);
    const states = config.get(item, "states");
    for (const child of config.members(states)) {
      if (isHistory(node.target)) throw config.bad(states);
      node.children.set(child.name, this.read(child, node));
    }
    return node;
  }

  private target(item: Item, parent: MachineNode | undefined): Target {
    const { config } = this;
    const written = config.get(item, "type");
    const history = config.get(item, "history").value;
    const hasStates = config.members(config.get(item, "states")).length > 0;
    const implied = config.get(item, "parallel").value ? "parallel" : history && !hasStates ? "history" : "atomic";
    const type = config.text(written) ?? implied;
    const above = parent?.target as ChartState | undefined;
    if (!TYPES.includes(type) || (type === "history" && !above)) throw config.bad(written);
    if (type !== "history")
      return newState(type === "parallel" || type === "final" ? type : "state", "", item.where, above);
    const kind: History["kind"] = history === "deep" ? "deep" : "shallow";
    return { kind, where: item.where, parent: above!, defaults: [], onDefault: "" };
  }

  /** A state's id is its key. Where several share a key, it is the whole path, and the key is the label. */
  private nameStates(): void {
    const uses = new Map<string, number>();
    const [root, ...states] = this.nodes.filter((node) => !isHistory(node.target));
    for (const { item } of states) uses.set(item.name, (uses.get(item.name) ?? 0) + 1);
    const ids = new Names();
    for (const { item, path, target } of states) {
      const state = target as ChartState;
      state.id = ids.claim(asId(uses.get(item.name) === 1 ? item.name : path.join(".")));
      if (state.id !== item.name) state.keys.label = item.name;
    }
    (root!.target as ChartState).id = ids.claim(root!.id === "(machine)" ? "Root" : asId(root!.id));
  }
}
