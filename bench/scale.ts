// How a tick's cost follows the size of the crowd and of the graph, and what it costs to get started.
import { inNode } from "./support/isolate.ts";
import { printTable } from "./support/table.ts";

export function run(): void {
  const crowds = [1000, 10_000, 100_000, 1_000_000].flatMap((count) => inNode(`crowdSize(${count})`));
  printTable([...crowds, ...inNode("graphSize()")]);
  printTable(inNode("starting()"));
}
