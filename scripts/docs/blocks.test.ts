// Runs every block of the manual, as docs/writing.md describes, against the built package.
import { expect, test } from "vitest";
import { readScene } from "../../src/arena/scene.ts";
import { Report } from "../../src/compiler/graph/report.ts";
import { GRAPH_SHAPE, shapeOfNode } from "../../src/compiler/graph/schema.ts";
import { ShapeChecker } from "../../src/compiler/graph/shape.ts";
import { readTrace } from "../../src/formats/trace/read.ts";
import { HELLO, REPORTS, readMessage } from "../../src/live/protocol.ts";
import { load } from "../../src/runtime/index.ts";
import { readPages, tokensOf } from "./pages.ts";
import { blocksOf } from "./testing/blocks.ts";
import { Reader } from "./testing/reader.ts";

const pages = readPages();
const allBlocks = pages.flatMap((page) => blocksOf(page).map((block) => ({ ...block, page: page.path })));
const GUARD = allBlocks.find(({ page, file }) => page === "docs/game.md" && file === "guard.statewood.json");

async function checkGraph(reader, graph) {
  reader.save("block.statewood.json", JSON.stringify(graph));
  const findings = JSON.parse(await reader.command("statewood check block.statewood.json --json"));
  expect(findings.filter(({ severity }) => severity !== "info")).toEqual([]);
  if (graph.scenarios) await reader.command("statewood test block.statewood.json");
  if (graph.scene) expect(readScene(graph.scene).problems).toEqual([]);
}

async function checkJson(reader, { text, marks }) {
  if (marks.includes("keys")) {
    // Their code may use names that other blocks declare, so only their shape is checked.
    const report = new Report();
    const keys = marks.includes("state") ? { root: JSON.parse(text) } : JSON.parse(`{${text}}`);
    const graph = { statewood: 2, root: { id: "Root" }, ...keys };
    new ShapeChecker(report, shapeOfNode, 2).sound(graph, GRAPH_SHAPE, { path: [] });
    return expect(report.problems).toEqual([]);
  }
  const value = JSON.parse(text);
  if (value.statewoodTrace) expect(readTrace(text).damage).toEqual([]);
  else if (marks.includes("scenario")) await checkGraph(reader, { ...JSON.parse(GUARD.text), scenarios: [value] });
  else if (marks.includes("state")) {
    const { warnings } = load({ statewood: 1, root: { id: "Root", children: [value] } });
    expect(warnings.filter(({ code }) => code !== "merge-conflict")).toEqual([]);
  } else await checkGraph(reader, value);
}

const RUNNERS = {
  json: checkJson,
  jsonl(_, { text }) {
    for (const line of text.split("\n")) expect(readMessage(line, { ...HELLO, ...REPORTS }), line).toBeDefined();
  },
  async sh(reader, { text }) {
    for (const line of text.split("\n")) await reader.command(line);
  },
  async console(reader, { text, marks }) {
    for (const session of text.split(/^\$ /m).slice(1)) {
      const [line, ...shown] = session.split("\n");
      const printed = await reader.command(line, marks.includes("fails") ? 1 : 0);
      expect(printed.trim(), line).toBe(shown.join("\n").trim());
    }
  },
  // engines/godot/tests/manual.engine.test.ts runs each that has a file.
  gdscript: (_, { file }) => expect(file).toBeDefined(),
  // Likewise engines/csharp/tests/manual.engine.test.ts.
  csharp: (_, { file }) => expect(file).toBeDefined(),
  text: (_, { text }) =>
    expect(text, "a command belongs in an sh or console block").not.toMatch(/^\W*(npx|statewood) /m),
};

test.for(pages.filter((page) => blocksOf(page).length > 0))("the blocks of $path run", async (page) => {
  const reader = new Reader();
  let program = [];
  const runProgram = async () => {
    if (program.length > 0) await reader.program(program);
    program = [];
  };
  try {
    reader.save(GUARD.file, GUARD.text);
    if (page.text.includes("statewood build ai")) reader.save(`ai/${GUARD.file}`, GUARD.text);
    for (const block of blocksOf(page).filter(({ excuse }) => !excuse)) {
      if (block.language === "js" || block.language === "ts") {
        if (/^import /m.test(block.text)) await runProgram();
        expect(block.language, "a block that continues a program is in its language").toBe(
          (program[0] ?? block).language,
        );
        program.push(block);
        continue;
      }
      if (block.file) reader.save(block.file, block.text);
      expect(Object.keys(RUNNERS), block.text).toContain(block.language);
      await RUNNERS[block.language](reader, block);
    }
    await runProgram();
  } finally {
    reader.close();
  }
});

test.for(pages.filter(({ name }) => name === "choosing"))("the three guards of $path do the same", (page) => {
  const graphs = blocksOf(page).map(({ text }) => JSON.parse(text));
  const [flee, fight, patrol] = graphs[1].root.children.map(({ id }) => id);
  const [seen, hurt] = Object.keys(graphs[1].blackboard);
  const running = () => "running";
  expect(graphs).toHaveLength(3);
  for (const graph of graphs) {
    const agent = load(graph, { host: graph.host && { flee: running, fight: running, patrol: running } }).spawn();
    const changes = [{}, { [seen]: true }, { [hurt]: true }, { [hurt]: false }, { [seen]: false }];
    const doings = changes.map((change) => {
      Object.assign(agent.blackboard, change);
      for (const dt of [0.1, 0.1]) agent.tick(dt);
      return [flee, fight, patrol].find((id) => agent.isActive(id));
    });
    expect(doings).toEqual([patrol, fight, flee, fight, patrol]);
  }
});

test("few blocks are excused", () => {
  const excused = allBlocks.filter(({ excuse }) => excuse).map(({ page }) => page);
  expect(excused).toEqual(["README.md", "README.zh-CN.md", "docs/git.md"].flatMap((page) => [page, page]));
});

test("the command line's page has every command and option, and no page names one that is not there", async () => {
  const reader = new Reader();
  const names = [...(await reader.command("statewood --help")).split("Commands:")[1].matchAll(/^ {2}([a-z]+) /gm)];
  const options = new Map();
  for (const [, name] of names.filter(([, name]) => name !== "help")) {
    let help = await reader.command(`statewood help ${name}`);
    for (const [, inner] of help.split("Commands:")[1]?.matchAll(/^ {2}(?!help)([a-z]+) /gm) ?? [])
      help += await reader.command(`statewood ${name} ${inner} --help`);
    options.set(name, help.match(/(?<=^ {2}(-\w, )?)--[a-z-]+/gm));
  }
  reader.close();

  const sections = pages.find(({ name }) => name === "command-line").text.split(/^## /m);
  for (const [name, flags] of options) {
    const section = sections.find((text) => text.startsWith(`${name}\n`));
    for (const flag of flags.filter((flag) => flag !== "--help")) expect(section, name).toContain(flag);
  }
  const mentions = pages.flatMap(({ tokens }) => tokensOf(tokens, "codespan").map(({ text }) => text));
  for (const mention of mentions) {
    const name = /^(?:npx )?statewood ([a-z]+)/.exec(mention)?.[1];
    if (name) expect([...options.keys()], mention).toContain(name);
    if (!name && !/^--[a-z]/.test(mention)) continue;
    const known = name ? options.get(name) : [...options.values(), "--version", "--ext-diff"].flat();
    expect(known, mention).toEqual(expect.arrayContaining(mention.match(/--[a-z-]+/g) ?? []));
  }
});
