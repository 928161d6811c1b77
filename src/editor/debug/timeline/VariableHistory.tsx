import "./Timeline.css";
import { History, ListOrdered, PenLine } from "lucide-react";
import { type ReactNode, useState } from "react";
import { variableKey, type Write } from "../../../analysis/replay/overview.ts";
import type { ValueType } from "../../../compiler/graph/types.ts";
import { findRunNode, followTrail } from "../../project/document/links.ts";
import { useDocument } from "../../project/document/store.ts";
import { inspect } from "../../shell/panels/focus.ts";
import { t } from "../../text/text.ts";
import { IconButton } from "../../ui/Button.tsx";
import { Menu, MenuItem } from "../../ui/Menu.tsx";
import { askAboutVariable } from "../narration/question.ts";
import { session, useSession } from "../run/current.ts";
import { lastWrite } from "../run/queries.ts";
import { describeHiddenWrite, nameOf, shortValue } from "./describe.ts";
import { canPlot, PlotItem } from "./TimelineTools.tsx";

/** Shows the tick of a write, and the statements that made it. */
function goTo({ tick, by }: Write): void {
  session.seek(tick);
  const found = by && findRunNode(useDocument.getState().file, by.node);
  if (!found) return;
  followTrail(found.trail);
  inspect({ node: found.node.id, path: by.list ? [by.list, by.item!, by.hook] : [by.hook] });
}

interface VariableSubject {
  name: string;
  /** The node whose context has the variable. */
  holder?: string;
}

function LastWrite({ name, holder }: VariableSubject): ReactNode {
  // Found once, as the menu opens, so that it does not change under the pointer while the run plays.
  const [write] = useState(() => lastWrite(session, name, holder));
  const [hidden] = useState(() => describeHiddenWrite(write?.tick));
  if (hidden || !write)
    return <MenuItem disabled icon={PenLine} label={hidden ?? t("timeline.neverWritten")} onSelect={() => undefined} />;
  const { by, tick, member: mate } = write;
  const values = { value: shortValue(write.value), tick };
  const fromOutside =
    mate === undefined ? t("timeline.writtenOutside", values) : t("timeline.writtenByMate", { ...values, mate });
  const label = by ? t("timeline.writtenBy", { ...values, node: nameOf(by.node) }) : fromOutside;
  return <MenuItem icon={PenLine} label={label} onSelect={() => goTo(write)} />;
}

/** Whether a query has given the variable a value in this run. */
export function useIsChosen(name: string, holder?: string): boolean {
  return useSession(({ run }) => run?.overview.chosen.has(variableKey(name, holder)) ?? false);
}

/** Beside a variable: what last wrote it, why a query chose its value, and its plot. */
export function VariableHistory({ name, holder, type }: VariableSubject & { type: ValueType }): ReactNode {
  const isChosen = useIsChosen(name, holder);
  return (
    <span className="variable-history">
      {isChosen && (
        <IconButton
          small
          icon={ListOrdered}
          label={t("why.whyValue", { name })}
          onClick={() => askAboutVariable(name, holder)}
        />
      )}
      <Menu trigger={<IconButton small icon={History} label={t("timeline.lastWrite", { name })} />}>
        <LastWrite name={name} holder={holder} />
        {holder === undefined && canPlot(type) && <PlotItem name={name} label={t("timeline.plotThis")} />}
      </Menu>
    </span>
  );
}
