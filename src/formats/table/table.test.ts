import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { load } from "../../runtime/load.ts";
import { Dice } from "../../runtime/testing/dice.ts";
import { exportWith, importWith } from "../convert/run.ts";
import { fuzz } from "../convert/testing/fuzz.ts";
import { testSamples } from "../convert/testing/samples.ts";
import { AWKWARD_NAMES, shuffled, walk } from "../convert/testing/walk.ts";
import { exportGraph, importFile } from "../registry.ts";
import { exportTable } from "./export.ts";
import { importTable } from "./import.ts";
import { loadTable } from "./load.ts";

const MINER = "[Dig]\nBagFull->Haul\nTired->Default\n\n[Idle]\nRested->Dig\n\n[Haul]\nUnloaded->Dig\nTired->Idle\n";
const read = (text, options?) => importWith(importTable, text, options);
const said = ({ problems }) =>
  problems.map(({ severity, code, place }) => `${severity} ${code} ${place.line ?? place.node}`);
const rows = ({ root }) =>
  Object.fromEntries(
    root.children.map(({ id, transitions = [] }) => [id, transitions.map(({ when, to }) => `${when}>${to}`)]),
  );

describe("reading", () => {
  test("triggers are booleans, tested in order before the state acts", async () => {
    const { graph, format, problems } = await importFile(MINER);
    expect([format, problems, graph.order]).toEqual(["table", [], "check-first"]);
    const agent = load(graph).spawn({ blackboard: { Rested: true, BagFull: true, Tired: true } });
    const seen = [0, 1, 2, 3].map(() => [agent.leaves[0], agent.tick(1)][0]);
    expect(seen).toEqual(["Idle", "Dig", "Haul", "Idle"]);
  });

  test("it starts in Idle, else the first state with a way out, unless the user says", () => {
    expect(read("[Gone]\n[Walk]\nHit->Default").graph.root.initial).toBe("Walk");
    const { graph, main } = read(MINER, { main: "haul" });
    expect(main).toEqual({ chosen: "Haul", options: ["Dig", "Idle", "Haul"] });
    expect(rows(graph).Dig).toEqual(["BagFull>Haul", "Tired>Haul"]);
    expect(read(MINER, { main: "Hual" }).problems[0].message).toContain('Did you mean "Haul"');
  });

  test.each([
    [
      "other arrows and case",
      MINER.replace("->Haul", " > haul").replace("Tired->Idle", "TIRED => IDLE").replace("->Default", "-->default"),
    ],
    ["comments", `// miner\n# v2\n${MINER.replace("[Idle]", "[ Idle ] ; rests").replace("->Dig", "->Dig // again")}`],
    ["a Chinese keyboard", MINER.replace("[Dig]", "【Dig】\u3000").replace("->", "－＞").replace("->", "-》")],
    ["CRLF in UTF-16", Buffer.from(`\ufeff${MINER.replaceAll("\n", "\r\n")}`, "utf16le")],
    ["quotation marks", MINER.replace("[Dig]", '["Dig"]').replace("BagFull->Haul", '“BagFull” -> "Haul"')],
    [
      "colons and autocorrected arrows",
      MINER.replace("->Haul", "：Haul").replace("[Idle]", "[Idle]:").replace("->", " ⟶ "),
    ],
    ["rows on one line", MINER.replace("[Dig]\nBagFull->Haul\n", "[Dig] BagFull->Haul, ").replace("->Dig", "->Dig;")],
    ["a fence", `\`\`\`ini\n${MINER}\`\`\``],
  ])("%s make no difference", async (_, text) => {
    expect(await importFile(text)).toEqual(await importFile(MINER));
  });

  test("a row after a semicolon is read and reported, and a comment is not", () => {
    const result = read("[Idle]\nSaw->Run; Heard->Idle\n[Run]\nLost->Idle ; was Lost->Run");
    expect(rows(result.graph)).toEqual({ Idle: ["Saw>Run", "Heard>Idle"], Run: ["Lost>Idle"] });
    expect(said(result)).toEqual(["warning table-further-row 2"]);
  });

  test("a comparison is a condition on declared variables", () => {
    const { graph, problems } = read("[Idle]\nhp > 3 && Seen -> Run\nhp>=9>Idle\n[Run]\nhp = 0：Idle\nSeen->Run");
    expect(rows(graph)).toEqual({ Idle: ["hp > 3 && Seen>Run", "hp >= 9>Idle"], Run: ["hp == 0>Idle", "Seen>Run"] });
    expect([graph.blackboard, problems]).toEqual([{ hp: { type: "number" }, Seen: { type: "boolean" } }, []]);
  });

  test("GBK is read, and short Chinese names are not each other's misspellings", async () => {
    const gbk = Buffer.from("5bb9a5bbf75d0ad4b62d3ed7b7bbf7", "hex");
    expect(rows((await importFile(gbk, { encoding: "gbk" })).graph)).toEqual({ 攻击: ["远>追击"], 追击: [] });
  });

  test("what is doubtful is warned of on its line, and noted", () => {
    const result = read("[Phase1]\nHurt->Phase2\nhurt->Phase1\n[phase1]\nis low->a/b\n[Default]");
    expect(said(result)).toEqual([
      "warning table-added-state 2",
      "warning table-repeated-trigger 3",
      "warning table-repeated-section 4",
      ...["import-renamed", "table-added-state", "import-renamed"].map((code) => `warning ${code} 5`),
      "warning table-default-section 6",
    ]);
    expect(result.graph.root.children.find(({ id }) => id === "Phase2").note).toContain("line 2");
  });

  test.each([
    [MINER.replace("->Haul", "->Hual"), "table-misspelt 2", 'Did you mean "Haul"'],
    [MINER.replace("Default", "Defualt"), "table-misspelt 3", 'Did you mean "Default"'],
    ["[Dig]\nBagFull->", "table-bad-line 2", "BagFull->"],
    ["[Dig]\n[Hau", "table-bad-line 2", "[Hau"],
    ["[Dig]\nA->B->C", "table-bad-line 2", "A->B->C"],
    ["[Dig]\nNote: by hand", "table-bad-line 2", "Note: by hand"],
    ["Go->Dig\n[Dig]", "table-no-section 1", "Go->Dig"],
  ])("%j is refused", async (text, problem, words) => {
    const result = await importFile(text);
    expect([result.graph, said(result)]).toEqual([undefined, [`error ${problem}`]]);
    expect(result.problems[0].message).toContain(words);
  });

  test.each(["[1, 2]", '[{"a": 1}]', "[]", "hello"])("%s is not taken for a table", async (text) => {
    expect((await importFile(text)).problems[0].code).toBe("import-unknown");
  });

  test("damaged tables give graphs or messages", () => fuzz(importTable, [MINER]));

  testSamples("tables", /\.txt$/, async (path) => {
    const { graph, problems } = await importFile(readFileSync(path));
    if (path.endsWith("typo.txt")) return expect(problems[0].values.nearest).toBe("Search");
    const clean = read(readFileSync(join(dirname(path), "clean.txt"))).graph;
    expect([rows(graph), graph.root.initial, problems]).toEqual([rows(clean), "Idle", []]);
  });
});

