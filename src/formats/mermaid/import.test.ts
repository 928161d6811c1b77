import { readFileSync } from "node:fs";
import { parseState } from "@mermaid-js/diagram-state/language";
import { expect, test } from "vitest";
import { findNode, nodeIds } from "../../compiler/graph/nodes.ts";
import { load } from "../../runtime/load.ts";
import { importWith } from "../convert/run.ts";
import { fuzz } from "../convert/testing/fuzz.ts";
import { testSamples } from "../convert/testing/samples.ts";
import { importFile } from "../registry.ts";
import { importMermaid } from "./import.ts";

const diagram = (lines) => `stateDiagram-v2\n${lines.replaceAll(" | ", "\n")}\n`;
const read = (lines) => importWith(importMermaid, diagram(lines));
const said = ({ problems }) => problems.map(({ code, place }) => `${code.replace("mermaid-", "")} ${place.line}`);

/** The leaves at the start and after each step, which is an event or values for the blackboard. */
function play(lines, ...steps) {
  const agent = load(read(lines).graph).spawn();
  const now = () => agent.leaves.join(" + ") || agent.status;
  const after = (step) => {
    if (typeof step === "string") agent.send(step);
    else Object.assign(agent.blackboard, step);
    agent.tick(0.1);
    return now();
  };
  return [now(), ...steps.map(after)];
}

const NESTED =
  "[*] --> Hunt | state Hunt { | [*] --> Track | Track --> [*] : found it | } | Hunt --> Eat | Eat --> [*] : full";
const REGIONS =
  "[*] --> On | state On { | [*] --> Walk | Walk --> Run : go | -- | [*] --> Mute | Mute --> Shout : go | -- | Glow | } | On --> Off : stop";
const CHOICE =
  "state c <<choice>> | [*] --> Look | Look --> c : decide | c --> Rest : else | c --> Flee : [hp < 3 and !brave] | c --> Fight : enemy is near?";
const FORK =
  "state f <<fork>> | state j <<join>> | [*] --> Idle | Idle --> f : go | f --> Aim | f --> Load | Load --> Cock : loaded | Cock --> Load : jam | Aim --> j : aimed | Cock --> j : cocked | Aim --> Idle : lost | j --> Fire";

test("labels are events, a parent's bare arrow follows its end, and the outer end ends the agent", () => {
  expect(play(NESTED, "full", "found it", "full")).toEqual(["Track", "Track", "Eat", "success"]);
});

test("an arrow without a label waits to be fired by hand", () => {
  expect(play(NESTED, {}, "Hunt->Eat")).toEqual(["Track", "Track", "Eat"]);
});

test("a parent at its end waits for a labelled arrow", () => {
  expect(play(NESTED.replace("--> Eat", "--> Eat : go"), "found it", {}, "go").slice(1)).toEqual([
    "Hunt end",
    "Hunt end",
    "Eat",
  ]);
});

test("regions run together", () => {
  expect(play(REGIONS, "go", "stop")).toEqual(["Walk + Mute + Glow", "Run + Shout + Glow", "Off"]);
});

test("after a choice, labels are conditions, and else comes last", () => {
  expect(play(CHOICE, "decide").at(-1)).toBe("Flee");
  expect(play(CHOICE, { hp: 5 }, "decide").at(-1)).toBe("Rest");
  expect(play(CHOICE, { brave: true, enemy_is_near: true }, "decide").at(-1)).toBe("Fight");
  expect(said(read(CHOICE))).toEqual(["free-condition 7"]);
});

test("each choice has its own yes and no, even when it is marked late", () => {
  const lines =
    "[*] --> armed | armed --> angry : yes | angry --> Hit : Yes | angry --> Warn : No | state armed <<choice>> | state angry <<choice>>";
  expect(play(lines, { armed: true })).toEqual(["armed", "Warn"]);
});

test("choices in a ring take a tick each", () => {
  expect(play("state a <<choice>> | state b <<choice>> | [*] --> a | a --> b | b --> a", {}, {})).toEqual([
    "a",
    "b",
    "a",
  ]);
});

test("a fork's plain siblings become regions, and the join waits for all", () => {
  expect(play(FORK, "go", "aimed", "loaded", "jam", "loaded", "cocked").slice(1)).toEqual([
    ...["Aim + Load", "j waits 1 + Load", "j waits 1 + Cock", "j waits 1 + Load", "j waits 1 + Cock", "Fire"],
  ]);
  expect(play(FORK, "go", "lost").at(-1)).toBe("Idle");
  expect(read(FORK).problems).toEqual([]);
});

test("forks nest, and enter regions that are drawn", () => {
  const nested =
    "state f <<fork>> | state g <<fork>> | state k <<join>> | state j <<join>> | [*] --> f | f --> A | f --> g | g --> B | g --> C | B --> k : b | C --> k : c | k --> j | A --> j : a | j --> Z";
  expect(play(nested, "b", "c", "a")).toEqual([
    "A + B + C",
    "A + k waits 1 + C",
    expect.stringMatching(/^A \+ j waits/),
    "Z",
  ]);
  expect(
    play(`${REGIONS} | state f <<fork>> | Off --> f : rush | f --> Run | f --> Shout`, "stop", "rush").at(-1),
  ).toBe("Run + Shout + Glow");
});

