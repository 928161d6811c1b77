#nullable enable

namespace Statewood.Internal
{
    using System;
    using System.Linq;

    /// <summary>Tells a misspelt name from one that is merely unknown.</summary>
    internal static class Slips
    {
        /// <summary>It is strict, since it decides whether to refuse a call: <c>moveBy</c> is not <c>moveTo</c>, nor <c>slot2</c> <c>slot1</c>.</summary>
        public static bool IsSlipFor(string name, string candidate)
        {
            string given = Bare(name), meant = Bare(candidate);
            int shorter = Math.Min(given.Length, meant.Length);
            // Two Latin letters are too few to tell a slip from another word, but two Chinese characters are a whole one.
            bool isShort = shorter < 2 || (given.Length + meant.Length == 4 && meant.All(letter => letter < 128));
            return given == meant || (WithoutDigits(given) != WithoutDigits(meant) && IsWithin(given, meant, isShort ? 0 : shorter < 7 ? 1 : 2));
        }

        private static string Bare(string name) => string.Concat(name.Split('-', '_', ' ')).ToUpperInvariant();

        private static string WithoutDigits(string name) => string.Concat(name.Where(letter => !char.IsDigit(letter)));

        /// <summary>An edit adds, drops or changes a letter, or swaps two.</summary>
        private static bool IsWithin(string a, string b, int edits)
        {
            int same = a.Zip(b, (left, right) => left == right).TakeWhile(isSame => isSame).Count();
            if (same == a.Length || same == b.Length) return Math.Abs(a.Length - b.Length) <= edits;
            bool After(int inA, int inB) => IsWithin(a.Substring(same + inA), b.Substring(same + inB), edits - 1);
            bool isSwapped = same + 1 < Math.Min(a.Length, b.Length) && a[same] == b[same + 1] && a[same + 1] == b[same];
            return edits > 0 && (After(1, 0) || After(0, 1) || After(1, 1) || (isSwapped && After(2, 2)));
        }
    }
}
