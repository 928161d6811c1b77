// The graph file, key for key. docs/format.md explains each one.

/** A point or direction. It is a value: changing a copy never changes the original. */
export type Vector = readonly [x: number, y: number, z: number];

/** A type that needs no declaration. */
export type BuiltinType =
  "number" | "boolean" | "string" | "vector" | "ref" | "flag" | "number[]" | "string[]" | "vector[]" | "ref[]";

/** The type of a variable, a parameter or a field: a built-in one, or a declared one such as `Actor` or `Actor[]`. */
export type ValueType = BuiltinType | (string & {});

/** A value as a file spells it. */
export type Literal = number | boolean | string | null | readonly Literal[];

/** Seconds, a count or a score: a number, or an expression that gives one. */
export type Amount = number | string;

/** How a state, an action or a task ended. */
export type Result = "success" | "failure";

/** A sentence with a `{blank}` for each parameter, or one for each language, by a tag such as `en` or `zh-CN`. */
export type Says = string | Record<string, string>;

/** How the editor presents something that can be called or linked to. Games ignore it. It needs version 2. */
export interface Presentation {
  /** The sentence that a call reads as. */
  says?: Says;
  /** The heading under which the palette lists it. */
  category?: string;
}

/** A graph file. */
export interface Graph extends Presentation {
  /** Where a text editor finds the JSON Schema. It changes nothing else. */
  $schema?: string;
  /** The version of the format. */
  statewood: 1 | 2;
  /** Its name, for people. */
  name?: string;
  /** A comment for people. */
  note?: string;
  /** Whether states update before transitions are tested, which is the default, or after. */
  order?: "update-first" | "check-first";
  /** The paths of the shared files whose declarations it takes. */
  uses?: string[];
  /** The types of the game's objects, by name. */
  types?: Record<string, ObjectTypeDeclaration>;
  /** The type of `self`, the object that owns the agent. */
  owner?: string;
  /** What stands in for the game's objects when there is no game. */
  objects?: ObjectFields;
  /** Each agent's variables, by name. */
  blackboard?: Record<string, VariableDeclaration>;
  /** The events that have a payload or a buffer, by name. */
  events?: Record<string, EventDeclaration>;
  /** The functions that the game supplies, by name. */
  host?: Record<string, HostDeclaration>;
  /** Conditions that any expression can read by name. */
  conditions?: Record<string, string | NamedCondition>;
  /** Curves that any expression can call by name. */
  curves?: Record<string, Curve>;
  /** Choices among candidates, which any expression can read by name. */
  queries?: Record<string, Query>;
  /** What the members of a squad take turns at, by name. */
  claims?: Record<string, ClaimDeclaration>;
  /** The outermost state. */
  root: State;
  /** The same graph with changes, by name. */
  variants?: Record<string, Variant>;
  /** Linked graphs that it carries, by path. */
  graphs?: Record<string, Graph>;
  /** Rules that every run has to keep, by name. Games ignore them. */
  invariants?: Record<string, Invariant>;
  /** Its tests. */
  scenarios?: Scenario[];
  /** Where the editor draws each node, by id. */
  layout?: Record<string, NodeLayout>;
  /** The editor's test world for this graph. Games ignore it. */
  scene?: unknown;
}

/** A file without a root. It holds declarations, which graphs take with `uses`. */
export type SharedFile = Partial<Record<"root", undefined>> &
  Pick<Graph, "$schema" | "statewood" | "name" | "note" | "uses" | "variants" | "graphs"> &
  Pick<Graph, "types" | "owner" | "objects" | "blackboard" | "events" | "host"> &
  Pick<Graph, "conditions" | "curves" | "queries" | "claims">;

/** A type of the game's objects. */
export interface ObjectTypeDeclaration {
  /** The type of each field that code can read. */
  fields?: Record<string, ValueType>;
  /** A comment for people. */
  note?: string;
}

