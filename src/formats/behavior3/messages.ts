export const BEHAVIOR3_MESSAGES = {
  "b3-shape": '"{key}" is not written as behavior3 writes it. Export the tree or project from its editor again.',
  "b3-no-node": 'there is no node with the id "{name}" in this tree. Add it, or remove the mention of it.',
  "b3-cycle": 'the node "{name}" is below itself. Remove one of the connections.',
  "b3-loose": '"{name}" is not connected to the root, so it never runs and is left out.',
  "b3-extra-children": '"{name}" never runs some of the nodes below it, so they are left out.',
  "b3-error": '"{name}" gives ERROR, which is a failure here. A Priority above it goes on, where the original stops.',
  "b3-limiter":
    '"{name}" lets its child end {count} times in an agent\'s life, and then fails. In behavior3js it never limits, because it forgets its count at each start.',
  "b3-as-text": 'the property "{key}" of "{name}" is not always one kind of plain value, so it is given as text.',
} as const;
