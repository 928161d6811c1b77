import { GripVertical } from "lucide-react";
import { type KeyboardEvent, type PointerEvent, type ReactNode, useRef, useState } from "react";
import { clamp } from "../../../../common/numbers.ts";
import { t } from "../../../text/text.ts";

export interface SortableItem {
  key: string;
  name: string;
  current?: boolean;
  disabled?: boolean;
  /** It stays last and has no number, as a box for a new item does. */
  fixed?: boolean;
  content: ReactNode;
  /** For a row that unfolds: what is under it, or `false` while it is folded. */
  body?: ReactNode;
  /** Without it, `content` is not in a button, and may hold fields. */
  onOpen?: () => void;
}

interface SortableListProps {
  items: readonly SortableItem[];
  onMove: (from: number, to: number) => void;
}

/** A numbered list whose order is behaviour. A row moves by dragging its number, or with the arrow keys on it. */
export function SortableList({ items, onMove }: SortableListProps): ReactNode {
  const list = useRef<HTMLOListElement>(null);
  const [drag, setDrag] = useState<{ from: number; to: number }>();
  const inList = (position: number): number =>
    clamp(
      position,
      0,
      items.findLastIndex(({ fixed }) => !fixed),
    );
  const move = (from: number, to: number): void => {
    if (from === to) return;
    onMove(from, to);
    requestAnimationFrame(() => list.current?.querySelectorAll<HTMLElement>(".sortable-grip")[to]?.focus());
  };
  const onPointerMove = ({ clientY }: PointerEvent): void => {
    if (!drag) return;
    const reached = [...list.current!.children].findLastIndex((row) => row.getBoundingClientRect().top <= clientY);
    setDrag({ ...drag, to: inList(reached) });
  };
  const onKeyDown = (event: KeyboardEvent, position: number): void => {
    if (event.key === "Escape" && drag) setDrag(undefined);
    else if (/^Arrow(Up|Down)$/.test(event.key)) move(position, inList(position + (event.key === "ArrowUp" ? -1 : 1)));
    else return;
    event.preventDefault();
  };
  const dropSide = (position: number): string | undefined =>
    drag?.to !== position || drag.from === position ? undefined : drag.to < drag.from ? "before" : "after";

  return (
    <ol className="sortable" ref={list}>
      {items.map(({ key, name, current, disabled, fixed, content, body, onOpen }, position) => (
        <li
          key={key}
          aria-current={current}
          data-disabled={disabled}
          data-dragged={drag?.from === position}
          data-drop={dropSide(position)}
        >
          {fixed ? (
            <span className="sortable-grip" />
          ) : (
            <button
              type="button"
              className="sortable-grip numeric"
              aria-label={t("inspector.reorder", { name })}
              data-help={t("inspector.reorderHelp")}
              onPointerDown={({ currentTarget, pointerId }) => {
                currentTarget.setPointerCapture(pointerId);
                setDrag({ from: position, to: position });
              }}
              onPointerMove={onPointerMove}
              onPointerUp={() => drag && move(drag.from, drag.to)}
              onLostPointerCapture={() => setDrag(undefined)}
              onKeyDown={(event) => onKeyDown(event, position)}
            >
              <span>{position + 1}</span>
              <GripVertical size={13} />
            </button>
          )}
          {onOpen ? (
            <button
              type="button"
              className="list-row"
              aria-expanded={body === undefined ? undefined : !!body}
              onClick={onOpen}
            >
              {content}
            </button>
          ) : (
            content
          )}
          {body}
        </li>
      ))}
    </ol>
  );
}