test("descriptions, notes and the title are kept as text", () => {
  const text = `\n---\ntitle: Wolf\n---\n${diagram('state "Say #quot;hi#quot;<br>now" as A | A : <b>more</b> | note left of A | one | two | end note | A --> A : x %% why')}`;
  const { graph } = importWith(importMermaid, text);
  expect(graph.name).toBe("Wolf");
  expect(findNode(graph, "A")).toEqual({
    id: "A",
    label: 'Say "hi"\nnow',
    note: "<b>more</b>\none\ntwo",
    transitions: [{ to: "A", event: "x" }],
  });
});

test.each([
  ["A --> B : x", ["no-start 2"]],
  ["[*] --> A : go | [*] --> B", ["label-left-out 2", "extra-start 3"]],
  ["[*] --> A | A --> B : x | A --> C : x | B --> C | C --> A", ["repeated 4", "unlabelled 5"]],
  ["[*] --> A | A --> B : door | B --> A : door.open", ["wide-event 3"]],
  ["[*] --> A | A --> B : turn direction LR | state Lone", ["not-drawn 3", "not-drawn 4"]],
  ["[*] --> A | A --> B : x;y | classDef hot fill:red", ["styles 4"]],
  ["[*] --> A | state j <<join>> | A --> j : x | B --> j : y", ["plain-join 3"]],
  ["state f <<fork>> | [*] --> f | f --> A | f --> [*]", ["tangled-fork 2"]],
  ["[*] --> A | A --> B : go [ready] / jump()", ["effect 3"]],
  ["[*] --> A | A --> B : distance(a, b) < 3", ["free-condition 3"]],
  ["[*] --> A | * --> C : go", ["stray 3"]],
  ["[*] --> A | A -->", ["syntax 3"]],
  ["state A { | [*] --> B", ["syntax 2"]],
  ["%% nothing", ["no-states 1"]],
])("%s is reported", (lines, expected) => {
  expect(said(read(lines))).toEqual(expected);
});

test("a Markdown page gives the diagram asked for, with the page's lines", async () => {
  const page = `# Wolf\n\n\`\`\`mermaid\n${diagram("[*] --> A")}\`\`\`\nand\n~~~mermaid\n${diagram("B --> C : x")}~~~\nThe end.`;
  const result = await importFile(page, { main: "2" });
  expect([result.graph.root.initial, result.main.options, said(result)]).toEqual([
    "B",
    ["1", "2"],
    ["several 8", "no-start 10"],
  ]);
});

test("nesting past the limit is refused", () => {
  expect(read(Array.from({ length: 3000 }, (_, n) => `state S${n} {`).join(" | ")).graph).toBeUndefined();
});

test("damaged diagrams give graphs or messages", () =>
  fuzz(importMermaid, [NESTED, REGIONS, CHOICE, FORK].map(diagram), 1500));

testSamples("mermaid", /\.mmd$/, async (path) => {
  const { graph, format } = await importFile(readFileSync(path));
  const drawn = parseState(readFileSync(path, "utf8")).model.states.filter(
    ({ kind }) => kind !== "start" && kind !== "end",
  );
  expect(format).toBe("mermaid");
  expect([...nodeIds(graph.root)]).toEqual(expect.arrayContaining(drawn.map(({ id }) => id)));
  const agent = load(graph).spawn();
  agent.tick(0.1);
  expect(agent.leaves).not.toEqual([]);
});

test("no-break spaces are spaces", () => {
  const text = diagram("[*] --> A | note left of A : all is well");
  expect(importWith(importMermaid, text.replaceAll(" ", "\u00a0"))).toEqual(importWith(importMermaid, text));
});

test("a page that ends inside its diagram is refused, unless a whole diagram is the one chosen", async () => {
  const cut = "```mermaid\nstateDiagram-v2\n[*] --> Idle\nIdle --> Cha";
  const refused = await importFile(`# Guard\n${cut}`);
  expect([refused.graph, said(refused)]).toEqual([undefined, ["cut-off 5"]]);
  const two = `${cut}se : see\n\`\`\`\n${cut}`;
  expect(said(await importFile(two))).toEqual(["several 1"]);
  expect(said(await importFile(two, { main: "2" }))).toEqual(["cut-off 9"]);
});

test("a wiki's fence of colons holds a diagram, and other blocks of colons do not hide one", async () => {
  const body = diagram("[*] --> Idle");
  for (const page of [`# Guard\n::: mermaid\n${body}:::\nMore text`, `:::note\n~~~mermaid\n${body}~~~\n:::`]) {
    const { graph, problems } = await importFile(page);
    expect([graph.root.children, problems]).toEqual([[{ id: "Idle" }], []]);
  }
});

