// Random nestings of the built-in nodes, beside a direct statement of what each means, SKIPPED and halting included.
import { expect, test } from "vitest";
import { load } from "../../runtime/load.ts";
import { Dice } from "../../runtime/testing/dice.ts";
import { asOneGraph, importWith } from "../convert/run.ts";
import { importBtcpp } from "./import.ts";

type Status = "running" | "success" | "failure" | "skipped";
interface World {
  x: number;
  n: number;
  seen: string[];
  answers: Status[];
}
interface Model {
  xml: string;
  tick(): Status;
  halt(): void;
}
/** `tick` gets a function that ticks a child, and a memory that is new at each start. */
type Rule = [
  tag: string,
  children: number,
  tick: (child: (at: number) => Status, memory: Status[], haltOthers: (at: number) => void) => Status,
];

function rules(world: World, dice: Dice): Rule[] {
  const inTurn =
    (goesOn: Status, isReactive: boolean): Rule[2] =>
    (child, memory, haltOthers) => {
      for (const at of [0, 1]) {
        if (isReactive || !memory[at] || memory[at] === "running") memory[at] = child(at);
        if (memory[at] === "running") haltOthers(at);
        if (memory[at] !== goesOn && memory[at] !== "skipped") return memory[at]!;
      }
      return memory.includes(goesOn) ? goesOn : "skipped";
    };
  const turning =
    (success: Status, failure: Status): Rule[2] =>
    (child) => {
      const status = child(0);
      return status === "success" ? success : status === "failure" ? failure : status;
    };
  const branch =
    (isReactive: boolean): Rule[2] =>
    (child, memory, haltOthers) => {
      if (isReactive || !memory[0] || memory[0] === "running") memory[0] = child(0);
      const at = { running: 0, success: 1, failure: 2, skipped: 0 }[memory[0]];
      haltOthers(at);
      return at === 0 ? memory[0] : child(at);
    };
  const [need, most] = [dice.between(1, 3), dice.between(1, 3)];
  const parallel: Rule[2] = (child, memory) => {
    const count = (status: Status) => memory.filter((each) => each === status).length;
    for (const at of [0, 1, 2]) {
      if (!memory[at] || memory[at] === "running") memory[at] = child(at);
      if (count("success") >= need) return "success";
      if (count("failure") >= most || 3 - count("failure") < need) return "failure";
    }
    return "running";
  };
  let resume = 0;
  const withMemory: Rule[2] = (child) => {
    for (; resume < 2; resume++) {
      const status = child(resume);
      if (status === "running" || status === "failure") return status;
    }
    resume = 0;
    return "success";
  };
  return [
    ["Sequence", 2, inTurn("success", false)],
    ["Fallback", 2, inTurn("failure", false)],
    ["ReactiveSequence", 2, inTurn("success", true)],
    ["ReactiveFallback", 2, inTurn("failure", true)],
    ["Inverter", 1, turning("failure", "success")],
    ["ForceSuccess", 1, turning("success", "success")],
    ["ForceFailure", 1, turning("failure", "failure")],
    ["KeepRunningUntilFailure", 1, (child) => (child(0) === "failure" ? "failure" : "running")],
    ["IfThenElse", 3, branch(false)],
    ["WhileDoElse", 3, branch(true)],
    [`Parallel success_count="${need}" failure_count="${most}"`, 3, parallel],
    ["SequenceWithMemory", 2, withMemory],
    [
      'Switch2 variable="{x}" case_1="0" case_2="1"',
      3,
      (child, _, haltOthers) => {
        haltOthers(Math.min(world.x, 2));
        return child(Math.min(world.x, 2));
      },
    ],
  ];
}

