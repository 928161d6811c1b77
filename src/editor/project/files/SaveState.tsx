import "./SaveState.css";
import { CircleAlert, Copy, FolderOpen, GitCompareArrows, Info, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { patch, withEntry } from "../../../analysis/editing/records.ts";
import { resolveLink } from "../../../compiler/graph/paths.ts";
import { own } from "../../../compiler/graph/values.ts";
import { isEncodingProblem } from "../../../formats/statewood/decode.ts";
import { t } from "../../text/text.ts";
import { Button, Tooltip } from "../../ui/Button.tsx";
import { compareWith } from "../compare/comparison.ts";
import { download } from "../disk.ts";
import { editFile, useDocument } from "../document/store.ts";
import { saveNow } from "../folder/autosave.ts";
import { bytesToWrite, type Files, type FolderFile, isUnsaved, storedGraph } from "../folder/file.ts";
import { folderOf } from "../folder/paths.ts";
import { chooseEncoding, openPath } from "../open.ts";
import { mergeConflict, resolveConflict } from "../operations.ts";
import { remarksOn } from "../read-file.ts";
import { switchFolder } from "../storage/choice.ts";
import { describeFailure } from "../storage/storage.ts";
import type { ProjectState } from "../table.ts";
import { useWorkspace } from "../workspace.ts";

function statusOf({ files, path, isRearranging }: ProjectState): "failed" | "pending" | "stored" | "draft" {
  const unsaved = [...files.values()].filter(isUnsaved);
  if (unsaved.some(({ failure, conflict }) => failure || conflict)) return "failed";
  return unsaved.length > 0 || isRearranging ? "pending" : files.get(path)?.stored ? "stored" : "draft";
}

/** One word in the top bar, for every file that this page has changed. */
export function SaveStatus(): ReactNode {
  const status = useWorkspace(statusOf);
  const { kind, name = "" } = useWorkspace((workspace) => workspace.storage);
  const isUsual = status === "stored" || status === "pending";
  return (
    <Tooltip text={t(isUsual ? `save.${kind === "browser" ? kind : "folder"}.help` : `save.${status}.help`, { name })}>
      <span className="storage-status" data-status={status}>
        {t(`save.${status}`)}
      </span>
    </Tooltip>
  );
}

interface BannerProps {
  icon?: LucideIcon;
  tone?: "error" | "warning" | "info";
  title: string;
  detail?: string;
  children?: ReactNode;
}

function Banner({ icon: Icon = CircleAlert, tone = "error", title, detail, children }: BannerProps): ReactNode {
  return (
    <div className="save-banner" data-tone={tone} role={tone === "info" ? "status" : "alert"}>
      <Icon size={14} />
      <p>
        <strong>{title}</strong> {detail}
      </p>
      {children && <div>{children}</div>}
    </div>
  );
}

function ChooseEncoding({ path }: { path: string }): ReactNode {
  return <Button onClick={() => chooseEncoding(path)}>{t("encoding.choose")}</Button>;
}

function Conflict({ path, file }: { path: string; file: FolderFile }): ReactNode {
  const detail = t(file.unreadable ? "save.conflict.unreadable" : "save.conflict.help");
  const compare = (): void => {
    if (useWorkspace.getState().path !== path) openPath(path);
    compareWith(t("save.theirVersion"), storedGraph(file)!);
  };
  return (
    <Banner icon={GitCompareArrows} tone="warning" title={t("save.conflict", { name: path })} detail={detail}>
      {file.problems.some(isEncodingProblem) && <ChooseEncoding path={path} />}
      {!file.unreadable && <Button onClick={compare}>{t("save.compare")}</Button>}
      {!file.unreadable && file.base && <Button onClick={() => mergeConflict(path)}>{t("save.merge")}</Button>}
      {(["mine", "theirs", "both"] as const).map((keep) => (
        <Button key={keep} onClick={() => resolveConflict(path, keep)}>
          {t(`save.keep.${keep}`)}
        </Button>
      ))}
    </Banner>
  );
}

function Failures({ failed, atRisk }: { failed: [string, FolderFile][]; atRisk: boolean }): ReactNode {
  const causes = new Set(failed.map(([, { failure }]) => describeFailure(failure!)));
  const downloadAll = (): void => {
    for (const [path, file] of failed)
      download(path.slice(folderOf(path).length), new Blob([bytesToWrite(file) as BlobPart]));
  };
  return (
    <Banner
      title={t("save.cannot", { name: failed.map(([path]) => path).join(", ") })}
      detail={[...causes, t(atRisk ? "save.atRisk" : "save.kept")].join(" ")}
    >
      <Button onClick={saveNow}>{t("save.retry")}</Button>
      <Button onClick={downloadAll}>{t("save.download")}</Button>
    </Banner>
  );
}

/** Inside a linked graph that the open file carries, or while such a copy hides a file of the folder. */
function CarriedCopy({ files, path }: { files: Files; path: string }): ReactNode {
  const inside = useDocument(({ trail }) => trail.at(-1)?.path);
  const carried = files.get(path)?.graph?.graphs;
  const hasFile = (key: string): boolean =>
    resolveLink(path, key) !== path && !!files.get(resolveLink(path, key))?.graph;
  const key = inside ?? Object.keys(carried ?? {}).find(hasFile);
  if (key === undefined || !own(carried, key)) return null;
  const values = { name: resolveLink(path, key), holder: path };
  const dropCopy = (): void => editFile((file) => patch(file, { graphs: withEntry(file.graphs, key, undefined) }));
  const detail = t(hasFile(key) ? "save.carried.hides" : "save.carried.help", values);
  return (
    <Banner icon={Copy} tone="info" title={t("save.carried", values)} detail={detail}>
      {hasFile(key) && <Button onClick={dropCopy}>{t("save.carried.useFile")}</Button>}
    </Banner>
  );
}

/** Above the canvas: whatever keeps the files from being as the editor shows them. */
export function SaveBanners(): ReactNode {
  const { files, path, outage, atRisk, locked } = useWorkspace();
  const unsaved = [...files].filter(([, file]) => isUnsaved(file));
  const conflict = unsaved.find(([, file]) => file.conflict);
  const failed = unsaved.filter(([, file]) => file.failure && !file.conflict);
  const open = files.get(path);
  return (
    <>
      {conflict && <Conflict path={conflict[0]} file={conflict[1]} />}
      {failed.length > 0 && <Failures failed={failed} atRisk={atRisk} />}
      {outage && failed.length === 0 && <Banner title={describeFailure(outage)} />}
      {open?.unreadable && !open.conflict && (
        <Banner title={t("save.unreadable", { name: path })} detail={remarksOn(open).join(" ")}>
          {open.problems.some(isEncodingProblem) && <ChooseEncoding path={path} />}
        </Banner>
      )}
      {open?.removed && !isUnsaved(open) && !open.stored && (
        <Banner icon={Info} tone="info" title={t("save.removed", { name: path })} detail={t("save.draft.help")} />
      )}
      <CarriedCopy files={files} path={path} />
      {locked && (
        <Banner icon={FolderOpen} tone="info" title={t("folder.locked", { name: locked.name })}>
          <Button onClick={() => switchFolder(locked)}>{t("folder.unlock")}</Button>
          <Button onClick={() => switchFolder()}>{t("folder.useBrowser")}</Button>
        </Banner>
      )}
    </>
  );
}
