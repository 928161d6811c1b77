import type { ReactNode } from "react";
import type { Named } from "../../../../analysis/names/names.ts";
import { refuseRename, renameEverywhere } from "../../../project/rename-everywhere.ts";
import { TextInput } from "../../fields/TextInput.tsx";
import { travel } from "../../fields/undoable.ts";

interface NameInputProps {
  named: Named;
  label: string;
  onRenamed?: (name: string) => void;
}

/** The name of something declared. Changing it changes every use, when Enter is pressed or the focus leaves. */
export function NameInput({ named, label, onRenamed }: NameInputProps): ReactNode {
  const refuse = (text: string): string | undefined => refuseRename(named, text.trim());
  const onEnd = (text: string): void => {
    renameEverywhere(named, text.trim());
    onRenamed?.(text.trim());
  };
  return <TextInput {...{ label, refuse, onEnd }} value={named.name} onTravel={travel} />;
}
