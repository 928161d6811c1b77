import { describe, expect, test } from "vitest";
import { importWith } from "../convert/run.ts";
import { codes, type Game, play } from "../trees/testing/play.ts";
import { importBtcpp } from "./import.ts";

/** `A` to `C` are actions, `P` and `Q` conditions, and `Say` an action with a port. */
function imported(body: string, version = 4) {
  const tree = body.replace(/<([ABC]|Say)\b/g, '<Action ID="$1"').replace(/<([PQ])\b/g, '<Condition ID="$1"');
  return importWith(importBtcpp, `<root BTCPP_format="${version}"><BehaviorTree>${tree}</BehaviorTree></root>`);
}

type Case = [tree: string, game: Game["answers"], ticks: string, warnings?: string[], set?: Game["set"]];

/** These say nothing of the node that a case is about, and have cases of their own. */
const USUAL = ["bt-inputs", "bt-one-pass", "bt-halt-order"];

function check(cases: Case[]) {
  test.each(cases)("%s with %j", (tree, answers, ticks, warnings = [], set = {}) => {
    const result = imported(tree);
    expect(play(result, { answers, set })).toBe(ticks);
    expect(codes(result).filter((code) => !USUAL.includes(code))).toEqual(warnings);
  });
}

const ABC = "<A/><B/><C/>";

describe("controls", () => {
  check([
    [`<Sequence>${ABC}</Sequence>`, { B: "RF" }, "A B|B failure"],
    [`<Fallback>${ABC}</Fallback>`, { A: "F", B: "RS" }, "A B|B success"],
    ["<ReactiveSequence><P/><A/></ReactiveSequence>", { P: "SSF", A: "R" }, "P A|P A|P ~A failure"],
    ["<ReactiveFallback><P/><A/></ReactiveFallback>", { P: "FS", A: "R" }, "P A|P ~A success"],
    ["<ReactiveSequence><A/><B/></ReactiveSequence>", { B: "RS" }, "A B|A B success"],
    ["<ReactiveSequence><A/><B/></ReactiveSequence>", { A: "SRSF", B: "R" }, "A B|A ~B|A B|A ~B failure"],
    ['<ReactiveSequence><A/><P/><Sleep msec="200"/></ReactiveSequence>', {}, "A P|A P|A P success"],
    ['<ReactiveFallback><A/><Sleep msec="200"/></ReactiveFallback>', { A: "F" }, "A|A|A success"],
    ["<ReactiveFallback><Sequence><P/><A/></Sequence><B/></ReactiveFallback>", {}, "P A success", ["tree-restarts"]],
    [
      "<ReactiveSequence><P/><SequenceWithMemory><A/><B/></SequenceWithMemory></ReactiveSequence>",
      {},
      "P A B success",
      ["bt-async"],
    ],
    ["<AsyncSequence><A/><B/></AsyncSequence>", {}, "A B success", ["bt-async"]],
    [`<Parallel>${ABC}</Parallel>`, { A: "RRS", C: "RS" }, "A B C|A C|A success"],
    [`<Parallel success_count="2">${ABC}</Parallel>`, { A: "R", B: "F" }, "A B ~A failure"],
    [`<Parallel success_count="-2">${ABC}</Parallel>`, { A: "R", C: "RS" }, "A B C|A C ~A success"],
    [
      `<Parallel success_count="1" failure_count="2">${ABC}</Parallel>`,
      { A: "F", B: "R", C: "RF" },
      "A B C|B C ~B failure",
    ],
    [`<Parallel success_threshold="1" failure_threshold="-1">${ABC}</Parallel>`, { A: "F", B: "F" }, "A B C success"],
    [`<Parallel threshold="2">${ABC}</Parallel>`, { A: "F" }, "A B C success"],
    [
      `<Parallel success_count="{n}" failure_count="3">${ABC}</Parallel>`,
      { A: "F", B: "F" },
      "A B failure",
      [],
      { 1: { n: -2 } },
    ],
    [`<Parallel success_count="7">${ABC}</Parallel>`, {}, "A B C success", ["tree-bad-setting"]],
    [`<ParallelAll>${ABC}</ParallelAll>`, { A: "F", C: "RS" }, "A B C|C failure"],
    [`<ParallelAll max_failures="2">${ABC}</ParallelAll>`, { A: "F" }, "A B C success"],
    ["<IfThenElse><P/><A/><B/></IfThenElse>", { P: "SF", A: "RF" }, "P A|A failure"],
    ["<IfThenElse><P/><A/><B/></IfThenElse>", { P: "FS", B: "RS" }, "P B|B success"],
    ["<IfThenElse><P/><A/></IfThenElse>", { P: "F" }, "P failure"],
    ["<WhileDoElse><P/><A/><B/></WhileDoElse>", { P: "SFFS", A: "RF", B: "R" }, "P A|P ~A B|P B|P ~B A failure"],
    ["<WhileDoElse><P/><A/></WhileDoElse>", { P: "SF", A: "R" }, "P A|P ~A failure"],
    [
      `<Switch2 variable="{mood}" case_1="calm" case_2="7">${ABC}</Switch2>`,
      { A: "RF", B: "R", C: "R" },
      "C|~C A|~A B|~B A failure",
      [],
      { 2: { mood: "calm" }, 3: { mood: "7" }, 4: { mood: "calm" } },
    ],
    [`<TryCatch>${ABC}</TryCatch>`, { A: "F" }, "A C failure"],
    [`<TryCatch>${ABC}</TryCatch>`, {}, "A B success"],
  ]);

  test.each([3, 4])("a sequence with memory resumes at the child that failed, in version %i", (version) => {
    const tree = `<KeepRunningUntilFailure><ForceSuccess><SequenceStar>${ABC}</SequenceStar></ForceSuccess></KeepRunningUntilFailure>`;
    expect(play(imported(tree, version), { answers: { B: "FFS", C: "FS" }, ticks: 5 })).toBe("A B|B|B C|C|A B C");
  });

  test.each([
    [3, "P A B|P ~B|P A B"],
    [4, "P A B|P ~B|P B"],
  ])("a halt makes it forget only in version 3: %i", (version, ticks) => {
    const halting = "<ReactiveFallback><P/><SequenceStar><A/><B/></SequenceStar></ReactiveFallback>";
    const tree = imported(`<KeepRunningUntilFailure>${halting}</KeepRunningUntilFailure>`, version);
    expect(play(tree, { answers: { P: "FSF", B: "R" }, ticks: 3 })).toBe(ticks);
  });
});

