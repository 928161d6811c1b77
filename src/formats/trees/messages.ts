/** The problems that behaviour trees of any format can have. */
export const TREE_MESSAGES = {
  "tree-none": "the file holds no tree with a node in it. Import the file that has the trees.",
  "tree-empty": 'the tree "{name}" is empty, so it fails.',
  "tree-repeated": 'there are two trees with the id "{name}". Give one another id.',
  "tree-recursive": 'the tree "{name}" calls itself, directly or through others, which a link cannot do. Use a loop.',
  "tree-too-many":
    "with each call of a subtree counted, there are more nodes than the limit of {limit}. Call subtrees less often.",
  "tree-too-many-settings": 'the uses of "{name}" have more than {limit} different settings between them. Split it up.',
  "tree-missing":
    'the tree "{name}" is not in this file, so a host task stands in for it. Import the two files together.',
  "tree-custom":
    '"{name}" is not a built-in node, so it runs as the nearest one, {kind}. Its own logic is left out, and its settings are kept in the note.',
  "tree-loop": '"{name}" starts its next round in the next tick. The original goes round within one tick.',
  "tree-restarts":
    '"{name}" starts a task ahead of its running child in each tick, which interrupts that child. The original does not if the task ends at once. If it always does, make it a host function that returns a boolean.',
  "tree-bad-setting": '"{name}" cannot use "{found}" as its {key}, so it uses {used}.',
  "tree-no-setting": '"{name}" has no {key}, so it uses {used}.',
  "tree-assumed-seconds": '"{name}" gives its {key} as {found}, with no unit. That is taken to be seconds.',
  "tree-assumed-milliseconds": '"{name}" gives its {key} as {found}, with no unit. That is taken to be milliseconds.',
  "tree-no-child": '"{name}" has no child, so it fails.',
  "tree-guessed-task": 'the file does not say what "{name}" is, so it is taken to be a task.',
  "tree-guessed-condition": 'the file does not say what "{name}" is, so it is taken to be a condition.',
  "tree-overloaded": '"{name}" is given values of other types here, so it calls a second host function, "{renamed}".',
} as const;
