// Version 4's pre- and postconditions, which any node may have.
import {
  after,
  condition,
  type Draft,
  during,
  joined,
  noting,
  race,
  remembering,
  sequence,
  unless,
} from "../trees/draft.ts";
import type { Site } from "./site.ts";

/** Runs statements if the child is interrupted. The watcher starts only once the child is running. */
function onHalt(site: Site, child: Draft, statements: string): Draft {
  const outcome = site.variable("outcome");
  const watcher: Draft = {
    kind: "action",
    enter: `${outcome} = 'running'`,
    exit: `if (${outcome} == 'running') { ${statements} }`,
    finishWhen: "false",
  };
  const watched = race([noting(child, `${outcome} = 'success'`, `${outcome} = 'failure'`), watcher]);
  const verdict = {
    ...condition(`${outcome} == 'success'`),
    silence: { "never-true": "It passes on the node's result." },
  };
  return remembering({ [outcome]: "" }, sequence(watched, verdict));
}

/** Reads the node's conditions, and gives the function that puts them around it. */
export function readConditions(site: Site): (node: Draft) => Draft {
  const test = (key: string): string => site.script(key, true);
  const [failureIf, successIf, skipIf, whileTrue] = ["_failureIf", "_successIf", "_skipIf", "_while"].map(test);
  const [halted, post] = [site.script("_onHalted"), site.script("_post")];
  const onSuccess = joined([site.script("_onSuccess"), post]);
  const onFailure = joined([site.script("_onFailure"), post]);

  return (node) => {
    // The original runs no postcondition for a node that was skipped from within.
    if (site.canSkip && (onSuccess || onFailure)) site.warn("bt-skipped", { result: site.skip ?? "success" });
    let draft = after(
      halted && site.scope.sheet.forest.canRun(node) ? onHalt(site, node, halted) : node,
      onSuccess,
      onFailure,
    );
    if (whileTrue) draft = during(whileTrue, site.skipped(), draft);
    if (skipIf) draft = unless(skipIf, site.skipped(), draft);
    if (successIf) draft = unless(successIf, "success", draft, onSuccess);
    return failureIf ? unless(failureIf, "failure", draft, onFailure) : draft;
  };
}
