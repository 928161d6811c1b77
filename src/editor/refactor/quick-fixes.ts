// What can be done about a problem with one click.
import { freshId, insertNode } from "../../runtime/graph/edit.ts";
import { isValidId } from "../../runtime/graph/nodes.ts";
import type { Problem } from "../../runtime/graph/problem.ts";
import type { Graph, ValueType } from "../../runtime/graph/types.ts";
import { isRecord, own } from "../../runtime/graph/values.ts";
import { isName, quote, type Token, tokenize } from "../../runtime/language/tokens.ts";
import { freshName, renameKey, unlessEmpty } from "../document/records.ts";
import { SET_ASIDE, type SetAside, setAsideIn } from "../document/set-aside.ts";
import { t } from "../text/text.ts";
import { type Address, above, below, nodeIndex, setAt, valueAt } from "./address.ts";
import { declareHost, declareVariable } from "./declare.ts";
import { argumentsAt, expectedAt, matchingBracket, startsStatement, typeOfSpan } from "./expectation.ts";
import { type CodeScope, scopeAt } from "./scope.ts";

/** Either new text for the code that has the problem, or a change to its graph. */
export type QuickFix = { label: string } & ({ code: string } | { change: (graph: Graph) => Graph });

/** Chinese input methods type these in place of the punctuation that the language has. */
const WIDE_MARKS = /[\uff01-\uff5e“”‘’。【】《》]/g;
const NARROW: Readonly<Record<string, string>> = {
  "“": '"',
  "”": '"',
  "‘": "'",
  "’": "'",
  "。": ".",
  "【": "[",
  "】": "]",
  "《": "<",
  "》": ">",
};

function narrowed(code: string): string {
  const narrow = (text: string): string => text.replace(WIDE_MARKS, (mark) => NARROW[mark] ?? mark.normalize("NFKC"));
  // Quoted text is the user's own, so only its quotes change.
  return code.replace(
    /("[^"\n]*"|'[^'\n]*')|[“‘]([^”’\n]*)[”’]|[^"'“‘]+|./g,
    (all, kept?: string, wide?: string) => kept ?? (wide === undefined ? narrow(all) : quote(wide)),
  );
}

function hostFix(scope: CodeScope, tokens: Token[], index: number): QuickFix {
  const name = tokens[index]!.text;
  const isCall = tokens[index + 1]?.text === "(";
  const params = new Map<string, ValueType>();
  for (const argument of isCall ? argumentsAt(tokens, index + 1).filter((each) => each.length > 0) : []) {
    const type = typeOfSpan(scope, argument).type ?? "number";
    const last = argument.at(-1)!;
    params.set(freshName(last.kind === "name" ? last.text : type === "string" ? "text" : "value", params.keys()), type);
  }
  const gives = (): ValueType => expectedAt(scope, tokens, index, matchingBracket(tokens, index + 1)).type ?? "number";
  const returns =
    scope.kind === "task" && index === 0 ? "task" : startsStatement(scope, tokens, index) ? undefined : gives();
  return {
    label: t(returns === "task" ? "fix.declareTask" : "fix.declareHost", { name }),
    change: (graph) => declareHost(graph, name, { params: Object.fromEntries(params), returns }),
  };
}

/** The events whose payload could gain a field that is read here: those being handled, else every declared one. */
function eventsFor(graph: Graph, at: Address): string[] {
  const handled = at.path.length > 1 ? valueAt(graph, below(above(at), "event")) : undefined;
  const names = [handled ?? []].flat().filter((name) => name !== "*") as string[];
  return names.length > 0 ? names : Object.keys(graph.events ?? {}).slice(0, 3);
}

function codeFixes(file: Graph, graph: Graph, { code: kind, place, values }: Problem, code: string): QuickFix[] {
  const { start = 0, end = 0 } = place;
  const name = String(values.name);
  const replace = (text: string): QuickFix => ({
    label: t("fix.use", { name: text }),
    code: code.slice(0, start) + text + code.slice(end),
  });
  const nearest = values.nearest === undefined ? [] : [String(values.nearest)];
  if (kind === "unknown-state") return nearest.map((id) => replace(quote(id)));
  if (kind === "assignment-in-expression" && code.slice(start, end) === "=") return [replace("==")];
  if (kind === "needs-call") return [replace(`${name}()`)];
  if (kind === "bad-character" && /^[=!]==$/.test(code.slice(start, end))) return [replace(code.slice(start, end - 1))];
  if (kind === "bad-character" && narrowed(code) !== code) return [{ label: t("fix.narrow"), code: narrowed(code) }];
  if (kind === "assigns-const" && own(graph.blackboard, name)) {
    const at = { path: ["blackboard", name, "const"] };
    return [{ label: t("fix.unconst", { name }), change: (each) => setAt(each, at, undefined) }];
  }

  const fixes = nearest.map(replace);
  const tokens = tokenize(code);
  const index = tokens.findIndex((token) => token.start === start && token.text === name);
  if (index < 0 || !isName(name)) return [];
  const scope = scopeAt(file, graph, place);
  if (kind === "unknown-function") fixes.push(hostFix(scope, tokens, index));
  if (kind === "unknown-name") {
    const type = expectedAt(scope, tokens, index, index).type ?? "number";
    const label = t("fix.declareVariable", { name, type: t(`type.${type}`) });
    fixes.push({ label, change: (each) => declareVariable(each, name, type) });
  }
  for (const event of kind === "unknown-field" ? eventsFor(graph, place) : []) {
    const type = expectedAt(scope, tokens, index - 2, index).type ?? "number";
    const at = { path: ["events", event, "payload", name] };
    fixes.push({ label: t("fix.declareField", { name, event }), change: (each) => setAt(each, at, type) });
  }
  return fixes;
}

