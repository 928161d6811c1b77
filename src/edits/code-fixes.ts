import { type Address, above, below, setAt, valueAt } from "../analysis/editing/address.ts";
import { freshName } from "../analysis/editing/records.ts";
import { bindCode, expectedTypes } from "../analysis/names/expected-types.ts";
import type { CodeScope } from "../analysis/names/scope.ts";
import type { Problem, ProblemValues } from "../compiler/graph/problem.ts";
import type { Graph, HostDeclaration, ValueType } from "../compiler/graph/types.ts";
import { NUMBER, parseType, printType } from "../compiler/graph/value-types.ts";
import { own } from "../compiler/graph/values.ts";
import type { Binder } from "../compiler/language/binder.ts";
import type { Syntax } from "../compiler/language/syntax.ts";
import { isName, quote } from "../compiler/language/tokens.ts";
import { declareClaim, declareCurve, declareMember, declareQuery, ownerFixes } from "./declaration-fixes.ts";
import { declareHost, declareVariable, listParametersAt } from "./declare.ts";

export type FixKind =
  | "use"
  | "remove"
  | "removeKey"
  | "discard"
  | "fill"
  | "nameTwin"
  | "addState"
  | "declareVariable"
  | "declareHost"
  | "declareTask"
  | "declareOffered"
  | "declareField"
  | "declareType"
  | "declareMember"
  | "declareCurve"
  | "declareQuery"
  | "declareClaim"
  | "setOwner"
  | "addPoints"
  | "sortPoints"
  | "raiseVersion"
  | "keepOrder"
  | "unconst"
  | "narrow";

/** What a fix does, for the editor to put into words. If `holder` is given, `values.name` is one of its keys. */
export interface FixLabel {
  kind: FixKind;
  values?: ProblemValues;
  holder?: Address;
}

/** Either new text for the code that has the problem, or a change to its graph. */
export type QuickFix = { label: FixLabel } & ({ code: string } | { change: (graph: Graph) => Graph });

/** Chinese input methods type these in place of the punctuation that the language has. */
const WIDE_MARKS = /[\uff01-\uff5e“”‘’。【】《》]/g;
const LOOKALIKES = ["“”‘’。【】《》", `""''.[]<>`] as const;

