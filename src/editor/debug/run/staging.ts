// Which scene the run takes place in, and which of its characters is the one being debugged.
import { hasVariants } from "../../../analysis/editing/variants.ts";
import { Arena } from "../../../arena/arena.ts";
import { type Cast, type CastOptions, castScene } from "../../../arena/cast.ts";
import { checkPlaces } from "../../../arena/check.ts";
import { arenaAtEnd, RecordedArena, subjectOf } from "../../../arena/recording.ts";
import { type Character, present, readScene, type Scene } from "../../../arena/scene.ts";
import { resolveLink } from "../../../compiler/graph/paths.ts";
import type { Problem } from "../../../compiler/graph/problem.ts";
import type { Graph, VariantChoice } from "../../../compiler/graph/types.ts";
import type { AgentError } from "../../../runtime/error.ts";
import type { Recording } from "../../../runtime/recording/recording.ts";
import type { TraceListener } from "../../../runtime/trace.ts";
import { withLinked } from "../../project/folder/links.ts";
import { problemMessage } from "../../text/problems.ts";
import type { GoodFile } from "./loader.ts";
import type { RunSession } from "./session.ts";
import { HISTORY } from "./state.ts";

/** What a cast was made from, as plain data, with which a worker can make the same one. */
export interface CastRecipe {
  scene: Scene;
  holder: Graph;
  picked: SceneState["picked"];
  /** The other files that its characters run, by their paths from the holder. */
  graphs: Map<string, Graph | undefined>;
}

export interface SceneState {
  cast: Cast | undefined;
  recipe?: CastRecipe;
  problems: readonly Problem[];
  /** The file that holds the scene. It is not the open one while a character with another graph is being debugged. */
  home: string;
  /** The scene as the file has it. */
  written?: unknown;
  /** The character that the user last asked to debug, and the file that it runs. */
  wanted?: { who: string; path: string };
  /** The variants that the user has picked. The displayed one is that of the character being debugged. */
  picked?: Pick<CastOptions, "variant" | "trial">;
}

export function pathOfGraph({ graph }: Character, home: string): string {
  return graph === undefined ? home : resolveLink(home, graph);
}

export class Staging {
  readonly #session: RunSession;

  constructor(session: RunSession) {
    this.#session = session;
  }

  update(changes: Partial<SceneState>): void {
    this.#session.update({ stage: { ...this.#session.state.stage, ...changes } });
  }

  clear(): void {
    this.update({ cast: undefined, problems: [] });
    this.#session.host.showProblems("scene", []);
  }

  #findScene(): Pick<SceneState, "home" | "wanted" | "written"> {
    const { files, path, scene } = this.#session.host.openFile();
    const before = this.#session.state.stage;
    const wanted = before.wanted?.path === path ? before.wanted : undefined;
    const holder = wanted && before.home !== path ? files.get(before.home)?.graph : undefined;
    if (holder) return { home: before.home, wanted, written: holder.scene };
    return { home: path, wanted, written: scene };
  }

  /**
   * A variant that the user picks goes to the character being debugged and, in the scene's own file, to all that name
   * none. Opening a file forgets it, unless that is done to debug another character of the same scene.
   */
  castVariant(variant: VariantChoice | undefined, isPicked: boolean): void {
    const { cast, picked } = this.#session.state.stage;
    const { home, wanted } = this.#findScene();
    if (isPicked) {
      const who = cast && this.firstSubject(cast);
      const isHome = home === this.#session.host.openFile().path;
      const trial = who === undefined ? undefined : { who, variant };
      this.update({ picked: { variant: isHome ? variant : picked?.variant, trial } });
    } else if (!wanted) this.update({ picked: undefined });
  }

  hasChanged(): boolean {
    return this.#findScene().written !== this.#session.state.stage.written;
  }

  /** Loads the scene's characters, with the last version of the open file that had no errors. */
  recast({ edition }: GoodFile): Cast | undefined {
    const { files, path } = this.#session.host.openFile();
    const { home, wanted, written } = this.#findScene();
    const graphAt = (place: string): Graph | undefined =>
      place === path ? edition.graph : files.get(place)?.graph && withLinked(files, place);
    const holder = graphAt(home)!;
    const { scene, problems } = readScene(written);
    const before = this.#session.state.stage;
    // An edit of the scene may give the character a variant, which then counts.
    const picked = written === before.written ? before.picked : { variant: before.picked?.variant };
    // The variant may have been deleted while a character that runs another was displayed.
    const isGone = !hasVariants(holder, picked?.variant);
    const recipe: CastRecipe | undefined = scene && { scene, holder, picked: isGone ? {} : picked, graphs: new Map() };
    const noteGraph = (link: string): Graph | undefined =>
      recipe!.graphs.set(link, graphAt(resolveLink(home, link))).get(link);
    const cast = recipe && castScene(recipe.scene, holder, { ...recipe.picked, graphAt: noteGraph });
    if (cast) problems.push(...cast.problems, ...checkPlaces(cast.scene));
    this.update({ cast, recipe, problems, home, wanted, written, picked });
    this.#session.host.showProblems("scene", home === path ? problems : []);
    return cast;
  }

  /** Of the characters that are there from the start and run the open file, the one asked for, or else the first. */
  firstSubject({ scene, parts }: Cast): string | undefined {
    const { home, wanted } = this.#session.state.stage;
    const { path } = this.#session.host.openFile();
    const ids = present(scene.characters)
      .filter((each) => parts.has(each.id) && !each.reserve && pathOfGraph(each, home) === path)
      .map(({ id }) => id);
    return ids.find((id) => id === wanted?.who) ?? ids[0];
  }

  #onError({ problem, node }: AgentError, who: string, subject: string): void {
    const message = problemMessage(problem);
    this.#session.pauseOn(who === subject ? { message, node } : { message: `${who} › ${message}` });
  }

  /** A run of the open file in its scene, if it has one with a character that runs it. */
  start(file: GoodFile, listener: TraceListener): RecordedArena | undefined {
    const cast = this.recast(file);
    const who = cast && this.firstSubject(cast);
    if (!cast || who === undefined) return undefined;
    const arena = new Arena(cast, { trace: { who, listener }, onError: (error, id) => this.#onError(error, id, who) });
    return new RecordedArena(arena, who, HISTORY);
  }

  /** Carries on from the end of a recording, if that has a world, with the graphs as they now are. */
  resume(after: Recording, file: GoodFile, listener: TraceListener): RecordedArena | undefined {
    const who = subjectOf(after);
    if (who === undefined) return undefined;
    const arena = arenaAtEnd(after, (error, id) => this.#onError(error, id, who));
    if (!arena?.actors.has(who)) return undefined;
    const cast = this.#session.loader.isCurrent(after.pieces.at(-1)!.edition) ? undefined : this.recast(file);
    if (cast) arena.swap(cast);
    const staged = new RecordedArena(arena, who, { ...HISTORY, after });
    staged.agent.trace(listener);
    return staged;
  }
}
