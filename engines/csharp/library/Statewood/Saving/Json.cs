#nullable enable

namespace Statewood.Internal
{
    using System;
    using System.Collections;
    using System.Collections.Generic;
    using System.Globalization;
    using System.Text;

    /// <summary>JSON as null, booleans, doubles, texts, lists and <see cref="JsonObject"/>. Unity has no System.Text.Json.</summary>
    internal sealed class Json
    {
        /// <summary>Deeper than any graph, and shallow enough for a thread's stack.</summary>
        private const int DeepestNesting = 500;

        private readonly string text;
        private int at;

        private Json(string text) => this.text = text;

        private char Next => at < text.Length ? text[at] : '\0';

        /// <exception cref="FormatException">It is not JSON.</exception>
        public static object? Parse(string text)
        {
            var reader = new Json(text.TrimStart('\uFEFF'));
            object? value = reader.ReadValue(0);
            return reader.at == reader.text.Length ? value : throw reader.Unexpected();
        }

        public static string Write(object? value) => Append(new StringBuilder(), value).ToString();

        private static StringBuilder Append(StringBuilder output, object? value)
        {
            switch (value)
            {
                case string words: return AppendText(output, words);
                case JsonObject members:
                    output.Append('{');
                    foreach (KeyValuePair<string, object?> member in members) Append(AppendText(output, member.Key).Append(':'), member.Value).Append(',');
                    return Close(output, '}');
                case IEnumerable items:
                    output.Append('[');
                    foreach (object? item in items) Append(output, item).Append(',');
                    return Close(output, ']');
                default: return output.Append(Ops.Print(value));
            }
        }

        private static StringBuilder Close(StringBuilder output, char bracket)
        {
            if (output[output.Length - 1] == ',') output.Length--;
            return output.Append(bracket);
        }

        private static StringBuilder AppendText(StringBuilder output, string words)
        {
            output.Append('"');
            foreach (char letter in words)
            {
                if (letter is '"' or '\\') output.Append('\\').Append(letter);
                // Half of a pair would not survive being written as UTF-8.
                else if (letter < ' ' || char.IsSurrogate(letter)) output.Append("\\u").Append(((int)letter).ToString("x4", CultureInfo.InvariantCulture));
                else output.Append(letter);
            }
            return output.Append('"');
        }

        private FormatException Unexpected() =>
            new FormatException(at < text.Length ? $"it is not JSON at character {Numbers.Print(at + 1)}" : "it ends too soon");

        private bool Take(char wanted)
        {
            if (Next != wanted) return false;
            at++;
            return true;
        }

        private void Expect(string wanted)
        {
            foreach (char letter in wanted)
                if (!Take(letter)) throw Unexpected();
        }

        private void SkipSpace()
        {
            while (Next is ' ' or '\n' or '\r' or '\t') at++;
        }

        private object? ReadValue(int depth)
        {
            if (depth > DeepestNesting) throw new FormatException("it is nested too deeply");
            SkipSpace();
            object? value = Next switch
            {
                '{' => ReadObject(depth),
                '[' => ReadList(depth),
                '"' => ReadText(),
                't' => ReadWord("true", true),
                'f' => ReadWord("false", false),
                'n' => ReadWord("null", null),
                _ => ReadNumber(),
            };
            SkipSpace();
            return value;
        }

        private object? ReadWord(string word, object? value)
        {
            Expect(word);
            return value;
        }

        private JsonObject ReadObject(int depth)
        {
            var members = new JsonObject();
            at++;
            SkipSpace();
            while (!Take('}'))
            {
                if (members.Count > 0) Expect(",");
                SkipSpace();
                string key = ReadText();
                SkipSpace();
                Expect(":");
                members[key] = ReadValue(depth + 1);
            }
            return members;
        }

        private List<object?> ReadList(int depth)
        {
            var items = new List<object?>();
            at++;
            SkipSpace();
            while (!Take(']'))
            {
                if (items.Count > 0) Expect(",");
                items.Add(ReadValue(depth + 1));
            }
            return items;
        }

        private string ReadText()
        {
            var words = new StringBuilder();
            Expect("\"");
            while (!Take('"'))
            {
                if (Next < ' ') throw Unexpected();
                words.Append(Take('\\') ? ReadEscape() : text[at++]);
            }
            return words.ToString();
        }

        private char ReadEscape()
        {
            const string marks = "\"\\/bfnrt", meanings = "\"\\/\b\f\n\r\t";
            for (int index = 0; index < marks.Length; index++)
                if (Take(marks[index])) return meanings[index];
            Expect("u");
            if (at + 4 > text.Length || !int.TryParse(text.Substring(at, 4), NumberStyles.AllowHexSpecifier, CultureInfo.InvariantCulture, out int code)) throw Unexpected();
            at += 4;
            return (char)code;
        }

        private string ReadDigits()
        {
            int start = at;
            while (Next is >= '0' and <= '9') at++;
            return at > start ? text.Substring(start, at - start) : throw Unexpected();
        }

        private double ReadNumber()
        {
            bool isNegative = Take('-');
            string whole = ReadDigits(), fraction = Take('.') ? ReadDigits() : "";
            int power = 0;
            if (Take('e') || Take('E'))
            {
                int sign = !Take('+') && Take('-') ? -1 : 1;
                power = sign * (int)Math.Min(1e8, Numbers.FromDigits(ReadDigits(), 0));
            }
            double size = Numbers.FromDigits(whole + fraction, power - fraction.Length);
            return !isNegative ? size : size == 0 ? Numbers.NegativeZero : -size;
        }
    }
}
