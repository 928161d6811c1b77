import { expect, test } from "vitest";
import { importFile } from "../registry.ts";

test.each([
  ["Wait", { duration: 3 }, "wait", 3, ["tree-assumed-seconds"]],
  ["Wait", { milliseconds: 0, time: "1500" }, "wait", 1.5, ["tree-assumed-milliseconds"]],
  ["Wait", { milliseconds: 20 }, "wait", 0.02, []],
  ["Wait", { waitMs: 20 }, "wait", 0.02, []],
  ["Wait", { delay: "120s" }, "wait", 120, []],
  ["Wait", { speed: 3 }, "wait", 0, ["tree-no-setting"]],
  ["WaitSeconds", { value: 200 }, "wait", 200, ["tree-custom"]],
  [
    "RandWait",
    { timeMin: 500, timeMax: 2000 },
    "wait",
    "0.5 + random() * 1.5",
    ["tree-assumed-milliseconds", "tree-custom"],
  ],
  ["Cooldown", { duration: 10 }, "cooldown", 10, ["tree-assumed-seconds", "tree-custom"]],
  ["技能冷却", { 秒: 300 }, "cooldown", 300, ["tree-custom"]],
  ["CD", { cd: 3000 }, "cooldown", 3, ["tree-assumed-milliseconds", "tree-custom"]],
  ["TimeLimit", { seconds: 2 }, "timeout", 2, ["tree-custom"]],
])("%s with %j", async (name, properties, kind, seconds, codes) => {
  const nodes = {
    a: { name, properties, ...(kind !== "wait" && { child: "b" }) },
    ...(kind !== "wait" && { b: { name: "Runner" } }),
  };
  const { graph, problems } = await importFile(JSON.stringify({ root: "a", nodes }));
  expect([graph!.root.tree, problems.map(({ code }) => code)]).toMatchObject([{ kind, seconds }, codes]);
});
