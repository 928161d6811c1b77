#nullable enable

namespace Statewood.Internal
{
    using System;
    using System.Collections;
    using System.Collections.Generic;
    using System.Linq;

    internal enum Kind { Unknown, Number, Boolean, Flag, Text, Vector, Ref, List, Map }

    /// <summary>One of a graph's types, for all that goes by name: snapshots, recordings, <c>Get</c> and <c>Set</c>.</summary>
    internal sealed class DataType
    {
        /// <summary>What a conversion gives for a value that does not fit.</summary>
        public static readonly object Misfit = new object();

        private const int DeepestList = 1000;

        private DataType(Kind kind, string text, DataType? part = null, DataType? key = null)
        {
            Kind = kind;
            Text = text;
            Part = part;
            KeyType = key;
        }

        public Kind Kind { get; }

        /// <summary>As a graph spells it.</summary>
        public string Text { get; }

        /// <summary>Of a list's items, or a map's values.</summary>
        public DataType? Part { get; }

        public DataType? KeyType { get; }

        public bool HoldsRefs => Innermost.Kind == Kind.Ref;

        /// <summary>The declared type that this one is, or holds.</summary>
        public string? DeclaredName => HoldsRefs && Innermost.Text != "ref" ? Innermost.Text : null;

        private DataType Innermost => (KeyType ?? Part)?.Innermost ?? this;

        public static DataType Parse(string text, int depth = 0)
        {
            if (text.EndsWith("[]", StringComparison.Ordinal))
                return depth < DeepestList ? new DataType(Kind.List, text, Parse(text.Substring(0, text.Length - 2), depth + 1)) : new DataType(Kind.Unknown, text);
            string[] parts = text.Split('<', ',', '>');
            if (parts.Length == 4 && parts[0] == "map")
            {
                DataType key = Parse(parts[1]), value = Parse(parts[2].Trim());
                bool isMap = key.Kind is Kind.Text or Kind.Ref && value.Kind is Kind.Number or Kind.Boolean or Kind.Vector;
                return isMap ? new DataType(Kind.Map, text, value, key) : new DataType(Kind.Unknown, text);
            }
            Kind kind = text switch
            {
                "number" => Kind.Number,
                "boolean" => Kind.Boolean,
                "flag" => Kind.Flag,
                "string" => Kind.Text,
                "vector" => Kind.Vector,
                "unknown" or "task" or "" => Kind.Unknown,
                _ => parts.Length == 1 ? Kind.Ref : Kind.Unknown,
            };
            return new DataType(kind, text);
        }

        /// <summary>A number as a snapshot has it.</summary>
        public static object EncodeNumber(double value) => Numbers.Spell(value) ?? (object)value;

        public static double? DecodeNumber(object? saved) => saved is string text ? Numbers.Unspell(text) : saved as double?;

        /// <summary>Whether a value of this type may stand where the other is wanted.</summary>
        public bool IsAssignableTo(DataType to) => to.Kind switch
        {
            Kind.Boolean or Kind.Flag => Kind is Kind.Boolean or Kind.Flag,
            Kind.Ref => Kind == Kind.Ref && (to.Text == "ref" || to.Text == Text),
            _ => Kind == to.Kind && (Part?.IsAssignableTo(to.Part!) ?? true) && (KeyType?.IsAssignableTo(to.KeyType!) ?? true),
        };

        /// <summary>Whether the two differ at most in the names of declared types.</summary>
        public bool HasShapeOf(DataType other) =>
            Kind == other.Kind && (Part?.HasShapeOf(other.Part!) ?? true) && (KeyType?.HasShapeOf(other.KeyType!) ?? true);

        /// <summary>What the game gave, as a value of this type; or <see cref="Misfit"/>.</summary>
        public object? From(object? given) => Convert(given, false, each => each);

        /// <summary>What a snapshot has, as a value of this type; or <see cref="Misfit"/>.</summary>
        public object? Decode(object? saved, Func<object?, object?> restoreRef) =>
            Convert(saved, true, each => each is JsonObject held ? restoreRef(held["ref"]) : each);

