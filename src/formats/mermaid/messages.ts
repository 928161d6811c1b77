export const MERMAID_MESSAGES = {
  "mermaid-syntax": 'Mermaid cannot read "{found}". It says: {reason}',
  "mermaid-cut-off":
    "the file ends inside the fence that line {line} opens. It may have been cut off. If not, close the fence.",
  "mermaid-effect": 'the effect "{effect}" is left out. Write it as the transition\'s statements.',
  "mermaid-no-states": "the diagram has no states. Add one, as in: [*] --> Idle",
  "mermaid-several":
    "the page has {count} state diagrams, and only number {number} was imported. Choose another by its number.",
  "mermaid-not-drawn": 'Mermaid draws nothing for "{found}", so it is left out.',
  "mermaid-stray": 'Mermaid reads "{name}" as a state. Give each arrow a line of its own, as in: A --> B : label',
  "mermaid-brackets":
    'Mermaid reads "{name}" as a state of its own: a state diagram has no history and no labels in brackets. Write a label as: A : label',
  "mermaid-styles": "styles and links are left out.",
  "mermaid-embedded": 'the diagram inside "{name}" is left out.',
  "mermaid-no-start": 'no arrow from [*] says where to start here, so it starts in "{name}".',
  "mermaid-extra-start": 'this start is left out: the one in "{name}" comes first.',
  "mermaid-outer-start": 'this start is left out: "{name}" is not inside the state that it would start.',
  "mermaid-label-left-out": 'the label "{label}" is left out: an arrow from a start or a fork is always followed.',
  "mermaid-unlabelled":
    'arrows without a label ({count} in all) wait for an event named after their ends, such as "{name}". Send it by hand, or give them conditions.',
  "mermaid-repeated": 'the arrow on line {line} is taken for "{name}" first, so this one never is.',
  "mermaid-wide-event": 'this arrow is also taken for "{other}", since "{name}" matches more events than one.',
  "mermaid-free-condition": '"{label}" is not an expression, so the boolean "{name}" stands for it.',
  "mermaid-tangled-fork": 'the branches of "{name}" cannot be made regions, so only the first is followed.',
  "mermaid-plain-join": 'the arrows into "{name}" do not come from different regions, so it waits for none of them.',
  "mermaid-only-text": 'Mermaid only draws: "{label}" is text on the arrow, and an import may read it differently.',
  "mermaid-other-way":
    "Mermaid cannot say which states this transition leaves and enters together, so an import would differ.",
  "mermaid-no-moving-on": "Mermaid cannot say what follows when this state finishes, so an import would stay in it.",
} as const;
