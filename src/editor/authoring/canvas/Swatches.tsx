import "./drawing/notes.css";
import type { ReactNode } from "react";
import { t } from "../../text/text.ts";
import { tinted } from "./drawing/parts.tsx";
import { COLOURS, cssColour } from "./geometry/layout.ts";

export function Swatches({ value, onChange }: { value: unknown; onChange: (colour?: string) => void }): ReactNode {
  return (
    <fieldset className="swatches" aria-label={t("edit.colour")}>
      {[undefined, ...COLOURS].map((colour) => (
        <button
          key={colour ?? "none"}
          type="button"
          style={tinted(cssColour(colour))}
          title={t(`edit.colour.${colour ?? "none"}`)}
          aria-pressed={colour === value}
          onClick={() => onChange(colour)}
        />
      ))}
    </fieldset>
  );
}
