#nullable enable

namespace Statewood
{
    using System;
    using Statewood.Internal;

    /// <summary>A graph's vector. It has doubles, so that a run is the same in every engine.</summary>
    public readonly partial struct Vector : IEquatable<Vector>
    {
        /// <summary>A vector of two or three parts.</summary>
        public Vector(double x, double y, double z = 0)
        {
            X = x;
            Y = y;
            Z = z;
        }

        /// <summary>The first part.</summary>
        public double X { get; }

        /// <summary>The second part.</summary>
        public double Y { get; }

        /// <summary>The third part, which is 0 in a flat world.</summary>
        public double Z { get; }

        /// <summary>Compares part by part.</summary>
        public static bool operator ==(Vector left, Vector right) => left.X == right.X && left.Y == right.Y && left.Z == right.Z;

        /// <summary>Compares part by part.</summary>
        public static bool operator !=(Vector left, Vector right) => !(left == right);

        /// <summary>As <c>==</c>, except that NaN equals NaN.</summary>
        public bool Equals(Vector other) => X.Equals(other.X) && Y.Equals(other.Y) && Z.Equals(other.Z);

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is Vector other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => unchecked((Hash(X) * 31 + Hash(Y)) * 31 + Hash(Z));

        /// <summary>The parts, as <c>log</c> prints them.</summary>
        public override string ToString() => $"{Numbers.Print(X)},{Numbers.Print(Y)},{Numbers.Print(Z)}";

        // Older runtimes give 0 and -0 different hashes, and likewise two NaNs.
        private static int Hash(double part) => part == 0 || double.IsNaN(part) ? 0 : part.GetHashCode();
    }
}
