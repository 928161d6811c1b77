import type { AnyNode } from "acorn";
import type { Graph } from "../../compiler/graph/types.ts";
import type { Names } from "../convert/names.ts";
import type { Noted } from "../convert/report.ts";
import type { Helpers } from "../statechart/assembly.ts";
import type { Element } from "../xml/read.ts";
import type { Document, ScxmlReporter } from "./document.ts";
import type { Facts } from "./facts.ts";

/** Each agent is alone in its world, so all can have one id. */
export const SESSION_ID = "statewood";
export const OWN_ADDRESS: string = `#_scxml_${SESSION_ID}`;
export const EVENT_PROCESSOR = "http://www.w3.org/TR/scxml/#SCXMLEventProcessor";

/** What the parts of one pass over a document share. */
export interface Session {
  document: Document;
  report: ScxmlReporter;
  facts: Facts;
  /** Expressions by their text, kept from one pass to the next. */
  parsed: Map<string, AnyNode>;
  /** The names of variables. */
  names: Names;
  helpers: Helpers;
  events: Map<string, NonNullable<Graph["events"]>[string]>;
}

/** Where a piece of code is. */
export interface Site {
  element: Element;
  /** Gets the notes. */
  owner: Noted;
  /** The events of the transition that it is in. While one is being handled, the graph has it as `event`. */
  events?: readonly string[];
}
