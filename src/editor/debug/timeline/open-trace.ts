import { formerNamesOf } from "../../../analysis/editing/former-names.ts";
import { hasVariants } from "../../../analysis/editing/variants.ts";
import { withInvariantsOf } from "../../../analysis/replay/breaches.ts";
import type { Graph } from "../../../compiler/graph/types.ts";
import { forGame } from "../../../formats/statewood/game.ts";
import { writeGraph } from "../../../formats/statewood/write.ts";
import {
  type Damage,
  marksTrace,
  readTrace,
  TRACE_MEGABYTES_LIMIT,
  type TraceResult,
} from "../../../formats/trace/read.ts";
import { ifItFits } from "../../../runtime/recording/apply.ts";
import type { Edition, MemberRecording, Recording } from "../../../runtime/recording/recording.ts";
import { bytesOf } from "../../project/disk.ts";
import { chooseVariant, useDocument } from "../../project/document/store.ts";
import { askEncoding } from "../../project/encoding.ts";
import { openPath } from "../../project/open.ts";
import { project } from "../../project/workspace.ts";
import { problemMessage } from "../../text/problems.ts";
import { t } from "../../text/text.ts";
import { notify } from "../../ui/notices.ts";
import { askAboutInvariant } from "../narration/question.ts";
import { session } from "../run/current.ts";
import { replayEdit, showRecording } from "../run/replays.ts";
import type { OpenedTrace } from "../run/state.ts";
import { convert } from "./view.ts";

export const TRACE_SUFFIX = ".trace.json";
const MARK_BYTES = 4096;
const DAMAGE_LISTED = 4;
/** The time of a tick is estimated between keyframes, so two members that are in step can seem this far apart. */
const DRIFT_SECONDS = 0.1;

async function isTrace(file: File): Promise<boolean> {
  const ends = new Blob([file.slice(0, MARK_BYTES), file.slice(-MARK_BYTES)]);
  return bytesOf(ends)
    .then(marksTrace, () => false)
    .then((isMarked) => isMarked || file.name.endsWith(TRACE_SUFFIX));
}

function describe(damage: Damage): string {
  if (damage.code === "not-text") return problemMessage(damage.problem);
  if ("member" in damage && damage.member !== undefined)
    return t("trace.ofMember", { member: damage.member, detail: describe({ ...damage, member: undefined }) });
  if (damage.code !== "bad-graph") return t(`trace.${damage.code}`, damage);
  return t("trace.bad-graph", { graph: damage.graph, detail: problemMessage(damage.problem) });
}

async function readAsking(name: string, bytes: Uint8Array): Promise<TraceResult> {
  const result = readTrace(bytes);
  const problems = result.damage.flatMap((damage) => (damage.code === "not-text" ? damage.problem : []));
  const encoding = await askEncoding(name, bytes, problems);
  return encoding === undefined ? result : readTrace(bytes, encoding);
}

function behavesAs(a: Graph, b: Graph): boolean {
  let isSame = false;
  // An error in a variant that did not run stops the export.
  ifItFits(() => {
    isSame = writeGraph(forGame(a)) === writeGraph(forGame(b));
  });
  return isSame;
}

/** The open graph serves if it is the one that ran, so that a fix is made where it belongs. */
function openGraphOf({ pieces }: Recording, openGraph: (graph: Graph) => void): void {
  const latest = pieces.at(-1)!.edition;
  const open = session.loader.good?.edition.graph;
  if (!open || !behavesAs(open, latest.graph)) openGraph(latest.graph);
  chooseVariant(latest.variant);
  const opened = session.loader.good?.edition.graph;
  if (opened && !session.loader.isCurrent(latest)) latest.graph = opened;
}

/** A game's graph is an export, which has no invariants. Another version of the same graph lends it its own. */
function withOpenInvariants(recording: Recording): Recording {
  const { name, root } = recording.pieces.at(-1)!.edition.graph;
  const open = session.loader.good?.edition.graph;
  return open && open.name === name && open.root.id === root.id ? withInvariantsOf(recording, open) : recording;
}

function showFirstBreach(): void {
  const [breach] = session.state.run!.overview.breaches.all;
  if (!breach) return;
  session.seek(breach.tick);
  askAboutInvariant(breach.name);
}

