#nullable enable

namespace Statewood.Internal
{
    using System;
    using System.Collections.Generic;
    using System.Linq;
    using System.Runtime.CompilerServices;

    /// <summary>For generated code: the operations in which C# and JavaScript differ.</summary>
    public static class Ops
    {
        /// <summary>The lesser. NaN wins, and -0 is less than 0.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static double Min(double a, double b) => a < b ? a : b < a ? b : a != b ? double.NaN : HasMinus(a) ? a : b;

        /// <summary>The greater. NaN wins, and -0 is less than 0.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static double Max(double a, double b) => a > b ? a : b > a ? b : a != b ? double.NaN : HasMinus(a) ? b : a;

        /// <summary>A half is rounded up.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static double Round(double value)
        {
            double above = Math.Ceiling(value);
            return above - 0.5 > value ? above - 1 : above;
        }

        /// <summary>NaN and both zeros stay as they are.</summary>
        public static double Sign(double value) => value > 0 ? 1 : value < 0 ? -1 : value;

        /// <summary><c>%</c>, which is slow on doubles.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static double Remainder(double a, double b)
        {
            if (a >= 0 && a < b) return a;
            bool isSmall = a > 0 && b >= 1 && a <= int.MaxValue && b <= int.MaxValue;
            return isSmall && (int)a == a && (int)b == b ? (int)a % (int)b : a % b;
        }

        /// <summary>A power. C# gives 1 for 1 to any power, even NaN.</summary>
        public static double Pow(double a, double b) => b == 0 ? 1 : Math.Abs(a) == 1 && !Numbers.IsFinite(b) ? double.NaN : Math.Pow(a, b);

        /// <summary>The angle between two vectors, in degrees.</summary>
        public static double Angle(Vector a, Vector b)
        {
            double x = a.Y * b.Z - a.Z * b.Y, y = a.Z * b.X - a.X * b.Z, z = a.X * b.Y - a.Y * b.X, dot = a.X * b.X + a.Y * b.Y + a.Z * b.Z;
            // With -0, a zero vector would be at 180 degrees to another.
            return Math.Atan2(Math.Sqrt(x * x + y * y + z * z), dot == 0 ? 0 : dot) / Math.PI * 180;
        }

        /// <summary>Whether two refs are one. An id, such as a number or a text, is compared by its value.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static bool Same(object? a, object? b) => a == b || (b != null && IsId(a) && a!.Equals(b));

        /// <summary>Likewise in a loop, which has asked <see cref="IsId"/> of the second once.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static bool Same(object? a, object? b, bool isId) => a == b || (isId && b!.Equals(a));

        /// <summary>Compares two lists or maps, part by part.</summary>
        public static bool Equal(Collection a, Collection b, bool isNanSame) =>
            a.Count == b.Count && (a.Count == 0 || a.HasSameParts(b, isNanSame));

        /// <summary>Refuses null, which game code may give in place of a text, a list or a map.</summary>
        public static T Given<T>(T? value) where T : class =>
            value ?? throw new StatewoodException("wrong-type", "The game gave null, but the graph needs a text, a list or a map. Give an empty one.");

        /// <summary>An object as the type that the graph declares for it.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static T? As<T>(object? value) where T : class => value is T typed ? typed : value == null ? null : throw NotA(typeof(T), value);

        /// <summary>Whether a ref is compared by its value.</summary>
        public static bool IsId(object? value) => value is string || value is ValueType;

        /// <summary>A value as <c>log</c> prints it.</summary>
        internal static string Print(object? value) => value switch
        {
            null => "null",
            bool truth => truth ? "true" : "false",
            double number => Numbers.Print(number),
            Collection parts => PrintParts(parts.Boxed()),
            object?[] entry => PrintParts(entry),
            _ => Convert.ToString(value, System.Globalization.CultureInfo.InvariantCulture) ?? "",
        };

        internal static Func<T, T, bool, bool> EqualityOf<T>()
        {
            Func<double, double, bool, bool> numbers = (a, b, isNanSame) => isNanSame ? a.Equals(b) : a == b;
            Func<Vector, Vector, bool, bool> vectors = (a, b, isNanSame) => isNanSame ? a.Equals(b) : a == b;
            Func<bool, bool, bool, bool> booleans = (a, b, _) => a == b;
            Func<object?, object?, bool, bool> others = (a, b, isNanSame) =>
                a is Collection left && b is Collection right ? Equal(left, right, isNanSame) : Same(a, b);
            return new Delegate[] { numbers, vectors, booleans, others }.OfType<Func<T, T, bool, bool>>().First();
        }

        private static bool HasMinus(double value) => BitConverter.DoubleToInt64Bits(value) < 0;

        private static string PrintParts(IEnumerable<object?> parts) => string.Join(",", parts.Select(part => part == null ? "" : Print(part)));

        private static StatewoodException NotA(Type type, object value) =>
            new StatewoodException("wrong-type", $"The graph holds \"{Print(value)}\" ({value.GetType().Name}) where it needs an {type.Name}. Give it an object that implements {type.Name}.");
    }

    /// <summary>Tells refs apart as <see cref="Ops.Same(object, object)"/> does, whatever the game's own <c>Equals</c> says.</summary>
    internal sealed class RefComparer : IEqualityComparer<object>
    {
        public static readonly RefComparer Instance = new RefComparer();

        bool IEqualityComparer<object>.Equals(object? x, object? y) => Ops.Same(x, y);

        public int GetHashCode(object obj) => Ops.IsId(obj) ? obj.GetHashCode() : RuntimeHelpers.GetHashCode(obj);
    }
}
