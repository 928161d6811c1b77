import { currentVoice, type Voice } from "../../../sentences/voice.ts";
import { currentLanguage, type Language } from "../../../text/text.ts";

/**
 * Remembers what was last worked out for each part of a document. Edits share the parts that they leave alone,
 * so only what changed is measured again. `facts` are whatever else the result depends on, besides the wording.
 */
export function remembered<T>(): (part: object, facts: readonly unknown[], make: () => T) => T {
  const known = new WeakMap<object, { facts: readonly unknown[]; language: Language; voice: Voice; value: T }>();
  return (part, facts, make) => {
    const last = known.get(part);
    const language = currentLanguage();
    const voice = currentVoice();
    if (
      last?.language === language &&
      last.voice === voice &&
      last.facts.length === facts.length &&
      last.facts.every((fact, index) => fact === facts[index])
    )
      return last.value;
    const value = make();
    known.set(part, { facts, language, voice, value });
    return value;
  };
}
