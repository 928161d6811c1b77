// `npm run bench` measures every topic; `npm run bench -- ticks size` only those.
import { readdirSync } from "node:fs";
import { cpus } from "node:os";

const topics = readdirSync(import.meta.dirname)
  .filter((file) => file.endsWith(".ts") && file !== "main.ts")
  .map((file) => file.slice(0, -3));
const asked = process.argv.slice(2);
const unknown = asked.find((topic) => !topics.includes(topic));
if (unknown) {
  console.error(`There is no benchmark "${unknown}". The topics are: ${topics.join(", ")}.`);
  process.exit(2);
}

console.log(`Node ${process.versions.node}, ${cpus().length} × ${cpus()[0]?.model}`);
for (const topic of asked.length > 0 ? asked : topics) {
  console.log(`\n## ${topic}\n`);
  const { run } = (await import(`./${topic}.ts`)) as { run(): unknown };
  await run();
}
