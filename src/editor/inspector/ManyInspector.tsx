import type { ReactNode } from "react";
import type { Selection } from "../document/selection.ts";
import { edit, useDocument } from "../document/store.ts";
import { Switch } from "../fields/Switch.tsx";
import { type Address, setAt, valueAt } from "../refactor/address.ts";
import { Row, wordsFor } from "./Row.tsx";

export function ManyInspector({ selection: { nodes, transitions } }: { selection: Selection }): ReactNode {
  const root = useDocument((state) => state.graph.root.id);
  const places: Address[] = [
    ...nodes.filter((node) => node !== root).map((node) => ({ node, path: ["disabled"] })),
    ...transitions.map(({ node, index }) => ({ node, path: ["transitions", index, "disabled"] })),
  ];
  const disabled = useDocument(({ graph }) => places.every((at) => valueAt(graph, at) === true));
  const words = wordsFor("disabled");
  return (
    <div className="section-body">
      <Row {...words}>
        <Switch
          {...words}
          value={disabled}
          onChange={(on) => edit((graph) => places.reduce((rest, at) => setAt(rest, at, on || undefined), graph))}
        />
      </Row>
    </div>
  );
}
