// What a text editor says about each key of a graph file. The nesting follows the validator's tables.

/** For each key, its description. One that holds objects also has the descriptions of their keys. */
export interface Descriptions {
  readonly [key: string]: string | readonly [string, Descriptions];
}

const note = "A comment for people. It changes nothing.";
const params = [
  'The parameters, in the order of the arguments: a list of { "name", "type" } (version 2), or name → type.',
  {
    name: "The parameter's name.",
    type: "The parameter's type.",
    options: "The usual values, for completion and the checker.",
    default: "What it gets from a call that leaves it out. Only trailing arguments can be left out.",
    min: "The low end of the editor's slider. Lower values are still allowed.",
    max: "The high end of the editor's slider. Higher values are still allowed.",
    unit: "What the editor writes after a number, such as m/s.",
  },
] as const;
const says = 'The sentence that the editor shows for a call, such as "Move to {place}", or language → sentence.';
const category = "The heading under which the editor's palette lists it.";

const VARIABLE: Descriptions = {
  type: "What it holds. A ref is an object of the game's, and a flag goes back to false once a check has seen it.",
  default: "Its first value.",
  min: "The low end of the editor's slider. Lower values are still allowed.",
  max: "The high end of the editor's slider. Higher values are still allowed.",
  options: "The usual values, for the editor's controls and the checker.",
  const: "Only a variant or the spawn can give it a value.",
  shared: "The agents of a group have one value between them.",
  formerly: "Its old names, which `restore`, `swap`, `diff` and `merge` follow.",
  note,
};

export const NODE: Descriptions = {
  id: 'Its name: any text without "/", unique among the states and tree nodes of this file.',
  label: "A name to show in place of the id.",
  note,
  context: [
    "Name → first value, or a declaration: variables for this node and those below it. Leaving the node does not reset them.",
    VARIABLE,
  ],
  disabled: "The graph runs as if this node, and the transitions to it, were not there.",
  formerly:
    "Its old ids, which `restore`, `swap`, `diff` and `merge` follow. After a move into or out of a link, the old full id.",
  silence: "Code → reason: findings of the checker that are not mistakes here.",
  score: "Its utility or weight, if its parent selects that way: a number or an expression. 1 by default.",
};

const SHARED_BY_STATES_AND_TREES: Descriptions = {
  ...NODE,
  enter: "Statements that run on entry.",
  update: "Statements that run on each tick while it is active.",
  exit: "Statements that run on exit.",
  task: "A call of a host task, such as moveTo(post). It finishes with the task's result.",
  follow: "The task's arguments are evaluated before each poll, and a change starts the task again.",
  claim: [
    "A claim that it holds while it is active: a name, or a name with a key. It cannot start if there is no place.",
    {
      name: "The claim's name.",
      key: "An expression. Each of its values has places of its own, and null has none.",
      as: "A variable that gets the key when the claim is taken.",
    },
  ],
  finishWhen: "A condition on which it succeeds.",
  select: 'How a child is picked: in order ("first", the default), by highest score ("utility") or by weighted chance.',
  args: "Name → expression, for variables in the context of the linked root. Each is evaluated whenever it is read.",
  outputs: "An entry in the context of the linked root → the variable here that it stands for, to read and write.",
  links: "The id of a link inside the linked graph → the path to use instead, from this file.",
};

const TRANSITION: Descriptions = {
  id: "Unique within its state. Breakpoints, merges and snapshots know the transition by it.",
  to: "The id of the target, or a list of ids in different regions. An event transition may have none.",
  on: 'When it is tried: on each "tick" (the default), at once ("immediate"), or when the source has finished.',
  event: 'In place of "on": an event or a list of them. "hit" covers "hit.fire", and "*" covers everything.',
  when: "A condition that has to be true.",
  after: "Not until the source has been active for this many seconds.",
  every: "The seconds between tests. Only for a transition that is tried on each tick.",
  for: 'The seconds for which "when" has to stay true. Only for a transition that is tried on each tick.',
  delay: "The event only arms the transition, which is tried once this many seconds have passed.",
  priority: "Higher is tried sooner. 0 by default.",
  force: 'Goes ahead whatever "canExit" says.',
  reenter: "Restarts the source even though the target is inside it.",
  history: "Used in place of the target's own history.",
  do: "Statements that run after the exits and before the entries.",
  label: "A name to show on the arrow.",
  note,
  disabled: "The graph runs as if this transition were not there.",
};