/** The values of fields, by the name of the object and then of the field. */
export type ObjectFields = Record<string, Record<string, Literal>>;

/** Points with rising x, joined by straight lines. Beyond its ends it is level. */
export type Curve = (readonly [x: number, y: number])[];

/** A choice of the best candidate in a list. */
export interface Query extends Presentation {
  /** What its expressions call a candidate. */
  each: string;
  /** The list of candidates. */
  in: string;
  /** The conditions that a candidate has to meet, in the order that they are tested. */
  where?: string[];
  /** What makes a candidate better. */
  scores?: QueryScore[];
  /** How the scores make a total. A sum by default. */
  combine?: "sum" | "product";
  /** A bonus for one candidate, so that a character does not keep changing between two. */
  keep?: { item: string; bonus: Amount };
  /** Its parameters, in the order that it takes them. */
  params?: NamedParameter[] | Record<string, Parameter>;
  /** The seconds for which an agent reuses a ranking. */
  every?: Amount;
  /** A comment for people. */
  note?: string;
}

/** One part of a candidate's total. */
export interface QueryScore {
  /** Its name, for people. */
  label?: string;
  /** What is measured. */
  value: Amount;
  /** What turns the value into a score: points, or the name of a curve. */
  curve?: Curve | string;
  /** What the score is multiplied by in a sum. 1 by default. */
  weight?: Amount;
  /** A comment for people. */
  note?: string;
}

/** Something that only so many members of a squad may hold at once. */
export interface ClaimDeclaration {
  /** How many may hold it, for each key. */
  limit: Amount;
  /** A comment for people. */
  note?: string;
}

/** The long form of a node's `claim`. */
export interface ClaimUse {
  /** The claim's name. */
  name: string;
  /** An expression. Each of its values has places of its own. */
  key?: string;
  /** A variable that gets the key when the claim is taken. */
  as?: string;
}

/** How many other members hold each claim: for any key, or by key. */
export type OtherHolders = Record<string, number | Record<string, number>>;

/** A variable of the blackboard. */
export interface VariableDeclaration {
  /** What it holds. */
  type: ValueType;
  /** Its first value. */
  default?: Literal;
  /** The usual least value. It does not clamp. */
  min?: number;
  /** The usual greatest value. It does not clamp. */
  max?: number;
  /** The usual values. */
  options?: Literal[];
  /** Only a variant or the spawn gives it a value. */
  const?: boolean;
  /** A group's agents have one value between them. */
  shared?: boolean;
  /** Its old names, which saves and swaps follow. It needs version 2. */
  formerly?: string[];
  /** A comment for people. */
  note?: string;
}

/** A context variable whose type is written out. It needs version 2. */
export interface ContextDeclaration extends Omit<VariableDeclaration, "const" | "shared"> {}

/** A context variable: its first value, which then gives the type, or a declaration. */
export type ContextEntry = Literal | ContextDeclaration;

/** An event. */
export interface EventDeclaration {
  /** The type of each field, in the order that `raise` takes them. A list needs version 2. */
  payload?: PayloadField[] | Record<string, ValueType>;
  /** The seconds for which it is retried when no transition takes it. */
  buffer?: Amount;
  /** A comment for people. */
  note?: string;
}

/** A parameter's type, and perhaps its usual values. */
export type Parameter = ValueType | Omit<NamedParameter, "name">;

/** An item of `payload`. */
export interface PayloadField {
  /** What expressions call it. */
  name: string;
  /** What it holds. */
  type: ValueType;
}

/** An item of `params`. */
export interface NamedParameter extends PayloadField {
  /** Its usual values. */
  options?: Literal[];
  /** What a call that leaves it out gives it. Only trailing arguments can be left out. It needs version 2. */
  default?: Literal;
  /** The usual least value. It does not clamp. It needs version 2. */
  min?: number;
  /** The usual greatest value. It does not clamp. It needs version 2. */
  max?: number;
  /** What the editor writes after a number, such as `m/s`. It needs version 2. */
  unit?: string;
}

