// Quick fixes for a problem with the keys of a file, or with their values.

import { type Address, above, below, nodeIndex, setAt, setIn, valueAt, valueIn } from "../analysis/editing/address.ts";
import { renameKey, SET_ASIDE, unlessEmpty } from "../analysis/editing/records.ts";
import { freshId, insertNode } from "../compiler/editing/edit.ts";
import { isValidId } from "../compiler/graph/nodes.ts";
import type { Problem } from "../compiler/graph/problem.ts";
import type { Curve, Graph } from "../compiler/graph/types.ts";
import { isTypeName } from "../compiler/graph/value-types.ts";
import { isRecord, own } from "../compiler/graph/values.ts";
import { withVersion } from "../compiler/graph/versions.ts";
import { isName } from "../compiler/language/tokens.ts";
import type { QuickFix } from "./code-fixes.ts";
import { addPoint, firstCurve } from "./curves.ts";
import { declareClaim, declareCurve, declareType } from "./declaration-fixes.ts";
import { listParametersAt } from "./declare.ts";
import { type SetAside, setAsideIn, toEditable, toFile } from "./set-aside.ts";

/** With no replacement, what the editor shows in place of the unreadable value is what gets saved. */
function replaceSetAside(graph: Graph, holder: Address, old: SetAside, ...replacement: SetAside[]): Graph {
  const listed = valueAt(graph, below(holder, SET_ASIDE)) as SetAside[];
  return setAt(graph, below(holder, SET_ASIDE), unlessEmpty(listed.toSpliced(listed.indexOf(old), 1, ...replacement)));
}

/** Removes a value, wherever on the way to it the editor had to set it aside. */
function discard(graph: Graph, { node, path }: Address): Graph {
  for (let length = 0; length <= path.length; length++) {
    const holder = { node, path: path.slice(0, length) };
    const value = valueAt(graph, holder);
    const aside = isRecord(value) && setAsideIn(value).find(({ key }) => key === undefined || key === path[length]);
    if (!aside) continue;
    const rest = path.slice(aside.key === undefined ? length : length + 1);
    if (rest.length === 0 || valueIn(aside.was, rest) === undefined) return replaceSetAside(graph, holder, aside);
    // One bad entry sets its whole table aside, and the others come back once it has gone.
    return toEditable(
      toFile(replaceSetAside(graph, holder, aside, { ...aside, was: setIn(aside.was, rest, undefined) })),
    );
  }
  return path.length === 0 ? graph : setAt(graph, { node, path }, undefined);
}

function rekey(graph: Graph, at: Address, to: string): Graph {
  return setAt(
    graph,
    above(at),
    renameKey(valueAt(graph, above(at)) as Record<string, unknown>, String(at.path.at(-1)), to),
  );
}

/** For a name that is a key, a value, or an item of a list. */
function nameFixes(graph: Graph, { place, values }: Problem): QuickFix[] {
  const name = String(values.name);
  const nearest = values.nearest as string | undefined;
  const value = valueAt(graph, place);
  const inTable = isRecord(value) && place.path.at(-1) !== name;
  const isKey = inTable || (place.path.at(-1) === name && value !== name);
  const at = inTable ? below(place, name) : Array.isArray(value) && !isKey ? below(place, value.indexOf(name)) : place;
  if (at.path.at(-1) === -1) return [];
  const remove: QuickFix = { label: { kind: "remove", values: { name } }, change: (each) => discard(each, at) };
  if (nearest === undefined || (isKey && valueAt(graph, below(above(at), nearest)) !== undefined)) return [remove];
  const change = (each: Graph): Graph => (isKey ? rekey(each, at, nearest) : setAt(each, at, nearest));
  return [{ label: { kind: "use", values: { name: nearest } }, change }, remove];
}

function stateFixes(graph: Graph, problem: Problem): QuickFix[] {
  const { place, values } = problem;
  const name = String(values.name);
  const fixes = nameFixes(graph, problem);
  const holder = nodeIndex(graph).get(place.node ?? "");
  if (!holder || !isValidId(name) || nodeIndex(graph).has(name)) return fixes;
  const parent = place.path[0] === "initial" ? holder.node : (holder.parent ?? holder.node);
  const add: QuickFix = {
    label: { kind: "addState", values: { name } },
    change: (each) => insertNode(each, parent.id, { id: name }),
  };
  return fixes.toSpliced(-1, 0, add);
}