export const STATE: Descriptions = {
  ...SHARED_BY_STATES_AND_TREES,
  children: "The states inside it. One is active at a time, unless it is parallel.",
  parallel: "Its children, called regions, are all active together.",
  initial: "The id of a descendant to try first, or a list with one for each region.",
  history: 'On entry, goes back to the last child ("shallow") or to the last leaves ("deep").',
  next: 'Where to go after a child finishes. "search" by default.',
  reactive: "A better child takes over as soon as it can be entered. Not for parallel or random states.",
  canEnter: "A condition for entering it.",
  canExit: "A condition for leaving it. A forced transition ignores it.",
  cooldown: "The least seconds between two entries.",
  cooldownFrom: 'When the cooldown starts: on "enter" (the default), on "exit", or on an exit after "success".',
  tags: "Words that tagged() and agent.hasTag() find while the state is active.",
  init: "Statements that run once, at spawn.",
  frame: "Statements that run when the game calls agent.frame.",
  sense: "Statements that run first in each tick, to look at the world. No raise, finish or fail.",
  timers: [
    "Statements that run later, or again and again. Leaving the state cancels them.",
    {
      id: "Unique within its state. Merges and snapshots know the timer by it.",
      after: "Runs once, this many seconds after entry.",
      every: "Runs repeatedly, this many seconds apart.",
      do: "The statements to run.",
      note,
    },
  ],
  listen: [
    "Statements that run for an event while the state is active, whether or not a transition takes it.",
    { event: "An event, or a list of them.", do: "The statements to run.", note },
  ],
  tree: "A behaviour tree that is ticked while the state is active. The state finishes with its result.",
  final: "Entering this state finishes its parent, with this result.",
  link: 'In place of "children": the path of another graph, from this file. Its root becomes the only child.',
  transitions: ['The ways out. For "from any state", put the transition on the parent.', TRANSITION],
};

export const TREE_NODE: Descriptions = {
  ...SHARED_BY_STATES_AND_TREES,
  kind: "What the node does. This decides which other keys it may have.",
  children: "The tree nodes below it, in order.",
  child: "The one tree node below it.",
  reactive: "Goes back to its first child on every tick.",
  need: "How many children have to succeed. All, by default.",
  count: "The most times that the child runs. Endless by default.",
  until: "Stops repeating when the child gives this result.",
  when: "The condition to test.",
  seconds: "How long: a number or an expression.",
  event: 'The event that ends the wait, or a list of them. With "seconds" too, the wait fails if they pass first.',
  each: "The name by which the code below reads the item.",
  in: "The list to go through. It is evaluated when the node starts.",
  link: "The path of another graph, from this file. The tree of its root runs here.",
};

const STEP: Descriptions = {
  note,
  host: "The game's answers from this step on: a function's name, or one call such as canSee(8) → its result.",
  objects: "Object → field → value, from this step on. Other fields keep their values.",
  others: "Claim → how many other members hold it from this step on: a number for any key, or key → number.",
  set: "Variable → value, set before the ticks.",
  send: ["Events to send before the ticks.", { name: "The event's name.", payload: "Field → value." }],
  stop: "Stops the agent before the ticks.",
  ticks: "How many ticks to run. 1 by default.",
  dt: "The seconds in each tick of this step.",
  expect: [
    "What has to be true after the ticks. Whatever is left out is not checked.",
    {
      leaves: "The active states that have no active child, in the file's order.",
      active: "States or tree nodes that have to be active, among any others.",
      inactive: "States or tree nodes that must not be active.",
      blackboard: "Variable → value. Numbers may be off by 1e-9.",
      calls:
        'Every call of a host action and start of a task since the last step, in order, such as strike("knight", 5).',
      log: "Every line that was logged since the last step.",
      status: "The agent's status.",
    },
  ],
};

const SCENARIO: Descriptions = {
  name: "What the scenario shows.",
  note,
  dt: "The seconds in each tick. 1/60 by default.",
  seed: "The seed of the agent's random numbers. 1 by default.",
  variant: "The variant to play, or a list of them that apply in order.",
  blackboard: "Variable → value, given at spawn.",
  host: "The game's answers, in place of previews: a function's name, or one call such as canSee(8) → its result.",
  objects: "Object → field → value, in place of the graph's own.",
  others: "Claim → how many other members hold it: a number for any key, or key → number.",
  steps: ["What is done and expected, in order.", STEP],
};

const POINT = { x: "The distance from the left edge.", y: "The distance from the top edge." };

const FIGURE: Descriptions = {
  ...POINT,
  facing: "Its direction at the start, in degrees clockwise from the right.",
  team: "Other teams are its enemies.",
  health: "100 by default.",
  route: [
    "Its waypoints.",
    {
      ...POINT,
      fight: "The seconds that the player spends fighting here.",
      wait: "The seconds that the player then waits here.",
      key: "Whether the player holds the key that keyHeld() reads.",
    },
  ],
};

const NAMES: Descriptions[string] = [
  "What was renamed in the graph: its name there → the arena's name for it.",
  {
    blackboard: "The variable that stands for hp.",
    host: "Host functions.",
    events: "Events.",
    objects: "Fields of objects.",
    fields: "The fields of events.",
  },
];

