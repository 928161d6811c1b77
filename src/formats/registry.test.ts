import { expect, test } from "vitest";
import { importFile } from "./registry.ts";

const said = ({ problems }) => problems.map(({ severity, code, values }) => [severity, code, values.name]);

test("a choice that the file does not offer is reported", async () => {
  const chart = '<scxml><state id="a"/><state id="b"/></scxml>';
  expect(said(await importFile(chart, { main: "b", version: "2" }))).toEqual([
    ["warning", "import-unused-choice", "b"],
    ["warning", "import-unused-choice", "2"],
  ]);
  expect(said(await importFile("stateDiagram-v2\n[*] --> A", { main: "2" }))).toEqual([
    ["error", "import-bad-choice", "2"],
  ]);
  const tree = '<root BTCPP_format="4"><BehaviorTree ID="Only"><AlwaysSuccess/></BehaviorTree></root>';
  expect(said(await importFile(tree, { main: "Only", version: "4" }))).toEqual([]);
  expect(said(await importFile("[A]\nGo->B\n[B]", { main: "B" }))).toEqual([]);
});

test.each([
  ["Godot (.tscn, .tres)", '[gd_scene format=3]\n\n[node name="Bat" type="Node"]\nscript = ExtResource("1")'],
  ["LimboAI", '[gd_resource type="BehaviorTree" format=3]\n\n[resource]\nroot_task = SubResource("a")'],
  ["Unity (YAML)", "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n--- !u!91 &9100000\nAnimatorController:"],
  ["PlantUML", "@startuml\n[*] --> Idle\n@enduml"],
  ["Graphviz (DOT)", "digraph Guard {\n  Idle -> Chase [label=seen]\n}"],
  ["Mermaid flowchart", "# Guard\n```mermaid\nflowchart LR\n  A --> B\n```"],
  ["Mistreevous (MDSL)", "root {\n  action [Peck]\n}"],
  ["behaviac", '<?xml version="1.0"?>\n<behavior name="Guard" agenttype="Npc"></behavior>'],
  ["INI", "[Guard]\nspeed = 3\n"],
  ["CSV", "from,event,to\nIdle,seen,Chase"],
  ["CSV", "状态;事件;目标\n巡逻;发现;追击\n追击;丢失;巡逻"],
])("%s is named, and said not to be read", async (name, text) => {
  expect(said(await importFile(text))).toEqual([["error", "import-not-read", name]]);
});

const quoted = (text: string) => text.replace(/^/gm, "> ");
const listed = (marker: string, text: string) => marker + text.replaceAll("\n", `\n${" ".repeat(marker.length)}`);

test.each([
  ["mermaid", "---\ntitle: Guard\n---\nstateDiagram-v2\n  [*] --> Idle\n\n  Idle --> Dig : go"],
  ["table", "[Idle]\nGo->Dig\n\n[Dig]"],
  ["scxml", '<scxml>\n  <state id="Idle"/>\n</scxml>'],
])("%s is found in a fence wherever Markdown allows one", async (format, text) => {
  const { graph } = await importFile(text);
  const fenced = `\`\`\`${format} title="x"\n${text}\n\`\`\``;
  const blocks = [
    fenced,
    `~~~~\n${text}\n~~~~~`,
    quoted(fenced),
    quoted(quoted(fenced)),
    quoted(`\`\`\`\n${text}`),
    listed("- ", fenced),
    `\`\`\`\n\`\`\`\n<pre class="mermaid">\n${text}\n</pre>`,
    listed("10. ", `The guard:\n\n${fenced}`),
    quoted(listed("* ", fenced)),
    listed("- ", quoted(fenced)),
    `\`\`\`js\nplay();\n\`\`\`\n\n\`\`\`inline\`\`\` code\n\n${fenced}`,
  ];
  for (const block of blocks) {
    const page = `# Guard\n\n[Back]\n\n${block}\n\nThe end.`;
    expect(await importFile(page), page).toMatchObject({ format, graph, problems: [] });
  }
});

test("a page's lines are kept, and its other blocks and an open fence are reported", async () => {
  const places = async (page: string) => (await importFile(page)).problems.map(({ code, place }) => [code, place.line]);
  expect(await places("Two:\n> ```\n> [Idle]\n> Go->Away\n> ```\n```\n[Dig]\n```")).toEqual([
    ["table-added-state", 4],
    ["import-other-block", 6],
  ]);
  expect(await places("One:\n```\n[Idle]\nGo->Id")).toEqual([["import-open-fence", 4]]);
});
