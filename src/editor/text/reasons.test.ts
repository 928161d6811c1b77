import { expect, test } from "vitest";
import { sourcesOf } from "../../analysis/explain/moment.ts";
import { flatten, watched } from "../../analysis/explain/testing/ask.ts";
import { playTick, randomGame } from "../../runtime/testing/random-game.ts";
import { randomGraph, versionFor } from "../../runtime/testing/random-graph.ts";
import { reasons } from "./en/reasons.ts";

const OF_ACTIVE = /^(spawned|startedLate|restarted|entered|interrupted|followed|sentByGame|via)/;
/** These must come with what the engine saw. */
const NEEDS_CHECK = /^(when|canEnter|canExit|held|for|moveHeld|moveLocked|guardFalse|condition.*|doneWhen.*)$/;
const NEEDS_CAUSE = /^(outranked|enteredBy|leftBy|cannotEnter|noChild|notTaken|noneTaken)$/;

function faultIn({ code, values, check, because }, plan) {
  const wanted = [...reasons[`why.${code}`].matchAll(/\{(\w+)\}/g)].map(([, name]) => values[name]);
  if (wanted.some((value) => value === undefined || (value.node !== undefined && !plan.byId.has(value.node))))
    return "a gap in its sentence";
  if (NEEDS_CHECK.test(code) && !check?.clauses.length) return "no condition";
  if (code === "when" && check.result) return "a true condition";
  return NEEDS_CAUSE.test(code) && because.length === 0 ? "no cause" : undefined;
}

test("in random graphs, every node and transition has a whole and truthful reason at every tick", {
  timeout: 120_000,
}, () => {
  const faults = new Set();
  const seen = new Set();
  for (let seed = 0; seed < 80; seed++) {
    const { agent, ask } = watched(randomGraph(seed, versionFor(seed)), randomGame([], seed % 2 ? 0.15 : 0), seed);
    const { plan } = sourcesOf(agent);
    const taken = new Set();
    agent.trace((entry) => entry.type === "transition" && taken.add(`${entry.tick} ${entry.node} ${entry.transition}`));
    for (let turn = 0; turn < 25; turn++) {
      taken.clear();
      playTick(agent, seed, turn);
      for (const node of plan.byId.values()) {
        for (const index of [undefined, ...(node.transitions ?? []).map((each) => each.index)]) {
          const { answer, staying, earlier } = ask(node.id, index);
          const note = (fault) => fault && faults.add(`seed ${seed}, ${node.id} ${index ?? ""}: ${fault}`);
          for (const reason of [answer, ...staying, ...(earlier ? [earlier] : [])].flatMap(flatten)) {
            seen.add(reason.code);
            const fault = faultIn(reason, plan);
            note(fault && `${reason.code} has ${fault}`);
          }
          if (agent.status !== "running") continue;
          const happened =
            index === undefined ? agent.isActive(node.id) : taken.has(`${agent.ticks} ${node.id} ${index}`);
          const says = (index === undefined ? OF_ACTIVE : /^taken/).test(answer.code);
          if (node.kind === "state" && happened !== says) note(`${answer.code} is untrue`);
        }
      }
    }
  }
  expect([...faults].slice(0, 12)).toEqual([]);
  expect(seen.size).toBeGreaterThan(80);
});
