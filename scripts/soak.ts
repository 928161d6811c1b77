// Runs the seeded tests with all their cases, where `npm test` takes a sample. Arguments go to Vitest.
import { spawnSync } from "node:child_process";

const { status } = spawnSync(process.execPath, ["node_modules/vitest/vitest.mjs", "run", ...process.argv.slice(2)], {
  stdio: "inherit",
  env: { STATEWOOD_SOAK: "1", ...process.env },
});
process.exitCode = status ?? 1;
