// Each edit leaves a mark that no other has, so it can be looked for afterwards.
import fc from "fast-check";
import { expect, test } from "vitest";
import { resolveLink } from "../../compiler/graph/paths.ts";
import { isUnsaved, textOf } from "./folder/file.ts";
import { folderMoves } from "./folder/moves.ts";
import { linkFrom } from "./folder/paths.ts";
import { nextStep } from "./history.ts";
import { FakeDisk } from "./testing/disk.ts";

const named = (stem) => `${stem}.statewood.json`;
const graph = (name, children = []) => ({
  statewood: 2,
  name,
  root: { id: "Root", children: [{ id: `${name} idle` }, { id: `${name} busy` }, ...children] },
});
const start = () => ({
  [named("guard")]: graph("guard", [{ id: "To attack", link: named("parts/attack") }]),
  [named("parts/attack")]: graph("attack", [{ id: "To swing", link: named("swing") }]),
  [named("parts/swing")]: graph("swing"),
});
const marksIn = (text = "") => text.match(/mark\d+x/g) ?? [];
const withChildren = (old, change) => ({ ...old, root: { ...old.root, children: change(old.root.children ?? []) } });
const pick = (list, die) => list[die % list.length];

/** The ways to change a graph. Those that replace or remove somebody's mark do so in plain sight. */
const CHANGES = [
  (old, mark) => withChildren(old, (children) => [...children, { id: mark }]),
  (old, mark, die) => withChildren(old, (all) => all.toSpliced(die % (all.length + 1), 0, { id: mark })),
  (old, mark) => ({ ...old, note: mark }),
  (old, mark, die) =>
    withChildren(old, (all) => all.map((each) => (each === pick(all, die) ? { ...each, note: mark } : each))),
  (old, _, die) => withChildren(old, (all) => (all.length > 1 ? all.filter((each) => each !== pick(all, die)) : all)),
];

class World {
  disk = new FakeDisk(start());
  tabs = [];
  count = 0;
  marks = new Set();
  /** Marks that somebody removed on purpose, or that their author took back. */
  excused = new Set();
  /** For each tab, the marks that it has added by an edit, or brought back by undoing their removal. */
  owned = [new Set(), new Set()];
  removedBy = [new Set(), new Set()];

  mark(tab) {
    const mark = `mark${this.count++}x`;
    this.owned[tab]?.add(mark);
    return mark;
  }

  held(project) {
    return new Set([...project.state.files.values()].flatMap((file) => marksIn(file.graph && textOf(file.graph))));
  }

  /** Notes what a deliberate edit did. */
  edited(before, after, tab) {
    const [had, has] = [marksIn(before), marksIn(after)];
    for (const mark of has) this.marks.add(mark);
    for (const mark of had.filter((each) => !has.includes(each))) {
      this.excused.add(mark);
      this.removedBy[tab]?.add(mark);
    }
  }

  travel(tab, direction) {
    const project = this.tabs[tab];
    const { history, path, deleted } = project.state;
    const step = nextStep(history[direction === "undo" ? "past" : "future"], project.at(path)?.id);
    const before = this.held(project);
    project[direction]();
    const after = this.held(project);
    // A step may take away only what it brought, and that must be the tab's own doing.
    const brought = [...(step?.differences.values() ?? [])].flatMap((each) => {
      const had = marksIn(each.before && textOf(each.before));
      return marksIn(each.after && textOf(each.after)).filter((mark) => !had.includes(mark));
    });
    const isOwn = (mark) => this.owned[tab].has(mark) || this.removedBy[tab].has(mark);
    for (const mark of brought) if (before.has(mark) && !after.has(mark) && isOwn(mark)) this.excused.add(mark);
    const binned = project.state.deleted.filter((each) => !deleted.includes(each)).flatMap(marksOfDeletion);
    expect([...before].filter((mark) => !after.has(mark) && !isOwn(mark) && !binned.includes(mark))).toEqual([]);
    for (const mark of binned) this.excused.add(mark);
  }

  async settle() {
    this.disk.trouble = "none";
    for (let round = 0; round < 3; round++) {
      for (const { sync } of this.tabs) await Promise.all([sync.refresh(), sync.save()]);
    }
    for (const { sync } of this.tabs) await sync.refresh();
  }
}

