import { ChevronRight, SquarePen } from "lucide-react";
import type { ReactNode } from "react";
import { create } from "zustand";
import { persist } from "zustand/middleware";
import type { Place } from "../../../compiler/graph/problem.ts";
import { inspectInFile } from "../../shell/panels/focus.ts";
import { t } from "../../text/text.ts";
import { clickHandler, IconButton, Tooltip } from "../../ui/Button.tsx";
import { remembered } from "../../ui/preferences.ts";

type SectionName = "blackboard" | "events" | "host" | "tasks" | "others" | "context";

const useFolded = create<Partial<Record<SectionName, boolean>>>()(persist(() => ({}), remembered("controls")));

interface SectionProps {
  name: SectionName;
  /** The key of the file that declares what the section shows. */
  declaredUnder?: "claims" | "events" | "host";
  tools?: ReactNode;
  children: ReactNode;
}

export function Section({ name, declaredUnder, tools, children }: SectionProps): ReactNode {
  const folded = useFolded((sections) => sections[name] === true);
  return (
    <section className="control-section" aria-label={t(`controls.${name}`)}>
      <header>
        <h2>
          <Tooltip text={t(`controls.${name}.help`)}>
            <button type="button" aria-expanded={!folded} onClick={() => useFolded.setState({ [name]: !folded })}>
              {t(`controls.${name}`)}
              <ChevronRight size={12} />
            </button>
          </Tooltip>
        </h2>
        {tools}
        {declaredUnder && (
          <IconButton
            small
            icon={SquarePen}
            label={t(`controls.${declaredUnder}.edit`)}
            onClick={() => inspectInFile({ path: [declaredUnder] })}
          />
        )}
      </header>
      {!folded && children}
    </section>
  );
}

interface NameProps {
  text: string;
  note?: string;
  /** Where it is declared, or how to go there. */
  place: Place | (() => void);
}

/** A declared name. It explains itself with its note, and a click goes to its declaration. */
export function Name({ text, note, place }: NameProps): ReactNode {
  const onClick = typeof place === "function" ? place : () => inspectInFile(place);
  return (
    <Tooltip text={note ?? text}>
      <button
        type="button"
        className="control-name truncate"
        onClick={clickHandler(onClick)}
        onKeyDown={(event) => event.key === "F2" && onClick()}
      >
        {text}
      </button>
    </Tooltip>
  );
}