describe("a game loading a table", () => {
  const host = {
    rested: ({ owner }) => owner.rested,
    BagFull: () => false,
    Tired: () => false,
    Unloaded: () => false,
    Unused: () => true,
  };

  test("supplies the triggers and the states' code, in any letter case", () => {
    const calls = [];
    const owner = { rested: false };
    const agent = loadTable(MINER, { host, bind: { dig: () => void calls.push("dig"), Other: {} } }).spawn({ owner });
    agent.tick(1);
    owner.rested = true;
    agent.tick(1);
    expect([agent.leaves, calls]).toEqual([["Dig"], ["dig"]]);
  });

  test("is told of missing triggers, errors and warnings", () => {
    expect(() => loadTable(MINER, { host: { Rested: () => true } })).toThrow(/BagFull[\s\S]*Tired[\s\S]*Unloaded/);
    expect(() => loadTable("[Dig]\nOops")).toThrow(/line 2/);
    expect(loadTable("[Dig]\nTired->Sleep", { host }).warnings.map(({ code }) => code)).toEqual(["table-added-state"]);
  });
});

describe("writing", () => {
  const graphOf = (root, rest = {}) => ({ statewood: 1 as const, ...rest, root: { id: "Root", ...root } });

  test("export then import behaves the same, whatever the names", () => {
    const triggers = ["a", "血量低", "constructor", "time"];
    const blackboard = Object.fromEntries(triggers.map((name) => [name, { type: "boolean" }]));
    for (let seed = 0; seed < 200; seed++) {
      const dice = new Dice(seed);
      const ids = shuffled(AWKWARD_NAMES, dice).slice(0, dice.between(1, 6));
      const transition = () => ({
        to: dice.pick([...ids, "Root"]),
        when: dice.pick(triggers),
        priority: dice.between(0, 1),
      });
      const children = ids.map((id) => ({ id, transitions: dice.several(1, 4, transition) }));
      const graph = graphOf({ initial: dice.pick(ids), children }, { blackboard });
      const { text, problems } = exportWith(exportTable, graph);
      expect(problems).toEqual([]);
      const flip = (agent, dice) => {
        for (const [name, value] of triggers.map((name) => [name, dice.chance(0.4)] as const))
          if (text.includes(`\n${name}->`)) agent.blackboard[name] = value;
      };
      expect(walk(read(text).graph, seed, flip), text).toEqual(walk(graph, seed, flip));
    }
  });

  test("what a flat graph has beyond a table is named", async () => {
    const children = [
      { id: "Roam", enter: "hp = 1", transitions: [{ to: "Idle", when: "hp < 5 && hp != 0", for: 2 }] },
      { id: "Idle", transitions: [{ to: "Roam", event: "poke", do: "hp++" }] },
    ];
    const graph = graphOf(
      { children, transitions: [{ to: "Idle", when: "!(hp > 0)", priority: 1 }] },
      { blackboard: { hp: { type: "number" } } },
    );
    const result = await exportGraph(graph, "table");
    expect(result.text).toBe(
      "[Roam]\nnot_hp_above_0->Idle\nhp_below_5_and_hp_isNot_0_for_2_s->Idle\n\n[Idle]\npoke->Roam\n",
    );
    expect(said(result).map((line) => line.slice("warning ".length))).toEqual([
      ...["table-any-state Root", "table-made-trigger Root", "export-keys-left-out Roam", "table-made-trigger Roam"],
      ...["export-keys-left-out Idle", "table-made-trigger Idle", "table-other-initial Roam"],
    ]);
  });

  test.each([
    [[{ id: "A", children: [{ id: "B" }] }], "table-not-flat A"],
    [[{ id: "A", tree: { id: "T", kind: "wait", seconds: 1 } }], "table-not-flat A"],
    [[{ id: "A" }, { id: "a" }], "table-bad-name a"],
    [[{ id: "A" }, { id: "Default" }], "table-bad-name Default"],
    [[{ id: "A\nB" }], "table-bad-name A\nB"],
  ])("%j is refused", async (children, problem) => {
    const result = await exportGraph(graphOf({ children }), "table");
    expect([result.text, said(result)]).toEqual([undefined, [`error ${problem}`]]);
  });
});