        /// <summary>A value as a snapshot has it.</summary>
        public object? Encode(object? value, Func<object, object?> encodeRef) => Kind switch
        {
            Kind.Number => EncodeNumber((double)value!),
            Kind.Vector when value is Vector vector => new[] { EncodeNumber(vector.X), EncodeNumber(vector.Y), EncodeNumber(vector.Z) },
            Kind.Ref => value == null ? null : encodeRef(value),
            Kind.List => ((Collection)value!).Boxed().Select(item => Part!.Encode(item, encodeRef)).ToList(),
            Kind.Map => ((Collection)value!).Boxed().Cast<object?[]>()
                .Select(entry => new[] { KeyType!.Encode(entry[0], encodeRef), Part!.Encode(entry[1], encodeRef) }).ToList(),
            _ => value,
        };

        private static double? ToNumber(object? given, bool isSaved) => given switch
        {
            float number => number,
            int number => number,
            long number => number,
            _ => isSaved ? DecodeNumber(given) : given as double?,
        };

        private static List<object?>? PartsOf(object? given) => given switch
        {
            Collection own => own.Boxed().ToList(),
            IMapView view => view.Entries.ToList(),
            string or JsonObject => null,
            IDictionary map => map.Keys.Cast<object>().Select(key => (object?)new[] { key, map[key] }).ToList(),
            IEnumerable items => items.Cast<object?>().ToList(),
            _ => null,
        };

        private static Items<T> ListOf<T>(List<object?> items) => new Items<T>(items.Select(item => (T)item!).ToArray());

        private static Map<T> MapOf<T>(List<object?> keys, List<object?> values) where T : struct =>
            new Map<T>(keys.Select((key, at) => (key, (T)values[at]!)).ToArray());

        private object? Convert(object? given, bool isSaved, Func<object?, object?> toRef)
        {
            switch (Kind)
            {
                case Kind.Number: return ToNumber(given, isSaved) ?? Misfit;
                case Kind.Boolean or Kind.Flag: return given is bool ? given : Misfit;
                case Kind.Text: return given is string ? given : Misfit;
                case Kind.Ref: return toRef(given);
                case Kind.Vector when given is Vector: return given;
            }
            List<object?>? parts = PartsOf(given);
            if (parts == null || Kind == Kind.Unknown) return Misfit;
            if (Kind == Kind.Vector)
            {
                double?[] axes = parts.Select(part => ToNumber(part, isSaved)).ToArray();
                return axes.Length is 2 or 3 && axes.All(axis => axis != null) ? new Vector(axes[0]!.Value, axes[1]!.Value, axes.ElementAtOrDefault(2) ?? 0) : Misfit;
            }
            if (Kind == Kind.List) return ToList(parts.ConvertAll(item => Part!.Convert(item, isSaved, toRef)));
            List<List<object?>?> entries = parts.ConvertAll(PartsOf);
            if (entries.Any(entry => entry?.Count != 2)) return Misfit;
            return ToMap(entries.ConvertAll(entry => KeyType!.Convert(entry![0], isSaved, toRef)), entries.ConvertAll(entry => Part!.Convert(entry![1], isSaved, toRef)));
        }

        private object ToList(List<object?> items) => items.Any(item => item == Misfit) ? Misfit : Part!.Kind switch
        {
            Kind.Number => ListOf<double>(items),
            Kind.Boolean or Kind.Flag => ListOf<bool>(items),
            Kind.Text => ListOf<string>(items),
            Kind.Vector => ListOf<Vector>(items),
            _ => ListOf<object?>(items),
        };

        private object ToMap(List<object?> keys, List<object?> values) => keys.Concat(values).Any(part => part == Misfit) ? Misfit : Part!.Kind switch
        {
            Kind.Number => MapOf<double>(keys, values),
            Kind.Boolean => MapOf<bool>(keys, values),
            _ => MapOf<Vector>(keys, values),
        };
    }
}
