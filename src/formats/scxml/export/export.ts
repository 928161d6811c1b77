import type { Problem } from "../../../compiler/graph/problem.ts";
import type { Graph } from "../../../compiler/graph/types.ts";
import { compile } from "../../../compiler/plan/compile.ts";
import { Reporter } from "../../convert/report.ts";
import type { ExportOptions } from "../../convert/types.ts";
import { type Tag, tag, writeXml } from "../../xml/write.ts";
import { NAMESPACE } from "../document.ts";
import { ALL_MESSAGES } from "../messages.ts";
import { ChartWriter } from "./chart.ts";
import { scriptValue, type Writing } from "./code.ts";
import { isPlainFinal, reportGaps } from "./gaps.ts";
import { Naming } from "./naming.ts";

/** A root that is written as a state needs a top-level final state to end the chart in. */
function wrapped({ plan: { root }, naming }: Writing, chart: ChartWriter): Tag[] {
  if (!root.children.some(isPlainFinal)) return [chart.state(root)];
  const [event, id] = [`done.state.${naming.state(root)}`, naming.extra(root, "end")];
  chart.ownEvents.push(event);
  return [
    chart.state(root, [tag("transition", { event, cond: `_event.name === ${scriptValue(event)}`, target: id })]),
    tag("final", { id }),
  ];
}

/** The graph, with its links written out, as a W3C SCXML document. */
export function exportScxml(graph: Graph, options: ExportOptions, problems: Problem[]): string {
  const plan = compile(graph, options).plan!;
  const report = new Reporter(ALL_MESSAGES, problems);
  const writing: Writing = { plan, report, naming: new Naming(plan, report) };
  const chart = new ChartWriter(writing);
  const { root } = plan;
  const isBare = chart.isBare(root);
  const states = isBare ? root.children.map((child) => chart.state(child)) : wrapped(writing, chart);
  reportGaps(writing, graph, chart.ownEvents);

  const data = plan.variables.map((each) =>
    tag("data", { id: writing.naming.variable(each), expr: scriptValue(each.initial) }),
  );
  const attributes = {
    xmlns: NAMESPACE,
    version: "1.0",
    datamodel: "ecmascript",
    name: graph.name?.replace(/[^\p{L}\p{M}\p{Nd}_.-]+/gu, "_"),
    initial: isBare ? chart.ids(root.initial) : "",
  };
  return writeXml({
    ...tag("scxml", attributes, [...(data.length > 0 ? [tag("datamodel", {}, data)] : []), ...states]),
    comment: graph.note,
  });
}
