#nullable enable

namespace Statewood.Internal
{
    using System;
    using System.Globalization;
    using System.Numerics;
    using System.Text;

    /// <summary>Numbers as JavaScript reads and writes them. Mono's own routines are not exact, and the machine's culture must not matter.</summary>
    internal static class Numbers
    {
        private const long HiddenBit = 1L << 52;
        private const int LeastExponent = -1074;

        /// <summary>Whole numbers below this are exact, and no two of them are the same double after scaling.</summary>
        private const double Exact = 1e15;

        private static readonly double[] Tens =
        {
            1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22,
        };

        public static double NegativeZero => BitConverter.Int64BitsToDouble(long.MinValue);

        public static bool IsFinite(double value) => Math.Abs(value) <= double.MaxValue;

        /// <summary>The text for a number that JSON lacks, and otherwise null.</summary>
        public static string? Spell(double value) =>
            !IsFinite(value) ? Print(value) : BitConverter.DoubleToInt64Bits(value) == long.MinValue ? "-0" : null;

        /// <summary>The reverse of <see cref="Spell"/>.</summary>
        public static double? Unspell(string text) => text switch
        {
            "NaN" => double.NaN,
            "Infinity" => double.PositiveInfinity,
            "-Infinity" => double.NegativeInfinity,
            "-0" => NegativeZero,
            _ => null,
        };

        public static string Print(double value)
        {
            if (double.IsNaN(value)) return "NaN";
            if (value < 0) return "-" + Print(-value);
            if (value > double.MaxValue) return "Infinity";
            if (value < Exact && value == Math.Floor(value)) return Whole((long)value);
            string digits = ShortestDigits(value, out int point);
            if (point > 21 || point <= -6)
            {
                string fraction = digits.Length > 1 ? "." + digits.Substring(1) : "";
                return digits[0] + fraction + (point > 0 ? "e+" : "e-") + Whole(Math.Abs(point - 1));
            }
            if (point <= 0) return "0." + new string('0', -point) + digits;
            return digits.Length <= point ? digits.PadRight(point, '0') : digits.Insert(point, ".");
        }

        /// <summary>The double that is nearest to those decimal digits times ten to that power.</summary>
        public static double FromDigits(string digits, int power)
        {
            digits = digits.TrimStart('0');
            if (digits.Length == 0 || digits.Length + power < -330) return 0;
            if (digits.Length + power > 310) return double.PositiveInfinity;
            if (digits.Length <= 15 && Math.Abs(power) < Tens.Length)
            {
                double small = long.Parse(digits, CultureInfo.InvariantCulture);
                return power < 0 ? small / Tens[-power] : small * Tens[power];
            }
            // No halfway point between two doubles has this many digits, so the rest only break a tie.
            const int mostDigits = 800;
            if (digits.Length > mostDigits)
            {
                power += digits.Length - mostDigits - 1;
                digits = digits.Substring(0, mostDigits) + (digits.TrimEnd('0').Length > mostDigits ? "1" : "0");
            }
            BigInteger above = BigInteger.Parse(digits, CultureInfo.InvariantCulture) * BigInteger.Pow(10, Math.Max(0, power));
            return Divide(above, BigInteger.Pow(10, Math.Max(0, -power)));
        }

        private static string Whole(long value) => value.ToString(CultureInfo.InvariantCulture);

        private static double Divide(BigInteger above, BigInteger below)
        {
            int exponent = Math.Max(LeastExponent, (int)Math.Floor(BigInteger.Log(above, 2) - BigInteger.Log(below, 2)) - 54);
            if (exponent < 0) above <<= -exponent;
            else below <<= exponent;
            for (; above >= below * (2 * HiddenBit); exponent++) below <<= 1;
            long mantissa = (long)BigInteger.DivRem(above, below, out BigInteger rest);
            int half = (rest * 2).CompareTo(below);
            if (half > 0 || (half == 0 && (mantissa & 1) == 1)) mantissa++;
            if (exponent > 971) return double.PositiveInfinity;
            // The hidden bit, and any carry, add to the exponent.
            return BitConverter.Int64BitsToDouble(((long)(exponent - LeastExponent) << 52) + mantissa);
        }

        /// <summary>The fewest digits that read back as the value, and how many of them stand before the point.</summary>
        private static string ShortestDigits(double value, out int point)
        {
            for (int places = 1; places < Tens.Length && value * Tens[places] < Exact; places++)
            {
                double scaled = Math.Round(value * Tens[places]);
                if (scaled / Tens[places] != value) continue;
                string whole = Whole((long)scaled);
                point = whole.Length - places;
                return whole.TrimEnd('0');
            }
            return GenerateDigits(value, out point);
        }

        // Steele and White's method: the value is rest / scale, and its neighbours are twice `up` and `down` away.
        private static string GenerateDigits(double value, out int point)
        {
            long bits = BitConverter.DoubleToInt64Bits(value);
            int biased = (int)(bits >> 52);
            long mantissa = (bits & (HiddenBit - 1)) | (biased > 0 ? HiddenBit : 0);
            int exponent = Math.Max(biased, 1) - 1 + LeastExponent;
            BigInteger unit = BigInteger.One << Math.Max(0, exponent);
            BigInteger rest = mantissa * unit * 4, up = unit * 2, down = mantissa == HiddenBit && biased > 1 ? unit : up;
            BigInteger scale = new BigInteger(4) << Math.Max(0, -exponent);
            int slack = (mantissa & 1) == 0 ? 1 : 0;
            point = (int)Math.Floor(Math.Log10(value)) - 1;
            BigInteger shift = BigInteger.Pow(10, Math.Abs(point));
            if (point >= 0) scale *= shift;
            else (rest, up, down) = (rest * shift, up * shift, down * shift);
            for (; rest + up + slack > scale; point++) scale *= 10;
            var digits = new StringBuilder();
            while (true)
            {
                int digit = (int)BigInteger.DivRem(rest * 10, scale, out rest);
                (up, down) = (up * 10, down * 10);
                bool mayRoundDown = rest < down + slack, mayRoundUp = rest + up + slack > scale;
                int half = (rest * 2).CompareTo(scale);
                if (mayRoundUp && (!mayRoundDown || half > 0 || (half == 0 && digit % 2 == 1))) digit++;
                digits.Append((char)('0' + digit));
                if (mayRoundDown || mayRoundUp) return digits.ToString();
            }
        }
    }
}
