import { expect, test } from "vitest";
import { load } from "../../runtime/load.ts";
import { importWith } from "../convert/run.ts";
import { fuzz } from "../convert/testing/fuzz.ts";
import { importScxml } from "./import.ts";

const chart = (body) => `<scxml xmlns="http://www.w3.org/2005/07/scxml" version="1.0">\n${body}\n</scxml>`;
const say = (text) => `<log expr="'${text}'"/>`;
const ECHO = '<transition event="*"><log expr="_event.name"/></transition>';

/** A number is a tick of that many seconds; anything else is sent. */
function run(body, inputs) {
  const { graph, problems } = importWith(importScxml, chart(body));
  const log = [];
  const agent = load(graph, { onLog: (line) => log.push(line) }).spawn();
  for (const input of inputs) {
    if (typeof input !== "number") agent.send(...[input].flat());
    agent.tick(typeof input === "number" ? input : 0);
  }
  return [
    log.join(", "),
    agent.leaves.join(" ") || agent.status,
    ...problems.map(({ code, place }) => `${code} ${place.line}`),
  ];
}

const CASES = [
  [
    "sent events wait for raised ones, and then come by time and in turn",
    `<state id="a"><onentry><send event="late" delay="2s"/><send event="soon" delay="500ms"/>
      <send event="never" id="n" delay="1s"/><send event="x"/><send event="y"/><raise event="r"/>
      <cancel sendid="n"/></onentry>
      <transition event="x"><raise event="fromX"/></transition>${ECHO}</state>`,
    [3],
    ["r, fromX, y, soon, late", "a"],
  ],
  [
    "a timeout is cancelled by leaving",
    `<state id="a"><onentry><send event="up" id="t" delay="1s"/></onentry><onexit><cancel sendid="t"/></onexit>
      <transition event="again" target="a"/><transition event="up" target="b">${say("up")}</transition></state>
      <final id="b"/>`,
    [0.75, "again", 0.75, 0.25],
    ["up", "success"],
  ],
  [
    "a timeout that is not cancelled arrives after its state has been left, as often as it was sent",
    `<state id="a"><onentry><send event="up" delay="1s"/></onentry><transition event="go" target="b"/></state>
      <state id="b"><transition event="back" target="a"/><transition event="up">${say("up")}</transition></state>`,
    ["go", 0.5, "back", "go", 0.5, 0.25, 0.25, 1],
    ["up, up", "b"],
  ],
  [
    "a timeout can be cancelled from anywhere",
    `<state id="a"><transition event="hit"><cancel sendid="t"/><send event="calm" id="t" delay="1s"/></transition>${ECHO}</state>`,
    ["hit", 0.75, "hit", 0.75, "still", 0.25],
    ["still, calm", "a"],
  ],
  [
    "what is sent elsewhere does not end its block",
    `<state id="a"><onentry><send type="qt:signal" event="x"><param name="p" expr="app.score"/></send>
      <send typeexpr="'mqtt'" event="x"/><send target="#_parent" event="x" namelist="gone"/>${say("on")}</onentry></state>`,
    [],
    ["on", "a", "scxml-outside 2", "scxml-outside 3", "scxml-outside 3"],
  ],
  [
    "a loop declares its variables, and an error ends it",
    `<datamodel><data id="all" expr="['p', 'q', 'r']"/></datamodel>
      <state id="a"><onentry><foreach array="all" item="it" index="at"><log expr="it"/>
        <if cond="at == 1"><assign location="nowhere" expr="1"/></if></foreach>${say("skipped")}</onentry></state>`,
    [],
    ["p, q", "a", "scxml-error 4"],
  ],
  [
    "_event outlives its step, and carries data from the game and from a send",
    `<datamodel><data id="hp" expr="10"/><data id="by"/></datamodel>
      <state id="a"><transition event="hit" target="b"/></state>
      <state id="b"><transition cond="_event.data.damage > 2 && typeof by === 'undefined'" target="c">
        <assign location="hp" expr="hp - _event.data.damage"/>
        <send event="hurt"><param name="who" expr="'orc'"/></send></transition></state>
      <state id="c"><transition event="hurt"><assign location="by" expr="_event.data.who"/>
        <log expr="by + ' left ' + hp + ' hp'"/><log expr="_event.type"/></transition></state>`,
    [["hit", { damage: 3 }]],
    ["orc left 7 hp, external", "c"],
  ],
  [
    "done events come for each region and then for the parallel state",
    `<parallel id="p">${ECHO}
      <state id="a"><final id="a1"/></state>
      <state id="b"><state id="b0"><transition event="go" target="b1"/></state><final id="b1"/></state></parallel>`,
    [0, "go", 1],
    ["done.state.a, go, done.state.b, done.state.p", "a1 b1"],
  ],
  [
    "a history takes its default once, and can restore a final state",
    `<state id="out"><transition event="in" target="h"/></state>
      <state id="p"><initial><transition target="a">${say("initial")}</transition></initial>
        <onentry>${say("p")}</onentry><transition event="out" target="out"/>
        <history id="h"><transition target="b">${say("default")}</transition></history>
        <state id="a"/><state id="b"><transition event="go" target="end"/></state><final id="end"/></state>`,
    ["in", "go", "out", "in"],
    ["p, default, p", "end"],
  ],
  [
    "a history that is entered from inside holds what was active at the last exit",
    `<state id="p"><onentry>${say("p")}</onentry><history id="h"><transition target="a"/></history>
      <transition event="again" target="p"/>
      <state id="a"><transition event="go" target="b"/><transition event="back" target="h"/></state>
      <state id="b"/></state>`,
    ["go", "again", "back"],
    ["p, p", "b"],
  ],
  [
    "a region whose transition is beaten does not fall back on its next one",
    `<parallel id="p">
      <state id="a"><state id="a0"><transition event="go" target="a1"/></state><state id="a1"/></state>
      <state id="b"><transition event="go" target="b1" type="internal"/>
        <state id="b0"><transition event="go" target="out"/></state><state id="b1"/></state></parallel>
      <state id="out"/>`,
    ["go"],
    ["", "a1 b0"],
  ],
  [
    "an error ends its block, from inside a branch too",
    `<state id="a"><onentry><if cond="In('a')"><assign location="nowhere" expr="1"/></if>${say("skipped")}</onentry>
      <onentry>${say("next")}</onentry>${ECHO}</state>`,
    [],
    ["next, error.execution", "a", "scxml-error 2"],
  ],
  [
    "objects, lists and JavaScript's conversions",
    `<datamodel><data id="pos">{"x": 2, "tags": ["p", "q"]}</data><data id="n" expr="pos.x ** 3"/></datamodel>
      <state id="a"><onentry><if cond="!n">${say("no")}<elseif cond="n == '8' && n !== '8'"/>
        <log label="got" expr="pos.tags[pos.tags.length - 1]"/><else/>${say("no")}</if></onentry></state>`,
    [],
    ["got q", "a", "import-renamed 2", "import-renamed 2"],
  ],
  [
    "what is left out is reported on its line",
    `<state id="a"><invoke src="b.scxml"/>
      <onentry><script>go()</script>
      <send event="up" target="#_parent"/></onentry>
      <transition cond="sees()" taget="a" event="go" target="constructor"/></state><state id="constructor"/>`,
    ["go"],
    ["", "a", "chart-left-out 2", "chart-left-out 3", "scxml-outside 4", "chart-left-out 5", "scxml-condition 5"],
  ],
  [
    "an object is worked out before it is assigned, and replaces the old one whole",
    `<datamodel><data id="p" expr="{x: 1, y: 2, z: 3}"/></datamodel>
      <state id="a"><onentry><assign location="p" expr="{x: p.y, y: p.x}"/>
      <log expr="p.x"/><log expr="p.y"/><log expr="p.z === undefined"/></onentry></state>`,
    [],
    ["2, 1, true", "a", "import-renamed 2", "import-renamed 2", "import-renamed 2"],
  ],
];

