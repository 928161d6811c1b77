import type { Language } from "../text.ts";
import { exampleNames } from "./example-names.ts";
import { exampleNotes } from "./example-notes.ts";
import { zhCN } from "./index.ts";
import { cause, message, place } from "./problems/wording.ts";

export const chinese: Language = {
  catalogue: zhCN,
  exampleText: new Map([...exampleNames, ...exampleNotes]),
  plurals: new Intl.PluralRules("zh-CN"),
  place,
  cause,
  message,
};
