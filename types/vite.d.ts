import type { Plugin } from "vite";

/** Lets a game import a `.statewood.json` file as generated code, with hot reload. */
export default function statewood(): Plugin;