describe("decorators", () => {
  const LOOP = ["tree-loop"];
  const twice = (tree: string) => `<Repeat num_cycles="2"><Sequence>${tree}</Sequence></Repeat>`;
  check([
    ["<Inverter><A/></Inverter>", { A: "RS" }, "A|A failure"],
    ["<ForceSuccess><AlwaysFailure/></ForceSuccess>", {}, "success"],
    ["<ForceFailure><AlwaysSuccess/></ForceFailure>", {}, "failure"],
    ['<Repeat num_cycles="3"><A/></Repeat>', {}, "A|A|A success", LOOP],
    ['<Repeat num_cycles="-1"><A/></Repeat>', { A: "SSSF" }, "A|A|A|A failure", LOOP],
    ['<Repeat num_cycles="0"><A/></Repeat>', {}, "success"],
    ['<Repeat num_cycles="{n}"><A/></Repeat>', {}, "success", LOOP],
    ['<Repeat num_cycles="{n}"><A/></Repeat>', { A: "SSF" }, "A|A|A failure", LOOP, { 1: { n: -1 } }],
    ['<RetryUntilSuccessful num_attempts="2"><A/></RetryUntilSuccessful>', { A: "F" }, "A|A failure", LOOP],
    ['<RetryUntilSuccesful num_attempts="5"><A/></RetryUntilSuccesful>', { A: "FS" }, "A|A success", LOOP],
    ['<RetryUntilSuccessful num_attempts="0"><A/></RetryUntilSuccessful>', {}, "failure"],
    ["<KeepRunningUntilFailure><A/></KeepRunningUntilFailure>", { A: "SRF" }, "A|A|A failure"],
    [
      '<KeepRunningUntilFailure><A _skipIf="!go"/></KeepRunningUntilFailure>',
      { A: "F" },
      "|A failure",
      [],
      { 2: { go: true } },
    ],
    ['<Repeat num_cycles="{n}"><A _post="n -= 1"/></Repeat>', {}, "A|A success", LOOP, { 1: { n: 4 } }],
    [
      '<RetryUntilSuccessful num_attempts="{n}"><A _onFailure="n = 1"/></RetryUntilSuccessful>',
      { A: "F" },
      "A failure",
      LOOP,
      { 1: { n: 3 } },
    ],
    ['<Timeout msec="200"><A/></Timeout>', { A: "R" }, "A|A|~A failure"],
    ['<Timeout msec="0"><A/></Timeout>', { A: "RRS" }, "A|A|A success"],
    ['<Timeout msec="{limit}"><A/></Timeout>', { A: "RS" }, "A|A success"],
    ['<Timeout msec="{limit}"><A/></Timeout>', { A: "R" }, "A|~A failure", [], { 1: { limit: 100 } }],
    ['<Delay delay_msec="200"><A/></Delay>', {}, "||A success"],
    ['<Sleep msec="100"/>', {}, "|success"],
    [twice("<RunOnce><A/></RunOnce><B/>"), {}, "A B|B success", LOOP],
    [twice('<Inverter><RunOnce then_skip="false"><A/></RunOnce></Inverter><B/>'), { A: "F" }, "A B|B success", LOOP],
    [
      '<Precondition if="ok"><A/></Precondition>',
      { A: "RS" },
      "A|A success",
      [],
      { 1: { ok: true }, 2: { ok: false } },
    ],
    ['<Precondition if="ok"><A/></Precondition>', {}, "failure"],
    ['<Precondition if="ok" else="SUCCESS"><A/></Precondition>', {}, "success"],
    ['<Precondition if="ok" else="RUNNING"><A/></Precondition>', {}, "|A success", [], { 2: { ok: true } }],
    [
      '<BlackboardCheckInt value_A="{n}" value_B="0"><A/></BlackboardCheckInt>',
      { A: "R" },
      "A|~A failure",
      [],
      { 2: { n: 1 } },
    ],
    [
      '<BlackboardCheckString value_A="{s}" value_B="1" return_on_mismatch="RUNNING"><A/></BlackboardCheckString>',
      { A: "RRS" },
      "|A|A|~A|A success",
      [],
      { 2: { s: "1" }, 4: { s: "x" }, 5: { s: "1" } },
    ],
    ['<LoopInt queue="4;5" value="{n}"><Say it="{n}"/></LoopInt>', {}, "Say(4)|Say(5)|success"],
    ['<LoopString queue="x;y" value="{n}"><Say it="{n}"/></LoopString>', { Say: "SF" }, "Say(x)|Say(y) failure"],
    [
      '<LoopDouble queue="{all}" value="{n}" if_empty="FAILURE"><A/></LoopDouble>',
      {},
      "A|failure",
      ["bt-queue"],
      { 1: { all: [1] } },
    ],
  ]);
});

