import { expect, test } from "vitest";
import { importGraph, loadTable } from "../index.ts";

const latin1 = (text) => Buffer.from(text, "latin1");
const idsIn = ({ graph }) => graph.root.children.map(({ id }) => id);

test("a table whose last letter is not UTF-8 is refused, and is whole once its encoding is named", async () => {
  const table = latin1("[Idle]\nGo->Café");
  expect(await importGraph(table)).toMatchObject({
    graph: undefined,
    problems: [{ code: "file-encoding", place: { line: 2, column: 8 } }],
  });
  expect(idsIn(await importGraph(table, { encoding: "windows-1252" }))).toEqual(["Idle", "Café"]);

  const host = { Go: () => true };
  expect(() => loadTable(table, { host })).toThrow('"encoding" option');
  const agent = loadTable(table, { host, encoding: "windows-1252" }).spawn();
  agent.tick(1);
  expect(agent.leaves).toEqual(["Café"]);
});

test("the named encoding is used even for bytes that happen to be UTF-8 too, but not against a mark", async () => {
  const ambiguous = latin1("[\xd7\xb4\xcc\xac]\nGo->B\n[B]");
  for (const table of [ambiguous, Buffer.from("\uFEFF[状态]\nGo->B\n[B]")]) {
    expect(idsIn(await importGraph(table, { encoding: "gb18030" }))).toEqual(["状态", "B"]);
  }
});

test("XML is read in the encoding that it declares, unless another is named or it was saved again as UTF-8", async () => {
  const chart = (declared, id) => `<?xml version="1.0" encoding="${declared}"?><scxml><state id="${id}"/></scxml>`;
  const gbk = "\xd1\xb2\xc2\xdf";
  expect(idsIn(await importGraph(latin1(chart("GBK", gbk))))).toEqual(["巡逻"]);
  expect(idsIn(await importGraph(Buffer.from(chart("GBK", "巡逻"))))).toEqual(["巡逻"]);
  expect(idsIn(await importGraph(latin1(chart("ISO-8859-1", gbk)), { encoding: "gbk" }))).toEqual(["巡逻"]);
  for (const declared of ["UTF-8", "UTF-16", "ANSI"]) {
    expect((await importGraph(latin1(chart(declared, gbk)))).problems).toMatchObject([{ code: "file-encoding" }]);
  }
});
