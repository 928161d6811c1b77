import { readdirSync, readFileSync } from "node:fs";
import { afterEach, describe, expect, test } from "vitest";
import { codeIn } from "../../compiler/graph/code-keys.ts";
import { walkNodes } from "../../compiler/graph/nodes.ts";
import { asGraph } from "../../compiler/graph/uses.ts";
import { hostOffers } from "../project/document/arena-offers.ts";
import { edit, openDocument } from "../project/document/store.ts";
import { english } from "../text/en/language.ts";
import { useLocale } from "../text/language.ts";
import { setLanguage } from "../text/text.ts";
import { chinese } from "../text/zh-CN/language.ts";
import { sayFacts } from "./facts.ts";
import { say, sayLink, sayText } from "./say.ts";
import { currentVoice, voiceOf } from "./voice.ts";
import { splitName, textOf } from "./words.ts";

const graph = {
  statewood: 2,
  scene: {},
  blackboard: { health: { type: "number" }, time: { type: "number" } },
  types: { Actor: { fields: { alive: "boolean", position: "vector" } } },
  host: {
    openTheDoor: { params: { key: "string", force: { type: "number", default: 2 } } },
    wave: { says: "Wave at {whom}", params: { who: "ref" } },
    bow: { says: { fr: "Saluer", "zh-TW": "鞠躬" }, params: { depth: "number" } },
  },
  conditions: { seesPlayer: "true", hunted: { when: "true", says: "a wolf that is hungry follows" }, prey: "true" },
  graphs: { walk: { statewood: 2, says: "Walk at {speed}", root: { id: "W", context: { speed: 2, shy: false } } } },
  root: { id: "Root", context: { prey: 1 } },
};

function speak(locale) {
  setLanguage(locale === "en" ? english : chinese);
  useLocale.setState(locale, true);
}
const voice = () => voiceOf(graph, graph, hostOffers(graph).functions);
afterEach(() => speak("en"));

test.each([
  ["health < 20", "health is below 20", "health 小于 20"],
  ["lastSeen = positionOf(player())", "Set lastSeen to the position of the player", "把 lastSeen 设为玩家的位置"],
  ["moveTo(home)", "Move to home at 3 m/s", "移动到 home，速度 3 m/s"],
  ["not canSee(player(), 5)", "cannot see the player within 5 m and 90°", "看不见玩家，视距 5 m，视角 90°"],
  ["!player().alive", "the player is not alive", "玩家已死亡"],
  [
    "foe != null && foe.position.x > -1",
    "foe exists and foe’s position’s x is above −1",
    "foe 存在，并且 foe 的位置的 x 大于−1",
  ],
  ["health--; bow(1)", "Decrease health by 1; Saluer, depth 1", "把 health 减少 1；鞠躬，depth 1"],
  ["if (false) { revive() }", "Switched off: Return to full health", "已关闭：回满生命值"],
])("%s reads as a sentence in both languages", (code, en, zh) => {
  expect(sayText(code, voice())).toBe(en);
  speak("zh-CN");
  expect(sayText(code, voice())).toBe(zh);
});

test.each([
  ["with no sentence, a name is split into words", "openTheDoor('red')", "Open the door “red”, 2"],
  ["so is one whose sentence names an unknown parameter", "wave(self)", "Wave this character"],
  ["so is a named condition", "seesPlayer", "sees player"],
  ["a variable hides a condition and a built-in value", "prey + time + dt", "prey + time + the length of this tick"],
  ["so does a local", "let hunted = 1; log(hunted, 2)", "Let hunted be 1; Write hunted, 2 in the log"],
  ["a doubtful sentence is denied as a whole", "!hunted", "not a wolf that is hungry follows"],
  ["a time has its unit", "stateTime >= 2", "the time here is at least 2 s"],
  ["half-typed code stays code", "health <", "health <"],
])("%s", (_, code, sentence) => expect(sayText(code, voice())).toBe(sentence));

