import { type ReactNode, useState } from "react";
import type { Literal, VariableDeclaration } from "../../../compiler/graph/types.ts";
import { parseType } from "../../../compiler/graph/value-types.ts";
import { ValueInput } from "../../authoring/fields/ValueInput.tsx";
import { sliderRange } from "./slider-range.ts";

interface ValueRowProps {
  name: ReactNode;
  /** The control's accessible name. */
  label: string;
  declaration: VariableDeclaration;
  value: unknown;
  onChange: (value: Literal) => void;
  /** The drag, or the typing, is over. */
  onEnd?: () => void;
}

/** A name, and the control that suits its type. Every number gets a slider. */
export function ValueRow({ name, declaration, ...input }: ValueRowProps): ReactNode {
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
      <ValueInput type={parseType(type)} options={options} {...(heldRange ?? range)} {...input} />
    </div>
  );
}
