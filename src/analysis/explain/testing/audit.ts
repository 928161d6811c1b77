// Holds every answer of a moment against the trace, and follows it to its end. It shares no code with the answers.
import { explain } from "../explain.ts";
import { flatten } from "./ask.ts";

const codes = (list: string) => new Set(list.split(/\s+/));

/** Where an answer may end. A condition counts only with its text and values. */
const CONDITIONS = codes(`taken takenFor when for canEnter canEnterLapsed canExit held moveHeld moveLocked restartLocked
  conditionTrue conditionFalse guardFalse doneWhenTrue doneWhenFalse`);
const SCORES = codes("scored scoreZero scoreLost scoreTied drawLost pickedByScore stillBest");
const EVENTS = codes("takenOnEvent takenDelayed armedFirst awaitsEvent eventMissed waitHeard waitListens");
const CLOCKS =
  codes(`takenAfter after every cooldown waitOver waitRunning timedOut notChecked movesOnNext armed disarmed
  waitListensFor waitGaveUp coolsOnExit`);
const CALLS =
  codes(`spawned sentByGame leftByGame leftAtEnd ended finishCalled failCalled awaitsCall taskRunning taskSucceeded
  taskFailed threw succeeded failed running`);
const STRUCTURE =
  codes(`takenAlways arrived viaFirst viaNext viaInitial viaHistory viaRegion viaScore viaDraw earlierWon
  initialWon historyWon nextWon unreachable unreachableBy rootAlone disabled disabledByVariant childDisabled reachedFinal
  awaitsFinal staysFinished waitsForRegions waitsForTransition nothingFound noItems`);
const CLAIMS = codes("claimNoKey claimFull claimFullFor claimHeldBy claimHeldByMore");
const ENDS = [CLAIMS, CONDITIONS, SCORES, EVENTS, CLOCKS, CALLS, STRUCTURE];
/** An answer that stops at one of these leaves the reader to click on the state that it blames. */
const LEADS = { sourceInactive: "source", parentInactive: "parent", treeInactive: "owner", farAway: "other" };

const SKIPPED = codes("notReached underSkipped earlierFailed earlierSucceeded earlierRunning");
const OF_ACTIVE = /^(spawned|startedLate|restarted|entered|interrupted|followed|sentByGame|via)/;
const STATUSES = {
  success: codes(
    "conditionTrue succeeded taskSucceeded childSucceeded allSucceeded enoughSucceeded turnedToSuccess waitOver everyItemSucceeded noItems waitHeard",
  ),
  failure: codes(
    "conditionFalse guardFalse failed threw taskFailed childFailed allFailed tooManyFailed turnedToFailure timedOut waitGaveUp",
  ),
  running: codes("running taskRunning childRunning waitRunning repeats"),
  aborted: codes("abortedByExit abortedByFinish abortedByEarlier abortedFromAbove"),
};

const keyOf = ({ node, transition }) => `${node}${transition === undefined ? "" : ` #${transition}`}`;
const textOf = (check) => check?.clauses.flatMap(({ pieces }) => pieces.map(({ text }) => text)).join("");

/** What is untrue or missing in one sentence. `ticks` has the entries of each tick. */
function faultIn({ code, values, check, at, because }, { sources: { plan }, isActive }, ticks) {
  const { state, other, transition, score, best } = values;
  const about = (type, source) =>
    (ticks.get(at?.tick) ?? []).filter((entry) => entry.type === type && keyOf(entry) === keyOf(source));
  const written = (source) => plan.byId.get(source.node).written;
  if (state && ["other", "child", "by"].some((role) => values[role] && keyOf(values[role]) === keyOf(state)))
    return "blames a thing for itself";
  if (CONDITIONS.has(code) && !check?.clauses.length) return "has no condition";
  if (/^(when|canEnter.*|canExit|.*Locked|.*False)$/.test(code) && check.result) return "shows a true condition";
  if (/^(taken.*|for|held|moveHeld|.*True|via.*|earlierWon)$/.test(code) && check?.result === false)
    return "shows a false condition";
  if (
    SKIPPED.has(code) &&
    [...about("score", state), ...about("tree", state)].some(({ status }) => status !== "aborted")
  )
    return "is said of a node that was scored or ticked";
  for (const [status, saying] of Object.entries(STATUSES))
    if (saying.has(code) && !about("tree", state).some((entry) => entry.status === status)) return `lacks a ${status}`;
  if (code === "claimNoKey" && !check?.clauses.length) return "has no key to show";
  if (
    /^claim(NoKey|Full)/.test(code) &&
    !about("claim", state).some(({ status }) => status === (code === "claimNoKey" ? "noKey" : "full"))
  )
    return "was not turned away";
  if (code.startsWith("taken") && about("transition", transition).length === 0) return "was not taken";
  if (code.startsWith("left") && about("exit", state).length === 0) return "was not left";
  if (code === "enteredBy" && !about("enter", state).some(({ cause }) => keyOf(cause) === keyOf(transition)))
    return "names another transition";
  if (/^(sourceInactive|parentInactive|treeInactive)$/.test(code) && isActive(values[LEADS[code]].node))
    return "is active";
  if (/^left.*Interrupted$/.test(code)) {
    if (!about("enter", other).some(({ cause }) => cause.kind === "react")) return "names no rival";
    if (written(other).canEnter !== textOf(because[0].check)) return "lacks the rival's condition";
  }
  if (code === "earlierWon" && written(other).canEnter !== textOf(check)) return "lacks the winner's condition";
  if (code === "spawned" && about("enter", { node: plan.root.id }).length === 0) return "is not at a spawn";
  if (
    code === "unreachable" &&
    plan.states.some(
      (each) =>
        each.transitions.some(({ targets }) => each.id !== state.node && targets.some(({ id }) => id === state.node)) &&
        !(each.index > plan.byId.get(state.node).index && each.index <= plan.byId.get(state.node).last),
    )
  )
    return "has a transition to it";
  if (!SCORES.has(code)) return undefined;
  if (!about("score", state).some((entry) => Object.is(entry.score, score))) return "has another score";
  if (typeof written(state).score === "string" && textOf(check) !== written(state).score)
    return "lacks its score's values";
  if (best !== undefined && !about("score", other).some((entry) => entry.score === best)) return "has another best";
  return { scoreZero: score > 0, scoreLost: !(score < best), scoreTied: score !== best }[code]
    ? "is the wrong way round"
    : undefined;
}