/** Forgets a value that could not be read, so that what the editor shows in its place is what is saved. */
export function dropSetAside(graph: Graph, holder: Address, dropped: SetAside): Graph {
  const listed = valueAt(graph, below(holder, SET_ASIDE)) as SetAside[];
  return setAt(graph, below(holder, SET_ASIDE), unlessEmpty(listed.filter((item) => item !== dropped)));
}

/** Removes a value, wherever on the way to it the editor had to set it aside. */
function discard(graph: Graph, { node, path }: Address): Graph {
  for (let length = 0; length <= path.length; length++) {
    const holder = { node, path: path.slice(0, length) };
    const value = valueAt(graph, holder);
    const aside = isRecord(value) && setAsideIn(value).find(({ key }) => key === undefined || key === path[length]);
    if (aside) return dropSetAside(graph, holder, aside);
  }
  return path.length === 0 ? graph : setAt(graph, { node, path }, undefined);
}

function rekey(graph: Graph, at: Address, to: string): Graph {
  return setAt(
    graph,
    above(at),
    renameKey(valueAt(graph, above(at)) as Record<string, unknown>, String(at.path.at(-1)), to),
  );
}

/** For a name that is a key, a value, or an item of a list. */
function nameFixes(graph: Graph, { place, values }: Problem): QuickFix[] {
  const name = String(values.name);
  const nearest = values.nearest as string | undefined;
  const value = valueAt(graph, place);
  const inTable = isRecord(value) && place.path.at(-1) !== name;
  const isKey = inTable || (place.path.at(-1) === name && value !== name);
  const at = inTable ? below(place, name) : Array.isArray(value) && !isKey ? below(place, value.indexOf(name)) : place;
  if (at.path.at(-1) === -1) return [];
  const remove: QuickFix = { label: t("fix.remove", { name }), change: (each) => discard(each, at) };
  if (nearest === undefined || (isKey && valueAt(graph, below(above(at), nearest)) !== undefined)) return [remove];
  const change = (each: Graph): Graph => (isKey ? rekey(each, at, nearest) : setAt(each, at, nearest));
  return [{ label: t("fix.use", { name: nearest }), change }, remove];
}

function stateFixes(graph: Graph, problem: Problem): QuickFix[] {
  const { place, values } = problem;
  const name = String(values.name);
  const fixes = nameFixes(graph, problem);
  const holder = nodeIndex(graph).get(place.node ?? "");
  if (!holder || !isValidId(name) || nodeIndex(graph).has(name)) return fixes;
  const parent = place.path[0] === "initial" ? holder.node : (holder.parent ?? holder.node);
  const add: QuickFix = {
    label: t("fix.addState", { name }),
    change: (each) => insertNode(each, parent.id, { id: name }),
  };
  return fixes.toSpliced(-1, 0, add);
}

function keyFixes(graph: Graph, problem: Problem): QuickFix[] {
  const { code, place, values } = problem;
  const removeKey = (written: unknown): QuickFix => {
    const name = String(written).split(":")[0]!;
    const holder = place.path.at(-1) === values.first || code === "polled-only" ? above(place) : place;
    return { label: t("fix.remove", { name }), change: (each) => setAt(each, below(holder, name), undefined) };
  };
  switch (code) {
    case "unknown-state":
      return stateFixes(graph, problem);
    case "unknown-key":
    case "unknown-node":
    case "unknown-variable":
    case "unknown-parameter":
    case "not-inside":
    case "not-a-link":
      return nameFixes(graph, problem);
    case "keys-conflict":
      // Children and trees are removed on the canvas, where it can be seen what goes.
      return [values.first, values.second].filter((key) => key !== "children" && key !== "tree").map(removeKey);
    case "needs-key":
      return [removeKey(values.first)];
    case "polled-only":
      return [removeKey(values.name)];
    case "too-small":
    case "too-large":
      return [{ label: t("fix.use", { name: values.limit! }), change: (each) => setAt(each, place, values.limit) }];
    case "missing-key":
      return [
        { label: t("fix.fill", { name: values.name! }), change: (each) => fillKey(each, below(place, values.name!)) },
      ];
    case "wrong-type":
    case "bad-choice":
    case "ignored-key":
    case "disabled-root": {
      const drop: QuickFix = { label: t("fix.discard"), change: (each) => discard(each, place) };
      if (values.nearest === undefined) return [drop];
      const change = (each: Graph): Graph => setAt(discard(each, place), place, values.nearest);
      return [{ label: t("fix.use", { name: values.nearest }), change }, drop];
    }
    default:
      return [];
  }
}

function fillKey(graph: Graph, at: Address): Graph {
  const blanks: Record<string, unknown> = {
    steps: [],
    when: "true",
    seconds: 1,
    name: "event",
    child: { id: freshId(graph, t("canvas.kind.action")), kind: "action" },
  };
  const blank = own(blanks, String(at.path.at(-1)));
  return blank === undefined ? discard(graph, at) : setAt(discard(graph, at), at, blank);
}

/** `graph` is the one of `file` that has the problem. `code` is the text at its place, if that is yet to be written. */
export function quickFixes(file: Graph, graph: Graph, problem: Problem, code?: string): QuickFix[] {
  const written = code ?? valueAt(graph, problem.place);
  if (problem.place.start !== undefined)
    return typeof written === "string" ? codeFixes(file, graph, problem, written) : [];
  return keyFixes(graph, problem).filter((fix) => applyFix(graph, problem, fix) !== graph);
}

export function applyFix(graph: Graph, { place }: Problem, fix: QuickFix): Graph {
  return "code" in fix ? setAt(graph, place, fix.code) : fix.change(graph);
}