/** `params` or `payload`, in either form. */
export type WrittenParameters = NamedParameter[] | Record<string, Parameter>;

/** A function that the game supplies. */
export interface HostDeclaration extends Presentation {
  /** Its parameters, in the order that it takes them. A list needs version 2. */
  params?: NamedParameter[] | Record<string, Parameter>;
  /** Its result's type, or `"task"` for lasting work. */
  returns?: ValueType | "task";
  /** What stands in for it when there is no game. */
  preview?: string;
  /** A comment for people. */
  note?: string;
}

/** The long form of a named condition. */
export interface NamedCondition extends Presentation {
  /** The expression. */
  when: string;
  /** Its parameters, in the order that it takes them. A list needs version 2. */
  params?: NamedParameter[] | Record<string, Parameter>;
  /** The seconds for which an agent reuses a result. */
  every?: Amount;
  /** A comment for people. */
  note?: string;
}

/** The name of a variant, or of several that apply in order. */
export type VariantChoice = string | readonly string[];

/** What a variant changes. */
export interface Variant {
  /** The variants that apply before it. */
  extends?: VariantChoice;
  /** Variables' defaults. */
  values?: Record<string, Literal>;
  /** The first values of context variables, by the id of their node. */
  context?: Record<string, Record<string, Literal>>;
  /** The ids of the nodes that it goes without. */
  disabled?: string[];
  /** Other paths for links, by id. */
  links?: Record<string, string>;
  /** A comment for people. */
  note?: string;
}

/** The keys that states and tree nodes have in common. */
export interface NodeKeys {
  /** Its name: any text without `/`, unique in the file. */
  id: string;
  /** Its old ids, which saves and swaps follow; in full if it has moved into or out of a link. It needs version 2. */
  formerly?: string[];
  /** Shown in place of the id. */
  label?: string;
  /** A comment for people. */
  note?: string;
  /** Variables for it and the nodes below it, with their first values. */
  context?: Record<string, ContextEntry>;
  /** Codes of the checker's findings, each with the reason why it is not a mistake here. */
  silence?: Record<string, string>;
  /** The graph runs as if it were not there. */
  disabled?: boolean;
  /** Its utility or weight, if its parent selects that way. */
  score?: Amount;
}

/** In listed order, by highest score, or by chance with scores as weights. */
export type Select = "first" | "utility" | "random";
/** Expressions for variables in the context of a linked root. */
export type LinkArguments = Record<string, Amount | boolean>;

/** A state, with all that is inside it. */
export interface State extends NodeKeys {
  /** The states inside it. */
  children?: State[];
  /** Its children are all active together. */
  parallel?: boolean;
  /** How a child is picked. */
  select?: Select;
  /** The descendants to try first. */
  initial?: string | string[];
  /** On entry, it goes back to its last child, or to its last leaves. */
  history?: "shallow" | "deep";
  /** What follows when a child finishes. */
  next?: "search" | "cycle" | "sequence" | "stay";
  /** A better child takes over as soon as it can be entered. */
  reactive?: boolean;
  /** The condition for entering it. */
  canEnter?: string;
  /** The condition for leaving it. */
  canExit?: string;
  /** The least seconds between two entries. */
  cooldown?: Amount;
  /** When the cooldown starts. On entry by default. */
  cooldownFrom?: "enter" | "exit" | "success";
  /** The claim that it holds while it is active. */
  claim?: string | ClaimUse;
  /** Words that `tagged` and `hasTag` find while it is active. */
  tags?: string[];
  /** Statements for the spawn. */
  init?: string;
  /** Statements for its entry. */
  enter?: string;
  /** Statements for each tick. */
  update?: string;
  /** Statements for its exit. */
  exit?: string;
  /** Statements for `agent.frame`. */
  frame?: string;
  /** Statements that look at the world, first in each tick. */
  sense?: string;
  /** Statements for later, while it is active. */
  timers?: Timer[];
  /** Statements for events, while it is active. */
  listen?: Listener[];
  /** A behaviour tree, with whose result it finishes. */
  tree?: TreeNode;
  /** A call of a host task, with whose result it finishes. */
  task?: string;
  /** The task starts again whenever its arguments change. */
  follow?: boolean;
  /** The condition on which it succeeds. */
  finishWhen?: string;
  /** Entering it finishes its parent, with this result. */
  final?: Result;
  /** The path of a graph that takes the place of children. */
  link?: string;
  /** The link's arguments. */
  args?: LinkArguments;
  /** For entries in the context of the linked root, the variables here that they stand for. */
  outputs?: Record<string, string>;
  /** Other paths for links inside the linked graph, by id. */
  links?: Record<string, string>;
  /** The ways out. */
  transitions?: Transition[];
}