describe("pre- and postconditions", () => {
  const scripts = `_onSuccess="s := 'won'" _onFailure="s := 'lost'" _post="s += '!'"`;
  const thenSay = (tree: string) => `<Sequence><ForceSuccess>${tree}</ForceSuccess><Say it="{s}"/></Sequence>`;
  check([
    ['<Sequence><A _skipIf="true"/><B/></Sequence>', {}, "B success"],
    ['<Fallback><A _skipIf="true"/><B/></Fallback>', {}, "B success"],
    ['<Fallback><Inverter><A _skipIf="true"/></Inverter><B/></Fallback>', { B: "F" }, "B failure"],
    ['<Fallback><Sequence><A _skipIf="true"/></Sequence><B/></Fallback>', {}, "success", ["bt-skipped"]],
    ['<Parallel><A _skipIf="true"/><B/></Parallel>', {}, "B success", ["bt-skipped"]],
    ['<Sequence><A _skipIf="x"/><B/></Sequence>', { A: "RS" }, "A|A B success", [], { 2: { x: true } }],
    ['<Sequence><A _while="!x"/><B/></Sequence>', { A: "R" }, "A|~A B success", [], { 2: { x: true } }],
    ['<Fallback><A _while="!x"/><B/></Fallback>', { A: "R" }, "A|~A B success", [], { 2: { x: true } }],
    ['<A _successIf="true" _failureIf="true"/>', {}, "failure"],
    ['<A _successIf="x"/>', { A: "RF" }, "A|A failure", [], { 2: { x: true } }],
    [thenSay(`<A ${scripts}/>`), {}, "A Say(won!) success"],
    [thenSay(`<A ${scripts}/>`), { A: "F" }, "A Say(lost!) success"],
    [thenSay(`<A _failureIf="true" ${scripts}/>`), {}, "Say(lost!) success"],
    [thenSay(`<A _successIf="true" ${scripts}/>`), {}, "Say(won!) success"],
    [thenSay(`<A _skipIf="true" ${scripts}/>`), {}, "Say() success"],
    [thenSay(`<Timeout msec="100"><A _onHalted="s := 'cut'"/></Timeout>`), { A: "R" }, "A|~A Say(cut) success"],
    [thenSay(`<A _onHalted="s := 'cut'"/>`), { A: "RF" }, "A|A Say() success"],
    [`<A _onHalted="s := 'cut'"/>`, { A: "RF" }, "A|A failure"],
  ]);
});

