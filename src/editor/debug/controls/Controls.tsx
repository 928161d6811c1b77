import "./Controls.css";
import { Fragment, type ReactNode, useMemo } from "react";
import { declaredIn, knownEvents } from "../../../analysis/names/declared.ts";
import { useBehaviour } from "../../project/document/behaviour.ts";
import { useDocument } from "../../project/document/store.ts";
import { t } from "../../text/text.ts";
import { useSession } from "../run/current.ts";
import { ContextValues } from "./ContextValues.tsx";
import { EventControl } from "./EventControl.tsx";
import { AnswerControl, TaskControl } from "./HostControls.tsx";
import { OthersControl } from "./OthersControl.tsx";
import { Section } from "./Section.tsx";
import { Blackboard } from "./Variables.tsx";

/** Everything with which a designer tries a situation. A section appears once the graph has something for it. */
export function Controls(): ReactNode {
  const file = useBehaviour("file");
  const opened = useDocument((state) => state.opened);
  // A game answers for itself.
  const canSimulate = useSession(({ can }) => can.simulate);
  const { variables, events, answers, claims, tasks } = useMemo(() => {
    const hosts = declaredIn(file, "host").filter(({ declaration }) => declaration.returns !== undefined);
    return {
      variables: declaredIn(file, "blackboard"),
      events: knownEvents(file),
      claims: declaredIn(file, "claims"),
      answers: hosts.filter(({ declaration }) => declaration.returns !== "task"),
      tasks: hosts.filter(({ declaration }) => declaration.returns === "task"),
    };
  }, [file]);
  return (
    <aside className="pane-scroll controls" aria-label={t("controls.label")}>
      <Fragment key={opened}>
        <Blackboard variables={variables} />
        {events.length > 0 && (
          <Section name="events" declaredUnder="events">
            {events.map((event) => (
              <EventControl key={event.name} event={event} />
            ))}
          </Section>
        )}
        {canSimulate && answers.length > 0 && (
          <Section name="host" declaredUnder="host">
            {answers.map((host) => (
              <AnswerControl key={host.name} host={host} />
            ))}
          </Section>
        )}
        {canSimulate && tasks.length > 0 && (
          <Section name="tasks" declaredUnder="host">
            {tasks.map((host) => (
              <TaskControl key={host.name} host={host} />
            ))}
          </Section>
        )}
        {canSimulate && claims.length > 0 && (
          <Section name="others" declaredUnder="claims">
            {claims.map((claim) => (
              <OthersControl key={claim.name} claim={claim} />
            ))}
          </Section>
        )}
        {canSimulate && <ContextValues />}
      </Fragment>
    </aside>
  );
}
