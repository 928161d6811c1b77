import { Zap } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Declared } from "../../../analysis/names/declared.ts";
import { listParameters } from "../../../compiler/graph/parameters.ts";
import type { EventDeclaration, Literal, ValueType } from "../../../compiler/graph/types.ts";
import { defaultValue, fromLiteral, parseType } from "../../../compiler/graph/value-types.ts";
import { own } from "../../../compiler/graph/values.ts";
import { useWording } from "../../sentences/voice.ts";
import { wordFor } from "../../sentences/words.ts";
import { t } from "../../text/text.ts";
import { Button, Tooltip } from "../../ui/Button.tsx";
import { usePlayback } from "../../ui/playback.ts";
import { session, useRun, useSession } from "../run/current.ts";
import { ValueRow } from "./ValueRow.tsx";

/** A hit of no damage would seem to do nothing, so numbers start at 1. */
function payloadValue(type: ValueType, given: Literal | undefined): Literal {
  if (given !== undefined && fromLiteral(parseType(type), given) !== undefined) return given;
  return type === "number" ? 1 : defaultValue(parseType(type));
}

/** An event's button, and the payload that it sends. */
export function EventControl({ event: { name, declaration } }: { event: Declared<EventDeclaration> }): ReactNode {
  const [given, setGiven] = useState<Record<string, Literal>>({});
  const running = useRun((run) => run.status === "running");
  const obeys = useSession(({ can }) => can.control);
  const paused = usePlayback((playback) => !playback.playing);
  const count = useSession(({ queued }) => (paused ? queued.filter((event) => event.name === name).length : 0));
  const fields = listParameters(declaration.payload).map(({ name: field, type }) => ({
    field,
    type,
    value: payloadValue(type, own(given, field)),
  }));
  const send = (): void =>
    session.send({ name, payload: Object.fromEntries(fields.map(({ field, value }) => [field, value])) });
  const { showsCode } = useWording();
  const label = t("controls.events.send", { name });
  return (
    <div className="event-control">
      <div className="control-row">
        <Tooltip text={declaration.note ?? label}>
          <Button icon={Zap} aria-label={label} disabled={!running || !obeys} onClick={send}>
            <span className="truncate">{name}</span>
          </Button>
        </Tooltip>
        {count > 0 && <span className="faint truncate">{t("controls.events.queued", { count })}</span>}
      </div>
      {fields.map(({ field, type, value }) => (
        <ValueRow
          key={field}
          name={<span className="control-name truncate">{showsCode ? field : wordFor(field)}</span>}
          label={`${name} ${field}`}
          declaration={{ type }}
          value={value}
          onChange={(next) => setGiven({ ...given, [field]: next })}
        />
      ))}
    </div>
  );
}
