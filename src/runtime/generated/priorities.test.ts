import { expect, test } from "vitest";
import { load } from "../index.ts";

/** Each level of a nested machine has one transition. Gives the levels as they are asked, and where it ends up. */
function play(priorities: number[], open: number, interpret: boolean) {
  const transitions = (level: number) => [{ to: "Out", when: `isOpen(${level})`, priority: priorities[level] }];
  const inner = { id: "Inner", transitions: transitions(1), children: [{ id: "Leaf", transitions: transitions(2) }] };
  const graph = {
    statewood: 2,
    host: { isOpen: { params: { level: "number" }, returns: "boolean" } },
    root: { id: "Root", transitions: transitions(0), children: [inner, { id: "Out" }] },
  };
  const asked: number[] = [];
  const isOpen = (_context: unknown, level: number): boolean => asked.push(level) > 0 && level === open;
  const agent = load(graph, { host: { isOpen }, interpret }).spawn();
  agent.tick(0.1);
  agent.tick(0.1);
  return { asked, path: agent.path };
}

test("generated code tries the transitions of a nested machine by priority, and then from the leaf up", () => {
  expect(play([1, 0, 0], -1, false).asked).toEqual([0, 2, 1, 0, 2, 1]);
  for (let each = 0; each < 27; each++) {
    const priorities = [1, 3, 9].map((unit) => Math.floor(each / unit) % 3);
    for (const open of [-1, 0, 1, 2])
      expect(play(priorities, open, false), `${priorities} with ${open}`).toEqual(play(priorities, open, true));
  }
});
