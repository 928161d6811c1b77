import type { State, Transition } from "../../compiler/graph/types.ts";
import type { Binding } from "../api.ts";
import { append, type Draft } from "./draft.ts";
import { type Below, draftOneNode } from "./tree.ts";
import type { Arguments, Condition, Known, NodeOptions, Quantity, Statements, Work } from "./types.ts";

/** The keys of a state that have no method of their own. */
export interface StateOptions<S extends Known>
  extends Omit<NodeOptions<S>, "id">,
    Pick<
      State,
      "parallel" | "select" | "initial" | "history" | "next" | "reactive" | "final" | "cooldownFrom" | "tags"
    > {
  /** The least seconds between two entries. */
  cooldown?: Quantity<S>;
}

/** The keys of a transition, with a function allowed wherever an expression is. */
export interface TransitionOptions<S extends Known>
  extends Omit<Transition, "to" | "when" | "after" | "every" | "for" | "delay" | "do"> {
  /** A condition that has to be true. */
  when?: Condition<S>;
  /** The seconds for which the source has to have been active. */
  after?: Quantity<S>;
  /** The seconds between tests. */
  every?: Quantity<S>;
  /** The seconds for which `when` has to stay true. */
  for?: Quantity<S>;
  /** The seconds between the event and the transition. */
  delay?: Quantity<S>;
  /** Runs between the exits and the entries. */
  do?: Statements<S>;
}

/** Describes one state. Its methods are named after the keys of the file. */
export class StateBuilder<S extends Known = Known> {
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

  /** Adds a listener, which runs for the event whether or not a transition takes it. */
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

  /** Sets the condition for entering it. */
  canEnter(canEnter: Condition<S>): this {
    return this.set({ canEnter });
  }

  /** Sets the claim that it holds while it is active. It cannot be entered if there is no place. */
  claim(claim: State["claim"]): this {
    return this.set({ claim });
  }

  /** Sets the condition for leaving it. */
  canExit(canExit: Condition<S>): this {
    return this.set({ canExit });
  }

  /** Sets the condition on which it succeeds. */
  finishWhen(finishWhen: Condition<S>): this {
    return this.set({ finishWhen });
  }

  /** Sets what runs once, at spawn. */
  init(init: Statements<S>): this {
    return this.set({ init });
  }

  /** Sets what runs on entry. */
  enter(enter: Statements<S>): this {
    return this.set({ enter });
  }

  /** Sets what runs first in each tick, to look at the world. */
  sense(sense: Statements<S>): this {
    return this.set({ sense });
  }

  /** Sets what runs in each tick. */
  update(update: Statements<S>): this {
    return this.set({ update });
  }

  /** Sets what `agent.frame` runs. */
  frame(frame: Statements<S>): this {
    return this.set({ frame });
  }

  /** Sets what runs on exit. */
  exit(exit: Statements<S>): this {
    return this.set({ exit });
  }

  /** Gives it a task, with whose result it finishes. */
  task(task: Work<S>, options?: Pick<State, "follow">): this {
    return this.set({ task, ...options });
  }

  /** Gives it a behaviour tree, with whose result it finishes. */
  tree(tree: Below<S>): this {
    return this.set({ tree: draftOneNode(tree, "tree") });
  }

  /** Puts another graph, by its path, in place of children. */
  link(link: string, args?: Arguments<S>, options?: Pick<State, "outputs" | "links">): this {
    return this.set({ link, args, ...options });
  }

  /** Binds a class, an object or a function to it. */
  bind(bind: Binding<S["owner"]>): this {
    return this.set({ bind });
  }
}
