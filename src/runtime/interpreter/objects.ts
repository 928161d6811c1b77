// Reads `self` and the fields of the game's objects.
import { defaultValue } from "../../compiler/graph/value-types.ts";
import { type ObjectField, OWNER_NAME, type OwnerQuestion } from "../../compiler/language/code.ts";
import { WATCHED } from "../../compiler/plan/mode.ts";
import { NO_ANSWER } from "../game.ts";
import { fitAnswer } from "./answers.ts";
import type { ExecutionContext } from "./execution-context.ts";
import { askGame } from "./game-calls.ts";
import { noteAnswer } from "./last-answers.ts";
import { fieldIn } from "./live-game.ts";

/** Nothing records the answer and nothing stands in for the game, so a read can skip the steps that those need. */
function isDirect(exec: ExecutionContext): boolean {
  return (exec.mode & WATCHED) === 0 && !exec.program.previews;
}

export function readOwner(exec: ExecutionContext, question: OwnerQuestion): unknown {
  if (isDirect(exec)) return exec.agent.owner ?? null;
  const owner = askGame(exec, question, []);
  return noteAnswer(exec, question.name, [], owner === NO_ANSWER ? OWNER_NAME : owner);
}

/** The object is not null. */
export function readField(exec: ExecutionContext, field: ObjectField, object: unknown): unknown {
  if (isDirect(exec)) return fitAnswer(field, fieldIn(exec.program, field, object));
  const args = [object];
  const answer = askGame(exec, field, args);
  const value = answer === NO_ANSWER ? (field.previews.get(object as string) ?? defaultValue(field.returns)) : answer;
  return noteAnswer(exec, field.name, args, value);
}
