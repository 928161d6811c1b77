// The invariants of the open graph, as the list of scenarios shows them, and how a broken one stops the run.

import { Pencil, ShieldCheck, ShieldQuestionMark, ShieldX } from "lucide-react";
import type { ReactNode } from "react";
import { setIn } from "../../../analysis/editing/address.ts";
import { freshName } from "../../../analysis/editing/records.ts";
import type { Breach } from "../../../analysis/invariants/watch.ts";
import { subjectOf } from "../../../arena/recording.ts";
import { isError } from "../../../common/errors.ts";
import type { Place } from "../../../compiler/graph/problem.ts";
import { own } from "../../../compiler/graph/values.ts";
import { followTrail, splitRunName } from "../../project/document/links.ts";
import { useProblems } from "../../project/document/problems.ts";
import { editFile, useDocument } from "../../project/document/store.ts";
import { inspect } from "../../shell/panels/focus.ts";
import { t } from "../../text/text.ts";
import { clickHandler, IconButton } from "../../ui/Button.tsx";
import { askAboutInvariant } from "../narration/question.ts";
import { session, useSession } from "../run/current.ts";
import { breachInCrowd } from "./crowd-breaches.ts";

const NONE: readonly Breach[] = [];

/** Those of the whole displayed run. */
export function useBreaches(): readonly Breach[] {
  return useSession(({ run }) => run?.overview.breaches.all ?? NONE);
}

const isAbout = ({ file, path }: Place, name: string): boolean =>
  file === undefined && path[0] === "invariants" && path[1] === name;

/** What to say of an invariant that the displayed run could not always test. */
export function useUntested(name: string): string | undefined {
  const untested = useSession(({ run }) => run?.overview.breaches.untested.get(name));
  const isFaulty = useProblems(({ all }) => all.some((each) => isError(each) && isAbout(each.place, name)));
  const isDeclared = useDocument(({ file }) => own(file.invariants, name) !== undefined);
  const isInRun = useSession(({ edition }) => own(edition?.graph.invariants, name) !== undefined);
  if (isFaulty) return t("invariants.faulty");
  if (isDeclared && !isInRun) return t("invariants.notInRun");
  return untested && t("invariants.untested", { count: untested.count, name: untested.question });
}

/** `name` is the one in the run, which inside a link has that link's prefix. */
export function showInvariantForm(name: string): void {
  const { file } = useDocument.getState();
  const found = Object.hasOwn(file.invariants ?? {}, name) ? { trail: [], name } : splitRunName(file, name);
  if (!found.trail) return;
  followTrail(found.trail);
  inspect({ path: ["invariants", found.name] });
}

export function addInvariant(): void {
  const name = freshName(t("inspector.new.invariants"), Object.keys(useDocument.getState().file.invariants ?? {}));
  editFile((file) => setIn(file, ["invariants", name], { always: "true" }));
  showInvariantForm(name);
}

/** `pick` makes another character of the arena the one being debugged. */
export function pauseAtBreaches(pick: (who: string, then: () => void) => void): void {
  session.pauseWhen(({ tick }) => {
    const { run } = session.state;
    const arena = tick > 0 ? session.source?.watchedArena : undefined;
    const other = run && arena && breachInCrowd(arena, subjectOf(run.recording));
    const breach = run?.overview.breaches.all.find((each) => each.tick === tick);
    if (breach) askAboutInvariant(breach.name);
    // The run has yet to show this tick and to pause.
    else if (other) queueMicrotask(() => pick(other.who, () => askAboutInvariant(other.name)));
    return (breach ?? other) !== undefined;
  });
}

export function InvariantRow({ name }: { name: string }): ReactNode {
  const breaches = useBreaches().filter((each) => each.name === name);
  const [first] = breaches;
  const untested = useUntested(name);
  const Icon = first ? ShieldX : untested ? ShieldQuestionMark : ShieldCheck;
  const detail = first
    ? t("invariants.broken", { tick: first.tick, count: breaches.length })
    : (untested ?? t("invariants.kept"));
  const show = (): void => {
    if (!first) {
      showInvariantForm(name);
      return;
    }
    // Each click goes on to the next time that it was broken.
    session.seek((breaches.find(({ tick }) => tick > session.state.tick) ?? first).tick);
    askAboutInvariant(name);
  };
  return (
    <div className="scenario-row">
      <button type="button" className="debug-row" onClick={clickHandler(show)}>
        <span className="verdict-icon" role="img" aria-label={t("invariants.one")} data-kind={first && "failed"}>
          <Icon size={13} strokeWidth={2.2} />
        </span>
        <span className="truncate">{name}</span>
        <span className="truncate faint" title={detail} data-failed={first !== undefined}>
          {detail}
        </span>
      </button>
      <IconButton small icon={Pencil} label={t("scenarios.edit", { name })} onClick={() => showInvariantForm(name)} />
    </div>
  );
}
