// The events that a chart sends itself. They wait in a row of variables, and come out one at a time, each when the
// chart has finished with all that it raised.

import { clamp } from "../../common/numbers.ts";
import { LIMITS } from "../../compiler/graph/limits.ts";
import type { Listener, State } from "../../compiler/graph/types.ts";
import { defaultValue, parseType } from "../../compiler/graph/value-types.ts";
import { OWN_EVENTS } from "../statechart/build.ts";
import { ifThen, lines, raise } from "../statechart/code.ts";
import { NOW } from "../statechart/delayed.ts";
import type { CurrentEvent } from "./current-event.ts";
import type { Session } from "./session.ts";
import { constant } from "./values.ts";

export const SEND: string = `${OWN_EVENTS}.send`;
export const CANCEL: string = `${OWN_EVENTS}.cancel`;
const DELIVER = `${OWN_EVENTS}.deliver`;

/** When an empty place is due. */
const NEVER = 1e99;
const PLACES = { least: 8, most: 64 };

/** As few listeners as the limit on their length allows. */
function listeners(event: string, statements: readonly string[]): Listener[] {
  const found: Listener[] = [];
  for (const statement of statements) {
    const last = found.at(-1);
    if (last && last.do.length + statement.length < LIMITS.expressionLength) last.do = lines(last.do, statement);
    else found.push({ event, do: statement });
  }
  return found;
}

/** The root's keys that run the mailbox. */
export function mailbox(
  session: Session,
  current: CurrentEvent,
): Required<Pick<State, "update" | "listen" | "silence">> {
  const { helpers, events, document } = session;
  const fields = current.isDetailed ? current.fields : [];
  events.set(SEND, {
    payload: { _due: "number", _name: "string", _id: "string", ...(current.isDetailed && current.declaredFields()) },
  });
  events.set(CANCEL, { payload: { _id: "string" } });
  const count = clamp(document.descendants("send").length * 2, PLACES.least, PLACES.most);
  const places = Array.from({ length: count }, (_, index) => ({
    due: helpers.variable(`mail${index} due`, NEVER),
    turn: helpers.variable(`mail${index} turn`, 0),
    name: helpers.variable(`mail${index} name`, ""),
    id: helpers.variable(`mail${index} id`, ""),
    payload: fields.map(({ key, type }) => helpers.variable(`mail${index} ${key}`, defaultValue(parseType(type)))),
  }));
  const [sent, due, turn] = ["mail sent", "mail due", "mail turn"].map((purpose) => helpers.variable(purpose, 0));
  const [placed, busy, delivering] = ["mail placed", "mail busy", "mail delivering"].map((purpose) =>
    helpers.variable(purpose, false),
  ) as [string, string, string];
  const earliest = `min(${places.map((place) => place.due).join(", ")})`;

  const store = places.map((place) =>
    ifThen(
      `!${placed} && ${place.due} == ${NEVER}`,
      [
        `${placed} = true; ${place.due} = event._due; ${place.turn} = ${sent}; ${place.name} = event._name; ${place.id} = event._id`,
        ...fields.map(({ name }, index) => `${place.payload[index]} = event.${name}`),
      ].join("; "),
    ),
  );
  const overflow = lines(
    `log('More than ${count} sent events are waiting, so this one is lost:', event._name)`,
    current.raise(constant("error.communication"), "platform"),
  );
  const start = ifThen(`!${delivering} && event._due <= ${NOW}`, `${delivering} = true; ${raise(DELIVER)}`);
  const takeOut = places.map((place) =>
    ifThen(`${place.turn} == ${turn}`, lines(`${place.due} = ${NEVER}`, current.raiseWith(place.name, place.payload))),
  );
  return {
    silence: { "immediate-loop": "The mailbox raises its own event only while another is due." },
    update: lines(`${delivering} = ${earliest} <= ${NOW}`, ifThen(delivering, raise(DELIVER))),
    listen: [
      ...listeners(SEND, [`${placed} = false; ${sent}++`, ...store, ifThen(`!${placed}`, overflow), start]),
      ...listeners(
        CANCEL,
        places.map((place) => ifThen(`${place.id} == event._id && event._id != ''`, `${place.due} = ${NEVER}`)),
      ),
      // If any event came between two of these, it may have raised more, and those go first.
      ...listeners(DELIVER, [
        `${due} = ${earliest}; ${delivering} = ${due} <= ${NOW}; ${turn} = ${NEVER}`,
        ...places.map((place) =>
          ifThen(`${delivering} && !${busy} && ${place.due} == ${due}`, `${turn} = min(${turn}, ${place.turn})`),
        ),
        ...takeOut,
        ifThen(delivering, raise(DELIVER)),
      ]),
      { event: "*", do: `${busy} = event.name != '${DELIVER}'` },
    ],
  };
}
