// The shape of a graph file, as data. A key or a form that a later version added is wrapped in `since`.

import {
  anything,
  boolean,
  type CodeKind,
  isText,
  number,
  type ObjectShape,
  result,
  type Shape,
  status,
  text,
  whole,
} from "./basic-shapes.ts";
import { TREE_KINDS } from "./tree-kinds.ts";
import type { Graph, NodeKeys, Query, State, Transition, TreeNode, Variant } from "./types.ts";
import { isMapLiteral, isTypeText, literalType, VALUE_TYPES } from "./value-types.ts";

const isAmount = (value: unknown): boolean => isText(value) || Number.isFinite(value);

/** In an earlier file such a key is unknown, and such a form is an error. An edit that writes one raises the version. */
const since = (version: number, shape: Shape): Shape => ({ ...shape, since: version });

const amount: Shape = { expected: "number-or-expression", fits: isAmount, code: "number" };
const seconds: Shape = { ...amount, min: 0 };
const count: Shape = { ...amount, min: 1 };
const code = (kind: CodeKind): Shape => ({
  expected: "quoted-code",
  fits: isText,
  code: kind,
});
const condition = code("condition");
const expression = code("value");
const statements = code("statements");
/** Whether the name in it is declared is known only once the linked graphs are open. */
export const declaredType = { ...text, fits: isTypeText, since: 2 };
const type: Shape = { choices: VALUE_TYPES, other: declaredType };
const select: Shape = { choices: ["first", "utility", "random"] };
const args: Shape = {
  map: { ...amount, code: "argument", fits: (value) => isAmount(value) || typeof value === "boolean" },
};
export const names: Shape = {
  expected: "name-or-names",
  fits: (value) => (Array.isArray(value) && value.length > 0 ? value : [value]).every((name) => isText(name) && name),
};
export const literal: Shape = {
  expected: "a-literal",
  fits: (value) => literalType(value) !== undefined,
};
/** Where a declaration gives the type, which may then be that of a map. */
export const typedLiteral: Shape = {
  expected: "typed-literal",
  fits: (value) => literalType(value) !== undefined || isMapLiteral(value),
};
const literals: Shape = { map: typedLiteral };
const parameterKeys = {
  type,
  options: { list: literal },
  default: since(2, typedLiteral),
  min: since(2, number),
  max: since(2, number),
  unit: since(2, text),
};
const wordingKeys = { says: since(2, { asObject: { map: text }, otherwise: text }), category: since(2, text) };
const params: Shape = {
  asList: since(2, { list: { keys: { name: text, ...parameterKeys }, required: ["name", "type"] } }),
  otherwise: { map: { short: type, keys: parameterKeys, required: ["type"] } },
};
const payload: Shape = {
  asList: since(2, { list: { keys: { name: text, type }, required: ["name", "type"] } }),
  otherwise: { map: type },
};

const objects = since(2, { map: literals });
const others = since(2, { map: anything });
const curve: Shape = { list: { list: number } };
const claim = since(2, { short: text, keys: { name: text, key: expression, as: text }, required: ["name"] });

const formerly = since(2, { list: text });
const valueKeys = { type, default: typedLiteral, min: number, max: number, options: { list: literal } };
export const CONTEXT_SHAPE: Shape = {
  map: { asObject: since(2, { keys: { ...valueKeys, formerly, note: text }, required: ["type"] }), otherwise: literal },
};
const linkKeys = { link: text, args, outputs: since(2, { map: text }), links: since(2, { map: text }) };

const nodeKeys = {
  id: text,
  formerly,
  label: text,
  note: text,
  context: CONTEXT_SHAPE,
  disabled: boolean,
  silence: { map: text },
  score: amount,
} satisfies Record<keyof NodeKeys, Shape>;

const transitionKeys = {
  id: text,
  to: names,
  on: { choices: ["tick", "done", "success", "failure", "immediate"] },
  event: names,
  when: condition,
  after: seconds,
  every: seconds,
  for: seconds,
  delay: since(2, seconds),
  priority: number,
  force: boolean,
  reenter: boolean,
  history: { choices: ["shallow", "deep", "none"] },
  do: statements,
  label: text,
  note: text,
  disabled: boolean,
} satisfies Record<keyof Transition, Shape>;

const actionKeys = {
  enter: statements,
  update: statements,
  exit: statements,
  task: code("task"),
  follow: since(2, boolean),
  finishWhen: condition,
};

export const STATE_SHAPE: ObjectShape = {
  required: ["id"],
  keys: {
    ...nodeKeys,
    ...actionKeys,
    children: { list: { node: "state" } },
    parallel: boolean,
    select,
    initial: names,
    history: { choices: ["shallow", "deep"] },
    next: { choices: ["search", "cycle", "sequence", "stay"] },
    reactive: boolean,
    canEnter: condition,
    canExit: condition,
    cooldown: seconds,
    cooldownFrom: since(2, { choices: ["enter", "exit", "success"] }),
    claim,
    tags: since(2, { list: text }),
    init: statements,
    frame: statements,
    sense: statements,
    timers: {
      list: { keys: { id: text, after: seconds, every: seconds, do: statements, note: text }, required: ["do"] },
    },
    listen: { list: { keys: { event: names, do: statements, note: text }, required: ["event", "do"] } },
    tree: { node: "tree" },
    final: result,
    ...linkKeys,
    transitions: { list: { keys: transitionKeys } },
  } satisfies Record<keyof State, Shape>,
};

