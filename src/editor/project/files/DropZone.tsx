import "./DropZone.css";
import { FileUp } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { t } from "../../text/text.ts";
import { openFiles } from "./open-picked.ts";

/** Opens files dropped anywhere on the window. */
export function DropZone(): ReactNode {
  const [hovering, setHovering] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    const listen = (type: "dragover" | "dragleave" | "drop", handle: (event: DragEvent) => void): void => {
      const onFiles = (event: DragEvent): void => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        event.stopPropagation();
        handle(event);
      };
      window.addEventListener(type, onFiles, { capture: true, signal: listening.signal });
    };
    listen("dragover", () => setHovering(true));
    listen("dragleave", (event) => setHovering(event.relatedTarget !== null));
    listen("drop", (event) => {
      setHovering(false);
      void openFiles([...event.dataTransfer!.files]);
    });
    return () => listening.abort();
  }, []);
  if (!hovering) return null;
  return (
    <div className="drop-zone">
      <p>
        <FileUp size={20} />
        {t("file.drop")}
      </p>
    </div>
  );
}
