import "./arena.css";
import {
  Bot,
  BrickWall,
  Check,
  ChevronDown,
  ChevronRight,
  Heart,
  MapPin,
  MousePointer2,
  Pencil,
  Shield,
  TriangleAlert,
  UserPlus,
} from "lucide-react";
import { type ReactNode, useEffect } from "react";
import { create } from "zustand";
import { persist } from "zustand/middleware";
import { Select } from "../../authoring/fields/Select.tsx";
import { PanelBoundary } from "../../shell/panels/PanelBoundary.tsx";
import { problemCause, problemMessage } from "../../text/problems.ts";
import { t } from "../../text/text.ts";
import { Button, IconButton } from "../../ui/Button.tsx";
import { defaultSize, panelRefs } from "../../ui/panels.ts";
import { remembered } from "../../ui/preferences.ts";
import { setTuning, useQuestion } from "../narration/question.ts";
import { session, useSession } from "../run/current.ts";
import { ArenaCanvas, useShown } from "./ArenaCanvas.tsx";
import { Choices } from "./Choices.tsx";
import { setEditing, showInScene, type Tool, useSceneEditing } from "./editing.ts";
import { debugCharacter, steer, useSubject } from "./run.ts";
import { SceneForm } from "./SceneForm.tsx";

const TOOLS = { select: MousePointer2, wall: BrickWall, waypoint: MapPin, character: UserPlus, cover: Shield };

const useFold = create<{ isFolded: boolean }>()(persist(() => ({ isFolded: false as boolean }), remembered("arena")));

function Tools(): ReactNode {
  const chosen = useSceneEditing((editing) => editing.tool);
  return (Object.keys(TOOLS) as Tool[]).map((tool) => (
    <IconButton
      key={tool}
      icon={TOOLS[tool]}
      label={t(`arena.tool.${tool}`)}
      aria-pressed={tool === chosen}
      onClick={() => useSceneEditing.setState({ tool })}
    />
  ));
}

function Subject(): ReactNode {
  const agents = useShown((shown) => shown.agents);
  const variants = useShown((shown) => shown.variants);
  const subject = useSubject();
  if (subject === undefined || agents.length < 2) return null;
  const choices = agents.map((id, at) => ({
    value: id,
    label: variants[at] === undefined ? id : `${id} · ${variants[at]}`,
  }));
  return <Select label={t("arena.subject")} value={subject} choices={choices} onChange={debugCharacter} />;
}

function Help(): ReactNode {
  const { isEditing, tool } = useSceneEditing();
  const { hasWorld, isSteered, health } = useShown();
  const isUnplayed = useSession(({ stage: { cast } }) => cast && session.staging.firstSubject(cast) === undefined);
  const playing = hasWorld ? (health === undefined ? "watch" : "play") : isUnplayed ? "nobody" : "noWorld";
  return (
    <div className="arena-help">
      <p id="arena-help">{t(`arena.help.${isEditing ? tool : playing}`)}</p>
      {isSteered && <IconButton small icon={Bot} label={t("arena.script")} onClick={() => steer(undefined)} />}
      {health !== undefined && (
        <span className="arena-health numeric" role="img" aria-label={t("arena.health", { health })}>
          <Heart size={11} />
          {health}
        </span>
      )}
    </div>
  );
}

function Problems(): ReactNode {
  const problems = useSession(({ stage }) => stage.problems);
  if (problems.length === 0) return null;
  return (
    <>
      {problems.length > 1 && <p className="arena-problem-count">{t("problems.count", { count: problems.length })}</p>}
      <ul className="arena-problems" aria-label={t("arena.problems")}>
        {problems.map((problem) => (
          <li key={problem.message}>
            <button type="button" onClick={() => showInScene(problem.place)}>
              <TriangleAlert size={12} />
              {problem.code.startsWith("scene-") && problem.values.name
                ? problemCause(problem)
                : problemMessage(problem)}
            </button>
          </li>
        ))}
      </ul>
    </>
  );
}

/** A window up to this high cannot show the floor, a form and an answer together. */
const SHORT_WINDOW = 800;

function Panel(): ReactNode {
  const scene = useSession(({ stage }) => stage.cast?.scene);
  const isEditing = useSceneEditing((editing) => editing.isEditing);
  const isPutAway = useFold((fold) => fold.isFolded) && !isEditing;
  const yields = useQuestion(({ isTuning }) => isTuning) && !isEditing && window.innerHeight <= SHORT_WINDOW;
  const isFolded = isPutAway || yields;
  const toggle = (): void => {
    if (yields) setTuning(false);
    useFold.setState({ isFolded: !isFolded });
  };
  return (
    <section className="arena" aria-label={t("arena.title")}>
      <header className="pane-header">
        <IconButton
          small
          icon={isFolded ? ChevronRight : ChevronDown}
          label={t(isFolded ? "arena.show" : "arena.hide")}
          disabled={isEditing}
          onClick={toggle}
        />
        <h2>{t("arena.title")}</h2>
        {scene && (isEditing ? <Tools /> : <Subject />)}
        {scene && (
          <Button
            icon={isEditing ? Check : Pencil}
            look={isEditing ? "solid" : "plain"}
            onClick={() => setEditing(!isEditing)}
          >
            {t(isEditing ? "arena.done" : "arena.edit")}
          </Button>
        )}
      </header>
      {scene && !isFolded && (
        <>
          <ArenaCanvas scene={scene} />
          {!isEditing && <Choices />}
          <Help />
        </>
      )}
      {!isFolded && <Problems />}
    </section>
  );
}

/** Puts the arena above the inspector, if there is a scene. While that is being edited, its form takes the inspector's place. */
export function WithArena({ children }: { children: ReactNode }): ReactNode {
  const { cast, problems } = useSession(({ stage }) => stage);
  const canSimulate = useSession(({ can }) => can.simulate);
  useEffect(makeRoomForArena, []);
  const isEditing = useSceneEditing((editing) => editing.isEditing);
  return (
    <>
      <PanelBoundary>{canSimulate && (cast || problems.length > 0) && <Panel />}</PanelBoundary>
      <div className="pane arena-below">
        <PanelBoundary>{cast && isEditing ? <SceneForm cast={cast} /> : children}</PanelBoundary>
      </div>
    </>
  );
}

const SHARE_OF_WINDOW = 0.29;

/** The side panel is wider while the arena is in it. */
export function rightPanelWidth({ cast } = session.state.stage): number {
  return Math.max(defaultSize("right"), cast ? Math.round(window.innerWidth * SHARE_OF_WINDOW) : 0);
}

/** Resizes before the canvas fits a newly opened graph. A width that the user has chosen is left alone. */
function makeRoomForArena(): () => void {
  return useSession.subscribe(({ stage: now }, { stage: before }) => {
    if (now === before) return;
    const panel = panelRefs.right.current;
    const [from, to] = [rightPanelWidth(before), rightPanelWidth(now)];
    if (panel && from !== to && Math.abs(panel.getSize().inPixels - from) < 3) panel.resize(to);
  });
}
