// Builds small graphs in which everything that happens leaves a word in one log, so that a test asserts whole orders.
import { load } from "../../../src/runtime/index.ts";

class Arrow {
  constructor(keys) {
    this.keys = keys;
  }
}

/** A polled transition, unless its keys say otherwise. Text in place of the keys is its `when`. */
export const to = (target, keys = {}) =>
  new Arrow({ to: target, ...(typeof keys === "string" ? { when: keys } : keys) });
export const on = (event, target, keys = {}) => new Arrow({ event, to: target, ...keys });

function announced(id, { enter = "", exit = "" }) {
  return { enter: `log('+${id}'); ${enter}`, exit: `log('-${id}'); ${exit}` };
}

/** A state that logs `+Id` and `-Id`. Its parts are children, transitions and objects of keys, in any mix. */
export function state(id, ...parts) {
  const transitions = parts.filter((part) => part instanceof Arrow).map((arrow) => arrow.keys);
  const children = parts.filter((part) => "id" in part);
  const keys = Object.assign({}, ...parts.filter((part) => !(part instanceof Arrow || "id" in part)));
  return { id, ...keys, ...announced(id, keys), transitions, ...(children.length > 0 && { children }) };
}

export const PARALLEL = { parallel: true };

/** A tree node with `children`. Its parts are children and objects of keys. */
export function composite(kind, ...parts) {
  const children = parts.filter((part) => "kind" in part);
  const keys = Object.assign({}, ...parts.filter((part) => !("kind" in part)));
  return { id: `${kind} of ${children[0]?.id}`, kind, ...keys, children };
}

export const decorator = (kind, keys, child) => ({ id: `${kind} round ${child.id}`, kind, ...keys, child });
export const condition = (when) => ({ id: `is ${when}`, kind: "condition", when });
export const wait = (seconds) => ({ id: `wait ${seconds}`, kind: "wait", seconds });

/** An action that logs `+id` and `-id`. */
export const action = (id, keys = {}) => ({ id, kind: "action", ...keys, ...announced(id, keys) });
/** Actions that log their id once, and end at once. */
export const pass = (id, keys = {}) => ({ id, kind: "action", update: `log('${id}')`, ...keys });
export const flop = (id, keys = {}) => pass(id, { update: `log('${id}'); fail()`, ...keys });
/** An action that runs until `finishWhen` holds, and logs its id each tick too. */
export const busy = (id, finishWhen = "false") => action(id, { update: `log('${id}')`, finishWhen });

const BLACKBOARD = Object.fromEntries([
  ...["a", "b", "c", "d"].map((name) => [name, { type: "boolean" }]),
  ...["n", "m"].map((name) => [name, { type: "number" }]),
]);

const HOST = {
  ask: { params: { label: "string", answer: "boolean" }, returns: "boolean" },
  rate: { params: { label: "string", answer: "number" }, returns: "number" },
  boom: { returns: "boolean" },
  work: { params: { label: "string" }, returns: "task" },
};

/**
 * The game's side. `ask` and `rate` log `?label` and give back their second argument, `boom` throws, and the task
 * `work` runs until `results` has an entry for its label.
 */
function gameFor(log, results) {
  const echo = (_context, label, answer) => {
    log.push(`?${label}`);
    return answer;
  };
  const boom = () => {
    throw new Error("boom");
  };
  const work = (label, phase) => {
    log.push(`${phase}:${label}`);
    if (results[label] === `throw in ${phase}`) boom();
  };
  return {
    ask: echo,
    rate: echo,
    boom,
    work: {
      start: (_context, label) => work(label, "start"),
      update(_context, label) {
        work(label, "poll");
        return results[label] === "success" || results[label] === "failure" ? results[label] : "running";
      },
      cancel: (_context, label) => work(label, "cancel"),
    },
  };
}

/** A graph of the top-level `keys`, with the booleans a to d, the numbers n and m, and the game's functions. */
export function graph(root, keys = {}) {
  return {
    statewood: 1,
    ...keys,
    blackboard: { ...BLACKBOARD, ...keys.blackboard },
    host: { ...HOST, ...keys.host },
    root,
  };
}

/** Spawns an agent. `tick` and `send` each run a tick, of one second unless `dt` is set, and return what it logged. */
export function launch(source, { spawn, host, ...options } = {}) {
  const log = [];
  const results = {};
  const errors = [];
  const loaded = load(source, {
    host: { ...gameFor(log, results), ...host },
    onLog: (text) => log.push(text),
    onError(error) {
      errors.push(error);
      log.push("!");
    },
    ...options,
  });
  const agent = loaded.spawn({ seed: 1, ...spawn });
  const drain = () => log.splice(0).join(" ");
  const run = {
    loaded,
    agent,
    results,
    errors,
    drain,
    dt: 1,
    spawned: drain(),
    tick(values = {}) {
      Object.assign(agent.blackboard, values);
      agent.tick(run.dt);
      return drain();
    },
    ticks: (count, values) => Array.from({ length: count }, (_, index) => run.tick(index === 0 ? values : {})),
    send(events, values) {
      for (const event of events.split(" ")) agent.send(event);
      return run.tick(values);
    },
  };
  return run;
}

/** Spawns a graph whose root has these parts. */
export const start = (...parts) => startWith({}, ...parts);
export const startWith = (keys, ...parts) => launch(graph(state("Root", ...parts), keys));

/** Runs a tree in the state T, which logs `success` or `failure` and starts again when the tree ends. */
export function startTree(tree, keys = {}) {
  const again = (result) => ({ on: result, to: "T", do: `log('${result}')` });
  const transitions = [again("success"), again("failure"), { event: "restart", to: "T" }];
  return startWith(keys, { id: "T", tree, transitions });
}
