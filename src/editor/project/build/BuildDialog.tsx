import "./BuildDialog.css";
import { CircleAlert, Download } from "lucide-react";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { create } from "zustand";
import { persist } from "zustand/middleware";
import { isNamespace, TARGETS } from "../../../build/registry.ts";
import { CONFIG_FILE, type Failure } from "../../../build/status.ts";
import { HelpLink } from "../../shell/help/HelpLink.tsx";
import { TOPICS } from "../../shell/help/topics.ts";
import { Modal } from "../../shell/panels/Modal.tsx";
import { t } from "../../text/text.ts";
import { Button } from "../../ui/Button.tsx";
import { showTab } from "../../ui/panels.ts";
import { remembered } from "../../ui/preferences.ts";
import { openPath } from "../open.ts";
import { useWorkspace } from "../workspace.ts";
import { useBuilds } from "./store.ts";
import { downloadBuild } from "./zip.ts";
import type { ZipReport } from "./zip.worker.ts";

const useChoice = create<{ name: string; release: boolean; namespace: string }>()(
  persist(() => ({ name: "js", release: false as boolean, namespace: "" }), remembered("build")),
);

const close = (): void => useBuilds.setState({ isOpen: false });
const titleOf = (name: string): string => TARGETS.find((each) => each.name === name)?.title ?? name;

function Failures({ failures }: { failures: readonly Failure[] }): ReactNode {
  const open = (path: string): void => {
    close();
    if (openPath(path)) showTab("problems");
  };
  return failures.map(({ path, cause }) => (
    <p key={`${path} ${cause}`} className="build-failure">
      <CircleAlert size={14} />
      <span>
        {path !== undefined && (
          <button type="button" onClick={() => open(path)}>
            {path}
          </button>
        )}
        {cause ?? t("build.hasErrors")}
      </span>
    </p>
  ));
}

function OnSave({ example }: { example: string }): ReactNode {
  const isServed = useWorkspace(({ storage }) => storage.kind === "server");
  const { outputs = [], failures = [] } = useBuilds((builds) => builds.status) ?? {};
  return (
    <section aria-label={t("build.onSave")}>
      <h3>
        {t("build.onSave")} <HelpLink topic={TOPICS.building} />
      </h3>
      {outputs.map((output) => (
        <p key={`${output.for} ${output.out}`}>{t("build.output", { name: titleOf(output.for), path: output.out })}</p>
      ))}
      <Failures failures={failures} />
      {failures.length > 0 && <p className="build-help">{t("build.failed.help")}</p>}
      {outputs.length + failures.length === 0 && (
        <>
          <p className="build-help">{t(isServed ? "build.setUp" : "build.needsServer", { name: CONFIG_FILE })}</p>
          <code>{example}</code>
        </>
      )}
    </section>
  );
}

function Outcome({ report }: { report: ZipReport }): ReactNode {
  if ("index" in report) return <p>{t("build.progress", report)}</p>;
  return (
    <>
      <p>{report.built > 0 ? t("build.zipped", { count: report.built }) : t("build.nothing")}</p>
      <Failures failures={report.failures} />
    </>
  );
}

function Content(): ReactNode {
  const { name, release, namespace } = useChoice();
  const target = TARGETS.find((each) => each.name === name) ?? TARGETS[0]!;
  const [report, setReport] = useState<ZipReport>();
  const cancel = useRef<() => void>(undefined);
  useEffect(() => () => cancel.current?.(), []);
  const wanted = (target.hasNamespace && namespace.trim()) || undefined;
  const isWrong = wanted !== undefined && !isNamespace(wanted);
  const start = (): void => {
    cancel.current?.();
    cancel.current = downloadBuild({ target: target.name, release, namespace: wanted }, setReport);
  };
  return (
    <Modal className="build-dialog" title={t("build.title")} description={t("build.help")} onClose={close}>
      <section aria-label={t("build.zip")}>
        <h3>{t("build.zip")}</h3>
        <fieldset aria-label={t("build.target")}>
          {TARGETS.map((each) => (
            <label key={each.name}>
              <input
                type="radio"
                name="target"
                checked={each === target}
                onChange={() => useChoice.setState({ name: each.name })}
              />
              {each.title}
            </label>
          ))}
        </fieldset>
        <label>
          <input type="checkbox" checked={release} onChange={() => useChoice.setState({ release: !release })} />
          {t("build.release")}
        </label>
        {target.hasNamespace && (
          <label>
            {t("build.namespace")}
            <input
              type="text"
              value={namespace}
              spellCheck={false}
              aria-invalid={isWrong}
              onChange={(event) => useChoice.setState({ namespace: event.target.value })}
            />
            {isWrong && <span role="alert">{t("build.namespace.wrong")}</span>}
          </label>
        )}
        <Button look="solid" icon={Download} disabled={isWrong} onClick={start}>
          {t("build.download")}
        </Button>
        <div role="status">{report && <Outcome report={report} />}</div>
      </section>
      <OnSave example={`{ "build": [{ "for": "${target.name}", "out": "built" }] }`} />
    </Modal>
  );
}

/** Downloads the folder's build as a zip, and says how building on save is going. */
export function BuildDialog(): ReactNode {
  return useBuilds((builds) => builds.isOpen) ? <Content /> : null;
}
