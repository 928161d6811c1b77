// What it takes to read the code of one graph as sentences.
import { create } from "zustand";
import { persist } from "zustand/middleware";
import { declarationsOf, graphsOf, pathOf } from "../../analysis/editing/graphs.ts";
import { declaredIn } from "../../analysis/names/declared.ts";
import { declaredTypes } from "../../analysis/names/object-types.ts";
import { contextDeclaration } from "../../compiler/graph/context.ts";
import { itemName, walkNodes } from "../../compiler/graph/nodes.ts";
import { listParameters } from "../../compiler/graph/parameters.ts";
import { resolveLink } from "../../compiler/graph/paths.ts";
import { blanksIn, sentencesIn } from "../../compiler/graph/says.ts";
import type { Graph, HostDeclaration, NamedParameter } from "../../compiler/graph/types.ts";
import { isRecord } from "../../compiler/graph/values.ts";
import { useDocument } from "../project/document/store.ts";
import { type Locale, useLocale } from "../text/language.ts";
import { remembered } from "../ui/preferences.ts";

/** How a call, or a link, reads. */
export interface Phrase {
  /** In the reader's language. Absent if there is none that fits the parameters. */
  says?: string;
  params: Pick<NamedParameter, "name" | "default" | "unit">[];
  category?: string;
  /** It is something to do, and gives no value. */
  acts?: boolean;
  /** A named condition or a query, which may be read without brackets. */
  isDefined?: boolean;
}

export interface Voice {
  locale: Locale;
  showsCode: boolean;
  calls: ReadonlyMap<string, Phrase>;
  /** The linked graphs that have a sentence, by their paths in the file. */
  links: ReadonlyMap<string, Phrase>;
  /** The path in the file of the graph that is read, from which its links start. */
  home?: string;
  /** The names of variables, which hide anything else of that name. */
  variables: ReadonlySet<string>;
  /** The fields of objects that are true or false. */
  truths: ReadonlySet<string>;
}

export const useWording = create<{ showsCode: boolean }>()(
  persist(() => ({ showsCode: false as boolean }), remembered("wording")),
);

export const toggleCode = (): void => void useWording.setState(({ showsCode }) => ({ showsCode: !showsCode }));

/** The reader's language, or another region's form of it, or English, or whatever there is. */
function inLanguage(says: unknown, locale: Locale): string | undefined {
  const sentences = sentencesIn(says).map(([[, tag = locale], text]) => ({ tag: String(tag).toLowerCase(), text }));
  const wanted = locale.toLowerCase();
  const ofBase = (base: string) => sentences.find(({ tag }) => tag.split(/[-_]/)[0] === base);
  const found = sentences.find(({ tag }) => tag === wanted) ?? ofBase(wanted.split("-")[0]!) ?? ofBase("en");
  return (found ?? sentences[0])?.text.trim() || undefined;
}

/** A file may be damaged, so a declaration can be anything. */
export function phraseOf(declaration: unknown, locale: Locale): Phrase {
  const { says, params: written, category } = (isRecord(declaration) ? declaration : {}) as HostDeclaration;
  const params = listParameters(written).filter((each) => typeof each?.name === "string");
  const sentence = inLanguage(says, locale);
  const fits = blanksIn(sentence ?? "").every((blank) => params.some(({ name }) => name === blank.name));
  return { says: fits ? sentence : undefined, params, category: typeof category === "string" ? category : undefined };
}

/** A graph's parameters are the entries of its root's context. */
export function linkPhrase({ says, category, root }: Graph, locale: Locale): Phrase {
  const params = Object.entries(root.context ?? {}).map(([name, entry]) => ({
    name,
    default: contextDeclaration(entry).default,
  }));
  return phraseOf({ says, category, params }, locale);
}

function variablesOf(file: Graph, graph: Graph): Set<string> {
  const names = new Set(declaredIn(file, "blackboard").map(({ name }) => name));
  for (const { node } of walkNodes(graph.root)) {
    for (const name in node.context) names.add(name);
    const item = itemName(node);
    if (item !== undefined) names.add(item);
  }
  return names;
}

/** `offered` are host functions that the graph has yet to declare. */
export function voiceOf(file: Graph, graph: Graph, offered: ReadonlyMap<string, HostDeclaration> = new Map()): Voice {
  const locale = useLocale.getState();
  const graphs = [...graphsOf(file)];
  const defined = (holder: Graph): [string, Phrase][] => {
    const { conditions, queries } = declarationsOf(file, holder).graph;
    return Object.entries({ ...queries, ...conditions }).map(([name, declaration]) => [
      name,
      { ...phraseOf(declaration, locale), isDefined: true },
    ]);
  };
  const declared = declaredIn(file, "host").map(({ name, declaration }) => [name, declaration] as const);
  const hosts = [...offered, ...declared].map(([name, declaration]): [string, Phrase] => [
    name,
    { ...phraseOf(declaration, locale), acts: (declaration?.returns ?? "task") === "task" },
  ]);
  const fields = [...declaredTypes(file).values()].flatMap((each) => [...each]);
  return {
    locale,
    showsCode: false,
    // The last of a name wins. Why also quotes the conditions of other graphs.
    calls: new Map([...graphs.flatMap(([, each]) => defined(each)), ...hosts, ...defined(graph)]),
    links: new Map(
      graphs.flatMap(([path, each]) => (path && each.says ? [[path, linkPhrase(each, locale)] as const] : [])),
    ),
    home: pathOf(file, graph),
    variables: variablesOf(file, graph),
    truths: new Set(fields.flatMap(([name, type]) => (type === "boolean" ? name : []))),
  };
}

export const linkedPhrase = ({ links, home }: Voice, link: string): Phrase | undefined =>
  links.get(resolveLink(home, link));

let last: { facts: unknown[]; content: string; voice: Voice } | undefined;

/** That of the displayed graph. It stays the same object through edits that change no sentence, so those redraw nothing. */
export function currentVoice(): Voice {
  const { file, graph } = useDocument.getState();
  const { showsCode } = useWording.getState();
  const facts = [file, graph, showsCode, useLocale.getState()];
  if (last?.facts.every((fact, at) => fact === facts[at])) return last.voice;
  const voice = { ...voiceOf(file, graph), showsCode };
  const content = JSON.stringify(voice, (_, part) => (part instanceof Map || part instanceof Set ? [...part] : part));
  last = { facts, content, voice: last?.content === content ? last.voice : voice };
  return last.voice;
}

export function useVoice(): Voice {
  useWording((wording) => wording.showsCode);
  return useDocument(currentVoice);
}
