// The shared files that the displayed graph uses, and what it takes from them.
import { Plus, X } from "lucide-react";
import type { ReactNode } from "react";
import { TOP } from "../../../../analysis/editing/address.ts";
import { declarationsOf, graphsOf, pathOf } from "../../../../analysis/editing/graphs.ts";
import { resolveLink } from "../../../../compiler/graph/paths.ts";
import { isShared, SHARED_TABLES, usedFiles } from "../../../../compiler/graph/uses.ts";
import { useDocument } from "../../../project/document/store.ts";
import { linkFrom, stemOf } from "../../../project/folder/paths.ts";
import { openPath } from "../../../project/open.ts";
import { fileAt, useWorkspace } from "../../../project/workspace.ts";
import { inspect } from "../../../shell/panels/focus.ts";
import { t } from "../../../text/text.ts";
import { Button, IconButton } from "../../../ui/Button.tsx";
import { Picker, type PickerItem } from "../../fields/Picker.tsx";
import { write } from "../binding.ts";
import { Problems } from "../rows/Row.tsx";
import { EntryName } from "./EntryName.tsx";
import { Section } from "./Section.tsx";

/** The folder's path for a path of the document. */
function inFolder(path: string | undefined): string {
  const open = useWorkspace.getState().path;
  return path === undefined ? open : resolveLink(open, path);
}

/** The shared files that the displayed graph could add without a cycle. */
function sharedItems(): PickerItem[] {
  const { file, graph } = useDocument.getState();
  const here = inFolder(pathOf(file, graph));
  const listed = (graph.uses ?? []).map((written) => resolveLink(here, written));
  return [...useWorkspace.getState().files].flatMap(([path, { graph: other }]) => {
    if (!other || !isShared(other) || path === here || listed.includes(path)) return [];
    const leadsBack = usedFiles(other, path, (each) => fileAt(each)?.graph).has(here);
    return leadsBack ? [] : { value: linkFrom(here, path), label: stemOf(path), detail: other.name };
  });
}

export function UsesSection(): ReactNode {
  const uses = useDocument(({ graph }) => graph.uses);
  const here = useDocument(({ file, graph }) => pathOf(file, graph));
  const hasShared = useWorkspace(({ files }) => [...files.values()].some(({ graph }) => graph && isShared(graph)));
  if (!uses && !hasShared) return null;
  return (
    <Section name="uses" of={TOP} keys={["uses"]} startsOpen>
      <ul className="entries">
        {Array.from(uses?.entries() ?? [], ([index, written]) => (
          <li key={index} className="used-file">
            <button
              type="button"
              className="list-row"
              aria-label={t("shared.open", { name: stemOf(written) })}
              onClick={() => openPath(inFolder(resolveLink(here, written)))}
            >
              <span className="list-name truncate">{stemOf(written)}</span>
            </button>
            <IconButton
              small
              icon={X}
              label={t("shared.stopUsing", { name: stemOf(written) })}
              onClick={() => write({ path: ["uses", index] }, undefined)}
            />
          </li>
        ))}
      </ul>
      <Problems at={{ path: ["uses"] }} />
      <Picker
        label={t("shared.use")}
        items={sharedItems}
        onPick={(path) => write({ path: ["uses"] }, [...(uses ?? []), path])}
        trigger={
          <Button look="plain" icon={Plus}>
            {t("shared.use")}
          </Button>
        }
      />
    </Section>
  );
}

interface UsedEntry {
  name: string;
  home: string;
}

/** The entries of a table that come from shared files. */
export function useUsedEntries(key: string): UsedEntry[] {
  const found = useDocument(({ file, graph }) => declarationsOf(file, graph));
  const table = SHARED_TABLES.find((each) => each === key);
  return Object.keys((table && found.graph[table]) ?? {}).flatMap((name) => {
    const home = found.homeOf(table!, name);
    return home === undefined ? [] : { name, home };
  });
}

/** A click opens the declaration in its own file. One that the file only carries has no page. */
export function UsedRow({ table, name, home }: UsedEntry & { table: string }): ReactNode {
  const isCarried = useWorkspace(({ files, path }) =>
    graphsOf(files.get(path)?.graph ?? useDocument.getState().file).has(home),
  );
  return (
    <li>
      <button
        type="button"
        className="list-row faint"
        disabled={isCarried}
        onClick={() => openPath(inFolder(home)) && inspect({ path: [table, name] })}
      >
        <EntryName table={table} name={name} />
        <span className="list-detail truncate">{t("shared.from", { name: stemOf(home) })}</span>
      </button>
    </li>
  );
}