/** Ends where only the name of a query can follow. */
const READS_QUERY = /\b(found|scoreOf|ranked)\s*\(\s*$/;

function narrowed(code: string): string {
  const narrow = (text: string): string =>
    text.replace(WIDE_MARKS, (mark) => LOOKALIKES[1][LOOKALIKES[0].indexOf(mark)] ?? mark.normalize("NFKC"));
  // Quoted text is the user's own, so only its quotes change.
  return code.replace(
    /("[^"\n]*"|'[^'\n]*')|[“‘]([^”’\n]*)[”’]|[^"'“‘]+|./g,
    (all, kept?: string, wide?: string) => kept ?? (wide === undefined ? narrow(all) : quote(wide)),
  );
}

/** The type to declare something with, so that it suits where `use` is. */
function typeFor(scope: CodeScope, code: string, use: Syntax): ValueType {
  return printType(expectedTypes(scope, code, use)[0] ?? NUMBER);
}

function callFixes(scope: CodeScope, code: string, binder: Binder, start: number): QuickFix[] {
  const call = [...binder.calls.keys()].find(({ callee }) => (callee.bare ?? callee).start === start);
  if (!call) return [];
  const { name } = call.callee;
  const params = new Map<string, ValueType>();
  for (const argument of call.args) {
    const { type } = binder.terms.get(argument)!.expression;
    const named = argument.kind === "member" ? argument.member : argument;
    const base = named.kind === "name" ? named.name : type.kind === "string" ? "text" : "value";
    params.set(freshName(base, params.keys()), printType(type.kind === "unknown" ? NUMBER : type));
  }
  const stands = binder.statements.includes(call);
  const returns = !stands ? typeFor(scope, code, call) : scope.goal.kind === "task" ? "task" : undefined;
  const declaration: HostDeclaration = { params: Object.fromEntries(params), returns };
  const change = scope.calls.get(name)?.declare ?? ((graph: Graph) => declareHost(graph, name, declaration));
  const kind = returns === "task" ? "declareTask" : "declareHost";
  const fitsCurve = returns === "number" && [...params.values()].join() === "number" && !scope.calls.has(name);
  return [{ label: { kind, values: { name } }, change }, ...(fitsCurve ? [declareCurve(name)] : [])];
}

/** The events whose payload could gain a field that is read here: those being handled, else every declared one. */
function eventsFor(graph: Graph, at: Address): string[] {
  const handled = at.path.length > 1 ? valueAt(graph, below(above(at), "event")) : undefined;
  const names = [handled ?? []].flat().filter((name) => name !== "*") as string[];
  return names.length > 0 ? names : Object.keys(graph.events ?? {}).slice(0, 3);
}

export function codeFixes(
  scope: CodeScope,
  graph: Graph,
  { code: kind, place, values }: Problem,
  code: string,
): QuickFix[] {
  const name = String(values.name);
  const binder = bindCode(scope, code);
  const { start: from = 0, end: to = 0 } = place;
  // A problem's span takes in any brackets round the name.
  const reference = binder.references.find((each) => each.start >= from && each.end <= to && each.symbol.name === name);
  const { start, end } = reference ?? { start: from, end: to };
  const replace = (text: string): QuickFix => ({
    label: { kind: "use", values: { name: text } },
    code: code.slice(0, start) + text + code.slice(end),
  });
  const nearest = values.nearest === undefined ? [] : [String(values.nearest)];
  if (kind === "unknown-state") return nearest.map((id) => replace(quote(id)));
  if (kind === "unknown-claim") return [...nearest.map((claim) => replace(quote(claim))), declareClaim(name)];
  if (kind === "assignment-in-expression" && code.slice(start, end) === "=") return [replace("==")];
  const offered = scope.values.get(code.slice(start, end))?.declare;
  if (offered)
    return [{ label: { kind: "declareOffered", values: { name: code.slice(start, end) } }, change: offered }];
  if (kind === "needs-owner") return ownerFixes(graph);
  if (kind === "needs-call") return [replace(`${name}()`)];
  if (kind === "bad-character" && /^[=!]==$/.test(code.slice(start, end))) return [replace(code.slice(start, end - 1))];
  if (kind === "bad-character" && narrowed(code) !== code) return [{ label: { kind: "narrow" }, code: narrowed(code) }];
  if (kind === "assigns-const" && own(graph.blackboard, name)) {
    const at = { path: ["blackboard", name, "const"] };
    return [{ label: { kind: "unconst", values: { name } }, change: (each) => setAt(each, at, undefined) }];
  }

  const fixes = nearest.map(replace);
  const use = [...binder.terms.keys()].find(
    (syntax) => (syntax.kind === "member" ? syntax.member : syntax).start === from,
  );
  if (kind === "no-such-field" && use)
    return [...fixes, declareMember(String(values.type), name, typeFor(scope, code, use))];
  if (!reference || !isName(name)) return [];
  if (kind === "unknown-function") fixes.push(...callFixes(scope, code, binder, start));
  if (!use) return fixes;
  const type = typeFor(scope, code, use);
  if (kind === "unknown-name") {
    if (READS_QUERY.test(code.slice(0, from)))
      return [...nearest.filter((each) => own(graph.queries, each)).map(replace), declareQuery(name, scope)];
    const label: FixLabel = { kind: "declareVariable", values: { name, type } };
    fixes.push({ label, change: (each) => declareVariable(each, name, type) });
    const wanted = parseType(type);
    // What is chosen is nearly always an object or a place.
    if (wanted.kind === "ref" || wanted.kind === "vector") fixes.push(declareQuery(name, scope, wanted));
  }
  for (const event of kind === "unknown-field" ? eventsFor(graph, place) : []) {
    const at = { path: ["events", event, "payload"] };
    fixes.push({
      label: { kind: "declareField", values: { name, event } },
      change: (each) => listParametersAt(each, at, { name, type }),
    });
  }
  return fixes;
}
