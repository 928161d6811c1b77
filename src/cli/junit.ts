// Test results as JUnit XML, which build servers show.
import { type Tag, tag, writeXml } from "../formats/xml/write.ts";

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

function totals(cases: readonly TestCase[]): Tag["attributes"] {
  const of = (kind: string): string => `${cases.filter(({ fault }) => fault?.kind === kind).length}`;
  const seconds = cases.reduce((sum, each) => sum + each.seconds, 0);
  return { tests: `${cases.length}`, failures: of("failure"), errors: of("error"), time: seconds.toFixed(3) };
}

function caseTag(path: string, { name, seconds, fault }: TestCase): Tag {
  const content = fault ? [tag(fault.kind, { message: fault.lines[0] }, fault.lines.join("\n"))] : [];
  return tag("testcase", { classname: path, name, time: seconds.toFixed(3) }, content);
}

export function junitReport(suites: readonly Suite[]): string {
  const tags = suites.map(({ path, cases }) =>
    tag(
      "testsuite",
      { name: path, ...totals(cases) },
      cases.map((each) => caseTag(path, each)),
    ),
  );
  return writeXml(tag("testsuites", { name: "statewood", ...totals(suites.flatMap(({ cases }) => cases)) }, tags));
}
