import "./PathBar.css";
import { ChevronRight, CircleAlert } from "lucide-react";
import { Fragment, type ReactNode } from "react";
import { runCommands } from "../../debug/run/commands.ts";
import { useRun, useSession } from "../../debug/run/current.ts";
import { revealRunNode, runNodeName } from "../../project/document/links.ts";
import { useProblems, worstSeverity } from "../../project/document/problems.ts";
import { useDocument } from "../../project/document/store.ts";
import { t } from "../../text/text.ts";
import { Button } from "../../ui/Button.tsx";
import { showTab } from "../../ui/panels.ts";

type Path = readonly string[];

/**
 * The trails of the path bar: one to each active leaf, going on into its tree, and one for the tree of each parent.
 * After the first, each starts where it parts from those before, but a parent's tree starts with that parent.
 */
export function trailsOf(paths: readonly Path[], treePaths: readonly Path[]): Path[] {
  const shown = new Set<string>();
  const unseen = (path: Path): Path => path.filter((id) => !shown.has(id) && shown.add(id));
  const leaves = new Set(paths.map((path) => path.at(-1)));
  const ofLeaves = paths.flatMap((path) => {
    const inTree = treePaths.filter(([state]) => state === path.at(-1));
    return inTree.length > 0 ? inTree.map((rest) => unseen([...path, ...rest])) : [unseen(path)];
  });
  const ofParents = treePaths.filter(([state]) => !leaves.has(state)).map((path) => [path[0]!, ...unseen(path)]);
  return [...ofLeaves, ...ofParents];
}

function Crumb({ id, leaf }: { id: string; leaf: boolean }): ReactNode {
  const name = useDocument(({ file }) => runNodeName(file, id));
  return (
    <button type="button" className="crumb" data-leaf={leaf} title={name} onClick={() => revealRunNode(id)}>
      {name}
    </button>
  );
}

function ActivePaths(): ReactNode {
  const paths = useRun((run) => run.paths);
  const treePaths = useRun((run) => run.treePaths);
  const ends = new Set([...paths, ...treePaths].map((path) => path.at(-1)));
  return trailsOf(paths, treePaths).map((trail) => (
    <span key={trail.at(-1)} className="crumbs">
      {trail.map((id, depth) => (
        <Fragment key={id}>
          {depth > 0 && <ChevronRight size={12} />}
          <Crumb id={id} leaf={ends.has(id)} />
        </Fragment>
      ))}
    </span>
  ));
}

function Failure(): ReactNode {
  const failure = useSession((state) => state.failure);
  if (!failure) return null;
  const { message, node } = failure;
  return (
    <div className="run-failure" role="alert">
      <CircleAlert size={14} />
      <p>{t("run.paused", { message })}</p>
      {node !== undefined && <Button onClick={() => revealRunNode(node)}>{t("run.show")}</Button>}
    </div>
  );
}

/** The strip above the canvas: where the agent is, and anything that keeps it from running as drawn. */
export function PathBar({ children }: { children: ReactNode }): ReactNode {
  const status = useRun((run) => run.status);
  const hasErrors = useProblems((problems) => worstSeverity(problems.all) === "error");
  return (
    <>
      <div className="path-bar">
        <nav aria-label={t("run.activePath")}>
          <ActivePaths />
          {status && status !== "running" && (
            <Button look="plain" icon={runCommands.reset.icon} onClick={runCommands.reset.run}>
              {t(`run.ended.${status}`)}
            </Button>
          )}
        </nav>
        {hasErrors && (
          <Button look="plain" icon={CircleAlert} data-severity="error" onClick={() => showTab("problems")}>
            {t(status ? "run.lastGood" : "run.cannotRun")}
          </Button>
        )}
        {children}
      </div>
      <Failure />
    </>
  );
}