/** For a name that is a value, or part of one, as a type is of its list. `declare` is absent if it cannot be a name. */
function undeclaredFixes(graph: Graph, { place, values }: Problem, declare: QuickFix | false): QuickFix[] {
  const written = String(valueAt(graph, place));
  const name = String(values.name);
  // A map's type has its key's type after the bracket.
  const start = written === name ? 0 : written.indexOf(name, written.indexOf("<") + 1);
  const use = (nearest: string): QuickFix => ({
    label: { kind: "use", values: { name: nearest } },
    change: (each) => setAt(each, place, written.slice(0, start) + nearest + written.slice(start + name.length)),
  });
  return [...(values.nearest === undefined ? [] : [use(String(values.nearest))]), ...(declare ? [declare] : [])];
}

/** A second node with some id is shown under a stand-in, which it can keep. */
function twinFixes(graph: Graph, id: unknown): QuickFix[] {
  const twin = [...nodeIndex(graph).values()].find(({ node }) =>
    setAsideIn(node).some((item) => item.duplicate && item.was === id),
  );
  if (!twin) return [];
  const name = twin.node.id;
  return [
    { label: { kind: "nameTwin", values: { name } }, change: (each) => discard(each, { node: name, path: ["id"] }) },
  ];
}

export function keyFixes(graph: Graph, problem: Problem, actionName: string): QuickFix[] {
  const { code, place, values } = problem;
  const name = String(values.name);
  const removeKey = (written: unknown): QuickFix => {
    const key = String(written).split(":")[0]!;
    const holder = [key, values.first ?? key].includes(place.path.at(-1)!) ? above(place) : place;
    const label = { kind: "removeKey", values: { name: key }, holder } as const;
    return { label, change: (each) => setAt(each, below(holder, key), undefined) };
  };
  switch (code) {
    case "unknown-state":
      return stateFixes(graph, problem);
    case "unknown-type":
    case "bad-owner":
      return undeclaredFixes(graph, problem, isTypeName(name) && declareType(name));
    case "unknown-curve":
      return undeclaredFixes(graph, problem, isName(name) && declareCurve(name));
    case "unknown-claim":
      return undeclaredFixes(graph, problem, declareClaim(name));
    case "weight-in-product":
      return [removeKey("weight")];
    case "curve-empty":
      return [{ label: { kind: "addPoints" }, change: (each) => setAt(each, place, firstCurve()) }];
    case "curve-not-rising": {
      const sorted = (valueAt(graph, above(place)) as Curve).reduce<Curve>(addPoint, []);
      return [{ label: { kind: "sortPoints" }, change: (each) => setAt(each, above(place), sorted) }];
    }
    case "needs-version": {
      const version = Number(values.version);
      return [{ label: { kind: "raiseVersion", values: { version } }, change: (each) => withVersion(each, version) }];
    }
    case "file-sorted-keys":
    case "numbered-keys":
      return [
        {
          label: { kind: "keepOrder", values: { order: values.order! } },
          change: (each) => listParametersAt(each, place),
        },
      ];
    case "unknown-key":
    case "unknown-node":
    case "unknown-variable":
    case "unknown-object-field":
    case "unknown-parameter":
    case "not-inside":
    case "not-a-link":
      return nameFixes(graph, problem);
    case "keys-conflict":
      // Children and trees are removed on the canvas, where it can be seen what goes.
      return [values.first, values.second].filter((key) => key !== "children" && key !== "tree").map(removeKey);
    case "disabled-root":
      return [removeKey("disabled")];
    case "duplicate-id":
      return place.path.length > 1 ? [removeKey("id")] : twinFixes(graph, values.name);
    case "needs-key":
      return [removeKey(values.first)];
    case "polled-only":
      return [removeKey(values.name)];
    case "too-small":
    case "too-large":
      return [
        { label: { kind: "use", values: { name: values.limit! } }, change: (each) => setAt(each, place, values.limit) },
      ];
    case "missing-key":
      return [
        {
          label: { kind: "fill", values: { name: values.name! }, holder: place },
          change: (each) => fillKey(each, below(place, values.name!), actionName),
        },
      ];
    case "wrong-type":
    case "bad-choice":
    case "curve-point":
    case "ignored-key": {
      const drop: QuickFix = { label: { kind: "discard" }, change: (each) => discard(each, place) };
      if (values.nearest === undefined) return [drop];
      const change = (each: Graph): Graph => setAt(discard(each, place), place, values.nearest);
      return [{ label: { kind: "use", values: { name: values.nearest } }, change }, drop];
    }
    default:
      return [];
  }
}

function fillKey(graph: Graph, at: Address, actionName: string): Graph {
  const blanks: Record<string, unknown> = {
    steps: [],
    event: "*",
    when: "true",
    seconds: 1,
    each: "e",
    value: 1,
    bonus: 0,
    limit: 1,
    name: at.path[0] === "scenarios" ? "event" : "value",
    child: { id: freshId(graph, actionName), kind: "action" },
  };
  const blank = own(blanks, String(at.path.at(-1)));
  return blank === undefined ? discard(graph, at) : setAt(discard(graph, at), at, blank);
}
