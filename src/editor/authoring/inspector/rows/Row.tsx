import type { ReactNode } from "react";
import { type Address, addressKey, below } from "../../../../analysis/editing/address.ts";
import type { Problem } from "../../../../compiler/graph/problem.ts";
import { useProblemsAt } from "../../../project/document/problems.ts";
import { HelpLink } from "../../../shell/help/HelpLink.tsx";
import { KEY_TOPICS, type Topic } from "../../../shell/help/topics.ts";
import { type TextKey, t } from "../../../text/text.ts";
import { ProblemList } from "../../fields/ProblemList.tsx";
import type { Labelled } from "../../fields/TextInput.tsx";

type WithHelp<Key> = Key extends `field.${infer Name}.help` ? Name : never;

/** Picks a field's words from the catalogue. What follows its last dot is its key in the file. */
export type FieldName = WithHelp<TextKey>;

export interface FieldProps {
  /** The object that has the key. */
  of: Address;
  name: FieldName;
}

export interface Field extends Labelled {
  at: Address;
}

export function keyOf(name: FieldName): string {
  return name.slice(name.lastIndexOf(".") + 1);
}

export function wordsFor(name: FieldName): Required<Labelled> {
  return { label: t(`field.${name}`), help: t(`field.${name}.help`) };
}

export function fieldAt({ of, name }: FieldProps): Field {
  return { at: below(of, keyOf(name)), ...wordsFor(name) };
}

interface RowProps extends Labelled {
  /** Absent for a control that stands for several keys. */
  at?: Address;
  /** The control goes under its label, at full width. */
  stacked?: boolean;
  /** The control shows its own problems. */
  quiet?: boolean;
  /** Where the manual says more. */
  topic?: Topic;
  aside?: ReactNode;
  children: ReactNode;
}

interface ProblemsProps {
  at: Address;
  /** Only those at that very place. */
  exactly?: boolean;
  /** Only those below it. */
  inside?: boolean;
}

export function Problems({ at, exactly, inside }: ProblemsProps): ReactNode {
  const isShown = ({ place }: Problem): boolean => !(place.path.length === at.path.length ? inside : exactly);
  return <ProblemList problems={useProblemsAt(at.node, at.path).filter(isShown)} />;
}

/** A label, a control and its problems. The foot of the inspector shows `help` while the row is pointed at. */
export function Row({ at, label, help, stacked, quiet, aside, children, ...rest }: RowProps): ReactNode {
  const topic = KEY_TOPICS.get(at?.path.at(-1)) ?? rest.topic;
  return (
    <div
      className="row"
      data-stacked={stacked}
      data-at={at && addressKey(at)}
      data-help={help}
      data-topic={topic}
      data-key={at?.path.at(-1)}
    >
      <span className="row-label">
        <span>{label}</span>
        {topic && <HelpLink ofField topic={topic} />}
        {aside}
      </span>
      <div className="row-control">{children}</div>
      {at && !quiet && <Problems at={at} />}
    </div>
  );
}
