// The settings of whatever is picked in the scene.

import { Plus, Trash2, Undo2 } from "lucide-react";
import type { ReactNode } from "react";
import { patch, withEntry } from "../../../analysis/editing/records.ts";
import { variantNames } from "../../../analysis/editing/variants.ts";
import { declaredIn } from "../../../analysis/names/declared.ts";
import type { Cast } from "../../../arena/cast.ts";
import { type Character, namesIn, type Scene } from "../../../arena/scene.ts";
import type { Path } from "../../../compiler/graph/problem.ts";
import { isShared } from "../../../compiler/graph/uses.ts";
import { defaultValue, parseType } from "../../../compiler/graph/value-types.ts";
import { own } from "../../../compiler/graph/values.ts";
import { NumberInput } from "../../authoring/fields/NumberInput.tsx";
import { Select } from "../../authoring/fields/Select.tsx";
import { Switch } from "../../authoring/fields/Switch.tsx";
import { TextInput } from "../../authoring/fields/TextInput.tsx";
import { ValueInput } from "../../authoring/fields/ValueInput.tsx";
import { editFile, endGesture, useDocument } from "../../project/document/store.ts";
import { linkFrom, stemOf } from "../../project/folder/paths.ts";
import { useWorkspace } from "../../project/workspace.ts";
import { t } from "../../text/text.ts";
import { Button, IconButton } from "../../ui/Button.tsx";
import { pathOfGraph } from "../run/staging.ts";
import { change, ownerOf, pick, remove, thingAt, thingsIn, useSceneEditing } from "./editing.ts";

const NUMBERS = {
  scene: ["width", "height", "cell"],
  wall: ["x", "y", "width", "height"],
  waypoint: ["x", "y"],
  cue: ["x", "y", "fight", "wait"],
  player: ["x", "y", "facing", "health", "speed", "damage"],
  character: ["x", "y", "facing", "health", "size"],
  cover: ["x", "y", "protection"],
} as const;

const REQUIRED: readonly string[] = ["x", "y", "width", "height", "cell"];
const LENGTHS: readonly string[] = ["width", "height", "cell"];

/** A length of 0, on the way to 0.5, would take the thing out of the scene while it is being typed. */
function isUsable(key: string, value: number): boolean {
  return key === "protection" ? value >= 0 && value <= 1 : value >= 0.01 || !LENGTHS.includes(key);
}

function kindOf(path: Path): keyof typeof NUMBERS {
  if (path.includes("route")) return path[0] === "player" ? "cue" : "waypoint";
  if (path[0] === "cover") return "cover";
  return path[0] === "walls" ? "wall" : path[0] === "player" ? "player" : path.length > 0 ? "character" : "scene";
}

function nameOf(scene: Scene, path: Path): string {
  const kind = kindOf(path);
  const number = Number(path.at(-1)) + 1;
  if (kind === "character" || kind === "cover") return (thingAt(scene, path) as Character).id;
  if (kind === "wall") return t("arena.wallNumber", { number });
  if (kind === "scene" || kind === "player") return t(`arena.thing.${kind}`);
  return t("arena.waypointNumber", { name: nameOf(scene, ownerOf(path)!), number });
}

function Field({ name, children }: { name: string; children: ReactNode }): ReactNode {
  return (
    <div className="scene-field">
      <span className="truncate">{name}</span>
      {children}
    </div>
  );
}

function Toggle({ path, name, value }: { path: Path; name: "key" | "reserve"; value: unknown }): ReactNode {
  const onChange = (isOn: boolean): void => {
    change(path, { [name]: isOn || undefined });
    endGesture();
  };
  return (
    <Field name={t(`arena.key.${name}`)}>
      <Switch label={t(`arena.key.${name}`)} value={value === true} onChange={onChange} />
    </Field>
  );
}

function NameField({ scene, path }: { scene: Scene; path: Path }): ReactNode {
  const id = nameOf(scene, path);
  const taken = ["", ...namesIn(scene).filter((name) => name !== id)];
  return (
    <Field name={t("arena.key.id")}>
      <TextInput
        label={t("arena.key.id")}
        value={id}
        refuse={(text) => (taken.includes(text.trim()) ? t("arena.nameTaken") : undefined)}
        onEnd={(text) => {
          change(path, { id: text.trim() });
          endGesture();
        }}
      />
    </Field>
  );
}

