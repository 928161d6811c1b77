import fontUrl from "@fontsource-variable/inter/files/inter-latin-wght-normal.woff2?url";
import { flushSync } from "react-dom";
import { createRoot } from "react-dom/client";
import { inflate, type Size } from "../canvas/geometry/rect.ts";
import { useCanvas } from "../canvas/store.ts";
import { pictureBounds } from "../canvas/view/picture.ts";
import { Drawing } from "./Drawing.tsx";

const MARGIN = 24;
/** What every browser's canvas can hold. */
const LARGEST = { side: 16_000, pixels: 16_000_000 };

function dataUrl(blob: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = Object.assign(new FileReader(), { onload: () => resolve(reader.result as string), onerror: reject });
    reader.readAsDataURL(blob);
  });
}

function allRouted(): Promise<void> {
  return new Promise((resolve) => {
    const check = (): void => {
      if (useCanvas.getState().routing || useCanvas.getState().arranging) return;
      stop();
      resolve();
    };
    const stop = useCanvas.subscribe(check);
    check();
  });
}

/** What is on the canvas, in the present theme and without the run. It carries the font that its boxes were measured for. */
async function drawSvg(): Promise<{ svg: Blob; size: Size }> {
  const font = `@font-face{font-family:"Inter Variable";font-weight:100 900;src:url(${await dataUrl(await (await fetch(fontUrl)).blob())})}`;
  await allRouted();
  const area = inflate(pictureBounds(), MARGIN);
  const holder = document.createElement("div");
  const root = createRoot(holder);
  flushSync(() => root.render(<Drawing {...useCanvas.getState()} area={area} font={font} />));
  const theme = getComputedStyle(document.documentElement);
  for (const element of holder.querySelectorAll("*")) {
    for (const attribute of element.attributes)
      attribute.value = attribute.value.replace(/^var\((--[\w-]+)\)$/, (_, name) => theme.getPropertyValue(name));
  }
  const svg = new Blob([new XMLSerializer().serializeToString(holder.firstChild!)], { type: "image/svg+xml" });
  root.unmount();
  return { svg, size: area };
}

/** A PNG has two pixels to each of the canvas's, or as many as fit. */
export async function drawPicture(format: "svg" | "png"): Promise<Blob> {
  const { svg, size } = await drawSvg();
  if (format === "svg") return svg;
  const { width, height } = size;
  const scale = Math.min(2, LARGEST.side / Math.max(width, height), Math.sqrt(LARGEST.pixels / (width * height)));
  const image = Object.assign(new Image(), { src: await dataUrl(svg) });
  await image.decode();
  const canvas = new OffscreenCanvas(Math.ceil(width * scale), Math.ceil(height * scale));
  canvas.getContext("2d")!.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}
