import { expect, test } from "vitest";
import { load } from "../../runtime/load.ts";
import { describePlace } from "./problem.ts";
import { withParameterLists } from "./versions.ts";

const conditions = { between: { params: { high: "number", low: "number" }, when: "low < high" } };
const host = { play: { params: { clip: "string", speed: "number" } } };
const root = { id: "Root" };
const warnings = (graph, links?) =>
  load(graph, { links, previews: true }).warnings.map(({ code, place }) => `${code} at ${describePlace(place)}`);

test("sorted keys are warned of where two parameters may have changed places unseen", () => {
  const sorted = { conditions, host, root, statewood: 1 };
  for (const source of [sorted, JSON.stringify(sorted), { root, conditions, statewood: 2 }])
    expect(warnings(source)).toEqual(["file-sorted-keys at conditions › between › params"]);
  expect(warnings({ host, root, statewood: 1 })).toEqual([]);
  expect(warnings({ statewood: 1, conditions, host, root })).toEqual([]);
  expect(warnings(withParameterLists(sorted))).toEqual([]);
});

test("that holds behind a link, and for a flag beside a boolean", () => {
  const inner = { events: { hit: { payload: { fatal: "flag", ranged: "boolean" } } }, root, statewood: 1 };
  for (const given of [inner, JSON.stringify(inner)])
    expect(warnings({ statewood: 1, root: { id: "Main", link: "a" } }, { a: given })).toEqual([
      "file-sorted-keys at a › events › hit › payload",
    ]);
});

test("a name that is a whole number keeps its place in a list, and is warned of as a key", () => {
  const text = (payload: string) =>
    `{"statewood": 2, "events": {"hit": {"payload": ${payload}}},
      "root": {"id": "R", "enter": "raise('hit', 5, 6)", "listen": [{"event": "hit", "do": "log(event.by)"}]}}`;
  const logOf = (source) => {
    const log: string[] = [];
    load(source, { onLog: (line) => log.push(line) })
      .spawn()
      .tick(1);
    return log;
  };
  expect(logOf(text('[{"name": "by", "type": "number"}, {"name": "1", "type": "number"}]'))).toEqual(["5"]);
  const keyed = text('{"by": "number", "1": "number"}');
  expect(warnings(keyed)).toContain("numbered-keys at events › hit › payload");
  expect(logOf(withParameterLists(JSON.parse(keyed)))).toEqual(logOf(keyed));
});
