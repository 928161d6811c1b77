// The controls that float over the canvas.
import { useViewport } from "@xyflow/react";
import { ChevronRight } from "lucide-react";
import { Fragment, type ReactNode } from "react";
import { lineage } from "../../../analysis/editing/address.ts";
import { nodeName } from "../../../edits/nodes.ts";
import { HeatMenu } from "../../debug/scenarios/heat.tsx";
import { followTrail } from "../../project/document/links.ts";
import { useDocument } from "../../project/document/store.ts";
import { useWording } from "../../sentences/voice.ts";
import { CommandButton } from "../../shell/commands/CommandControls.tsx";
import { t } from "../../text/text.ts";
import { Button, IconButton } from "../../ui/Button.tsx";
import { viewCommands } from "./commands.ts";
import { ActionPalette } from "./palette/ActionPalette.tsx";
import { useCanvas } from "./store.ts";
import { useViewOptions } from "./view/follow.ts";
import { openState } from "./view/picture.ts";

function ZoomLevel(): ReactNode {
  const { zoom } = useViewport();
  return (
    <Button look="plain" title={t("canvas.actualSize")} data-zoom onClick={viewCommands.actualSize.run}>
      {Math.round(zoom * 100)}%
    </Button>
  );
}

export function Toolbar(): ReactNode {
  const follows = useViewOptions((options) => options.follow);
  const { showsCode } = useWording();
  return (
    <div className="canvas-bar canvas-tools" role="toolbar" aria-label={t("canvas.tools")}>
      <ActionPalette />
      <CommandButton command={viewCommands.addState} />
      <CommandButton command={viewCommands.addNote} />
      <CommandButton command={viewCommands.tidy} />
      <hr />
      <CommandButton command={viewCommands.zoomOut} />
      <ZoomLevel />
      <CommandButton command={viewCommands.zoomIn} />
      <CommandButton command={viewCommands.fit} />
      <CommandButton command={viewCommands.follow} pressed={follows} />
      <CommandButton command={viewCommands.showCode} pressed={showsCode} />
      <HeatMenu />
    </div>
  );
}

/** The way back out of links and opened states. */
export function Trail(): ReactNode {
  const trail = useDocument((document) => document.trail);
  const opened = useCanvas((canvas) => canvas.opened);
  const graph = useDocument((document) => (opened === undefined ? undefined : document.graph));
  const fileName = useDocument(({ file }) => file.name || nodeName(file.root));
  if (trail.length === 0 && !graph) return null;
  const crumbs = [
    ...[fileName, ...trail.map(({ node }) => node)].map((name, depth) => ({ name, depth, state: undefined })),
    ...(graph ? lineage(graph, opened).reverse().slice(1) : []).map((node) => ({
      name: nodeName(node),
      depth: trail.length,
      state: node.id,
    })),
  ];
  const go = ({ depth, state }: (typeof crumbs)[number]): void => {
    if (depth < trail.length) followTrail(trail.slice(0, depth));
    else openState(state);
  };
  return (
    <nav className="canvas-bar canvas-trail" aria-label={t("canvas.trail")}>
      <IconButton icon={viewCommands.leave.icon!} label={t("canvas.leave")} onClick={viewCommands.leave.run} />
      {crumbs.map((crumb, index) => (
        <Fragment key={`${crumb.depth}/${crumb.state}`}>
          {index > 0 && <ChevronRight size={12} />}
          <Button look="plain" aria-current={index === crumbs.length - 1} onClick={() => go(crumb)}>
            <span className="truncate">{crumb.name}</span>
          </Button>
        </Fragment>
      ))}
    </nav>
  );
}