function showTrace(trace: OpenedTrace, tick?: number, then?: () => void): void {
  showRecording(session, trace.shown.recording, tick, () => {
    session.update({ trace });
    then?.();
  });
}

const latestOf = ({ pieces }: Recording): Edition => pieces.at(-1)!.edition;

/** Members that are ticked at different rates agree only on the time. */
function sameMoment(from: Recording, to: Recording, tick: number): number {
  const time = convert(from, "tick", tick);
  const isInStep = tick < to.start.tick || Math.abs(convert(to, "tick", tick) - time) < DRIFT_SECONDS;
  return isInStep ? tick : Math.round(convert(to, "time", time));
}

/** Shows another member of the squad at the displayed tick, or as near to it as that member has one. */
export function showMember(shown: MemberRecording): void {
  const { trace, tick, comparison } = session.state;
  const [from, to] = [trace!.shown.recording, shown.recording];
  const next = { ...trace!, shown };
  const [old, latest] = [latestOf(from), latestOf(to)];
  const isSameGraph = old.graph === latest.graph || behavesAs(old.graph, latest.graph);
  const path = isSameGraph ? undefined : fileFor(next);
  if (path !== undefined) openPath(path);
  if (!isSameGraph) openGraphOf(to, next.openDraft);
  else {
    latest.graph = old.graph;
    chooseVariant(latest.variant);
  }
  // An edit that is being tried on one member is tried on the next.
  const isTrying = isSameGraph && comparison?.cause === "edit";
  showTrace(next, sameMoment(from, to, tick), () => isTrying && replayEdit(session));
}

/** The file of the folder that the displayed member's graph was made from, by its name and its root. */
export function fileFor({ shown, home }: OpenedTrace): string | undefined {
  const { name, root } = latestOf(shown.recording).graph;
  const { files, path: open } = project.state;
  const fits = (path: string): boolean => {
    const { graph, stored } = files.get(path) ?? {};
    return (
      !!graph && !!stored && graph.name === name && [graph.root.id, ...formerNamesOf(graph.root)].includes(root.id)
    );
  };
  return [open, home, ...files.keys()].find(fits);
}

/** Plays the trace's inputs on a file as it is now, and shows the first tick that differs. */
export function replayOnFile(trace: OpenedTrace, path: string): void {
  const { tick } = session.state;
  if (!openPath(path)) return;
  const { variant } = latestOf(trace.shown.recording);
  if (variant !== undefined && hasVariants(useDocument.getState().file, variant)) chooseVariant(variant);
  if (session.loader.good) showTrace(trace, tick, () => replayEdit(session, true));
}

/** Opens the first trace among some files. False if there is none. */
export async function openIfTrace(
  files: readonly File[],
  openGraph: (graph: Graph, fileName: string) => void,
): Promise<boolean> {
  const file = files[(await Promise.all(files.map(isTrace))).indexOf(true)];
  if (!file) return false;
  const isTooLarge = file.size > TRACE_MEGABYTES_LIMIT * 1e6;
  const bytes = isTooLarge ? undefined : await bytesOf(file).catch(() => undefined);
  const { recording, members, damage = [] } = bytes ? await readAsking(file.name, bytes) : {};
  const details = damage.slice(0, DAMAGE_LISTED).map(describe);
  if (!bytes) details.push(isTooLarge ? t("trace.too-large", { limit: TRACE_MEGABYTES_LIMIT }) : t("file.notReadable"));
  if (!recording) {
    notify({
      tone: "error",
      title: t("file.cannotOpen", { name: file.name }),
      details: [...details, t("file.untouched")],
    });
    return true;
  }
  const stem = file.name.replace(/(\.trace)?\.jsonc?$/i, "");
  const all = (members ?? [{ name: "", recording }]).map((each) => ({
    ...each,
    recording: withOpenInvariants(each.recording),
  }));
  const openDraft = (graph: Graph): void => openGraph(graph, `${stem}.statewood.json`);
  const trace = { members: all, shown: all[0]!, home: project.state.path, openDraft };
  openGraphOf(trace.shown.recording, openDraft);
  showTrace(trace, Infinity, showFirstBreach);
  const [first, last] = [recording.start.tick, recording.end.tick];
  if (details.length === 0) notify({ title: t("trace.opened", { count: last - first }) });
  else notify({ tone: "error", title: t("trace.openedDamaged", { first, last }), details });
  return true;
}
