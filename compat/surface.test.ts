// The command line, the problem codes and the live protocol, against their records in surface/.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { FINDING_TEXT } from "../src/analysis/checker/messages.ts";
import { UNREADABLE } from "../src/cli/commands/check.ts";
import { EXIT } from "../src/cli/output.ts";
import { createProgram } from "../src/cli/program.ts";
import { CAUSES } from "../src/editor/text/zh-CN/problems/wording.ts";
import { BAD_HELLO, GAME_PATH, HELLO, PROTOCOL_VERSION, REPORTS, REQUESTS, USUAL_PORT } from "../src/live/protocol.ts";

const { commands } = createProgram();
const asFile = (lines) => `${lines.join("\n")}\n`;

function describeOption({ flags, mandatory, argChoices, defaultValue }) {
  const notes = [
    mandatory && "required",
    argChoices?.join("|"),
    defaultValue !== undefined && `default ${defaultValue}`,
  ];
  return `  ${[flags, ...notes].filter(Boolean).join("  ")}`;
}

test("the commands and their options are as recorded", async () => {
  const lines = commands.flatMap((command) => [
    `${command.name()} ${command.usage()}`,
    ...command.options.map(describeOption),
    ...command.commands.flatMap((inner) => [
      `${command.name()} ${inner.name()} ${inner.usage()}`,
      ...inner.options.map(describeOption),
    ]),
  ]);
  await expect(asFile([...lines, `exit ${JSON.stringify(EXIT)}`])).toMatchFileSnapshot("surface/commands.txt");
});

test.each(commands.map((command) => [command.name(), command]))(
  "%s is explained in its help and in the docs",
  (name, command) => {
    const helps = [...command.options, ...command.registeredArguments].map(({ description }) => description);
    expect([command.description(), ...helps]).not.toContain("");
    const sections = readFileSync("docs/command-line.md", "utf8").split(/^## /m);
    const section = sections.find((each) => each.split("\n")[0].split(/\W+/).includes(name));
    const isNamed = (flag) => flag && new RegExp(`(?<![\\w-])${flag}(?![\\w-])`).test(section);
    expect(
      command.options.filter(({ short, long }) => !isNamed(long) && !isNamed(short)).map(({ long }) => long),
    ).toEqual([]);
  },
);

test("the codes of problems and findings are as recorded", async () => {
  // The translation is the one table that has every problem, which its own test makes sure of.
  const codes = [...Object.keys({ ...CAUSES, ...FINDING_TEXT }), UNREADABLE].map((key) => key.split(".")[0]);
  await expect(asFile([...new Set(codes)].sort())).toMatchFileSnapshot("surface/codes.txt");
});

test("the live protocol is as recorded, and each message and field is in its page", async () => {
  const sides = Object.entries({ first: HELLO, "to the game": REQUESTS, "from the game": REPORTS });
  const messages = sides.flatMap(([side, shapes]) =>
    Object.entries(shapes).map(([type, fields]) => ({ side, type, fields })),
  );
  await expect(
    asFile([
      `version ${PROTOCOL_VERSION}, port ${USUAL_PORT}, path ${GAME_PATH}, a bad hello closes with ${BAD_HELLO}`,
      ...messages.map(({ side, type, fields }) => `${side}: ${type} ${JSON.stringify(fields)}`),
    ]),
  ).toMatchFileSnapshot("surface/live.txt");
  const rows = readFileSync("docs/live-protocol.md", "utf8").split("\n");
  const isIn = (row, word) => new RegExp(`[\`"]${word}[\`"]`).test(row);
  const isExplained = ({ type, fields }) =>
    rows.some((row) => [type, ...Object.keys(fields)].every((word) => isIn(row, word)));
  expect(messages.filter((message) => !isExplained(message))).toEqual([]);
});
