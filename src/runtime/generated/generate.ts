// Makes code as the game runs, for just what the game has supplied and bound.
import type { Plan } from "../../compiler/plan/plan.ts";
import { FACTORY_PARAMETERS, printJavaScript } from "../../compiler/printers/javascript/print.ts";
import type { Parts } from "../agents/loaded.ts";
import type { Program } from "../interpreter/model.ts";
import type { CodeFactory } from "./instantiate.ts";

let isAllowed: boolean | undefined;
let copies = 0;

/** A content security policy reports each attempt, so this tries once. Some platforms have a `Function` that does nothing. */
function canGenerate(): boolean {
  try {
    isAllowed ??= new Function("return true")() === true;
  } catch {
    isAllowed = false;
  }
  return isAllowed;
}

/** A JIT compiler shares what it has learnt between equal texts, and then specialises neither. */
function factoryOf(text: string): CodeFactory {
  return new Function(FACTORY_PARAMETERS, `${text}//${copies++}`) as CodeFactory;
}

function textFor({ plan, supplied, bound, offers }: Program): string {
  return printJavaScript(plan, {
    isSupplied: ({ index }) => (offers ? undefined : supplied[index] !== undefined),
    offers,
    bound: bound && ((node) => bound.has(node)),
  });
}

/** Gives nothing where the platform forbids it, or the code would be longer or deeper than the platform allows. */
export function generatedCode(plan: Plan): Parts["code"] {
  const made = new Map<string, { text: string; first: CodeFactory }>();
  return (program, isCopy) => {
    if (!canGenerate()) return undefined;
    const bound = program.bound && plan.nodes.filter((node) => program.bound!.has(node)).map(({ index }) => index);
    const key = `${program.supplied.map(Boolean)} ${bound} ${program.offers}`;
    try {
      if (!made.has(key)) {
        const text = textFor(program);
        made.set(key, { text, first: factoryOf(text) });
      }
      const { text, first } = made.get(key)!;
      return isCopy ? factoryOf(text) : first;
    } catch (error) {
      if (error instanceof RangeError) return undefined;
      throw error;
    }
  };
}
