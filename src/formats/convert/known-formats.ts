// Formats that people bring, and that no importer reads. Naming one is more use than calling it a broken file.
import { hasJsonKey, xmlRootName } from "./recognise.ts";

type Test = (text: string) => boolean;

const hasLine =
  (pattern: RegExp): Test =>
  (text) =>
    new RegExp(`^[ \\t]*(?:${pattern.source})`, "m").test(text);
const hasRoot =
  (pattern: RegExp): Test =>
  (text) =>
    pattern.test(xmlRootName(text) ?? "");
const hasKey =
  (pattern: RegExp): Test =>
  (text) =>
    hasJsonKey(text, pattern);

/** At least two rows, near the top, with the same number of cells, and no arrow or section in sight. */
function isSpreadsheet(text: string): boolean {
  const top = text.trim().slice(0, 2000);
  if (/^[<{[]|->|=>|[(){}]\s*;?\s*$/m.test(top)) return false;
  const rows = top
    .replace(/"[^"]*"/g, "")
    .split("\n")
    .slice(0, 8);
  return [",", ";", "\t", "|", "，"].some((mark) => {
    const counts = rows.map((row) => row.split(mark).length);
    const alike = counts.filter((count) => count > 1 && count === Math.max(...counts)).length;
    return alike >= 2 && alike * 2 >= rows.length;
  });
}

/** The first that fits gives the name. Each is a product's own name, and so the same in every language. */
const KNOWN: readonly (readonly [name: string, test: Test])[] = [
  ["LimboAI", hasLine(/\[gd_resource type="BehaviorTree"/)],
  ["Godot (.tscn, .tres)", hasLine(/\[gd_(?:scene|resource)\b/)],
  ["Unity (YAML)", hasLine(/%TAG !u! |--- !u!\d/)],
  ["Unreal Engine (T3D)", hasLine(/Begin Object (?:Class|Name)=/)],
  ["PlantUML", hasLine(/@startuml\b/)],
  ["Graphviz (DOT)", hasLine(/(?:strict )?(?:di)?graph(?: +[^\s{]+| +"[^"\n]*")?\s{0,9}\{/)],
  ["Mermaid flowchart", hasLine(/(?:flowchart(?:-elk)?|graph)(?: +(?:TB|TD|BT|LR|RL)\b| *$)/)],
  ["Mermaid sequenceDiagram", hasLine(/sequenceDiagram *$/)],
  ["Mermaid classDiagram", hasLine(/classDiagram(?:-v2)? *$/)],
  ["Mermaid mindmap", hasLine(/mindmap *$/)],
  ["Mistreevous (MDSL)", hasLine(/root *(?:\[[^\]\n]*\])?\s{0,9}\{/)],
  ["Mistreevous (JSON)", (text) => /^\s*[[{]/.test(text) && /"type"\s*:\s*"root"/.test(text)],
  ["Panda BT", hasLine(/tree *\("[^"\n]*"\) *$/)],
  ["Behavior Designer", hasKey(/EntryTask|RootTask/)],
  ["NodeCanvas", hasKey(/\$?type(?="\s*:\s*"NodeCanvas\.)/)],
  ["Amazon States Language", hasKey(/StartAt/)],
  ["Excalidraw", hasKey(/type(?="\s*:\s*"excalidraw)/)],
  ["behaviac", hasRoot(/^[Bb]ehavior$/)],
  ["draw.io", hasRoot(/^mx(?:file|GraphModel)$/)],
  ["GraphML", hasRoot(/^graphml$/)],
  ["XMI (UML, itemis CREATE)", hasRoot(/^(?:XMI|Model|Statechart)$/)],
  ["BPMN", hasRoot(/^definitions$/)],
  ["SVG", hasRoot(/^svg$/)],
  ["Sismic (YAML)", hasLine(/statechart: *$/)],
  ["INI", (text) => !/[>＞》→]/.test(text) && hasLine(/\[.+\] *\n+[\w. ]+=/)(text)],
  ["Markdown (table)", hasLine(/(?:\| ?)?:?-{3,}:? ?\| ?:?-{3}/)],
  ["CSV", isSpreadsheet],
];

export function knownFormat(text: string): string | undefined {
  return KNOWN.find(([, test]) => test(text))?.[0];
}
