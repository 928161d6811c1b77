// What the palette lists: the game's tasks, actions and conditions, and the folder's libraries.
import { scopeAt } from "../../../../analysis/names/scope.ts";
import type { Graph } from "../../../../compiler/graph/types.ts";
import { GRAPH_SUFFIX } from "../../../../formats/statewood/folder.ts";
import { hostOffers } from "../../../project/document/arena-offers.ts";
import { linkableGraphs } from "../../../project/document/links.ts";
import { type Change, useDocument } from "../../../project/document/store.ts";
import { sayBlanks, shortName } from "../../../sentences/say.ts";
import { currentVoice, linkPhrase, type Phrase } from "../../../sentences/voice.ts";
import { textOf, type Word } from "../../../sentences/words.ts";
import { t } from "../../../text/text.ts";
import { categoryName, declareCalled, startOffers } from "../../fields/code/offers.ts";

/** The key of a state that each sort of entry is written to. */
export const KEYS = { task: "task", action: "enter", condition: "canEnter", library: "link" } as const;

export interface Entry {
  sort: keyof typeof KEYS;
  /** The code, or a library's path. */
  value: string;
  /** What a programmer knows it by. */
  name: string;
  /** For a node that is made from it. */
  title: string;
  words: Word[];
  group: string;
  note?: string;
  /** Gives a graph the declarations that the code needs. */
  declare: Change;
}

function gameEntries(file: Graph, graph: Graph, sort: Exclude<Entry["sort"], "library">): Entry[] {
  const scope = scopeAt(file, graph, { node: graph.root.id, path: [KEYS[sort]] }, hostOffers(file));
  return startOffers(scope).flatMap(({ symbol, value, words, group, note }) => {
    const { origin, name = "", type } = symbol ?? {};
    const isGames = (origin === "host" || origin === "condition") && name !== "self";
    if (!isGames || (sort === "action" && type)) return [];
    const says = words.map(({ kind, text }) => (kind ? "{blank}" : text)).join("");
    const title = shortName(name, says).replaceAll("/", " ");
    const declare: Change = (shown) => declareCalled(shown, scope, value);
    return { sort, value, name, title, words, group, note, declare };
  });
}

function libraryEntry(link: string, library: Graph): Entry {
  const phrase: Phrase = linkPhrase(library, currentVoice().locale);
  const name = library.name || link.slice(link.lastIndexOf("/") + 1).replace(GRAPH_SUFFIX, "");
  return {
    sort: "library",
    value: link,
    name: link,
    title: name.replaceAll("/", " "),
    words: phrase.says ? sayBlanks(name, phrase) : [{ text: name }],
    group: categoryName(phrase.category) ?? t("catalogue.libraries"),
    note: library.note,
    declare: (graph) => graph,
  };
}

export function paletteEntries(): Entry[] {
  const { file, graph } = useDocument.getState();
  return [
    ...(["task", "action", "condition"] as const).flatMap((sort) => gameEntries(file, graph, sort)),
    ...linkableGraphs().flatMap(([link, library]) => (library?.root ? libraryEntry(link, library) : [])),
  ];
}

export const entryKey = ({ sort, value }: Entry): string => `${sort}/${value}`;

/** What a search looks through, the most telling first. */
export const entryTexts = ({ words, name, group, note = "" }: Entry): string[] => [textOf(words), name, group, note];
