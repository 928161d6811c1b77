// Gathers the files of one project: those that are included, and what the files that came along can add.
import { fileName, inFile, type Neighbour, type Neighbours } from "../convert/neighbours.ts";
import { xmlRootName } from "../convert/recognise.ts";
import { attempt } from "../convert/run.ts";
import { type Element, readXml } from "../xml/read.ts";
import { refusals } from "./messages.ts";

export interface Parts {
  /** The outermost element of each file, the imported one first. */
  roots: Element[];
  /** Trees, palettes, and whatever else the files hold, including each `<include>` that could not be read. */
  parts: Element[];
}

function readRoot(text: string, file?: string): Element {
  const root = file === undefined ? readXml(text) : inFile(file, [], () => readXml(text, file));
  if (root.name === "root" || root.name === "BehaviorTree") return root;
  throw refusals.refusal("bt-root", root, { name: root.name });
}

function partsOf(root: Element): Element[] {
  return root.name === "root" ? root.children : [root];
}

function named(name: string, parts: readonly Element[]): Element[] {
  return parts.filter((part) => part.name === name);
}

function idOf({ attributes }: Element): string {
  return attributes.get("ID")?.trim() ?? "";
}

function calledIn(element: Element): string[] {
  return /^Sub[Tt]ree/.test(element.name) ? [idOf(element)] : element.children.flatMap(calledIn);
}

class Gathering {
  readonly roots: Element[] = [];
  readonly parts: Element[] = [];
  private readonly neighbours: Neighbours;
  private readonly seen: Set<string>;

  constructor(neighbours: Neighbours) {
    this.neighbours = neighbours;
    this.seen = new Set([neighbours.own]);
  }

  /** Adds a file, and all that it includes. */
  add(first: Element): void {
    const queue = [first];
    for (const root of queue) {
      this.roots.push(root);
      for (const part of partsOf(root)) {
        const found = part.name === "include" ? this.included(part) : undefined;
        if (!found) this.parts.push(part);
        else if (this.take(found.path)) queue.push(readRoot(found.text!, found.path));
      }
    }
  }

  /** Takes the palettes that came along, and the files that have a tree which is called and missing. */
  complete(): void {
    const offered = this.offered();
    for (let isGrowing = offered.length > 0; isGrowing; ) {
      const trees = named("BehaviorTree", this.parts);
      const defined = new Set(trees.map(idOf));
      const called = new Set(trees.flatMap(calledIn));
      const wanted = offered.find(({ path, root }) => {
        const ids = named("BehaviorTree", partsOf(root)).map(idOf);
        return !this.seen.has(path) && ids.some((id) => called.has(id)) && !ids.some((id) => defined.has(id));
      });
      isGrowing = wanted !== undefined;
      if (wanted && this.take(wanted.path)) this.add(wanted.root);
    }
  }

  private offered(): { path: string; root: Element }[] {
    const queue = this.neighbours.companions().filter(({ text }) => xmlRootName(text) === "root");
    const looked = new Set(this.seen);
    const offered = [];
    for (const { path, text } of queue) {
      const root = looked.has(path) ? undefined : attempt([], () => readRoot(text, path));
      looked.add(path);
      if (!root) continue;
      const includes = named("include", root.children);
      const isOurs = includes.some(
        ({ attributes }) => fileName(attributes.get("path") ?? "") === fileName(this.neighbours.own),
      );
      if (named("BehaviorTree", root.children).length > 0) offered.push({ path, root });
      else if ((isOurs || includes.length === 0) && this.take(path)) {
        this.roots.push(root);
        this.parts.push(...named("TreeNodesModel", root.children));
        for (const found of includes.map((each) => attempt([], () => this.included(each)))) {
          if (found?.text) queue.push({ path: found.path, text: found.text });
        }
      }
    }
    return offered;
  }

  private included({ attributes, file }: Element): Neighbour | undefined {
    const path = attributes.get("path")?.trim();
    // A path from a ROS package starts somewhere that only ROS knows.
    return path ? this.neighbours.find(attributes.has("ros_pkg") ? `/${path}` : path, file) : undefined;
  }

  /** False if the file is in already. */
  private take(path: string): boolean {
    if (this.seen.has(path)) return false;
    this.seen.add(path);
    this.neighbours.used.add(path);
    return true;
  }
}

export function gather(text: string, neighbours: Neighbours): Parts {
  const gathering = new Gathering(neighbours);
  gathering.add(readRoot(text));
  gathering.complete();
  return gathering;
}
