import { csharp } from "./csharp.ts";
import type { Engine } from "./engine.ts";
import { godot } from "./godot.ts";
import { built } from "./javascript.ts";

/** What `statewood test --on` offers, and `npm run test:engines` plays every case on. */
export const ENGINES: readonly Engine[] = [built, godot, csharp];
