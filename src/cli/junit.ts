// Test results as JUnit XML, which build servers show.

export interface TestCase {
  name: string;
  seconds: number;
  /** `failure` for a scenario that failed, `error` for a file that could not be played. */
  fault?: { kind: "failure" | "error"; lines: string[] };
}

export interface Suite {
  path: string;
  cases: TestCase[];
}

/** XML cannot hold most control characters, or half a surrogate pair, even as a reference. */
function escaped(text: string): string {
  return text
    .replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, "\ufffd")
    .replace(/[&<>"]/g, (mark) => `&#${mark.charCodeAt(0)};`);
}

function totals(cases: readonly TestCase[]): string {
  const of = (kind: string): number => cases.filter(({ fault }) => fault?.kind === kind).length;
  const seconds = cases.reduce((sum, each) => sum + each.seconds, 0);
  return `tests="${cases.length}" failures="${of("failure")}" errors="${of("error")}" time="${seconds.toFixed(3)}"`;
}

function caseLines(path: string, { name, seconds, fault }: TestCase): string[] {
  const opening = `    <testcase classname="${escaped(path)}" name="${escaped(name)}" time="${seconds.toFixed(3)}"`;
  if (!fault) return [`${opening}/>`];
  const lines = fault.lines.map(escaped);
  return [
    `${opening}>`,
    `      <${fault.kind} message="${lines[0]}">${lines.join("\n")}</${fault.kind}>`,
    "    </testcase>",
  ];
}

export function junitReport(suites: readonly Suite[]): string {
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites name="statewood" ${totals(suites.flatMap(({ cases }) => cases))}>`,
    ...suites.flatMap(({ path, cases }) => [
      `  <testsuite name="${escaped(path)}" ${totals(cases)}>`,
      ...cases.flatMap((each) => caseLines(path, each)),
      "  </testsuite>",
    ]),
    "</testsuites>\n",
  ].join("\n");
}
