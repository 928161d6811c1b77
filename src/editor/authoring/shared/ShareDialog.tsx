// Moves a declaration that several graphs repeat into a shared file.
import "./shared.css";
import { Library } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";
import { create } from "zustand";
import { isShared } from "../../../compiler/graph/uses.ts";
import { type Repeated, repeatedDeclarations, type ShareRefusal, shareDeclaration } from "../../../edits/share.ts";
import { freePath, linkFrom, stemOf } from "../../project/folder/paths.ts";
import { SHARED_NAME } from "../../project/open.ts";
import { project, useWorkspace } from "../../project/workspace.ts";
import type { Command } from "../../shell/commands/command.ts";
import { Modal } from "../../shell/panels/Modal.tsx";
import { problemMessage } from "../../text/problems.ts";
import { t } from "../../text/text.ts";
import { notify } from "../../ui/notices.ts";
import { isSource } from "../sheet/actions.ts";

const useSharing = create(() => ({ isOpen: false }));

export const shareCommand: Command = {
  id: "edit.share",
  label: "shared.move",
  icon: Library,
  run: () => useSharing.setState({ isOpen: true }),
};

function describe(refusal: ShareRefusal): string {
  const file = stemOf(refusal.path);
  return "name" in refusal
    ? t("shared.wouldChange", { file, name: refusal.name })
    : t("shared.wouldBreak", { file, cause: problemMessage(refusal.problem) });
}

function Repeats(): ReactNode {
  const files = useWorkspace((workspace) => workspace.files);
  const folder = useMemo(
    () => new Map([...files].flatMap(([path, file]) => (isSource(file) ? [[path, file.graph!] as const] : []))),
    [files],
  );
  const repeats = useMemo(() => repeatedDeclarations(folder), [folder]);
  const homes = [...folder].flatMap(([path, graph]) => (isShared(graph) ? path : []));
  const fresh = freePath(SHARED_NAME, files);
  const [home, setHome] = useState(homes[0] ?? fresh);
  const [refusal, setRefusal] = useState<ShareRefusal>();
  const move = (repeated: Repeated): void => {
    const result = shareDeclaration(folder, repeated, home, linkFrom);
    setRefusal("refusal" in result ? result.refusal : undefined);
    if ("refusal" in result) return;
    project.transact(result);
    notify({ title: t("shared.moved", { name: repeated.name, file: stemOf(home) }) });
  };
  if (repeats.length === 0) return <p className="faint">{t("shared.noRepeats")}</p>;
  return (
    <>
      <label>
        {t("shared.moveTo")}
        <select className="input" value={home} onChange={({ target }) => setHome(target.value)}>
          {homes.map((path) => (
            <option key={path} value={path}>
              {stemOf(path)}
            </option>
          ))}
          <option value={fresh}>{t("shared.newNamed", { name: stemOf(fresh) })}</option>
        </select>
      </label>
      {refusal && <p role="alert">{describe(refusal)}</p>}
      <ul>
        {repeats.map((each) => (
          <li key={JSON.stringify(each)}>
            <button type="button" className="list-row" onClick={() => move(each)}>
              <span className="list-name truncate">{each.name}</span>
              <span className="faint">{t(`section.${each.table}`)}</span>
              <span className="list-detail truncate">{each.paths.map(stemOf).join(", ")}</span>
            </button>
          </li>
        ))}
      </ul>
    </>
  );
}

export function ShareDialog(): ReactNode {
  if (!useSharing(({ isOpen }) => isOpen)) return null;
  return (
    <Modal
      className="share-dialog"
      title={t("shared.moveTitle")}
      description={t("shared.moveHelp")}
      onClose={() => useSharing.setState({ isOpen: false })}
    >
      <Repeats />
    </Modal>
  );
}
