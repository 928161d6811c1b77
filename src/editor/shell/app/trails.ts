type Path = readonly string[];

/**
 * The trails of the path bar: one to each active leaf, going on into its tree, and one for the tree of each parent.
 * After the first, each starts where it parts from those before, but a parent's tree starts with that parent.
 */
export function trailsOf(paths: readonly Path[], treePaths: readonly Path[]): Path[] {
  const shown = new Set<string>();
  const unseen = (path: Path): Path => path.filter((id) => !shown.has(id) && shown.add(id));
  const leaves = new Set(paths.map((path) => path.at(-1)));
  const ofLeaves = paths.flatMap((path) => {
    const inTree = treePaths.filter(([state]) => state === path.at(-1));
    return inTree.length > 0 ? inTree.map((rest) => unseen([...path, ...rest])) : [unseen(path)];
  });
  const ofParents = treePaths.filter(([state]) => !leaves.has(state)).map((path) => [path[0]!, ...unseen(path)]);
  return [...ofLeaves, ...ofParents];
}
