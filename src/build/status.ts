// What `statewood edit` tells the editor about building on save.

export const CONFIG_FILE = "statewood.config.json";
export const BUILDS_PATH = "/api/builds";

/** A graph that was not built, so that the game still has its last good output. */
export interface Failure {
  /** Of the graph file. Absent if the failure is not of one graph. */
  path?: string;
  /** Absent if the graph has errors, which the editor displays by itself. */
  cause?: string;
}

export interface BuildStatus {
  isBuilding: boolean;
  /** Empty if there is no configuration, or it cannot be used. */
  outputs: { for: string; out: string }[];
  failures: Failure[];
}
