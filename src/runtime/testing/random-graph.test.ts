import { expect, test } from "vitest";
import { compile } from "../../compiler/plan/compile.ts";
import { createSquad, load } from "../index.ts";
import { playTick, randomGame } from "./random-game.ts";
import { randomGraph } from "./random-graph.ts";

const CALLS =
  `append without reverse contains any all count filter sum best dot normalize lerp sign sin cos atan2 exp angle
  falloff found scoreOf ranked within tell taken tagged for vec distance where around`.split(/\s+/);
const CODE = [
  ...CALLS.map((name) => new RegExp(`\\b${name} ?\\(`)),
  ...[
    /let /,
    /\bself\b/,
    /\.rival/,
    /hate\[/,
    /in hate/,
    /marks\[/,
    /blame\[/,
    /\[\]/,
    /previousState/,
    /recent/,
    /quarry/,
  ],
];
const CONDITIONS = ["when", "canEnter", "canExit", "finishWhen"];

/** The constructs that a trace entry shows to have run. */
function constructsIn(entry, node) {
  const { type, status, reason, hook, key, ranking } = entry;
  const written = type === "statements" ? node[hook] : type === "condition" && CONDITIONS.includes(key) && node[key];
  const isInTree = type === "tree" && status === "success";
  return [
    ...CODE.filter((pattern) => typeof written === "string" && pattern.test(written)).map(String),
    type === "claim" && `claim ${status}`,
    type === "claim" && status === "taken" && `claim of a ${node.kind ?? "state"}`,
    type === "claim" && status === "taken" && node.claim.as && "claim as",
    type === "tell" && "tell",
    type === "error" && "error",
    type === "query" && `query ${ranking.name}`,
    type === "query" && ranking.reused && "ranking reused",
    type === "query" && ranking.candidates.some(({ bonus }) => bonus) && "bonus",
    type === "query" && ranking.candidates.some(({ failed }) => failed) && "ruled out",
    type === "transition" && node.transitions?.[entry.transition]?.delay && "delay",
    type === "refusal" && reason === "cooldown" && node.cooldownFrom && `cooldown from ${node.cooldownFrom}`,
    type === "task" && status === "cancelled" && node.follow && "follow",
    type === "enter" && node.link && "state link",
    type === "enter" && node.tags && "tags",
    isInTree && ["each", "link"].includes(node.kind) && `tree ${node.kind}`,
    isInTree && node.event && "wait for an event",
  ].filter(Boolean);
}

function nodesById(value, found = new Map()) {
  if (value?.id) found.set(value.id, value);
  if (typeof value === "object") for (const each of Object.values(value ?? {})) nodesById(each, found);
  return found;
}

test("random graphs of version 2 are valid, and run every construct", () => {
  const seen = new Set();
  for (let seed = 0; seed < 80; seed++) {
    const graph = randomGraph(seed, 2);
    expect(compile(graph).problems.filter(({ severity }) => severity === "error")).toEqual([]);
    const nodes = nodesById(graph);
    const trace = (entry) => {
      for (const each of constructsIn(entry, nodes.get(entry.node?.split("/").at(-1)) ?? {})) seen.add(each);
    };
    const [loaded, squad] = [load(graph, randomGame([], seed % 2 ? 0.15 : 0)), createSquad()];
    const members = ["wolf", "bear"].map((owner, at) => loaded.spawn({ seed: seed + at, owner, squad, trace }));
    for (let turn = 0; turn < 30; turn++) for (const [at, agent] of members.entries()) playTick(agent, seed + at, turn);
  }
  const wanted = [
    ...CODE.map(String),
    ...["free", "full", "noKey", "taken", "givenBack", "of a state", "of a claim", "as"].map((each) => `claim ${each}`),
    ...["recent", "within", "quarry"].map((name) => `query ${name}`),
    ...["enter", "exit", "success"].map((from) => `cooldown from ${from}`),
    ...["tell", "error", "ranking reused", "bonus", "ruled out", "delay", "follow", "tags"],
    ...["state link", "tree link", "tree each", "wait for an event"],
  ];
  expect(wanted.filter((each) => !seen.has(each))).toEqual([]);
});
