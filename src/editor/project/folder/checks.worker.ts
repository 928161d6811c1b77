import { FolderChecks, type GraphChanges } from "./checks.ts";

const checks = new FolderChecks();

self.onmessage = ({ data }: MessageEvent<GraphChanges>): void => {
  checks.update(data);
  self.postMessage(checks.errors);
};
