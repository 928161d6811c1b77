// What an agent weighs, the garbage that its ticks make, and whether it grows.
import { inNode } from "./support/isolate.ts";
import { WORKLOADS } from "./support/suites.ts";
import { printTable } from "./support/table.ts";

export function run(): void {
  printTable(inNode("memory()"));
  printTable(WORKLOADS.flatMap((_, index) => inNode(`garbage(${index})`)));
}
