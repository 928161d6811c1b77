import { canvas } from "./canvas.ts";
import { results } from "./results.ts";

export const en = { ...canvas, ...results } as const;
