/**
 * A pattern with Unicode's classes of characters. A JavaScript built without them, as WeChat's may be, gets
 * `withoutClasses`, in which anything beyond ASCII but a space has to pass for a letter.
 */
export function unicodePattern(source: string, withoutClasses: string, flags = "u"): RegExp {
  try {
    return new RegExp(source, flags);
  } catch {
    return new RegExp(withoutClasses, flags);
  }
}