/** Statements that run once, or again and again. */
export interface Timer {
  /** Unique within its state. */
  id?: string;
  /** The seconds until its one run. */
  after?: Amount;
  /** The seconds between its runs. */
  every?: Amount;
  /** The statements. */
  do: string;
  /** A comment for people. */
  note?: string;
}

/** Statements that run for an event, whether or not a transition takes it. */
export interface Listener {
  /** The events. */
  event: string | string[];
  /** The statements. */
  do: string;
  /** A comment for people. */
  note?: string;
}

/** A way out of a state. */
export interface Transition {
  /** Unique within its state. */
  id?: string;
  /** The target, or targets in different regions. */
  to?: string | string[];
  /** When it is tried. On each tick, by default. */
  on?: "tick" | "done" | "success" | "failure" | "immediate";
  /** In place of `on`, the events that set it off. */
  event?: string | string[];
  /** A condition that has to be true. */
  when?: string;
  /** The seconds for which the source has to have been active. */
  after?: Amount;
  /** The seconds between tests. */
  every?: Amount;
  /** The seconds for which `when` has to stay true. */
  for?: Amount;
  /** The seconds between the event and the transition. */
  delay?: Amount;
  /** Higher is tried sooner. */
  priority?: number;
  /** It ignores `canExit`. */
  force?: boolean;
  /** It restarts the source even though the target is inside it. */
  reenter?: boolean;
  /** In place of the target's own. */
  history?: "shallow" | "deep" | "none";
  /** Statements for between the exits and the entries. */
  do?: string;
  /** Shown on its arrow. */
  label?: string;
  /** A comment for people. */
  note?: string;
  /** The graph runs as if it were not there. */
  disabled?: boolean;
}

/** What a tree node does. */
export type TreeKind =
  | "sequence"
  | "selector"
  | "parallel"
  | "invert"
  | "succeed"
  | "fail"
  | "repeat"
  | "each"
  | "guard"
  | "timeout"
  | "cooldown"
  | "claim"
  | "condition"
  | "action"
  | "wait"
  | "link";

/** A behaviour-tree node. Which keys it may have depends on its `kind`. */
export interface TreeNode extends NodeKeys {
  /** What it does. */
  kind: TreeKind;
  /** The nodes below a composite. */
  children?: TreeNode[];
  /** The node below a decorator. */
  child?: TreeNode;
  /** It goes back to its first child on each tick. */
  reactive?: boolean;
  /** How a selector picks a child. */
  select?: Select;
  /** How many children of a parallel have to succeed. */
  need?: Amount;
  /** The most times that a repeat runs its child. */
  count?: Amount;
  /** The result that ends a repeat. */
  until?: Result;
  /** What a guard or a condition tests. */
  when?: string;
  /** The length of a wait, a timeout or a cooldown. */
  seconds?: Amount;
  /** Statements for an action's start. */
  enter?: string;
  /** Statements for each of an action's ticks. */
  update?: string;
  /** Statements for an action's end or abort. */
  exit?: string;
  /** A call of a host task, with whose result an action ends. */
  task?: string;
  /** The task starts again whenever its arguments change. */
  follow?: boolean;
  /** The events that end a wait. */
  event?: string | string[];
  /** The claim that it holds while its child runs. */
  claim?: string | ClaimUse;
  /** What the code below an `each` calls the item. */
  each?: string;
  /** The list that an `each` goes through. */
  in?: string;
  /** An action runs until this is true. */
  finishWhen?: string;
  /** The path of the graph whose tree runs here. */
  link?: string;
  /** The link's arguments. */
  args?: LinkArguments;
  /** For entries in the context of the linked root, the variables here that they stand for. */
  outputs?: Record<string, string>;
  /** Other paths for links inside the linked graph, by id. */
  links?: Record<string, string>;
}

