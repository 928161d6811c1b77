// Users' names as identifiers of a programming language.

export type Casing = "snake_case" | "CONSTANT_CASE" | "PascalCase" | "camelCase";

export interface Naming {
  casing: Casing;
  /** What no identifier may be: the language's keywords, and the names that the scope has already. */
  reserved: Iterable<string>;
  /** The identifiers also name files, so they must differ in more than case. */
  ignoresCase?: boolean;
}

// Each list has its words between spaces. As plain text, it is left out of a game that does not use it.

export const JAVASCRIPT_KEYWORDS =
  "arguments await break case catch class const constructor continue debugger default delete do else enum eval export extends false finally for function if implements import in Infinity instanceof interface let NaN new null package private protected public return static super switch this throw true try typeof undefined var void while with yield";

/** With the built-in constants and types, which a member may not hide. The engine's classes are not listed. */
export const GDSCRIPT_KEYWORDS =
  "abstract and as assert await break breakpoint class class_name const continue elif else enum extends false for func if in is match namespace not null or pass preload return self signal static super trait true var void when while yield INF NAN PI TAU bool float int AABB Array Basis Callable Color Dictionary NodePath Object PackedByteArray PackedColorArray PackedFloat32Array PackedFloat64Array PackedInt32Array PackedInt64Array PackedStringArray PackedVector2Array PackedVector3Array PackedVector4Array Plane Projection Quaternion Rect2 Rect2i RID Signal String StringName Transform2D Transform3D Variant Vector2 Vector2i Vector3 Vector3i Vector4 Vector4i";

export const CSHARP_KEYWORDS =
  "abstract as async await base bool break byte case catch char checked class const continue decimal default delegate do double dynamic else enum event explicit extern false field finally fixed float for foreach goto if implicit in int interface internal is lock long nameof namespace new null object operator out override params private protected public readonly record ref return sbyte sealed short sizeof stackalloc static string struct switch this throw true try typeof uint ulong unchecked unsafe ushort using value var virtual void volatile while yield";

/** Windows allows no file of these names. */
export const WINDOWS_DEVICES =
  "con prn aux nul com0 com1 com2 com3 com4 com5 com6 com7 com8 com9 lpt0 lpt1 lpt2 lpt3 lpt4 lpt5 lpt6 lpt7 lpt8 lpt9";

// Ranges, and not Unicode's classes: each compiler knows another version of Unicode, and output must be the same
// everywhere. These are the long-standing letters of the widely used scripts.
const LETTERS =
  "A-Za-z\xc0-\xd6\xd8-\xf6\xf8-\u017e\u01a0\u01a1\u01af\u01b0\u0218-\u021b\u0386\u0388-\u038a\u038c\u038e-\u03a1\u03a3-\u03ce\u0400-\u045f\u0490\u0491\u05d0-\u05ea\u0621-\u063a\u0641-\u064a\u0905-\u0939\u0e01-\u0e2e\u0e30\u0e32\u0e40-\u0e46\u1ea0-\u1ef9\u3005\u3041-\u3094\u30a1-\u30fa\u30fc\u3400-\u4db5\u4e00-\u9fa5\uac00-\ud7a3";
const DIGITS_AND_MARKS = "0-9\u0901-\u0903\u093e-\u094d\u0e31\u0e34-\u0e3a\u0e47-\u0e4e";
const STARTS_WITH_LETTER = new RegExp(`^[${LETTERS}]`);
const OTHER_CHARACTER = new RegExp(`[^_${LETTERS}${DIGITS_AND_MARKS}]`, "gu");
const PUNCTUATION = /[^\dA-Za-z\xc0-\u1fff\u2070-\u2fff\u3005\u3021-\uffff]+/;

/** Godot refuses a name that only looks like a keyword, such as `as` in Cyrillic. */
const LOOKALIKES = "аaеeоoрpсcуyхxіiѕsјjгrαaιiοoνvρpυuγyσoıiАAІIРPТTΑAΙIΝNΡPΤT";

