import "./Breakpoints.css";
import { CirclePause, Equal, Plus, Users, Variable, X, Zap } from "lucide-react";
import { type ReactNode, useState } from "react";
import { declaredIn, knownEvents } from "../../../analysis/names/declared.ts";
import { subjectOf } from "../../../arena/recording.ts";
import type { Graph } from "../../../compiler/graph/types.ts";
import type { NodeOrTransition } from "../../../runtime/trace.ts";
import { ExpressionField } from "../../authoring/fields/code/ExpressionField.tsx";
import { Select } from "../../authoring/fields/Select.tsx";
import { useBehaviour } from "../../project/document/behaviour.ts";
import { revealRunNode } from "../../project/document/links.ts";
import { useDocument } from "../../project/document/store.ts";
import { t } from "../../text/text.ts";
import { IconButton } from "../../ui/Button.tsx";
import { Menu, MenuItem, Submenu } from "../../ui/Menu.tsx";
import { useSession } from "../run/current.ts";
import { type Breakpoint, isOnNode } from "./breakpoint.ts";
import { describeBreakpoint } from "./pausing.ts";
import { Steps } from "./Steps.tsx";
import { indexOn, setBreakpoints, toggleBreakpoint, useBreakpoints, usualKind } from "./store.ts";

const RESULTS = [undefined, "success", "failure"] as const;

function Add({ file, onAdd }: { file: Graph; onAdd: (added: Breakpoint) => void }): ReactNode {
  const add = (kind: Breakpoint["kind"], name: string): void => {
    const { list } = useBreakpoints.getState();
    const added = { kind, name };
    setBreakpoints([...list.filter((each) => each.kind !== kind || each.name !== name), added]);
    onAdd(added);
  };
  const choices = (kind: Breakpoint["kind"], label: string, declared: { name: string }[]): ReactNode =>
    declared.length > 0 && (
      <Submenu label={label} icon={kind === "event" ? Zap : Variable}>
        {declared.map(({ name }) => (
          <MenuItem key={name} label={name} onSelect={() => add(kind, name)} />
        ))}
      </Submenu>
    );
  return (
    <Menu align="end" trigger={<IconButton icon={Plus} label={t("breakpoints.add")} />}>
      {choices("event", t("breakpoints.addEvent"), knownEvents(file))}
      {choices("variable", t("breakpoints.addVariable"), declaredIn(file, "blackboard"))}
      <MenuItem label={t("breakpoints.addCondition")} icon={Equal} onSelect={() => add("condition", "")} />
    </Menu>
  );
}

interface RowProps {
  file: Graph;
  breakpoint: Breakpoint;
  subject: NodeOrTransition | undefined;
  at: number;
  isNew: boolean;
}

function Row({ file, breakpoint, subject, at, isNew }: RowProps): ReactNode {
  const { kind, name, result, everyone, off } = breakpoint;
  const hit = useBreakpoints((breakpoints) => breakpoints.hit);
  const isHit = useSession(({ tick }) => hit?.tick === tick && hit.list.includes(breakpoint));
  const root = useDocument(({ graph }) => graph.root.id);
  const isInArena = useSession(({ run }) => run !== undefined && subjectOf(run.recording) !== undefined);
  const what = describeBreakpoint(file, breakpoint, subject);
  const change = (changes: Partial<Breakpoint>): void =>
    setBreakpoints(useBreakpoints.getState().list.with(at, { ...breakpoint, ...changes }));
  return (
    <li className="breakpoint-row" data-hit={isHit}>
      <input
        type="checkbox"
        aria-label={t("breakpoints.enabled", { what })}
        checked={!off}
        onChange={() => change({ off: !off })}
      />
      {kind === "condition" ? (
        <ExpressionField
          label={t("breakpoints.addCondition")}
          placeholder={t("breakpoints.addCondition")}
          at={{ node: root, path: ["canExit"] }}
          value={name}
          autoFocus={isNew}
          onChange={(text) => change({ name: text })}
        />
      ) : (
        <button
          type="button"
          className="truncate"
          disabled={!subject}
          onClick={() => revealRunNode(name, subject?.transition)}
        >
          {what} {isOnNode(breakpoint) && !subject && <span className="faint">{t("breakpoints.gone")}</span>}
        </button>
      )}
      {kind === "tree" && (
        <Select
          label={t("breakpoints.result")}
          value={result}
          choices={RESULTS.map((value) => ({ value, label: t(`breakpoints.result.${value ?? "any"}`) }))}
          onChange={(value) => change({ result: value })}
        />
      )}
      {isInArena && (
        <IconButton
          small
          icon={Users}
          label={t("breakpoints.everyone")}
          aria-pressed={everyone === true}
          onClick={() => change({ everyone: !everyone })}
        />
      )}
      <IconButton
        small
        icon={X}
        label={t("breakpoints.remove")}
        onClick={() => setBreakpoints(useBreakpoints.getState().list.toSpliced(at, 1))}
      />
    </li>
  );
}

/** Where the run pauses, beside what happened in the tick that it paused at. */
export function Breakpoints(): ReactNode {
  const file = useBehaviour("file");
  const { list, subjects } = useBreakpoints();
  const [added, setAdded] = useState<Breakpoint>();
  return (
    <div className="breakpoints">
      <div className="breakpoint-column">
        <header>
          <h3>{t("breakpoints.title")}</h3>
          <Add file={file} onAdd={setAdded} />
        </header>
        {list.length === 0 && <p className="pane-empty">{t("breakpoints.empty")}</p>}
        <ul aria-label={t("tabs.breakpoints")}>
          {Array.from(list.entries(), ([at, breakpoint]) => (
            <Row key={at} {...{ file, breakpoint, at }} subject={subjects[at]} isNew={breakpoint === added} />
          ))}
        </ul>
      </div>
      <Steps />
    </div>
  );
}

export function BreakpointButton({ subject }: { subject: NodeOrTransition }): ReactNode {
  const kind = usualKind(subject);
  const isSet = useBreakpoints((breakpoints) => indexOn(breakpoints, subject, kind) >= 0);
  return (
    <IconButton
      small
      icon={CirclePause}
      label={t("breakpoints.toggle")}
      shortcut="B"
      aria-pressed={isSet}
      onClick={() => toggleBreakpoint(subject)}
    />
  );
}
