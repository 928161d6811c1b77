// Every picture in the game, drawn in code.
import type Phaser from "phaser";
import type { Kind } from "./character.ts";
import { COLUMNS, centreOf, HALL_X, MAP, type Point, ROWS, TILE } from "./level.ts";

const FIGURE = [
  "...hhhhh....",
  "..hhhhhhh..w",
  "..hsssssh..w",
  "..hsesesh..w",
  "...sssss...w",
  "..bbbbbbb..w",
  ".bbbtttbbbtt",
  ".sbbbtbbbss.",
  "..bbbbbbb...",
  "..ddddddd...",
  "..dd...dd...",
  "..dd...dd...",
];
const HORNED = ["w.........w.", "ww.hhhhh.ww.", ".hhhhhhhhh..", "..heeheeh...", ...FIGURE.slice(4)];

/** The colours of hair, skin, eyes, body, trim, legs and weapon. */
const LOOKS: Record<Kind, { rows: string[]; scale: number; colours: string }> = {
  player: { rows: FIGURE, scale: 1.5, colours: "#2fa883 #f5cfa8 #1b1830 #3fd0a0 #f3d9a4 #2b5a58 #eef4ff" },
  guard: { rows: FIGURE, scale: 1.5, colours: "#aab4c8 #e0b48e #1b1830 #c9473f #f0c04a #494560 #cfd6e6" },
  boss: { rows: HORNED, scale: 3, colours: "#7a3fc0 #5a2c96 #ffe45c #452478 #ff7ad9 #2c1a4c #efe6d0" },
  minion: { rows: HORNED, scale: 1, colours: "#b06af0 #8a4ad0 #ffe45c #6f3cb4 #ff7ad9 #452478 #efe6d0" },
};

export const TORCHES: Point[] = MAP.flatMap((line, row) =>
  [...line].flatMap((tile, column) => (tile === "T" ? [centreOf(column, row)] : [])),
);

type Pen = CanvasRenderingContext2D;

function box(pen: Pen, colour: string, x: number, y: number, width: number, height: number): void {
  pen.fillStyle = colour;
  pen.fillRect(x, y, width, height);
}

function paintTile(pen: Pen, column: number, row: number): void {
  const [x, y] = [column * TILE, row * TILE];
  const grain = Math.abs(Math.sin(column * 12.99 + row * 78.23) * 43758.5) % 1;
  const isFloor = (line: number): boolean => MAP[line]?.[column] === ".";
  if (isFloor(row)) {
    const hue = x >= HALL_X ? 285 : 235;
    box(pen, `hsl(${hue} 20% 13%)`, x, y, TILE, TILE);
    box(pen, `hsl(${hue} 16% ${18 + grain * 4}%)`, x + 1, y + 1, TILE - 1, TILE - 1);
    if (grain > 0.75) box(pen, `hsl(${hue} 16% 15%)`, x + 3 + (Math.floor(grain * 97) % 10), y + 12, 4, 1);
    if (!isFloor(row - 1)) box(pen, "rgb(0 0 0 / 30%)", x, y, TILE, 5);
    return;
  }
  box(pen, `hsl(245 16% ${33 + grain * 3}%)`, x, y, TILE, TILE);
  if (!isFloor(row + 1)) return;
  box(pen, "#1d1a2c", x, y + 5, TILE, 15);
  box(pen, "#7b759c", x, y + 4, TILE, 1);
  for (let course = 0; course < 3; course++) {
    for (const across of course % 2 ? [0, 5, 15] : [0, 10]) {
      const width = course % 2 && across !== 5 ? 4 + Number(across === 15) : 9;
      box(pen, `hsl(250 18% ${27 - course * 2}%)`, x + across, y + 6 + course * 5, width, 4);
    }
  }
}

function paintLevel(pen: Pen): void {
  for (let row = 0; row < ROWS; row++) for (let column = 0; column < COLUMNS; column++) paintTile(pen, column, row);
  const throne = centreOf(24, 8);
  pen.strokeStyle = "rgb(255 122 217 / 16%)";
  for (const radius of [34, 52, 56])
    pen.stroke(new Path2D(`M${throne.x - radius},${throne.y} a1,1 0 0 0 ${2 * radius},0 a1,1 0 0 0 ${-2 * radius},0`));
  for (const { x, y } of TORCHES) box(pen, "#6b4226", x - 1, y + 1, 2, 7);
  pen.globalCompositeOperation = "lighter";
  for (const { x, y } of TORCHES) {
    const light = pen.createRadialGradient(x, y + 8, 2, x, y + 8, 80);
    light.addColorStop(0, "rgb(255 150 60 / 34%)");
    light.addColorStop(1, "rgb(255 120 40 / 0%)");
    pen.fillStyle = light;
    pen.fillRect(x - 80, y - 72, 160, 160);
  }
}

export function paintTextures(textures: Phaser.Textures.TextureManager): void {
  const paint = (key: string, width: number, height: number, draw: (pen: Pen) => void): void => {
    const texture = textures.createCanvas(key, width, height)!;
    draw(texture.context);
    texture.refresh();
  };
  paint("level", COLUMNS * TILE, ROWS * TILE, paintLevel);
  for (const [kind, { rows, scale, colours }] of Object.entries(LOOKS)) {
    const palette = colours.split(" ");
    paint(kind, 12 * scale, 12 * scale, (pen) => {
      rows.forEach((line, y) => {
        [...line].forEach((letter, x) => {
          const colour = palette["hsebtdw".indexOf(letter)];
          if (colour)
            box(pen, colour, Math.floor(x * scale), Math.floor(y * scale), Math.ceil(scale), Math.ceil(scale));
        });
      });
    });
  }
}
