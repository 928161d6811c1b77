// The AIs that each game engine is measured on.
import type { Graph } from "../../src/compiler/graph/types.ts";
import { hunter } from "../queries.ts";
import { flat } from "./flat.ts";
import { nested } from "./nested.ts";
import { taskTree } from "./trees.ts";
import { numbers } from "./workload.ts";

const hunting = hunter("target = bestTarget; work += target.hp") as Graph;
const query = {
  name: "query of 20 candidates",
  graph: { ...hunting, blackboard: { ...hunting.blackboard, ...numbers("work") } },
  values: () => ({}),
};

/** By the name of the class that has the same AI by hand. */
export const ENGINE_WORKLOADS = { Soldier: flat, Fighter: nested, Courier: taskTree, Hunter: query };