/** What the answer as a whole gets wrong about its subject. */
function faultOfSubject(subject, answer, moment, ticks) {
  const node = moment.sources.plan.byId.get(subject.node);
  if (!node || moment.status !== "running") return undefined;
  const isOfIt = (type) => (entry) => entry.type === type && keyOf(entry) === keyOf(subject);
  const now = ticks.get(moment.tick) ?? [];
  const told = flatten(answer);
  if (subject.transition !== undefined)
    return now.some(isOfIt("transition")) === answer.code.startsWith("taken") ? undefined : "is untrue";
  const tellsScore = told.some(({ values }) => values.state?.node === node.id && "score" in values);
  if (node.kind !== "state") {
    const isAborted = answer.code.startsWith("aborted") || answer.because[0]?.code.startsWith("aborted");
    const wasScored =
      now.some(isOfIt("score")) ||
      ((node.parent?.select ?? "first") !== "first" && /^(had|succ|run|task)/.test(answer.code));
    if (wasScored && !isAborted && !tellsScore) return "leaves out its score";
    // A node that was scored in the turn that the sentence blames was not skipped, even if that was ticks ago.
    const blamed = told.find(({ code }) => !/^(notReached|underSkipped)$/.test(code));
    return blamed !== answer && blamed?.code === "hadItsTurn"
      ? "is said of a node whose parent has had its turn"
      : undefined;
  }
  if (moment.isActive(node.id) !== OF_ACTIVE.test(answer.code)) return "is untrue";
  const entered = moment.isActive(node.id) && ticks.get(answer.at.tick).findLast(isOfIt("enter"));
  if (!entered) return undefined;
  if (entered.via === "utility" && !tellsScore) return "leaves out its score";
  const namesIt = ({ code, values }) => code === "enteredBy" && keyOf(values.transition) === keyOf(entered.cause);
  return entered.cause.kind === "transition" && !told.some(namesIt) ? "does not name its transition" : undefined;
}

/** Why an answer does not come to an end within two clicks, along each of its branches. */
function faultOnTheWay(answer, ask, trail) {
  for (const { code, values, because } of flatten(answer)) {
    if (because.length > 0 || ENDS.some((ends) => ends.has(code))) continue;
    const lead = values[LEADS[code]];
    if (!lead) return `stops short at ${code}`;
    if (trail.includes(keyOf(lead))) return `goes in a circle at ${code}`;
    if (trail.length > 2) return "takes more than two clicks";
    const fault = faultOnTheWay(ask(lead).answer, ask, [...trail, keyOf(lead)]);
    if (fault) return fault;
  }
  return undefined;
}

/** The faults in all the answers of a moment. `seen` collects the codes that came up. */
export function audit(moment, ticks, seen: Set<string>): string[] {
  const { byId, disabled } = moment.sources.plan;
  const subjects = [...byId.keys(), ...disabled].flatMap((node) => [
    { node },
    ...(byId.get(node)?.written.transitions ?? []).map((_, transition) => ({ node, transition })),
  ]);
  const ask = (subject) => explain(moment, subject);
  return subjects.flatMap((subject) => {
    const { answer, staying, earlier } = ask(subject);
    const all = [answer, ...staying, ...(earlier ? [earlier] : [])];
    const whole = faultOfSubject(subject, answer, moment, ticks);
    const sentences = all.flatMap(flatten).map((reason) => {
      seen.add(reason.code);
      const fault = faultIn(reason, moment, ticks);
      return fault && `${reason.code} ${fault}`;
    });
    const ways = all.map((reason) => faultOnTheWay(reason, ask, [keyOf(subject)]));
    return [whole && `${answer.code} ${whole}`, ...sentences, ...ways]
      .filter(Boolean)
      .map((fault) => `${fault}: ${keyOf(subject)} at tick ${moment.tick}`);
  });
}
