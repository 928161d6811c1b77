import { expect, test } from "vitest";
import { load } from "../../../runtime/load.ts";
import { exportWith } from "../../convert/run.ts";
import { exportScxml } from "./export.ts";

const graphWith = (enter) => ({
  statewood: 2,
  types: { Actor: { fields: { hp: "number" } } },
  owner: "Actor",
  blackboard: {
    list: { type: "number[]", default: [3, -1, 3, 2] },
    item: { type: "number", default: 2 },
    hate: { type: "map<string, number>", default: [["a", 1]] },
  },
  conditions: { isOver: { params: { e: "number" }, when: "e > item" } },
  curves: {
    bump: [
      [-2, -1],
      [0, 3],
      [7, 0.1],
    ],
  },
  queries: { pick: { each: "e", in: "list" } },
  claims: { attack: { limit: 1 } },
  root: {
    id: "Root",
    children: [
      { id: "Idle", tags: ["calm"], transitions: [{ event: "go", do: enter }] },
      { id: "Flee", tags: ["calm", "busy"] },
    ],
  },
});

/** Runs the transition's content as an ECMAScript processor would, in the state Idle. */
function loggedByChart(text) {
  const unescaped = (script) =>
    script.replaceAll("&lt;", "<").replaceAll("&gt;", ">").replaceAll("&quot;", '"').replaceAll("&amp;", "&");
  const elements = text.matchAll(/<(data|assign|log|foreach|script|\/foreach)\b((?:"[^"]*"|[^">])*)>([^<]*)/g);
  const lines = Array.from(elements, ([, name, rest, content]) => {
    const { id, location, expr, array, item } = Object.fromEntries(
      Array.from(rest.matchAll(/(\w+)="([^"]*)"/g), ([, key, value]) => [key, value]),
    );
    return {
      data: `var ${id} = ${expr};`,
      assign: `${location} = ${expr};`,
      log: `logged.push(String(${expr}));`,
      foreach: `for (var ${item} of [...${array}]) {`,
      "/foreach": "}",
      script: content,
    }[name];
  });
  const logged = [];
  new Function("logged", "In", unescaped(lines.join("\n")))(logged, (id) => id === "Idle");
  return logged;
}

test.each([
  "for (e in reverse(without(append(list, 9), 3))) { log(e, contains(list, e)) }",
  "log(any(e in list, e < 0), all(e in list, e < 0), count(item in list, isOver(item)), sum(e in list, e * item))",
  "log(best(e in list, -e), best(e in list, 1), best(e in list, 0 / 0), length(filter(e in list, e == 3)))",
  "let total = 1; for (e in list) { total += e; list = [1] }; log(total, length(list))",
  "for (x in [-9, -2, -0.3, 0, 1.1, 7, 8, 0 / 0]) { log(bump(x)) }",
  "log(lerp(2, item * 3, 0.25), sign(-3), sin(1), cos(1), atan2(1, 2), exp(1))",
  "log(tagged('calm'), tagged('busy'), not tagged('calm'), tagged('none'))",
])("the chart works out %s as the graph does", (code) => {
  const { text, problems } = exportWith(exportScxml, graphWith(code));
  expect(problems.filter(({ place }) => place.path[0] === "transitions")).toEqual([]);
  const logged = [];
  const agent = load(graphWith(code)).spawn({ trace: (entry) => entry.type === "log" && logged.push(entry.text) });
  agent.send("go");
  agent.tick(1);
  expect(logged).not.toEqual([]);
  expect(loggedByChart(text)).toEqual(logged);
});

test.each([
  ["log(self.hp)", ["Actor.hp"]],
  ["log(hate['a']); hate = without(hate, 'a'); log(length(hate), contains(hate, 'a'))", ["map"]],
  ["let found = pick; log(found)", ["pick", "found"]],
  ["log(taken('attack')); tell('go')", ["taken()", "tell()"]],
  ["log(previousState); log(angle(vec(1, 0), vec(0, 1)))", ["previousState", "vector"]],
])("%s is left out, and reported", (code, names) => {
  const { text, problems } = exportWith(exportScxml, graphWith(code));
  const reported = problems.filter(({ place }) => place.path[0] === "transitions").map(({ values }) => values.name);
  expect([reported, loggedByChart(text)]).toEqual([names, []]);
});
