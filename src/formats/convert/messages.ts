/** The problems that a file of any format can have. */
export const CONVERT_MESSAGES = {
  "import-unknown":
    'this is no format that can be imported: it starts with "{found}". The formats are {formats}. If it is one of them, name the format.',
  "import-already-graph": "this is a statewood graph already. Open it as it is.",
  "import-xstate-code":
    "this is XState code, and only its config can be imported. Save JSON.stringify(machine.config) to a file, and import that.",
  "import-unused-choice": 'this format has no such choice, so "{name}" was ignored.',
  "import-bad-choice": '"{name}" is not one of {choices}.',
  "import-too-deep": "the nodes are nested deeper than the limit of {limit}. Move some of them outwards.",
  "import-too-many": "the file has more nodes than the limit of {limit}. Split it up.",
  "import-renamed": '"{name}" cannot be used as a name here, so it is now "{renamed}".',
  "export-keys-left-out": "the format has no way to say {keys}, so the export leaves that out.",
} as const;
