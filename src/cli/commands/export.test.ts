import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { load } from "../../runtime/index.ts";
import { createSandbox, graph } from "../testing/sandbox.ts";

const sandbox = createSandbox();
const { run, save } = sandbox;
const contentOf = (name) => readFileSync(join(sandbox.folder, name), "utf8");

const EDITOR_KEYS = { layout: { Root: { x: 1 } }, scenarios: [{ steps: [] }] };
const FAMILY = {
  "ai/main.json": graph(
    { link: "parts/sword.json" },
    { ...EDITOR_KEYS, variants: { Archer: { links: { Root: "../bow.json" } } } },
  ),
  "ai/parts/sword.json": graph({ id: "Sword", link: "swing.json" }, EDITOR_KEYS),
  "ai/parts/swing.json": graph({ id: "Swing" }),
  "bow.json": graph(
    { id: "Bow", link: "arrow.json" },
    { graphs: { "arrow.json": graph({ id: "Arrow" }, EDITOR_KEYS) } },
  ),
};

test("gives one file that loads by itself as every variant, without layout or scenarios", () => {
  save(FAMILY);
  const { status, stdout, stderr } = run("export ai/main.json --to json");
  expect([status, stderr]).toEqual([0, ""]);
  expect(stdout).not.toMatch(/layout|scenarios/);
  expect(load(stdout).spawn().leaves).toEqual(["Root/Sword/Swing"]);
  expect(load(stdout, { variant: "Archer" }).spawn().leaves).toEqual(["Root/Bow/Arrow"]);

  expect(run("export ai/main.json --to json -o out/game.json")).toEqual({ status: 0, stdout: "", stderr: "" });
  expect([contentOf("out/game.json"), run("export out/game.json --to json").stdout]).toEqual([stdout, stdout]);
});

test("writes nothing if any variant has an error", () => {
  save({ ...FAMILY, "bow.json": graph({ enter: "x()" }) });
  expect(run("export ai/main.json --to json -o out.json")).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^bow.json:5/),
  });
  expect(existsSync(join(sandbox.folder, "out.json"))).toBe(false);
});

test.each(["./ai/main.json", "bow.json"])("never writes over its source %s", (name) => {
  save(FAMILY);
  const before = contentOf(name);
  expect(run(`export ai/main.json --to json -o ${name}`)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("is a source"),
  });
  expect(contentOf(name)).toBe(before);
});

test("says why it cannot write", () => {
  save(FAMILY);
  expect(run("export bow.json --to json -o ai")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("cannot write ai"),
  });
});

test("refuses an export that is too large to load", () => {
  const label = "a".repeat(11 * 1024 * 1024);
  save({ "a.json": graph({ link: "b.json", label }), "b.json": graph({ label }) });
  expect(run("export a.json --to json")).toEqual({
    status: 1,
    stdout: "",
    stderr: expect.stringContaining("limit of 20 MB"),
  });
});

test.each(["json", "js"])("--to %s holds no comment, note or disabled content, of a linked graph either", (to) => {
  const cut = { id: "Cut", disabled: true, enter: "log('SECRET')" };
  const text = (root) => `// SECRET\n${JSON.stringify(graph({ note: "SECRET", silence: { a: "SECRET" }, ...root }))}`;
  save({ "a.json": text({ link: "b.json" }), "b.json": text({ children: [{ id: "Mentor" }, cut] }) });
  const { stdout } = run(`export a.json --to ${to}`);
  expect(stdout).toContain("Mentor");
  expect(stdout).not.toContain("SECRET");
});

test("a module of one variant is exported even if another has an error", () => {
  const variants = { Sound: {}, Broken: { links: { Root: "missing.json" } } };
  save({ "a.json": graph({ link: "b.json" }, { variants }), "b.json": graph() });
  expect(run("export a.json --to js --variant Sound").status).toBe(0);
});

test.each(["json", "js", "types", "scxml"])("a faulty invariant does not stop an export to %s", (to) => {
  const invariants = { old: { always: "active('Gone')" }, odd: 5 };
  save({
    "a.statewood.json": graph({ children: [{ id: "In", link: "b.statewood.json" }] }, { statewood: 2, invariants }),
    "b.statewood.json": graph({}, { statewood: 2, invariants }),
  });
  expect(run(`export a.statewood.json --to ${to}`)).toMatchObject({
    status: 0,
    stdout: expect.not.stringContaining("Gone"),
  });
});
