// `params` and `payload`, which a file writes as an object or, from version 2, as a list.
import type { NamedParameter, WrittenParameters } from "./types.ts";
import { isRecord } from "./values.ts";

/** The key that holds the parameters of each kind of declaration. */
export const PARAMETER_KEYS = { events: "payload", host: "params", conditions: "params", queries: "params" } as const;

/** The parameters or payload fields of either form, in the order of the arguments. A list is returned as it is. */
export function listParameters(written: WrittenParameters | undefined): NamedParameter[] {
  if (Array.isArray(written)) return written;
  return Object.entries(written ?? {}).map(([name, each]) =>
    // The key is the name, even if the value has a stray "name" of its own.
    isRecord(each) ? Object.assign({ name }, each, { name }) : { name, type: each },
  );
}