test("a choice that ends the agent, and the order of cancelling, are reported", () => {
  expect(codes(imported("<Fallback><A/><B/></Fallback>"))).toEqual(["bt-one-pass"]);
  expect(codes(imported(`<Parallel>${ABC}</Parallel>`))).toEqual(["bt-halt-order"]);
  expect(codes(imported("<Parallel><A/><B/></Parallel>"))).toEqual([]);
});

describe("scripts", () => {
  const says = (code: string, value: string, warnings?: string[]): Case => [
    `<Sequence><Script code="${code}"/><Say it="{x}"/></Sequence>`,
    {},
    `Say(${value}) success`,
    warnings,
  ];
  check([
    says("x := 1 + 2 * (3 - 0x10) / 2; x -= --1;", "-13"),
    says("a := 'it'; x := a .. &quot;'s&quot; + a", "it'sit"),
    says("n := 2; x := 1 < n <= 2", "true"),
    says("n := 2; x := !n || n && 0", "false"),
    says("x := true; x += 1", "2"),
    says("n := 3; x := n > 2 ? 'big' : 'small'", "big"),
    says("n := 0; n ? x := 1 : x := 2", "2"),
    says("not := 1; 血量 := 2; x := not + 血量", "3", ["import-renamed"]),
    says("c := RED; x := c == BLUE", "false", ["bt-enum", "bt-enum"]),
    ['<Script code="x := 6 & 3"/>', {}, "runScript(x := 6 & 3) success", ["bt-script"]],
    [`<ScriptCondition code="'a' * 2"/>`, { testScript: "F" }, "testScript('a' * 2) failure", ["bt-script"]],
    ['<ScriptCondition code="n < 3 && n"/>', {}, "success", [], { 1: { n: 2 } }],
    [
      '<Sequence><SetBlackboard output_key="a" value="007"/><SetBlackboard output_key="{x}" value="{a}"/><Say it="{x}"/></Sequence>',
      {},
      "Say(007) success",
      ["bt-indirect"],
    ],
    [
      `<Sequence><Script code="k := 'x'; x := 1"/><SetBlackboard output_key="{k}" value="2"/><Say it="{x}"/></Sequence>`,
      {},
      "Say(2) success",
      ["bt-indirect"],
    ],
    says("c := Calm; x := Scared == c", "false", ["bt-enum", "bt-enum"]),
    says("x := Health; x += Health", "0"),
    says("a := 0.1; a += 0.2; b := a; x := b == 3 / 10", "true"),
    [
      '<Sequence><Script code="x := 4"/><UnsetBlackboard key="x"/><Say it="{x}"/></Sequence>',
      {},
      "Say(0) success",
      ["bt-unset"],
    ],
  ]);
});
