// What has to be known of the whole file before any of it can be written. A first conversion fills it in.
import { asName, Names } from "../convert/names.ts";
import { soundsLikeCondition } from "../trees/guesses.ts";
import { categoryIn, type Document, isCall, type Node, type Tree } from "./document.ts";
import type { TypeVariable } from "./types.ts";

/** An entry is `shared` when the game or a subtree writes it. Only the blackboard is in reach of those. */
export const USES = ["read", "written", "shared"] as const;
export type Use = (typeof USES)[number];

export interface TreeFacts {
  uses: Map<string, Use>;
  /** Whether a subtree somewhere below keeps a private entry on the blackboard. */
  hidesEntries: boolean;
  canSkip: boolean;
}

const ENUM = /^[A-Z][A-Z\d_]+$/;
const ASSIGNED = /(?<!\w)(\w+)\s*[-+*/:]?=(?!=)/g;

export function lookUp<Key, Found>(map: Map<Key, Found>, key: Key, make: () => Found): Found {
  if (!map.has(key)) map.set(key, make());
  return map.get(key)!;
}

export class Survey {
  readonly document: Document;
  readonly version: number;
  /** The trees that run with the outermost blackboard. */
  readonly tops: ReadonlySet<Tree>;
  readonly trees = new Map<Tree, TreeFacts>();
  /** The entries of each tree, and under `undefined` those of the outermost blackboard. */
  readonly entries = new Map<Tree | undefined, Map<string, TypeVariable>>();
  /** The ports of each custom leaf. */
  readonly ports = new Map<string, Map<string, TypeVariable>>();
  /** Ports, each with an entry that it is given. */
  readonly feeds: [TypeVariable, TypeVariable][] = [];
  readonly variables = new Names();
  readonly enums = new Map<string, number>();
  /** The custom leaves whose kind, and whose ports' directions, have been reported as guesses. */
  readonly introduced = new Set<string>();
  readonly undirected = new Set<string>();
  /** The entries that some subtree reaches as `@name`. */
  readonly outermost = new Set<string>();
  isComplete = false;
  private readonly spellings = new Map<string, string>();
  private readonly mentioned = new Set<string>();
  /** The types of the leaves that stand somewhere other than where a test is expected. */
  private readonly workers = new Set<string>();

  constructor(document: Document, version: number, tops: ReadonlySet<Tree>) {
    this.document = document;
    this.version = version;
    this.tops = tops;
    for (const { root } of document.trees) if (root) this.findWorkers(root, false);
    for (const node of document.nodes) {
      for (const [key, text] of node.attributes) {
        if (isCall(node)) this.mentioned.add(key);
        if (key === "output_key" || text.includes("{")) this.mentioned.add(text.replace(/[{}@\s]/g, ""));
        for (const [, name] of text.matchAll(ASSIGNED)) this.mentioned.add(name!);
      }
    }
  }

  factsOf(tree: Tree): TreeFacts {
    return lookUp(this.trees, tree, () => ({ uses: new Map(), hidesEntries: false, canSkip: false }));
  }

  spelling(entry: string): string {
    return lookUp(this.spellings, entry, () => this.variables.claim(asName(entry)));
  }

  complete(): void {
    for (const [port, entry] of this.feeds) port.joinIfHarmless(entry);
    this.introduced.clear();
    this.undirected.clear();
    this.isComplete = true;
  }

  /** Enums are registered in C++. All that shows of one is a name in capitals that nothing sets. */
  isEnum(name: string): boolean {
    return ENUM.test(name) && !this.mentioned.has(name);
  }

  isCondition(node: Node): boolean {
    const category = categoryIn(this.document, node);
    return category ? category === "Condition" : soundsLikeCondition(node.type) || !this.workers.has(node.type);
  }

  private findWorkers({ type, children }: Node, isTest: boolean): void {
    if (children.length === 0 && !isTest) this.workers.add(type);
    children.forEach((child, at) => {
      const isAhead = /^Reactive(?:Sequence|Fallback)$/.test(type) && at < children.length - 1;
      const decides = at === 0 && /^(?:IfThenElse|WhileDoElse)$/.test(type);
      this.findWorkers(child, isAhead || decides || (isTest && /^inverter$/i.test(type)));
    });
  }
}
