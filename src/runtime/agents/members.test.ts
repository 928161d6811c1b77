import { expect, test } from "vitest";
import { load, swap } from "../index.ts";
import { Dice } from "../testing/dice.ts";

function walker(pace) {
  return {
    statewood: 1,
    blackboard: { far: { type: "number" }, tag: { type: "string" }, friend: { type: "ref" } },
    host: { act: {}, walk: { params: { to: "string" }, returns: "task" } },
    root: {
      id: "Root",
      update: `far += ${pace} * dt; act()`,
      listen: [{ event: "*", do: "tag = event.name" }],
      children: [
        { id: "Rest", transitions: [{ to: "Walk", after: "random()" }] },
        { id: "Walk", task: "walk(tag)", transitions: [{ to: "Rest", event: "halt" }] },
      ],
    },
  };
}

/** A list of agents on their own, which is all that a group should amount to. */
function plainList(graph) {
  let agents = [];
  let current = graph;
  return {
    spawn: (options) => agents[agents.push(current.spawn(options)) - 1],
    remove(agent) {
      agents = agents.filter((each) => each !== agent);
      agent.stop();
    },
    tick(dt) {
      for (const agent of [...agents]) if (agents.includes(agent)) agent.tick(dt);
    },
    swapTo(next) {
      current = next;
      for (const agent of agents) swap(agent, next);
    },
    [Symbol.iterator]: () => [...agents].values(),
  };
}

function realGroup(graph) {
  const group = graph.group();
  return Object.assign(group, { swapTo: (next) => swap(group, next) });
}

function churn(seed, crowdOf, interpret, size) {
  const dice = new Dice(seed);
  const journal = [];
  const everyone = [];
  const spawn = () => {
    const owner = everyone.length;
    everyone.push(undefined);
    everyone[owner] = crowd.spawn({ owner, seed: owner, blackboard: { tag: `n${owner}`, friend: owner } });
  };
  const anyone = () => everyone[dice.between(0, everyone.length - 1)];
  const deeds = [
    spawn,
    spawn,
    () => crowd.remove(anyone()),
    () => crowd.remove(anyone()),
    () => anyone().send(dice.pick(["halt", "halt.now", "wave"])),
    () => anyone().pause(),
    () => anyone().resume(),
    () => anyone().trace(() => {}),
    () => swap(anyone(), dice.pick(graphs)),
  ];
  const host = {
    act: () => dice.chance(3 / size) && dice.pick(deeds)(),
    walk: {
      update: (ctx, to) => (ctx.taskTime > 0.3 ? "success" : void journal.push(`${ctx.owner} to ${to}`)),
      cancel: (ctx) => journal.push(`${ctx.owner} halts`),
    },
  };
  const graphs = [1, 2].map((pace) => load(walker(pace), { host, interpret }));
  const crowd = crowdOf(graphs[0]);
  for (let count = 0; count < size; count++) spawn();
  for (let turn = 0; turn < 40; turn++) {
    const deed = dice.pick(deeds);
    for (let count = dice.between(0, size >> 1); count > 0; count--) deed();
    if (dice.chance(0.05)) crowd.swapTo(dice.pick(graphs));
    crowd.tick(0.1);
    journal.push([...crowd].map(({ owner }) => owner).join());
  }
  return JSON.stringify([journal, everyone.map((agent) => agent.snapshot())], undefined, 1);
}

test("however members come, go and change, a group does what a list of lone agents would", () => {
  for (let seed = 0; seed < 60; seed++) {
    const expected = churn(seed, plainList, true, 12);
    expect(churn(seed, realGroup, seed % 3 === 0, 12), `seed ${seed}`).toBe(expected);
  }
});

test("so does a group that is large enough for code of its own", () => {
  expect(churn(1, realGroup, false, 1100) === churn(1, plainList, true, 1100)).toBe(true);
}, 60_000);

test("a new owner reaches host functions and running tasks", () => {
  const seen = [];
  const note = (ctx) => void seen.push(ctx.owner);
  const agent = load(walker(1), { host: { act: note, walk: { update: note } } }).spawn({ owner: "a", start: "Walk" });
  agent.tick(1);
  agent.owner = "b";
  agent.tick(1);
  expect(seen).toEqual(["a", "a", "b", "b"]);
});

test("events keep their order, and survive a snapshot and a swap, with one waiting or many", () => {
  const graph = { statewood: 1, root: { id: "Root", listen: [{ event: "*", do: "log(event.name)" }] } };
  for (const names of [["a"], ["a", "b", "a"], Array.from({ length: 1100 }, (_, at) => `e${at}`)]) {
    const heard = [];
    const [first, second] = [0, 1].map(() => load(graph, { onLog: (text) => heard.push(text) }));
    second.spawn().send("other");
    const agent = first.spawn();
    const sendAll = () => names.forEach((name) => void agent.send(name));
    sendAll();
    swap(agent, second);
    agent.tick(1);
    sendAll();
    first.restore(agent.snapshot()).tick(1);
    agent.tick(1);
    for (const name of names) {
      agent.send(name);
      agent.tick(1);
    }
    expect(heard).toEqual([...names, ...names, ...names, ...names]);
  }
});
