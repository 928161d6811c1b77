// Gives each transition its targets and its domain, by the rules of its dialect.
import type { Where } from "../convert/report.ts";
import type { Assembly } from "./assembly.ts";
import { all, isActive, lines, not } from "./code.ts";
import type { Entries, Way } from "./entry.ts";
import { ancestors, type ChartState, type ChartTransition, commonAncestor, isBelow, type Move } from "./model.ts";

/** The targets, without those that only lie on the way to another. Refuses states that exclude each other. */
export function checkTargets({ report }: Assembly, targets: readonly ChartState[], where: Where): ChartState[] {
  if (targets.length < 2) return [...targets];
  const passed = new Set(targets.flatMap(ancestors));
  const deepest = [...new Set(targets)].filter((target) => !passed.has(target));
  const ways = new Map<ChartState, { child: ChartState; target: ChartState }>();
  for (const target of deepest) {
    for (let child = target; child.parent; child = child.parent) {
      const other = ways.get(child.parent);
      if (other && other.child !== child && child.parent.kind !== "parallel") {
        throw report.refusal("chart-same-region", where, { first: other.target.id, second: target.id });
      }
      ways.set(child.parent, { child, target });
    }
  }
  return deepest;
}

function domainOf({ dialect }: Assembly, source: ChartState, to: ChartState[], internal: boolean): ChartState {
  const holdsAll = (state: ChartState): boolean => to.every((target) => isBelow(state, target));
  const isSkipped = (state: ChartState): boolean => state.kind === "parallel" && dialect !== "xstate5";
  let inner = internal && holdsAll(source) ? source : undefined;
  while (inner && isSkipped(inner)) inner = inner.children.find(holdsAll);
  if (inner) return inner;
  let outer = commonAncestor(source, to);
  while (outer.parent && isSkipped(outer)) outer = outer.parent;
  return outer;
}

/** In XState 5, a state that targets itself stays active, and only what is inside it starts again. */
function restartInside(entries: Entries, source: ChartState, written: ChartTransition): ChartTransition {
  if (!written.internal || !written.targets.includes(source)) return written;
  const others = written.targets.filter((target) => target !== source);
  if (others.length > 0) return { ...written, targets: others };
  const usual = source.kind === "parallel" ? source.children : source.children.slice(0, 1);
  const history = entries.ownHistory(source);
  const initial = history ? [history] : entries.initialStates(source);
  return { ...written, targets: initial.length > 0 ? initial : usual };
}

/** XState 4 compares the states before and after, and leaves alone all that an internal transition keeps. */
function keepActive({ report }: Assembly, move: Move): Move[] {
  const { source, domain, to, written, when } = move;
  if (!domain) return [move];
  const [target] = to;
  const staysInside = written.internal && to.every((each) => isBelow(source, each));
  if (written.internal && to.length === 1 && target!.children.length === 0) {
    const stay = { ...move, to: [], domain: undefined };
    if (target === source) return [stay];
    if (target!.parent === domain && staysInside) {
      const away = { ...move, when: all([when, not(isActive(target!))]) };
      // An eventless one that changes nothing would be taken for ever.
      return written.events.length > 0 ? [away, { ...stay, when: all([when, isActive(target!)]) }] : [away];
    }
  }
  const isKept = written.internal && to.some((each) => each === source || isBelow(source, each));
  if (isKept || commonAncestor(source, to).kind === "parallel") {
    report.warn("chart-restarts", written.where, { name: domain.id }, written.keys);
  }
  return [move];
}

function toMove(assembly: Assembly, entries: Entries, source: ChartState, written: ChartTransition, way: Way): Move {
  const { root, report } = assembly;
  const to = checkTargets(assembly, way.to, written.where);
  const domain = to.length > 0 ? domainOf(assembly, source, to, written.internal) : undefined;
  const leavesRoot = to.includes(root) || (source === root && domain && !written.internal);
  if (leavesRoot && (root.enter || root.exit || root.keys.timers)) {
    report.warn("chart-root-reentry", written.where, {}, written.keys);
  }
  const statements = lines(written.do, way.do, domain ? entries.passThrough(domain, to) : "");
  return { ...way, source, written, when: all([written.when, way.when]), to, domain, do: statements };
}

export function movesOf(assembly: Assembly, entries: Entries, source: ChartState): Move[] {
  const { dialect } = assembly;
  return source.transitions.flatMap((transition) => {
    const written = dialect === "xstate5" ? restartInside(entries, source, transition) : transition;
    const moves = entries.waysOf(source, written).map((way) => toMove(assembly, entries, source, written, way));
    return dialect === "xstate4" ? moves.flatMap((move) => keepActive(assembly, move)) : moves;
  });
}
