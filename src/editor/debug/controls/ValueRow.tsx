import { type ReactNode, useState } from "react";
import type { Literal, VariableDeclaration } from "../../../compiler/graph/types.ts";
import { parseType } from "../../../compiler/graph/value-types.ts";
import { ValueInput } from "../../authoring/fields/ValueInput.tsx";

export interface SliderRange {
  min: number;
  max: number;
}

/** To the next of 1, 2, 5, 10, 20… */
function roundUp(amount: number): number {
  const unit = 10 ** Math.floor(Math.log10(amount));
  return unit * ([1, 2, 5].find((step) => step * unit >= amount) ?? 10);
}

/** The declared range, with any missing end guessed from a usual value. A typed value may lie outside it. */
export function sliderRange({ min, max }: Partial<SliderRange>, usual: number): SliderRange {
  const room = roundUp(Math.max(2 * Math.abs(usual), Number.isInteger(usual) ? 10 : 1));
  const floor = usual < 0 ? -room : 0;
  const low = min ?? (max !== undefined && max <= floor ? max - room : floor);
  return { min: low, max: max !== undefined && max > low ? max : Math.max(room, low + room) };
}

interface ValueRowProps {
  name: ReactNode;
  /** The control's accessible name. */
  label: string;
  declaration: VariableDeclaration;
  value: unknown;
  disabled?: boolean;
  onChange: (value: Literal) => void;
  /** The drag, or the typing, is over. */
  onEnd?: () => void;
}

/** A name, and the control that suits its type. Every number gets a slider. */
export function ValueRow({ name, declaration, disabled, ...input }: ValueRowProps): ReactNode {
  const { type, options, default: usual } = declaration;
  const range = sliderRange(declaration, typeof usual === "number" ? usual : 0);
  // Tuning changes the default, from which a range may be guessed; the scale must not move under the hand.
  const [heldRange, setHeldRange] = useState<typeof range>();
  return (
    <div
      className="control-row"
      data-type={type}
      onFocusCapture={() => setHeldRange(range)}
      onBlurCapture={() => setHeldRange(undefined)}
    >
      {name}
      <fieldset disabled={disabled}>
        <ValueInput type={parseType(type)} options={options} {...(heldRange ?? range)} {...input} />
      </fieldset>
    </div>
  );
}
