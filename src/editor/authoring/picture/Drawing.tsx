// The canvas as plain SVG shapes and text, which any viewer or vector editor opens.
import type { ReactNode } from "react";
import { textOf } from "../../sentences/words.ts";
import { KIND_ICONS, MARK_ICONS } from "../canvas/drawing/icons.ts";
import { headPath, roundedPath, trimmed } from "../canvas/drawing/paths.ts";
import { asideOf, rowsTop } from "../canvas/geometry/card.ts";
import { ROW_HEIGHT } from "../canvas/geometry/label.ts";
import { cssColour } from "../canvas/geometry/layout.ts";
import { NOTE, type PlacedNote } from "../canvas/geometry/notes.ts";
import { type Point, type Rect, rectOf, shift } from "../canvas/geometry/rect.ts";
import type { Box, Label } from "../canvas/geometry/scene-types.ts";
import { textWidth } from "../canvas/geometry/text-width.ts";
import type { Picture } from "../canvas/store.ts";

const ICON = 17;

interface TextProps extends Point {
  children: string;
  size?: number;
  bold?: boolean;
  colour?: string;
  /** Text that is wider is cut short. */
  room?: number;
}

function shortened(text: string, room: number, size: number, bold: boolean): string {
  if (textWidth(text, size, bold) <= room) return text;
  const letters = [...text].slice(0, room);
  while (letters.length > 0 && textWidth(`${letters.join("")}…`, size, bold) > room) letters.pop();
  return `${letters.join("")}…`;
}

/** `y` is the middle of the line. */
function Text({ x, y, children, size = 11, bold = false, colour = "--text", room = Infinity }: TextProps): ReactNode {
  return (
    <text x={x} y={y + size * 0.36} fontSize={size} fontWeight={bold ? 580 : 400} fill={`var(${colour})`}>
      {shortened(children.replace(/\p{Cc}/gu, " "), room, size, bold)}
    </text>
  );
}

function Rank({ x, y, rank }: Point & { rank: number | undefined }): ReactNode {
  if (rank === undefined) return null;
  return (
    <>
      <rect x={x} y={y - 6.5} width={13} height={13} rx={4} fill="var(--border)" />
      <Text x={x + 6.5 - textWidth(`${rank}`, 9, true) / 2} y={y} size={9} bold colour="--text-soft">{`${rank}`}</Text>
    </>
  );
}

function LabelText({ label: { rank, lines }, area }: { label: Label; area: Rect }): ReactNode {
  const texts = lines.map((pieces) => pieces.map(({ words }) => textOf(words)).join(" "));
  const indent = rank === undefined ? 0 : ICON;
  const widest = Math.min(area.width - indent - 12, Math.max(...texts.map((text) => textWidth(text, 11))));
  const [x, y] = [area.x + (area.width - widest - indent) / 2, area.y + area.height / 2];
  return (
    <>
      <Rank x={x} y={y} rank={rank} />
      {[...texts.entries()].map(([line, text]) => (
        <Text key={line} x={x + indent} y={y + (line - (texts.length - 1) / 2) * 14} room={widest}>
          {text}
        </Text>
      ))}
    </>
  );
}

function Title({ box: { x, y: top, width, kind, treeKind, card } }: { box: Box }): ReactNode {
  const bare = card.lines.length + card.rows.length === 0;
  const y = top + (bare ? card.height : kind === "any" ? 20 : 30) / 2;
  const size = kind === "any" ? 11 : kind === "tree" ? 12 : 13;
  const icons = [...(treeKind ? [KIND_ICONS[treeKind]] : []), ...card.marks.map((mark) => MARK_ICONS[mark])];
  const start = x + 10 + (card.rank === undefined ? 0 : ICON);
  const room = x + width - 10 - start - icons.length * ICON;
  const end = start + Math.min(room, textWidth(card.title, size, true)) + 5;
  return (
    <>
      <Rank x={x + 10} y={y} rank={card.rank} />
      <Text x={start} y={y} size={size} bold room={room}>
        {card.title}
      </Text>
      {[...icons.entries()].map(([place, Icon]) => (
        <Icon key={place} x={end + place * ICON} y={y - 6} size={12} color="var(--text-faint)" />
      ))}
      <Text x={end + icons.length * ICON} y={y} colour="--text-faint">
        {asideOf(card)}
      </Text>
    </>
  );
}

