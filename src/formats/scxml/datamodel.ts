import type { AnyNode } from "acorn";
import type { Literal } from "../../compiler/graph/types.ts";
import { ifThen, lines, not } from "../statechart/code.ts";
import { variableType } from "../statechart/data.ts";
import type { ChartState } from "../statechart/model.ts";
import type { Element } from "../xml/read.ts";
import { type Code, sound } from "./code.ts";
import { attribute } from "./document.ts";
import { DURATION } from "./expressions.ts";
import type { Site } from "./session.ts";
import { flatten, literalOf } from "./syntax.ts";

interface Data {
  state: ChartState;
  site: Site;
  fields: [path: string, value: AnyNode][];
  /** What reading it has come to so far. */
  error: string;
}

function declare(code: Code, state: ChartState, site: Site): Data {
  const { report, facts, document } = code.session;
  const { element } = site;
  const id = attribute(element, "id");
  if (id === undefined) throw report.refusal("scxml-needs", element, { element: "data", name: "id" });
  document.checkParts(element, undefined, "id expr", site.owner);
  let fields: Data["fields"] = [];
  const { code: error } = code.attempt(site, () => {
    const node = code.content(site);
    fields = node ? flatten(node, id) : [];
    return sound("");
  });
  if (fields.length === 0) facts.note("optional", id);
  for (const path of fields.length > 0 ? fields.map(([path]) => path) : [id]) code.variables.declare(path, site);
  return { state, site, fields, error };
}

function initialise(code: Code, { site, fields, error }: Data, isLate: boolean): string {
  const { facts } = code.session;
  const statements = fields.map(([path, node]) => {
    const value = literalOf(node);
    const type = variableType(value);
    if (typeof value === "string" && DURATION.test(value)) facts.note("durations", value);
    if (isLate || value === null) facts.note("optional", path);
    if (value === null) return "";
    const step = code.attempt(site, () => {
      code.blame(attribute(site.element, "expr") ?? site.element.text);
      if (!type || (isLate && !Array.isArray(value))) return sound(code.assign(path, node, site));
      code.variables.setDefault(path, type, value as Literal, site);
      return sound("");
    });
    if (step.fails === "always") facts.note("optional", path);
    return step.code;
  });
  return lines(error, statements.filter(Boolean).join("\n"));
}

/** Declares the variables, and gives each state the statements that work out their first values. */
export function readData(code: Code): void {
  const { document, helpers } = code.session;
  const isLate = document.choice(document.top, "binding", ["early", "late"]) === "late";
  const declared = [...document.states].flatMap(([state, element]) =>
    document.children(element, "datamodel").flatMap((model) => {
      document.checkParts(model, ["data"], "", state.keys);
      return document.children(model, "data").map((data) => declare(code, state, { element: data, owner: state.keys }));
    }),
  );
  // A loop declares its own variables if the data model lacks them.
  const declareLoops = (outer?: Element): void => {
    for (const element of document.descendants("foreach", outer)) {
      for (const name of ["item", "index"].flatMap((key) => attribute(element, key) ?? [])) {
        code.variables.declare(name, { element, owner: document.root.keys });
      }
      declareLoops(element);
    }
  };
  declareLoops();
  const statements = new Map<ChartState, string>();
  for (const data of declared) {
    const state = isLate ? data.state : document.root;
    statements.set(state, lines(statements.get(state) ?? "", initialise(code, data, state !== document.root)));
  }
  for (const [state, first] of statements) {
    const bound = state.parent && first ? helpers.variable(`${state.id} bound`, false) : undefined;
    state.enter = bound ? ifThen(not(bound), lines(`${bound} = true`, first)) : first;
  }
}
