import { createContext, use } from "react";
import type { Address } from "../../../../analysis/editing/address.ts";
import type { CodeScope } from "../../../../analysis/names/scope.ts";
import { endGesture } from "../../../project/document/store.ts";

interface FormPlace {
  at: Address;
  /** Worked out when first needed, which an empty form never does. */
  scope(): CodeScope;
}

export const FormContext = createContext<FormPlace | undefined>(undefined);

export const useFormPlace = (): FormPlace => use(FormContext)!;

/** Every part of a form shows some code, and gives other code for it. */
export interface Editing {
  code: string;
  /** Changes in a row are one undo step, as for a slider. */
  onChange: (code: string) => void;
}

/** The props for the form of one part of some code. */
export function editing(slot: { code: string; with(code: string): string }, onChange: Editing["onChange"]): Editing {
  return { code: slot.code, onChange: (code) => onChange(slot.with(code)) };
}

/** A change that is an undo step by itself. */
export function settle(onChange: Editing["onChange"], code: string): void {
  onChange(code);
  endGesture();
}
