import type { ReactNode } from "react";
import { editFile, useDocument } from "../document/store.ts";
import { TextInput } from "../fields/TextInput.tsx";
import type { Named } from "../refactor/names.ts";
import { rename, renameRefusal } from "../refactor/rename.ts";
import { t } from "../text/text.ts";
import { travel } from "./binding.ts";

interface NameInputProps {
  named: Named;
  label: string;
  onRenamed?: (name: string) => void;
}

/** The name of something declared. Changing it changes every use, when Enter is pressed or the focus leaves. */
export function NameInput({ named, label, onRenamed }: NameInputProps): ReactNode {
  const refuse = (text: string): string | undefined => {
    const refusal = renameRefusal(useDocument.getState().file, named, text.trim());
    return refusal && t(`rename.${refusal}`, { name: text.trim() });
  };
  const onEnd = (text: string): void => {
    editFile((file) => rename(file, named, text.trim()));
    onRenamed?.(text.trim());
  };
  return <TextInput {...{ label, refuse, onEnd }} value={named.name} onTravel={travel} />;
}