test("a host may be an instance of a class, and a slip in a name or an option is refused", () => {
  const table = "[Dig]\nTired->Rest\n[Rest]\n";
  const host = new (class {
    #energy = 0;
    tired() {
      return this.#energy === 0;
    }
  })();
  const miner = loadTable(table, { host }).spawn();
  miner.tick(1);
  expect(miner.path).toBe("Rest");
  expect(() => loadTable(table, { previews: true, host: { tierd: () => true } })).toThrow('Did you mean "Tired"?');
  expect(() => loadTable(table, { host, bind: { Rst: () => {} } })).toThrow('Did you mean "Rest"?');
  expect(() => loadTable(table, { host, intial: "Rest" })).toThrow('Did you mean "initial"?');
});

test.each(["[Dig]", "【Dig】", "[ Dig ] // why"])("the target %s is its section", (target) => {
  expect(read(`[Idle]\nRested->${target}\n[Dig]`)).toEqual(read("[Idle]\nRested->Dig\n[Dig]"));
});

test.each([
  ["not Saw", "1010"],
  ["NOT saw", "1010"],
  ["!SAW", "1010"],
  ["Saw and not Heard", "0100"],
  ["Saw & Heard", "0001"],
  ["Saw 且 Heard", "0001"],
  ["Saw Or heard", "0111"],
  ["Saw, Heard", "0111", "warning table-either 5"],
  ["Saw、Heard", "0111", "warning table-either 5"],
])("%s is a condition on the table's own triggers", (trigger, taken, ...warnings) => {
  const result = read(`[Rest]\nSaw->Idle\nHeard->Idle\n[Idle]\n${trigger}->Run\n[Run]`);
  const outcomes = [0, 1, 2, 3].map((bits) => {
    const agent = load(result.graph).spawn({ blackboard: { Saw: bits % 2 === 1, Heard: bits > 1 } });
    agent.tick(0.1);
    return Number(agent.leaves[0] === "Run");
  });
  expect([outcomes.join(""), said(result)]).toEqual([taken, warnings]);
  expect(Object.keys(result.graph.blackboard).sort()).toEqual(["Heard", "Saw"]);
});
