/** The problems that a file of any format can have. */
export const CONVERT_MESSAGES = {
  "import-unknown":
    'this is no format that can be imported: it starts with "{found}". The formats are {formats}. If it is one of them, name the format.',
  "import-not-read":
    "this looks like {name}, which is a format that cannot be imported. The formats that can are {formats}.",
  "import-open-fence":
    "the file ends inside the fence that line {line} opens. It may have been cut off. If not, close the fence.",
  "import-other-block":
    "this code block could be imported too, and was left out. Only the page's first one is read: paste this one by itself.",
  "import-already-graph": "this is a statewood graph already. Open it as it is.",
  "import-unused-choice": 'this format has no such choice, so "{name}" was ignored.',
  "import-bad-choice": '"{name}" is not one of {choices}.',
  "import-too-deep": "the nodes are nested deeper than the limit of {limit}. Move some of them outwards.",
  "import-too-many": "the file has more nodes than the limit of {limit}. Split it up.",
  "import-renamed": '"{name}" cannot be used as a name here, so it is now "{renamed}".',
  "export-keys-left-out": "the format has no way to say {keys}, so the export leaves that out.",
} as const;
