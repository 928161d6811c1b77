import { Check, Pin, X } from "lucide-react";
import { ToggleGroup } from "radix-ui";
import type { ReactNode } from "react";
import { useShallow } from "zustand/react/shallow";
import type { Declared } from "../../../analysis/names/declared.ts";
import type { HostDeclaration, Literal, Result, ValueType } from "../../../compiler/graph/types.ts";
import { defaultValue, parseType } from "../../../compiler/graph/value-types.ts";
import { revealRunNode, runNodeName } from "../../project/document/links.ts";
import { useDocument } from "../../project/document/store.ts";
import { sayName } from "../../sentences/say.ts";
import { useVoice } from "../../sentences/voice.ts";
import { t } from "../../text/text.ts";
import { IconButton } from "../../ui/Button.tsx";
import { session, useRun, useSession } from "../run/current.ts";
import { Name } from "./Section.tsx";
import { ValueRow } from "./ValueRow.tsx";

interface HostProps {
  host: Declared<HostDeclaration>;
}

function HostName({ host: { name, declaration, carrier } }: HostProps): ReactNode {
  const voice = useVoice();
  const text = voice.showsCode ? `${name}()` : sayName(name, voice);
  return <Name text={text} note={declaration.note} place={{ file: carrier, path: ["host", name] }} />;
}

/** What a host function that gives a value answers: its preview, or what the user has fixed. */
export function AnswerControl({ host }: HostProps): ReactNode {
  const { name, declaration } = host;
  const type = declaration.returns as ValueType;
  const answer = useSession(({ answers }) => answers.get(name));
  const isYesOrNo = type === "boolean" || type === "flag";
  const choices = new Map<"preview" | "yes" | "no" | "fixed", Literal | undefined>([["preview", undefined]]);
  if (isYesOrNo) choices.set("yes", true).set("no", false);
  else choices.set("fixed", answer === undefined ? defaultValue(parseType(type)) : answer);
  const chosen = [...choices].find(([, value]) => value === answer)?.[0];
  const label = t("controls.host.answer", { name });
  return (
    <>
      <div className="control-row" data-wide-name>
        <HostName host={host} />
        <ToggleGroup.Root
          type="single"
          className="segments"
          aria-label={label}
          value={chosen}
          onValueChange={(choice) => session.setAnswer(name, choices.get(choice as "preview"))}
        >
          {[...choices.keys()].map((choice) => (
            <ToggleGroup.Item key={choice} value={choice}>
              {t(`controls.host.${choice}`)}
            </ToggleGroup.Item>
          ))}
        </ToggleGroup.Root>
      </div>
      {chosen === "fixed" && (
        <ValueRow
          name={null}
          label={label}
          declaration={{ type }}
          value={answer}
          onChange={(next) => session.setAnswer(name, next)}
        />
      )}
    </>
  );
}

/** The node that runs a task, if any does, and the buttons that end it there. */
function Runner({ task, node }: { task: string; node: string | undefined }): ReactNode {
  const nodeName = useDocument(({ file }) => node && runNodeName(file, node));
  const verdict = useSession(({ verdicts }) => (node === undefined ? undefined : verdicts.get(node)));
  const button = (result: Result): ReactNode => (
    <IconButton
      small
      icon={result === "success" ? Check : X}
      label={t(result === "success" ? "controls.tasks.succeed" : "controls.tasks.fail", { name: task })}
      data-verdict={result}
      aria-pressed={verdict === result}
      disabled={node === undefined}
      onClick={() => session.setVerdict(node!, verdict === result ? undefined : result)}
    />
  );
  return (
    <>
      <span className="spacer" />
      {node !== undefined && (
        <button type="button" className="runner truncate" onClick={() => revealRunNode(node)}>
          {nodeName}
        </button>
      )}
      {button("success")}
      {button("failure")}
    </>
  );
}

/** A task keeps its row while it is idle, so that the buttons stay under the pointer. */
export function TaskControl({ host }: HostProps): ReactNode {
  const { name } = host;
  const [first, ...others] = useRun(
    useShallow(({ tasks }) => [...tasks.keys()].filter((node) => tasks.get(node) === name)),
  );
  const held = useSession(({ answers }) => answers.has(name));
  return (
    <>
      <div className="control-row task-row">
        <HostName host={host} />
        <Runner task={name} node={first} />
        <IconButton
          small
          icon={Pin}
          label={t("controls.tasks.hold", { name })}
          aria-pressed={held}
          onClick={() => session.setAnswer(name, held ? undefined : "running")}
        />
      </div>
      {others.map((node) => (
        <div key={node} className="control-row task-row" data-extra>
          <Runner task={name} node={node} />
        </div>
      ))}
    </>
  );
}
