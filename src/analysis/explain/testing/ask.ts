import { load } from "../../../runtime/index.ts";
import { explain } from "../explain.ts";
import { momentOf, sourcesOf } from "../moment.ts";
import { TraceIndex } from "../trace-index.ts";

/** Spawns an agent whose trace goes into a trace index. `ask` explains a node or one of its transitions. */
export function watched(graph, options = {}, seed = 1) {
  const traceIndex = new TraceIndex();
  const entries = [];
  const agent = load(graph, { previews: true, ...options }).spawn({ seed, trace: (entry) => entries.push(entry) });
  const ask = (node, transition) => {
    traceIndex.add(sourcesOf(agent), entries.splice(0));
    return explain(momentOf(agent, traceIndex), { node, transition });
  };
  return { agent, ask };
}

export function flatten(reason) {
  return [reason, ...reason.because.flatMap(flatten)];
}

/** A check as text: `[decided]`, `~never reached~`, `name‹value›`, and named conditions after a `|`. */
export function spell({ name, clauses, opened }) {
  const text = clauses.map(({ pieces, role }) => {
    const words = pieces.map(({ text, value }) => (value === undefined ? text : `${text}‹${value}›`)).join("");
    return role === "decided" ? `[${words}]` : role === "unreached" ? `~${words}~` : words;
  });
  return [(name ? `${name}: ` : "") + text.join(""), ...opened.map(spell)].join(" | ");
}
