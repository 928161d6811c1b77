import { type KeyboardEvent, type ReactNode, useState } from "react";
import type { Transition } from "../../../../compiler/graph/types.ts";
import { eventsOnOffer } from "../../../project/document/arena-offers.ts";
import { useDocument } from "../../../project/document/store.ts";
import { t } from "../../../text/text.ts";

interface TriggersProps {
  onPick: (trigger: Transition) => void;
  onCancel: () => void;
}

/** What a new transition can wait for in place of a condition. */
export function Triggers({ onPick, onCancel }: TriggersProps): ReactNode {
  const [events] = useState(() => [...eventsOnOffer(useDocument.getState().file)]);
  const [showsEvents, setShowsEvents] = useState(false);
  const onKeyDown = (event: KeyboardEvent): void => {
    event.stopPropagation();
    if (event.key === "Escape") onCancel();
  };
  return (
    // The field keeps the focus, since losing it ends the edit.
    <fieldset
      className="triggers"
      aria-label={t("field.on")}
      onMouseDown={(event) => event.preventDefault()}
      onKeyDown={onKeyDown}
    >
      <button type="button" className="trigger" onClick={() => onPick({ on: "done" })}>
        {t("choice.on.done")}
      </button>
      <button type="button" className="trigger" onClick={() => onPick({ after: 1 })}>
        {t("canvas.trigger.after")}
      </button>
      {events.length > 0 && (
        <button
          type="button"
          className="trigger"
          aria-expanded={showsEvents}
          onClick={() => setShowsEvents(!showsEvents)}
        >
          {t("choice.on.event")}
        </button>
      )}
      {showsEvents && (
        <div className="trigger-events">
          {events.map(([event, { note }]) => (
            <button key={event} type="button" onClick={() => onPick({ event })}>
              {event} <span className="faint">{note}</span>
            </button>
          ))}
        </div>
      )}
    </fieldset>
  );
}