const treeKeys = {
  ...nodeKeys,
  ...actionKeys,
  kind: { choices: Object.keys(TREE_KINDS) },
  children: { list: { node: "tree" } },
  child: { node: "tree" },
  reactive: boolean,
  select,
  need: count,
  count,
  until: result,
  when: condition,
  seconds,
  event: since(2, names),
  claim,
  each: since(2, text),
  in: since(2, expression),
  ...linkKeys,
} satisfies Record<keyof TreeNode, Shape>;

/** For a tree node whose kind is missing or unknown. */
export const ANY_TREE_SHAPE: ObjectShape = { keys: treeKeys, required: ["id", "kind"] };

export const TREE_SHAPES: ReadonlyMap<unknown, ObjectShape> = new Map(
  Object.entries(TREE_KINDS).map(([kind, { holds, keys, required }]) => {
    const names = ["kind" as const, ...keys, ...(holds === "nothing" ? [] : [holds])];
    const shape: ObjectShape = {
      keys: { ...nodeKeys, ...Object.fromEntries(names.map((name) => [name, treeKeys[name]])) },
      required: ["id", ...required, ...(holds === "child" ? [holds] : [])],
    };
    return [kind, shape];
  }),
);

export function shapeOfNode(sort: "state" | "tree", kind: unknown): ObjectShape {
  return sort === "state" ? STATE_SHAPE : (TREE_SHAPES.get(kind) ?? ANY_TREE_SHAPE);
}

const dt: Shape = { ...number, min: 0 };

const scenarioStep: Shape = {
  keys: {
    note: text,
    set: literals,
    send: { list: { short: text, keys: { name: text, payload: literals }, required: ["name"] } },
    host: literals,
    objects,
    others,
    stop: boolean,
    ticks: whole,
    dt,
    expect: {
      keys: {
        leaves: { list: text },
        active: since(2, { list: text }),
        inactive: since(2, { list: text }),
        blackboard: literals,
        calls: since(2, { list: text }),
        log: { list: text },
        status,
      },
    },
  },
};

const scenario: Shape = {
  required: ["steps"],
  keys: {
    name: text,
    note: text,
    dt,
    seed: number,
    variant: { asList: since(2, { list: text }), otherwise: text },
    blackboard: literals,
    host: literals,
    objects,
    others,
    steps: { list: scenarioStep },
  },
};

const invariant: Shape = {
  keys: { always: condition, when: condition, then: condition, within: seconds, note: text },
};

const variable: Shape = {
  required: ["type"],
  keys: {
    ...valueKeys,
    const: boolean,
    shared: boolean,
    formerly,
    note: text,
  },
};

const variant: Shape = {
  keys: {
    extends: since(2, { asList: { list: text }, otherwise: text }),
    values: literals,
    context: since(2, { map: literals }),
    disabled: { list: text },
    links: { map: text },
    note: text,
  } satisfies Record<keyof Variant, Shape>,
};

const query: Shape = {
  required: ["each", "in"],
  keys: {
    each: text,
    in: expression,
    where: { list: condition },
    scores: {
      list: {
        keys: { label: text, value: amount, curve: { asList: curve, otherwise: text }, weight: amount, note: text },
        required: ["value"],
      },
    },
    combine: { choices: ["sum", "product"] },
    keep: { keys: { item: expression, bonus: amount }, required: ["item", "bonus"] },
    params,
    every: seconds,
    ...wordingKeys,
    note: text,
  } satisfies Record<keyof Query, Shape>,
};

export const GRAPH_SHAPE: ObjectShape = {
  required: ["root"],
  keys: {
    $schema: text,
    statewood: anything,
    name: text,
    ...wordingKeys,
    note: text,
    order: { choices: ["update-first", "check-first"] },
    uses: since(2, { list: text }),
    types: since(2, { map: { keys: { fields: { map: type }, note: text } } }),
    owner: since(2, text),
    objects,
    blackboard: { map: variable },
    events: { map: { keys: { payload, buffer: seconds, note: text } } },
    host: {
      map: {
        keys: {
          params,
          returns: { choices: [...VALUE_TYPES, "task"], other: declaredType },
          preview: code("preview"),
          ...wordingKeys,
          note: text,
        },
      },
    },
    conditions: {
      map: {
        short: condition,
        keys: { when: condition, params, every: seconds, ...wordingKeys, note: text },
        required: ["when"],
      },
    },
    curves: since(2, { map: curve }),
    queries: since(2, { map: query }),
    claims: since(2, { map: { keys: { limit: { ...amount, min: 0 }, note: text }, required: ["limit"] } }),
    root: { node: "state" },
    variants: { map: variant },
    // A carried graph is checked when something links to it.
    graphs: { map: anything },
    invariants: since(2, { map: invariant }),
    scenarios: { list: scenario },
    layout: anything,
    scene: anything,
  } satisfies Record<keyof Graph, Shape>,
};