test.each([
  ["hp <= 0", { when: "hp <= 0" }, { hp: "number" }],
  ['"energy = 0"', { when: "energy == 0" }, { energy: "number" }],
  ["3 < player distance ≤ reach * (2 + 1)", { when: "3 < player_distance && player_distance <= reach * (2 + 1)" }],
  [
    "血量＜30% 且 看见敌人",
    { when: "血量 < 30 && 看见敌人", note: "血量＜30% 且 看见敌人" },
    { 血量: "number", 看见敌人: "boolean" },
  ],
  ["if mood == Angry OR !(hp > 2)", { when: "mood == 'Angry' || !(hp > 2)" }, { mood: "string", hp: "number" }],
  ["hp &lt; 5", { when: "hp < 5" }],
  ["stateTime > 2", { when: "stateTime > 2" }, {}],
  ["hit [armed]", { event: "hit", when: "armed" }, { armed: "boolean" }],
  ["[canSee()] for 2 s", { when: "canSee()", for: 2 }, {}],
  ["after(500ms)", { after: 0.5 }],
  ["3秒后", { after: 3 }],
  ...["sees player!", "A->B", "slot[0]", "look for 2 s", "yes/no", "a; b"].map((event) => [event, { event }, {}]),
  ...['"prey near"', "“prey near”", "'prey near'", "「prey near」"].map((label) => [label, { event: "prey near" }]),
])("the label %s", (label, keys, types?) => {
  const { graph, problems } = read(`[*] --> A | A --> B : ${label}`);
  expect([findNode(graph, "A").transitions, problems]).toEqual([[{ to: "B", ...keys }], []]);
  const declared = Object.entries(graph.blackboard ?? {}).map(([name, { type }]) => [name, type]);
  if (types) expect(Object.fromEntries(declared)).toEqual(types);
});

test.each([
  "[*] --> A; | A --> B : go; | B --> A : back;",
  "[*] --> A; A --> B : go; B --> A : back",
  "[*]—>A | A –> B : go | B → A : back",
  "【*】 --》 A | A ——＞ B：go | B\u3000-->\u3000A ： back；",
  "[*] -> A | A -->|go| B | B -- back --> A",
  '[*] ==> "A" | A ---> B : go %% why; not | B --> A : back',
])("%s reads as a clean diagram does", (lines) => {
  expect(read(lines)).toEqual(read("[*] --> A | A --> B : go | B --> A : back"));
});

test("a name may have spaces, and a description a semicolon or a full-width colon", () => {
  const { graph } = read("[*] --> Look around | Look around --> 追击 : go | 追击：跑; 快跑 | 追击 --> [*]");
  expect(graph.root.children.map(({ id, label }) => label ?? id)).toEqual(["Look around", "跑; 快跑", "End"]);
});

test("a parent with no start of its own starts where an outer start points, as its warning says", () => {
  const lines = "state Lamp { | On | Off | } | [*] --> Off | Lamp --> Broken : hit | Broken --> Lamp : mend";
  expect(play(lines, "hit", "mend")).toEqual(["Off", "Broken", "Off"]);
  expect(read(lines).problems.map(({ values }) => values.name)).toEqual(["Off"]);
});

test("[else] on a plain state holds when no other guard for its event does", () => {
  const onEvent = "[*] --> A | A --> B : hit [else] | A --> C : hit [hp > 3] | A --> D : go [far]";
  expect(play(onEvent, { far: true }, "hit")).toEqual(["A", "A", "B"]);
  expect(play(onEvent, { hp: 4 }, "hit")).toEqual(["A", "A", "C"]);
  const polled = "[*] --> A | A --> B : 【否则】 | A --> C : [hp > 3]";
  expect([play(polled, {})[1], play(polled, { hp: 4 })[1], read(polled).problems]).toEqual(["B", "C", []]);
});

test.each(["after 2 min", "after 2 minutes", "2分钟后", "120秒钟后"])("%s is a time", (label) => {
  expect(findNode(read(`[*] --> A | A --> B : ${label}`).graph, "A").transitions).toEqual([{ to: "B", after: 120 }]);
});

test.each([
  ["A <--> B : go", "A B A"],
  ["A<->B: go", "A B A"],
  ["A ↔ B：go", "A B A"],
  ["B <-- A : go", "A B B"],
  ["B ← A : go", "A B B"],
  ["A ..> B : go", "A B B"],
  ["A --> B : go | B & C --> D : go", "A B D"],
  ["A --> B : go | B, C --> D : go", "A B D"],
])("%s is read as it is meant", (lines, states) => {
  expect(said(read(`[*] --> A | ${lines}`))).toEqual([]);
  expect(play(`[*] --> A | ${lines}`, "go", "go").join(" ")).toBe(states);
});

test("an effect that assigns does not make its event a condition", () => {
  const lines = "[*] --> A | A --> B : hit / hp -= 1";
  expect([play(lines, "hit"), said(read(lines))]).toEqual([["A", "B"], ["effect 3"]]);
});

test.each(["A[Idle] --> B : go", "A --> P[H] : go"])("the state that brackets make is reported in %s", (line) => {
  expect(said(read(`[*] --> A | ${line}`))).toEqual(["brackets 3"]);
});
