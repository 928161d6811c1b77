import type { Binding } from "../api.ts";
import type { State, Transition } from "../graph/types.ts";
import { append, type Draft } from "./draft.ts";
import { type Below, draftOneNode } from "./tree.ts";
import type { Arguments, Condition, NodeOptions, Quantity, Setting, Statements, Work } from "./types.ts";

export interface StateOptions<S extends Setting>
  extends Omit<NodeOptions<S>, "id">,
    Pick<State, "parallel" | "select" | "initial" | "history" | "next" | "reactive" | "final"> {
  cooldown?: Quantity<S>;
}

export interface TransitionOptions<S extends Setting>
  extends Omit<Transition, "to" | "when" | "after" | "every" | "for" | "do"> {
  when?: Condition<S>;
  after?: Quantity<S>;
  every?: Quantity<S>;
  for?: Quantity<S>;
  do?: Statements<S>;
}

/** Describes one state. Its methods are named after the keys of the file. */
export class StateBuilder<S extends Setting = Setting> {
  private readonly draft: Draft;

  /** @internal */
  constructor(draft: Draft) {
    this.draft = draft;
  }

  private set(keys: object): this {
    Object.assign(this.draft, keys);
    return this;
  }

  private add(key: string, item: object): this {
    append(this.draft, key, item as Draft);
    return this;
  }

  /** Sets the keys that say how it is chosen and how its children run. */
  with(options: StateOptions<S>): this {
    return this.set(options);
  }

  /** Adds a child state. */
  state(id: string, describe?: (state: StateBuilder<S>) => unknown): this {
    const child: Draft = { id };
    describe?.(new StateBuilder(child));
    return this.add("children", child);
  }

  /** Adds a transition. A condition alone is its `when`. */
  to(target: string | string[], options: Condition<S> | TransitionOptions<S> = {}): this {
    return this.add("transitions", { to: target, ...(typeof options === "object" ? options : { when: options }) });
  }

  /** Adds a transition that an event sets off. It may go nowhere, and only `do` something. */
  on(event: string | string[], options: TransitionOptions<S> & Pick<Transition, "to">): this {
    return this.add("transitions", { event, ...options });
  }

  listen(event: string | string[], statements: Statements<S>): this {
    return this.add("listen", { event, do: statements });
  }

  /** Adds a timer that fires once. */
  after(seconds: Quantity<S>, statements: Statements<S>): this {
    return this.add("timers", { after: seconds, do: statements });
  }

  /** Adds a timer that repeats. */
  every(seconds: Quantity<S>, statements: Statements<S>): this {
    return this.add("timers", { every: seconds, do: statements });
  }

  canEnter(canEnter: Condition<S>): this {
    return this.set({ canEnter });
  }

  canExit(canExit: Condition<S>): this {
    return this.set({ canExit });
  }

  finishWhen(finishWhen: Condition<S>): this {
    return this.set({ finishWhen });
  }

  init(init: Statements<S>): this {
    return this.set({ init });
  }

  enter(enter: Statements<S>): this {
    return this.set({ enter });
  }

  sense(sense: Statements<S>): this {
    return this.set({ sense });
  }

  update(update: Statements<S>): this {
    return this.set({ update });
  }

  frame(frame: Statements<S>): this {
    return this.set({ frame });
  }

  exit(exit: Statements<S>): this {
    return this.set({ exit });
  }

  task(task: Work<S>): this {
    return this.set({ task });
  }

  tree(tree: Below<S>): this {
    return this.set({ tree: draftOneNode(tree, "tree") });
  }

  link(link: string, args?: Arguments<S>): this {
    return this.set({ link, args });
  }

  /** Binds a class, an object or a function to it. */
  bind(bind: Binding<S["owner"]>): this {
    return this.set({ bind });
  }
}
