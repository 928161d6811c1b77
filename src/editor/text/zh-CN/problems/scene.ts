import type { SceneProblemCode } from "../../../../arena/problems.ts";

export const SCENE_CAUSES: Record<SceneProblemCode, string> = {
  "scene-version": "此场地的版本是 {found:phrase}，而当前编辑器只能读取版本 {limit}。请升级 statewood。",
  "scene-too-many": "一个场地中此类对象最多 {limit} 个，其余的已被忽略。",
  "scene-same-name": "场地中有两个对象都叫“{name}”，这一个已被忽略。请为它改名。",
  "scene-missing-graph": "找不到图“{path}”，所以“{name}”站着不动。请为它另选一张图。",
  "scene-missing-variant": "“{name}”的图中没有变体“{variant}”，所以它站着不动。请另选一个变体，或不使用变体。",
  "scene-broken-graph": "“{name}”的图或变体有错误，所以它站着不动。请打开那张图查看。",
  "scene-bad-value": "为“{name}”设置的“{variable}”的值不被它的图接受。请修改或删除这个值。",
  "scene-in-wall": "“{name}”位于墙内或地面之外，所以从最近的空地出发。请移动它。",
  "scene-unreachable": "“{name}”无法到达路径点 {number}。请移动该路径点，或为它留出通路。",
  "scene-squad-differs":
    "“{name}”没有加入本队的小队，因为小队中“{variable}”的类型是 {expected}。请按此声明，或为它改名。",
  "scene-cover-in-wall": "“{name}”位于墙内或地面之外，没有人能站到那里。请移动它。",
  "scene-field-differs": "“{name}”不会从演练场读取，因为演练场中它的类型是 {expected}。请按此声明。",
  "scene-host-differs": "“{name}”正在使用模拟实现，因为演练场提供的是 {expected}。请按此声明。",
};
