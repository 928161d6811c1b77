import { Helpers } from "../statechart/assembly.ts";
import { DelayedEvents } from "../statechart/delayed.ts";
import type { Config, Item } from "./config.ts";
import { Fields } from "./fields.ts";
import { Functions } from "./functions.ts";
import { Hosts } from "./hosts.ts";
import { Machine } from "./states.ts";
import type { Version } from "./version.ts";

/** What the parts of converting one machine share. */
export class Parts {
  readonly config: Config;
  readonly version: Version;
  readonly machine: Machine;
  readonly fields: Fields;
  readonly hosts: Hosts;
  readonly helpers: Helpers;
  readonly delayed: DelayedEvents;
  /** Absent for JSON, which has none. */
  readonly functions: Functions | undefined;
  /** Unless it is told otherwise, version 4 runs `assign` before the other actions. */
  readonly assignsFirst: boolean;
  /** The events that actions and timers raise. */
  readonly raised = new Set<string>();
  /** The paths in the context that have been assigned, in order. */
  readonly assigned: string[] = [];

  constructor(config: Config, version: Version) {
    const { predictableActionArguments, preserveActionOrder } = config.machine.value;
    this.config = config;
    this.version = version;
    this.machine = new Machine(config);
    this.fields = new Fields(config);
    this.hosts = new Hosts(config);
    this.helpers = new Helpers(this.fields.names);
    this.delayed = new DelayedEvents(this.helpers);
    this.functions = config.source && new Functions(this.fields, config.source.evaluator, version === "4");
    this.assignsFirst = version === "4" && !predictableActionArguments && !preserveActionOrder;
  }

  /** What the function of a named guard or action is given. Version 4 passes the whole object. */
  parametersOf(item: Item): unknown {
    return this.version === "4" ? item.value : this.functions?.parameters(this.config.get(item, "params").value);
  }
}
