import { type ReactNode, useEffect, useMemo, useRef } from "react";
import { create } from "zustand";
import { shallow } from "zustand/shallow";
import { choiceName } from "../../../analysis/editing/variants.ts";
import type { Arena } from "../../../arena/arena.ts";
import type { Point } from "../../../arena/geometry.ts";
import { PLAYER, type Scene } from "../../../arena/scene.ts";
import { World } from "../../../arena/world.ts";
import { t } from "../../text/text.ts";
import { useQuestion } from "../narration/question.ts";
import { session, useSession } from "../run/current.ts";
import { itemText } from "../why/RankingView.tsx";
import { useDrawnRankings } from "./Choices.tsx";
import { type ClaimMark, claimMarks, scoreMarks } from "./choices.ts";
import { drawPicture } from "./drawing/draw.ts";
import type { DrawnScore } from "./drawing/draw-choices.ts";
import { Pen } from "./drawing/pen.ts";
import { thingAt, useSceneEditing } from "./editing.ts";
import { editGestures, playGestures } from "./gestures.ts";
import { useSubject } from "./run.ts";
import { fitView, readColours, scenePoint } from "./view.ts";

/** What the panel says in words about the picture. It changes far less often than the picture does. */
export const useShown = create(() => ({
  hasWorld: true,
  isSteered: false,
  health: undefined as number | undefined,
  /** The characters that have an agent. */
  agents: [] as string[],
  /** The variant that each of them runs. */
  variants: [] as (string | undefined)[],
  /** Who holds each claim. */
  claims: "",
}));

function claimText({ name, holder, key }: ClaimMark): string {
  return t("arena.holds", { who: holder.id, claim: key === undefined ? name : `${name} (${itemText(key)})` });
}

function describe(arena: Arena | undefined, claims: readonly ClaimMark[]): void {
  const before = useShown.getState();
  const agents = [...(arena?.actors.keys() ?? [])];
  const variants = agents.map((id) => choiceName(arena!.actors.get(id)!.part.variant));
  const player = arena?.world.body(PLAYER);
  const now = {
    hasWorld: arena !== undefined,
    isSteered: arena?.world.state.control !== undefined,
    health: player && Math.ceil(player.hp),
    agents: shallow(agents, before.agents) ? before.agents : agents,
    variants: shallow(variants, before.variants) ? before.variants : variants,
    claims: claims.map(claimText).join(" "),
  };
  if (!shallow(now, before)) useShown.setState(now);
}

export function ArenaCanvas({ scene }: { scene: Scene }): ReactNode {
  const element = useRef<HTMLCanvasElement>(null);
  const { isEditing, tool, picked } = useSceneEditing();
  const problems = useSession(({ stage }) => stage.problems);
  const subject = useSubject();
  const latest = useRef(scene);
  latest.current = scene;
  const drawn = useRef<DrawnScore[]>([]);
  const gestures = useMemo(() => {
    const current = (): Scene => latest.current;
    return isEditing ? editGestures(current) : playGestures(current, () => drawn.current);
  }, [isEditing]);
  const claimsInWords = useShown((shown) => shown.claims);

  useEffect(() => {
    const canvas = element.current!;
    const atRest = new World(scene);
    const faulty = problems.flatMap(({ place }) => thingAt(scene, place.path.slice(1)) ?? []);
    let colours = readColours();
    let request = 0;
    let pointer: Point | undefined;
    const draw = (): void => {
      request = 0;
      const arena = isEditing ? undefined : session.source?.arena;
      const claims = arena ? claimMarks(arena) : [];
      describe(arena, claims);
      if (canvas.clientWidth === 0 || canvas.clientHeight === 0) return;
      const pen = new Pen(canvas, scene, fitView(scene, canvas), colours);
      const shown = isEditing ? { picked: thingAt(scene, picked) } : { arena, subject };
      const { rankings } = useDrawnRankings.getState();
      const { time } = session.display.store.getState();
      const scores = arena ? scoreMarks(arena.world, rankings, time, useQuestion.getState().question) : [];
      drawn.current = drawPicture(pen, { world: arena?.world ?? atRest, pointer, faulty, scores, claims, ...shown });
    };
    const redraw = (): void => {
      request ||= requestAnimationFrame(draw);
    };
    const point = (event: PointerEvent): void => {
      pointer = event.type === "pointermove" ? scenePoint(scene, canvas, event) : undefined;
      redraw();
    };
    const listening = new AbortController();
    for (const type of ["pointermove", "pointerleave"] as const) canvas.addEventListener(type, point, listening);
    const sizes = new ResizeObserver(draw);
    const themes = new MutationObserver(() => {
      colours = readColours();
      redraw();
    });
    sizes.observe(canvas);
    themes.observe(document.documentElement, { attributeFilter: ["data-theme"] });
    const stops = [useSession, useDrawnRankings, useQuestion].map((store) => store.subscribe(redraw));
    return () => {
      for (const stop of stops) stop();
      listening.abort();
      sizes.disconnect();
      themes.disconnect();
      cancelAnimationFrame(request);
    };
  }, [scene, problems, isEditing, picked, subject]);

  return (
    <canvas
      ref={element}
      className="arena-canvas"
      data-tool={isEditing ? tool : undefined}
      tabIndex={0}
      aria-label={t("arena.floor")}
      aria-describedby="arena-help"
      onContextMenu={(event) => event.preventDefault()}
      {...gestures}
    >
      {claimsInWords}
    </canvas>
  );
}
