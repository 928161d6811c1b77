import { type Address, above, below, setAt, valueAt } from "../../../../analysis/editing/address.ts";
import { freshName } from "../../../../analysis/editing/records.ts";
import type { Problem } from "../../../../compiler/graph/problem.ts";
import type { Graph, ValueType } from "../../../../compiler/graph/types.ts";
import { own } from "../../../../compiler/graph/values.ts";
import { isName, quote, type Token, tokenize } from "../../../../compiler/language/tokens.ts";
import { declareHost, declareVariable, listParametersAt } from "../../../../edits/declare.ts";
import { t } from "../../../text/text.ts";
import { argumentsAt, expectedAt, matchingBracket, startsStatement, typeOfSpan } from "../expectation.ts";
import { type CodeScope, scopeAt } from "../scope.ts";

/** Either new text for the code that has the problem, or a change to its graph. */
export type QuickFix = { label: string } & ({ code: string } | { change: (graph: Graph) => Graph });

/** Chinese input methods type these in place of the punctuation that the language has. */
const WIDE_MARKS = /[\uff01-\uff5e“”‘’。【】《》]/g;
const LOOKALIKES = ["“”‘’。【】《》", `""''.[]<>`] as const;

function narrowed(code: string): string {
  const narrow = (text: string): string =>
    text.replace(WIDE_MARKS, (mark) => LOOKALIKES[1][LOOKALIKES[0].indexOf(mark)] ?? mark.normalize("NFKC"));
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
    change: (graph) =>
      declareHost(graph, name, scope.calls.get(name)?.undeclared ?? { params: Object.fromEntries(params), returns }),
  };
}

/** The events whose payload could gain a field that is read here: those being handled, else every declared one. */
function eventsFor(graph: Graph, at: Address): string[] {
  const handled = at.path.length > 1 ? valueAt(graph, below(above(at), "event")) : undefined;
  const names = [handled ?? []].flat().filter((name) => name !== "*") as string[];
  return names.length > 0 ? names : Object.keys(graph.events ?? {}).slice(0, 3);
}

export function codeFixes(file: Graph, graph: Graph, { code: kind, place, values }: Problem, code: string): QuickFix[] {
  const name = String(values.name);
  const tokens = tokenize(code);
  const { start: from = 0, end: to = 0 } = place;
  // A problem's span takes in any brackets round the name.
  const index = tokens.findIndex((token) => token.start >= from && token.end <= to && token.text === name);
  const { start, end } = tokens[index] ?? { start: from, end: to };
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
    const at = { path: ["events", event, "payload"] };
    fixes.push({
      label: t("fix.declareField", { name, event }),
      change: (each) => listParametersAt(each, at, { name, type }),
    });
  }
  return fixes;
}
