// How long a file of each format takes to become a checked graph, and how that grows with its size.
import { importFile } from "../src/formats/registry.ts";
import { printTable, type Row } from "./support/table.ts";

const SIZES = [1250, 5000, 15_000];
const ROUNDS = 3;

function each<T>(count: number, make: (n: number, next: number) => T): T[] {
  return Array.from({ length: count }, (_, n) => make(n, (n + 1) % count));
}

const FILES: Record<string, (count: number) => string> = {
  table: (count) => each(count, (n, next) => `[S${n}]\nGo${n % 50}->S${next}\nStop->Default`).join("\n"),
  mermaid: (count) => {
    const parent = (n: number, next: number): string =>
      `state P${n} {\n[*] --> S${n}_0\n${each(9, (a, b) => `S${n}_${a} --> S${n}_${b} : step`).join("\n")}\n}\nP${n} --> P${next} : go`;
    return `stateDiagram-v2\n[*] --> P0\n${each(count / 10, parent).join("\n")}`;
  },
  scxml: (count) => {
    const states = each(count, (n, next) => `<state id="S${n}"><transition event="go" target="S${next}"/></state>`);
    return `<scxml xmlns="http://www.w3.org/2005/07/scxml" version="1.0">${states.join("\n")}</scxml>`;
  },
  xstate: (count) =>
    JSON.stringify({
      initial: "S0",
      states: Object.fromEntries(each(count, (n, next) => [`S${n}`, { on: { go: `S${next}` } }])),
    }),
  "xstate, source": (count) => {
    const states = each(
      count,
      (n, next) =>
        `[S.S${n}]: { on: { go: { target: S.S${next}, guard: ({ context }) => context.hp > ${n}, actions: "hurt" } } },`,
    );
    return `enum S { ${each(count, (n) => `S${n} = "S${n}"`).join(", ")} }
      setup({ actions: { hurt: assign({ hp: ({ context }) => context.hp - 1 }) } })
        .createMachine({ context: { hp: 1 }, initial: S.S0, states: {\n${states.join("\n")} } });`;
  },
  "behavior3, nested": (count) => {
    const leaves = each(9, (n) => ({ name: `Act${n}`, args: { speed: 1 }, input: ["foe"] }));
    const children = each(count / 10, () => ({ name: "Sequence", children: leaves }));
    return JSON.stringify({ name: "Main", root: { name: "Selector", children } }, null, 1);
  },
  "BehaviorTree.CPP": (count) => {
    const branches = each(
      count / 10,
      () => `<Sequence>${each(9, (n) => `<Act${n} speed="1"/>`).join("\n")}</Sequence>`,
    );
    return `<root BTCPP_format="4"><BehaviorTree ID="Main"><Fallback>${branches.join("\n")}</Fallback></BehaviorTree></root>`;
  },
  behavior3: (count) => {
    const node = (id: string, name: string, children?: string[]): [string, object] => [
      id,
      { id, name, title: name, properties: {}, children },
    ];
    const branches = each(count / 10, (n) => [
      node(
        `b${n}`,
        "Sequence",
        each(9, (leaf) => `b${n}-${leaf}`),
      ),
      ...each(9, (leaf) => node(`b${n}-${leaf}`, `Act${leaf}`)),
    ]);
    const nodes = Object.fromEntries([
      node(
        "top",
        "Priority",
        each(count / 10, (n) => `b${n}`),
      ),
      ...branches.flat(),
    ]);
    return JSON.stringify({ id: "tree", title: "Main", root: "top", nodes });
  },
};

async function fastest(text: string): Promise<number> {
  let best = Number.POSITIVE_INFINITY;
  for (let round = 0; round < ROUNDS; round++) {
    const started = performance.now();
    const { graph, problems } = await importFile(text);
    if (!graph) throw new Error(problems[0]!.message);
    best = Math.min(best, performance.now() - started);
  }
  return best;
}

export async function run(): Promise<void> {
  const rows: Row[] = [];
  for (const [format, write] of Object.entries(FILES)) {
    const times: number[] = [];
    for (const size of SIZES) times.push(await fastest(write(size)));
    rows.push({
      format,
      ...Object.fromEntries(SIZES.map((size, index) => [`${size} nodes, ms`, times[index]!])),
      "time a node, largest ÷ smallest": times.at(-1)! / SIZES.at(-1)! / (times[0]! / SIZES[0]!),
    });
  }
  printTable(rows);
}