function BoxShape({ box }: { box: Box }): ReactNode {
  const { x, y, width, height, kind, card, stem, colour } = box;
  const fill = height > card.height || kind === "any" || kind === "root" ? "var(--sunken)" : "var(--node)";
  const stemPoints = stem?.map((point) => shift(point, box));
  return (
    <g opacity={card.disabled ? 0.5 : undefined}>
      {stemPoints && <path d={roundedPath(stemPoints)} fill="none" stroke="var(--border-strong)" strokeWidth={1.5} />}
      <rect {...rectOf(box)} rx={8} fill={fill} stroke={colour ?? "var(--border-strong)"} />
      {colour && <rect {...rectOf(box)} rx={8} fill={colour} opacity={0.14} />}
      <Title box={box} />
      {[...card.lines.entries()].map(([line, { tag, words }]) => (
        <g key={line} transform={`translate(${x + 10} ${y + 35 + line * 16})`}>
          <Text x={0} y={0} size={10} colour="--text-faint" room={words.length > 0 ? card.tagWidth : width - 20}>
            {tag}
          </Text>
          <Text x={card.tagWidth + 6} y={0} colour="--text-soft" room={width - card.tagWidth - 24}>
            {textOf(words)}
          </Text>
        </g>
      ))}
      {card.rows.map((row, place) => (
        <LabelText
          key={row.transition.index}
          label={row}
          area={{ x, y: y + rowsTop(box) + place * ROW_HEIGHT, width: row.width, height: ROW_HEIGHT }}
        />
      ))}
    </g>
  );
}

function NoteShape({ placed }: { placed: PlacedNote }): ReactNode {
  return (
    <g>
      <rect {...rectOf(placed)} rx={2} fill="var(--node)" />
      <rect {...rectOf(placed)} rx={2} fill={cssColour(placed.note.color) ?? cssColour("brown")} opacity={0.22} />
      {[...placed.lines.entries()].map(([line, text]) => (
        <Text
          key={line}
          x={placed.x + NOTE.padding}
          y={placed.y + NOTE.padding + (line + 0.5) * NOTE.line}
          size={NOTE.font}
        >
          {text}
        </Text>
      ))}
    </g>
  );
}

export function Drawing({ scene, routes, area, font }: Picture & { area: Rect; font: string }): ReactNode {
  const arrows = scene.wires.flatMap((arrow) =>
    routes.has(arrow.key) ? { arrow, route: routes.get(arrow.key)! } : [],
  );
  // An Any pill with no transitions is only a handle to drag one from.
  const isWorthDrawing = ({ kind, card }: Box): boolean => kind !== "any" || card.rows.length > 0;
  return (
    <svg
      viewBox={`${area.x} ${area.y} ${area.width} ${area.height}`}
      width={area.width}
      height={area.height}
      fontFamily="var(--font)"
    >
      <title>{scene.root}</title>
      <style>{font}</style>
      <rect {...area} fill="var(--canvas)" />
      {[...scene.boxes.values()].filter(isWorthDrawing).map((box) => (
        <BoxShape key={box.key} box={box} />
      ))}
      {arrows.map(({ arrow: { key, disabled }, route: { points } }) => (
        <g key={key} stroke="var(--edge)" strokeWidth={1.3} opacity={disabled ? 0.5 : undefined}>
          <path d={roundedPath(trimmed(points, 0, 6))} fill="none" strokeDasharray={disabled ? "4 4" : undefined} />
          <path d={headPath(points)} fill="var(--edge)" />
        </g>
      ))}
      {arrows.map(
        ({ arrow: { key, label }, route }) =>
          label &&
          route.label && (
            <g key={key}>
              <rect {...rectOf(route.label)} rx={9} fill="var(--node)" stroke="var(--border-strong)" />
              <LabelText label={label} area={route.label} />
            </g>
          ),
      )}
      {scene.notes.map((placed) => (
        <NoteShape key={`${placed.note.owner}/${placed.note.id}`} placed={placed} />
      ))}
    </svg>
  );
}
