// How the arena's functions read as sentences, and what their parameters usually are. A graph that declares one copies
// these, so they are data for files rather than interface text.
import type { NamedParameter, Presentation } from "../compiler/graph/types.ts";
import type { ArenaFunctionName } from "./host.ts";

/** Files have these in English, and the editor knows them in each language. */
const CATEGORIES = {
  senses: "Senses",
  people: "Characters",
  body: "Its own body",
  movement: "Movement",
  combat: "Combat",
  signals: "Animation and sound",
};

type Entry = readonly [category: keyof typeof CATEGORIES, english: string, chinese: string];

const SENTENCES: Record<ArenaFunctionName, Entry> = {
  player: ["people", "the player", "玩家"],
  canSee: ["senses", "can see {who} within {range} and {angle}", "能看见{who}，视距{range}，视角{angle}"],
  spotEnemy: ["senses", "the enemy seen within {range} and {angle}", "视距{range}、视角{angle}内看见的敌人"],
  enemies: ["people", "the enemies within {range}", "{range}内的敌人"],
  allies: ["people", "the allies within {range}", "{range}内的队友"],
  coverPoints: ["senses", "the cover within {range}", "{range}内的掩体"],
  lineOfSight: ["senses", "the line from {from} to {to} is clear", "{from}与{to}之间没有墙"],
  distanceTo: ["senses", "the distance to {who}", "到{who}的距离"],
  position: ["body", "its own position", "自己的位置"],
  positionOf: ["people", "the position of {who}", "{who}的位置"],
  healthOf: ["people", "the health of {who}", "{who}的生命值"],
  isAlive: ["people", "{who} is alive", "{who}还活着"],
  isPlaying: ["people", "{who} is playing {clip}", "{who}正在播放{clip}"],
  waypoints: ["body", "its waypoints", "自己的路径点"],
  height: ["body", "its height", "自己的高度"],
  verticalSpeed: ["body", "its upward speed", "自己的上升速度"],
  keyHeld: ["senses", "Shift is held", "按住了 Shift"],
  patrol: ["movement", "Patrol at {speed}", "巡逻，速度{speed}"],
  moveTo: ["movement", "Move to {point} at {speed}", "移动到{point}，速度{speed}"],
  chase: ["movement", "Chase {who} at {speed} until within {within}", "追击{who}，速度{speed}，直到相距{within}"],
  flee: ["movement", "Flee from {who} at {speed} until {until} away", "逃离{who}，速度{speed}，直到相距{until}"],
  stepTowards: ["movement", "Step towards {point} at {speed}", "走向{point}，速度{speed}"],
  face: ["movement", "Face {point}", "转向{point}"],
  lockMovement: ["movement", "Lock movement: {locked}", "锁定移动：{locked}"],
  jump: ["movement", "Jump at {speed}", "起跳，速度{speed}"],
  limitFall: ["movement", "Limit falling to {speed}", "限制下落速度为{speed}"],
  play: ["signals", "Play {clip} for {seconds}", "播放{clip}，时长{seconds}"],
  strike: ["combat", "Strike {who} for {damage} within {reach}", "攻击{who}，伤害{damage}，范围{reach}"],
  shoot: ["combat", "Shoot at {who} for {damage} at {speed}", "射击{who}，伤害{damage}，弹速{speed}"],
  heal: ["combat", "Heal {who} by {amount} within {reach}", "治疗{who}，恢复{amount}，范围{reach}"],
  blast: ["combat", "Blast enemies for {damage} within {radius}", "引爆，伤害{damage}，半径{radius}"],
  block: ["combat", "Hold up the shield: {blocking}", "举盾：{blocking}"],
  makeNoise: ["signals", "Make a noise heard within {radius}", "发出声响，半径{radius}"],
  callForHelp: ["signals", "Call for help within {radius}", "呼救，半径{radius}"],
  summon: ["combat", "Summon {name}", "召唤{name}"],
  revive: ["combat", "Return to full health", "回满生命值"],
};

export function presentationOf(name: ArenaFunctionName): Presentation {
  const [category, en, chinese] = SENTENCES[name];
  return { category: CATEGORIES[category], says: { en, "zh-CN": chinese } };
}

const metres = (usual: number, max: number): Usual => ({ default: usual, min: 0, max, unit: "m" });

type Usual = Pick<NamedParameter, "min" | "max" | "unit"> & { default: number };

/** By the parameter's name. The defaults do something in the starter scene, where a speed or a range of 0 would not. */
export const USUAL_ARGUMENTS: Record<string, Usual> = {
  speed: { default: 3, min: 0, max: 20, unit: "m/s" },
  range: metres(6, 30),
  angle: { default: 90, min: 0, max: 360, unit: "°" },
  radius: metres(8, 30),
  within: metres(1, 10),
  until: metres(8, 30),
  reach: metres(2, 10),
  damage: { default: 10, min: 0, max: 100 },
  amount: { default: 10, min: 0, max: 100 },
  seconds: { default: 1, min: 0, max: 5, unit: "s" },
};