test.each(CASES)("%s", (_, body, inputs, expected) => {
  expect(run(body, inputs)).toEqual(expected);
});

test("a plain chart gives a plain graph, and a warning is noted on its state", () => {
  const { graph } = importWith(importScxml, chart(`${CASES[1][1]}<state id="c"><invoke/></state>`));
  expect(graph.root.context).toBeUndefined();
  expect(graph.root.children[0].timers).toEqual([{ after: 1, do: "raise('up')" }]);
  expect(graph.root.children[2].note).toBe("Import, line 4: <invoke> cannot be carried over, and was left out.");
});

test("a state that only its timeout leaves gets a timer, though nothing cancels it", () => {
  const light = (id, to) =>
    `<state id="${id}"><onentry><send event="next" delay="2s"/></onentry><transition event="next" target="${to}"/></state>`;
  const { root } = importWith(importScxml, chart(light("red", "green") + light("green", "red"))).graph;
  expect([root.context, ...root.children.map(({ timers }) => timers.length)]).toEqual([undefined, 1, 1]);
});

test("code in another language is left out without ending its block", () => {
  const body = `<state id="a"><onentry><assign location="m_hp" expr="this->hp()"/><raise event="go"/></onentry>
    <transition event="go" target="b"/></state><state id="b"/>`;
  const { graph } = importWith(importScxml, chart(body).replace("version=", 'datamodel="cplusplus" version='));
  expect(load(graph).spawn().leaves).toEqual(["b"]);
});

test.each([
  ['<state id="Search"><transition target="Serch"/></state>', 'there is no state "Serch". Did you mean "Search"?'],
  ['<state id="a"/><state id="a"/>', "used twice"],
  ['<state id="a" initial="b"><state/></state><state id="b"/>', '"b" is not inside "a"'],
  ['<state id="a"><transition target="a b"/></state><state id="b"/>', "cannot be active together"],
  [`${"<state>".repeat(70)}${"</state>".repeat(70)}`, "limit of 64"],
])("bad chart %# is refused with its line", (body, words) => {
  const { graph, problems } = importWith(importScxml, chart(body));
  expect(graph).toBeUndefined();
  expect(problems).toMatchObject([{ severity: "error", place: { line: 2 }, message: expect.stringContaining(words) }]);
});

test("an expression that would grow without end is left out", () => {
  const body = `<datamodel><data id="x" expr="1"/></datamodel><state id="a"><onentry><log expr="${"x || ".repeat(40)}2"/></onentry></state>`;
  expect(run(body, [])).toEqual(["", "a", "scxml-expression 2"]);
});

test("damaged charts give a graph or a message", () => {
  fuzz(
    importScxml,
    CASES.map(([, body]) => chart(body)),
  );
}, 60_000);
