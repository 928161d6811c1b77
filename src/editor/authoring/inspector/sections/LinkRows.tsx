// What a link gives to the graph that it runs: arguments, outputs, and other files for the links inside.
import { ExternalLink, FolderOpen, Plus } from "lucide-react";
import type { ReactNode } from "react";
import { type Address, below, setAt } from "../../../../analysis/editing/address.ts";
import { graphsOf } from "../../../../analysis/editing/graphs.ts";
import { outputChoices } from "../../../../analysis/names/outputs.ts";
import { contextDeclaration } from "../../../../compiler/graph/context.ts";
import { walkNodes } from "../../../../compiler/graph/nodes.ts";
import { resolveLink } from "../../../../compiler/graph/paths.ts";
import type { ContextEntry, Graph, GraphNode } from "../../../../compiler/graph/types.ts";
import { own } from "../../../../compiler/graph/values.ts";
import { nodeName } from "../../../../edits/nodes.ts";
import { enterLink, linkedPath } from "../../../project/document/links.ts";
import { edit, useDocument, useVariant } from "../../../project/document/store.ts";
import { stemOf } from "../../../project/folder/paths.ts";
import { supplyLink } from "../../../project/supply.ts";
import { t } from "../../../text/text.ts";
import { Button, IconButton } from "../../../ui/Button.tsx";
import { NamesInput } from "../../fields/NamesInput.tsx";
import { Picker, type PickerItem } from "../../fields/Picker.tsx";
import { write } from "../binding.ts";
import { CodeField } from "../rows/CodeRow.tsx";
import { linkItems } from "../rows/items.ts";
import { NamesRow } from "../rows/key-rows.tsx";
import { fieldAt, Problems, Row } from "../rows/Row.tsx";

interface PartProps {
  of: Address;
  node: GraphNode;
  linked: Graph | undefined;
}

function Arguments({ of, node, linked }: PartProps): ReactNode {
  const parameters = linked?.root.context ?? {};
  const open = Object.keys(parameters).filter((name) => own(node.outputs, name) === undefined);
  return (
    <>
      {[...new Set([...open, ...Object.keys(node.args ?? {})])].map((name) => {
        const entry = own(parameters, name);
        const declared = entry === undefined ? undefined : contextDeclaration(entry);
        return (
          <CodeField
            key={name}
            at={below(of, "args", name)}
            label={name}
            help={declared?.note ?? t("inspector.argumentHelp")}
            placeholder={JSON.stringify(declared?.default)}
          />
        );
      })}
      <Problems at={below(of, "args")} exactly={node.args !== undefined} />
    </>
  );
}

function Outputs({ of, node: { id, outputs = {} }, linked }: PartProps): ReactNode {
  const field = fieldAt({ of, name: "outputs" });
  const parameters: Record<string, ContextEntry> = linked?.root.context ?? {};
  const label = t("inspector.add.output");
  const fitting = (name: string): string[] => {
    const { file, graph } = useDocument.getState();
    return outputChoices(file, graph, id, own(parameters, name));
  };
  const unset = (): PickerItem[] =>
    Object.entries(parameters).flatMap(([value, entry]) =>
      Object.hasOwn(outputs, value) ? [] : { value, note: contextDeclaration(entry).note },
    );
  const add = (name: string): void => {
    const choices = fitting(name);
    const variable = choices.includes(name) ? name : (choices[0] ?? name);
    edit((graph) => setAt(setAt(graph, below(of, "args", name), undefined), below(field.at, name), variable));
  };
  if (Object.keys({ ...parameters, ...outputs }).length === 0) return <Problems at={field.at} />;
  const trigger = <IconButton small icon={Plus} label={label} />;
  return (
    <>
      <Row {...field} quiet stacked aside={<Picker {...{ label, trigger }} items={unset} onPick={add} />}>
        <Problems at={field.at} exactly />
      </Row>
      {Object.entries(outputs).map(([name, variable]) => (
        <Row key={name} at={below(field.at, name)} label={name} help={field.help}>
          <NamesInput
            single
            label={name}
            help={field.help}
            items={() => fitting(name).map((value) => ({ value }))}
            placeholder=""
            value={[variable]}
            onChange={([picked]) => write(below(field.at, name), picked)}
          />
        </Row>
      ))}
    </>
  );
}

/** A row for each link of `inside`, in which another path can be chosen for it. `at` is the table of those paths. */
export function LinkChoices(props: {
  at: Address;
  help: string | undefined;
  inside: Graph | undefined;
  links: GraphNode["links"];
}): ReactNode {
  const { at, help, inside, links } = props;
  const nodes = inside ? Array.from(walkNodes(inside.root), ({ node }) => node) : [];
  const linking = new Map(nodes.filter(({ link }) => link !== undefined).map((node) => [node.id, node]));
  return (
    <>
      {[...new Set([...linking.keys(), ...Object.keys(links ?? {})])].map((id) => {
        const node = linking.get(id) ?? { id };
        const label = t("inspector.linkOf", { name: nodeName(node) });
        const path = own(links, id);
        return (
          <Row key={id} at={below(at, id)} {...{ label, help }}>
            <NamesInput
              single
              open
              {...{ label, help }}
              items={linkItems}
              shown={stemOf}
              placeholder={stemOf(node.link ?? "")}
              value={path === undefined ? [] : [path]}
              onChange={([picked]) => write(below(at, id), picked)}
            />
          </Row>
        );
      })}
      <Problems at={at} exactly />
    </>
  );
}

export function LinkRows({ node }: { node: GraphNode }): ReactNode {
  const of = { node: node.id, path: [] };
  // The chosen variant may put another graph here.
  useVariant(({ name }) => name);
  const path = useDocument(({ file, trail }) => linkedPath(file, trail, node.id));
  const linked = useDocument(({ file }) => (path === undefined ? undefined : graphsOf(file).get(path)));
  const named = useDocument(({ trail }) => node.link && resolveLink(trail.at(-1)?.path, node.link));
  return (
    <>
      <NamesRow of={of} name="link" single open items={linkItems} shown={stemOf} placeholder={t("input.nothing")} />
      {path && path !== named && <p className="faint">{t("inspector.runsInstead", { path })}</p>}
      <Arguments {...{ of, node, linked }} />
      <LinkChoices at={below(of, "links")} help={t("inspector.innerLinkHelp")} inside={linked} links={node.links} />
      <Outputs {...{ of, node, linked }} />
      {node.link && (
        <Button
          look="plain"
          icon={linked ? ExternalLink : FolderOpen}
          onClick={linked ? () => enterLink(node.id) : () => void supplyLink(path!)}
        >
          {t(linked ? "inspector.openLink" : "inspector.supplyLink")}
        </Button>
      )}
    </>
  );
}