/** C# allows 1,023 bytes, and a printer may join two names. */
const LONGEST = 120;

const isUpper = (letter = ""): boolean => letter !== letter.toLowerCase();
const isLower = (letter = ""): boolean => letter !== letter.toUpperCase();

/** `seesHPBar2` has the words `sees`, `HP` and `Bar2`. */
function wordsOf(name: string): string[] {
  let spaced = "";
  for (let at = 0; at < name.length; at++) {
    if (isUpper(name[at]) && (!isUpper(name[at - 1]) || isLower(name[at + 1]))) spaced += " ";
    spaced += name[at];
  }
  return spaced.split(PUNCTUATION).filter(Boolean);
}

function cased(words: readonly string[], casing: Casing): string {
  if (casing === "snake_case") return words.join("_").toLowerCase();
  if (casing === "CONSTANT_CASE") return words.join("_").toUpperCase();
  const capital = (word: string): string => word[0]!.toUpperCase() + word.slice(1).toLowerCase();
  return words.map((word, at) => (at === 0 && casing === "camelCase" ? word.toLowerCase() : capital(word))).join("");
}

/** The nearest identifier. It may still be a keyword, or the same as another name's. */
export function spell(name: string, casing: Casing): string {
  const words = wordsOf(name.normalize("NFKC"));
  const text = cased(words.length > 0 ? words : ["unnamed"], casing).replace(
    OTHER_CHARACTER,
    (character) => `u${character.codePointAt(0)!.toString(16)}`,
  );
  return (STARTS_WITH_LETTER.test(text) ? text : `_${text}`).slice(0, LONGEST);
}

function inLatin(identifier: string): string {
  return identifier.replace(/[^ -~]/g, (letter) => {
    const at = LOOKALIKES.indexOf(letter);
    return at < 0 ? letter : LOOKALIKES[at + 1]!;
  });
}

/** Four digits that depend on the name alone. */
function digitsOf(name: string): string {
  let hash = 0;
  for (let at = 0; at < name.length; at++) hash = (hash * 131 + name.charCodeAt(at)) % 8999;
  return String(1000 + hash);
}

/**
 * An identifier for each of the names in one scope. A reserved word gains `_`. Of names that would be spelled alike,
 * one keeps the spelling, and each of the others gains digits of its own. So the order of the names does not matter,
 * and a new name changes only those that it clashes with.
 */
export function identifiers(names: Iterable<string>, { casing, reserved, ignoresCase }: Naming): Map<string, string> {
  const keyOf = (identifier: string): string => (ignoresCase ? identifier.toLowerCase() : identifier);
  const forbidden = new Set(Array.from(reserved, keyOf));
  const wanted = new Map<string, string>();
  for (const name of names) {
    let identifier = spell(name, casing);
    while (forbidden.has(keyOf(identifier)) || forbidden.has(keyOf(inLatin(identifier)))) identifier += "_";
    wanted.set(name, identifier);
  }
  const sorted = Array.from(wanted.keys()).sort();
  const owners = new Map<string, string>();
  for (const name of sorted) {
    const key = keyOf(wanted.get(name)!);
    // A name that needs no change has the best claim.
    if (!owners.has(key) || name === wanted.get(name)) owners.set(key, name);
  }
  const counts = new Map<string, number>();
  for (const name of sorted) {
    if (owners.get(keyOf(wanted.get(name)!)) === name) continue;
    const marked = `${wanted.get(name)!.replace(/_+$/, "")}_${digitsOf(name)}`;
    let identifier = marked;
    while (owners.has(keyOf(identifier)) || forbidden.has(keyOf(identifier))) {
      counts.set(marked, (counts.get(marked) ?? 1) + 1);
      identifier = `${marked}_${counts.get(marked)}`;
    }
    owners.set(keyOf(identifier), name);
    wanted.set(name, identifier);
  }
  return wanted;
}
