#nullable enable

namespace Statewood.Internal
{
    using System;

    /// <summary>For generated code: what a claim is held for. The default is none.</summary>
    public readonly struct Key : IEquatable<Key>
    {
        private static readonly object IsWhole = new object(), IsNumber = new object(), IsBoolean = new object(), IsVector = new object();

        /// <summary>A text, an object, or one of the marks above.</summary>
        private readonly object? held;

        private Key(object? held, Vector parts)
        {
            this.held = held;
            Parts = parts;
        }

        /// <summary>The key of a claim that has none.</summary>
        public static Key Whole => new Key(IsWhole, default);

        /// <summary>A null object, which has no places.</summary>
        public bool IsNone => held == null;

        /// <summary>A vector; or, in the first part, a number or a boolean.</summary>
        public Vector Parts { get; }

        /// <summary>A text or an object.</summary>
        public object? Reference => held == IsWhole || held == IsNumber || held == IsBoolean || held == IsVector ? null : held;

        internal object? Boxed => held == IsNumber ? Parts.X : held == IsBoolean ? Parts.X != 0 : held == IsVector ? Parts : Reference;

        /// <summary>Whether they are for the same places.</summary>
        public static bool operator ==(Key left, Key right) => left.Equals(right);

        /// <summary>Whether they are for different places.</summary>
        public static bool operator !=(Key left, Key right) => !left.Equals(right);

        /// <summary>The key for a number.</summary>
        public static Key Of(double value) => new Key(IsNumber, new Vector(value, 0));

        /// <summary>The key for a boolean.</summary>
        public static Key Of(bool value) => new Key(IsBoolean, new Vector(value ? 1 : 0, 0));

        /// <summary>The key for a vector.</summary>
        public static Key Of(Vector value) => new Key(IsVector, value);

        /// <summary>The key for any value.</summary>
        public static Key Of(object? value) => value switch
        {
            double number => Of(number),
            bool truth => Of(truth),
            Vector vector => Of(vector),
            _ => new Key(value, default),
        };

        /// <inheritdoc/>
        public bool Equals(Key other) => Ops.Same(held, other.held) && Parts.Equals(other.Parts);

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is Key other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => held == null ? 0 : RefComparer.Instance.GetHashCode(held) ^ Parts.GetHashCode();
    }
}
