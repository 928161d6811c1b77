import { checking, subjectOf } from "../../../analysis/checker/check.ts";
import type { Finding } from "../../../analysis/checker/finding.ts";
import type { Fix } from "../../../analysis/checker/fixes.ts";
import { FixTrials } from "../../../analysis/checker/trials.ts";
import { coveringScenarios, scenarioReaching } from "../../../analysis/explorer/cover.ts";
import type { Subject } from "../../../analysis/model/model.ts";
import type { Graph, VariantChoice } from "../../../compiler/graph/types.ts";
import { reportWork } from "./worker-progress.ts";

export interface CheckerRequest {
  file: Graph;
  isLinked: boolean;
  variant?: VariantChoice;
  /** The node to get to. */
  node?: string;
  /** The finding to try fixes for. */
  finding?: Finding;
}

let last: { key: string; trials: FixTrials } | undefined;

/** The trials for one version of the file share a check of it. */
function* tryingFixes({ file, isLinked, finding }: CheckerRequest): Generator<number, Fix[]> {
  const key = JSON.stringify([file, isLinked]);
  if (last?.key !== key) last = { key, trials: new FixTrials(file, { isLinked }) };
  yield 0;
  return last.trials.fixesFor(finding!);
}

function* withPlan<Result>(
  request: CheckerRequest,
  work: (subject: Subject) => Generator<number, Result>,
): Generator<number, Result | undefined> {
  const { subject } = subjectOf(request.file, {}, request.variant);
  return subject && (yield* work(subject));
}

const TASKS = {
  check: ({ file, isLinked }: CheckerRequest) => checking(file, { isLinked, demonstrate: true }),
  explore: ({ file, isLinked }: CheckerRequest) => checking(file, { isLinked, demonstrate: true, explore: true }),
  fixes: tryingFixes,
  cover: (request: CheckerRequest) => withPlan(request, coveringScenarios),
  reach: (request: CheckerRequest) => withPlan(request, (subject) => scenarioReaching(subject, request.node!)),
};

export type CheckerTask = keyof typeof TASKS;
export type CheckerOutcome<Name extends CheckerTask> =
  ReturnType<(typeof TASKS)[Name]> extends Generator<number, infer Result> ? Result : never;

self.onmessage = ({ data }: MessageEvent<CheckerRequest & { task: CheckerTask }>): void =>
  reportWork(TASKS[data.task](data));
