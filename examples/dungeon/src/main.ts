import Phaser from "phaser";
import { load } from "statewood";
import { hostFor } from "./host.ts";
import { COLUMNS, ROWS, TILE } from "./level.ts";
import { View } from "./view.ts";
import { type Controls, type Graphs, STEP, World } from "./world.ts";

/** The guard's graph measures in pixels, and the boss's in paces. */
const PACE = 12;
/** After a stall the game carries on, rather than catching up. */
const LONGEST_FRAME = 0.1;
const ENDINGS = { won: "The boss is defeated. Press R to play again.", lost: "You have fallen. Press R to try again." };

type Keys = Record<"W" | "A" | "S" | "D" | "UP" | "LEFT" | "DOWN" | "RIGHT" | "SPACE", Phaser.Input.Keyboard.Key>;

class Dungeon extends Phaser.Scene {
  private world!: World;
  private view!: View;
  private keys!: Keys;
  private owed = 0;
  /** A tap can be over before the next step. */
  private hasTapped = false;
  private isPaused = false;

  preload(): void {
    this.load.json("guard", "dungeon-guard.json").json("boss", "boss.json");
  }

  create(): void {
    const { json } = this.cache;
    const inPaces = hostFor(() => this.world, PACE);
    const graphs: Graphs = {
      guard: load(json.get("guard"), { host: hostFor(() => this.world, 1) }),
      boss: load(json.get("boss"), { host: inPaces }),
      minion: load(json.get("boss"), { host: inPaces, variant: "minion" }),
    };
    this.world = new World(graphs);
    this.view = new View(this);

    const keyboard = this.input.keyboard!;
    this.keys = keyboard.addKeys("W,A,S,D,UP,LEFT,DOWN,RIGHT,SPACE") as Keys;
    keyboard.on("keydown-SPACE", () => {
      this.hasTapped = true;
    });
    keyboard.on("keydown-R", () => {
      this.world = new World(graphs);
    });
    this.game.canvas.addEventListener("pointerdown", ({ offsetX, offsetY }) => {
      const scale = (COLUMNS * TILE) / this.game.canvas.clientWidth;
      this.world.goal = { x: offsetX * scale, y: offsetY * scale };
    });

    // Vite leaves this block, and the module that it imports, out of a release build.
    if (import.meta.env.DEV) {
      void import("statewood/live").then(({ attach }) =>
        attach(
          { guards: () => this.world.guards, boss: () => this.world.boss.agent, minions: () => this.world.minions },
          {
            name: "Dungeon",
            port: Number(import.meta.env.VITE_EDITOR_PORT ?? 4170),
            control: true,
            onPause: (paused) => {
              this.isPaused = paused;
            },
          },
        ),
      );
    }
  }

  private controls(): Controls {
    const { W, A, S, D, UP, LEFT, DOWN, RIGHT, SPACE } = this.keys;
    const held = (...keys: Phaser.Input.Keyboard.Key[]): number => Number(keys.some((key) => key.isDown));
    const swings = SPACE.isDown || this.hasTapped;
    this.hasTapped = false;
    return { direction: { x: held(D, RIGHT) - held(A, LEFT), y: held(S, DOWN) - held(W, UP) }, swings };
  }

  override update(): void {
    this.owed = Math.min(this.owed + this.game.loop.rawDelta / 1000, LONGEST_FRAME);
    for (; this.owed >= STEP; this.owed -= STEP) if (!this.isPaused) this.world.step(this.controls());
    const { outcome } = this.world;
    this.view.draw(this.world, this.isPaused ? "Paused by the editor" : outcome ? ENDINGS[outcome] : "");
  }
}

new Phaser.Game({
  type: Phaser.CANVAS,
  parent: "game",
  width: COLUMNS * TILE,
  height: ROWS * TILE,
  pixelArt: true,
  banner: false,
  audio: { noAudio: true },
  scene: Dungeon,
});
