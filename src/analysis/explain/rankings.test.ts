import { expect, test } from "vitest";
import { load } from "../../runtime/index.ts";
import { readCheck, readWithoutEntries } from "./check.ts";
import { sourcesOf } from "./moment.ts";
import { latestRanking, rankingsReadBy, verdictOf } from "./rankings.ts";
import { TraceIndex } from "./trace-index.ts";

function played(xs, query, { ticks = 1, root = { update: "n = q" }, ...keys } = {}) {
  const graph = {
    statewood: 2,
    blackboard: { xs: { type: "number[]", default: xs }, n: { type: "number" } },
    queries: { q: { each: "x", in: "xs", ...query } },
    root: { id: "Root", ...root },
    ...keys,
  };
  const entries = [];
  const agent = load(graph).spawn({ trace: (entry) => entries.push(entry) });
  for (let tick = 0; tick < ticks; tick++) agent.tick(1);
  const traceIndex = new TraceIndex();
  traceIndex.add(sourcesOf(agent), entries);
  return { traceIndex, entries, found: latestRanking({ traceIndex }, "q") };
}

const byValue = { scores: [{ value: "x" }] };
const keeping = (item, bonus) => ({ ...byValue, keep: { item, bonus } });
const MANY = Array.from({ length: 300 }, (_, at) => at);

test.each([
  ["won 2", [1, 3], byValue],
  ["won 3", [1, 3], keeping("3", 1)],
  ["wonByBonus 1", [1, 3], keeping("1", 3)],
  ["wonTie 0", [1, 3], {}],
  ["only", [1, 3], { where: ["x > 1"] }],
  ["empty", [], {}],
  ["nobodyLeft", [1], { where: ["false"] }],
  ["lost 2", [1, 3], byValue, 1],
  ["lostToBonus 1", [1, 3], keeping("1", 3), 3],
  ["lostTie 0", [1, 3], {}, 3],
  ["failedTest", [1, 3], { where: ["x > 1"] }, 1],
  ["noTotal", [-1, 3], { scores: [{ value: "sqrt(x)" }] }, -1],
  ["zeroProduct", [0, 3], { ...byValue, combine: "product" }, 0],
  ["absent", [1, 3], byValue, 7],
  ["unlisted", MANY, byValue, 7],
])("the verdict is %s", (expected, xs, query, item) => {
  const { code, gap = "" } = verdictOf(played(xs, query).found.ranking, item === undefined ? undefined : { item });
  expect(`${code} ${gap}`.trim()).toBe(expected);
});

test("a reused ranking is explained by the one that was worked out, or says no more than it knows", () => {
  const { found, entries } = played([1, 2, 3], { ...byValue, where: ["x > 1"], every: 5 }, { ticks: 3 });
  expect([found.reused, found.at.tick, verdictOf(found.ranking, { item: 1 }).code]).toEqual([true, 1, "failedTest"]);
  const { ranking } = entries.findLast(({ type }) => type === "query");
  expect(verdictOf(ranking, { item: 1 }).code).toBe("notKept");
});

test("a condition has the rankings that it read, and its named conditions are not mistaken for the query's", () => {
  const conditions = { over: { params: { x: "number" }, when: "x > 1" } };
  const query = { in: "over(9) ? xs : xs", where: ["over(x)"] };
  const root = { finishWhen: "not over(0) and found(q) and scoreOf(q) > 1" };
  const { traceIndex, found } = played([1, 2], query, { root, conditions });
  const check = readCheck(traceIndex.last("condition", "Root", "finishWhen"));
  expect([check.rankings.length, check.opened.map(({ result }) => result)]).toEqual([1, [false]]);
  expect(rankingsReadBy(traceIndex, "Root")).toEqual([]);
  const { readings } = found.ranking.candidates[1].failed;
  expect(readWithoutEntries(found, "over(x)", readings).opened[0].clauses[0].pieces[0]).toMatchObject({
    text: "x",
    value: 1,
  });
});

test.each([
  [{ update: "let pick = q; let twice = 2 * pick; n = twice" }, ["q"]],
  [{ update: "let pick = q; pick = 1; n = pick" }, undefined],
  [{ update: "if (found(q)) { n = 1 }" }, undefined],
  [{ children: [{ id: "A", claim: { name: "turn", key: "q", as: "n" } }] }, ["q"]],
])("the write of %j comes from %j", (root, names) => {
  const { traceIndex } = played([1], {}, { root, claims: { turn: { limit: 1 } } });
  expect(traceIndex.last("write", "n").entry.rankings?.map(({ name }) => name)).toEqual(names);
});