const marksOfDeletion = ({ files }) => files.flatMap(({ bytes }) => marksIn(new TextDecoder().decode(bytes)));

const IN_A_TAB = {
  edit({ world, project, tab, path, a, b }) {
    const old = project.at(path).graph;
    const changed = pick(CHANGES, a)(old, world.mark(tab), b);
    world.edited(textOf(old), textOf(changed), tab);
    project.transact({ graphs: [[path, changed]] }, { coalesce: b % 3 === 0 ? "typing" : undefined });
  },
  extract({ world, project, tab, path }) {
    const [mark, to] = [world.mark(tab), named(`parts/new${world.count}`)];
    const linking = withChildren(project.at(path).graph, (all) => [...all, { id: to, link: linkFrom(path, to) }]);
    world.marks.add(mark);
    project.transact({
      graphs: [
        [path, linking],
        [to, graph(`new${world.count}`, [{ id: mark }])],
      ],
    });
  },
  open: ({ project, path }) => project.open(path),
  undo: ({ world, tab }) => world.travel(tab, "undo"),
  redo: ({ world, tab }) => world.travel(tab, "redo"),
  move({ project, path, a, b }) {
    const to = named(`${pick(["", "parts/", "other/"], a)}${pick(["guard", "wolf", "bat"], b)}`);
    if (!project.at(to)) project.transact({ moves: new Map([[path, to]]) }, { kind: "file" });
  },
  moveFolder({ world, project, path }) {
    const from = path.slice(0, path.indexOf("/") + 1);
    if (from)
      project.transact({ moves: folderMoves(project.state.files, from, `f${world.count++}/`) }, { kind: "file" });
  },
  delete: ({ project, path }) => project.transact({ remove: [path] }, { kind: "file" }),
  restore({ project, a }) {
    if (project.state.deleted.length > 0) project.restore(pick(project.state.deleted, a));
  },
  resolve({ project, a }) {
    const [path, file] = [...project.state.files].find(([, each]) => each.conflict) ?? [];
    if (!file) return;
    if (a % 4 === 0 && file.base && !file.unreadable) project.merge(path, named("theirs"));
    else if (a % 4 === 1) project.keepMine(path, named("theirs"));
    else project.takeTheirs(path, named("mine"), a % 4 === 2);
  },
  save: ({ project }) => void project.sync.save(),
  refresh: ({ project }) => void project.sync.refresh(),
};

const ON_DISK = {
  editOnDisk({ world, disk, path, a, b }) {
    const old = disk.files.get(path);
    if (old.startsWith("<")) return void disk.files.set(path, old.replace(/^<+/, ""));
    disk.put(path, pick(CHANGES, a)(disk.graph(path), world.mark(), b));
    world.edited(old, disk.files.get(path));
  },
  damageOnDisk: ({ disk, path }) => disk.files.set(path, `<<<<<<<${disk.files.get(path)}`),
  moveOnDisk: ({ world, disk, path }) => disk.move(path, named(`moved${world.count++}`)),
  deleteOnDisk({ world, disk, path }) {
    world.edited(disk.files.get(path), "");
    disk.files.delete(path);
  },
  trouble({ disk, a }) {
    disk.trouble = pick(["none", "none", "read-only", "offline", "silent"], a);
  },
};

async function play(script, { canUse = (file) => file.graph, afterEach = () => {} } = {}) {
  const world = new World();
  const { disk } = world;
  world.tabs = [await disk.open(named("guard")), await disk.open(named("parts/attack"))];
  for (const [action, tab, file, a, b] of script) {
    const project = world.tabs[tab];
    const usable = [...project.state.files].filter(([, each]) => canUse(each)).map(([path]) => path);
    const path = pick(action in ON_DISK ? [...disk.files.keys()] : usable, file);
    if (action === "settle") await world.settle();
    else if (action === "wait") for (let turn = 0; turn <= a % 12; turn++) await Promise.resolve();
    else if (path) ({ ...IN_A_TAB, ...ON_DISK })[action]({ world, disk, project, tab, path, a, b });
    await afterEach(world);
  }
  await world.settle();
  return world;
}

