import { describe, expect, test } from "vitest";
import { graph, launch, on, start, startWith, state, to } from "./testing/rig.ts";

const hears = (event, word) => ({ listen: [{ event, do: `log(${word})` }] });
const PAYLOAD = { events: { hit: { payload: { damage: "number", kind: "string" } } } };

describe("events", () => {
  test.each([
    ["hit", "hit hit.fire hit.fire.big"],
    ["hit.fire", "hit.fire hit.fire.big"],
    [["hit.fire", "hitch", "hit.fire.big"], "hit.fire hit.fire.big hitch"],
    ["*", "hit hit.fire hit.fire.big hitch constructor"],
    ["constructor", "constructor"],
  ])("%j matches %s", (pattern, heard) => {
    const sent = "hit hit.fire hit.fire.big hitch constructor";
    expect(start(hears(pattern, "event.name")).send(sent)).toBe(heard);
    expect(start(on(pattern, undefined, { do: "log(event.name)" })).send(sent)).toBe(heard);
  });

  test("each gets its listeners in document order, a step and a settle before the next", () => {
    const a = state("A", hears("*", "'A'"), on("e", "B", { when: "n == 1" }));
    const b = state("B", to("C", { on: "immediate" }));
    const run = start({ listen: [{ event: "*", do: "n++; log(n)" }] }, a, b, state("C", hears("*", "'C'")));
    expect(run.send("e f")).toBe("1 A -A +B -B +C 2 C");
  });

  test("a settle follows even if the step took nothing", () => {
    const a = state(
      "A",
      { listen: [{ event: "e", do: "a = true" }], update: "log('update')" },
      to("B", { on: "immediate", when: "a" }),
    );
    expect(start(a, state("B")).send("e")).toBe("-A +B");
  });

  test("one that nothing takes is dropped", () => {
    const run = start(state("A", to("B")), state("B", on("e", "A")));
    expect([run.send("e"), run.tick()]).toEqual(["-A +B", ""]);
  });

  test("one that the game sends during a tick waits for the next", () => {
    const root = state("Root", { sense: "if (tick == 1) { post() }" }, hears("e", "tick"));
    const run = launch(graph(root, { host: { post: {} } }), { host: { post: () => run.agent.send("e") } });
    expect(run.ticks(3)).toEqual(["", "2", ""]);
  });

  test("the payload is there for guards, exit, do and enter, and gone by the settle", () => {
    const see = "log(event.damage)";
    const b = state(
      "B",
      { canEnter: "event.damage == 2", enter: see },
      to("C", { on: "immediate", do: `${see}; log(event.name == '')` }),
    );
    const run = startWith(
      PAYLOAD,
      state("A", { exit: see, canExit: "event.kind == ''" }, on("hit", "B", { do: see })),
      b,
      state("C", { update: see }),
    );
    run.agent.send("hit", { damage: 2 });
    expect(run.tick()).toBe("-A 2 2 +B 2 -B 0 true +C 0");
  });

  test("a payload is as it was when sent, and belongs to its own event", () => {
    const run = startWith(PAYLOAD, hears("hit", "event.damage"));
    const payload = { damage: 1 };
    run.agent.send("hit", payload);
    payload.damage = 2;
    run.agent.send("hit.fire", payload);
    expect(run.send("hit")).toBe("1 2 0");
  });
});

describe("buffers", () => {
  const buffered = (buffer = 2) =>
    startWith(
      { events: { jump: { buffer, payload: { height: "number" } } } },
      hears("jump", "'heard'"),
      on("*", undefined, { when: "a", do: "log(event.name, event.height)" }),
    );

  test("an event is offered again, not to listeners, in ticks that start within the buffer of its first", () => {
    const run = buffered();
    run.agent.send("jump", { height: 3 });
    expect([...run.ticks(2), ...run.ticks(2, { a: true })]).toEqual(["heard", "", "jump 3", ""]);
    expect([run.send("jump", { a: false }), ...run.ticks(2), run.tick({ a: true })]).toEqual(["heard", "", "", ""]);
  });

  test("it is older than what is sent later, and is offered once a tick", () => {
    const run = buffered();
    run.send("jump jump");
    expect(run.send("other", { a: true })).toBe("jump 0 jump 0 other 0");
    const once = startWith({ events: { e: { buffer: 5 } } }, state("A", on("f", "B")), state("B", on("e", "A")));
    expect([once.send("e f"), once.tick()]).toEqual(["-A +B", "-B +A"]);
  });

  test("its length is evaluated once, when it is first refused", () => {
    const run = buffered("rate('buffer', 3)");
    expect([run.send("jump"), ...run.ticks(2)]).toEqual(["heard ?buffer", "", ""]);
  });

  test("a declaration covers its exact name only", () => {
    const run = buffered();
    expect([run.send("jump.high"), run.tick({ a: true })]).toEqual(["heard", ""]);
  });

  test("a raised event is never buffered", () => {
    const run = startWith(
      { events: { e: { buffer: 9 } } },
      { enter: "raise('e')" },
      on("e", undefined, { when: "a", do: "log('e')" }),
    );
    expect(run.tick({ a: true })).toBe("");
  });
});

describe("settling", () => {
  test("immediate transitions come before each raised event, the oldest first", () => {
    const a = state("A", { enter: "raise('e'); raise('f')" }, to("B", { on: "immediate" }));
    const c = state("C", { enter: "raise('g')" }, to("D", { on: "immediate" }));
    const run = start(hears("*", "event.name"), a, state("B", on("e", "C")), c, state("D"));
    expect(run.spawned).toBe("+Root +A -A +B e -B +C -C +D f g");
  });

  test("raised events come before the next that was sent", () => {
    expect(start(hears("*", "event.name"), on("e", undefined, { do: "raise('r')" })).send("e f")).toBe("e r f");
  });

  test("raise gives the payload in declared order, evaluated there and then", () => {
    const run = startWith(
      PAYLOAD,
      { update: "raise('hit', n, 'fire'); n++; raise('hit', n)" },
      hears("hit", "event.damage, event.kind == ''"),
    );
    expect(run.tick()).toBe("0 false 1 true");
  });

  const counting = (steps) =>
    start({ id: "A", transitions: [{ on: "immediate", to: "A", when: `a && n < ${steps}`, do: "n++" }] });

  test("1,000 steps are allowed in each settle, and no more", () => {
    const fine = counting(1000);
    expect([fine.tick({ a: true }), fine.agent.blackboard.n, fine.tick({ n: 0 })]).toEqual(["", 1000, ""]);
    expect(counting(1002).tick({ a: true })).toBe("!");
  });

  test("an endless loop names its states, drops what was raised, and leaves a valid configuration", () => {
    const spin = (id, other) => ({ id, transitions: [{ on: "immediate", to: other, when: "a", do: "raise('e')" }] });
    const run = start(hears("e", "'e'"), spin("Lead", "Ping"), spin("Ping", "Pong"), spin("Pong", "Ping"));
    run.tick({ a: true });
    expect(run.errors[0].message).toMatch(/Ping.*Pong|Pong.*Ping/);
    expect(run.errors[0].problem.values.names).not.toContain("Lead");
    expect([run.tick({ a: false }), run.agent.leaves.length]).toEqual(["", 1]);
  });

  test("a listener that raises its own event is an endless loop too", () => {
    const run = start({ listen: [{ event: "e", do: "raise('e')" }] });
    expect([run.send("e"), run.tick()]).toEqual(["!", ""]);
  });
});