test("code that means something else reads differently", () => {
  const codes =
    `a and b or c; a and (b or c); not a and b; not (a and b); not a == b; not (a == b); a + b * c; (a + b) * c
    a - b - c; a - (b - c); a % b + c; a % (b + c); a + b % c; (a + b) % c; a % b * c; a % (b * c); abs(a) + b; abs(a + b)
    -a + b; -(a + b); a[b] + c; a[b + c]; any(e in a, b) and c; any(e in a, b and c); (a ? b : c) + 1; a ? b : c + 1`
      .split(/[;\n]/)
      .concat("if (a) { f() } g()", "if (a) { f(); g() }", "if (a) { if (b) { f() } else { g() } }")
      .concat("if (a) { if (b) { f() } } else { g() }");
  for (const locale of ["en", "zh-CN"]) {
    speak(locale);
    const sentences = codes.map((code) => sayText(code, voice()));
    expect(sentences.filter((each, at) => sentences.indexOf(each) !== at)).toEqual([]);
  }
});

test("the checker's ranges read as sentences", () => {
  const facts = "3 < distanceTo(null) <= 5, foe == null";
  expect(sayFacts(facts, voice())).toBe("the distance to … is between 3 and 5 and foe is nothing");
  expect(sayFacts("a < 1, …", voice())).toBe("a < 1, …");
});

test("each argument is one chip", () => {
  const chips = say("moveTo(positionOf(foe), 2)", voice()).filter(({ kind }) => kind === "chip");
  expect(chips.map(({ text }) => text)).toEqual(["the position of foe", "2 m/s"]);
});

test("a link reads as its graph's sentence", () => {
  expect(textOf(sayLink("walk", {}, voice()))).toBe("Walk at 2");
  expect(textOf(sayLink("walk", { speed: "health * 2", shy: true }, voice()))).toBe("Walk at health × 2, shy yes");
});

test("names split at capitals and underscores", () => {
  expect(["move_to", "openNPCShop", "巡逻", "_"].map(splitName)).toEqual(["move to", "open NPC shop", "巡逻", "_"]);
});

test("only an edit that changes a sentence gives the views another voice", () => {
  openDocument(graph);
  const before = currentVoice();
  edit((old) => ({ ...old, root: { ...old.root, enter: "bow(1)" } }));
  expect(currentVoice()).toBe(before);
  edit((old) => ({ ...old, host: { ...old.host, bow: { says: "Bow" } } }));
  expect(sayText("bow()")).toBe("Bow");
});

describe.each(["en", "zh-CN"])("in %s", (locale) => {
  const files = readdirSync("public/examples", { recursive: true }).filter((path) => path.endsWith(".json"));

  test("every function of the arena and of each example has a sentence of that language", () => {
    speak(locale);
    const graphs = files.map((path) => JSON.parse(readFileSync(`public/examples/${path}`, "utf8")));
    const phrases = [
      ...graphs.map(asGraph).map((each) => voiceOf(each, each)),
      voiceOf({ root: {} }, { root: {} }, hostOffers(graph).functions),
    ];
    const lacking = phrases.flatMap(({ calls }) =>
      [...calls].filter(([, { says }]) => !says || /\p{Script=Han}/u.test(says) !== (locale === "zh-CN")),
    );
    expect(phrases.flatMap(({ calls }) => [...calls]).length).toBeGreaterThan(100);
    expect(lacking).toEqual([]);
  });

  test("the first example has no bracket", () => {
    speak(locale);
    const guard = JSON.parse(readFileSync("public/examples/dungeon-guard.statewood.json", "utf8"));
    const codes = [...walkNodes(guard.root)].flatMap(({ node }) => codeIn(node, "node"));
    expect(codes.length).toBeGreaterThan(10);
    expect(
      codes.map(({ text }) => sayText(text, voiceOf(guard, guard))).filter((text) => /[()（[{]/.test(text)),
    ).toEqual([]);
  });
});
