import { Reporter } from "../convert/report.ts";

export const BTCPP_MESSAGES = {
  "bt-root": "the outermost element is <{name}>, where BehaviorTree.CPP has <root>. Check the format.",
  "bt-no-id": "<{name}> has no ID. Add one that says which node it is.",
  "bt-children": '"{name}" has {count} children, and takes {expected}. Add or remove some.',
  "bt-version":
    "the file does not give its version, and is read as version {version}. That decides what the ports of a SubTree mean, and whether a halt makes SequenceStar forget its place.",
  "bt-no-main": 'the main tree "{name}" is not in this file, so "{used}" is the main graph.',
  "bt-include":
    'the included file "{name}" is not in the imported file\'s folder, or did not come with it. Import the two together.',
  "bt-one-pass":
    'the agent ends when "{name}" does, whereas the original can be ticked again. To choose again in every tick, give the root state a transition to itself, on done.',
  "bt-indirect":
    'the original takes the name of the entry to write from the value of "{key}". Here "{name}" writes {choices}.',
  "bt-never-null": '"{key}" always has a value here, so "{name}" takes {used} for none.',
  "bt-detached":
    '"{name}" runs its children later, apart from the tree, which a graph cannot do. They are kept, disabled.',
  "bt-element": "<{name}> means nothing here, and is left out.",
  "bt-attribute": '"{name}" has no setting "{key}", so that is left out.',
  "bt-inputs":
    'no palette gives the ports of "{name}", so each is passed by value, as an input. To have outputs passed by name, add its <TreeNodesModel> to the file.',
  "bt-script":
    'the script "{found}" cannot be said in an expression: it has a bitwise operator, reads a field, mixes types, or is malformed. It is handed as text to the host function "{host}".',
  "bt-enum": '"{key}" is never set, so it is taken to be an enum, with the value {used}. Give it its real value.',
  "bt-skipped": '"{name}" can end as SKIPPED, which cannot be said in this place. It counts as {result}.',
  "bt-async": '"{name}" goes on to its next child in the same tick. The original can be interrupted between them.',
  "bt-halt-order":
    '"{name}" cancels its running children from the last to the first. The original starts with the first.',
  "bt-no-entry": '"{name}" names no entry in its {key}, so it does nothing.',
  "bt-unset": 'a variable cannot be removed, so "{key}" goes back to {used}.',
  "bt-queue": '"{name}" reads the list in "{key}" from its start each time. The original takes the items out of it.',
  "bt-catch-on-halt": '"{name}" does not run its last child when it is interrupted.',
} as const;

export const refusals: Reporter<keyof typeof BTCPP_MESSAGES> = new Reporter(BTCPP_MESSAGES, []);
