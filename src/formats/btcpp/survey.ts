// What has to be known of the whole file before any of it can be written. A first conversion fills it in.
import { asName, Names } from "../convert/names.ts";
import { soundsLikeAction, soundsLikeCondition } from "../trees/guesses.ts";
import { categoryIn, type Document, isCall, type Node, type Tree } from "./document.ts";
import { findEnums } from "./enums.ts";
import type { TypeVariable } from "./types.ts";

/** An entry is `shared` when the game writes it. Only the blackboard is in the game's reach. */
export const USES = ["read", "written", "shared"] as const;
export type Use = (typeof USES)[number];

export interface TreeFacts {
  uses: Map<string, Use>;
  /** Whether a subtree somewhere below keeps a private entry on the blackboard. */
  hidesEntries: boolean;
  canSkip: boolean;
}

/** The nodes that can interrupt what runs below them. */
const WATCHING = /^(?:Reactive|WhileDoElse|Switch\d|Parallel|BlackboardCheck)/;
const TEXT_ASSIGNED = /(?<!\w)(\w+)\s*:?=\s*(?:'([^']*)'|"([^"]*)")/g;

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
  /** The nodes that something above can interrupt. */
  readonly watched = new Set<Node>();
  /** Lists, each with the entry that takes its items. */
  readonly lists: [TypeVariable, TypeVariable][] = [];
  isComplete = false;
  private readonly spellings = new Map<string, string>();
  private readonly enumNames: ReadonlySet<string>;
  private readonly texts = new Map<string, Set<string>>();
  /** The types of the leaves that something interrupts, or expects to be interrupted. */
  private readonly lasting = new Set<string>();
  /** The types of the leaves that stand somewhere other than where a test is expected. */
  private readonly workers = new Set<string>();

  constructor(document: Document, version: number, tops: ReadonlySet<Tree>) {
    this.document = document;
    this.version = version;
    this.tops = tops;
    for (const { root } of document.trees) if (root) this.findWorkers(root, false);
    for (const { root } of tops) if (root) this.findWatched(root, false, new Set());
    this.enumNames = findEnums(document.nodes);
    const note = (entry: string, text: string): unknown => lookUp(this.texts, entry, () => new Set()).add(text);
    for (const node of document.nodes) {
      const { type, attributes } = node;
      if (attributes.get("_while") || attributes.get("_onHalted")) this.lasting.add(type);
      if (type === "SetBlackboard") note(attributes.get("output_key") ?? "", attributes.get("value") ?? "");
      for (const [key, text] of attributes) {
        if (isCall(node)) note(key, text);
        for (const [, entry, single, double] of text.matchAll(TEXT_ASSIGNED)) note(entry!, single ?? double!);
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
    for (const [list, item] of this.lists) {
      if (item.type === "boolean") item.hint("number");
      list.hint(`${item.type}[]`, true);
    }
    this.introduced.clear();
    this.undirected.clear();
    this.isComplete = true;
  }

  isEnum(name: string): boolean {
    return this.enumNames.has(name);
  }

  /** The texts that the file gives an entry, and that could be the names of other entries. */
  namesHeldBy(entry: string): string[] {
    return [...(this.texts.get(entry) ?? [])].filter((text) => /^@?[\p{L}_][\p{L}\p{N}_]*$/u.test(text));
  }

  isCondition(node: Node): boolean {
    const { type } = node;
    const category = categoryIn(this.document, node);
    if (category) return category === "Condition";
    return (
      !this.lasting.has(type) && (soundsLikeCondition(type) || !(this.workers.has(type) || soundsLikeAction(type)))
    );
  }

  private findWatched(node: Node, isWatched: boolean, unwatched: Set<Node>): void {
    const found = isWatched || node.attributes.has("_while") ? this.watched : unwatched;
    if (found.has(node)) return;
    found.add(node);
    for (const child of node.callee?.root ? [node.callee.root] : node.children) {
      this.findWatched(child, found === this.watched || WATCHING.test(node.type), unwatched);
    }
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
