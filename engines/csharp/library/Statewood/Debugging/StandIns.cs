#nullable enable

namespace Statewood.Internal
{
    using System;
    using System.Collections.Generic;
    using System.Linq;
    using System.Runtime.CompilerServices;

    /// <summary>Names in place of the game's objects, so that a recording neither holds nor saves them.</summary>
    internal sealed class StandIns
    {
        /// <summary>A game may give each of its bullets a name of its own, and those must not all be remembered.</summary>
        private const int MostStems = 1000;

        private readonly ConditionalWeakTable<object, string> names = new ConditionalWeakTable<object, string>();
        private readonly Dictionary<string, int> counts = new Dictionary<string, int>();
        private readonly Func<object, string?>? nameRef;
        private int uncounted;

        public StandIns(Func<object, string?>? nameRef) => this.nameRef = nameRef;

        /// <summary>Two objects never share a name, since a graph can tell them apart.</summary>
        public object NameOf(object held)
        {
            if (held is string or bool or int or double) return held;
            return Ops.IsId(held) ? Ops.Print(held) : names.GetValue(held, Invent);
        }

        /// <summary>A value as a trace's input has it.</summary>
        public object? Plain(object? value) => value switch
        {
            null => null,
            double number => Numbers.Spell(number) is string spelled ? new JsonObject { { "number", spelled } } : value,
            Vector vector => new[] { Plain(vector.X), Plain(vector.Y), Plain(vector.Z) },
            Collection parts => parts.Boxed().Select(Plain).ToArray(),
            object?[] parts => Array.ConvertAll(parts, Plain),
            _ => NameOf(value),
        };

        private string Invent(object held)
        {
            string? own;
            try
            {
                own = nameRef?.Invoke(held) ?? (held.ToString() is string text && text != held.GetType().ToString() ? text : null);
            }
            catch (Exception)
            {
                // An object that the engine has destroyed may refuse to say. Recording must not change the run.
                own = null;
            }
            string stem = string.IsNullOrEmpty(own) ? held.GetType().Name : own!;
            if (!counts.TryGetValue(stem, out int count) && counts.Count >= MostStems) return $"{stem} ##{Numbers.Print(++uncounted)}";
            counts[stem] = ++count;
            return stem == own && count == 1 ? stem : $"{stem} #{Numbers.Print(count)}";
        }
    }
}
