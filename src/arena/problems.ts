import { type Path, type Problem, type ProblemValues, wordProblem } from "../compiler/graph/problem.ts";

export const SCENE_MESSAGES = {
  "scene-version": "this scene has version {found:phrase}, and this editor reads version {limit}. Update statewood.",
  "scene-too-many": "a scene has at most {limit} of these, so the rest are left out.",
  "scene-same-name": 'two things in the scene are called "{name}", so this one is left out. Rename it.',
  "scene-missing-graph": '"{name}" stands still, because there is no graph at "{path}". Choose another graph for it.',
  "scene-missing-variant":
    '"{name}" stands still, because its graph has no variant "{variant}". Choose another, or none.',
  "scene-broken-graph": '"{name}" stands still, because its graph or variant has errors. Open the graph to see them.',
  "scene-bad-value":
    '"{name}" is given a value for "{variable}" that its graph does not take. Change the value, or remove it.',
  "scene-in-wall": '"{name}" is inside a wall or outside the floor, so it starts at the nearest free place. Move it.',
  "scene-unreachable": '"{name}" has no way to waypoint {number}. Move the waypoint, or open a way to it.',
  "scene-squad-differs":
    '"{name}" is left out of its team\'s squad, where "{variable}" has the type {expected}. Declare it that way, or rename it.',
  "scene-cover-in-wall": '"{name}" is inside a wall or outside the floor, so nobody can stand there. Move it.',
  "scene-field-differs":
    '"{name}" is not read from the arena, because the arena\'s has the type {expected}. Declare it that way.',
  "scene-host-differs": '"{name}" runs on its preview, because the arena\'s is {expected}. Declare it that way.',
} as const;

export type SceneProblemCode = keyof typeof SCENE_MESSAGES;

/** Always a warning, since no game reads the scene. */
export function sceneProblem(code: SceneProblemCode, path: Path, values: ProblemValues): Problem {
  const place = { path };
  return { severity: "warning", code, place, values, message: wordProblem(SCENE_MESSAGES, code, place, values) };
}
