// The names that SCXML allows, for those of a graph.
import type { Local, Variable } from "../../../compiler/language/code.ts";
import type { Plan, PlanNode } from "../../../compiler/plan/plan.ts";
import { asName, Names } from "../../convert/names.ts";
import type { Where } from "../../convert/report.ts";
import type { ScxmlReporter } from "../document.ts";

const RESERVED = `await break case catch class const continue debugger default delete do enum export extends finally for
  function import in instanceof let new return static super switch this throw try typeof var void while with yield
  undefined NaN Infinity Math In _event _sessionid _name _ioprocessors`.split(/\s+/);

export function placeIn({ place }: PlanNode, ...path: (string | number)[]): Where {
  return { ...place, path: [...place.path, ...path] };
}

export class Naming {
  private readonly report: ScxmlReporter;
  private readonly ids: Names;
  private readonly names = new Names(RESERVED);
  private readonly hosts: ReadonlySet<string>;
  private readonly states = new Map<PlanNode, string>();
  private readonly variables = new Map<Variable, string>();

  constructor(plan: Plan, report: ScxmlReporter) {
    this.report = report;
    this.ids = new Names(plan.states.map(({ id }) => id));
    for (const state of plan.states) {
      const wanted = state.id.replace(/[^\p{L}\p{M}\p{Nd}_.-]/gu, "_").replace(/^(?![\p{L}_])/u, "_");
      const id = wanted === state.id ? wanted : this.ids.claim(wanted);
      this.renamed(placeIn(state), state.id, id);
      this.states.set(state, id);
    }
    this.hosts = new Set(plan.hosts.map(({ name }) => name));
    for (const variable of plan.variables) {
      const name = this.names.claim(asName(variable.name));
      if (variable.node === undefined) this.renamed({ path: ["blackboard", variable.name] }, variable.name, name);
      this.variables.set(variable, name);
    }
  }

  state(state: PlanNode): string {
    return this.states.get(state)!;
  }

  /** An id for something that only the export has. */
  extra(state: PlanNode, purpose: string): string {
    return this.ids.claim(`${this.state(state)}-${purpose}`);
  }

  variable(variable: Variable): string {
    return this.variables.get(variable)!;
  }

  /** A new name at each call: a chart has one scope, and named conditions are written out inside loops. */
  local(local: Local): string {
    const name = this.names.claim(asName(local.name));
    return this.hosts.has(name) ? this.local(local) : name;
  }

  /** A space would make two events of one, and SCXML ignores a final `.` or `.*`. */
  event(name: string, where: Where): string {
    const spelt = name.replace(/[\s\p{Cc}]/gu, "_").replace(/\.\*?$/, "$&_") || "_";
    this.renamed(where, name, spelt);
    return spelt;
  }

  private renamed(where: Where, name: string, renamed: string): void {
    if (name !== renamed) this.report.warn("import-renamed", where, { name, renamed });
  }
}
