import type { Language } from "../text.ts";
import { exampleNames } from "./example-names.ts";
import { exampleNotes } from "./example-notes.ts";
import { exampleWords } from "./example-words.ts";
import { zhCN } from "./index.ts";
import { cause, message, place } from "./problems/wording.ts";

const OPPOSITES = [
  [/^能看见/, "看不见"],
  [/^能/, "不能"],
  [/^(\{\w+\}|玩家)正在/, "$1没在"],
  [/^(\{\w+\}|玩家)(?=在|处于|包含)/, "$1不"],
  [/还活着$/, "已死亡"],
] as const;

function negate(sentence: string): string | undefined {
  const [pattern, opposite] = OPPOSITES.find(([each]) => each.test(sentence)) ?? [];
  return pattern && !/[且或并而但]/.test(sentence) ? sentence.replace(pattern, opposite!) : undefined;
}

export const chinese: Language = {
  catalogue: zhCN,
  exampleText: new Map([...exampleNames, ...exampleNotes]),
  exampleWords,
  plurals: new Intl.PluralRules("zh-CN"),
  negate,
  place,
  cause,
  message,
};
