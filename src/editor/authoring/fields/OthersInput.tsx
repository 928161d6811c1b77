import { declarationsOf } from "../../../analysis/editing/graphs.ts";
import "./fields.css";
import { Plus, X } from "lucide-react";
import type { ReactNode } from "react";
import { graphsOf } from "../../../analysis/editing/graphs.ts";
import { withEntry } from "../../../analysis/editing/records.ts";
import type { WrittenCounts } from "../../../analysis/scenarios/calls.ts";
import { walkNodes } from "../../../compiler/graph/nodes.ts";
import type { Graph } from "../../../compiler/graph/types.ts";
import { isRecord } from "../../../compiler/graph/values.ts";
import { longClaim } from "../../../edits/claims.ts";
import { t } from "../../text/text.ts";
import { IconButton } from "../../ui/Button.tsx";
import { NumberInput } from "./NumberInput.tsx";
import { Picker } from "./Picker.tsx";

interface OthersProps {
  file: Graph;
  claim: string;
  value: WrittenCounts;
  onChange: (value: WrittenCounts) => void;
}

function isKeyed(file: Graph, claim: string): boolean {
  const uses = [...graphsOf(file).values()].flatMap(({ root }) =>
    [...walkNodes(root)].map(({ node }) => longClaim(node.claim)),
  );
  return uses.some(({ name, key }) => name === claim && key !== undefined);
}

function CountInput({
  label,
  value,
  onChange,
}: {
  label: string;
  value: number;
  onChange: (count: number) => void;
}): ReactNode {
  return <NumberInput label={label} value={value} onChange={(count) => onChange(Math.max(0, Math.round(count)))} />;
}

/** How many other members hold a claim: one number for any key, or a number for each of some keys. */
export function OthersInput({ file, claim, value, onChange }: OthersProps): ReactNode {
  const byKey = isRecord(value) ? (value as Record<string, number>) : undefined;
  const setKey = (key: string, count: number | undefined): void => onChange(withEntry(byKey, key, count) ?? 0);
  const addKey = t("others.addKey", { claim });
  const suggested = (): { value: string }[] =>
    Object.keys(declarationsOf(file).graph.objects ?? {}).flatMap((key) =>
      Object.hasOwn(byKey ?? {}, key) ? [] : { value: key },
    );
  return (
    <div className="others-input">
      {Object.entries(byKey ?? {}).map(([key, count]) => (
        <div key={key}>
          <span className="truncate" title={key}>
            {key}
          </span>
          <CountInput
            label={t("others.countFor", { claim, key })}
            value={count}
            onChange={(next) => setKey(key, next)}
          />
          <IconButton small icon={X} label={t("input.remove", { name: key })} onClick={() => setKey(key, undefined)} />
        </div>
      ))}
      <div>
        {!byKey && <CountInput label={t("others.count", { claim })} value={value as number} onChange={onChange} />}
        {(byKey || isKeyed(file, claim)) && (
          <Picker
            open
            label={addKey}
            trigger={<IconButton small icon={Plus} label={addKey} />}
            items={suggested}
            onPick={(key) => setKey(key, 1)}
          />
        )}
      </div>
    </div>
  );
}
