import type { ReactNode } from "react";
import { listedName } from "../../../sentences/say.ts";
import { useVoice } from "../../../sentences/voice.ts";

const SAID_TABLES = ["conditions", "queries", "host"];

/** An entry is listed as the canvas says it, so that one can be found from the other. */
export function EntryName({ table, name }: { table: string; name: string }): ReactNode {
  const voice = useVoice();
  return <span className="list-name truncate">{SAID_TABLES.includes(table) ? listedName(name, voice) : name}</span>;
}