function CharacterFields({ scene, path }: { scene: Scene; path: Path }): ReactNode {
  const character = thingAt(scene, path) as Character;
  const { dummy, variant, values } = character;
  const { files, path: home } = useWorkspace();
  const file = useDocument((state) => state.file);
  const graph = dummy
    ? undefined
    : character.graph === undefined
      ? file
      : files.get(pathOfGraph(character, home))?.graph;
  const set = (keys: Partial<Character>): void => {
    change(path, keys);
    endGesture();
  };
  const holdsDeclarations = (path: string): boolean => !!files.get(path)!.graph && isShared(files.get(path)!.graph!);
  const others = [...files.keys()]
    .filter((each) => each !== home && !holdsDeclarations(each))
    .map((each) => linkFrom(home, each));
  const graphs = [
    { value: undefined, label: t("arena.graph.this") },
    ...others.map((link) => ({ value: link as string | null | undefined, label: stemOf(link) })),
    { value: null, label: t("arena.graph.none") },
  ];
  const variants = (graph ? variantNames(graph) : []).map((name) => ({
    value: name as string | undefined,
    label: name,
  }));
  return (
    <>
      <Field name={t("arena.key.graph")}>
        <Select
          label={t("arena.key.graph")}
          value={dummy ? null : character.graph}
          choices={graphs}
          onChange={(link) => set({ graph: link ?? undefined, dummy: link === null || undefined, variant: undefined })}
        />
      </Field>
      {(variants.length > 0 || variant !== undefined) && (
        <Field name={t("arena.key.variant")}>
          <Select
            label={t("arena.key.variant")}
            value={variant}
            choices={[{ value: undefined, label: t("arena.noVariant") }, ...variants]}
            onChange={(name) => set({ variant: name })}
          />
        </Field>
      )}
      <Toggle path={path} name="reserve" value={character.reserve} />
      {graph && declaredIn(graph, "blackboard").length > 0 && <h3>{t("arena.key.values")}</h3>}
      {graph &&
        declaredIn(graph, "blackboard").map(({ name, declaration: { type, options, default: usual } }) => (
          <Field key={name} name={name}>
            <ValueInput
              type={parseType(type)}
              options={options}
              label={name}
              value={own(values, name) ?? usual ?? defaultValue(parseType(type))}
              onChange={(value) => change(path, { values: withEntry(values, name, value) })}
              onEnd={endGesture}
            />
          </Field>
        ))}
      {Object.keys(values ?? {}).map((name) => (
        <Button
          key={name}
          icon={Undo2}
          look="plain"
          onClick={() => set({ values: withEntry(values, name, undefined) })}
        >
          {t("arena.useDefault", { name })}
        </Button>
      ))}
    </>
  );
}

export function SceneForm({ cast: { scene, parts } }: { cast: Cast }): ReactNode {
  const picked = useSceneEditing((editing) => editing.picked);
  const path = thingAt(scene, picked) ? picked : [];
  const thing = (thingAt(scene, path) ?? scene) as unknown as Record<string, number | string | undefined>;
  const kind = kindOf(path);
  const hasOwnHealth = kind === "character" && parts.get(String(thing.id))?.health;
  const numbers = NUMBERS[kind].filter((key) => key !== "health" || !hasOwnHealth);
  const things = [[], ...thingsIn(scene)];
  return (
    <section className="scene-form" aria-label={t("arena.form")}>
      <header className="pane-header">
        <Select
          label={t("arena.picked")}
          value={path.join()}
          choices={things.map((each) => ({ value: each.join(), label: nameOf(scene, each) }))}
          onChange={(key) => pick(things.find((each) => each.join() === key)!)}
        />
        <IconButton
          icon={Trash2}
          label={t("arena.remove", { name: nameOf(scene, path) })}
          onClick={() => (kind === "scene" ? editFile((file) => patch(file, { scene: undefined })) : remove(path))}
        />
      </header>
      <div className="pane-scroll" key={path.join()}>
        <div className="scene-numbers">
          {numbers.map((key) => (
            <Field key={key} name={t(`arena.key.${key}`)}>
              <NumberInput
                label={t(`arena.key.${key}`)}
                value={thing[key] as number | undefined}
                placeholder={t("arena.usual")}
                onChange={(value) => isUsable(key, value) && change(path, { [key]: value })}
                onClear={REQUIRED.includes(key) ? undefined : () => change(path, { [key]: undefined })}
                onEnd={endGesture}
              />
            </Field>
          ))}
        </div>
        {(kind === "player" || kind === "character") && (
          <Field name={t("arena.key.team")}>
            <TextInput
              label={t("arena.key.team")}
              value={String(thing.team ?? "")}
              placeholder={kind === "player" ? "players" : "monsters"}
              onEnd={(team) => {
                change(path, { team: team.trim() || undefined });
                endGesture();
              }}
            />
          </Field>
        )}
        {kind === "cue" && <Toggle path={path} name="key" value={thing.key} />}
        {(kind === "character" || kind === "cover") && <NameField scene={scene} path={path} />}
        {kind === "character" && <CharacterFields scene={scene} path={path} />}
        {kind === "scene" && !scene.player && (
          <Button icon={Plus} onClick={() => change([], { player: { x: scene.cell, y: scene.cell } })}>
            {t("arena.addPlayer")}
          </Button>
        )}
      </div>
    </section>
  );
}