const scripts = (actions, maxLength) =>
  fc.array(fc.tuple(fc.constantFrom(...actions), fc.nat(1), fc.nat(99), fc.nat(99), fc.nat(99)), {
    maxLength,
    size: "max",
  });

test("in two tabs and on disk, every edit is in a file, was taken back by its author, or is shown as a conflict", async () => {
  const often = ["edit", "edit", "edit", "undo", "undo", "save", "wait", "wait", "settle", "settle", "editOnDisk"];
  const property = fc.asyncProperty(
    scripts([...Object.keys(IN_A_TAB), ...Object.keys(ON_DISK), ...often], 40),
    async (script) => {
      const { disk, tabs, marks, excused } = await play(script);
      const files = tabs.flatMap((project) => [...project.state.files]);
      const found = new Set([
        ...[...disk.files.values()].flatMap((text) => marksIn(text)),
        ...files.flatMap(([, file]) => (file.conflict ? marksIn(file.graph && textOf(file.graph)) : [])),
        ...(await disk.open("")).state.deleted.flatMap(marksOfDeletion),
      ]);
      expect([...marks].filter((mark) => !found.has(mark) && !excused.has(mark))).toEqual([]);

      // Nothing is left waiting, and each tab shows what the disk holds.
      expect(files.filter(([, file]) => isUnsaved(file) && !file.conflict).map(([path]) => path)).toEqual([]);
      for (const project of tabs) {
        const stored = [...project.state.files].filter(([, file]) => file.stored);
        expect(new Map(stored.map(([path, file]) => [path, file.stored.revision]))).toEqual(disk.files);
        for (const [path, file] of stored.filter(([, each]) => !each.conflict && !each.unreadable))
          expect(JSON.parse(textOf(file.graph))).toEqual(disk.graph(path));
      }
    },
  );
  // Each of these once lost an edit, and is too rare for a quick run to find.
  const examples = [
    "editOnDisk 0 0, edit 0 0, settle 0 0, delete 0 0, undo 0 0",
    "damageOnDisk 0 0, settle 0 0, deleteOnDisk 0 0, delete 0 0, undo 0 0",
    "edit 0 0, settle 0 0, delete 1 0, settle 0 0, restore 0 0",
    "extract 0 0, settle 0 0, edit 1 3, edit 0 3, save 1 0, settle 0 0, undo 0 0, undo 0 0",
  ].map((script) => [
    script.split(", ").map((step) => {
      const [action, tab, file] = step.split(" ");
      return [action, Number(tab), Number(file), 0, 0];
    }),
  ]);
  await fc.assert(property, { seed: 1, numRuns: 400, examples });
}, 60_000);

test("a link leads to the same graph, whatever is moved, deleted, restored, undone and redone in either tab", async () => {
  const actions = ["edit", "open", "undo", "undo", "redo", "move", "move", "moveFolder", "delete", "restore"];
  const property = fc.asyncProperty(scripts(actions, 16), async (script) => {
    // A graph that takes a deleted one's path takes its links too, so paths are not reused here.
    const deletedAt = new Set();
    let isReused = false;
    const afterEach = async (world) => {
      await world.settle();
      for (const { path, files } of world.tabs[0].state.deleted)
        deletedAt.add(`${path} ${JSON.parse(new TextDecoder().decode(files[0].bytes)).name}`);
      const [paths, pairs] = [[...world.disk.files.keys()], [...deletedAt].map((each) => each.split(" "))];
      isReused ||= pairs.some(([at, name]) => paths.includes(at) && world.disk.graph(at).name !== name);
    };
    const { disk } = await play(script, { canUse: (file) => file.stored, afterEach });
    fc.pre(!isReused);
    const paths = [...disk.files.keys()];
    for (const path of paths) {
      for (const { id, link } of disk.graph(path).root.children.filter((each) => each.link)) {
        const targets = paths.filter((each) => disk.graph(each).name === id.slice("To ".length));
        if (targets.length > 0) expect(targets).toContain(resolveLink(path, link));
      }
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
}, 60_000);
