// Draws the world: figures and effects in Phaser, and text in the page, where it stays sharp.
import type Phaser from "phaser";
import { paintTextures, TORCHES } from "./art.ts";
import type { Character } from "./character.ts";
import { ahead, COLUMNS, ROWS, reach, TILE } from "./level.ts";
import type { Effect, World } from "./world.ts";

const RAYS = 14;

interface Figure {
  image: Phaser.GameObjects.Image;
  label: HTMLElement | undefined;
}

function setText(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

export class View {
  private readonly scene: Phaser.Scene;
  private readonly under: Phaser.GameObjects.Graphics;
  private readonly over: Phaser.GameObjects.Graphics;
  private readonly figures = new Map<Character, Figure>();

  constructor(scene: Phaser.Scene) {
    paintTextures(scene.textures);
    scene.add.image(0, 0, "level").setOrigin(0);
    this.scene = scene;
    this.under = scene.add.graphics();
    this.over = scene.add.graphics().setDepth(1000);
  }

  draw(world: World, message: string): void {
    const { under, over, figures } = this;
    const cast = [world.player, ...world.enemies];
    under.clear();
    over.clear();
    for (const [character, { image, label }] of figures) {
      if (cast.includes(character)) continue;
      image.destroy();
      label?.remove();
      figures.delete(character);
    }
    for (const { x, y } of TORCHES) {
      const flicker = Math.sin(world.time * 13 + x) * 0.7;
      under.fillStyle(0xff8a2a).fillEllipse(x, y - 2, 5, 8 + flicker * 2);
      under.fillStyle(0xffe9a0).fillEllipse(x, y - 1, 2, 4 + flicker);
    }
    if (world.goal) under.lineStyle(1, 0x3fd0a0, 0.7).strokeEllipse(world.goal.x, world.goal.y, 10, 6);
    for (const character of cast) this.drawCharacter(character, character === world.boss && !world.isBossAwake);
    for (const { x, y } of world.bolts) {
      over.fillStyle(0xff7ad9, 0.35).fillCircle(x, y, 6);
      over.fillStyle(0xffffff).fillCircle(x, y, 2.5);
    }
    for (const effect of world.effects) this.drawEffect(effect);
    document.querySelector<HTMLMeterElement>("#health")!.value = Math.round(world.player.hp);
    setText(document.querySelector("#message")!, message);
  }

  private figureOf(character: Character): Figure {
    const known = this.figures.get(character);
    if (known) return known;
    const label = character.agent && document.querySelector("#labels")!.appendChild(document.createElement("li"));
    label?.setAttribute("aria-label", character.name);
    const figure = { image: this.scene.add.image(0, 0, character.kind).setOrigin(0.46, 0.7), label };
    this.figures.set(character, figure);
    return figure;
  }

  private drawSight(guard: Character): void {
    const { sightRange, sightAngle } = guard.agent!.blackboard;
    const { under } = this;
    const colour = guard.agent!.isActive("Patrol") ? 0xffe9a0 : 0xff5a4a;
    under.fillStyle(colour, 0.13).beginPath().moveTo(guard.x, guard.y);
    for (let ray = 0; ray <= RAYS; ray++) {
      const angle = guard.facing + ((ray / RAYS - 0.5) * sightAngle * Math.PI) / 180;
      const { x, y } = ahead(guard, angle, reach(guard, angle, sightRange));
      under.lineTo(x, y);
    }
    under.closePath().fillPath();
  }

  private drawCharacter(character: Character, isAsleep: boolean): void {
    const { x, y, hp, maxHp, clip, agent } = character;
    const { image, label } = this.figureOf(character);
    const { under, over } = this;
    const isAlive = hp > 0;
    const isLeft = Math.cos(character.facing) < -0.01;
    const windUp = clip ? 1 - clip.left / clip.seconds : 0;
    const top = y - image.height * 0.7 - 5;
    if (isAlive && character.kind === "guard") this.drawSight(character);
    under.fillStyle(0x000000, 0.35).fillEllipse(x, y + image.height * 0.3, image.width * 0.8, image.height * 0.25);
    if (clip && agent) under.lineStyle(1, 0xff5a4a, 0.9).strokeCircle(x, y, image.width * (1.3 - windUp * 0.7));
    image
      .setPosition(x, y - Math.abs(Math.sin(character.walked / 6)) * 2)
      .setDepth(y)
      .setFlipX(isLeft)
      .setRotation(isAlive ? (isLeft ? 0.35 : -0.35) * windUp : Math.PI / 2)
      .setAlpha(character.hurt > 0 || !isAlive ? 0.45 : 1);
    if (isAlive && hp < maxHp) {
      over.fillStyle(0x0b0a12).fillRect(x - 11, top, 22, 4);
      over.fillStyle(agent ? 0xff5a4a : 0x3fd0a0).fillRect(x - 10, top + 1, (20 * hp) / maxHp, 2);
    }
    if (!label) return;
    setText(label, isAsleep && isAlive ? "Asleep" : (agent!.leaves[0] ?? ""));
    label.style.left = `${(100 * x) / (COLUMNS * TILE)}%`;
    label.style.top = `${(100 * (top - 1)) / (ROWS * TILE)}%`;
  }

  private drawEffect(effect: Effect): void {
    const { kind, x, y, angle, size, age } = effect;
    const { over } = this;
    if (kind === "blast") over.fillStyle(0xff7ad9, 0.5 * (1 - age)).fillCircle(x, y, size * (0.6 + 0.4 * age));
    else if (kind === "slash") {
      over.lineStyle(3, 0xffffff, 1 - age).beginPath();
      over.arc(x, y, size * 0.8, angle - 1 + age, angle + 0.2 + age).strokePath();
    } else {
      for (const spread of [-0.9, -0.4, 0, 0.4, 0.9]) {
        const spark = ahead(effect, angle + spread, 4 + size * age);
        over.fillStyle(0xffe9a0, 1 - age).fillRect(spark.x, spark.y, 2, 2);
      }
    }
  }
}
