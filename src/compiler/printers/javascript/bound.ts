// Calls to bound code. Each hook of each node has a function of its own, so that a JIT compiler tunes it to that code.
import { WATCHED } from "../../plan/mode.ts";
import { NONE, RUNNING } from "../../plan/outcome.ts";
import type { PlanNode } from "../../plan/plan.ts";
import type { Names } from "./names.ts";

/** The usual answers of each hook, with what they come to. */
function usualAnswers(hook: string): string {
  if (hook === "enter" || hook === "exit") return "if (answer === undefined) return true;";
  if (hook !== "update") return 'if (typeof answer === "boolean") return answer;';
  return `if (ctx.polled === code && (answer === undefined || answer === "running")) return answer ? ${RUNNING} : ${NONE};`;
}

interface BoundSite {
  node: PlanNode;
  /** The node and the place, as code. */
  ref: string;
  place: string;
  /** "start" readies an action. */
  hook: string;
  /** Any node may turn out to be bound, and most will not be, so their rarer hooks share one function. */
  isOpen: boolean;
}

/** A call, up to the hook's own argument and the closing bracket. */
export function boundCall(names: Names, { node, ref, place, hook, isOpen }: BoundSite): string {
  const slot = names.constant(
    `slot ${node.index}`,
    `slot of ${node.id}`,
    () => `exec.program.bound?.get(${ref})?.slot`,
  );
  if (isOpen && hook !== "update") {
    const write = (name: string): string => boundFunction(names, name, hook, ["node", "slot", "place"], true);
    return `${names.declare(`bound ${hook}`, `bound ${hook}`, write)}(page, row, ${ref}, ${slot}, ${place}`;
  }
  const write = (name: string): string => boundFunction(names, name, hook, [ref, slot, place], false);
  return `${names.declare(`bound ${hook} ${node.index}`, `${node.id} bound ${hook}`, write)}(page, row`;
}

function boundFunction(
  names: Names,
  name: string,
  hook: string,
  site: [string, string, string],
  isGiven: boolean,
): string {
  const [ref, slot, place] = site;
  const given = hook.startsWith("can") || hook === "start" ? [] : ["given"];
  const here = names.support("at", "exec", place);
  const searching =
    hook === "start"
      ? names.support("startBound", here, ref)
      : names.support("callBound", here, ref, `"${hook}"`, ...given);
  const calling = (): string => `if (!code.${hook}) return ${hook === "update" ? NONE : true};
  try {
    exec.place = ${place};
    const answer = code.${hook}(${[...given, "ctx"].join(", ")});
    ${usualAnswers(hook)}
    return ${names.support("judgeBound", "ctx", `"${hook}"`, "answer")};
  } catch (thrown) {
    return ${names.support("boundThrew", here, `"${hook}"`, "thrown")};
  }`;
  return `function ${name}(${["page", "row", ...(isGiven ? site : []), ...given].join(", ")}) {
  const { values, stride } = fixed ?? page;
  const ctx = values[row * stride + ${slot}], code = ctx?.polled;
  if (code === undefined || ctx.at !== ${ref} || !(apart & ${WATCHED})) return ${searching};
  ${hook === "start" ? "return Boolean(code.enter ?? code.exit);" : calling()}
}`;
}