function grow(world: World, dice: Dice, depth: number): Model {
  const id = world.answers.length;
  const isLeaf = depth === 0 || dice.between(0, 4) === 0;
  const isTask = isLeaf && dice.between(0, 1) === 0;
  const ask = (): Status => {
    world.seen.push(`L${id}`);
    return !isTask && world.answers[id] === "running" ? "failure" : world.answers[id]!;
  };
  if (isLeaf) world.answers.push("running");
  const [tag, count, rule]: Rule = isLeaf
    ? [`${isTask ? "Action" : "Condition"} ID="L${id}"`, 0, ask]
    : dice.pick(rules(world, dice));
  const children = Array.from({ length: count }, () => grow(world, dice, depth - 1));
  const settings = [
    '_failureIf="x == 0"',
    '_successIf="x == 1"',
    '_skipIf="x == 2"',
    '_while="x != 3"',
    '_onSuccess="n += 1"',
    '_post="n += 100"',
    '_onHalted="n += 10000"',
  ].filter(() => dice.between(0, 11) === 0);
  const has = (key: string) => settings.some((setting) => setting.startsWith(key));
  let memory: Status[] | undefined;

  function haltOthers(spared: number) {
    for (const child of children) if (child !== children[spared]) child.halt();
  }
  function halt() {
    if (!memory) return;
    memory = undefined;
    haltOthers(-1);
    if (isTask) world.seen.push(`~L${id}`);
    if (has("_onHalted")) world.n += 10000;
  }
  function forced(): Status | undefined {
    const key = ["_failureIf", "_successIf", "_skipIf", "_while"][world.x]!;
    if (!has(key) || (memory && key !== "_while")) return undefined;
    halt();
    return (["failure", "success", "skipped", "skipped"] as const)[world.x];
  }
  function tick(): Status {
    let status = forced();
    memory ??= [];
    status ??= rule((at) => children[at]!.tick(), memory, haltOthers);
    if (status === "running") return status;
    memory = undefined;
    haltOthers(-1);
    if (status === "success" && has("_onSuccess")) world.n += 1;
    if (status !== "skipped" && has("_post")) world.n += 100;
    return status;
  }
  const xml = `<${tag} ${settings.join(" ")}>${children.map((child) => child.xml).join("")}</${tag.split(" ")[0]}>`;
  return { xml, tick, halt };
}

test("a tree that imports without a warning does the same in every tick", () => {
  let compared = 0;
  for (let seed = 0; seed < 700; seed++) {
    const dice = new Dice(seed);
    const world: World = { x: 0, n: 0, seen: [], answers: [] };
    const model = grow(world, dice, dice.between(1, 3));
    const { graph, linked, problems } = importWith(
      importBtcpp,
      `<root BTCPP_format="4"><BehaviorTree><KeepRunningUntilFailure><ForceSuccess><Sequence>
        <SubTree ID="Sub" _autoremap="true"/><Script code="n += 0 * x"/>
      </Sequence></ForceSuccess></KeepRunningUntilFailure></BehaviorTree>
      <BehaviorTree ID="Sub">${model.xml}</BehaviorTree></root>`,
    );
    expect(graph, model.xml).toBeDefined();
    // The model does not pause between children, and the order within a tick is not compared.
    if (problems.some(({ code }) => code !== "bt-async" && code !== "bt-halt-order")) continue;
    compared++;
    const seen: string[] = [];
    const host = world.answers.map((_, id) => {
      const name = `L${id}`;
      const update = () => seen.push(name) && world.answers[id];
      const task = { update, cancel: () => seen.push(`~${name}`) };
      return [name, model.xml.includes(`Action ID="${name}"`) ? task : () => update() === "success"];
    });
    const agent = load(asOneGraph(graph!, linked), { host: Object.fromEntries(host), interpret: true }).spawn();
    for (let tick = 0; tick < 15; tick++) {
      world.answers = world.answers.map(() => dice.pick<Status>(["running", "success", "failure"]));
      agent.blackboard.x = world.x = dice.between(0, 3);
      model.tick();
      agent.tick(0.1);
      const [ours, theirs] = [seen, world.seen].map((names) => names.splice(0).sort());
      expect([ours, agent.blackboard.n], `seed ${seed}, tick ${tick}: ${model.xml}`).toEqual([theirs, world.n]);
    }
  }
  expect(compared).toBeGreaterThan(300);
});