const SCENE: Descriptions = {
  version: "The version of the scene's format.",
  width: "The width of the floor, in the graph's own units.",
  height: "The height of the floor, in the graph's own units.",
  cell: "The size of a tile, which scales bodies and speeds.",
  names: NAMES,
  walls: ["What blocks walking and sight.", { ...POINT, width: "The wall's width.", height: "The wall's height." }],
  cover: [
    "Places that shelter whoever stands on them.",
    {
      ...POINT,
      id: "Its name, which graphs hold.",
      protection: "The share of any damage that it stops. 0.5 by default.",
    },
  ],
  player: [
    "The character that you steer.",
    { ...FIGURE, speed: "How fast it walks.", damage: "The damage of a blow. 10 by default." },
  ],
  characters: [
    "Everyone else.",
    {
      ...FIGURE,
      id: "Its name, which is also the ref that graphs hold.",
      graph: "The path of its graph, from this file. This graph by default.",
      variant: "The variant that it runs.",
      values: "Variable → value, given at spawn.",
      names: NAMES,
      size: "How many times the usual size it is.",
      dummy: "It has no graph.",
      reserve: "It is there only when summoned.",
    },
  ],
};

export const GRAPH: Descriptions = {
  uses: "Paths of shared files, which have no root. Their declarations count as this file's own.",
  types: [
    "Name → a type of the game's objects, whose fields code can read.",
    { fields: "Field → type. A field is read from the game at each use.", note },
  ],
  owner: "The type of self, the object that owns the agent.",
  objects: 'Object → field → value: what stands in for the objects when there is no game. The owner is "self".',
  curves: "Name → points [x, y] with rising x. Code calls a curve as name(x).",
  queries: [
    "Name → a choice of the best candidate in a list.",
    {
      each: "The name by which its expressions read a candidate.",
      in: "The list of candidates.",
      where: "Conditions. The first false one rules a candidate out.",
      scores: [
        "What makes a candidate better.",
        {
          label: "A name to show for this score.",
          value: "What is measured.",
          curve: "What turns the value into a score: points [x, y], or the name of a curve.",
          weight: "What the score is multiplied by in a sum. 1 by default.",
          note,
        },
      ],
      combine: 'The total is the "sum" of the scores (the default), or their "product".',
      keep: [
        "A bonus for one candidate, so that a character does not keep changing between two.",
        {
          item: "The candidate that gets the bonus, such as the current target.",
          bonus: "What is added to its total.",
        },
      ],
      params,
      every: "The seconds for which an agent reuses a ranking.",
      says,
      category,
      note,
    },
  ],
  claims: [
    "Name → something that the members of a squad take turns at.",
    { limit: "How many members may hold it at once: a number, or an expression of const and shared variables.", note },
  ],
  invariants: [
    "Name → a rule that tools test after each tick. Games ignore it.",
    {
      always: "A condition that has to be true after every tick.",
      when: "A condition. Whenever it is true, then has to follow.",
      then: "The condition that has to be true at that tick, or within so many seconds.",
      within: "The seconds that then may take. 0 by default.",
      note,
    },
  ],
  $schema: "Where a text editor finds this schema.",
  statewood: "The version of the file's format.",
  name: "The graph's name, for people.",
  says: "The sentence that the editor shows for a link to this graph. Its blanks name entries of the root's context.",
  category,
  note,
  order: '"check-first" tests transitions before states update. The default is "update-first".',
  blackboard: ["The variables of each agent, by name.", VARIABLE],
  events: [
    "Events by name. One needs declaring only to give it a payload or a buffer.",
    {
      payload: [
        'The fields, in the order that raise takes them: a list of { "name", "type" } (version 2), or name → type.',
        { name: "The field's name.", type: "Its type. Events that share a field's name have to agree on it." },
      ],
      buffer: "The seconds for which it is retried when no transition takes it.",
      note,
    },
  ],
  host: [
    "The functions that the game supplies, by name.",
    {
      params,
      returns: 'A type, or "task" for work that takes several ticks. Left out, it returns nothing.',
      preview: "What happens when there is no game: an expression if it returns a value, otherwise statements.",
      says,
      category,
      note,
    },
  ],
  conditions: [
    "Named conditions, which any expression can read. Each is an expression, or an object with more keys.",
    {
      when: "The expression.",
      params,
      every: "The seconds for which an agent keeps each result.",
      says,
      category,
      note,
    },
  ],
  root: "The outermost state.",
  variants: [
    "The same graph with changes, by name. A game chooses one when it loads the graph.",
    {
      extends: "The variant that applies before this one, or a list of them in order.",
      values: "Variable → its default in this variant.",
      context: "The id of a node → a name in its context → the first value in this variant.",
      disabled: "The ids of the nodes that this variant goes without.",
      links: "The id of a link → the path to use instead.",
      note,
    },
  ],
  graphs: "Linked graphs that are carried in this file, by path. One that is here wins over a file.",
  scenarios: ['Tests of one agent each, which the editor and "statewood test" play.', SCENARIO],
  layout: "Where the editor draws each node, by id. The editor writes it, and games ignore it.",
  scene: ["The world in which the editor tries the graph. Games ignore it.", SCENE],
};
