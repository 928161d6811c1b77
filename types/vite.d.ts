/** Lets a game import a `.statewood.json` file as a module, with hot reload. */
export default function statewood(options?: {
  /**
   * Whether a module holds generated code in place of the graph, which live attach, `keepTrace` and `mount` need.
   * By default it does in a build, and does not on the development server.
   */
  precompile?: boolean;
  /** The encoding of graph files that are not UTF-8, such as "gb18030". */
  encoding?: string;
}): import("vite", { with: { "resolution-mode": "import" }}).Plugin;
