import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { expect, test } from "vitest";
import { stateOfSquad } from "./agents/membership.ts";
import { createSquad, defineGraph, load, swap } from "./index.ts";

const built = defineGraph("Archer")
  .variable("lastOut", "number", { shared: true })
  .variable("spot", "ref")
  .claim("cover", { limit: 1 })
  .claim("shot", { limit: 2 })
  .state("Hide", (state) =>
    state
      .claim({ name: "cover", key: "spot" })
      .exit("lastOut += 1")
      .tree((tree) => tree.claim("shot", (child) => child.wait(9))),
  )
  .build();

setFlagsFromString("--expose-gc");
const collect = runInNewContext("gc");

test.each(["alone", "in a group"])(
  "a squad keeps nothing of members that have ended %s, nor of their keys",
  async (how) => {
    const squad = createSquad();
    const loaded = load(built.graph);
    const group = loaded.group();
    const refs = (() => {
      const agents = Array.from({ length: 20 }, () =>
        (how === "alone" ? loaded : group).spawn({ squad, owner: {}, blackboard: { spot: {} } }),
      );
      for (const agent of agents) agent.tick(1);
      const { claims } = stateOfSquad(squad);
      expect([claims.get("cover").size, claims.get("shot").get(undefined).size]).toEqual([20, 2]);
      const held = agents.flatMap((agent) => [new WeakRef(agent.owner), new WeakRef(agent.blackboard.spot)]);
      for (const agent of agents) how === "alone" ? agent.stop() : group.remove(agent);
      return held;
    })();
    // A weak reference keeps its target until the job that made it has ended.
    await new Promise((resolve) => setTimeout(resolve));
    collect();
    const { claims, members } = stateOfSquad(squad);
    expect([squad.blackboard.lastOut > 0, group.size, claims.size, members.size]).toEqual([true, 0, 0, 0]);
    expect(refs.filter((ref) => ref.deref())).toEqual([]);
  },
);

test("a saved squad's object stays when its type is renamed, and the first member then fixes the type", () => {
  const graphWith = (type) =>
    load({ statewood: 2, types: { [type]: {} }, blackboard: { foe: { type, shared: true } }, root: { id: "Root" } });
  const saved = createSquad();
  graphWith("Actor").spawn({ squad: saved }).blackboard.foe = "wolf";
  const squad = createSquad(JSON.parse(JSON.stringify(saved.snapshot())));
  expect(graphWith("Unit").spawn({ squad }).blackboard.foe).toBe("wolf");
  expect(() => graphWith("Door").spawn({ squad })).toThrow('"foe" is Door in this graph, but Unit in the squad');

  const members = [1, 2].map(() => graphWith("Actor").spawn({ squad: saved }));
  for (const member of members) swap(member, graphWith("Unit"));
  members[0].blackboard.foe = "bear";
  expect(members[1].blackboard.foe).toBe("bear");
});

test("keys that are only spelt alike have places of their own", () => {
  const loaded = load({
    statewood: 2,
    blackboard: { key: { type: "ref" } },
    claims: { cover: { limit: 1 } },
    root: { id: "Root", children: [{ id: "Hide", claim: { name: "cover", key: "key" } }, { id: "Wait" }] },
  });
  const squad = createSquad();
  const hides = (key) => loaded.spawn({ squad, blackboard: { key } }).isActive("Hide");
  const keys = [1, "1", '"1"', true, "true"];
  expect([keys.map(hides), keys.map(hides)]).toEqual([keys.map(() => true), keys.map(() => false)]);
});
