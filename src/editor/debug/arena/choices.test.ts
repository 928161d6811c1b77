import { expect, test } from "vitest";
import { play } from "../../../arena/testing/play.ts";
import { claimMarks, scoreMarks } from "./choices.ts";

const { arena, until, run } = play("ambush");
const ranking = (name: string, time: number, ...items: unknown[]) => ({
  at: { time },
  ranking: { name, candidates: items.map((item, rank) => ({ item, rank })) },
});
const rankings = [
  ranking("target", 10, "Mule", "Gone", "Player"),
  ranking("spot", 9, [3, 4, 0], "Mule", [5, 6, 0], [3, 4, 0]),
  ranking("cover", 2, "Cart", "Bush"),
];
const marked = (time: number, question?) =>
  scoreMarks(arena.world, rankings, time, question).map(
    ({ query, candidate, isAsked }) => `${query} ${candidate.item}${isAsked ? "?" : ""}`,
  );

test("each place has one score, winners come first, and an old ranking keeps only its winner", () => {
  expect(marked(10)).toEqual(["target Mule", "spot 3,4,0", "cover Cart", "target Player", "spot 5,6,0"]);
  expect(marked(60)).toEqual(["target Mule", "spot 3,4,0", "cover Cart", "target Player"]);
});

test("a query that Why is asked about is drawn alone and whole, however old", () => {
  expect(marked(60, { query: "cover", candidate: { item: "Bush" } })).toEqual(["cover Cart", "cover Bush?"]);
  expect(marked(60, { query: "unread" })).toEqual(marked(60));
});

test("a claim is marked with its holder, and with the place of its key", () => {
  until(() => arena.actors.get("Brute")!.agent.isActive("Attack"));
  run();
  expect(claimMarks(arena).map(({ name, holder, place }) => [name, holder.id, place?.id])).toEqual([
    ["cover", "Ash", "Boulder"],
    ["cover", "Yew", "Cart"],
    ["attack", "Brute", undefined],
    ["attack", "Thug", undefined],
  ]);
});
