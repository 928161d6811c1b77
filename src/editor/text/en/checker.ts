import { FINDING_TEXT, NOTE_TEXT } from "../../../analysis/checker/messages.ts";
import { keys } from "./keys.ts";

const WORDINGS = { ...FINDING_TEXT, ...NOTE_TEXT };
const labelled = (text: string): string =>
  text.replace(/`([\w.]+)`/g, (_, key: string) => `“${keys[`field.${key}` as keyof typeof keys]}”`);
const findings = Object.fromEntries(Object.entries(WORDINGS).map(([key, text]) => [`finding.${key}`, labelled(text)]));

export const checker = {
  ...(findings as Record<`finding.${keyof typeof WORDINGS}`, string>),
  "problems.info": "Info",
  "problems.silenced": "Silenced",
  "checker.showMe": "Show me",
  "checker.trying": "Trying fixes…",
  "checker.silence": "Silence…",
  "checker.unsilence": "Report it again",
  "checker.reason": "Why is this not a mistake?",
  "checker.silencedAs": "{code} is silenced: {reason}",
  "checker.explore": "Explore",
  "checker.cover": "Cover with scenarios",
  "checker.getHere": "Get me here",
  "checker.working": "Progress",
  "checker.cancel": "Cancel",
  "checker.exhaustive": { one: "Exhaustive: 1 situation.", other: "Exhaustive: {count} situations." },
  "checker.partial": {
    one: "1 situation, not exhaustive: {doubts}.",
    other: "{count} situations, not exhaustive: {doubts}.",
  },
  "checker.and": "; ",
  "checker.doubt.budget": "stopped at its budget",
  "checker.doubt.chance": "sampled random draws",
  "checker.doubt.timing": "sampled timing",
  "checker.doubt.values": "sampled some values",
  "checker.reaches": "reaches {name}",
  "checker.added": { one: "Added 1 scenario", other: "Added {count} scenarios" },
  "checker.covered":
    "Exploring covered {covered} of the {total} states, transitions and tree nodes that may be reachable.",
  "tabs.balance": "Balance",
  "balance.show": "Balance over many seeds",
  "balance.start": "Measure",
  "balance.runs": "runs",
  "balance.seconds": "seconds",
  "balance.time": "Time",
  "balance.count": "Transitions",
  "balance.mean": "Values",
  "balance.final": "At the end",
  "balance.least": "Least",
  "balance.average": "Mean",
  "balance.most": "Most",
  "balance.hint": "Each dot is a run. Click one to open it on the timeline.",
  "balance.stale": "The graph has changed. Measure again to open a run.",
  "balance.empty": "Play the graph, in its scene if it has one, with many seeds, and see how the runs differ.",
  "balance.open": "{name}: {value} with seed {seed}. Open this run",
} as const;
