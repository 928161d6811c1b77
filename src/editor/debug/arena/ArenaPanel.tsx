import "./arena.css";
import { Bot, BrickWall, Heart, MapPin, MousePointer2, Pencil, Shield, TriangleAlert, UserPlus } from "lucide-react";
import type { ReactNode } from "react";
import { Select } from "../../authoring/fields/Select.tsx";
import { problemCause, problemMessage } from "../../text/problems.ts";
import { t } from "../../text/text.ts";
import { Button, IconButton } from "../../ui/Button.tsx";
import { session, useSession } from "../run/current.ts";
import { ArenaCanvas, useShown } from "./ArenaCanvas.tsx";
import { Choices } from "./Choices.tsx";
import { setEditing, showInScene, type Tool, useSceneEditing } from "./editing.ts";
import { debugCharacter, steer, useSubject } from "./run.ts";
import { SceneForm } from "./SceneForm.tsx";

const TOOLS = { select: MousePointer2, wall: BrickWall, waypoint: MapPin, character: UserPlus, cover: Shield };

function Tools(): ReactNode {
  const chosen = useSceneEditing((editing) => editing.tool);
  return (Object.keys(TOOLS) as Tool[]).map((tool) => (
    <IconButton
      key={tool}
      small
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

export function ArenaTools(): ReactNode {
  const hasScene = useSession(({ stage }) => stage.cast !== undefined);
  const isEditing = useSceneEditing((editing) => editing.isEditing);
  if (!hasScene) return null;
  return (
    <div className="arena-tools">
      {isEditing ? <Tools /> : <Subject />}
      {isEditing ? (
        <Button look="solid" onClick={() => setEditing(false)}>
          {t("arena.done")}
        </Button>
      ) : (
        <IconButton small icon={Pencil} label={t("arena.edit")} onClick={() => setEditing(true)} />
      )}
    </div>
  );
}

export function ArenaPanel(): ReactNode {
  const scene = useSession(({ stage }) => stage.cast?.scene);
  const isEditing = useSceneEditing((editing) => editing.isEditing);
  return (
    <section className="pane arena" aria-label={t("arena.title")}>
      {scene && (
        <>
          <ArenaCanvas scene={scene} />
          {!isEditing && <Choices />}
          <Help />
        </>
      )}
      <Problems />
    </section>
  );
}

export function ScenePanel(): ReactNode {
  const cast = useSession(({ stage }) => stage.cast);
  return cast && <SceneForm cast={cast} />;
}
