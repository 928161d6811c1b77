import { useVirtualizer } from "@tanstack/react-virtual";
import { type ReactNode, useLayoutEffect, useRef } from "react";

interface LongListProps<T> {
  label: string;
  items: readonly T[];
  keyOf: (item: T, index: number) => string | number;
  /** Shown in place of a list with no items. */
  empty: string;
  /** Stay at the end as items arrive, until the user scrolls away from it. */
  followsEnd?: boolean;
  children: (item: T) => ReactNode;
}

const ROW_HEIGHT = 24;

/** A scrolling list that draws only the rows in sight, so that a tick costs the same in a graph of any size. */
export function LongList<T>({ label, items, keyOf, empty, followsEnd, children }: LongListProps<T>): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  const atEnd = useRef(true);
  const rows = useVirtualizer({
    count: items.length,
    getScrollElement: () => scroller.current,
    getItemKey: (index) => keyOf(items[index]!, index),
    estimateSize: () => ROW_HEIGHT,
    overscan: 10,
    useFlushSync: false,
  });
  useLayoutEffect(() => {
    if (followsEnd && atEnd.current && items.length > 0) scroller.current!.scrollTop = scroller.current!.scrollHeight;
  }, [followsEnd, items]);
  const noteEnd = (): void => {
    const { scrollTop, clientHeight, scrollHeight } = scroller.current!;
    atEnd.current = scrollHeight - scrollTop - clientHeight < ROW_HEIGHT;
  };
  return (
    <div ref={scroller} className="pane-scroll" onScroll={noteEnd}>
      {items.length === 0 && <p className="pane-empty">{empty}</p>}
      <ul aria-label={label} style={{ position: "relative", height: rows.getTotalSize() }}>
        {rows.getVirtualItems().map(({ key, index, start }) => (
          <li
            key={key}
            ref={rows.measureElement}
            data-index={index}
            style={{ position: "absolute", top: start, width: "100%" }}
          >
            {children(items[index]!)}
          </li>
        ))}
      </ul>
    </div>
  );
}