/** A state or a tree node. Only a tree node has a `kind`. */
export type GraphNode = State | TreeNode;

/** Whether an agent is running, was stopped, or ended with its root's result. */
export type AgentStatus = "running" | "stopped" | Result;

/** A test of one agent. */
export interface Scenario {
  /** What it shows. */
  name?: string;
  /** A comment for people. */
  note?: string;
  /** The seconds in each tick. 1/60 by default. */
  dt?: number;
  /** The agent's seed. 1 by default. */
  seed?: number;
  /** The variant to play, or several that apply in order. */
  variant?: VariantChoice;
  /** Values given at spawn. */
  blackboard?: Record<string, Literal>;
  /** The game's answers, in place of previews. */
  host?: Record<string, Literal>;
  /** Fields of objects, in place of the graph's. */
  objects?: ObjectFields;
  /** The claims that other members of the squad hold. */
  others?: OtherHolders;
  /** What is done and expected, in order. */
  steps: ScenarioStep[];
}

/** Inputs, then ticks, then what has to be true. */
export interface ScenarioStep {
  /** A comment for people. */
  note?: string;
  /** Values to write. */
  set?: Record<string, Literal>;
  /** Events to send. */
  send?: (string | { name: string; payload?: Record<string, Literal> })[];
  /** The game's answers from here on. */
  host?: Record<string, Literal>;
  /** Fields of objects, from here on. */
  objects?: ObjectFields;
  /** The claims that other members of the squad hold, from here on. */
  others?: OtherHolders;
  /** Stops the agent before the ticks. */
  stop?: boolean;
  /** How many to run. 1 by default. */
  ticks?: number;
  /** The seconds in each of them. */
  dt?: number;
  /** What is checked after them. */
  expect?: {
    leaves?: string[];
    active?: string[];
    inactive?: string[];
    blackboard?: Record<string, Literal>;
    calls?: string[];
    log?: string[];
    status?: AgentStatus;
  };
}

/** A rule that tools test after each tick. It has either `always`, or `when` and `then`. */
export interface Invariant {
  /** A condition that has to be true after every tick. */
  always?: string;
  /** The condition that makes `then` due. */
  when?: string;
  /** What has to be true at a tick at which `when` is, or soon after. */
  then?: string;
  /** The seconds that `then` may take. 0 by default. */
  within?: Amount;
  /** A comment for people. */
  note?: string;
}

/** Where the editor draws a node. The runtime never reads it, so the editor may add keys. */
export interface NodeLayout {
  /** From the left edge of the parent. */
  x?: number;
  /** From the top edge of the parent. */
  y?: number;
  /** The least width of a parent. */
  width?: number;
  /** The least height of a parent. */
  height?: number;
  /** What it holds is folded away. */
  collapsed?: boolean;
  /** Its behaviour tree runs from left to right. Without it, only a very wide tree does. */
  sideways?: boolean;
  /** One of the editor's colour names, or `#rrggbb`. */
  color?: string;
  /** Sticky notes, and the places of labels. */
  [key: string]: unknown;
}
