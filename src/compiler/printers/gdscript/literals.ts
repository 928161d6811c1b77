// Data as GDScript.

/** Godot's text cannot hold NUL, or half of a surrogate pair. */
const UNHELD = /\0|[\ud800-\udbff](?![\udc00-\udfff])|(?<![\ud800-\udbff])[\udc00-\udfff]/g;
/** With those that Godot refuses in a source file, since they turn its text round. */
const ESCAPED = /[^ !#-[\]-~\xa0-\u200d\u2010-\u2027\u2030-\u205f\u2070-\ufefe\uff00-\uffef]/g;
const SHORT_ESCAPES: Record<string, string> = { '"': '\\"', "\\": "\\\\", "\n": "\\n", "\t": "\\t" };

export function quoted(text: string): string {
  const escaped = (mark: string): string =>
    SHORT_ESCAPES[mark] ?? `\\u${mark.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return `"${text.replace(UNHELD, "\ufffd").replace(ESCAPED, escaped)}"`;
}

/** Text for one line of a comment. */
export function remark(text: string): string {
  return text.replace(UNHELD, " ").replace(ESCAPED, (mark) => (mark === '"' || mark === "\\" ? mark : " "));
}

export const NEGATIVE_ZERO = "Numbers.negative_zero";

/** Godot reads a numeral exactly only if it is short, so any other number is a whole one times a power of two. */
export function float(value: number): string {
  if (Number.isNaN(value)) return "NAN";
  if (Object.is(value, -0)) return NEGATIVE_ZERO;
  if (value < 0) return `-${float(-value)}`;
  if (value === Infinity) return "INF";
  if (Number.isInteger(value) && value < 1e14) return `${value}.0`;
  if (/^[\d.]{1,15}$/.test(String(value)) && !Number.isInteger(value)) return String(value);
  let [whole, power] = [value, 0];
  for (; !Number.isInteger(whole); power--) whole *= 2;
  for (; whole % 2 === 0; power++) whole /= 2;
  return `(${whole} * pow(2.0, ${power}))`;
}

/** JSON as a literal, in which whole numbers are ints. Absent keys are left out. */
export function data(value: unknown): string {
  if (typeof value === "string") return quoted(value);
  if (typeof value === "number") return Number.isSafeInteger(value) ? String(value) : float(value);
  if (Array.isArray(value)) return `[${value.map(data).join(", ")}]`;
  if (typeof value !== "object" || value === null) return String(value ?? null);
  const entries = Object.entries(value).filter(([, each]) => each !== undefined);
  return `{${entries.map(([key, each]) => `${quoted(key)}: ${data(each)}`).join(", ")}}`;
}
