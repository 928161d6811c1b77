// Enums are registered in C++. All that shows of one is a name that nothing sets, and how the scripts use it.
import { isCall, type Node } from "./document.ts";
import { parseScript, type Term } from "./script-syntax.ts";

const CAPITALS = /^[A-Z][A-Z\d_]+$/;
const MIXED_CASE = /^k?[A-Z]/;
const SCRIPT_KEY = /^(?:code|if|_(?:\w+If|while|on\w+|post))$/;

/** Names in capitals, and those with a first capital that are only ever assigned to, or compared with, an entry. */
export function findEnums(nodes: readonly Node[]): Set<string> {
  const entries = new Set<string>();
  const values = new Set<string>();
  const others = new Set<string>();

  function visit(term: Term, isValue: boolean): void {
    if (!("operands" in term)) {
      if (term.op === "name") (isValue ? values : others).add(term.text);
      return;
    }
    const [left, right] = term.operands as [Term, Term?];
    if (term.op === "assign" && left.op === "name") entries.add(left.text.replace("@", ""));
    const symbols = term.op === "compare" ? term.symbols.join() : term.op === "assign" ? term.symbol : "";
    const isMatch = /^[:=!]?=$/.test(symbols) && left.op === "name";
    const isTurned = isMatch && term.op === "compare" && right!.op === "name" && !MIXED_CASE.test(right!.text);
    term.operands.forEach((operand, at) => {
      visit(operand, term.op === "choose" ? isValue && at > 0 : isMatch && at === (isTurned ? 0 : 1));
    });
  }

  for (const node of nodes) {
    for (const [key, text] of node.attributes) {
      if (isCall(node)) entries.add(key);
      if (key === "output_key" || text.includes("{")) entries.add(text.replace(/[{}@\s]/g, ""));
      for (const term of (SCRIPT_KEY.test(key) && parseScript(text)) || []) visit(term, false);
    }
  }
  const isEnum = (name: string): boolean => CAPITALS.test(name) || (MIXED_CASE.test(name) && !others.has(name));
  return new Set([...values, ...others].filter((name) => isEnum(name) && !entries.has(name)));
}
